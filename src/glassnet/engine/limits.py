"""The largest networks that the engine builds, and the checks on single numbers that its options share."""

import math
import numbers

from glassnet.errors import InputError

MAX_LAYERS = 256
MAX_PARAMETERS = 20_000_000
MAX_UNITS = 2_000_000  # in all layers together, for one row
MAX_WORK = 200_000_000  # multiplications for one row; it keeps a tile short enough for Ctrl-C to be heard


def whole(name: str, value: object, lowest: int = 1, highest: int = 2**62) -> int:
    # `int` is listed first because asking the abstract class is slow.
    if (
        isinstance(value, bool)
        or not isinstance(value, (int, numbers.Integral))
        or not lowest <= int(value) <= highest
    ):
        span = f"{lowest} or more" if highest == 2**62 else f"from {lowest} to {highest:,}"
        raise InputError(f"{name} must be a whole number, {span}, not {value!r}.")
    return int(value)


def number(name: str, value: object, lowest: float = 0, below: float = math.inf) -> float:
    # `float` is listed first for the same reason.
    if (
        isinstance(value, bool)
        or not isinstance(value, (float, numbers.Real))
        or not lowest <= float(value) < below
    ):
        span = f"{lowest:g} or more" if below == math.inf else f"from {lowest:g} to under {below:g}"
        raise InputError(f"{name} must be a finite number, {span}, not {value!r}.")
    return float(value)


def at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"This network has {count:,} {what}, and the limit is {limit:,}. Make it smaller.")
