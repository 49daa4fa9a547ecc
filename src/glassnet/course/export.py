"""Lessons as files: an offline page and a notebook for each."""

from collections.abc import Iterator

from joblib import Parallel, cpu_count, delayed

from glassnet.course.blocks import Entry
from glassnet.course.lesson import Lesson
from glassnet.course.notebook import notebook
from glassnet.course.offline import offline_page
from glassnet.engine import is_compiled, prepare

MOST_PROCESSES = 4  # each takes about 400 MB, and the longest lesson is a fifth of the work


def exported(lessons: list[Lesson]) -> Iterator[dict[str, str]]:
    """Each lesson's files by name, as they finish. Recording is mostly Python, so threads would queue."""
    if not is_compiled():  # once here, rather than in every process
        prepare()
    course = [lesson.view.entry for lesson in lessons]
    processes = min(len(lessons), cpu_count(), MOST_PROCESSES)
    parallel = Parallel(processes, return_as="generator_unordered", batch_size=1)
    # The later lessons take longest, so they go first and the cores finish together.
    yield from parallel(delayed(_files)(lesson, course) for lesson in reversed(lessons))


def _files(lesson: Lesson, course: list[Entry]) -> dict[str, str]:
    return {f"{lesson.id}.html": offline_page(lesson, course), f"{lesson.id}.ipynb": notebook(lesson)}
