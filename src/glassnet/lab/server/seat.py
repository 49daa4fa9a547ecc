"""One tab's session, and the loop that carries its commands in and its frames out."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from starlette.websockets import WebSocket

from glassnet.errors import InputError
from glassnet.lab.protocol import FRAME_SECONDS, Courier, Message, Session, guarded, notice, pack, unpack
from glassnet.lab.server.allowance import Allowance
from glassnet.lab.server.door import Visitor
from glassnet.lab.server.turns import Turns

Result = TypeVar("Result")

MESSAGES_A_SECOND = 200
KEEPSAKE_SECONDS = 1.0
KEEPSAKE_BYTES_A_SECOND = 4e6
SLOW_SECONDS = 0.7
TICK_SECONDS = 0.012  # alone; it shrinks as others queue, so that everyone's picture keeps moving
SHORTEST_TICK = 0.0005
ACK = pack({"type": "ack"})
KEEPSAKE_UPLOADS = 4  # its limit, in uploads: it holds weights and pinned runs as well as rows


class IdleError(Exception):
    """The tab is open but has done nothing for a long time, and its browser holds all its work."""


@dataclass(frozen=True)
class Page:
    """A page of the site, and how to open a session for it."""

    entry: str  # the front-end bundle
    title: str
    open_session: Callable[[], Session]
    scope: str = ""  # what the server was started on; a browser restores only work of the same scope
    ready: Callable[[], None] | None = None  # called once the engine is loaded


class Seat:
    """All calls to the session are made in the seat's own thread, so a slow one delays nobody else."""

    def __init__(
        self, visitor: Visitor, page: Page, turns: Turns, upload_limit: int, idle_seconds: float
    ) -> None:
        self.visitor = visitor
        self.page = page
        self.connection: asyncio.Task[None] | None = None
        self.active_at = time.monotonic()  # when it last connected, left, trained or gave a command
        self.training = False
        self._turns = turns
        self._upload_limit = upload_limit
        self._idle_seconds = idle_seconds
        self._thread = ThreadPoolExecutor(1, "seat")
        self._courier: Courier | None = None
        self._jobs: deque[tuple[int, Callable[[Courier], list[bytes]]]] = deque()  # each with its size
        self._wake = asyncio.Event()
        self._kept: dict[str, bytes] = {}  # what the browser holds
        self._keep_at: float | None = None  # when to bring that up to date
        self._keep_after = 0.0  # and not sooner, so that a large network's copies leave room for its frames
        self._too_large = False  # for the browser to hand back
        self._touched = False

    def tell(self, text: str) -> None:
        self._queue(lambda _: [pack(notice(text))])

    def hand(self, keepsake: dict[str, bytes], text: str) -> None:
        """Open someone else's experiment here, once the page is there to show it."""
        self._queue(lambda courier: courier.restore(keepsake, notice(text)))

    async def keepsake(self) -> dict[str, bytes]:
        courier = await self._open()
        return await self._in_turn(courier.session.keepsake, urgent=True)

    def close(self) -> None:
        if self.connection:
            self.connection.cancel()
        self._thread.shutdown(wait=False)

    async def serve(self, socket: WebSocket, greeted: Callable[[], None]) -> None:
        """Talk to a page until it leaves. `greeted` is called after its first command is queued."""
        courier = await self._open()
        await self._in_turn(courier.new_page, urgent=True)
        self._kept = {}
        welcome = {"fresh": not self._touched, "scope": self.page.scope, "limit": self._upload_limit}
        await socket.send_bytes(pack({"type": "welcome", **welcome}))
        async with asyncio.TaskGroup() as tasks:
            working = tasks.create_task(self._work(socket, courier))
            await self._listen(socket, courier, greeted)
            working.cancel()

    async def _open(self) -> Courier:
        def once() -> Courier:
            self._courier = self._courier or Courier(self.page.open_session())
            return self._courier

        return self._courier or await self._in_turn(once, urgent=True)

    async def _in_turn(self, work: Callable[[], Result], *, urgent: bool) -> Result:
        return await self._turns.take(self.visitor.id, self._thread, work, urgent=urgent)

    def _queue(self, job: Callable[[Courier], list[bytes]], size: int = 0) -> None:
        self._jobs.append((size, job))
        self._wake.set()

    async def _listen(self, socket: WebSocket, courier: Courier, greeted: Callable[[], None]) -> None:
        allowance = Allowance(2 * MESSAGES_A_SECOND, MESSAGES_A_SECOND)
        complaints = Allowance(1, 1)
        while (event := await socket.receive())["type"] == "websocket.receive":
            data = event.get("bytes") or b""
            if data == ACK and courier.frames_drawn < courier.frames_sent:
                courier.acknowledge()
                self._wake.set()
                continue
            try:
                if not allowance.take() or self._swamped(len(data)):
                    raise InputError("Commands are coming faster than the lab can take. Some were left out.")
                self._accept(unpack(data), len(data), greeted)
            except InputError as error:
                if complaints.take():
                    await socket.send_bytes(pack(notice(str(error))))
                await asyncio.sleep(0.001)  # a flood is read slowly, so that it costs the others little

    def _swamped(self, size: int) -> bool:
        waiting = sum(size for size, _ in self._jobs)
        return (
            len(self._jobs) > 2 * MESSAGES_A_SECOND or waiting + size > KEEPSAKE_UPLOADS * self._upload_limit
        )

    def _accept(self, command: Message, size: int, greeted: Callable[[], None]) -> None:
        if command["type"] == "ack":
            return  # of a frame from before a reconnection
        self.active_at, self._touched = time.monotonic(), True
        if command["type"] == "restore":
            self._queue(lambda courier: courier.restore(command.get("parts")), size)
        elif size > self._upload_limit:
            raise InputError(f"That is over the limit of {self._upload_limit // 2**20} MB for an upload.")
        else:
            self._queue(lambda courier: courier.handle(command), size)
            greeted()

    async def _work(self, socket: WebSocket, courier: Courier) -> None:
        tick_at = 0.0
        while True:
            self._wake.clear()
            now = time.monotonic()
            self.training = courier.busy
            if self._jobs:
                work = partial(self._answer, courier)
            elif self._keep_at is not None and now >= self._keep_at:
                work = partial(guarded, partial(self._changed_parts, courier))
            elif self.training and now >= tick_at:
                tick_at, self.active_at = now + FRAME_SECONDS, now
                work = partial(self._tick, courier)
            elif courier.frame_due and not self.training:
                work = partial(courier.advance, 0)
            else:
                await self._rest(tick_at if self.training else self._keep_at or self._idle_at(now))
                continue
            for message in await self._with_word_if_slow(socket, work):
                await socket.send_bytes(message)

    async def _with_word_if_slow(self, socket: WebSocket, work: Callable[[], list[bytes]]) -> list[bytes]:
        """A large upload takes a while, and so does the first use of a kind of layer, which compiles it."""
        turn = asyncio.ensure_future(self._in_turn(work, urgent=bool(self._jobs)))
        try:
            if (await asyncio.wait([turn], timeout=SLOW_SECONDS))[0]:
                return turn.result()
            await socket.send_bytes(pack({"type": "working", "on": True}))
            return [pack({"type": "working", "on": False}), *await turn]
        finally:
            turn.cancel()

    def _idle_at(self, now: float) -> float | None:
        if self._too_large:
            return None
        if now >= self.active_at + self._idle_seconds:
            raise IdleError
        return self.active_at + self._idle_seconds

    async def _rest(self, until: float | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(None if until is None else until - time.monotonic()):
                await self._wake.wait()

    # The rest runs in the seat's thread.

    def _answer(self, courier: Courier) -> list[bytes]:
        """Obey all that is waiting and draw once, so that a drag never falls behind the pointer."""
        replies: list[bytes] = []
        deadline = time.monotonic() + FRAME_SECONDS
        while self._jobs and time.monotonic() < deadline:
            replies += self._jobs.popleft()[1](courier)
        self._keep_soon(KEEPSAKE_SECONDS / 5)
        return replies + courier.advance(0)

    def _tick(self, courier: Courier) -> list[bytes]:
        self._keep_soon(KEEPSAKE_SECONDS * (1 + self._turns.waiting / 5))
        return courier.advance(max(SHORTEST_TICK, TICK_SECONDS / (1 + self._turns.waiting)))

    def _keep_soon(self, seconds: float) -> None:
        wanted = max(time.monotonic() + seconds, self._keep_after)
        self._keep_at = min(self._keep_at or wanted, wanted)

    def _changed_parts(self, courier: Courier) -> list[Message]:
        self._keep_at = None
        parts, warned = dict(courier.session.keepsake()), self._too_large
        self._too_large = sum(map(len, parts.values())) > KEEPSAKE_UPLOADS * self._upload_limit - 2**16
        if self._too_large:
            text = (
                "This is too large for the browser to keep through a restart of glassnet. Save it as a file."
            )
            return [] if warned else [notice(text)]
        before, self._kept = self._kept, parts
        if before == self._kept:
            return []
        changed = {name: part for name, part in self._kept.items() if before.get(name) != part}
        renewed = sum(len(part) for name, part in changed.items() if name in before)
        self._keep_after = time.monotonic() + renewed / KEEPSAKE_BYTES_A_SECOND
        return [{"type": "keepsake", "names": list(self._kept), "parts": changed}]
