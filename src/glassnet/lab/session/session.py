"""The lab behind one page. It routes commands to panels and gathers their sections into frames."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass
from typing import Any

from glassnet.engine import Network
from glassnet.errors import InputError, unknown
from glassnet.experiments.described import plain_errors
from glassnet.experiments.experiment import Experiment
from glassnet.lab.protocol import Message, notice
from glassnet.lab.session.bench import Bench
from glassnet.lab.session.keepsake import Keepsakes
from glassnet.lab.session.opening import Opening, open_anything
from glassnet.lab.session.panel import Panel
from glassnet.lab.session.panels import PANELS
from glassnet.models.model import Model

# While busy, a big section must not crowd out the rest.
COST_SPACING = 8  # it waits this many times its own cost
NUMBERS_A_SECOND = 2e6  # and sends the page no more than this

SMOOTH_SECONDS = 1 / 40
MOST_STRAIN = 3


@dataclass
class _Sent:
    depends_on: object
    next_due: float


class Session:
    """Opens whatever `open_anything` does. Later frames hold only the sections that have changed."""

    def __init__(self, opening: Any = None, **details: Any) -> None:
        opened = open_anything(opening, **details)
        self.bench = Bench(opened.bookmark)
        self.panels: dict[str, Panel] = {panel.name: panel() for panel in PANELS}
        self._greeting = opened.greeting
        self._open: set[str] = set()
        self._sent: dict[str, _Sent] = {}
        self._applying: list[str] = []
        self._answered = -1  # the last command that a frame has shown the effect of
        self._shown = self.bench.replay
        self._made: dict[str, object] = {}  # sections for the coming frame
        self._framed_at = math.inf
        self._keepsakes = Keepsakes(opened.bookmark.source)

    @property
    def experiment(self) -> Experiment:
        return self.bench.experiment

    @property
    def network(self) -> Network:
        """A copy of the network as it is now."""
        return self.bench.replay.run.network.copy()

    def model(self) -> Model:
        """The network as it is now, with its preprocessing."""
        return self.bench.replay.model()

    def opening(self) -> Opening:
        return Opening(self.bench.bookmark())

    def open(self, opening: Any) -> None:
        self.bench.revision += 1
        self.bench.open(open_anything(opening).bookmark)

    def keepsake(self) -> dict[str, bytes]:
        return self._keepsakes.pack(self.bench)

    def restore(self, keepsake: dict[str, bytes]) -> None:
        self.bench.revision += 1
        self._keepsakes.unpack(self.bench, keepsake)
        self._greeting = []

    @property
    def busy(self) -> bool:
        bench = self.bench
        return bench.playing or bench.goal is not None or any(panel.busy for panel in self.panels.values())

    def handle(self, command: Message) -> list[Message]:
        self.bench.revision += 1
        try:
            self._obey(**command)
        except InputError as error:
            self.bench.outbox.append(notice(str(error)) | {"tone": "bad"})
            self._sent.clear()  # so that a control which was moved springs back
        return self._post()

    def tick(self, budget: float) -> None:
        began = time.monotonic()
        working = [panel for panel in self.panels.values() if panel.busy]
        share = budget / (len(working) + 1)
        self.bench.advance(began + share)
        for turn, panel in enumerate(working):
            panel.tick(self.bench, began + share * (turn + 2))

    def frame(self) -> Message | None:
        bench, resting = self.bench, not self.busy
        answering, self._answered = self._answered != bench.revision, bench.revision
        another_run, self._shown = self._shown is not bench.replay, bench.replay
        # When frames come seldom, as in a full classroom, the side panels give way to the picture.
        before, self._framed_at = self._framed_at, time.monotonic()
        strain = min(max((self._framed_at - before) / SMOOTH_SECONDS, 1), MOST_STRAIN)
        applying = [name for name, panel in self.panels.items() if panel.applies(bench)]
        for name in applying:
            panel, sent = self.panels[name], self._sent.get(name, _Sent(None, -math.inf))
            if not (panel.always_open or name in self._open):
                continue
            depends_on = (panel.depends_on(bench), time.monotonic() if panel.busy else None)
            at_once = resting or another_run or (answering and not panel.can_wait)
            if depends_on != sent.depends_on and (at_once or time.monotonic() >= sent.next_due):
                began = time.thread_time()
                self._sent[name] = _Sent(depends_on, time.monotonic() + 1)  # if it fails, the rest go on
                self._made[name] = panel.section(bench)
                numbers = panel.numbers_a_parameter * bench.replay.run.network.parameter_count
                cost = time.thread_time() - began
                wait = max(panel.seconds_apart, COST_SPACING * cost, numbers / NUMBERS_A_SECOND)
                self._sent[name] = _Sent(depends_on, time.monotonic() + wait * strain)
        frame, self._made = self._made, {}
        if not frame and not bench.outbox and applying == self._applying:
            return None
        self._applying = applying
        return {
            "type": "frame",
            "panels": applying,
            "messages": self._post(),
            "sections": list(frame),
            **frame,
        }

    def _obey(self, /, type: object = "", **arguments: Any) -> None:
        if type == "hello":
            self._sent.clear()
            self.bench.outbox += self._greeting
            self._greeting = []
        if type in ("hello", "show"):
            shown = arguments.get("panels")
            self._open = {name for name in self.panels if isinstance(shown, list) and name in shown}
            return
        panel, _, action = str(type).partition(".")
        method = getattr(self.panels.get(panel), action, None)
        if not getattr(method, "is_command", False) or method is None:
            raise unknown("command", str(type)[:100], self.panels)
        with plain_errors("That setting"):
            method(self.bench, **arguments)

    def _post(self) -> list[Message]:
        messages, self.bench.outbox = self.bench.outbox, []
        return messages
