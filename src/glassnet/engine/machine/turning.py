"""Turn rows into columns without leaving the registers."""

from collections.abc import Iterator

from glassnet.engine.machine.host import LANES
from glassnet.engine.machine.loops import plus
from glassnet.engine.machine.matrices import ROWS, integer_at, load, store
from glassnet.engine.machine.teaching import IR, Builder, instruction
from glassnet.engine.machine.vectors import HALVINGS, ZEROS, shuffled


@instruction()
def transpose_square(builder: Builder, source: IR, row: IR, column: IR, out: IR) -> None:
    """Copy the square at (row, column) to (column, row) of `out`. Rows past the last count as zeros."""
    last = plus(builder, builder.extract_value(source, ROWS), -1)

    def vector(at: IR) -> IR:
        exists = builder.icmp_signed("<=", at, last)
        return builder.select(exists, load(builder, source, builder.select(exists, at, last), column), ZEROS)

    _store_turned(builder, [vector(plus(builder, row, down)) for down in range(LANES)], out, column, row)


@instruction()
def transpose_picked(builder: Builder, source: IR, picks: IR, row: IR, column: IR, out: IR) -> None:
    """`transpose_square` of the rows that `picks` names. Past its end, the last pick is repeated."""
    last = plus(builder, builder.extract_value(picks, 1), -1)

    def vector(at: IR) -> IR:
        picked = integer_at(builder, picks, builder.select(builder.icmp_signed("<=", at, last), at, last))
        return load(builder, source, picked, column)

    _store_turned(builder, [vector(plus(builder, row, down)) for down in range(LANES)], out, column, row)


def lane_totals(builder: Builder, vectors: list[IR], group: int) -> Iterator[IR]:
    """The total of each vector's lanes, as short vectors of `group` totals each.

    Halving a pair of vectors leaves one, so this is a third of the work of taking them one at a time.
    """
    for first in range(0, len(vectors), LANES):
        left = vectors[first : first + LANES]
        count = len(left)
        for distance in HALVINGS:
            half = max(len(left) // 2, 1)
            pairs = zip(left[:half], left[-half:], strict=True)
            left = [builder.fadd(*_exchange(builder, a, b, distance)) for a, b in pairs]
        lanes = list(range(0, LANES, LANES // count))
        for at in range(0, count, group):
            yield shuffled(builder, left[0], left[0], lanes[at : at + group])


def _store_turned(builder: Builder, vectors: list[IR], out: IR, row: IR, column: IR) -> None:
    for distance in HALVINGS:
        for first in (at for at in range(LANES) if not at & distance):
            pair = vectors[first], vectors[first + distance]
            vectors[first], vectors[first + distance] = _exchange(builder, *pair, distance)
    for down, turned in enumerate(vectors):
        store(builder, out, plus(builder, row, down), column, turned)


def _exchange(builder: Builder, a: IR, b: IR, distance: int) -> tuple[IR, IR]:
    """Swap every other run of `distance` lanes of a with the run before it in b."""
    low = [LANES + lane - distance if lane & distance else lane for lane in range(LANES)]
    return shuffled(builder, a, b, low), shuffled(builder, a, b, [lane + distance for lane in low])
