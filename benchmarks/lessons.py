"""How soon each lesson opens in a browser, how smoothly a figure follows a drag, and the time to export.

Run from the project's folder: `python benchmarks/lessons.py`. It needs Chromium or Chrome on PATH.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from glassnet.course.catalogue import built_in_course, lessons_of
from tests.conftest import BROWSERS
from tests.course.learner import Learner, serving

OPEN_TARGET = 1.0  # seconds
DRAG_TARGET = 50  # milliseconds from a move to its picture, for 95 moves in 100
DRAGS = [
    ("rule", "drag", "base"),
    ("yes-or-no", "warn", "threshold"),
    ("hinges", "build", "hinges.1.slope"),
    ("blame", "forwards", "inputs.0"),
    ("training", "ring", "step"),
    ("digits", "learn", "step"),
]

# Moves a slider through places that it has not been to, timing each until the page has painted the answer.
DRAG = """async (slider) => {
  const figure = slider.closest("[data-figure]"), times = [];
  const painted = () => new Promise(requestAnimationFrame);
  for (let move = 1; move <= 40 && +slider.min + move * slider.step <= +slider.max; move++) {
    const began = performance.now();
    slider.value = +slider.min + move * slider.step;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    do await painted(); while (figure.ariaBusy === "true");
    times.push(performance.now() - began);
  }
  return times;
}"""


def visit(page, address, lesson, *, first=False):
    """Seconds from a blank tab until the text shows, and until every figure and quoted number does."""
    page.goto("about:blank")
    began = time.perf_counter()
    learner = Learner(page, lesson).open(f"{address}#{lesson.id}")
    text = time.perf_counter() - began
    if first:
        learner.predict()  # or the figures and numbers behind a guess would not be waited for
    learner.settle()
    return learner, text, time.perf_counter() - began


def straight_from_the_command(page, folder, lesson):
    """With a new server, so the kernels have yet to load, and nothing has been drawn ahead."""
    with serving(folder / lesson.id, lesson.id) as server:
        return visit(page, server.address.partition("#")[0], lesson, first=True)[1:]


def seconds_until_idle(server):
    began, process = time.perf_counter(), psutil.Process(server.process.pid)
    while process.cpu_percent(interval=1) > 5:
        pass
    return time.perf_counter() - began - 1


def drags(page, server, course):
    print(f"\nMilliseconds from a move to its picture. Target: p95 under {DRAG_TARGET}.")
    print(f"{'figure':24}{'median':>8}{'p95':>8}")
    for name, figure, setting in DRAGS:
        learner = visit(page, server.address, course[name])[0]
        slider = learner.figure(figure).locator(f'[data-setting="{setting}"] input')
        slider.scroll_into_view_if_needed()
        times = slider.evaluate(DRAG)
        p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(f"{f'{name}: {figure}':24}{statistics.median(times):8.0f}{p95:8.0f}")


def export(folder):
    began = time.perf_counter()
    command = [sys.executable, "-m", "glassnet", "learn", "--export", folder / "pages"]
    subprocess.run(command, check=True, capture_output=True)
    print(f"\nExporting the course took {time.perf_counter() - began:.1f} s.")


def main():
    course = built_in_course()
    path = os.environ.get("GLASSNET_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)))
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        page, folder = playwright.chromium.launch(executable_path=path).new_page(), Path(name)
        with serving(folder) as server:
            print(f"A new server had drawn the whole course after {seconds_until_idle(server):.0f} s.")
            print(f"Seconds to open. Target: all shown in {OPEN_TARGET:g} s on a running server.")
            print(f"{'lesson':16}{'first visit':>13}{'again':>8}{'new server: text':>19}{'all shown':>11}")
            for lesson in lessons_of(course):
                first = visit(page, server.address, lesson, first=True)[2]
                again = visit(page, server.address, lesson)[2]
                text, whole = straight_from_the_command(page, folder, lesson)
                print(f"{lesson.id:16}{first:13.2f}{again:8.2f}{text:19.2f}{whole:11.2f}", flush=True)
            drags(page, server, course)
        export(folder)


if __name__ == "__main__":
    main()
