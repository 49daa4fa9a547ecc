"""A finished study, and the files that it writes."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glassnet.data.columns import typed_frame
from glassnet.data.encoding import Encoding
from glassnet.data.options import ReadOptions
from glassnet.data.output import csv_text, write_folder
from glassnet.models.intervals import Intervals
from glassnet.models.model import Model
from glassnet.models.predicting import answers, predict_file
from glassnet.studies.contenders import Fitted, Material, Settings, fit
from glassnet.studies.findings import Findings
from glassnet.studies.folder import FILES, check_folder, numbered_folder
from glassnet.studies.rival_inputs import Inputs
from glassnet.studies.summary import Summary
from glassnet.studies.values import Floats
from glassnet.studies.workers import Job, quietly, work


@dataclass
class Rival:
    """A recommended model that is not the saved one. It is fitted only when first used."""

    name: str
    material: Material
    settings: Settings
    intervals: Intervals | None
    classes_: NDArray[Any]
    _fitted: Fitted | None = None

    def predict(self, inputs: Inputs) -> Floats:
        if self._fitted is None:
            rows = np.arange(len(self.material.y))
            with quietly():
                job = Job(self.name, lambda material: fit(material, self.name, rows, self.settings))
                self._fitted = work(job, self.material)
        return self._fitted.outputs(inputs)

    predict_proba = predict


@dataclass(frozen=True, repr=False, eq=False)
class Study:
    """What `gn.study` returns. In a notebook it shows its report."""

    summary: Summary
    findings: Findings
    predictions: pd.DataFrame  # held back
    model: Model  # the network, trained on every row
    example: Inputs
    rival: Rival | None = None

    @property
    def scores(self) -> pd.DataFrame:
        """A row for each contender: its interval by the study's metric, then every metric."""
        rows = {
            name: {"score": each.score, "low": each.interval[0], "high": each.interval[1], **each.scores}
            for name, each in self.summary.models.items()
        }
        return pd.DataFrame.from_dict(rows, orient="index")

    def predict(self, table: Any) -> pd.DataFrame:
        """The recommended model's predictions, with their intervals or chances, whichever model that is."""
        encoding = self.model.encoding
        if isinstance(encoding, Encoding):
            table = typed_frame(table, encoding.types, studied=encoding.signs)
            encoding.check_columns(table.columns)
            return answers(self._recommended(), table, self.rival).set_axis(table.index)
        return answers(self._recommended(), encoding.pixels(table), self.rival)

    def predict_file(self, data: Path, out: Path, options: ReadOptions | None = None) -> list[str]:
        """`predict` from file to file. Returns notes to show."""
        return predict_file(self._recommended(), data, out, options, stand_in=self.rival)

    def save(self, folder: str | Path | None = None, *, overwrite: bool = False) -> Path:
        """Write the report, the summary, the held-back predictions and the model: all of them, or none."""
        from glassnet.report.display import study_page

        summary = self.summary.model_dump_json(indent=2) + "\n"
        contents = (study_page(self), csv_text(self.predictions), self.model.to_bytes(), summary)
        folder = numbered_folder() if folder is None else Path(folder)
        check_folder(folder, overwrite)
        write_folder(folder, dict(zip(FILES, contents, strict=True)))
        return folder

    def _recommended(self) -> Model:
        if self.rival is None:
            return self.model
        return replace(self.model, name=self.rival.name, intervals=self.rival.intervals)

    def _repr_html_(self) -> str:
        from glassnet.report.display import study_html

        return study_html(self)

    def __repr__(self) -> str:
        verdict = self.summary.verdict
        return f"{verdict.headline} {verdict.text}\n\n{self.scores.to_string(float_format='{:.4g}'.format)}"
