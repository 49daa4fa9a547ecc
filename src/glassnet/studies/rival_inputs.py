"""Turn a table or pictures into arrays for the linear model and the booster. Fitted inside each fold."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from glassnet.data.encoding import WEEK, Encoding
from glassnet.data.encoding_fit import content_order, fit_columns, rich_operations
from glassnet.data.encoding_operations import Cycles, Gaps, Waves
from glassnet.data.limits import MAX_CATEGORIES
from glassnet.studies.values import Floats

Inputs = pd.DataFrame | NDArray[np.float32]  # a typed table, or (pictures, height, width, channels)
Encoder = Callable[[Any], Any]

BOOSTER_LABELS = 254  # the most that scikit-learn's booster takes
BOOSTER_PIXELS = 200
SCALING_ROWS = 100_000
BLOCK_CELLS = 250_000
WILD = 30  # times the range of the ordinary values
DENSE_CELLS = 2_000_000  # with more one-hots than this, and many to a row, they are kept sparse


def take(inputs: Inputs, rows: NDArray[np.intp]) -> Inputs:
    return inputs.iloc[rows] if isinstance(inputs, pd.DataFrame) else inputs[rows]


def linear_inputs(inputs: Inputs) -> tuple[Any, Encoder]:
    """Standardised numbers, gap flags, the waves of dates, and one-hots. Also the way to encode new rows."""
    if not isinstance(inputs, pd.DataFrame):
        mean, spread = inputs.mean(axis=0), inputs.std() or np.float32(1)

        def flatten(pixels: NDArray[np.float32]) -> NDArray[np.float32]:
            return np.asarray((pixels - mean) / spread).reshape(len(pixels), -1)

        return flatten(inputs), flatten

    encoding, values = _fit_encoding(inputs)
    columns = encoding.columns
    categories = [source for source, column in enumerate(columns) if column.type == "category"]
    ordered = [source for source, column in enumerate(columns) if column.type != "category"]
    extras = [operation for operation in encoding.operations if isinstance(operation, Gaps | Waves)]
    weekly = [
        s
        for cycles in _cycles(encoding)
        for s, p in zip(cycles.sources, cycles.periods, strict=True)
        if p == WEEK
    ]
    sizes = [len(columns[source].labels) for source in categories] + [7] * len(weekly)
    dense_hots = sum(sizes) <= max(50, min(500, DENSE_CELLS // len(values)))
    tame = _tamer(values[:, ordered], [columns[source].type == "number" for source in ordered])
    known = np.ma.masked_invalid(tame(values[:: len(values) // SCALING_ROWS + 1, ordered]))
    center, scale = known.mean(axis=0).filled(0), known.std(axis=0).filled(0)
    scale[scale <= 1e-12 * np.abs(center)] = np.inf  # a column that never varied says nothing

    def encode(values: Floats) -> Any:
        scaled = np.nan_to_num((tame(values[:, ordered]) - center) / scale, copy=False, posinf=0, neginf=0)
        scaled.clip(-1e6, 1e6, out=scaled)
        dense = np.hstack([scaled, *(operation.apply(values) for operation in extras)])
        if not sizes:
            return dense
        weekdays = np.nan_to_num(values[:, weekly] % WEEK // (WEEK / 7), nan=-1)
        hot = one_hots(np.hstack([values[:, categories], weekdays]).astype(np.intp), sizes)
        if dense_hots:
            return np.hstack([dense, hot.toarray()])
        return sparse.hstack([sparse.csr_array(dense), hot], format="csr")

    return _in_blocks(encode, values), lambda table: _in_blocks(encode, encoding.values(table))


def booster_inputs(inputs: Inputs) -> tuple[Floats, Encoder, list[int]]:
    """Raw numbers with their gaps, category codes and the cycles of dates. Also which are categories."""
    if not isinstance(inputs, pd.DataFrame):
        return _coarse(inputs), _coarse, []
    encoding, values = _fit_encoding(inputs, BOOSTER_LABELS)
    categories = [source for source, column in enumerate(encoding.columns) if column.type == "category"]

    def encode(values: Floats) -> Floats:
        made = np.hstack([values, *(cycles.apply(values) for cycles in _cycles(encoding))])
        made[np.isinf(made)] = np.nan
        return made

    made = encode(values)
    empty = np.isnan(made).all(axis=0)  # the booster refuses a column with no values

    def without_empty(made: Floats) -> Floats:
        made[:, empty] = 0
        return made

    return without_empty(made), lambda table: without_empty(encode(encoding.values(table))), categories


def _fit_encoding(table: pd.DataFrame, most_labels: int = MAX_CATEGORIES) -> tuple[Encoding, Floats]:
    """The columns go in an order of their own, or moving one would change which a tree happens to try."""
    columns, values = fit_columns(table, most_labels)
    order = content_order(values, [column.name for column in columns])
    values = values[:, order]
    return rich_operations(tuple(columns[place] for place in order), values), values


def _in_blocks(encode: Encoder, values: Floats) -> Any:
    """Encoding makes many copies, so a long table goes a block at a time."""
    rows = max(BLOCK_CELLS // values.shape[1], 1000)
    first, starts = encode(values[:rows]), range(rows, len(values), rows)
    if sparse.issparse(first):
        return sparse.vstack([first, *(encode(values[at : at + rows]) for at in starts)], format="csr")
    whole = np.empty((len(values), first.shape[1]))
    whole[:rows] = first
    for at in starts:
        whole[at : at + rows] = encode(values[at : at + rows])
    return whole


def _tamer(numbers: Floats, measured: list[bool]) -> Callable[[Floats], Floats]:
    """Pull a wild value, such as 999999 for "unknown", to the edge of the rest, or it flattens the line."""
    ordered = np.sort(numbers[:: len(numbers) // SCALING_ROWS + 1], axis=0)  # gaps sort last
    known = np.count_nonzero(~np.isnan(ordered), axis=0)
    ends = np.minimum(1 + known // 50, known // 4)
    low, high = (ordered[places, np.arange(len(known))] for places in (ends, known - 1 - ends))
    with np.errstate(invalid="ignore"):
        reach = np.where((high > low) & np.array(measured, bool), WILD * (high - low), np.inf)
        floor, ceiling = low - reach, high + reach
    return lambda values: np.where(values > ceiling, high, np.where(values < floor, low, values))


def _cycles(encoding: Encoding) -> list[Cycles]:
    return [operation for operation in encoding.operations if isinstance(operation, Cycles)]


def one_hots(codes: NDArray[np.intp], sizes: list[int]) -> Any:
    """A sparse flag for each of each column's codes. A negative code sets none."""
    known = codes >= 0
    places = (codes + np.cumsum([0, *sizes[:-1]]))[known].astype(np.int32)
    starts = np.r_[0, np.cumsum(known.sum(axis=1))].astype(np.int32)
    return sparse.csr_array((np.ones(len(places)), places, starts), shape=(len(codes), max(sum(sizes), 1)))


def _coarse(pixels: NDArray[np.float32]) -> Floats:
    """Average blocks of pixels. A tree asks about one at a time, so it gains from fewer, steadier ones."""
    _, height, width, channels = pixels.shape
    block = int(np.ceil(np.sqrt(height * width * channels / BOOSTER_PIXELS)))
    for axis, side in ((1, height), (2, width)):
        pixels = np.add.reduceat(pixels, np.arange(0, side, block), axis=axis)
    return pixels.reshape(len(pixels), -1).astype(np.float64)
