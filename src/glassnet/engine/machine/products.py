"""The products that a dense layer needs. Each takes the quicker of two routes for the shapes in hand.

A tile is stored [unit, row], so the usual route fills a vector with rows. A few rows would leave most of it
empty, so they go sideways, with units in the lanes. Costs are in rough processor cycles.
"""

from glassnet.engine.machine.blocks import ADDING, OVERWRITING, add_dots, product, transposed_product
from glassnet.engine.machine.compiler import kernel
from glassnet.engine.machine.host import LANES, padded
from glassnet.engine.machine.matrices import Matrix, get, part, part_across, put, reshaped
from glassnet.engine.machine.turning import transpose_square

_CACHED = 250_000  # the most weights that stay near the core


@kernel
def weighted_sums(weights: Matrix, inputs: Matrix, out: Matrix, rows: int, scratch: Matrix) -> None:
    """out = weightsᵀ × inputs. Both routes add in one order, so a row's sums never depend on its batch."""
    few = rows % LANES
    if not few * (inputs.rows * padded(out.rows) // LANES + 3 * out.rows) < inputs.rows * out.rows // 2:
        few = 0
    turned = reshaped(scratch, few, padded(out.rows))
    # Weights from far away go a band of rows at a time, so that each is fetched once, and in order.
    step = weights.rows if weights.rows * out.rows < _CACHED else max(48, _CACHED // 8 // out.rows)
    first = 0
    while first < weights.rows:
        count = min(step, weights.rows - first)
        band, given = part(weights, first, count), part(inputs, first, count)
        transposed_product(band, given, out, rows - few, first > 0)
        if few:
            transposed_product(part_across(given, rows - few, few), band, turned, out.rows, first > 0)
        first += count
    if few:
        for unit in range(out.rows):
            # Spare lanes repeat the last row, as everywhere.
            out[unit, rows - few] = get(turned, few - 1, unit)
            for row in range(few - 1):
                put(out, unit, rows - few + row, get(turned, row, unit))


@kernel
def sideways_rows(inputs: int, units: int, rows: int) -> int:
    """How many of the last rows `blame_inputs` takes sideways."""
    few = rows % LANES
    sideways = few * (inputs * (padded(units) // LANES + 3) + 2 * units) + 60
    return few if sideways < inputs * units // 2 else 0


@kernel
def blame_inputs(weights: Matrix, blames: Matrix, out: Matrix, rows: int, scratch: Matrix) -> None:
    """out = weights × blames."""
    few = sideways_rows(out.rows, blames.rows, rows)
    product(weights, blames, out, rows - few, OVERWRITING)
    if few:
        last = part_across(out, rows - few, few)
        clear(last, few)
        turned = transposed(part_across(blames, rows - few, few), few, scratch)
        add_dots(weights, turned, last, blames.rows, 0, 1)


@kernel
def takes_dots(lefts: int, rights: int, rows: int) -> bool:
    """Whether `add_outer_sum` takes dot products, which suit many rows or a narrow layer."""
    vectors, across = padded(rows) // LANES, padded(rights) // LANES
    by_dots = lefts * rights * (vectors + 2) // 2
    by_turning = (lefts * across + 8) * (rows + 4) // 2 + 5 * LANES * vectors * across // 2
    return by_dots < by_turning


@kernel
def add_outer_sum(left: Matrix, right: Matrix, out: Matrix, rows: int, scratch: Matrix) -> None:
    """out[i, j] += the sum, over the tile's rows, of left[i] × right[j]."""
    if takes_dots(left.rows, right.rows, rows):
        if right.rows == 1:  # a column of `out` is quicker to write as a row
            left, right, out = right, left, reshaped(out, 1, out.rows)
        add_dots(left, right, out, rows, 0, 1)
    else:
        product(left, transposed(right, rows, scratch), out, right.rows, ADDING)


@kernel
def transposed(source: Matrix, columns: int, scratch: Matrix) -> Matrix:
    """The first `columns` of `source` as rows, padded with zeros to whole vectors."""
    out = reshaped(scratch, padded(columns), padded(source.rows))
    for row in range(0, source.rows, LANES):
        for column in range(0, columns, LANES):
            transpose_square(source, row, column, out)
    turned: Matrix = part(out, 0, columns)
    return turned


@kernel
def joined(values: Matrix, columns: int) -> Matrix:
    """The first `columns`, for work that treats all numbers alike. Full rows join into one long one."""
    is_full = padded(columns) == values.stride
    view: Matrix = (
        reshaped(values, 1, values.rows * values.stride) if is_full else part_across(values, 0, columns)
    )
    return view


@kernel
def clear(values: Matrix, columns: int) -> None:
    for row in range(values.rows):
        for column in range(0, columns, LANES):
            values[row, column] = 0


def scratch_size(units: int, rows: int) -> int:
    """How many numbers of scratch these products need for a layer of so many units."""
    return padded(units) * padded(rows)
