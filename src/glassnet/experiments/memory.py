"""Keeps the latest result of slow work on a table, which the next small change can usually use again."""

from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from glassnet.data.datasets import Dataset

Result = TypeVar("Result")

_LATEST: WeakKeyDictionary[Dataset, dict[str, tuple[object, Any]]] = WeakKeyDictionary()


def remembered(dataset: Dataset, what: str, depends_on: object, work: Callable[[], Result]) -> Result:
    """The result is shared, so it must not be changed. It is let go with the table."""
    latest = _LATEST.setdefault(dataset, {})
    known = latest.get(what)
    if known is None or known[0] != depends_on:
        known = latest[what] = depends_on, work()
    result: Result = known[1]
    return result
