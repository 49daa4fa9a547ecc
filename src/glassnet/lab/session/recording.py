"""A page that replays a run with no server: the lab's own sections, recorded at a few dozen steps."""

import time
from collections.abc import Iterator

import numpy as np

from glassnet.experiments.replay import Bookmark
from glassnet.lab.session.axes import Axes
from glassnet.lab.session.bench import Bench
from glassnet.lab.session.panels.arithmetic import Arithmetic, ArithmeticSection
from glassnet.lab.session.panels.loss import Loss, LossSection
from glassnet.lab.session.panels.network import NetworkPanel, NetworkSection
from glassnet.lab.session.panels.picture import Picture, PictureSection, RowsInPicture, RowsSection
from glassnet.lab.session.wording import run_text
from glassnet.report.page import page
from glassnet.report.views.base import View
from glassnet.report.views.diagram import MOST_SAVED_WEIGHTS

MOST_MOMENTS = 40
MOST_BYTES = 20 * 2**20
SLICE_SECONDS = 0.002


class Moment(View):
    rows: RowsSection | None  # None: as at the moment before
    picture: PictureSection
    network: NetworkSection
    arithmetic: ArithmeticSection


class Recording(View):
    about: str
    classes: list[str]
    loss: LossSection
    moments: list[Moment]


def record(bookmark: Bookmark, row: int, axes: Axes | None) -> Iterator[str | None]:
    """Yields None between short spells of work, and at last the page."""
    bench = Bench(bookmark)
    bench.row, bench.axes = row, axes
    replay, last = bench.replay, _moment(bench)
    about = run_text(replay.experiment, replay.run.training)
    recording = Recording(about=about, classes=bench.rows.classes, loss=Loss().section(bench), moments=[])
    count = min(MOST_MOMENTS, max(2, MOST_BYTES // len(last.model_dump_json())))
    # Closer together early on, when the most changes.
    steps = sorted({int(share**2 * replay.step) for share in np.linspace(0, 1, count)} - {replay.step})
    recorded_rows = None
    for step in steps:
        bench.hurry_to(step)
        while bench.goal is not None:
            bench.advance(time.monotonic() + SLICE_SECONDS)
            yield None
        if bench.visible(row):  # it may have been added later
            bench.row = row
        recording.moments.append(_moment(bench))
        if recorded_rows is bench.rows:
            recording.moments[-1].rows = None
        recorded_rows = bench.rows
        yield None
    recording.moments.append(last)
    yield page("replay", f"glassnet: {about}", recording)


def _moment(bench: Bench) -> Moment:
    return Moment(
        rows=RowsInPicture().section(bench),
        picture=Picture().section(bench),
        network=NetworkPanel(MOST_SAVED_WEIGHTS).section(bench),
        arithmetic=Arithmetic(offline=True).section(bench),
    )
