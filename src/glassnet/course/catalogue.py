"""Which lessons there are: the built-in course, or one teacher's file."""

from functools import cache
from pathlib import Path

from glassnet.course.figures.base import Figure
from glassnet.course.lesson import Lesson
from glassnet.course.loader import load_lesson
from glassnet.errors import unknown

Course = dict[str, Lesson]

LESSONS = Path(__file__).with_name("lessons")
SANDBOX = "sandbox"  # on the map, but not a lesson: it has nothing to pass, and needs the engine throughout


@cache
def built_in_course() -> Course:
    """The thirteen lessons in order, then the sandbox. `03-leftovers.md` has the id `leftovers`."""
    lessons = [load_lesson(path, path.stem.partition("-")[2]) for path in sorted(LESSONS.glob("*.md"))]
    return {lesson.id: lesson for lesson in lessons}


def lessons_of(course: Course) -> list[Lesson]:
    return [lesson for lesson in course.values() if lesson is not built_in_course()[SANDBOX]]


def figures_from(course: Course, first: str) -> list[Figure]:
    """Every figure, in the order that someone who starts at a lesson would meet them."""
    lessons = list(course.values())
    at = list(course).index(first) if first else 0
    return [figure for lesson in lessons[at:] + lessons[:at] for figure in lesson.figures.values()]


def choose(wanted: str | None) -> tuple[Course, str]:
    """The course to serve and the lesson to open, from an id, a number or a path."""
    course = built_in_course()
    if wanted is None or wanted in course:
        return course, wanted or ""
    numbered = {str(number): name for number, name in enumerate(course, 1)}
    if name := numbered.get(wanted.lstrip("0")):
        return course, name
    if not (Path(wanted).suffix or Path(wanted).is_file()):
        raise unknown("lesson", wanted, course)
    lesson = load_lesson(Path(wanted))
    lesson.verify()
    return {lesson.id: lesson}, lesson.id
