"""The folder that a study is written to."""

from collections.abc import Collection
from pathlib import Path

from glassnet.data.output import check_output
from glassnet.errors import InputError

FILES = ("report.html", "predictions.csv", "model.glassnet", "study.json")  # the last vouches for the rest
NEW_PREDICTIONS = "new_predictions.csv"


def numbered_folder() -> Path:
    """`study-1`, or one past the highest number so far, so that the newest always sorts last."""
    endings = [path.name.removeprefix("study-") for path in Path().glob("study-*")]
    return Path(f"study-{1 + max((int(ending) for ending in endings if ending.isdecimal()), default=0)}")


def check_folder(
    folder: Path, overwrite: bool, inputs: Collection[Path] = (), predicting: bool = False
) -> None:
    """Refuse a folder in which writing would fail, or would cost an input or an earlier result."""
    check_output(folder, inputs, folder=True)
    paths = [folder / name for name in (*FILES, *([NEW_PREDICTIONS] if predicting else []))]
    for path in paths:
        check_output(path, inputs)
    if not overwrite and (taken := [path.name for path in paths if path.exists()]):
        raise InputError(
            f'"{folder}" already holds a study ({taken[0]}). Choose another --out, or add --overwrite.'
        )
