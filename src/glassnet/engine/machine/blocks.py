"""Matrix products, a block of registers at a time.

A plain product loads two numbers for every multiplication. Holding a block of sums in registers lets each
loaded number serve a whole row or column of the block, so the multipliers never wait.
The Python loops here run once, at compile time, and write out each size of block in full.
"""

from collections.abc import Callable
from itertools import chain

from glassnet.engine.machine.host import LANES, REGISTERS
from glassnet.engine.machine.loops import afresh, counting, pieces, plus, variable
from glassnet.engine.machine.matrices import COLUMNS, ROWS, corner, load, store
from glassnet.engine.machine.teaching import INTEGER, IR, SINGLE, Builder, call_llvm, instruction
from glassnet.engine.machine.turning import lane_totals
from glassnet.engine.machine.vectors import FLOATS, VECTOR, ZEROS, spread

_WIDEST = REGISTERS // 8  # in vectors
_DOT_BLOCKS = (  # for each width of block, its heights
    {8: [2, 1], 4: [4, 1], 2: [8, 2, 1], 1: [8, 1]}
    if REGISTERS > 16
    else {8: [1], 4: [3, 1], 2: [4, 1], 1: [8, 1]}
)
ADDING, OVERWRITING = True, False
_ZERO = INTEGER(0)


def _product(*, transposed: bool, team: bool = False) -> Callable[..., None]:
    """Make `f(left, right, out, columns, adding)`, which works on the first `columns` of `right` and `out`.

    It overwrites `out`, unless `adding`. For a `team`, each number of `left` is a vector, a lane a member.
    """
    step, number = (LANES, FLOATS) if team else (1, SINGLE)
    widths = sorted({_WIDEST, 1}, reverse=True) if team else list(range(_WIDEST, 0, -1))

    def emit(builder: Builder, left: IR, right: IR, out: IR, columns: IR, adding: IR) -> None:
        vectors = builder.udiv(plus(builder, columns, LANES - 1), INTEGER(LANES))
        for vector, wide in pieces(builder, vectors, widths):
            column = builder.mul(vector, INTEGER(LANES))
            rows = afresh(builder, builder.extract_value(out, ROWS))
            tallest, done = min(8, (REGISTERS - 2) // wide - 1), _ZERO
            if wide <= _WIDEST // 2 and not team:
                # A bias often leaves one row over. Alone, each of its sums would wait for the one before.
                one_over = builder.icmp_signed("==", builder.urem(rows, INTEGER(tallest)), INTEGER(1))
                fits = builder.and_(one_over, builder.icmp_signed(">", rows, INTEGER(tallest)))
                done = builder.select(fits, INTEGER(tallest + 1), done)
                with builder.if_then(fits):
                    block(builder, (left, right, out), adding, _ZERO, column, tallest + 1, wide)
            for row, tall in pieces(builder, rows, [3, 2, 1] if team else [tallest, 4, 2, 1], done):
                block(builder, (left, right, out), adding, row, column, tall, wide)

    def block(
        builder: Builder, matrices: tuple[IR, ...], adding: IR, row: IR, column: IR, tall: int, wide: int
    ) -> None:
        first = (_ZERO, builder.mul(row, INTEGER(step))) if transposed else (row, _ZERO)
        starts = first, (_ZERO, column), (row, column)
        left, right, out = (corner(builder, view, *at) for view, at in zip(matrices, starts, strict=True))
        columns = range(0, wide * LANES, LANES)
        sums = {(i, j): variable(builder, ZEROS) for i in range(tall) for j in columns}
        with builder.if_then(adding):
            for (i, j), held in sums.items():
                builder.store(load(builder, out, i, j), held)
        with counting(builder, builder.extract_value(right, ROWS)) as k:
            vectors = {j: load(builder, right, k, j) for j in columns}
            for i in range(tall):
                down, along = (k, i * step) if transposed else (i, builder.mul(k, INTEGER(step)))
                factor = spread(builder, load(builder, left, down, along, number))
                for j in columns:
                    _multiply_add(builder, factor, vectors[j], sums[i, j])
        # Row by row, so that where a last vector overhangs into the next row, that row is written after it.
        for (i, j), held in sums.items():
            store(builder, out, i, j, builder.load(held))

    return instruction()(emit)


product = _product(transposed=False)  # left × right
transposed_product = _product(transposed=True)  # leftᵀ × right
team_product = _product(transposed=False, team=True)
team_transposed_product = _product(transposed=True, team=True)


@instruction()
def add_dots(builder: Builder, left: IR, right: IR, out: IR, columns: IR, left_step: IR, places: IR) -> None:
    """out[i, j] += the dot product of left[i] and right[j], over their first `columns`.

    That is summed over `places`. At each, left moves on `left_step` rows, and right past all of its j.
    """
    lefts, rights = builder.extract_value(out, ROWS), builder.extract_value(out, COLUMNS)
    # With few registers, a block of 8 is one row high and waits for its loads. It suits one or two rows.
    suits = builder.icmp_signed("<", lefts, INTEGER(0 if LANES < 8 else 3 if REGISTERS == 16 else 2**62))
    by_eights = builder.select(suits, builder.and_(rights, INTEGER(-8)), _ZERO)
    eights = pieces(builder, by_eights, [8] if LANES >= 8 else [])
    for column, wide in chain(eights, pieces(builder, rights, [4, 2, 1], by_eights)):
        for row, tall in pieces(builder, afresh(builder, lefts), _DOT_BLOCKS[wide]):
            these, those = corner(builder, left, row, _ZERO), corner(builder, right, column, _ZERO)
            sums = {(i, j): variable(builder, ZEROS) for i in range(tall) for j in range(wide)}
            with counting(builder, columns, LANES) as at, counting(builder, places) as place:
                left_at, right_at = builder.mul(place, left_step), builder.mul(place, rights)
                factors = [load(builder, these, plus(builder, left_at, i), at) for i in range(tall)]
                for j in range(wide):
                    vector = load(builder, those, plus(builder, right_at, j), at)
                    for i in range(tall):
                        _multiply_add(builder, factors[i], vector, sums[i, j])
            block = corner(builder, out, row, column)
            for i, totals in enumerate(lane_totals(builder, list(map(builder.load, sums.values())), wide)):
                store(builder, block, i, 0, builder.fadd(load(builder, block, i, 0, totals.type), totals))


@instruction(VECTOR)
def dots_side_by_side(builder: Builder, left: IR, i: IR, right: IR, j: IR, columns: IR) -> IR:
    """One dot product of left[i] and right[j] for each lane, over whole groups of LANES vectors.

    It adds in the very order of `add_dots`, and so rounds as that does.
    """
    held = [variable(builder, ZEROS) for _ in range(LANES)]
    with counting(builder, columns, LANES * LANES) as group:
        for at, partial in enumerate(held):
            column = plus(builder, group, at * LANES)
            _multiply_add(builder, load(builder, left, i, column), load(builder, right, j, column), partial)
    sums = [builder.load(partial) for partial in held]
    while len(sums) > 1:
        sums = list(map(builder.fadd, sums[::2], sums[1::2]))
    return sums[0]


def _multiply_add(builder: Builder, a: IR, b: IR, held: IR) -> None:
    builder.store(call_llvm(builder, f"llvm.fmuladd.v{LANES}f32", FLOATS, a, b, builder.load(held)), held)
