"""The course as a learner meets it: served by the real command, in a real browser."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from glassnet.course.catalogue import built_in_course, lessons_of
from glassnet.course.loader import load_lesson
from tests.course.learner import Learner, expect, serving

COURSE = built_in_course()
SAMPLE = Path(__file__).with_name("samples") / "lesson-format-1.md"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    # As a class, so that each test's browser is a new learner.
    with serving(tmp_path_factory.mktemp("data"), "--host", "127.0.0.1") as server:
        yield server


@pytest.fixture
def at(page, server):
    return lambda name: Learner(page, COURSE[name]).open(f"{server.address}#{name}")


@pytest.mark.parametrize("name", [lesson.id for lesson in lessons_of(COURSE)])
def test_every_exercise_fails_when_wrong_and_passes_when_right(at, name):
    learner = at(name)
    learner.predict()
    learner.do_the_exercises()
    count = len(COURSE[name].view.entry.exercises)
    expect(learner.page.get_by_test_id("passed")).to_have_text(f"{count} of {count} exercises passed")
    learner.settle()
    assert learner.page.locator(".gn-notice").all_inner_texts() == []
    assert learner.barriers() == []


def test_the_map_and_the_sandbox_are_accessible_in_the_dark_too(at, page):
    page.emulate_media(color_scheme="dark")
    learner = at("sandbox").settle()
    assert learner.barriers() == []
    page.get_by_role("link", name="all lessons").click()
    expect(page.locator(".course-card")).to_have_count(14)
    assert learner.barriers() == []


def test_a_figure_stays_hidden_until_the_learner_guesses(at, page):
    learner = at("rule")
    expect(learner.figure("answer")).to_contain_text("Make your prediction")
    guess = page.locator("[data-kind=predict]").first
    guess.get_by_role("textbox").fill("52")
    guess.get_by_role("textbox").press("Enter")
    expect(learner.figure("answer").get_by_role("row")).to_have_count(13)
    expect(guess).to_contain_text("52 minutes")


def test_dragging_a_handle_moves_the_line(at, page):
    figure = at("rule").settle().figure("drag")
    handle = figure.get_by_role("slider", name="base", exact=True)
    handle.scroll_into_view_if_needed()
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] - 30, steps=5)
    page.mouse.up()
    expect(figure.locator("[data-reading=mean_miss] dd")).not_to_have_text("13.60")
    assert float(figure.locator("[data-setting=base] input").input_value()) > 38


def test_a_drawn_digit_is_read(at, page):
    figure = at("digits").figure("pad")
    pad = figure.get_by_label("Drawing pad")
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    page.mouse.move(box["x"] + 50, box["y"] + 40)
    page.mouse.down()
    for x, y in [(160, 40), (100, 190)]:
        page.mouse.move(box["x"] + x, box["y"] + y, steps=8)
    page.mouse.up()
    expect(figure.get_by_test_id("answer")).to_have_text("7")


def test_a_drawn_curve_is_fitted(at, page):
    figure = at("lines-combined").figure("draw")
    miss = figure.locator("[data-reading=studied] dd")
    expect(miss).to_contain_text("0.3")
    plot = figure.locator("[data-kind=curve] svg").first
    plot.scroll_into_view_if_needed()
    box = plot.bounding_box()
    page.mouse.move(box["x"] + 60, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 30, box["y"] + 100, steps=12)
    page.mouse.up()
    expect(miss).to_contain_text("0.0")  # one unit is enough for a straight stroke


def test_a_clicked_point_is_added_and_trained_on(at):
    figure = at("training").figure("contrary")
    plot = figure.locator("[data-kind=surface] svg").first
    box = plot.bounding_box()
    plot.click(position={"x": box["width"] * 0.93, "y": box["height"] * 0.12})
    expect(figure.locator("[data-reading=won_over] dd")).to_have_text("1")


def test_the_deepest_fold_is_shown_whole(at, page):
    page.set_viewport_size({"width": 1366, "height": 768})
    learner = at("lines-combined")
    learner.unveil()
    learner.set("fold", "depth", 6)
    diagram = learner.figure("fold").locator(".gn-diagram")
    frame, drawing = diagram.bounding_box(), diagram.get_by_role("application").bounding_box()
    assert drawing["width"] <= frame["width"]


def test_a_lesson_fits_a_phone(at, page):
    page.set_viewport_size({"width": 360, "height": 700})
    learner = at("blame")
    learner.predict()
    learner.settle()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_glossary_opens_on_hover_and_on_focus(at, page):
    at("rule").settle()
    page.locator(".course-term[data-term=feature]").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("A column that the model may look at")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_have_count(0)
    page.locator(".course-term[data-term=feature]").focus()
    page.keyboard.press("Tab")
    expect(page.get_by_role("tooltip")).to_contain_text("has to predict")


def test_the_printed_summary_is_one_page_with_the_task(at, page):
    at("rule").settle()
    page.evaluate("() => { window.print = () => {} }")
    page.get_by_role("button", name="Print summary").click()
    page.emulate_media(media="print")
    expect(page.get_by_role("heading", level=2)).to_have_text(["Summary", "On your own table"])
    assert b"/Count 1\n" in page.pdf(format="A4")


def test_a_figure_opens_in_the_lab_at_its_step(at, page):
    learner = at("training")
    learner.predict()
    learner.set("run", "step", 100)
    with page.context.expect_page() as opened:
        learner.figure("run").get_by_role("link", name="Open in the lab").click()
    expect(opened.value.get_by_test_id("step")).to_have_text("100")


def test_a_teachers_lesson_keeps_progress_through_a_restart_and_an_export(page, tmp_path):
    @contextmanager
    def card(folder):
        with serving(folder, SAMPLE) as server:
            page.goto(server.address.partition("#")[0])
            yield page.locator(".course-card")

    with serving(tmp_path / "first", SAMPLE) as server:
        learner = Learner(page, load_lesson(SAMPLE)).open(server.address)
        learner.predict()
        learner.do_the_exercises()
        page.reload()
        expect(page.get_by_test_id("passed")).to_have_text("3 of 3 exercises passed")
    with card(tmp_path / "first") as done:
        expect(done).to_contain_text("Done")
        with page.expect_download() as download:
            page.get_by_role("button", name="Export progress").click()
        download.value.save_as(saved := tmp_path / "progress.json")
    assert json.loads(saved.read_text())["summary"] == [
        {"lesson": "Steeper or higher?", "passed": 3, "of": 3}
    ]
    with card(tmp_path / "second") as fresh:
        expect(fresh).to_contain_text("0 of 3")
        page.locator("[type=file]").set_input_files(SAMPLE)
        expect(page.locator(".gn-notice")).to_contain_text("not a progress file")
        page.locator("[type=file]").set_input_files(saved)
        expect(fresh).to_contain_text("Done")
