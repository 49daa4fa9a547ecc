"""Check what was asked for, and plan it. A faulty request is refused here, before any training."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, TypedDict, Unpack

import numpy as np

from glassnet.data.columns import column_type
from glassnet.data.encoding import PictureEncoding
from glassnet.data.encoding_fit import rich_encoding
from glassnet.data.options import ReadOptions
from glassnet.errors import InputError
from glassnet.models.predicting import read_rows
from glassnet.studies.contenders import Material
from glassnet.studies.metrics import choose_metric, metrics_for
from glassnet.studies.plan import Plan, plan_study
from glassnet.studies.sources import Source
from glassnet.studies.summary import Task

MOST_LISTED = 200


class Choices(TypedDict, total=False):
    """The options that shape the plan. `glassnet.study` describes them."""

    task: Task | None
    drop: Collection[str]
    keep: Collection[str]
    split: Literal["auto", "shuffled"]
    time: str | None
    group: str | None
    folds: int
    seed: int


@dataclass(frozen=True)
class Brief:
    source: str
    plan: Plan
    material: Material
    positive: int  # the class whose chance is shown; with more than two, the commonest

    def check_new_rows(self, path: Path, options: ReadOptions) -> None:
        """Read the rows to be predicted, so that a fault in them does not wait for the study to end."""
        inputs = self.material.inputs
        if isinstance(inputs, np.ndarray):
            read_rows(PictureEncoding(shape=inputs.shape[1:]), path, options)
        else:
            read_rows(rich_encoding(inputs), path, options)


def make_brief(
    source: Source,
    target: str | None,
    metric: str | None = None,
    positive: str | None = None,
    **choices: Unpack[Choices],
) -> Brief:
    if source.pixels is None:
        plan = plan_study(source.frame, _target(source, target), **choices)
        inputs = plan.frame[plan.features].copy()  # joins the columns into blocks, which are quicker to cut
    else:
        name = target or str(source.target)
        frame = source.frame.rename(columns={source.target: name})
        plan = plan_study(frame[[name]], name, copies=source.copies, **choices)
        plan = replace(plan, frame=frame, features=["picture"])
    plan = replace(plan, notes=[*source.notes, *plan.notes])
    classes, shown = len(plan.classes), plan.outcome.positive(positive)
    chosen = choose_metric(metric, metrics_for(classes, shown))
    pixels, seed = source.pixels, choices.get("seed", 0)
    material = Material(inputs if pixels is None else pixels, plan.y, plan.groups, classes, chosen, seed)
    return Brief(source.name, plan, material, shown)


def _target(source: Source, asked: str | None) -> str:
    if (target := source.target if asked is None else asked) is not None:
        return str(target)
    columns = [f"  {str(name)!r} ({column_type(column)})" for name, column in source.frame.items()]
    more = [f"  and {len(columns) - MOST_LISTED:,} more"] if len(columns) > MOST_LISTED else []
    lines = ["Say which column to predict with --target. The columns are:", *columns[:MOST_LISTED], *more]
    raise InputError("\n".join(lines))
