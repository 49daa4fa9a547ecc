"""Predict for a file: read it with the model's column types, and write its rows back with the answers."""

import sys
from pathlib import Path
from typing import Any, cast

import numpy as np
import pandas as pd

from glassnet.data.columns import label
from glassnet.data.cores import in_turn
from glassnet.data.encoding import Encoding, PictureEncoding
from glassnet.data.encoding_operations import Values
from glassnet.data.images import is_picture, read_pictures
from glassnet.data.options import ReadOptions
from glassnet.data.output import check_output, write_file
from glassnet.data.reader import read
from glassnet.data.writing import Written, csv_header, csv_rows, row_blocks
from glassnet.errors import InputError
from glassnet.models.model import Model
from glassnet.models.targets import Classes, Numbers

_DIGITS = 8  # a float32 network has no more
_OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".parquet", ".json", ".tsv", ".gz", ".zip")


def predict_file(
    model: Model,
    data: Path,
    out: Path | None,
    options: ReadOptions | None = None,
    *,
    stand_in: Any = None,
) -> list[str]:
    """Write `data`'s rows and their predictions as CSV to `out` or standard output. Returns notes to show.

    `stand_in` is a fitted estimator that answers in place of the model's networks.
    """
    if out is not None:
        check_output(out, inputs=[data])
        if out.suffix.lower() in _OTHER_FORMATS:
            raise InputError(f'Predictions are written as CSV. Use --out "{out.with_suffix(".csv")}".')
    written, table, notes = read_rows(model.encoding, data, options or ReadOptions())
    unusual: list[int] = []

    def lines(rows: slice) -> bytes:
        added = answers(model, table[rows], stand_in)
        unusual.append(int((added["unusual"] != "").sum()) if "unusual" in added else 0)
        header = [] if rows.start else [csv_header(_make_room(written.names, list(added.columns)))]
        joined = map(",".join, zip(written.rows(rows), csv_rows(added), strict=True))
        return "\n".join([*header, *joined, ""]).encode(errors="backslashreplace")

    width = len(written.names) + model.networks[0].layout.outputs
    parts = in_turn(lines, row_blocks(len(table), width))
    if out is None:
        sys.stdout.buffer.writelines(parts)  # bytes, so that it is UTF-8 whatever the console's code page
    else:
        write_file(out, parts, inputs=[data])
    return [*notes, *_notes(model, sum(unusual), len(table))]


def read_rows(
    encoding: Encoding | PictureEncoding, data: Path, options: ReadOptions
) -> tuple[Written, Any, list[str]]:
    """The cells to write back, the rows as the model takes them, and the reader's notes."""
    if not isinstance(encoding, Encoding):
        if data.is_file() and not is_picture(data):
            raise InputError(
                f'This model reads pictures, and "{data}" is not one. Name a picture or a folder.'
            )
        pictures = read_pictures(data, encoding.shape)
        return Written.of(pd.DataFrame({"picture": pictures.names})), pictures.pixels, list(pictures.notes)
    if data.is_dir() or is_picture(data):
        raise InputError(f'This model reads a table, and "{data}" is not one. Name a CSV file or a workbook.')
    reading = read(data, options, expected=encoding.types, studied=encoding.signs)
    encoding.check_columns(reading.frame.columns)
    return cast(Written, reading.written), reading.frame, list(reading.notes)


def answers(model: Model, table: Any, stand_in: Any = None) -> pd.DataFrame:
    """For each row: the prediction, its interval or its chances, and why the row is unusual, if it is."""
    target = model.target
    outputs = model.outputs(model.inputs(table)) if stand_in is None else _ask(stand_in, model, table)
    columns: dict[str, Any] = {}
    if isinstance(target, Numbers):
        for name, numbers, scale in zip(target.names, outputs.T, target.scale, strict=True):
            column = "prediction" if len(target.names) == 1 else f"prediction_{name}"
            columns[column] = _rounded(numbers, scale)
        if model.intervals:
            ends = _rounded(model.intervals.around(outputs[:, 0]), target.scale[0])
            columns["prediction_low"], columns["prediction_high"] = ends.T
    else:
        if isinstance(target, Classes):
            columns["prediction"] = target.choose(outputs)
        else:
            columns |= zip(
                [f"prediction_{name}" for name in target.names], target.choose(outputs).T, strict=True
            )
        names = [f"probability_{label(name)}" for name in model.classes.tolist()]
        columns |= zip(names, outputs.astype(np.float32).T, strict=True)
    if model.familiar:
        columns["unusual"] = model.unusual(table)
    return pd.DataFrame(columns)


def _ask(stand_in: Any, model: Model, table: Any) -> Values:
    rows = table[list(model.encoding.types)] if isinstance(model.encoding, Encoding) else table
    if isinstance(model.target, Numbers):
        return np.asarray(stand_in.predict(rows), dtype=np.float64).reshape(len(rows), -1)
    places = {label(name): place for place, name in enumerate(stand_in.classes_)}
    order = [places[label(name)] for name in model.classes]
    return np.asarray(stand_in.predict_proba(rows), dtype=np.float64)[:, order]


def _rounded(numbers: Values, scale: float) -> Values:
    """Drop the digits that are only noise, counting from the target's spread."""
    return np.round(numbers, max(0, _DIGITS - int(np.ceil(np.log10(scale)))))


def _make_room(names: list[str], added: list[str]) -> list[str]:
    """All the names. An input that shares one with ours, as those of an earlier `predict` do, is renamed."""
    taken = {*names, *added}
    renamed = {name: name for name in added}
    for name in renamed:
        while renamed[name] in taken:
            renamed[name] = f"input_{renamed[name]}"
    return [*(renamed.get(name, name) for name in names), *added]


def _notes(model: Model, count: int, rows: int) -> list[str]:
    """`count` of the `rows` were unusual."""
    notes = []
    if model.recommended not in (None, model.name):
        notes.append(
            f"These predictions come from the {model.name}, which was not the recommended model: the study "
            f"recommended the {model.recommended} model. To use that one, run the study with --predict FILE."
        )
    if intervals := model.intervals:
        notes.append(
            f"prediction_low to prediction_high is a {intervals.level:.0%} interval. On {intervals.rows:,} "
            f"held-back rows its coverage was {intervals.coverage:.1%}."
        )
    if count:
        notes.append(
            f"{count:,} of {rows:,} {'is' if count == 1 else 'are'} unlike any studied, so trust "
            f"{'that prediction' if count == 1 else 'those predictions'} less. The unusual column says why."
        )
    return notes
