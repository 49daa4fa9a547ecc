"""Networks, training and traces. It takes arrays and does no input or output.

A good order to read it in: value, layers/dense, activations, losses, optimizers, loop.
"""

from glassnet.engine.activations import ACTIVATIONS
from glassnet.engine.building import STARTS, mlp, network
from glassnet.engine.layers import (
    AveragePool,
    Conv,
    Dense,
    Embedding,
    Expand,
    Flatten,
    Layer,
    MaxPool,
    Normalize,
    Scale,
    Skip,
    Term,
    residual,
)
from glassnet.engine.losses import DEFAULT_LOSSES, LOSSES
from glassnet.engine.networks import Network
from glassnet.engine.optimizers import OPTIMIZERS
from glassnet.engine.outcomes import BlewUpWarning, Clock, Snapshot, Stop
from glassnet.engine.outputs import OUTPUTS
from glassnet.engine.runs import Run
from glassnet.engine.schedules import SCHEDULES
from glassnet.engine.settings import Training
from glassnet.engine.startup import is_compiled, prepare
from glassnet.engine.tracing import Nudge, Trace, nudge, nudges, sensitivity, trace
from glassnet.engine.training import train, train_many
from glassnet.engine.updating import Update
from glassnet.engine.value import Value

__all__ = [
    "ACTIVATIONS",
    "DEFAULT_LOSSES",
    "LOSSES",
    "OPTIMIZERS",
    "OUTPUTS",
    "SCHEDULES",
    "STARTS",
    "AveragePool",
    "BlewUpWarning",
    "Clock",
    "Conv",
    "Dense",
    "Embedding",
    "Expand",
    "Flatten",
    "Layer",
    "MaxPool",
    "Network",
    "Normalize",
    "Nudge",
    "Run",
    "Scale",
    "Skip",
    "Snapshot",
    "Stop",
    "Term",
    "Trace",
    "Training",
    "Update",
    "Value",
    "is_compiled",
    "mlp",
    "network",
    "nudge",
    "nudges",
    "prepare",
    "residual",
    "sensitivity",
    "trace",
    "train",
    "train_many",
]
