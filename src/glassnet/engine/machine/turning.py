"""Turn rows into columns without leaving the registers."""

from collections.abc import Iterator

from glassnet.engine.machine.host import LANES
from glassnet.engine.machine.loops import plus
from glassnet.engine.machine.matrices import ROWS, integer_at, load, store
from glassnet.engine.machine.teaching import INTEGER, IR, Builder, call_llvm, instruction
from glassnet.engine.machine.vectors import HALVINGS, ZEROS, lane_numbers, shuffled, spread

# Processors move numbers most quickly within a group of four lanes, or as whole groups.
# Each round is a run of lanes that moves as one, and the span within which it moves.
_ROUNDS = [(1, 4), (1, 4), *[(4, LANES)] * (HALVINGS - 2)]


@instruction()
def transpose_square(builder: Builder, source: IR, row: IR, column: IR, out: IR) -> None:
    """Copy the square at (row, column) to (column, row) of `out`. Rows past the last count as zeros."""
    rows = builder.extract_value(source, ROWS)
    exists = builder.fcmp_ordered("<", lane_numbers(builder), spread(builder, builder.sub(rows, row)))
    vectors = [load(builder, source, at, column) for at in _rows_from(builder, row, rows)]
    for down, vector in enumerate(_turned(builder, vectors)):
        store(builder, out, plus(builder, column, down), row, builder.select(exists, vector, ZEROS))


@instruction()
def transpose_picked(builder: Builder, source: IR, picks: IR, row: IR, column: IR, out: IR) -> None:
    """`transpose_square` of the rows that `picks` names. Past its end, the last pick is repeated."""
    places = _rows_from(builder, row, builder.extract_value(picks, 1))
    vectors = [load(builder, source, integer_at(builder, picks, at), column) for at in places]
    for down, vector in enumerate(_turned(builder, vectors)):
        store(builder, out, plus(builder, column, down), row, vector)


def lane_totals(builder: Builder, vectors: list[IR], group: int) -> Iterator[IR]:
    """The total of each vector's lanes, as short vectors of `group` totals each.

    Neighbours are added in pairs, so two vectors become one. That is a third of the work of one at a time.
    """
    for first in range(0, len(vectors), LANES):
        left = vectors[first : first + LANES]
        count = len(left)
        for run, span in _ROUNDS:
            left = list(map(builder.fadd, *_dealt(builder, left, run, span)))
        for at in range(0, count, group):
            yield shuffled(builder, left[0], left[0], list(range(at, at + group)))


def _rows_from(builder: Builder, first: IR, count: IR) -> list[IR]:
    """A square's row numbers, which stop rising at the last of `count`."""
    last = plus(builder, count, -1)
    return [
        call_llvm(builder, "llvm.smin.i64", INTEGER, plus(builder, first, at), last) for at in range(LANES)
    ]


def _turned(builder: Builder, vectors: list[IR]) -> list[IR]:
    for run, span in _ROUNDS:
        evens, odds = _dealt(builder, vectors, run, span)
        vectors = evens + odds
    return vectors


def _dealt(builder: Builder, vectors: list[IR], run: int, span: int) -> tuple[list[IR], list[IR]]:
    """Deal each pair of vectors out into their even runs of lanes, and their odd ones."""
    even = [
        vector + lane
        for start in range(0, LANES, span)
        for vector in (0, LANES)
        for lane in range(start, start + span)
        if not lane & run
    ]
    pairs = list(zip(vectors[::2], vectors[1::2] or vectors, strict=True))
    evens, odds = (
        [shuffled(builder, a, b, [lane + by for lane in even]) for a, b in pairs] for by in (0, run)
    )
    return evens, odds
