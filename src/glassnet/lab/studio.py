"""Draws the lessons' figures for every learner on a server: on request, and ahead of time when it is idle."""

import logging
import threading
import time
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import lru_cache

from glassnet.course.drawing import Drawing
from glassnet.course.figures.base import Figure, drawn
from glassnet.errors import InputError

QUIET_SECONDS = 0.25  # after a learner last waited for anything

# Kernels release the GIL. Measurements that take seconds have their own threads, so a drag never waits.
_QUICK = ThreadPoolExecutor(8, "figure")
_SLOW = ThreadPoolExecutor(2, "measurement")


@lru_cache(maxsize=512)
def started(figure: Figure) -> Future[Drawing]:
    return (_SLOW if figure.slow else _QUICK).submit(_draw, figure)


def _draw(figure: Figure) -> Drawing:
    try:
        return drawn(figure)
    except InputError:
        raise
    except Exception as error:
        logging.getLogger("glassnet").exception("A figure failed.")
        raise InputError("Something went wrong inside glassnet. Its terminal shows the details.") from error


class Ahead:
    """Draws each figure that learners will come to, once, and only while none of them is waiting."""

    def __init__(self) -> None:
        self._plan: deque[Figure] = deque()
        self._drawn: set[Figure] = set()
        self._quiet_at = 0.0
        self._planned = threading.Event()
        threading.Thread(target=self._work, name="ahead", daemon=True).start()

    def plan(self, figures: Iterable[Figure]) -> None:
        """In the order that they will be needed. This replaces the earlier plan."""
        self._plan = deque(figures)
        self._planned.set()

    def give_way(self) -> None:
        self._quiet_at = time.monotonic() + QUIET_SECONDS

    def _work(self) -> None:
        while self._planned.wait():
            self._planned.clear()
            while plan := self._plan:
                if (pause := self._quiet_at - time.monotonic()) > 0:
                    time.sleep(pause)
                elif (figure := plan.popleft()) not in self._drawn:
                    self._drawn.add(figure)
                    wait([started(figure)])
