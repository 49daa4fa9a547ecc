"""Time each library feature and command on five shapes of table, each in a fresh process.

    python benchmarks/interfaces.py [--only WORD ...] [--tables NAME ...] [--jobs N]

A cell gives CPU seconds and the process's peak memory in MB. A command's time includes starting Python; a
library call's leaves out imports and loading the kernels. Peers are indented. It needs Linux or macOS.
"""

import argparse
import multiprocessing
import os
import resource
import runpy
import subprocess
import sys
import tempfile
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import glassnet as gn


class Shape(NamedTuple):
    rows: int
    numbers: int
    labels: tuple[int, ...]  # in each column of categories
    classes: int  # 0 to predict a number


TABLES = {
    "small": Shape(500, 8, (3, 12), 0),
    "600 columns": Shape(2000, 550, (4,) * 50, 0),
    "5,000 categories": Shape(20_000, 8, (1000, 3000, 5000), 2),
    "100 classes": Shape(10_000, 16, (3, 12), 100),
    "200,000 rows": Shape(200_000, 16, (3, 12, 200), 0),
}
PEER_EPOCHS = 10
_MB = 2**20 if sys.platform == "darwin" else 2**10  # in the units of ru_maxrss
_PRELOADED = [
    "glassnet.models.estimators",
    "glassnet.data.reader",
    "sklearn.neural_network",
    "sklearn.compose",
]


def make_table(shape):
    """Numbers, some with gaps, categories and a date, with a target that depends on a few of them."""
    import numpy as np
    import pandas as pd

    random = np.random.default_rng(0)
    numbers = random.normal(size=(shape.rows, shape.numbers)).round(4)
    signal = numbers[:, 0] * numbers[:, 1] + numbers[:, 2] + random.normal(0, 0.1, shape.rows)
    numbers[:, 3::10][random.random(shape.rows) < 0.05] = np.nan
    columns = {f"number {place}": column for place, column in enumerate(numbers.T)}
    for place, count in enumerate(shape.labels):
        codes = random.integers(count, size=shape.rows)
        columns[f"kind {place}"] = np.array([f"Kind {code}" for code in range(count)])[codes]
        signal += codes % 3 * (place < 2)
    columns["day"] = np.datetime64("2020-01-01") + random.integers(1000, size=shape.rows)
    columns["target"] = signal.round(3)
    if shape.classes:
        columns["target"] = [f"class {code}" for code in pd.qcut(signal, shape.classes, labels=False)]
    return pd.DataFrame(columns)


class Job:
    """One table's files, and what a feature needs before its clock starts."""

    def __init__(self, folder, shape):
        self.folder, self.shape = folder, shape
        self.csv, self.saved = folder / "table.csv", folder / "model.glassnet"

    @cached_property
    def table(self):
        import pandas as pd

        frame = pd.read_csv(self.csv, parse_dates=["day"])
        return frame.drop(columns="target"), frame["target"]

    @cached_property
    def arrays(self):
        """The numbers alone, and the target as the engine takes it."""
        X, y = self.table
        return X.select_dtypes("number").fillna(0).to_numpy(), y.factorize()[0] if self.shape.classes else y

    def estimator(self, **settings):
        return (gn.NetworkClassifier if self.shape.classes else gn.NetworkRegressor)(
            random_state=0, **settings
        )

    def mlp(self, epochs):
        from sklearn.neural_network import MLPClassifier, MLPRegressor

        return (MLPClassifier if self.shape.classes else MLPRegressor)(max_iter=epochs, random_state=0)

    def pipeline(self, epochs):
        """What a scikit-learn user would write. It passes over the date."""
        from sklearn.compose import make_column_transformer
        from sklearn.impute import SimpleImputer
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import OneHotEncoder, StandardScaler

        X = self.table[0]
        columns = make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), list(X.filter(like="number"))),
            (OneHotEncoder(handle_unknown="ignore"), list(X.filter(like="kind"))),
        )
        return make_pipeline(columns, self.mlp(epochs))

    def network(self):
        output = "softmax" if self.shape.classes else "linear"
        return gn.mlp([self.shape.numbers, 64, 64, self.shape.classes or 1], output=output, seed=0)

    def exported(self, to):
        path = self.folder / f"{os.getpid()}.{'onnx' if to == 'onnx' else 'py'}"
        gn.export(gn.load(self.saved), to, path)
        return path


def prepare(job):
    make_table(job.shape).to_csv(job.csv, index=False)
    job.estimator(epochs=1).fit(*job.table).model_.save(job.saved)


# Each feature gets ready, and returns the call to time.


def read_table(job):
    return lambda: gn.read_table(job.csv)


def pandas_read_csv(job):
    import pandas as pd

    return lambda: pd.read_csv(job.csv)


def fit(job):
    estimator, (X, y) = job.estimator(), job.table
    return lambda: estimator.fit(X, y)


def pipeline_fit(job):
    pipeline, (X, y) = job.pipeline(PEER_EPOCHS), job.table
    return lambda: pipeline.fit(X, y)


def partial_fit(job):
    X, y = job.table
    estimator = job.estimator()
    classes = {"classes": y.unique()} if job.shape.classes else {}
    return lambda: [
        estimator.partial_fit(X[at : at + 50], y[at : at + 50], **classes) for at in range(0, 500, 50)
    ]


def predict(job):
    model, (X, _) = gn.load(job.saved), job.table
    return lambda: model.predict(X)


def pipeline_predict(job):
    X, y = job.table
    pipeline = job.pipeline(1).fit(X[:20_000], y[:20_000])
    return lambda: pipeline.predict(X)


def predict_rows(job):
    model, (X, _) = gn.load(job.saved), job.table
    rows = [X[at : at + 1] for at in range(100)]
    return lambda: [model.predict(row) for row in rows]


def predict_batches(job):
    model, (X, _) = gn.load(job.saved), job.table
    batches = [X[at : at + 10] for at in range(0, 100, 10)]
    return lambda: [model.predict(batch) for batch in batches]


def doubts(job):
    model, (X, _) = gn.load(job.saved), job.table
    return lambda: (
        model.unusual(X),
        model.predict_interval(X) if model.intervals else model.predict_proba(X),
    )


def save_and_load(job):
    return lambda: gn.load(job.saved).save(job.folder / "again.glassnet")


def export_all(job):
    import onnx  # noqa: F401

    model = gn.load(job.saved)
    return lambda: [gn.export(model, to, job.folder / f"out.{to}") for to in ("onnx", "numpy", "torch")]


def run_onnx(job):
    import onnxruntime

    path, (X, _) = job.exported("onnx"), job.table
    given = {name: column.to_numpy() for name, column in X.items()}
    given["day"] = given["day"].astype("datetime64[s]").astype(float)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return lambda: onnxruntime.InferenceSession(path, options).run(None, given)


def run_numpy(job):
    path, (X, _) = job.exported("numpy"), job.table
    return lambda: runpy.run_path(path)["predict"](X)


def run_torch(job):
    import torch  # noqa: F401

    path, (X, _) = job.exported("torch"), job.table
    return lambda: runpy.run_path(path)["predict"](X)


def import_scikit_learn(job):
    X, y = job.arrays
    guest = job.mlp(1).fit(X[:2000], y[:2000])
    return lambda: gn.import_model(guest).predict(X)


def import_torch(job):
    from torch import nn

    X, _ = job.arrays
    guest = nn.Sequential(nn.Linear(X.shape[1], 100), nn.ReLU(), nn.Linear(100, job.shape.classes or 1))
    return lambda: gn.import_model(guest).predict(X)


def gradients(job):
    network, (X, y) = job.network(), job.arrays
    return lambda: (
        gn.trace(network, X, y).weight_gradients,
        gn.nudge(network, X, y, 0),
        gn.sensitivity(network, X, 0),
    )


def displays(job):
    import glassnet.report.display  # noqa: F401

    X, y = job.arrays
    run = gn.train(job.network(), X, y, epochs=1)
    shown = (run, run.network, gn.trace(run.network, X, y))
    return lambda: [each._repr_html_() for each in shown]


def plots(job):
    import matplotlib.pyplot  # noqa: F401

    X, y = job.arrays
    run = gn.train(job.network(), X, y, epochs=1)
    flat = gn.mlp([2, 8, job.shape.classes or 1], output=run.network.output, seed=0)
    drawings = [
        lambda: gn.plots.loss(run),
        lambda: gn.plots.network(run.network),
        lambda: gn.plots.weights(run.network),
        lambda: gn.plots.surface(flat, X[:, :2], y),
    ]
    if job.shape.classes:
        drawings.append(lambda: gn.plots.confusion(y, y[::-1]))
    return lambda: [draw().figure.savefig(job.folder / "plot.png") for draw in drawings]


FEATURES = {
    "read_table": read_table,
    "  pandas.read_csv": pandas_read_csv,
    "fit": fit,
    f"  scikit-learn's MLP pipeline, {PEER_EPOCHS} epochs of its 200": pipeline_fit,
    "partial_fit, 10 times on 50 rows": partial_fit,
    "predict": predict,
    "  the pipeline's predict": pipeline_predict,
    "predict, 100 times on one row": predict_rows,
    "predict, 10 times on 10 rows": predict_batches,
    "intervals or chances, and unusual": doubts,
    "load and save": save_and_load,
    "export, in all three formats": export_all,
    "run the ONNX export": run_onnx,
    "run the NumPy export": run_numpy,
    "run the PyTorch export": run_torch,
    "import from scikit-learn, and predict": import_scikit_learn,
    "import from PyTorch, and predict": import_torch,
    "trace, nudge and sensitivity": gradients,
    "displays of a run, network and trace": displays,
    "plots, saved as PNG": plots,
}
COMMANDS = {
    "glassnet columns": lambda job: ["columns", job.csv],
    "glassnet predict": lambda job: ["predict", job.saved, job.csv, "--out", job.folder / "answers.csv"],
    "glassnet export": lambda job: ["export", job.saved, "--to", "numpy", "--out", job.folder / "command.py"],
}


def measure(feature, job):
    from glassnet.engine import prepare as load_kernels

    warnings.simplefilter("ignore")  # the peer stops before it converges
    load_kernels()
    call = feature(job)
    started = time.process_time()
    call()
    return time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _MB


def in_fresh_process(work, *arguments):
    with multiprocessing.get_context("forkserver").Pool(1) as pool:
        return pool.apply(work, arguments)


def cell(name, job):
    if name in FEATURES:
        seconds, peak = in_fresh_process(measure, FEATURES[name], job)
    else:
        command = [sys.executable, "-m", "glassnet", *COMMANDS[name](job)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            errors = process.stderr.read().decode()
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{name} failed: {errors}")
        seconds, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / _MB
    return f"{seconds:.3f} ({peak:.0f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", default=[""], help="features with one of these in their names")
    parser.add_argument("--tables", nargs="+", default=[""], help="tables with one of these in their names")
    parser.add_argument("--jobs", type=int, default=2, help="processes at a time")
    arguments = parser.parse_args()
    names = [name for name in (*FEATURES, *COMMANDS) if any(word in name for word in arguments.only)]
    tables = [name for name in TABLES if any(word in name for word in arguments.tables)]
    os.environ |= {"OMP_NUM_THREADS": "1", "MPLBACKEND": "agg"}  # idle threads would spin, and be counted
    multiprocessing.set_forkserver_preload(_PRELOADED)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(arguments.jobs) as threads:
        jobs = [Job(Path(tempfile.mkdtemp(dir=folder)), TABLES[name]) for name in tables]
        list(threads.map(lambda job: in_fresh_process(prepare, job), jobs))
        print(f"| CPU seconds (peak MB) | {' | '.join(tables)} |\n|{'---|' * (len(tables) + 1)}")
        rows = {name: [threads.submit(cell, name, job) for job in jobs] for name in names}
        for name, cells in rows.items():
            print(f"| {name} | {' | '.join(each.result() for each in cells)} |", flush=True)


if __name__ == "__main__":
    main()
