"""Decide what a column of text holds, and convert it. The work is done once per distinct text."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import compress

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from glassnet.data.cells.dates import date_from_number, is_date, is_time
from glassnet.data.cells.labels import GAPS, PLACEHOLDER, SYNONYMS, label, label_key, tidy
from glassnet.data.cells.numbers import is_number
from glassnet.data.conventions import Floats, Values, read_dates, read_numbers, read_times
from glassnet.data.limits import MAX_CATEGORIES
from glassnet.data.options import AmbiguousError, ColumnType
from glassnet.data.signs import Signs
from glassnet.errors import InputError

Indices = NDArray[np.intp]
Locate = Callable[[Indices], str]  # row positions -> "lines 4 and 9"

FREE_TEXT = 5 * MAX_CATEGORIES  # with more distinct texts than this, no respelling could make a category

_READERS = {"number": read_numbers, "date": read_dates, "time": read_times}
_TESTS: dict[ColumnType, Callable[[str], bool]] = {
    "date": is_date,
    "time": is_time,
    "number": partial(is_number, any_unit=True),
}
_GUARDED = re.compile(r'="([^"]*)"')  # exports write ="007" so that a spreadsheet keeps the zeros
_SEASON = re.compile(r"\d\d(\d\d)-(\d\d)")
_CODE = re.compile(r"\n(0[0-9]+)(\.[0-9]+)?(?=\n)")
_LIKE_AN_AMOUNT = re.compile(r"\n(?:[^\w\n]{1,4}\d|\d+,|\d{5,}\.|\d+\.\d{4})")
_SPELLED_OUT = {"1": "yes", "t": "yes", "0": "no", "f": "no"}
_OPPOSITES = {"yes": "no", "true": "false", "y": "n", "t": "f", "1": "0"}
_OPPOSITES |= {no: yes for yes, no in _OPPOSITES.items()}


@dataclass
class Typed:
    """A converted column, how it was read, and what a person should be told about it."""

    values: pd.Series  # in the order of the rows, under any index
    how: str = ""
    notes: list[str] = field(default_factory=list)
    shows: dict[str, str] = field(default_factory=dict)
    signs: Signs = field(default_factory=Signs)


class TextColumn:
    """A column as its distinct `texts`, how often each occurs, and each row's code (-1 for a gap)."""

    def __init__(self, column: pd.Series, locate: Locate) -> None:
        self.name, self.locate = str(column.name), locate
        if isinstance(column.dtype, pd.CategoricalDtype):
            codes, values = column.cat.codes.to_numpy(np.intp), column.cat.categories.tolist()
            used = np.bincount(codes + 1, minlength=len(values) + 1)[1:] > 0
            values = [value if is_used else "" for value, is_used in zip(values, used, strict=True)]
        else:
            codes, distinct = pd.factorize(column)
            values = distinct.tolist()
        is_text = infer_dtype(values) == "string"
        self.texts = list(map(str.strip, values if is_text else map(label, values)))
        if any(map(_GUARDED.fullmatch, self.texts[:100])):
            self.texts = [found[1] if (found := _GUARDED.fullmatch(text)) else text for text in self.texts]
        if not GAPS.isdisjoint(self.texts):
            present = np.array([text not in GAPS for text in self.texts])
            self.texts = list(compress(self.texts, present))
            codes = np.append(np.where(present, np.cumsum(present) - 1, -1), -1)[codes]
        self.codes: Indices = np.asarray(codes, np.intp)
        self.counts = np.bincount(self.codes + 1, minlength=len(self.texts) + 1)[1:]

    def convert(self, kind: ColumnType | None, settled: Mapping[str, str]) -> Typed:
        """Convert to `kind`, or else to the type that the texts show."""
        if kind is None:
            return self._infer(settled)
        if kind not in _READERS:
            return self._labels(kind)
        values = _READERS[kind](self.name, self.texts, settled)
        if kind == "date" and np.isnan(values.numbers).all():
            numbers = read_numbers(self.name, self.texts, {"decimal": "point"}).numbers
            values = Values(np.array([date_from_number(number) for number in numbers]), "from numbers")
        unread = np.isnan(values.numbers)
        if unread.all() and not all(map(PLACEHOLDER.fullmatch, self.texts)):
            raise InputError(f'Column "{self.name}" should hold {kind}s, but has {self._show(unread)}.')
        return self._measured(kind, values)

    def _infer(self, settled: Mapping[str, str]) -> Typed:
        if not self.texts:
            return Typed(pd.Series(np.full(len(self.codes), np.nan)), "empty")
        kind = likely_kind(self.texts[:: len(self.texts) // 60 + 1])
        if kind is None or (kind == "date" and _are_seasons(self.texts)):
            return self._labels(None)
        if kind == "number" and (codes := self._as_codes()):
            return codes
        try:
            values = _READERS[kind](self.name, self.texts, settled)
        except AmbiguousError:
            # A column that is not of this kind under any convention raises no question.
            ways = ({"decimal": "point", "dates": "day-first"}, {"decimal": "comma", "dates": "month-first"})
            values, other = (_READERS[kind](self.name, self.texts, way) for way in ways)
            if self._are_strays(np.isnan(values.numbers) & np.isnan(other.numbers)):
                raise
        unread = np.isnan(values.numbers)
        if self._are_strays(unread):
            return self._measured(kind, values)
        typed = self._labels(None)
        if self.counts[unread].sum() * 2 <= self.counts.sum():
            typed.notes.append(
                f'Column "{self.name}" is mostly {kind}s, but was read as labels because it has '
                f'{self._show(unread)}. To read those as gaps, use --type "{self.name}={kind}".'
            )
        return typed

    def _are_strays(self, unread: NDArray[np.bool_]) -> bool:
        """Are the unreadable texts slips in a measured column, or labels in their own right, like `3+`?"""
        words = [index for index in np.flatnonzero(unread) if not PLACEHOLDER.fullmatch(self.texts[index])]
        word_rows, read_rows = self.counts[words].sum(), self.counts[~unread].sum()
        if (~unread).sum() > 20:
            return bool(len(words) <= 3 or word_rows <= 0.1 * read_rows)
        return bool(read_rows and word_rows <= min(max(3, 0.02 * read_rows), read_rows / 2))

    def _as_codes(self) -> Typed | None:
        """Digits with leading zeros, or too many for a float to hold, are names rather than amounts."""
        padded = _CODE.search("\n".join(["", *self.texts, ""]))
        if not padded and np.median([len(text) for text in self.texts[:1000]]) < 16:
            return None
        digits = sum(map(str.isdecimal, self.texts))
        has_marks = any("." in text or "," in text for text in self.texts)
        if (has_marks and not _are_dotted_codes(self.texts)) or (
            not padded and digits < 0.9 * len(self.texts)
        ):
            return None
        typed = self._labels(None)
        typed.how = "codes with leading zeros" if padded else "long codes"
        if padded and (has_marks or len(set(map(len, self.texts))) > 1):
            zeros = np.array([bool(_CODE.match(f"\n{text}\n")) for text in self.texts])
            typed.notes.append(
                f'Column "{self.name}" was read as codes because it has {self._show(zeros)}. '
                f'If they are amounts, use --type "{self.name}=number".'
            )
        return typed

    def _measured(self, kind: ColumnType, values: Values) -> Typed:
        has_gaps = self.counts.sum() < len(self.codes)
        distinct = from_floats(np.append(values.numbers, np.nan) if has_gaps else values.numbers, kind)
        typed = Typed(pd.Series(distinct.to_numpy()[self.codes], copy=False), values.how)
        typed.shows, typed.signs = values.shows, values.signs
        if values.warning:
            typed.notes.append(f'Column "{self.name}" {values.warning}.')
        if (unread := np.isnan(values.numbers)).any():
            gaps = "a gap" if self.counts[unread].sum() == 1 else "gaps"
            typed.notes.append(
                f'Column "{self.name}" holds {kind}s, but has {self._show(unread)}: read as {gaps}.'
            )
        return typed

    def _labels(self, kind: ColumnType | None) -> Typed:
        if kind == "text" or (kind is None and len(self.texts) > FREE_TEXT):
            texts = np.array([*self.texts, None], dtype=object)
            return Typed(pd.Series(texts[self.codes], dtype="string"))
        keys = [label_key(text) for text in self.texts]
        if kind == "boolean":
            keys = [_SPELLED_OUT.get(key, key) for key in keys]
        spellings: dict[str, str] = {}
        for index in np.argsort(-self.counts, kind="stable").tolist():  # the commonest spelling wins
            spellings.setdefault(keys[index], tidy(self.texts[index]))
        notes = []
        if kind == "boolean" or (kind is None and spellings.keys() <= {"yes", "no"}):
            if (others := np.array([key not in ("yes", "no") for key in keys], dtype=bool)).any():
                problem = f'Column "{self.name}" should hold yes or no, but has {self._show(others)}'
                if others.all():
                    raise InputError(f"{problem}.")
                notes.append(f"{problem}: read as gaps.")
            spellings = _both_answers(spellings)
        order = {key: place for place, key in enumerate(sorted(spellings))}
        narrow = np.min_scalar_type(-len(order) - 1)
        codes = np.array([*(order.get(key, -1) for key in keys), -1], dtype=narrow)[self.codes]
        values = pd.Series(pd.Categorical.from_codes(codes, pd.Index([spellings[key] for key in order])))
        if kind is None and len(order) > min(max(50, self.counts.sum() / 2), MAX_CATEGORIES):
            values = values.astype("string")
        elif kind is None and (slip := self._near_twin(keys, spellings)):
            notes.append(slip)
        respelled = (
            f'"{text}" read as "{spellings[key]}"'
            for text, key in zip(self.texts, keys, strict=True)
            if key in spellings and tidy(text) != spellings[key]
        )
        return Typed(values, next(respelled, ""), notes)

    def _near_twin(self, keys: list[str], spellings: Mapping[str, str]) -> str:
        """Point out `Paris.` beside `Paris`. They are kept apart, as `B` and `B+` must be."""
        for key in spellings:
            bare = key.strip(" .,;:'\"")
            if bare != key and (twin := spellings.get(SYNONYMS.get(bare, bare))):
                odd = self._show(np.array([other == key for other in keys]))
                return f'Column "{self.name}" has {odd}, which was kept apart from "{twin}".'
        return ""

    def _show(self, chosen: NDArray[np.bool_]) -> str:
        """Quote some of the chosen texts, and say where they are."""
        quoted = [f'"{self.texts[index][:40]}"' for index in np.flatnonzero(chosen)[:3]]
        more = " and others" if chosen.sum() > 3 else ""
        rows = np.flatnonzero(np.append(chosen, False)[self.codes])
        return f"{', '.join(quoted)}{more} on {self.locate(rows)}"


def likely_kind(sample: Iterable[str]) -> ColumnType | None:
    """Date, time or number, if a third of the texts are. The whole column then has to bear it out."""
    texts = [text for text in sample if not PLACEHOLDER.fullmatch(text)]
    return next((kind for kind, test in _TESTS.items() if sum(map(test, texts)) * 3 > len(texts)), None)


def _are_dotted_codes(texts: list[str]) -> bool:
    """`008.45` beside `250.01` is a code. `05.5` beside `7.5` is a slip, and `000123.45` a padded amount."""
    joined = "\n".join(["", *texts, ""])
    if not (padded := _CODE.findall(joined)) or _LIKE_AN_AMOUNT.search(joined):
        return False
    widths = set(map(len, re.findall(r"\n([0-9]+)", joined)))
    return len(widths) == 1 or any(len(whole) > 2 and fraction for whole, fraction in padded)


def _are_seasons(texts: list[str]) -> bool:
    """Beside 2010-11, 2009-10 is a school or tax year rather than October."""
    spans = [found for found in map(_SEASON.fullmatch, texts[:200]) if found]
    return len(spans) > 1 and all((int(span[1]) + 1) % 100 == int(span[2]) for span in spans)


def _both_answers(spellings: Mapping[str, str]) -> dict[str, str]:
    """Spell no and yes as the column does, even if it holds only one of them."""

    def opposite(text: str) -> str:
        word = _OPPOSITES.get(text.lower(), "no" if text[:1] == "1" else "yes")
        return word.upper() if text.isupper() else word.title() if text.istitle() else word

    yes = spellings.get("yes") or opposite(spellings.get("no", "no"))
    no = spellings.get("no") or opposite(yes)
    return (
        {"no": no, "yes": yes}
        if (label_key(no), label_key(yes)) == ("no", "yes")
        else {"no": "no", "yes": "yes"}
    )


def are_whole(numbers: Floats) -> bool:
    """Whether an int64 can stand for each."""
    whole = all((part == np.rint(part)).all() for part in (numbers[:100], numbers))  # a quick no, first
    return whole and bool((np.abs(numbers) < 2**53).all())


def from_floats(numbers: Floats, kind: ColumnType) -> pd.Series:
    """Give numbers, or seconds, the dtype of their column type."""
    if kind == "number":
        return pd.Series(numbers.astype(np.int64) if are_whole(numbers) else numbers, copy=False)
    gaps = np.isnan(numbers)
    ticks = np.rint(np.where(gaps, 0, numbers) * 1e6).astype(np.int64)
    return pd.Series(ticks.view("datetime64[us]" if kind == "date" else "timedelta64[us]")).mask(gaps)
