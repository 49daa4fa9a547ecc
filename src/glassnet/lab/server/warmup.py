"""Gets the engine ready in the background, while the browser opens and the page is already being served."""

import asyncio
import gc
import threading

from starlette.websockets import WebSocket

from glassnet.lab.protocol import pack
from glassnet.lab.server.seat import Page


class WarmUp:
    def __init__(self) -> None:
        self._progress: tuple[int, int] | None = None  # None unless it is compiling
        self._ready = threading.Event()
        self._ready.set()

    def start(self, page: Page) -> None:
        self._ready.clear()
        threading.Thread(target=self._load, args=[page], name="warm-up").start()

    async def wait(self, socket: WebSocket) -> None:
        """Until it is ready, tell the page how far any compiling has got."""
        told = None
        while not self._ready.is_set():
            if self._progress and self._progress != told:
                told = self._progress
                await socket.send_bytes(pack({"type": "compiling", "done": told[0], "total": told[1]}))
            await asyncio.sleep(0.02)

    def _load(self, page: Page) -> None:
        try:
            from glassnet.engine import is_compiled, prepare

            if not is_compiled():
                prepare(self._report)
            page.open_session()  # for its imports, and the kernels that the first screen needs
            gc.freeze()  # or every full collection would walk numba and pandas, and all the tabs would wait
            if page.ready:
                page.ready()
        finally:
            self._ready.set()

    def _report(self, done: int, total: int) -> None:
        self._progress = (done, total)
