"""How each column was read, and which are the target and the features."""

import pandas as pd

from glassnet.data.columns import label
from glassnet.errors import InputError
from glassnet.experiments.inputs import column_types
from glassnet.experiments.memory import remembered
from glassnet.experiments.rows import spread
from glassnet.lab.session import advice
from glassnet.lab.session.bench import Bench
from glassnet.lab.session.panel import Panel
from glassnet.lab.session.wording import number_text
from glassnet.report.views.base import View


class ColumnRow(View):
    name: str
    type: str
    how: str
    gaps: int
    sample: list[str]
    used: bool
    warning: str


class ColumnsSection(View):
    columns: list[ColumnRow]
    task: str
    notes: list[str]
    inputs: int


class Columns(Panel):
    name = "columns"

    def applies(self, bench: Bench) -> bool:
        return bench.rows.picture_shape is None

    def depends_on(self, bench: Bench) -> object:
        return bench.replay.first_rows

    def section(self, bench: Bench) -> ColumnsSection:
        rows, origin = bench.replay.first_rows, bench.replay.source.origin
        warnings: dict[str, str] = {}
        notes = list(origin.notes)
        if origin.kind in ("file", "memory"):
            try:
                warnings = advice.advise(rows.dataset, rows.target, rows.task).left_out
            except InputError as error:  # a model can be opened on rows that no study could use
                notes.append(f"The columns could not be checked. {error}")
        examples = spread(rows.studied, 50)  # from the whole table, which may be sorted
        samples = rows.frame.take(examples).to_numpy(object).T
        gaps = remembered(rows.dataset, "gaps", None, lambda: rows.frame.isna().sum().to_dict())
        used = set(rows.features)
        columns = [
            ColumnRow(
                name=name,
                type=kind,
                how=origin.how.get(name, ""),
                gaps=gaps[name],
                sample=[_sample(value) for value in [*dict.fromkeys(cells[~missing])][:3]],
                used=name in used,
                warning=warnings.get(name, ""),
            )
            for (name, kind), cells, missing in zip(
                column_types(rows.dataset).items(), samples, pd.isna(samples), strict=True
            )
        ]
        return ColumnsSection(columns=columns, task=rows.task, notes=notes, inputs=rows.encoding.width)


def _sample(value: object) -> str:
    text = number_text(value) if isinstance(value, float) else label(value)
    text = text.removeprefix("0 days ").removesuffix(" 00:00:00")
    return text if len(text) <= 20 else f"{text[:19]}…"
