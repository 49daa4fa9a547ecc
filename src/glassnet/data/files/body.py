"""The rows under a text table's header, parsed by pandas' C reader, a block to each core."""

import io
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import numpy as np
import pandas as pd

from glassnet.data.cells.labels import GAPS
from glassnet.data.cores import on_all_cores
from glassnet.data.files.copying import plain_rows
from glassnet.data.files.records import records
from glassnet.data.inference import Indices
from glassnet.errors import InputError

BLOCK_BYTES = 2**23

_SAMPLE_CELLS = 20_000
_NO_MARK = "\x1f"  # as the decimal mark, it leaves 1.000 to be judged with its whole column
_WHOLE = re.compile(r"(?:-?(?:0|[1-9][0-9]{0,14})\n)+")
_HUNDREDS = re.compile(r"^-?[0-9]{3,}$", re.MULTILINE)  # beside 987, 1.200 may be a thousand and more

Numbers = Mapping[int, tuple[str, ...]]  # the columns to parse as numbers, and how their gaps are written


@dataclass
class Body:
    data: memoryview
    separator: str
    offsets: Indices  # where each row starts
    width: int
    loose_quotes: bool

    def as_text(self) -> pd.DataFrame:
        return self._as_text(range(self.width))

    def as_csv(self, rows: Indices, is_text: Sequence[bool]) -> list[str]:
        """These rows as plain CSV. Each must have every cell, and the quotes must not be loose."""
        runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
        data = b"".join(self._bytes(run[0], run[-1] + 1) for run in runs)
        return plain_rows(data, self.separator, is_text)

    def with_numbers(self, free: Collection[int], padded: Collection[int]) -> tuple[pd.DataFrame, str | None]:
        """Of the `free` columns, those that hold only plain numbers skip the text stage, which costs 10×.

        Also returns the decimal mark that they prove, if any. The C reader would drop `padded` zeros.
        """
        sample = self._sample()
        joined = {p: "\n".join(cell for cell in sample[p] if cell not in GAPS) + "\n" for p in free}
        mark, fractions, proved = self._fractions(joined)
        wholes = {place for place in free if place not in padded and _WHOLE.fullmatch(joined[place])}
        # Each spelling of a gap costs a little for every column. An unforeseen one only slows its column.
        gaps = GAPS.intersection(["", "NA", *chain.from_iterable(sample)])
        numbers = dict.fromkeys([*(p for p in fractions if p not in padded), *wholes], (*gaps, " "))

        places, values = sorted(numbers), np.empty((len(numbers), len(self.offsets)))
        others = [place for place in range(self.width) if place not in numbers]
        sizes = []  # of each column's largest number, block by block

        def parse(rows: tuple[int, int]) -> pd.DataFrame:
            """Move a block's numbers into `values`, so that its memory can be reused. Returns its text."""
            block = self._block(*rows, range(self.width), numbers, mark)
            found = block[places] if others else block
            if words := [place for place, dtype in found.dtypes.items() if dtype.kind not in "if"]:
                found = found.drop(columns=words).reindex(columns=places, fill_value=np.inf)
            part = values[:, slice(*rows)]
            part[:] = found.to_numpy(np.float64).T
            sizes.append(np.fmax(np.fmax.reduce(part, 1, initial=0), -np.fmin.reduce(part, 1, initial=0)))
            return block[others]

        columns: dict[Any, Any] = dict(_joined(on_all_cores(parse, self._spans())).items())
        for place, column, size in zip(places, values, np.max(sizes, axis=0), strict=True):
            if size < (1e15 if place in wholes else np.inf):  # longer digits may be codes
                columns[place] = column
        if failed := sorted(set(numbers) - set(columns)):
            # The rest of the column did not keep the sample's promise.
            columns |= dict(self._as_text(failed).items())
        table = pd.DataFrame(dict(sorted(columns.items())), copy=False)
        return table, {".": "point", ",": "comma"}[mark] if proved else None

    def _bytes(self, first: int, stop: int) -> memoryview:
        return self.data[self.offsets[first] : self.offsets[stop] if stop < len(self.offsets) else None]

    def _sample(self) -> list[list[str]]:
        """The first cells of each column."""
        count = max(_SAMPLE_CELLS // self.width, 30)
        rows = [cells for _, cells in records(bytes(self._bytes(0, count)), self.separator)]
        return [[row[place].strip() for row in rows if place < len(row)] for place in range(self.width)]

    def _fractions(self, joined: Mapping[int, str]) -> tuple[str, list[int], bool]:
        """The decimal mark, the columns that use it, and whether any proves it by not looking like 1,234."""
        columns, proofs = {}, {}
        for mark in ".,":
            numbers = re.compile(rf"(?:-?[0-9]{{1,15}}(?:[{mark}][0-9]+)?(?:[eE][-+]?[0-9]+)?\n)+")
            doubtful = re.compile(rf"(?:-?(?:[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}|[0-9]+)\n)+")
            columns[mark] = [p for p, text in joined.items() if mark in text and numbers.fullmatch(text)]
            proofs[mark] = sum(not doubtful.fullmatch(joined[place]) for place in columns[mark])
        mark = "," if proofs[","] > proofs["."] and self.separator != "," else "."
        if proofs[mark]:
            return mark, columns[mark], True
        if self.separator == "," and not any("," in text for text in joined.values()):
            return mark, [place for place in columns[mark] if not _HUNDREDS.search(joined[place])], False
        return _NO_MARK, [], False

    def _as_text(self, places: Collection[int]) -> pd.DataFrame:
        return _joined(on_all_cores(lambda rows: self._block(*rows, places, {}, "."), self._spans()))

    def _spans(self) -> list[tuple[int, int]]:
        """The first row of each block, and the row after its last."""
        size = max(BLOCK_BYTES, 10_000 * self.width)  # each block costs a little for every column
        bounds = np.linspace(self.offsets[0], len(self.data), len(self.data) // size + 2)
        return list(pairwise(np.unique(np.searchsorted(self.offsets, bounds)).tolist()))

    def _block(
        self, first: int, stop: int, places: Collection[int], numbers: Numbers, mark: str
    ) -> pd.DataFrame:
        # A made-up first row steers each column to number or text. Naming their dtypes is twice as slow.
        steer = self.separator.join("0" if place in numbers else "x" for place in range(self.width))
        try:
            cells = pd.read_csv(
                io.BytesIO(f"{steer}\n".encode() + self._bytes(first, stop)),
                sep=self.separator,
                decimal=mark,
                header=None,
                usecols=list(places),
                keep_default_na=False,
                na_values=numbers,  # type: ignore[arg-type]  # the stubs allow only names
                skip_blank_lines=False,
                skipinitialspace=self.loose_quotes,  # it slows the parser by a third
                low_memory=False,
            ).iloc[1:]
        except pd.errors.ParserError:
            cells = pd.DataFrame()
        if len(cells) != stop - first:
            raise InputError('Its quotes (") do not pair up. Save it again from a spreadsheet.')
        return cells


def _joined(blocks: list[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(blocks, ignore_index=True)
