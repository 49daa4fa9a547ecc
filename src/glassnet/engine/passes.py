"""One tile's trip through a network: fetch its rows, then run the table forwards, and perhaps backwards."""

from glassnet.engine.machine.compiler import Entry, kernel
from glassnet.engine.machine.control import call, flush_tiny_numbers, restore_mode
from glassnet.engine.machine.host import LANES, padded
from glassnet.engine.machine.matrices import Integers, Matrix, get, part, put, stretch
from glassnet.engine.machine.structs import Struct, struct
from glassnet.engine.machine.turning import transpose_picked
from glassnet.engine.machine.vectors import filled, lane_numbers, total, where
from glassnet.engine.records import Pile, Tile


@struct
class Visit(Struct):
    """A request from Python to take some of a pile's rows through a tile."""

    tile: Tile
    pile: Pile
    first: int
    share: float
    going_back: int
    predictions: Matrix  # [row, output], if they are wanted
    loss: float


@struct
class Request(Struct):
    calls: Integers


@kernel
def run_program(calls: Integers, count: int) -> None:
    for at in range(0, calls.length, 2):
        call(calls[at], calls[at + 1], count)


@kernel
def fetch(source: Matrix, picks: Integers, out: Matrix) -> None:
    """Turn some [row, feature] rows into [feature, row]. The last row is repeated to fill its vector."""
    features, rows = source.columns, picks.length
    if features >= LANES:
        for row in range(0, rows, LANES):
            for feature in range(0, features, LANES):
                # The last square steps back to end with the row, so nothing is read past the user's array.
                transpose_picked(source, picks, row, min(feature, features - LANES), out)
        return
    for feature in range(features):
        out[feature, padded(rows) - LANES] = get(source, picks[rows - 1], feature)
        for row in range(rows):
            put(out, feature, row, get(source, picks[row], feature))


@kernel
def load_tile(tile: Tile, pile: Pile, first: int, rows: int, share: float) -> None:
    """`share` is one row's part in the mean. The lanes past the last row get none, and so get no blame."""
    picks = stretch(pile.order, first, rows)
    for source, out in (
        (pile.features, tile.inputs),
        (pile.targets, tile.targets),
        (pile.row_weights, tile.shares),
    ):
        fetch(source, picks, out)
    for row in range(0, rows, LANES):
        row_weights = tile.shares[0, row] if pile.row_weights.rows else filled(1)
        tile.shares[0, row] = where(lane_numbers() < rows - row, share * row_weights, 0)


@kernel
def tile_loss(tile: Tile, rows: int) -> float:
    """The tile's part of the mean loss."""
    loss = filled(0)
    for row in range(0, rows, LANES):
        loss += tile.shares[0, row] * tile.losses[0, row]
    return float(total(loss))


@Entry
def visit_rows(visit: Visit, count: int) -> None:
    mode = flush_tiny_numbers()
    tile, end = visit.tile, visit.first + count
    for first in range(visit.first, end, tile.width):
        rows = min(tile.width, end - first)
        load_tile(tile, visit.pile, first, rows, visit.share)
        run_program(tile.forward, rows)
        visit.loss += tile_loss(tile, rows)
        if visit.going_back:
            run_program(tile.backward, rows)
        if visit.predictions.rows:
            predictions = part(visit.predictions, first, rows)
            for row in range(rows):
                for unit in range(predictions.columns):
                    put(predictions, row, unit, get(tile.outputs, unit, row))
    restore_mode(mode)


@Entry
def run_calls(request: Request, count: int) -> None:
    """`run_program`, from Python."""
    mode = flush_tiny_numbers()
    run_program(request.calls, count)
    restore_mode(mode)
