"""One learner's way through the course: commands in, drawings out.

The page holds each figure's changes and sends them whole, so a dropped connection loses nothing.
"""

from concurrent.futures import Future, wait
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from glassnet.course.blocks import Exercise, Prediction
from glassnet.course.catalogue import Course, figures_from
from glassnet.course.drawing import Drawing
from glassnet.course.figures.base import Figure
from glassnet.course.lesson import Lesson
from glassnet.course.progress import Progress, add_progress, read_progress
from glassnet.errors import InputError, unknown
from glassnet.experiments.described import Described, plain_errors
from glassnet.lab.protocol import Message, notice
from glassnet.lab.studio import Ahead, started

PATIENCE = 0.015  # a drawing that is ready this soon goes out with the reply, a frame earlier


class Hello(Described):
    type: Literal["hello"]
    learner: str = Field(pattern=r"^[0-9a-f]{32}$")


class Open(Described):
    type: Literal["open"]
    lesson: str


class Draw(Described):
    type: Literal["draw"]
    lesson: str
    figure: str
    changes: dict[str, Any]


class Save(Described):
    type: Literal["save"]
    progress: Progress


_COMMAND: TypeAdapter[Hello | Open | Draw | Save] = TypeAdapter(
    Annotated[Hello | Open | Draw | Save, Field(discriminator="type")]
)


class LessonSession:
    """On a shared server each browser has its own progress file. Otherwise there is one, for any browser."""

    def __init__(
        self, course: Course, folder: Path, *, shared: bool = False, ahead: Ahead | None = None
    ) -> None:
        self.course = course
        self._ahead = ahead
        self._folder, self._shared = folder, shared
        self._file: Path | None = None
        self._lesson: Lesson | None = None
        self._asked: dict[str, Figure] = {}  # figures that the page is waiting for
        self._unmeasured: dict[str, Figure] = {}  # and those that its prose quotes
        self._measured: dict[str, Drawing] = {}
        self._running: dict[Figure, Future[Drawing]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._asked or self._unmeasured)

    def handle(self, command: Message) -> list[Message]:
        try:
            with plain_errors("That command"):
                asked = _COMMAND.validate_python(command)
            if isinstance(asked, Hello):
                return self._hello(asked)
            if isinstance(asked, Save):
                return self._save(asked.progress)
            if asked.lesson not in self.course:
                raise unknown("lesson", asked.lesson, self.course)
            return self._open(self.course[asked.lesson]) if isinstance(asked, Open) else self._draw(asked)
        except InputError as error:
            return [notice(str(error))]

    def tick(self, budget: float) -> None:
        """Start what is waiting: one slow figure and one slow quote at a time, so learners take turns."""
        if self._ahead:
            self._ahead.give_way()
        wanted = {*self._asked.values(), *self._unmeasured.values()}
        self._running = {figure: job for figure, job in self._running.items() if figure in wanted}
        for waiting in (self._asked, self._unmeasured):
            occupied = False
            for figure in waiting.values():
                if figure not in self._running and not (figure.slow and occupied):
                    self._running[figure] = started(figure)
                occupied = occupied or (figure.slow and not self._running[figure].done())

    def frame(self) -> Message | None:
        if self._lesson is None:
            return None
        figures = {name: self._state(self._lesson, name, job) for name, job in self._finished(self._asked)}
        measured = self._finished(self._unmeasured)
        if not figures and not measured:
            return None
        update: Message = {"type": "update", "id": self._lesson.id, "figures": figures}
        if measured:
            self._measured |= {name: job.result() for name, job in measured if not job.exception()}
            update["lesson"] = self._lesson.filled(self._measured)
        return update

    def keepsake(self) -> dict[str, bytes]:
        return {}

    def restore(self, keepsake: dict[str, bytes]) -> None:
        """There is nothing to restore: the page holds the figures, and a file holds the progress."""

    def _hello(self, hello: Hello) -> list[Message]:
        self._file = self._folder / (f"learners/{hello.learner}.json" if self._shared else "progress.json")
        entries = [lesson.view.entry.model_dump() for lesson in self.course.values()]
        replies = [{"type": "course", "course": entries}]
        try:
            return [*replies, {"type": "progress", "progress": read_progress(self._file)}]
        except InputError as error:
            return [*replies, notice(f"{error} Move that file away to start afresh.")]

    def _save(self, progress: Progress) -> list[Message]:
        if self._file is None:
            raise InputError("Reload the page, so that your progress can be kept.")
        known = {
            name: {
                block.id: marks[block.id]
                for block in self.course[name].view.blocks
                if isinstance(block, Exercise | Prediction) and block.id in marks
            }
            for name, marks in progress.lessons.items()
            if name in self.course
        }
        return [{"type": "progress", "progress": add_progress(self._file, Progress(lessons=known))}]

    def _open(self, lesson: Lesson) -> list[Message]:
        self._lesson, self._asked, self._measured = lesson, {}, {}
        self._unmeasured = {name: lesson.figures[name] for name in lesson.quoted}
        self.tick(0)
        if self._ahead:
            self._ahead.plan(figures_from(self.course, lesson.id))
        return [
            {"type": "update", "id": lesson.id, "figures": {}, "lesson": lesson.filled({})}
            | (self.frame() or {})
        ]

    def _draw(self, draw: Draw) -> list[Message]:
        if self._lesson is None or self._lesson.id != draw.lesson:
            return []  # sent just before the learner left that lesson
        try:
            figure = self._asked[draw.figure] = self._lesson.figure(draw.figure, draw.changes)
        except InputError as error:
            return [{"type": "update", "id": draw.lesson, "figures": {draw.figure: {"error": str(error)}}}]
        self.tick(0)
        if not figure.slow:
            wait([self._running[figure]], PATIENCE)
        return [update] if (update := self.frame()) else []

    def _finished(self, waiting: dict[str, Figure]) -> list[tuple[str, Future[Drawing]]]:
        jobs = [(name, self._running.get(figure)) for name, figure in waiting.items()]
        done = [(name, job) for name, job in jobs if job and job.done()]
        for name, _ in done:
            del waiting[name]
        return done

    def _state(self, lesson: Lesson, name: str, job: Future[Drawing]) -> Message:
        try:
            return {"state": lesson.state(name, job.result()).model_dump()}
        except InputError as error:
            return {"error": str(error)}
