"""How quick the lab feels, in a real browser: `python benchmarks/lab.py`.

Times run from a click to the animation frame that shows its effect, so they include the round trip and the
drawing. The browser draws in software and shares the machine with the server.
"""

import os
import shutil
import statistics
import sys
import time
from pathlib import Path

import psutil
from playwright.sync_api import expect, sync_playwright
from rich.console import Console
from rich.table import Table

sys.path.insert(0, str(Path(__file__).parents[1]))
from benchmarks.lab_tables import TABLES
from tests.conftest import BROWSERS
from tests.server.running import running

HOUR_OF_STEPS = 600 * 3600  # at the top speed of the default pace

# Clicks a button, and resolves with the milliseconds until `watched` has changed and can be painted.
TIME_A_CLICK = """async (button, [watched, wanted]) => {
  const read = () => document.querySelector(watched)?.innerHTML ?? "";
  const [before, began] = [read(), performance.now()];
  button.click();
  let changed = false;
  await new Promise((done, fail) => {
    setTimeout(fail, 60000, new Error(`${watched} did not change`));
    const observer = new MutationObserver(() => {
      changed ||= read() !== before;
      if (changed && read().includes(wanted)) done(observer.disconnect());
    });
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    observer.observe(document.body, everything);
  });
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
}"""

# Counts the animation frames in which the picture is a new one.
COUNT_FRAMES = """async (seconds) => {
  const read = () => document.querySelector(".lab-picture [data-step]").dataset.step;
  let [frames, last] = [0, read()];
  const began = performance.now();
  while (performance.now() - began < 1000 * seconds) {
    await new Promise(requestAnimationFrame);
    [frames, last] = [frames + (read() !== last), read()];
  }
  return (1000 * frames) / (performance.now() - began);
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def timed(page, name, watched, wanted=""):
    page.wait_for_timeout(80)
    return button(page, name).evaluate(TIME_A_CLICK, [watched, wanted])


def warm_start(page):
    times = []
    for _ in range(4):  # the first may compile
        began = time.perf_counter()
        with running("lab") as server:
            page.goto(server.address)
            page.locator(".lab-picture [data-step]").wait_for(timeout=300_000)
            times.append(time.perf_counter() - began)
            page.goto("about:blank")
    return statistics.median(times[1:])


def controls(page):
    """The median for each control."""
    picture, network = ".lab-picture", "[role=tabpanel]"
    clicks = {
        "one step": lambda _: timed(page, "Step", picture),
        "one epoch": lambda _: timed(page, "Epoch", picture),
        "another row": lambda _: timed(page, "Following row", picture),
        "add or remove a layer": lambda n: timed(page, ("Add a layer", "Remove a layer")[n % 2], network),
        "another data set": lambda n: timed(page, ("spiral", "moons")[n % 2], picture),
        "undo": lambda _: timed(page, "Undo", picture),
    }
    found = {name: statistics.median(map(click, range(10))) for name, click in clicks.items()}
    found["Train or Pause"] = statistics.median(
        timed(page, ("Train", "Pause")[n % 2], ".lab-train") for n in range(10)
    )
    return found


def upload(page, table):
    content = TABLES[table]().to_csv(index=False).encode()
    page.locator("input[type=file]").set_input_files({"name": "table.csv", "mimeType": "", "buffer": content})
    expect(page.locator(".lab-picture")).to_contain_text("Predicting target", timeout=60_000)
    page.get_by_role("tab", name="Network").click()


def frame_rate(page, dataset, speed, units=None):
    upload(page, dataset) if dataset in TABLES else button(page, dataset).click()
    for place, count in enumerate(units or (), start=1):
        page.get_by_label(f"Units {place}").fill(str(count))
        page.keyboard.press("Enter")
        page.wait_for_timeout(300)
    page.get_by_label("Speed").select_option(speed)
    button(page, "Train").click()
    page.wait_for_timeout(2000)
    rate = page.evaluate(COUNT_FRAMES, 3)
    button(page, "Pause").click()
    return rate


def restarts(page):
    button(page, "commute").click()
    page.get_by_role("tab", name="Many runs").click()
    times = [timed(page, "Run them all", "[data-testid=many]", "stuck") / 1000 for _ in range(3)]
    page.get_by_role("tab", name="Network").click()
    return statistics.median(times)


def memory_growth(page, server):
    """Megabytes that the server and the page gain from a tenth of the way to the end of an hour's steps."""
    tools = page.context.new_cdp_session(page)

    def used_at(step):
        page.wait_for_function(
            f"document.querySelector('[data-testid=step]').textContent >= {step}",
            timeout=600_000,
            polling=200,
        )
        tools.send("HeapProfiler.collectGarbage")
        return (
            psutil.Process(server.process.pid).memory_info().rss
            + tools.send("Runtime.getHeapUsage")["usedSize"]
        )

    page.get_by_label("Speed").select_option("flat_out")
    button(page, "Train").click()
    early = used_at(HOUR_OF_STEPS // 10)
    return (used_at(HOUR_OF_STEPS) - early) / 2**20


def main():
    table = Table("Measure", "Result", "Target", "Met")

    def report(name, value, unit, most=None, least=None):
        met = value <= most if most else value >= least
        target = f"at most {most}" if most else f"at least {least}"
        table.add_row(name, f"{value:.3g} {unit}", target, "yes" if met else "NO")

    path = os.environ.get("GLASSNET_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        size = {"width": 1366, "height": 768}
        report("warm start, to the first picture", warm_start(browser.new_page(viewport=size)), "s", most=2)
        with running("lab") as server:

            def measured(measure, *arguments):
                with browser.new_page(viewport=size) as page:
                    page.goto(server.address)
                    expect(button(page, "Train")).to_be_enabled(timeout=60_000)
                    return measure(page, *arguments)

            for name, milliseconds in measured(controls).items():
                report(name, milliseconds, "ms", most=50)
            for name, *run in [
                ("circle, default speed", "circle", "watch"),
                ("spiral, flat out", "spiral", "flat_out"),
                ("spiral, 64-64", "spiral", "watch", (64, 64)),
                ("spiral, 1,024-1,024", "spiral", "watch", (1024, 1024)),
                ("digits", "digits", "watch"),
                ("1,000 columns", "wide", "watch"),
                ("100 classes", "classes", "watch"),
            ]:
                report(f"drawing: {name}", measured(frame_rate, *run), "frames/s", least=30)
            report("60 commute restarts", measured(restarts), "s", most=1)
            report(
                f"memory gained over {HOUR_OF_STEPS:,} steps", measured(memory_growth, server), "MB", most=20
            )
    Console().print(table)


if __name__ == "__main__":
    main()
