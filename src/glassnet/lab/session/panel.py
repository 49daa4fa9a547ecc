"""A panel is one part of the screen: the commands it obeys, and its section of each frame."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar, cast

from pydantic import BaseModel, ConfigDict, validate_call

from glassnet.lab.session.bench import Bench

Method = TypeVar("Method", bound=Callable[..., None])

_FROM_A_PAGE = ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)


def command(method: Method) -> Method:
    """Let the page call a method as `{"type": "<panel>.<method>", ...}`. Its annotations check the rest."""
    checked: Any = validate_call(config=_FROM_A_PAGE)(method)
    checked.is_command = True
    return cast(Method, checked)


class Panel:
    name: ClassVar[str]
    always_open: ClassVar[bool] = False
    seconds_apart: ClassVar[float] = 0.0  # between its sections, while the lab is busy
    numbers_a_parameter: ClassVar[int] = 0  # in its section, which for a large network must come less often
    can_wait: ClassVar[bool] = False  # it keeps to that even after a command, so that a drag stays smooth

    def applies(self, bench: Bench) -> bool:
        """Whether it has anything to show for this experiment."""
        return True

    def depends_on(self, bench: Bench) -> object:
        """A new section is made only when this changes. By default: after any command or step."""
        return bench.revision, bench.replay.step

    def section(self, bench: Bench) -> BaseModel | None:
        return None

    @property
    def busy(self) -> bool:
        """Whether it has long work for `tick`."""
        return False

    def tick(self, bench: Bench, deadline: float) -> None:
        """Work until `time.monotonic()` reaches the deadline."""


class TrainingPanel(Panel):
    """Trains networks of its own between frames, until they are done or the learner stops them."""

    _running = False

    @property
    def busy(self) -> bool:
        return self._running

    @command
    def stop(self, bench: Bench) -> None:
        self._running = False
