"""The study's checks for leaks, identifiers and time order, as settings for an experiment."""

from dataclasses import dataclass
from typing import Any, Literal
from weakref import WeakKeyDictionary

from glassnet.data.columns import column_type
from glassnet.data.datasets import Dataset
from glassnet.errors import InputError
from glassnet.experiments.experiment import ROW_ORDER

Task = Literal["regression", "classification"]

MOST_GUESSES = 5
TARGET_NAMES = ("target", "label", "outcome")


@dataclass(frozen=True)
class Advice:
    settings: dict[str, Any]  # for `Data`
    left_out: dict[str, str]  # why, by column
    warnings: tuple[str, ...]


_GIVEN: WeakKeyDictionary[Dataset, dict[object, Advice]] = WeakKeyDictionary()


def advise(dataset: Dataset, target: str, task: Task | None = None) -> Advice:
    from glassnet.studies.plan import plan_study

    given = _GIVEN.setdefault(dataset, {})
    if (target, task) not in given:
        plan = plan_study(dataset.frame, target, task=task)
        split = plan.split
        settings = {
            "target": target,
            "task": plan.task,
            "features": tuple(plan.features),
            "time": (split.column or ROW_ORDER) if split.kind == "time" else None,
            "group": split.column if split.kind == "group" else None,
        }
        leaks = {out.column: out.why for out in plan.left_out if out.reason == "leak"}
        warnings = [_left_out(leaks, why) for why in dict.fromkeys(leaks.values())]
        if settings["time"]:
            latest = f'latest by "{split.column}"' if split.column else "last ones"
            warnings.append(f"The rows are in time order, so the {latest} are held back.")
        advice = Advice(settings, {out.column: out.why for out in plan.left_out}, tuple(warnings))
        given[target, task] = given[target, plan.task] = advice
    return given[target, task]


def _left_out(leaks: dict[str, str], why: str) -> str:
    """One message for all the columns that share a reason."""
    names = [f'"{column}"' for column in leaks if leaks[column] == why]
    return f"{' and '.join(names)} {'are' if len(names) > 1 else 'is'} left out. {why}"


def advise_on_a_guess(dataset: Dataset) -> Advice:
    """For a column that is named like a target, or else the last well-filled one that can be predicted."""
    frame = dataset.frame
    names = [name for name in frame.columns if column_type(frame[name]) in ("number", "boolean", "category")]
    names.sort(key=lambda name: (name.lower() in TARGET_NAMES, frame[name].notna().mean() > 0.5))
    reasons: list[InputError] = []
    for name in reversed(names[-MOST_GUESSES:]):
        try:
            return advise(dataset, name)
        except InputError as reason:
            reasons.append(reason)
    raise reasons[0] if reasons else InputError(f'"{dataset.name}" has no numbers or labels to predict.')
