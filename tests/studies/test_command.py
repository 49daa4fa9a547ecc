"""`glassnet study`, as a user runs it."""

import json
import re
import signal
import subprocess
import sys

import pandas as pd
import pytest

import glassnet as gn
from glassnet.cli import main
from tests.studies.tables import homes, rings

FILES = ["model.glassnet", "predictions.csv", "report.html", "study.json"]


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run the command in this process, in a folder that holds homes.csv: its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    homes(60).to_csv("homes.csv", index=False)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["glassnet", "study", *arguments])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_commute_needs_no_file_and_writes_four(glassnet, tmp_path):
    done = glassnet("study", "commute")
    assert done.returncode == 0, done.stderr
    assert all(name in done.stdout for name in ("baseline", "linear", "network", "booster", "recommended"))
    assert "Training" in done.stderr
    assert sorted(contents(tmp_path / "study-1")) == FILES
    assert gn.load(tmp_path / "study-1/model.glassnet").predict({"departure": "08:00", "raining": "no"}) > 45


def test_json_prints_the_summary_and_nothing_else(command, tmp_path):
    status, output, _ = command(
        "homes.csv", "--target", "rent", "--json", "--keep", "yearly", "--drop", "floor"
    )
    summary = json.loads(output)
    assert (status, summary) == (0, json.loads((tmp_path / "study-1/study.json").read_text("utf-8")))
    assert (summary["task"], summary["rows"], summary["metric"]) == ("regression", 60, "rmse")
    assert summary["features"] == ["size", "district", "yearly"]
    assert [entry["reason"] for entry in summary["left_out"]] == ["identifier", "asked"]
    assert summary["verdict"]["best"] in summary["verdict"]["tied"]


def test_predict_answers_with_the_recommended_model_in_the_files_own_labels(command):
    rings(150).to_csv("rings.csv", index=False)
    pd.DataFrame({"b": [0.1, 3], "a": [0, -2]}).to_csv("new.csv", index=False)
    status, output, _ = command("rings.csv", "--target", "inside", "--predict", "new.csv", "--positive", "no")
    answers = pd.read_csv("study-1/new_predictions.csv")
    assert status == 0 and "new_predictions.csv" in output
    assert answers["prediction"].tolist() == ["Yes", "No"]
    assert answers["probability_Yes"][0] > 0.8


def test_an_earlier_study_is_replaced_only_when_asked(command, tmp_path):
    study = ("homes.csv", "--target", "rent", "--folds", "2")
    command(*study)
    (tmp_path / "study-1/notes.txt").write_text("mine")
    first = contents(tmp_path / "study-1")
    status, _, errors = command(*study, "--seed", "1", "--out", "study-1")
    assert status == 2 and "--overwrite" in errors
    assert command(*study)[0] == 0 and sorted(contents(tmp_path / "study-2")) == FILES
    assert contents(tmp_path / "study-1") == first
    assert command(*study, "--seed", "1", "--out", "study-1", "--overwrite")[0] == 0
    second = contents(tmp_path / "study-1")
    assert second["notes.txt"] == b"mine" and second["study.json"] != first["study.json"]


def test_an_earlier_studys_new_predictions_are_kept_and_pointed_out(command, tmp_path):
    study = ("homes.csv", "--target", "rent", "--folds", "2", "--out", "out")
    assert command(*study, "--predict", "homes.csv")[0] == 0
    before = contents(tmp_path / "out")["new_predictions.csv"]
    status, _, notes = command(*study, "--seed", "1", "--overwrite")
    assert status == 0 and "not from this study" in " ".join(notes.split())
    assert contents(tmp_path / "out")["new_predictions.csv"] == before


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("50 lb,hill,2", "studied it in kg"), ("50 kg,hill,ground", '"ground"')],
)
def test_rows_that_cannot_be_predicted_are_refused_before_the_study(command, tmp_path, rows, cause):
    table = homes(60).assign(size=lambda rows: rows["size"].astype(str) + " kg")
    table.loc[0, "floor"] = None
    table.to_csv("homes.csv", index=False)
    (tmp_path / "new.csv").write_text(f"size,district,floor\n{rows}\n")
    status, _, errors = command("homes.csv", "--target", "rent", "--predict", "new.csv")
    assert status == 2 and cause in errors and "Training" not in errors
    assert sorted(contents(tmp_path)) == ["homes.csv", "new.csv"]


def test_an_input_is_never_overwritten(command, tmp_path):
    (tmp_path / "homes.csv").rename(tmp_path / "predictions.csv")
    status, _, errors = command("predictions.csv", "--target", "rent", "--out", ".", "--overwrite")
    assert status == 2 and "is an input" in errors


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process.")
@pytest.mark.parametrize("lengthy", ["--tune", "--folds=100"])
def test_ctrl_c_leaves_nothing_behind(tmp_path, lengthy):
    homes(300).to_csv(tmp_path / "homes.csv", index=False)
    arguments = [sys.executable, "-m", "glassnet", "study", "homes.csv", "--target", "rent", lengthy]
    with subprocess.Popen(arguments, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as running:
        next(line for line in running.stderr if re.match("(Tuning|Training): [1-9]", line))
        running.send_signal(signal.SIGINT)
        errors = running.stderr.read()
    assert running.returncode == 130 and "Traceback" not in errors
    assert list(contents(tmp_path)) == ["homes.csv"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "glassnet study commute"),
        ("homes.csv", "district"),
        ("gone.csv --target rent", "gone.csv"),
        ("empty.csv --target rent", "empty"),
        ("comute", "commute"),
        ("homes.csv --target rant", 'Did you mean "rent"'),
        ("homes.csv --target district --task regression", "holds labels"),
        ("homes.csv --target home_id", "60 classes"),
        ("homes.csv --target rent --drop flor", 'Did you mean "floor"'),
        ("homes.csv --target rent --drop rent", "is the target"),
        ("homes.csv --target rent --drop size --drop district --drop floor", "No usable feature"),
        ("homes.csv --target rent --task sorting", "regression"),
        ("homes.csv --target rent --split random", "shuffled"),
        ("homes.csv --target rent --time district", "--time needs"),
        ("homes.csv --target rent --group nobody", '"nobody"'),
        ("homes.csv --target rent --folds 1", "--folds"),
        ("homes.csv --target rent --metric auc", "rmse"),
        ("homes.csv --target rent --positive high", "two classes"),
        ("homes.csv --target rent --type size", "--type"),
        ("homes.csv --target rent --seed -1", "--seed"),
        ("homes.csv --target rent --jobs 0", "--jobs"),
        ("homes.csv --target rent --predict gone.csv", "gone.csv"),
        ("homes.csv --target rent --predict sizes.csv", '"district"'),
        ("homes.csv --target rent --out homes.csv", "homes.csv"),
    ],
)
def test_bad_input_exits_2_with_the_cause_and_writes_nothing(command, tmp_path, arguments, cause):
    (tmp_path / "empty.csv").touch()
    (tmp_path / "sizes.csv").write_text("size,floor\n50,2\n")
    status, output, errors = command(*arguments.split())
    assert (status, output) == (2, "")
    assert cause in errors and "Training" not in errors
    assert sorted(contents(tmp_path)) == ["empty.csv", "homes.csv", "sizes.csv"]
