"""An output is whole or absent, never replaces an input, and is only text to a spreadsheet."""

import csv
import errno
import io
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glassnet import InputError
from glassnet.data.output import csv_text, write_file, write_folder


def visible(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if not path.name.startswith(".")}


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_full_disk_or_ctrl_c_leaves_the_earlier_result(failure, raised, tmp_path, monkeypatch):
    write_folder(tmp_path, {"a": "old", "b": "old"})
    synced = []

    def fail_after_the_first(descriptor):
        synced.append(descriptor)
        if len(synced) > 1:
            raise failure

    monkeypatch.setattr(os, "fsync", fail_after_the_first)
    for folder in (tmp_path, tmp_path / "fresh"):
        with pytest.raises(raised):
            write_folder(folder, {"a": "new", "b": "new"})
    with pytest.raises(raised):
        write_file(tmp_path / "a", "new")
    assert (visible(tmp_path), len(list(tmp_path.iterdir()))) == ({"a": "old", "b": "old"}, 2)


def test_a_kill_while_writing_leaves_the_earlier_result(tmp_path):
    write_folder(tmp_path, {"a": "old", "b": "old"})
    script = (
        "import os; from glassnet.data.output import write_folder;"
        "os.fsync = lambda descriptor: os._exit(9); write_folder('.', {'a': 'new', 'b': 'new'})"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 9
    assert visible(tmp_path) == {"a": "old", "b": "old"}


@pytest.mark.parametrize("renames", range(4))
def test_a_kill_between_renames_mixes_no_results_and_loses_no_file(renames, tmp_path):
    write_folder(tmp_path, {"a": "old", "b": "old"})
    script = (
        "import itertools, os, pathlib; from glassnet.data.output import write_folder;"
        "count, replace = itertools.count(), pathlib.Path.replace;"
        f"pathlib.Path.replace = lambda *paths: os._exit(9) if next(count) == {renames} else replace(*paths);"
        "write_folder('.', {'a': 'new', 'b': 'new'})"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 9
    left = visible(tmp_path)
    assert len(set(left.values())) <= 1
    assert ("b" in left) == (renames == 0)
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()].count("old") == 2


@pytest.mark.parametrize("locked", ["a", "b"])
def test_a_file_that_cannot_be_moved_leaves_the_earlier_result(locked, tmp_path, monkeypatch):
    write_folder(tmp_path, {"a": "old", "b": "old"})
    replace = Path.replace

    def refuse(source, destination):
        if tmp_path / locked in (source, destination):
            raise PermissionError(errno.EACCES, "In use")
        return replace(source, destination)

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(InputError, match="In use"):
        write_folder(tmp_path, {"a": "new", "b": "new"})
    assert visible(tmp_path) == {"a": "old", "b": "old"}


def test_ctrl_c_between_renames_does_not_mix_two_results(tmp_path, monkeypatch):
    write_folder(tmp_path, {"a": "old", "b": "old", "mine": "kept"})
    replace = Path.replace
    monkeypatch.setattr(Path, "replace", lambda *paths: (replace(*paths), signal.raise_signal(signal.SIGINT)))
    with pytest.raises(KeyboardInterrupt):
        write_folder(tmp_path, {"a": "new", "b": "new"})
    assert visible(tmp_path) == {"a": "new", "b": "new", "mine": "kept"}


def test_an_input_is_never_overwritten_under_any_name(tmp_path):
    source = tmp_path / "data.csv"
    source.write_text("precious")
    (tmp_path / "alias.csv").hardlink_to(source)
    for name in ("data.csv", "alias.csv", f"../{tmp_path.name}/data.csv", "new/../data.csv"):
        with pytest.raises(InputError, match="is an input"):
            write_file(tmp_path / name, "x", inputs=[source])
    with pytest.raises(InputError, match="is an input"):
        write_folder(tmp_path, {"data.csv": "x"}, inputs=[source])
    assert source.read_text() == "precious"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no cap on a file's size")
def test_a_write_that_really_runs_out_of_room_is_explained_and_loses_nothing(tmp_path):
    write_file(tmp_path / "a", "old")
    script = (
        "import resource; from glassnet.data.output import write_file;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)); write_file('a', 'new' * 1000)"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert 'InputError: Cannot write "a"' in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@settings(max_examples=100)
@given(
    st.lists(st.text('=+-@1.a ,"\n\t', max_size=4), min_size=1, max_size=3),
    st.sampled_from([object, "string"]),
)
def test_any_text_comes_back_as_it_was_or_behind_an_apostrophe(texts, dtype):
    frame = pd.DataFrame({"a": pd.Series(texts, dtype=dtype), "b": 1})
    cells = [row[0] for row in csv.reader(io.StringIO(csv_text(frame), newline=""))][1:]
    assert [cell.removeprefix("'") for cell in cells] == texts
    for cell in map(str.strip, cells):
        assert not cell.startswith(("=", "@"))
        assert not (cell.startswith(("+", "-")) and re.search(r"[=@\"]|^.a", cell))


def test_each_type_is_written_plainly():
    frame = pd.DataFrame(
        {
            "chance": np.array([0.1, np.nan], np.float32),
            "day": pd.to_datetime(["2024-01-31", None]),
            "at": pd.to_timedelta(["06:30:00", None]),
            "ok": [True, False],
        }
    )
    assert csv_text(frame) == "chance,day,at,ok\n0.1,2024-01-31,06:30:00,True\n,,,False\n"


def test_formulas_are_escaped_and_negative_numbers_are_not():
    formulas = ["=1+1", "@SUM(A1)", "-2+3", "+cmd|x", "\t=1", "-1+A1"]
    numbers = ["-5", "-1,5", "-2e-3", "-$4", "-3%", "+7"]
    frame = pd.DataFrame({"=name": formulas, "text": numbers, "number": -1.5, "return": "a\r=1"})
    header, *rows = csv.reader(io.StringIO(csv_text(frame), newline=""))
    assert header == ["'=name", "text", "number", "return"]
    assert rows == [[f"'{f}", n, "-1.5", "a\n=1"] for f, n in zip(formulas, numbers, strict=True)]
