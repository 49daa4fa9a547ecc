"""The conversation between the course page and its session, and the progress that it keeps."""

import shutil
from concurrent.futures import wait
from pathlib import Path
from queue import Queue

import pytest

from glassnet.course.catalogue import built_in_course, figures_from
from glassnet.course.figures.base import Figure
from glassnet.course.progress import Progress, add_progress, read_progress
from glassnet.errors import InputError
from glassnet.lab.lessons import LessonSession
from glassnet.lab.studio import Ahead, started

SAVED = Path(__file__).with_name("samples") / "progress-version-1.json"
FIRST, SECOND = built_in_course()["rule"].view.entry.exercises[:2]


def greeted(folder, learner="a", shared=False):
    session = LessonSession(built_in_course(), folder, shared=shared)
    return session, session.handle({"type": "hello", "learner": learner * 32})[-1]


def save(session, marks):
    return session.handle({"type": "save", "progress": {"lessons": {"rule": marks}}})[0]


def draw(session, figure, changes):
    session.handle({"type": "open", "lesson": "rule"})
    updates = session.handle({"type": "draw", "lesson": "rule", "figure": figure, "changes": changes})
    while session.busy:
        session.tick(0)
        wait(session._running.values())
        updates.append(session.frame())
    return next(each["figures"][figure] for each in updates if each and figure in each["figures"])


def test_a_goal_hints_at_the_first_thing_that_is_wrong(tmp_path):
    session, _ = greeted(tmp_path)
    assert "steeper" in draw(session, "drag", {})["state"]["unmet"][FIRST]
    assert "move the base" in draw(session, "drag", {"slope": 19})["state"]["unmet"][FIRST]
    assert draw(session, "drag", {"slope": 19, "base": 48})["state"]["unmet"] == {}


@pytest.mark.parametrize("changes", [{"slope": 1000}, {"fit": "squared"}, {"slope": "steep"}, {"row": 20}])
def test_a_change_that_no_control_could_make_is_refused(tmp_path, changes):
    assert set(draw(greeted(tmp_path)[0], "drag", changes)) == {"error"}


def test_figures_are_drawn_ahead_in_order_and_only_once():
    drawn = Queue()

    class Noted(Figure):
        number: int

        def draw(self):
            drawn.put(self.number)
            return self.drawing({}, {})

    ahead = Ahead()
    ahead.plan(Noted(number=number) for number in (1, 2))
    assert [drawn.get(timeout=60) for _ in range(2)] == [1, 2]
    started(Noted(number=2)).result()
    ahead.plan(Noted(number=number) for number in (2, 3))
    assert drawn.get(timeout=60) == 3


def test_drawing_ahead_starts_at_the_open_lesson_and_leaves_none_out():
    course = built_in_course()
    figures = figures_from(course, "digits")
    assert figures[: len(course["digits"].figures)] == list(course["digits"].figures.values())
    assert len(figures) == sum(len(lesson.figures) for lesson in course.values())


def test_progress_outlives_the_session_and_an_old_tab_takes_nothing_away(tmp_path):
    old, new = greeted(tmp_path)[0], greeted(tmp_path)[0]
    save(new, {FIRST: "passed"})
    save(old, {SECOND: "passed", "no such exercise": "passed"})
    assert greeted(tmp_path, "b")[1]["progress"].lessons == {"rule": {FIRST: "passed", SECOND: "passed"}}


def test_learners_on_a_shared_server_keep_their_own_progress(tmp_path):
    save(greeted(tmp_path, "a", shared=True)[0], {FIRST: "passed"})
    assert greeted(tmp_path, "a", shared=True)[1]["progress"].lessons == {"rule": {FIRST: "passed"}}
    assert greeted(tmp_path, "b", shared=True)[1]["progress"].lessons == {}


def test_version_1_progress_still_reads_and_is_kept_by_a_merge(tmp_path):
    path = Path(shutil.copy(SAVED, tmp_path))
    add_progress(path, Progress(lessons={"rule": {FIRST: "passed"}}))
    assert read_progress(path).lessons["lesson-format-1"] == {"0123456789": "passed", "abcdef0123": "Steeper"}


@pytest.mark.parametrize("content", ['{"version": 1, "less', '{"version": 2, "lessons": {}}'])
def test_damaged_or_newer_progress_is_reported_and_left_alone(tmp_path, content):
    (tmp_path / "progress.json").write_text(content)
    session, greeting = greeted(tmp_path)
    assert "progress.json" in greeting["text"]
    assert save(session, {FIRST: "passed"})["type"] == "notice"
    assert (tmp_path / "progress.json").read_text() == content
    with pytest.raises(InputError):
        read_progress(tmp_path / "progress.json")
