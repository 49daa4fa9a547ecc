"""A table as it lies in a file: named columns of cells, and the line that each row came from."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glassnet.data.cells.labels import label
from glassnet.data.columns import places
from glassnet.data.inference import Indices


@dataclass
class Grid:
    names: list[str]  # one a column, as written, and blank where there is none
    cells: pd.DataFrame  # text, or numbers where the file leaves no doubt
    lines: Indices
    format: str
    line_word: str = "line"
    separator: str = ""
    notes: list[str] = field(default_factory=list)
    shown: list[tuple[str, str]] = field(default_factory=list)  # conventions proved by columns already read
    short: dict[int, int] = field(default_factory=dict)  # by line, how many cells a short row has
    reread: Callable[[Indices], pd.DataFrame] | None = None  # some lines' cells, with numbers as written
    copy: Callable[[Indices], list[str]] | None = None  # some lines as plain CSV, if there is a quick way

    def locate(self, rows: Indices) -> str:
        return places(self.line_word, self.lines, rows)

    def row(self, position: int) -> list[str]:
        """One row as text."""
        cells = self.cells.iloc[position].to_numpy(object, na_value="")
        return [label(cell).strip() for cell in cells.tolist()]

    def keep(self, rows: NDArray[np.bool_]) -> None:
        if not rows.all():
            self.cells, self.lines = self.cells[rows].reset_index(drop=True), self.lines[rows]

    def set_aside(self, rows: list[int], what: str) -> None:
        """Drop rows that are not data, and say so."""
        if rows:
            self.notes.append(f"Left out {self.locate(np.array(sorted(rows)))}: {what}.")
            self.keep(~np.isin(np.arange(len(self.lines)), rows))


def filled(column: pd.Series) -> NDArray[np.bool_]:
    """Which cells hold anything at all."""
    if column.dtype.kind != "O":
        return column.notna().to_numpy()
    return column.astype("string").str.strip().fillna("").ne("").to_numpy(bool)
