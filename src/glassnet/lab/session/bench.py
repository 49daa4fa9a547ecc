"""The state that all panels share. Every change passes through here, so that it can be undone.

A change is built to one side and swapped in only when it has worked, so a bad one leaves no mark.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from glassnet.data.limits import check_limit
from glassnet.errors import InputError
from glassnet.experiments.edits import Edit
from glassnet.experiments.experiment import Experiment
from glassnet.experiments.piles import HELD_BACK, STUDIED
from glassnet.experiments.replay import Bookmark, Replay
from glassnet.experiments.rows import Rows
from glassnet.experiments.sources import Source
from glassnet.lab.protocol import Message, notice
from glassnet.lab.session.axes import Axes
from glassnet.lab.session.history import History
from glassnet.lab.session.pace import Pace
from glassnet.lab.session.seal import Seals

MAX_PARAMETERS = 2_000_000
MAX_STEP_WORK = 1_000_000_000  # a step cannot be cut short, so one must not hold up a shared server
MOST_PINS = 8


@dataclass(frozen=True)
class Pin:
    bookmark: Bookmark
    automatic: bool  # kept because the learner branched away from it


class Bench:
    def __init__(self, bookmark: Bookmark) -> None:
        replay = Replay.resume(bookmark)
        check_size(replay, replay.run.training.batch_size)
        self.replay = replay
        self.playing = False
        self.pace = Pace()
        self.goal: int | None = None  # a step that the run is hurrying to
        self.row = 0  # the chosen row
        self.axes: Axes | None = None  # the features in the picture, if the learner chose
        self.pins: list[Pin] = []
        self.history = History()
        self.revision = 0  # counts commands
        self.outbox: list[Message] = []
        self.cache: dict[str, Any] = {}  # for work that several panels share
        self.seals = Seals()
        self._take(replay)
        self.hurry_to(bookmark.experiment.step)

    @property
    def rows(self) -> Rows:
        return self.replay.rows

    @property
    def experiment(self) -> Experiment:
        return self.replay.experiment.model_copy(update={"sealed_looks": self.seals.looks(self.replay)})

    @property
    def moment(self) -> object:
        """Changes whenever the network or the rows do."""
        replay = self.replay
        return replay, replay.step, replay.edits, replay.run.stop

    def bookmark(self) -> Bookmark:
        bookmark = self.replay.bookmark()
        latest = {
            "sealed_looks": self.seals.looks(self.replay),
            "step": self.goal or bookmark.experiment.step,
        }
        return replace(bookmark, experiment=bookmark.experiment.model_copy(update=latest))

    def say(self, text: str, tone: Literal["info", "bad"] = "info") -> None:
        self.outbox.append(notice(text) | {"tone": tone})

    def download(self, name: str, content: bytes | str) -> None:
        data = content.encode() if isinstance(content, str) else content
        self.outbox.append({"type": "download", "name": name, "content": np.frombuffer(data, np.uint8)})

    def start(self, experiment: Experiment, source: Source | None = None, gesture: object = None) -> None:
        """Swap in another experiment, and hurry to its step. Its rows are the present ones unless given."""
        present = self.replay.experiment
        same = source is None and (experiment.data, experiment.design.given) == (
            present.data,
            present.design.given,
        )
        replay = Replay(experiment, source or self.replay.source, self.replay.first_rows if same else None)
        self.swap(replay, gesture)
        self.hurry_to(experiment.step)

    def swap(self, replay: Replay, gesture: object = None) -> None:
        sizes = [getattr(edit, "training", {}).get("batch_size", 1) for edit in replay.edits]
        for batch_size in {replay.experiment.training.batch_size, *sizes}:
            check_size(replay, batch_size)
        self.history.remember(self.bookmark(), gesture)
        self._take(replay)

    def edit(self, edit: Edit, gesture: object = None) -> None:
        """Change the run at this step. If it was rewound, the run that is left behind is pinned."""
        before, left_behind = self.bookmark(), self.replay.tip
        self.replay.edit(edit)
        self.history.remember(before, gesture)
        self.goal = None
        self._keep_row_visible()
        if left_behind and self.pin(left_behind, automatic=True):
            self.say(
                f"A new branch starts at step {self.replay.step:,}. The old one is pinned under Compare."
            )

    def undo(self, back: bool = True) -> None:
        if bookmark := self.history.travel(self.bookmark(), back):
            self._take(Replay.resume(bookmark))
            self.playing = False
            self.hurry_to(bookmark.experiment.step)

    def open(self, bookmark: Bookmark) -> None:
        self.swap(Replay.resume(bookmark))
        self.playing = False
        self.hurry_to(bookmark.experiment.step)

    def pin(self, bookmark: Bookmark, automatic: bool = False) -> bool:
        """Automatic pins give way to newer ones, and the learner's own never do."""
        if len(self.pins) >= MOST_PINS:
            if not (spare := [pin for pin in self.pins if pin.automatic]):
                return False
            self.pins.remove(spare[0])
        self.pins.append(Pin(bookmark, automatic))
        return True

    def hurry_to(self, step: int) -> None:
        self.goal = None if step == self.replay.step else step
        self.playing = self.playing and self.goal is None

    def choose(self, row: int) -> None:
        if not self.visible(row):
            raise InputError(
                f"Row {row + 1:,} is sealed, removed or past the end of the table. Pick another."
            )
        self.row = row

    def visible(self, row: int) -> bool:
        return 0 <= row < len(self.rows.piles) and self.rows.piles[row] in (STUDIED, HELD_BACK)

    def advance(self, deadline: float) -> None:
        """Hurry toward the goal if there is one, and otherwise play at the chosen pace."""
        if self.goal is None and not self.playing:
            return
        if self.goal is not None:
            self.replay.seek(self.goal, deadline)
        else:
            self.replay.advance(self.pace.steps_due(self.replay.step), deadline)
        self.seals.note_training(self.replay)
        stopped = self.replay.run.stop is not None
        self.playing = self.playing and not stopped
        if stopped or self.goal == self.replay.step:
            self.goal = None
        self._keep_row_visible()

    def _take(self, replay: Replay) -> None:
        if (replay.rows.features, replay.rows.target) != (self.rows.features, self.rows.target):
            self.axes = None
        self.replay, self.goal = replay, None
        self._keep_row_visible()

    def _keep_row_visible(self) -> None:
        if not self.visible(self.row):
            self.row = int(self.rows.studied[0])


def check_size(replay: Replay, batch_size: int | None) -> None:
    network, studied = replay.run.network, len(replay.rows.studied)
    check_limit(network.parameter_count, MAX_PARAMETERS, "parameters", "The lab needs a smaller network.")
    work = network.layout.work * min(batch_size or studied, studied)
    check_limit(work, MAX_STEP_WORK, "multiplications a step", "Use a smaller batch or a smaller network.")
