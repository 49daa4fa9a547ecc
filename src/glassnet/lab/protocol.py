"""What a session and a page say to each other, whatever carries it.

A message is a JSON header followed by binary buffers, so that a picture of the network's predictions
travels as the bytes that the engine wrote. `web/src/transport/wire.ts` is the other end.
"""

import json
import logging
import struct
from collections.abc import Callable
from functools import cache
from typing import Any, Protocol

import numpy as np
from pydantic import BaseModel
from pydantic_core import to_json

from glassnet.errors import InputError

Message = dict[str, Any]

MAX_HEADER_BYTES = 2**20
MAX_UPLOAD_BYTES = 100 * 2**20
FRAME_SECONDS = 1 / 60
FRAMES_IN_FLIGHT = 2  # one being drawn and one on its way, so the round trip does not halve the rate

_LENGTH = struct.Struct("<I")
_NARROWER = {"int64": "int32", "uint64": "uint32", "bool": "uint8", "float16": "float32"}


class Session(Protocol):
    """One learner's lab or lesson. It knows no transport, and is called by one thread at a time."""

    @property
    def busy(self) -> bool:
        """Whether it has work for `tick`."""

    def handle(self, command: Message) -> list[Message]:
        """Obey a command and return any replies."""

    def tick(self, budget: float) -> None:
        """Work for at most about `budget` seconds."""

    def frame(self) -> Message | None:
        """The newest state, or None if the last frame still holds."""

    def keepsake(self) -> dict[str, bytes]:
        """What the browser must keep to rebuild this session, in parts that change separately."""

    def restore(self, keepsake: dict[str, bytes]) -> None:
        """Take on the state in a keepsake, which may come from anyone."""


def notice(text: str) -> Message:
    """A sentence for the page to show."""
    return {"type": "notice", "text": text}


def pack(message: Message) -> bytes:
    """Header length, header, buffers. Each array is replaced in the header by where to find it."""
    buffers: list[memoryview] = []  # a large network's are many megabytes, so each is copied only once
    end = 0

    def lift(value: object) -> object:
        nonlocal end
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, memoryview):
            value = np.frombuffer(value, np.uint8)
        if not isinstance(value, np.ndarray):
            raise TypeError(f"A message cannot hold a {type(value).__name__}.")
        kind = _kind(value.dtype)
        buffers.append(np.ascontiguousarray(value, kind).data)
        start, end = end, end + buffers[-1].nbytes
        return {"$buffer": [kind, start, end]}

    header = to_json(_plain(message), fallback=lift, inf_nan_mode="null")
    return b"".join((_LENGTH.pack(len(header)), header, *buffers))


@cache  # NumPy is slow to name a type, and a frame holds dozens of arrays
def _kind(dtype: np.dtype[Any]) -> str:
    return _NARROWER.get(dtype.name, dtype.name)


def _plain(value: object) -> object:
    """Leave bytes and arrays for `lift`. On its own, JSON would make text of them."""
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, bytes):
        return memoryview(value)
    return value.model_dump() if isinstance(value, BaseModel) else value


def unpack(data: bytes) -> Message:
    """Read a packed message from anyone. Buffers of bytes become `bytes`, and others flat arrays."""
    length = int.from_bytes(data[: _LENGTH.size], "little")
    if length > MAX_HEADER_BYTES:
        raise InputError(f"That message is over the limit of {MAX_HEADER_BYTES // 2**20} MB.")
    body = memoryview(data)[_LENGTH.size + length :]
    read_up_to = 0

    def lower(fields: Message) -> object:
        nonlocal read_up_to
        if "$buffer" not in fields:
            return fields
        kind, start, end = fields["$buffer"]
        # Buffers may not overlap, or a short header could ask for a thousand copies of a large one.
        if not read_up_to <= start <= end <= len(body) or np.dtype(kind).kind not in "fiu":
            raise ValueError("a buffer lies outside the message")
        read_up_to = end
        return bytes(body[start:end]) if kind == "uint8" else np.frombuffer(body[start:end], kind)

    try:
        message = json.loads(data[_LENGTH.size : _LENGTH.size + length], object_hook=lower)
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError("That message is damaged, so nothing was changed.") from error
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise InputError("That message has no type, so nothing was changed.")
    return message


def guarded(work: Callable[[], list[Message]]) -> list[bytes]:
    """Pack the messages that some work returns. If it fails, the page is told and the session lives on."""
    try:
        return [pack(message) for message in work()]
    except InputError as error:
        return [pack(notice(str(error)))]
    except Exception:
        logging.getLogger("glassnet").exception("A session failed.")
        return [pack(notice("Something went wrong inside glassnet. Its terminal shows the details."))]


class Courier:
    """Runs a session for one page, and makes a frame only when the page has room for it.

    The page acknowledges each frame once drawn. So a slow tab gets fewer frames, each of them the newest.
    """

    def __init__(self, session: Session) -> None:
        self.session = session
        self.frames_sent = 0
        self.frames_drawn = 0
        self.changed = True  # since the session was last asked for a frame
        self._greeted = False  # a frame may build on the last, so a new page gets none until it has spoken
        self._halted = False  # a tick failed, and would fail again until a command changes something

    @property
    def busy(self) -> bool:
        return self.session.busy and not self._halted

    @property
    def frame_due(self) -> bool:
        return self._greeted and self.changed and self.frames_sent - self.frames_drawn < FRAMES_IN_FLIGHT

    def acknowledge(self) -> None:
        self.frames_drawn = min(self.frames_drawn + 1, self.frames_sent)

    def new_page(self) -> None:
        """Frames sent to an earlier page will never be acknowledged."""
        self.frames_drawn = self.frames_sent
        self._greeted = False

    def handle(self, command: Message) -> list[bytes]:
        self.changed, self._greeted, self._halted = True, True, False
        return guarded(lambda: self.session.handle(command))

    def restore(self, keepsake: object, *replies: Message) -> list[bytes]:
        """Load a keepsake into the session, and give these replies if that worked."""

        def work() -> list[Message]:
            if not isinstance(keepsake, dict) or not all(isinstance(p, bytes) for p in keepsake.values()):
                raise InputError("The copy of your work that this tab kept is damaged, so it was not opened.")
            self.session.restore(keepsake)
            return list(replies)

        self.changed, self._halted = True, False
        return guarded(work)

    def advance(self, budget: float) -> list[bytes]:
        """Let the session work for `budget` seconds, if any, then frame it if the page has room."""
        return guarded(lambda: self._advance(budget))

    def _advance(self, budget: float) -> list[Message]:
        if budget and self.busy:
            self._halted = True
            self.session.tick(budget)
            self.changed, self._halted = True, False
        if not self.frame_due:
            return []
        self.changed = False
        if (frame := self.session.frame()) is None:
            return []
        self.frames_sent += 1
        return [{**frame, "$ack": True}]
