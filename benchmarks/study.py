"""Whole studies, timed from the command line with the report included, beside a scikit-learn script.

    python benchmarks/study.py [TABLES]            # the time limits, the script, and one core against two
    python benchmarks/study.py [TABLES] --long     # adds the tables on which the script takes longest
    python benchmarks/study.py --only wide         # the tables whose names hold this word
    python benchmarks/study.py --scaling 100000    # time and memory at this many rows, and ten times as many

TABLES is a folder that holds telco_churn.csv, bike_hour.csv and letters.csv. The other tables are made here.
The script only cross-validates a dummy, a linear model, an MLP and a booster, with defaults, on all cores.
Memory is the peak, summed over a command's processes.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import psutil

SCRIPT = """
import sys, pandas as pd
from sklearn import compose, dummy, ensemble, impute, linear_model, neural_network, preprocessing
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline

path, target, *drop = sys.argv[1:]
X = pd.read_csv(path, na_values=[" "]).drop(columns=drop)
y, numbers = X.pop(target), X.select_dtypes("number").columns
prepare = compose.make_column_transformer(
    (make_pipeline(impute.SimpleImputer(strategy="median"), preprocessing.StandardScaler()), numbers),
    remainder=preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False),
)
if y.dtype.kind in "if":
    y, scoring = (y - y.mean()) / y.std(), "neg_root_mean_squared_error"
    models = [dummy.DummyRegressor(), linear_model.Ridge(), neural_network.MLPRegressor(random_state=0),
              ensemble.HistGradientBoostingRegressor()]
else:
    scoring = "neg_log_loss"
    models = [dummy.DummyClassifier(), linear_model.LogisticRegression(),
              neural_network.MLPClassifier(random_state=0), ensemble.HistGradientBoostingClassifier()]
folds = KFold(5, shuffle=True, random_state=0)
for model in models:
    print(cross_val_score(make_pipeline(prepare, model), X, y, cv=folds, scoring=scoring, n_jobs=-1).mean())
"""
# A table's target, the columns that the script must be told to drop, and the study's limit in seconds.
REAL = {
    "telco_churn.csv": ("Churn", ["customerID"], 15),
    "bike_hour.csv": ("cnt", ["instant", "dteday", "casual", "registered"], None),
    "letters.csv": ("letter", [], None),
}


class Shape(NamedTuple):
    """A generated table. Its target has curves and noise, and follows only a few of the columns."""

    kind: str
    rows: int
    classes: int = 0
    numbers: int = 15  # one has gaps
    labels: tuple[int, ...] = (3, 5, 8, 20)  # of each category

    @property
    def name(self):
        return f"{self.kind} {self.rows:,}"


SHAPES = [
    Shape("numbers", 1000),
    Shape("two classes", 1000, classes=2),
    Shape("wide: 500 columns", 1000, numbers=496),
    Shape("30 categories", 1000, numbers=6, labels=(50, 100, 300) * 10),
    Shape("100 classes", 1000, classes=100),
    Shape("numbers", 5000),
    Shape("two classes", 5000, classes=2),
    Shape("wide: 200 columns", 5000, numbers=196),
    Shape("1,000 labels", 5000, numbers=6, labels=(1000, 5, 100)),
    Shape("30 classes", 5000, classes=30),
]
LONG_SHAPES = [
    Shape("100 classes", 5000, classes=100),
    Shape("numbers", 20_000),
    Shape("3,000 labels", 20_000, numbers=6, labels=(3000, 5, 100)),
    Shape("two classes", 100_000, classes=2),
]


def make_table(folder, shape):
    rows, random = shape.rows, np.random.default_rng(shape.rows)
    x = random.normal(size=(shape.numbers, rows))
    codes = random.integers(np.array(shape.labels)[:, None], size=(len(shape.labels), rows))
    y = 2 * np.sin(x[0]) + x[1] * x[2] + np.abs(x[3]) + codes[1] % 5 / 2 + random.normal(size=rows)
    if shape.classes > 2:  # each class is a cloud about its own centre
        y = random.integers(shape.classes, size=rows)
        x[:6] += 1.5 * random.normal(size=(6, shape.classes))[:, y]
        y = np.char.add("class ", y.astype(str))
    else:
        y = np.where(y > 2, "yes", "no") if shape.classes else y.round(3)
    x[4, random.random(rows) < 0.1] = np.nan
    table = {f"number {index}": values.round(3) for index, values in enumerate(x)}
    table |= {f"kind {index}": np.char.add("k", each.astype(str)) for index, each in enumerate(codes)}
    pd.DataFrame(table | {"y": y}).to_csv(folder / "table.csv", index=False)
    return folder / "table.csv"


def measure(*arguments):
    """The seconds that a Python command takes, and its peak memory in GB."""
    start, peak, family = time.perf_counter(), 0, []
    with tempfile.TemporaryFile() as log:
        running = psutil.Popen([sys.executable, *map(str, arguments)], stdout=log, stderr=subprocess.STDOUT)
        for look in count():
            if running.poll() is not None:
                break
            with suppress(psutil.NoSuchProcess):
                if look % 25 == 0:  # finding the workers is too slow to do at every look
                    family = [running, *running.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            time.sleep(0.02)
        log.seek(0)
        if running.returncode:
            sys.exit(log.read().decode())
    return time.perf_counter() - start, peak / 1e9


def study(folder, path, target):
    return measure(
        "-m", "glassnet", "study", path, "--target", target, "--out", folder / "out", "--overwrite"
    )


def whole_jobs(folder, tables, long, only):
    print(f"{'table, rows':26}   study   memory  limit   script   memory  script/study")
    for shape in SHAPES + LONG_SHAPES * long:
        if only in shape.name:
            small = shape.rows <= 1000
            race(
                folder,
                shape.name,
                make_table(folder, shape),
                "y",
                None if small else [],
                5 if small else None,
            )
    for name, about in REAL.items() if tables else ():
        if only in name and (long or name != "letters.csv"):
            race(folder, name, tables / name, *about)
    print("From 5,000 rows up, script/study should be over 1.")


def race(folder, name, path, target, drop, limit):
    """Print one table's line. With None to drop, the script is not run."""
    seconds, memory = study(folder, path, target)
    line = f"{name:26}{seconds:6.1f} s{memory:6.2f} GB" + (f"{limit:5} s" if limit else " " * 7)
    if drop is not None:
        script, memory = measure("-c", SCRIPT, path, target, *drop)
        line += f"{script:7.1f} s{memory:6.2f} GB{script / seconds:14.2f}"
    print(line, flush=True)


def two_cores(folder):
    import glassnet as gn

    table, seconds = gn.read_table(make_table(folder, Shape("numbers", 20_000))), {}
    gn.study("commute")
    for jobs in (1, 2):
        marks = [time.perf_counter()]

        def mark(done, total, doing, marks=marks):
            if doing == "Training" and done in (0, total):
                marks.append(time.perf_counter())

        gn.study(table, "y", jobs=jobs, progress=mark)
        seconds[jobs] = np.array([marks[2] - marks[1], time.perf_counter() - marks[0]])
    folds, whole = seconds[1] / seconds[2]
    print(f"\nTwo cores against one at 20,000 rows: folds {folds:.2f}x (target 1.8), gn.study {whole:.2f}x.")


def scaling(folder, rows):
    small, large = (
        np.array(study(folder, make_table(folder, Shape("numbers", size)), "y")) for size in (rows, 10 * rows)
    )
    for size, (seconds, memory) in ((rows, small), (10 * rows, large)):
        print(f"{size:10,} rows {seconds:7.1f} s {memory:6.2f} GB")
    print("Time grew {:.1f}x and memory {:.1f}x. The limits are 10x, and 4 GB.".format(*large / small))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", type=Path, nargs="?")
    parser.add_argument("--long", action="store_true")
    parser.add_argument("--only", default="", metavar="WORD")
    parser.add_argument("--scaling", type=int, metavar="ROWS")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        study(folder, "commute", "minutes")  # compile the kernels, if this is the first run
        if arguments.scaling:
            scaling(folder, arguments.scaling)
        else:
            whole_jobs(folder, arguments.tables, arguments.long, arguments.only)
            if not arguments.only:
                two_cores(folder)


if __name__ == "__main__":
    main()
