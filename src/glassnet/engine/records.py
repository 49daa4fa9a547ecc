"""What kernels are given to work on.

Rows go through a network a tile at a time: few enough that their activations stay in the processor's cache.
A tile's matrices are stored [unit, row], so one vector holds one unit's values for several rows.
`d_x` is the gradient of the loss with respect to x.
"""

from glassnet.engine.machine.matrices import Bytes, Integers, Matrix
from glassnet.engine.machine.structs import Struct, struct


@struct
class Window(Struct):
    """Where a filter or a pool looks. Pictures are stored row by row, with a pixel's channels together."""

    height: int
    width: int
    channels: int
    size: int
    stride: int
    padding: int
    out_height: int
    out_width: int


@struct
class Operation(Struct):
    """One line of a network's table: a layer, which makes sums, then an activation, which makes outputs."""

    inputs: Matrix  # followed by a row of ones, so that a bias is just one more weight
    sums: Matrix
    outputs: Matrix
    d_inputs: Matrix  # has no rows if nothing before this layer needs it
    d_sums: Matrix
    d_outputs: Matrix
    weights: Matrix  # followed by the biases
    d_weights: Matrix
    earlier: Matrix  # a skip's second input
    d_earlier: Matrix
    kept: Matrix  # what the forward pass keeps for the backward pass
    scratch: Matrix
    codes: Integers  # the layer's whole-number settings
    levels: Matrix  # and its other ones
    window: Window


@struct
class Scoring(Struct):
    """The last layer beside its targets."""

    sums: Matrix
    outputs: Matrix
    d_sums: Matrix
    d_outputs: Matrix
    targets: Matrix  # one row for each output, or one row of class labels
    shares: Matrix  # each row's part in the batch's mean
    losses: Matrix
    huber_delta: float


@struct
class Pile(Struct):
    """Rows as the user stores them, [row, feature], and the order to take them in."""

    features: Matrix
    targets: Matrix
    row_weights: Matrix  # has no rows if all count the same
    order: Integers


@struct
class Tile(Struct):
    """A network made ready to run. A program is a list of calls: an entry's address, then its record's."""

    width: int  # the most rows that it holds
    inputs: Matrix
    outputs: Matrix
    targets: Matrix
    shares: Matrix
    losses: Matrix
    forward: Integers
    backward: Integers
    finish: Integers  # runs once for a batch, when all its tiles have gone backwards
    draw: Integers  # one number that decides dropout's choices for this tile; 0 drops nothing


@struct
class Knobs(Struct):
    """The training options that an update uses."""

    momentum: float
    beta2: float
    l1: float
    l2: float
    weight_decay: float
    scale_rate: float


@struct
class Step(Struct):
    """Everything that one update reads and writes. Each matrix is one row, as long as the parameters."""

    parameters: Matrix
    previous: Matrix  # the parameters before the update, to go back to if it blows up
    best: Matrix  # the parameters after the best epoch
    gradient: Matrix
    first_memory: Matrix
    second_memory: Matrix
    roles: Bytes
    frozen: Bytes
    knobs: Knobs
    progress: float  # from 0 to 1 over the run
    peak_rate: float
    rate: float
    first_bias: (
        float  # momentum to the power of the steps taken: how much of a memory is still its zero start
    )
    second_bias: float
    is_finite: int


@struct
class Loop(Struct):
    """A run's settings and its place. The loop can return after any tile, and go on from here."""

    tile: Tile
    studied: Pile
    held_back: Pile
    unshuffled: Integers
    update: Integers  # a program: the schedule, then the optimiser
    epoch_losses: Matrix  # [studied or held back, epoch], for the epochs that ended in this call
    batch_size: int
    epochs: int
    is_endless: int
    patience: int  # 0: no early stop
    seed: int
    goal: int  # the step to pause at

    step: int
    epoch: int
    position: int  # rows studied in this epoch, before this batch
    done: int  # rows of this batch, or of the held-back pile, that have been through
    batch_loss: float
    epoch_loss: float
    batches: int
    is_scoring: int
    shuffled_for: int
    best_loss: float
    best_epoch: int
    epochs_ended: int
    stop: int


BIAS, WEIGHT, SCALE = 0, 1, 2
"""A parameter's role. Only weights are penalised, and input scales have their own learning rate."""

RUNNING, FINISHED, EARLY, BAD_LOSS, BAD_WEIGHTS = range(5)
