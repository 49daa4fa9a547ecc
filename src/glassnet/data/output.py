"""Writing results without loss: whole files or none, and never over an input."""

import os
import secrets
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from glassnet.data.writing import clock, csv_text
from glassnet.errors import InputError

__all__ = ["check_output", "clock", "csv_text", "write_file", "write_folder"]

PathLike = str | os.PathLike[str]
Content = bytes | str | Iterable[bytes]  # whole, or a part at a time


def check_output(path: PathLike, inputs: Iterable[PathLike] = (), folder: bool = False) -> None:
    """Refuse an output that is one of the inputs, under any name, or that cannot be written."""
    path = Path(path)
    with _explained(path):
        for source in map(Path, inputs):
            if path.resolve().exists() and source.exists() and path.resolve().samefile(source):
                raise InputError(f'"{path}" is an input, and would be overwritten. Choose another --out.')
        if path.exists() and path.is_dir() != folder:
            found, wanted = ("a file", "a folder") if folder else ("a folder", "a file")
            raise InputError(f'"{path}" is {found}. Give --out the name of {wanted}.')
        start = path.resolve() if folder else path.resolve().parent
        home = next(place for place in (start, *start.parents) if place.exists())
        if not home.is_dir() or not os.access(home, os.W_OK):
            raise InputError(f'Cannot write "{path}": "{home}" is not a folder that you can write to.')


def write_file(path: PathLike, content: Content, *, inputs: Iterable[PathLike] = ()) -> None:
    """Write beside the target, then rename: a reader sees the old file or the new one, never a part."""
    path = Path(path)
    if path.is_char_device() or path.is_fifo():  # such as /dev/stdout, which must not be renamed over
        with _explained(path), path.open("wb") as stream:
            stream.writelines(_parts(content))
        return
    check_output(path, inputs)
    target = path.resolve()
    with _explained(path), _staging(target.parent) as stage:
        _write(stage / "new", content, like=target)
        (stage / "new").replace(target)


def write_folder(
    path: PathLike, files: Mapping[str, bytes | str], *, inputs: Iterable[PathLike] = ()
) -> None:
    """Write every file or none of them. Other files in the folder are kept.

    No system renames several files at once, so all the old ones leave before any new one arrives. A hard kill
    can then leave part of one result, but never parts of two. The last file named arrives last.
    """
    path, inputs = Path(path), list(inputs)
    check_output(path, inputs, folder=True)
    for name in files:
        check_output(path / name, inputs)
    target = path.resolve()
    exists = target.exists()
    with _explained(path), _staging(target if exists else target.parent) as stage:
        for name, content in files.items():
            _write(stage / "new" / name, content, like=target / name)
        if not exists:
            (stage / "new").rename(target)
            return
        old = [name for name in reversed(list(files)) if os.path.lexists(target / name)]
        with _uninterrupted():  # all is on disk, and only renames are left
            _move_all(
                [(target / name, stage / "old" / name) for name in old]
                + [(stage / "new" / name, target / name) for name in files]
            )


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """If one move fails, as it does on Windows for a file that is open, undo those before it."""
    with ExitStack() as undo:
        for source, destination in moves:
            destination.parent.mkdir(parents=True, exist_ok=True)
            source.replace(destination)
            undo.callback(destination.replace, source)
        undo.pop_all()


def _parts(content: Content) -> Iterable[bytes]:
    if isinstance(content, str):
        return [content.encode(errors="backslashreplace")]
    return [content] if isinstance(content, bytes) else content


def _write(path: Path, content: Content, like: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        if like.exists():
            shutil.copymode(like, path)  # a private file stays private
        file.writelines(_parts(content))
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _staging(parent: Path) -> Iterator[Path]:
    """A hidden folder on the target's own disk, where a rename is atomic."""
    stage = parent / f".glassnet-{secrets.token_hex(4)}.part"
    try:
        stage.mkdir(parents=True)
        yield stage
    finally:
        shutil.rmtree(stage, ignore_errors=True)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C and a polite kill until the block ends."""
    if threading.current_thread() is not threading.main_thread():  # signals only reach the main thread
        yield
        return
    held: list[int] = []
    stops = (signal.SIGINT, signal.SIGTERM)
    before = {stop: signal.signal(stop, lambda number, _: held.append(number)) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)
        for number in held:
            signal.raise_signal(number)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f'Cannot write "{path}": {error.strerror or error}. Try another place.') from error
