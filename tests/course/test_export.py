"""`glassnet learn --export`: notebooks that run, and pages that need no server."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from glassnet.course import blocks, export
from glassnet.course.catalogue import built_in_course, lessons_of
from glassnet.course.notebook import notebook
from glassnet.course.offline import offline_page
from tests.course.learner import Learner, expect

COURSE = built_in_course()
LESSONS = lessons_of(COURSE)
SAMPLE = Path(__file__).with_name("samples") / "lesson-format-1.md"

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)


@pytest.fixture
def offline(page, tmp_path):
    """Open a lesson's exported page from disk. It may ask for nothing else."""
    asked, path = [], tmp_path / "lesson.html"
    page.on("request", lambda request: asked.append(request.url))

    def opened(lesson):
        path.write_text(offline_page(lesson, [each.view.entry for each in LESSONS]), encoding="utf-8")
        return Learner(page, lesson).open(path.as_uri())

    yield opened
    assert [url for url in asked if not url.startswith((path.as_uri(), "data:", "blob:"))] == []


def test_the_command_writes_a_page_and_a_notebook_that_runs_in_jupyter(glassnet, tmp_path):
    assert glassnet("learn", "rule", "--export", "out").returncode == 0
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["rule.html", "rule.ipynb"]
    book = NotebookClient(nbformat.read(tmp_path / "out" / "rule.ipynb", 4), timeout=300).execute()
    outputs = [output for cell in book.cells for output in cell.get("outputs", [])]
    assert sum("<iframe" in each.get("data", {}).get("text/html", "") for each in outputs) == 6
    assert outputs[-1]["text"].startswith("base [4")


def test_another_process_exports_the_same_files(monkeypatch):
    monkeypatch.setattr(export, "cpu_count", lambda: 2)
    lessons = [COURSE["held-back"], COURSE["yes-or-no"]]
    files = {name: text for made in export.exported(lessons) for name, text in made.items()}
    for lesson in lessons:
        assert files[f"{lesson.id}.html"] == offline_page(lesson, [each.view.entry for each in lessons])
        assert files[f"{lesson.id}.ipynb"] == notebook(lesson)


def test_exporting_keeps_what_else_is_in_the_folder(glassnet, tmp_path):
    (tmp_path / "mine.md").write_bytes(SAMPLE.read_bytes())
    assert glassnet("learn", "mine.md", "--export", ".").returncode == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.html", "mine.ipynb", "mine.md"]


@each_lesson
def test_a_notebook_runs_from_top_to_bottom(lesson, capsys):
    book, names = nbformat.reads(notebook(lesson), 4), {}
    nbformat.validate(book)
    for cell in book.cells:
        assert "⟦" not in cell.source
        if cell.source.startswith("gn.figure("):
            assert "<iframe" in eval(cell.source, names)._repr_html_()
        elif cell.cell_type == "code":
            exec(cell.source, names)
    assert capsys.readouterr().out  # from the lesson's own Python


@each_lesson
def test_an_offline_page_draws_every_figure(offline, lesson):
    learner = offline(lesson)
    learner.predict()
    learner.unveil()
    learner.settle()
    expect(learner.page.locator(".course-panels[data-empty=false]")).to_have_count(len(lesson.shown))


def test_offline_runs_scrub_questions_are_checked_and_live_figures_say_so(offline, page):
    learner = offline(COURSE["rule"])
    learner.predict()
    learner.figure("loop").get_by_role("button", name="One step").click()
    expect(learner.figure("loop").locator("[data-reading=base] dd")).to_have_text("32.65")
    expect(learner.figure("drag")).to_contain_text("You need live training")
    expect(learner.figure("drag").get_by_role("slider", name="base", exact=True)).to_be_visible()
    learner.do_the_exercises(blocks.NumberCheck | blocks.Question)
    for setting, place in [("base", "12"), ("slope", "12")]:
        learner.figure("drag").locator(f"[data-setting={setting}] input").fill(place)
    page.locator("[data-kind=goal]").first.get_by_role("button", name="Check").click()
    assert learner.barriers() == []
    page.reload()
    expect(page.get_by_test_id("passed")).to_have_text("5 of 6 exercises passed")


def test_a_goal_that_was_not_recorded_says_so(offline, page):
    offline(COURSE["held-back"])
    expect(page.locator("[data-kind=goal]")).to_contain_text("This goal needs live training")
