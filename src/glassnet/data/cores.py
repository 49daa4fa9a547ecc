"""Share the work on a large table among the processor's cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_THREADS = 6  # more would only queue for the interpreter's lock


def on_all_cores(work: Callable[[Job], Result], jobs: Sequence[Job], worth_it: bool = True) -> list[Result]:
    """NumPy and pandas' C reader release the interpreter's lock, so threads are enough."""
    if len(jobs) < 2 or not worth_it:
        return [work(job) for job in jobs]
    with ThreadPoolExecutor(_threads()) as pool:
        return list(pool.map(work, jobs))


def in_turn(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """`on_all_cores` for results that would not all fit in memory: it works only a little ahead."""
    with ThreadPoolExecutor(_threads()) as pool:
        started: deque[Future[Result]] = deque()
        for job in jobs:
            started.append(pool.submit(work, job))
            if len(started) > _threads():
                yield started.popleft().result()
        yield from (each.result() for each in started)


def _threads() -> int:
    return min(os.cpu_count() or 1, _MOST_THREADS)
