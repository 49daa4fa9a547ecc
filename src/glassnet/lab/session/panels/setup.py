"""Choosing the data, the network and the training options, and opening files and links."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from glassnet import engine
from glassnet.data.datasets import DATASETS
from glassnet.data.options import AmbiguousError, ReadOptions
from glassnet.engine import Dense, Training
from glassnet.errors import InputError
from glassnet.experiments.edits import Retune
from glassnet.experiments.experiment import Data, Design, Experiment
from glassnet.experiments.inputs import column_types
from glassnet.experiments.links import from_link
from glassnet.experiments.restarts import restarted
from glassnet.experiments.sources import source_for
from glassnet.lab.session import advice, opening
from glassnet.lab.session.bench import Bench, check_size
from glassnet.lab.session.guests import MADE_UP
from glassnet.lab.session.panel import Panel, command
from glassnet.lab.session.sketches import sketch
from glassnet.models.targets import Classes
from glassnet.report.views.base import Points, View


class Entry(View):
    name: str
    about: str


class DatasetEntry(Entry):
    task: str
    rows: int | None
    noise: float | None
    classes: int | None
    pictures: bool
    sketch: Points | None


class MenusSection(View):
    datasets: list[DatasetEntry]
    activations: list[Entry]
    optimizers: list[Entry]
    losses: list[Entry]
    schedules: list[Entry]
    starts: list[str]


class Menus(Panel):
    """The choices on offer, straight from the registries."""

    name = "menus"
    always_open = True

    def depends_on(self, bench: Bench) -> object:
        return None

    def section(self, bench: Bench) -> MenusSection:
        registries: dict[str, Mapping[str, object]] = {
            "activations": engine.ACTIVATIONS,
            "optimizers": engine.OPTIMIZERS,
            "losses": engine.LOSSES,
            "schedules": engine.SCHEDULES,
        }
        menus: dict[str, Any] = {name: list(registry.values()) for name, registry in registries.items()}
        menus["datasets"] = [
            vars(maker) | {"pictures": maker.picture_shape is not None, "sketch": sketch(maker.name)}
            for maker in DATASETS.values()
        ]
        return MenusSection.model_validate(menus | {"starts": list(engine.STARTS)}, from_attributes=True)


class SetupSection(View):
    data: Data
    design: Design
    training: Training  # as it is at this step
    losses: list[str]  # those that suit the output
    about: str
    caveat: str  # shown for as long as these rows are
    target: str
    classes: list[str]
    piles: tuple[int, int, int]  # studied, held back, sealed
    pictures: bool
    has_categories: bool
    can_balance: bool
    weight_columns: list[str]  # those that could weigh the rows


class Setup(Panel):
    name = "setup"
    always_open = True

    def depends_on(self, bench: Bench) -> object:
        return bench.replay, bench.rows, bench.replay.run.training

    def section(self, bench: Bench) -> SetupSection:
        experiment, rows, run = bench.experiment, bench.rows, bench.replay.run
        types = column_types(rows.dataset) if experiment.data.own and not rows.picture_shape else {}
        return SetupSection(
            data=experiment.data,
            design=experiment.design,
            training=replace(run.training, weight_decay=run.training.decay),
            losses=[
                name for name, loss in engine.LOSSES.items() if loss.output in (None, run.network.output)
            ],
            about=rows.dataset.about,
            caveat=MADE_UP if bench.replay.source.origin.kind == "made_up" else "",
            target=rows.target,
            classes=rows.classes,
            piles=(len(rows.studied), len(rows.held_back), len(rows.sealed)),
            pictures=rows.picture_shape is not None,
            has_categories=any(column.type == "category" for column in rows.columns),
            can_balance=isinstance(rows.meaning, Classes),
            weight_columns=[name for name, kind in types.items() if kind == "number" and name != rows.target],
        )

    @command
    def dataset(self, bench: Bench, name: str) -> None:
        """The learner's network and options stay, as long as the new rows are of the same sort."""
        data, present = opening.built_in(name), restarted(bench.experiment)
        source = source_for(data, None)
        design, training = opening.starter(source)
        alike = opening.starter(bench.replay.source) == (design, training) and not present.data.own
        if alike and not present.data.embed and not present.design.given:
            design, training = present.design, replace(present.training, loss=None)
            data = data.model_copy(update={"derived": present.data.derived})
        bench.start(Experiment(data=data, design=design, training=training), source)

    @command
    def data(self, bench: Bench, changes: dict[str, Any]) -> None:
        if changes.keys() & {"name", "own"}:
            raise InputError("Choose other rows from the list of data sets, or open a file.")
        present, training = bench.experiment, {}
        asked, warnings = present.changed(data=changes).data, tuple[str, ...]()
        if changes.keys() & {"target", "task"}:
            task = asked.task if "task" in changes else None
            advised = advice.advise(bench.rows.dataset, asked.target or bench.rows.target, task)
            changes, warnings, training = advised.settings, advised.warnings, {"loss": None}
            changes = changes | {  # row weights stay for as long as they make sense
                "balance": asked.balance and changes["task"] == "classification",
                "weights": None if asked.weights == changes["target"] else asked.weights,
            }
        layers = [layer for layer in present.design.layers if asked.embed or layer.kind != "embedding"]
        changed = restarted(present, data=changes, training=training, design={"layers": layers})
        bench.start(changed, gesture=("data", *changes))
        for warning in warnings:
            bench.say(warning)

    @command
    def design(self, bench: Bench, changes: dict[str, Any]) -> None:
        if bench.experiment.design.given:  # leave the guest behind, and start afresh on the same rows
            settings = {"target": bench.rows.target, "task": bench.rows.task, "features": bench.rows.features}
            fresh = {"given": False, "layers": (Dense(8, "tanh"),)} | changes
            bench.start(restarted(bench.experiment, data=settings, design=fresh))
        else:
            bench.start(restarted(bench.experiment, design=changes), gesture=("design", *changes))

    @command
    def training(self, bench: Bench, changes: dict[str, int | float | str | None]) -> None:
        """Before the first step this changes the description. Later it is an edit, and the run goes on."""
        replay, gesture = bench.replay, ("training", *changes)
        asked = bench.experiment.changed(training=asdict(replay.run.training) | changes).training
        check_size(replay, asked.batch_size)
        if replay.furthest == 0 or replay.blown_up:
            bench.start(restarted(bench.experiment, keep_start=True, training=changes), gesture=gesture)
        else:
            bench.edit(Retune(training=changes), gesture)

    @command
    def link(self, bench: Bench, link: str) -> None:
        experiment = from_link(link)
        bench.start(experiment, source_for(experiment.data, None))
        bench.playing = False

    @command
    def upload(
        self,
        bench: Bench,
        name: str,
        content: bytes,
        choices: ReadOptions | None = None,
        target: str | None = None,
    ) -> None:
        model = bench.replay.source.model if bench.experiment.design.given else None
        try:
            opened = opening.open_upload(name, content, choices or ReadOptions(), model, target)
        except AmbiguousError as error:
            asked = {"column": error.column, "option": error.option, "choices": list(error.choices)}
            bench.outbox.append({"type": "question", **asked})
            return
        bench.open(opened.bookmark)
        bench.outbox += opened.greeting
