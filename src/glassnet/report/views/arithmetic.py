"""One row's way through a network: forward, loss, backward and update, in the engine's own numbers."""

import functools
import math
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glassnet import engine
from glassnet.engine import ACTIVATIONS, LOSSES, Conv, Trace, Training, Update, mlp
from glassnet.report.views.base import Floats, View
from glassnet.report.views.diagram import DiagramView, diagram_view
from glassnet.report.views.update import UpdateNumbers, update_numbers
from glassnet.report.views.workings import MOST_FILTER_PRODUCTS, taps, workings

MOST_NUDGES = 400
CURVE_REACH = 4.0


class LayerNumbers(View):
    """A layer's numbers for the row. The matrices are shaped like its weights.

    A unit's blame (`d_sums`) is the loss gradient of its sum. `returns` is weight × blame, which goes back
    to the layer before, and `shares` is input × blame, this row's part in each weight's gradient.
    Under dropout the layer has `received` the activations before it times `factors`.
    A filter has `products` for every place, and `taps` says which input lay under each of its weights there.
    """

    formula: str
    curve: Floats  # the activation from −4 to 4
    received: Floats
    factors: Floats
    taps: Floats
    workings: list[str]
    products: Floats
    sums: Floats
    activations: Floats
    slopes: Floats = ()
    d_activations: Floats = ()
    d_sums: Floats = ()
    returns: Floats = ()
    shares: Floats = ()


class NudgeView(View):
    """The loss with one parameter moved up and down by `size`, and the slope between the two."""

    index: int
    size: float
    above: float
    below: float
    slope: float
    gradient: float


class ArithmeticView(View):
    title: str
    diagram: DiagramView
    inputs: Floats
    layers: list[LayerNumbers]
    exponentials: list[float]  # for softmax: e to the power of each sum less `shift`
    shift: float
    loss_name: str
    loss_about: str
    targets: Floats  # one for each output
    misses: Floats
    row_loss: float
    row_weight: float  # how many times the row counts in `loss`
    loss: float
    rows: int  # in the batch
    dropout: float
    gradient: Floats  # one for each parameter; empty if only the forward pass is shown
    update: UpdateNumbers | None
    nudges: list[NudgeView]


def arithmetic_view(
    source: Trace | Update,
    *,
    row: int = 0,
    training: Training | None = None,
    inputs: Sequence[str] = (),
    outputs: Sequence[str] = (),
    title: str = "",
    backward: bool = True,
    frozen: ArrayLike | None = None,
    switched_off: Collection[tuple[int, int]] = (),
    categories: Mapping[str, Sequence[str]] | None = None,
    nudges: bool = False,
    most_weights: float = math.inf,
) -> ArithmeticView:
    """The arithmetic of one of a trace's rows. An `Update`, with its `training`, adds the fourth stage."""
    update, trace = (None, source) if isinstance(source, Trace) else (source, source.trace)
    network = trace.network
    loss = trace.loss_name
    predictions, logits = trace.outputs[row].ravel(), trace.sums[-1][row].ravel().astype(np.float64)
    targets = np.ravel(trace.targets[row])
    if len(targets) < len(predictions):
        targets = np.arange(len(predictions)) == targets[0]
    shift = float(logits.max()) if np.abs(logits).max() > 20 else 0.0  # keeps the exponentials readable
    dropout = training.dropout if training and update else 0
    recorded = range(min(network.parameter_count, MOST_NUDGES))
    diagram = diagram_view(
        network,
        inputs=inputs,
        outputs=outputs,
        frozen=frozen,
        switched_off=switched_off,
        categories=categories,
        most_weights=most_weights,
    )
    with np.errstate(all="ignore"):  # a run that blew up is still shown
        return ArithmeticView(
            title=title,
            diagram=diagram,
            inputs=trace.inputs[row],
            layers=[
                _layer_numbers(trace, at, row, layer.link, dropout, backward)
                for at, layer in enumerate(diagram.layers)
            ],
            exponentials=np.exp(logits - shift).tolist() if network.output == "softmax" else [],
            shift=shift,
            loss_name=loss,
            loss_about=LOSSES[loss].about,
            targets=targets,
            misses=targets - predictions,
            row_loss=trace.row_losses[row],
            row_weight=trace.row_weights[row],
            loss=trace.loss,
            rows=len(trace.inputs),
            dropout=dropout,
            gradient=trace.gradient if backward else (),
            update=update_numbers(update, training) if update and training else None,
            nudges=nudge_views(trace, recorded, training) if nudges else [],
        )


def nudge_views(trace: Trace, indices: Sequence[int], training: Training | None = None) -> list[NudgeView]:
    size = 0.01
    # `nudges` scales the weights to a mean of 1, but in a run a batch may weigh more or less than that.
    heft = float(trace.row_weights.mean())
    checks = engine.nudges(
        trace.network,
        trace.inputs,
        trace.targets,
        indices,
        size,
        trace.loss_name,
        row_weights=trace.row_weights if heft else None,
        huber_delta=training.huber_delta if training else 1,
    )
    return [
        NudgeView(
            index=index,
            size=size,
            above=heft * found.above,
            below=heft * found.below,
            slope=heft * found.slope,
            gradient=heft * found.gradient,
        )
        for index, found in zip(indices, checks, strict=True)
    ]


def _layer_numbers(
    trace: Trace, at: int, row: int, link: str, dropout: float, backward: bool
) -> LayerNumbers:
    network = trace.network
    layer, weights = network.layers[at], network.weights[at]
    name = network.output if at == len(network.layers) - 1 else layer.activation
    received, blames = trace.layer_inputs(at)[row], trace.d_sums[at][row].ravel()
    inputs, units = received.ravel(), len(blames)
    products: ArrayLike = ()
    under: ArrayLike = ()
    going_back: dict[str, ArrayLike] = {}
    if link == "every":
        products = trace.products(at, row)
        going_back = {"returns": weights * blames, "shares": np.outer(inputs, blames)}
    elif layer.kind == "scale" and weights.size == inputs.size:
        products = inputs * weights.ravel()
        going_back = {"returns": weights.ravel() * blames, "shares": inputs * blames}
    elif isinstance(layer, Conv) and link == "table" and units * weights[..., 0].size <= MOST_FILTER_PRODUCTS:
        under = taps(layer, received.shape).reshape(units // layer.channels, -1)
        products = np.append(inputs, 0)[under][..., None] * weights.reshape(-1, layer.channels)
    factors: ArrayLike = ()
    if dropout and at and not np.array_equal(inputs, given := trace.activations[at - 1][row].ravel()):
        # A unit that gave 0 anyway was dropped if no blame came back to it.
        dropped = (inputs == 0) & ((given != 0) | (trace.d_activations[at - 1][row].ravel() == 0))
        factors = np.where(dropped, 0, 1 / (1 - dropout))
    going_back |= {
        "slopes": trace.slopes[at][row],
        "d_activations": trace.d_activations[at][row],
        "d_sums": blames,
    }
    return LayerNumbers(
        formula=ACTIVATIONS[name].formula if name in ACTIVATIONS else "",
        curve=_curve(name) if name in ACTIVATIONS else (),
        received=inputs if np.size(factors) else (),
        factors=factors,
        taps=under,
        workings=workings(layer, received, units) if link != "none" or not weights.size else [],
        products=products,
        sums=trace.sums[at][row],
        activations=trace.activations[at][row],
        **(going_back if backward else {}),
    )


@functools.cache
def _curve(activation: str) -> NDArray[np.float32]:
    """The activation's shape, from a one-unit network whose weight is 1."""
    probe = mlp([1, 1, 1], activation=activation, start="zeros")
    probe.weights[0][:] = 1
    return np.asarray(probe.activations(np.linspace(-CURVE_REACH, CURVE_REACH, 65)[:, None])[0])
