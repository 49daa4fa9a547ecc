"""Every compiler option, and the cache on disk.

A `kernel` is a plain function that is inlined where it is used. An `Entry` is compiled by itself, on first
use, and called through its address: from the training loop, or from Python with the GIL released.
So one compiled loop serves every network, and nobody waits for an operation that they do not use.
"""

import ctypes
import functools
import hashlib
import os
import tempfile
import typing
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

import numba
import platformdirs
from numba.core import config, types
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import register_jitable

from glassnet.engine.machine.host import CHECKED, LANES, padded
from glassnet.engine.machine.structs import Record, pointer_type

Function = TypeVar("Function", bound=Callable[..., Any])

# No exceptions and no reference counts. No fastmath either: it would hide NaN from the blow-up check.
_OPTIONS = {"error_model": "numpy", "_nrt": False}


def kernel(function: Function) -> Function:
    """Let compiled code call this function."""
    register_jitable(forceinline=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    return function


kernel(padded)


class Entry(Generic[Record]):
    """A compiled `function(record, count)`. Entries made by one factory need a `name` each."""

    def __init__(self, function: Callable[[Record, int], None], name: str | None = None) -> None:
        if name:
            function.__name__ = function.__qualname__ = name  # numba files its cache under this
        self.function = function
        self.__doc__ = function.__doc__

    @functools.cached_property
    def address(self) -> int:
        return int(self._compiled.address)

    def __call__(self, record: Record, count: int) -> None:
        self._call(ctypes.addressof(record), count)

    @functools.cached_property
    def _call(self) -> Callable[[int, int], None]:
        return ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_ssize_t)(self.address)

    @functools.cached_property
    def _compiled(self) -> Any:
        record = next(iter(typing.get_type_hints(self.function).values()))
        with global_compiler_lock:
            # numba has one setting for the cache's place, so it is borrowed and put back.
            theirs, config.CACHE_DIR = config.CACHE_DIR, str(cache_folder() or "")
            try:
                compile_as = numba.cfunc(
                    types.void(pointer_type(record), types.intp), cache=bool(config.CACHE_DIR), **_OPTIONS
                )
                return compile_as(self.function)
            finally:
                config.CACHE_DIR = theirs


Call = tuple[Entry[Any] | None, ctypes.Structure]
"""An entry, if there is anything to do, and the record to give it."""


@functools.cache
def cache_folder() -> Path | None:
    """A folder for this very source, or None if it cannot be written.

    numba would miss an edit to a kernel in another file, so the name is a hash of the whole engine.
    """
    digest = hashlib.sha256(f"{numba.__version__} {LANES} {CHECKED} {__file__}".encode())
    for file in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(file.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("glassnet")
    folder = Path(root, f"engine-{digest.hexdigest()[:16]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def are_cached(entries: Sequence[Entry[Any]]) -> bool:
    folder = cache_folder()
    names = " ".join(file.name for file in folder.rglob("*.nbi")) if folder else ""
    return all(f".{entry.function.__name__}-" in names for entry in entries)
