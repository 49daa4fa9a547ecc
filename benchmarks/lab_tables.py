"""The lab on large tables, networks and pictures: `python benchmarks/lab_tables.py [CASE ...]`.

Each case gets a process of its own and the notebook widget, which runs the same session as the server.
A time runs from a command to its last packed frame, so it leaves out the drawing: `lab.py` measures that.
"""

import multiprocessing
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image
from rich.console import Console
from rich.table import Table

import glassnet as gn
from glassnet.data.datasets import load
from glassnet.lab.protocol import pack, unpack

TABS = ("network", "arithmetic", "scores", "compare", "columns", "table", "reading", "filters")
SWEEP_STEPS = 200

clock = time.perf_counter


def made_up(rows, numbers, categories=0, labels=0, classes=0):
    random = np.random.default_rng(0)
    values = random.normal(size=(rows, numbers)).round(3)
    table = pd.DataFrame(values).add_prefix("number ")
    signal = np.sin(2 * values[:, 0]) + values[:, 1] * values[:, -1] + random.normal(0, 0.5, rows)
    for place in range(categories):
        codes = random.integers(labels, size=rows)
        table[f"category {place}"] = np.char.add("kind ", codes.astype(str))
        signal += random.normal(0, 0.3, labels)[codes]
    if classes:
        return table.assign(target=np.char.add("class ", pd.qcut(signal, classes, labels=False).astype(str)))
    return table.assign(target=signal.round(3))


TABLES = {
    "usual": lambda: made_up(5000, 8, 3, 6, classes=2),
    "long": lambda: made_up(500_000, 8, 2, 5),
    "wide": lambda: made_up(5000, 1000),
    "categories": lambda: made_up(30_000, 4, 20, 200, classes=2),
    "classes": lambda: made_up(50_000, 16, classes=100),
}
LAYERS = {"broad": [1400, 1400], "deep": [128] * 100}  # near the limit of 2 million parameters
CASES = [*TABLES, *LAYERS, "pictures"]


def write_pictures(folder, count=5000, side=28):
    digits = load("digits").frame
    for number, row in enumerate(digits.sample(count, replace=True, random_state=0).to_numpy()):
        pixels = row[:-1].astype(float).reshape(8, 8)
        picture = Image.fromarray((255 * pixels / pixels.max()).astype(np.uint8)).resize((side, side))
        (folder / str(row[-1])).mkdir(exist_ok=True)
        picture.rotate(number % 21 - 10).save(folder / str(row[-1]) / f"{number}.png")


class Page:
    """The widget's other end."""

    def __init__(self, *opening):
        self.lab = gn.Lab(*opening)
        self.lab.send = self._receive
        self.busy, self.refused, self.unanswered, self.pictures, self.files = False, False, 0, 0, {}
        self.do("hello", panels=["network"])

    def _receive(self, content, buffers):
        self.busy = content["busy"]
        for message in map(unpack, buffers):
            assert message["type"] != "notice" or "tone" in message, message["text"]  # the session failed
            self.unanswered += "$ack" in message
            self.pictures += "picture" in message
            for each in [message, *message.get("messages", ())]:
                self.refused |= each.get("tone") == "bad"
                if each["type"] == "download":
                    self.files[each["name"]] = each["content"]

    def send(self, kind, **fields):
        self.lab._handle_custom_msg({}, [memoryview(pack({"type": kind, **fields}))])
        while self.unanswered:
            self.unanswered -= 1
            self.send("ack")

    def do(self, kind, /, **fields):
        """Milliseconds until the lab is at rest again, or None if it refused."""
        began, self.refused = clock(), False
        self.send(kind, **fields)
        while self.busy:
            self.send("tick")
        return None if self.refused else 1000 * (clock() - began)

    def frame_rate(self, seconds=1.5):
        """Training flat out, which the widget does in slices of 20 ms."""
        self.send("run.speed", speed="flat_out")
        self.send("run.play")
        began, self.pictures = clock(), 0
        while self.busy and clock() - began < seconds:
            self.send("tick")
        rate = self.pictures / (clock() - began)
        self.do("run.pause")
        return rate


def typical(times):
    times = list(times)
    return None if None in times else statistics.median(times)


def opened(case, folder):
    """A page on the case, and the milliseconds until its first picture."""
    Page("late").do("run.seek", step=1)  # loads the engine
    if case == "pictures":
        write_pictures(folder)
        began = clock()
        page = Page(folder)
        return page, 1000 * (clock() - began)
    page = Page("spiral")
    if case in LAYERS:
        layers = [{"kind": "dense", "units": units, "activation": "relu"} for units in LAYERS[case]]
        page.do("setup.training", changes={"learning_rate": 0.001})
        return page, page.do("setup.design", changes={"layers": layers})
    content = TABLES[case]().to_csv(index=False).encode()
    return page, page.do("setup.upload", name="table.csv", content=content)


def measures(case, folder):
    page, first = opened(case, folder)
    assert first, f"The lab refused {case}."
    do, thrice = page.do, range(3)
    yield "open, to the first picture", first
    began = clock()
    page.lab._session.keepsake()
    yield "the server's copy for the browser", 1000 * (clock() - began)
    if case == "pictures":
        page.send("reading.design", convolutional=True)
        do("run.pause")
    yield "frames a second", page.frame_rate()
    do("run.seek", step=(steps := 40 if case in LAYERS else 400))
    yield "rewind", typical(do("run.seek", step=steps * tenths // 10) for tenths in (7, 2, 9))
    do("run.seek", step=steps)
    yield "one step", typical(do("run.step") for _ in thrice)
    yield "another row", typical(do("rows.next") for _ in thrice)
    do("show", panels=[])
    do("run.step")
    for tab in TABS:
        if page.lab._session.panels[tab].applies(page.lab._session.bench):
            yield f"open the {tab} tab", do("show", panels=[tab])
    do("show", panels=["network"])
    yield (
        "change the rate",
        typical(do("setup.training", changes={"learning_rate": 2e-3 + n * 1e-4}) for n in thrice),
    )
    row = page.lab._session.bench.row
    if case != "pictures":
        yield "add a point", typical(do("rows.add", x=n / 10, y=0.5) for n in thrice)
        yield "drag a point", typical(do("rows.move", row=row, x=n / 10, y=0.2) for n in range(9))
    yield "hold a row back", typical(do("rows.hold_back", row=row) for _ in thrice)
    yield "undo", typical(do("run.undo") for _ in thrice)
    yield "export the script", do("keep.python")
    yield "export the model", do("keep.model")
    yield "export the replay", do("keep.page")
    yield "save", do("keep.save")
    yield "reopen", do("setup.upload", name="saved.glasslab", content=page.files["experiment.glasslab"])
    do("show", panels=["many"])
    for vary in ("seed", "rows"):
        yield f"sweep of {vary}, {SWEEP_STEPS} steps", do("many.start", vary=vary, steps=SWEEP_STEPS)
    do("show", panels=["network"])
    yield "another seed", typical(do("setup.design", changes={"seed": n + 1}) for n in thrice)
    yield "change the piles", typical(do("setup.data", changes={"held_back": 0.3 + n / 10}) for n in thrice)
    if case in TABLES:
        do("show", panels=["columns"])
        features = page.lab.experiment.data.features
        yield (
            "untick a feature",
            typical(do("setup.data", changes={"features": features[n + 1 :]}) for n in thrice),
        )
        yield "switch scaling", typical(do("setup.data", changes={"scale": n == 1}) for n in thrice)
    yield "peak memory, MB", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def measure(case):
    with tempfile.TemporaryDirectory() as folder:
        return dict(measures(case, Path(folder)))


def main():
    cases = sys.argv[1:] or CASES
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        found = pool.map(measure, cases, chunksize=1)
    table = Table("Milliseconds", *cases, caption="Targets: 50 ms for a control, and 30 frames a second.")
    for name in dict.fromkeys(name for results in found for name in results):
        cells = [results.get(name, "") for results in found]
        table.add_row(name, *("refused" if cell is None else cell and f"{cell:,.0f}" for cell in cells))
    Console(width=130).print(table)


if __name__ == "__main__":
    main()
