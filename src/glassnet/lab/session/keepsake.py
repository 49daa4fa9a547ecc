"""What the browser keeps, so that a restarted server loses nothing: the run, its pins and the user's rows."""

import hashlib
import zlib
from weakref import WeakKeyDictionary

from glassnet.data.limits import MAX_FILE_BYTES
from glassnet.errors import InputError
from glassnet.experiments import saved
from glassnet.experiments.replay import Bookmark
from glassnet.experiments.sources import Source
from glassnet.lab.session.bench import MOST_PINS, Bench

BUILT_IN = bytes(8)  # in place of a fingerprint

_FINGERPRINTS: WeakKeyDictionary[Source, bytes] = WeakKeyDictionary()  # a whole class shares one source


class Keepsakes:
    """Parts are "run" and "pin N". Each begins with the fingerprint that names the part holding its rows.

    The rows that the lab was started on need no part, because a restarted server reads them again.
    """

    def __init__(self, started_on: Source) -> None:
        self._started_on = started_on
        self._sources: WeakKeyDictionary[Source, bytes] = WeakKeyDictionary()
        self._pins: WeakKeyDictionary[Bookmark, bytes] = WeakKeyDictionary()

    def pack(self, bench: Bench) -> dict[str, bytes]:
        parts: dict[str, bytes] = {}
        present = bench.bookmark()
        parts["run"] = self._keep_rows(present, parts) + saved.pack_run(present)
        for number, pin in enumerate(bench.pins):
            if pin.bookmark not in self._pins:
                self._pins[pin.bookmark] = saved.pack_run(pin.bookmark)
            parts[f"pin {number}"] = self._keep_rows(pin.bookmark, parts) + self._pins[pin.bookmark]
        return parts

    def unpack(self, bench: Bench, parts: dict[str, bytes]) -> None:
        if "run" not in parts:
            raise InputError("The browser's copy of your experiment is incomplete, so it was not restored.")
        kept = [parts[name] for name in ("run", *(f"pin {n}" for n in range(MOST_PINS))) if name in parts]
        sources = {mark: self._source(mark, parts) for mark in {part[:8] for part in kept}}
        present, *pinned = (saved.unpack_run(part[8:], sources[part[:8]]) for part in kept)
        bench.open(present)
        for bookmark in pinned:
            bench.pin(bookmark)

    def _keep_rows(self, bookmark: Bookmark, parts: dict[str, bytes]) -> bytes:
        source = bookmark.source
        if not bookmark.experiment.data.own:
            return BUILT_IN
        if source is not self._started_on:
            if source not in self._sources:
                packed = saved.pack_source(source)
                self._sources[source], _FINGERPRINTS[source] = zlib.compress(packed, level=1), _digest(packed)
            parts[f"rows {_fingerprint(source).hex()}"] = self._sources[source]
        return _fingerprint(source)

    def _source(self, fingerprint: bytes, parts: dict[str, bytes]) -> Source | None:
        if fingerprint == BUILT_IN:
            return None
        if fingerprint == _fingerprint(self._started_on):
            return self._started_on
        if (part := parts.get(f"rows {fingerprint.hex()}")) is None:
            raise InputError("The file has changed since this tab last worked on it, so it starts afresh.")
        try:
            return saved.unpack_source(zlib.decompressobj().decompress(part, MAX_FILE_BYTES))
        except zlib.error:
            raise InputError("The browser's copy of your rows is damaged, so it was not restored.") from None


def _fingerprint(source: Source) -> bytes:
    if source not in _FINGERPRINTS:
        _FINGERPRINTS[source] = _digest(saved.pack_source(source))
    return _FINGERPRINTS[source]


def _digest(packed: bytes) -> bytes:
    return hashlib.sha256(packed).digest()[:8]
