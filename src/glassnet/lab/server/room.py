"""Every seat on the server: giving them out, freeing them, and what a teacher may see and send."""

import asyncio
import time
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from glassnet.errors import InputError
from glassnet.experiments.cores import CORES
from glassnet.lab.protocol import notice, pack
from glassnet.lab.server.door import OWNER, Visitor
from glassnet.lab.server.seat import IdleError, Page, Seat
from glassnet.lab.server.turns import Turns
from glassnet.lab.server.warmup import WarmUp

MAX_SEATS = 200
MAX_TABS = 8  # for one learner
AWAY_SECONDS = 10 * 60  # how long a session outlives its tab
IDLE_SECONDS = 60 * 60  # and how long it is kept for an open tab that does nothing
TAKEN_OVER = 4001  # WebSocket close codes that the page knows
ASLEEP = 4002
TRY_LATER = 1013


class Learner(BaseModel):
    """All that a teacher sees of a learner."""

    name: str
    activity: Literal["training", "connected", "away"]
    page: str
    quiet_seconds: int


class Room:
    def __init__(
        self, upload_limit: int, away_seconds: float = AWAY_SECONDS, idle_seconds: float = IDLE_SECONDS
    ) -> None:
        self.upload_limit = upload_limit
        self.warm_up = WarmUp()
        self.seats: dict[tuple[str, str, str], Seat] = {}  # by visitor, page and tab
        self._away_seconds = away_seconds
        self._idle_seconds = idle_seconds
        self._turns = Turns(CORES)
        self._handout: dict[str, bytes] = {}
        self._has_handout: set[str] = set()

    async def host(self, socket: WebSocket, visitor: Visitor, page: Page, tab: str) -> None:
        """Seat a tab for as long as it stays connected."""
        code, key = TAKEN_OVER, (visitor.id, page.entry, tab)
        try:
            await self.warm_up.wait(socket)
            await self._sit(socket, visitor, page, key)
        except* (WebSocketDisconnect, OSError):
            pass
        except* IdleError:
            code = ASLEEP
            self._free(key)
        except* InputError as errors:
            code = TRY_LATER
            await socket.send_bytes(pack(notice(str(errors.exceptions[0]))))
        if socket.client_state == socket.application_state == WebSocketState.CONNECTED:
            with suppress(WebSocketDisconnect, RuntimeError):
                await socket.close(code)

    async def _sit(self, socket: WebSocket, visitor: Visitor, page: Page, key: tuple[str, str, str]) -> None:
        if key not in self.seats:
            self._make_space(visitor)
            self.seats[key] = Seat(visitor, page, self._turns, self.upload_limit, self._idle_seconds)
        seat = self.seats[key]
        if seat.connection:
            seat.connection.cancel()
        seat.visitor, seat.active_at = visitor, time.monotonic()
        seat.connection = mine = asyncio.create_task(seat.serve(socket, lambda: self._catch_up(seat)))
        try:
            await asyncio.wait([mine])
        finally:
            mine.cancel()
            if seat.connection is mine:
                seat.connection, seat.active_at = None, time.monotonic()
                asyncio.get_running_loop().call_later(
                    self._away_seconds, self._free_if_away, key, seat.active_at
                )
        if not mine.cancelled():
            mine.result()

    def _make_space(self, visitor: Visitor) -> None:
        own = [key for key in self.seats if key[0] == visitor.id]
        if len(own) >= MAX_TABS and not self._free_oldest(own) and visitor != OWNER:
            raise InputError(f"You have {MAX_TABS} tabs open, which is the limit. Close one of them.")
        if len(self.seats) >= MAX_SEATS and not self._free_oldest(list(self.seats)) and visitor != OWNER:
            raise InputError(
                f"The server is full, with {MAX_SEATS} tabs. This one will join when another closes."
            )

    def _free_oldest(self, keys: list[tuple[str, str, str]]) -> bool:
        if empty := [key for key in keys if not self.seats[key].connection]:
            self._free(min(empty, key=lambda key: self.seats[key].active_at))
        return bool(empty)

    def _free_if_away(self, key: tuple[str, str, str], left_at: float) -> None:
        seat = self.seats.get(key)
        if seat and not seat.connection and seat.active_at == left_at:
            self._free(key)

    def _free(self, key: tuple[str, str, str]) -> None:
        """Nothing is lost: the browser rebuilds the session from its keepsake if it comes back."""
        self.seats.pop(key).close()
        if all(other[0] != key[0] for other in self.seats):
            self._turns.forget(key[0])

    def learners(self) -> list[Learner]:
        """One line for each learner, about the tab that they used last."""
        latest: dict[str, Seat] = {}
        for seat in sorted(self.seats.values(), key=_presence):
            if seat.visitor != OWNER:
                latest[seat.visitor.id] = seat
        return sorted(map(_describe, latest.values()), key=lambda learner: learner.name.casefold())

    def teachers_lab(self) -> Seat | None:
        labs = [seat for seat in self.seats.values() if seat.visitor == OWNER and seat.page.entry == "lab"]
        return max(labs, key=_presence, default=None)

    async def send_to_everyone(self) -> int:
        """Copy the teacher's experiment into every learner's lab. Returns how many have it now."""
        if (source := self.teachers_lab()) is None:
            raise InputError("Open your lab and set up the experiment there first.")
        self._handout = await source.keepsake()
        self._has_handout = set()
        for seat in sorted(self.seats.values(), key=_presence, reverse=True):
            if seat.connection and seat.visitor != OWNER:
                if seat.page.entry == "lab":
                    self._catch_up(seat)
                else:
                    seat.tell("Your teacher sent an experiment. It is waiting for you in the lab.")
        return len(self._has_handout)

    def _catch_up(self, seat: Seat) -> None:
        """Each learner gets the handout once, even one who comes late."""
        owed = self._handout and seat.visitor != OWNER and seat.visitor.id not in self._has_handout
        if owed and seat.page.entry == "lab":
            self._has_handout.add(seat.visitor.id)
            seat.hand(self._handout, "Your teacher sent this experiment. Undo brings back your own.")


def _presence(seat: Seat) -> tuple[bool, float]:
    return seat.connection is not None, seat.active_at


def _describe(seat: Seat) -> Learner:
    return Learner(
        name=seat.visitor.name,
        activity="away" if not seat.connection else "training" if seat.training else "connected",
        page=seat.page.entry,
        quiet_seconds=int(time.monotonic() - seat.active_at),
    )
