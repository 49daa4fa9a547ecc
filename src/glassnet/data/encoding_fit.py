"""Fit an `Encoding` to a table: a plain one that a learner can follow, or a rich one that scores well."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glassnet.data.cells.dates import parse_date
from glassnet.data.columns import (
    as_pandas,
    column_type,
    distinct_names,
    epoch_seconds,
    label,
    plain_numbers,
    typed_frame,
)
from glassnet.data.encoding import DAY, GAP, WEEK, YEAR, Column, Encoding
from glassnet.data.encoding_operations import (
    NO_BOUND,
    Codes,
    Cycles,
    Gaps,
    OneHots,
    Operation,
    Products,
    Scaled,
    Sines,
    Values,
    Waves,
)
from glassnet.data.limits import MAX_CATEGORIES
from glassnet.data.options import DATE_ORDERS
from glassnet.data.signs import signs_of
from glassnet.errors import InputError, unknown

Derived = tuple[str, ...]  # ("square", column), ("product", column, column) or ("sine", column)

PLAIN_LABELS = 50

SQUASH = 3.0
TREND_REACH = 0.25  # of the span of the fitted dates
_HUGE = 1e140  # no measurement is so large, and its square would overflow
_SAMPLE = 50_000  # enough rows to place a median or a quartile
_QUARTERS = np.array([0.25, 0.5, 0.75])
_ROWS_TO_ORDER_BY = 2000


def identity_encoding(names: Iterable[str]) -> Encoding:
    """Numbers as they are, for a network that was trained elsewhere. A gap is 0."""
    columns = tuple(Column(name=name, type="number") for name in names)
    rows = [(source, 0.0, -NO_BOUND, NO_BOUND, 0.0, 1.0) for source in range(len(columns))]
    return Encoding(columns=columns, operations=(_scaled(rows),))


def plain_encoding(
    table: Any, *, scale: bool = True, derived: Sequence[Derived] = (), only_derived: Collection[str] = ()
) -> Encoding:
    """One feature per number, one-hots for the commonest categories, then squares, products and sines.

    Columns in `only_derived` feed their derived features but have none of their own.
    """
    columns, values = fit_columns(table, most_labels=PLAIN_LABELS)
    numbers = [source for source, column in enumerate(columns) if column.type != "category"]
    rows = [(source, *_standard(values[:, source], columns[source], scale)) for source in numbers]
    hot = [(s, code) for s, c in enumerate(columns) if c.type == "category" for code in range(len(c.labels))]
    operations: list[Operation] = [_scaled(rows)] if rows else []
    if hot:
        operations.append(OneHots(sources=tuple(s for s, _ in hot), codes=tuple(code for _, code in hot)))

    places = {columns[source].name: place for place, source in enumerate(numbers)}
    for kind, *names in derived:
        if kind not in ("square", "product", "sine"):
            raise unknown("derived feature", kind, ("square", "product", "sine"))
        for name in names:
            if name not in places:
                raise unknown("number column", name, places)
    if pairs := [(places[names[0]], places[names[-1]]) for kind, *names in derived if kind != "sine"]:
        operations.append(Products(left=tuple(a for a, _ in pairs), right=tuple(b for _, b in pairs)))
    if sines := tuple(places[names[0]] for kind, *names in derived if kind == "sine"):
        operations.append(Sines(sources=sines))

    owners = [columns[source].name for source in (*numbers, *(source for source, _ in hot))]
    keep = [place for place, name in enumerate(owners) if name not in only_derived]
    keep += range(len(owners), len(owners) + len(derived))
    if not keep:
        raise InputError("No feature is left. Switch on a column of numbers, dates or repeated labels.")
    return Encoding(columns=columns, operations=tuple(operations), keep=tuple(keep) if only_derived else None)


def rich_encoding(table: Any) -> Encoding:
    """Robustly scaled numbers, flags for gaps, the cycles of dates and times, and category codes."""
    return rich_operations(*fit_columns(table))


def rich_operations(columns: tuple[Column, ...], values: Values, *, is_all: bool = True) -> Encoding:
    """`rich_encoding`, given the columns and their values. `is_all` is false if more rows will be studied."""
    numbers = [source for source, column in enumerate(columns) if column.type != "category"]
    sample = values[:: -(-len(values) // _SAMPLE)]
    operations: list[Operation] = []
    if numbers:
        rows = [(s, *_robust(sample[:, s], values[:, s], columns[s], is_all)) for s in numbers]
        operations.append(_scaled(rows, SQUASH))
        measured = [(s, row[1:]) for s, row in zip(numbers, rows, strict=True) if columns[s].type == "number"]
        tails = ((s, _tail(sample[:, s], *fitted)) for s, fitted in measured)
        if whole := [(source, *fitted) for source, fitted in tails if fitted]:
            operations.append(_scaled(whole))
    if gaps := tuple(source for source in numbers if np.isnan(values[:, source]).any()):
        operations.append(Gaps(sources=gaps))
    if cycles := [(s, period) for s in numbers for period in _periods(sample[:, s], columns[s])]:
        sources, periods = zip(*cycles, strict=True)
        phases = (0.0,) * len(cycles) + (0.25,) * len(cycles)
        operations.append(Cycles(sources=sources, periods=periods))
        operations.append(Waves(sources=sources * 2, periods=periods * 2, phases=phases))
    if categories := tuple(source for source, column in enumerate(columns) if column.type == "category"):
        operations.append(Codes(sources=categories))
    return Encoding(columns=columns, operations=tuple(operations))


def fit_columns(table: Any, most_labels: int = MAX_CATEGORIES) -> tuple[tuple[Column, ...], Values]:
    """Each column's type and labels, and the table's values under them."""
    if isinstance(table, np.ndarray) and table.ndim == 2 and table.dtype.kind in "fiub" and table.size:
        columns = tuple(Column(name=f"x{index}", type="number") for index in range(table.shape[1]))
        return columns, table.astype(np.float64, copy=False)
    given = as_pandas(table)
    if given.empty:
        raise InputError(f"The table has {len(given)} rows and {given.shape[1]} columns. It needs both.")
    names, values = distinct_names(map(str, given.columns)), np.empty(given.shape, order="F")
    numbers = plain_numbers(given, {index: index for index in range(len(names))}, values)
    fitted = {index: Column(name=names[index], type="number") for index in numbers}
    rest = [index for index in range(len(names)) if index not in numbers]
    frame = typed_frame(given.take(rest, axis=1).set_axis([names[index] for index in rest], axis=1))
    for index, (_, cells) in zip(rest, frame.items(), strict=True):
        column = _column(names[index], cells, most_labels)
        if column.type == "date" and (texts := given.iloc[:, index]).dtype.kind != "M":
            column = column.model_copy(update={"date_order": _date_order(texts, cells)})
        fitted[index], values[:, index] = column, column.values(cells)
    signs = signs_of(frame)
    for index, column in fitted.items():
        if column.type == "number" and np.isnan(values[:, index]).all():  # it may later hold anything
            fitted[index], values[:, index] = Column(name=column.name, type="category", labels=(GAP,)), 0
        elif column.type == "number" and column.name in signs:
            fitted[index] = column.model_copy(update=signs[column.name]._asdict())
    return tuple(fitted[index] for index in range(len(names))), values


def content_order(values: NDArray[np.floating[Any]], names: Sequence[str]) -> list[int]:
    """An order of the columns that moving them, renaming them or changing their units leaves alone.

    It goes by where each rises and falls from row to row. Names only settle a tie.
    """
    sample = values[:: -(-len(values) // _ROWS_TO_ORDER_BY)].T
    moves = (sample[:, 1:] > sample[:, :-1]).astype(np.int8) - (sample[:, 1:] < sample[:, :-1])
    return sorted(range(len(names)), key=lambda place: (moves[place].tobytes(), names[place]))


def _column(name: str, cells: "pd.Series[Any]", most_labels: int) -> Column:
    kind = column_type(cells)
    if kind == "boolean":
        return Column(name=name, type=kind, labels=tuple(map(label, cells.cat.categories)))
    if kind != "category" and kind != "text":
        return Column(name=name, type=kind)
    places, distinct = pd.factorize(cells, sort=True)
    labels = [GAP, *map(label, distinct.tolist())]
    counts = np.bincount(places + 1, minlength=len(labels))
    # Among many labels, one that occurs once can only be memorised. Left unseen, it teaches the unseen case.
    least = 2 if len(labels) > PLAIN_LABELS + 1 else 1
    commonest = np.sort(np.argsort(-counts, kind="stable")[:most_labels])
    kept = dict.fromkeys(labels[place] for place in commonest if counts[place] >= least)
    return Column(name=name, type="category", labels=tuple(kept))


def _date_order(texts: "pd.Series[Any]", dates: "pd.Series[Any]") -> str | None:
    """The one order of day, month and year that turns these texts into these dates, if only one does."""
    rows = np.flatnonzero(dates.notna())[:: len(dates) // 500 + 1]
    readings = np.array([parse_date(str(text).strip()) for text in texts.iloc[rows]]).reshape(-1, 3)
    fits = (np.abs(readings - epoch_seconds(dates.iloc[rows])[:, None]) < 1).all(axis=0)
    return DATE_ORDERS[fits.argmax()] if fits.sum() == 1 else None


def _standard(values: Values, column: Column, scale: bool) -> tuple[float, ...]:
    """Fill, bounds, centre and scale for the plain encoding. Unscaled times are hours, and dates years."""
    known = values[np.isfinite(values)]
    fill = float(np.median(known)) if len(known) else 0.0
    if scale and len(known) and column.type != "boolean":
        spread = float(known.std()) if np.ptp(known) else 1.0
        return fill, -NO_BOUND, NO_BOUND, float(known.mean()), spread
    return fill, -NO_BOUND, NO_BOUND, 0.0, {"time": 3600.0, "date": YEAR}.get(column.type, 1.0)


def _robust(sample: Values, values: Values, column: Column, is_all: bool) -> tuple[float, ...]:
    """Fill, bounds, centre and scale from the median and quartiles, which outliers cannot move."""
    known = np.sort(sample[np.abs(sample) < _HUGE])
    finite = known if len(sample) == len(values) else values[np.abs(values) < _HUGE]
    if not len(finite):
        return 0.0, 0.0, 0.0, 0.0, 1.0
    least, most = float(finite.min()), float(finite.max())
    known = known if len(known) else np.sort(finite)
    lower, median, upper = np.interp(_QUARTERS * (len(known) - 1), np.arange(len(known)), known).tolist()
    if least == most and is_all:
        return median, median, median, median, 1.0  # nothing was learned about other values, so ignore them
    if not (spread := upper - lower):
        away = np.abs(known[known != median] - median)
        spread = (float(np.median(away)) if len(away) else most - least) or max(abs(median), 1.0)
    if column.type == "date" and is_all:
        # A network's guess at a trend gets wilder the further it runs, so past a point the trend levels off.
        reach = TREND_REACH * (most - least)
        return median, least - reach, most + reach, median, spread
    return median, median - 1e6 * spread, median + 1e6 * spread, median, spread


def _tail(
    sample: Values, fill: float, low: float, high: float, center: float, spread: float
) -> tuple[float, ...]:
    """Fill, bounds, centre and scale for a second, unsquashed copy of a number with a long tail; else ().

    Squashing tames a few outliers, but would hide that a city ten times the size sells ten times as much.
    """
    far = sample[np.abs(sample - center) > 4 * spread]
    if low == high or np.count_nonzero(np.isfinite(far)) < max(3, len(sample) / 500):
        return ()
    filled = np.where(np.isfinite(sample), sample, fill).clip(low, high)
    mean = float(filled.mean())
    scale = max(float(filled.std()), float(np.abs(filled - mean).max()) / 10)
    return fill, float(filled.min()), float(filled.max()), mean, scale


def _periods(values: Values, column: Column) -> list[float]:
    """The cycles that a date or time column has been through often enough to learn."""
    known = values[np.isfinite(values)]
    if column.type not in ("date", "time") or not len(known):
        return []
    if column.type == "time":
        return [DAY]
    span = np.ptp(known)
    periods = [period for period in (DAY, WEEK) if span >= 2 * period and np.ptp(known % period) > 0]
    return [*periods, YEAR] if span >= YEAR else periods


def _scaled(rows: Sequence[tuple[Any, ...]], squash: float | None = None) -> Scaled:
    sources, fill, low, high, center, scale = zip(*rows, strict=True)
    return Scaled(sources=sources, fill=fill, low=low, high=high, center=center, scale=scale, squash=squash)
