"""Everything that is settled before any model is trained: the task, the features and the folds."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glassnet.errors import InputError, unknown
from glassnet.studies.checks import left_out_columns
from glassnet.studies.duplicates import duplicate_groups
from glassnet.studies.entities import entity_column, entity_groups, grouping_advice
from glassnet.studies.row_order import find_series, order_advice
from glassnet.studies.splits import FEWEST_STUDIED, Fold, forward_folds, keep_apart, shuffled_folds
from glassnet.studies.summary import LeftOut, Split, Task
from glassnet.studies.targets import Target, read_target
from glassnet.studies.timeline import moments, time_blocks, time_column
from glassnet.studies.values import Floats, Indices, is_ordered, numbers
from glassnet.studies.wording import count, listing

FEWEST_ROWS = 10
MOST_FOLDS = 100


@dataclass(frozen=True)
class Plan:
    frame: pd.DataFrame  # the rows that have a target
    positions: Indices  # where each of them is in the whole table
    rows_without_target: int
    outcome: Target
    features: list[str]
    left_out: list[LeftOut]
    split: Split
    folds: list[Fold]
    groups: Indices  # rows with the same number are not independent, so no split may part them
    group: str | None  # the column that names entities, if they are the groups
    times: Floats | None
    notes: list[str]

    @property
    def target(self) -> str:
        return self.outcome.name

    @property
    def task(self) -> Task:
        return self.outcome.task

    @property
    def y(self) -> NDArray[Any]:
        return self.outcome.y

    @property
    def classes(self) -> list[str]:
        return self.outcome.classes


def plan_study(
    frame: pd.DataFrame,
    target: str,
    *,
    task: Task | None = None,
    drop: Collection[str] = (),
    keep: Collection[str] = (),
    split: Literal["auto", "shuffled"] = "auto",
    time: str | None = None,
    group: str | None = None,
    folds: int = 5,
    seed: int = 0,
    copies: Indices | None = None,
) -> Plan:
    """Plan the study of a typed table. `copies` numbers the rows known to be the same, such as pictures."""
    drop, keep = ([names] if isinstance(names, str) else list(map(str, names)) for names in (drop, keep))
    _check_options(frame, target, split, time, group, folds, seed)
    column = frame[target]
    positions = np.flatnonzero(~np.isnan(numbers(column)) if is_ordered(column) else column.notna())
    without_target = len(frame) - len(positions)
    if len(positions) < FEWEST_ROWS:
        raise InputError(
            f'Too few rows: "{target}" has a value in {count(len(positions), "row")}, and a study needs at '
            f"least {FEWEST_ROWS}, so that some can be held back."
        )
    frame = (frame.iloc[positions] if without_target else frame).reset_index(drop=True)
    outcome = read_target(frame[target], task)
    notes = list(outcome.notes)
    if without_target:
        notes.append(f'Set aside: {count(without_target, "row")} with no value for "{target}".')

    left_out = left_out_columns(frame, target, outcome.task, drop=drop, keep=keep)
    if split == "auto" and time is None:
        # A date that gives the class away would leave one class in the past and the other in the future.
        leaks = [entry.column for entry in left_out if entry.reason == "leak" and outcome.classes]
        time = time_column(frame, frame.columns.drop([target, *leaks]))
        unkept = frame.drop(columns=[*keep])
        if group is None and (group := entity_column(unkept, outcome, left_out, dated=time is not None)):
            notes.append(f'Several rows share each "{group}". To part them anyway, use --split shuffled.')
    if group is not None and group not in {*keep, *(entry.column for entry in left_out)}:
        why = "It names the groups, and every held-back group is new to the models."
        left_out.append(LeftOut(column=group, reason="identifier", why=why))
    unused = {target, *(entry.column for entry in left_out)}
    features = [name for name in frame.columns if name not in unused]
    if copies is None:
        if not features:
            raise _no_features(target, left_out)
        copies = duplicate_groups(frame[features], outcome.y)

    groups = copies if group is None else entity_groups(frame[group], copies, folds)
    times, order = None if time is None else _times(frame[time]), f'by "{time}"'
    unsettled = split == "auto" and time is None and group is None
    if unsettled and (series := find_series(frame, features, outcome.y, len(outcome.classes), copies)):
        times, order = series
        notes.append("The rows drift as a series in time does. To ignore that, use --split shuffled.")
    if times is None:
        made = shuffled_folds(groups, outcome.y if outcome.classes else None, folds, seed)
    else:
        made = forward_folds(times, folds)
        if group is not None or time not in features:  # otherwise twins share a time, and so a fold
            made = keep_apart(made, groups, seed)
        if group is None:
            groups = time_blocks(times, 20) + 1
        if undated := int(np.isnan(times).sum()):
            notes.append(f'{count(undated, "row")} with no "{time}" trained only the final model.')
    made = [fold for fold in made if len(fold.studied) >= FEWEST_STUDIED]
    if not made:
        raise InputError(
            f'Too few rows are left to study once the table is split by "{group or time}". '
            "Choose another column, or use --split shuffled to ignore time."
        )

    repeats = len(frame) - len(np.unique(copies))
    if times is None:
        description = _describe_shuffle(len(made), group, repeats, bool(outcome.classes))
    else:
        description = _describe_forward(len(made), order, time, group)
    if description.kind == "shuffled" and split == "auto":
        notes += [*grouping_advice(frame[features]), *order_advice(frame[features], outcome.y)]
    if group is not None and (entities := groups.max() + 1) < 10:
        notes.append(f"With only {entities} groups, the intervals are wide and only large gaps can be seen.")
    elif len(frame) < 50:
        notes.append(f"With only {len(frame)} rows, the intervals are wide and only large gaps can be seen.")
    return Plan(
        frame,
        positions,
        without_target,
        outcome,
        features,
        left_out,
        description,
        made,
        groups,
        group,
        times,
        notes,
    )


def _check_options(
    frame: pd.DataFrame, target: str, split: str, time: str | None, group: str | None, folds: int, seed: int
) -> None:
    for name in (target, time, group):
        if name is not None and name not in frame.columns:
            raise unknown("column", name, frame.columns)
    if target in (time, group):
        raise InputError(f'"{target}" is the target, so it cannot also decide the split.')
    if split not in ("auto", "shuffled"):
        raise unknown("split", split, ["auto", "shuffled"])
    if split == "shuffled" and time is not None:
        raise InputError("--split shuffled and --time contradict each other. Choose one.")
    if not 2 <= folds <= MOST_FOLDS:
        raise InputError(f"--folds must be from 2 to {MOST_FOLDS}, not {folds}.")
    if not 0 <= seed < 2**31:
        raise InputError(f"--seed must be from 0 to {2**31 - 1}, not {seed}.")


def _no_features(target: str, left_out: list[LeftOut]) -> InputError:
    if not left_out:
        return InputError(
            f'No usable feature: "{target}" is the only column. Add columns to predict it from.'
        )
    reasons = listing([f'"{entry.column}" ({entry.reason})' for entry in left_out])
    return InputError(f"No usable feature is left after leaving out {reasons}. Bring one back with --keep.")


def _times(column: pd.Series) -> Floats:
    times = moments(column)
    if len(np.unique(times[~np.isnan(times)])) < 2:
        raise InputError(
            f'--time needs dates, times or numbers that vary, and "{column.name}" does not hold those. '
            "See how it was read with `glassnet columns`."
        )
    return times


def _describe_forward(folds: int, order: str, time: str | None, group: str | None) -> Split:
    text = (
        f"Time runs forward: in {count(folds, 'fold')}, the models studied earlier rows {order} and "
        "were scored on the rows that came next."
    )
    if group:
        text += f' No "{group}" was both studied and held back in one fold.'
    return Split(kind="time", column=time, folds=folds, text=text)


def _describe_shuffle(folds: int, group: str | None, repeats: int, classes: bool) -> Split:
    text = f"The rows were shuffled into {folds} folds, and each fold was held back in turn."
    if group:
        text += f' No "{group}" was both studied and held back.'
    elif classes:
        text += " Each class was spread over the folds."
    if repeats:
        text += f" Duplicates ({count(repeats, 'row')}) shared a fold with their twins."
    return Split(kind="shuffled" if group is None else "group", column=group, folds=folds, text=text)
