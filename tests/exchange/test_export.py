"""Every export is really run, and must give the saved model's answers from raw columns."""

import ast
import json
import runpy
import subprocess
import sys

import numpy as np
import onnx
import onnxruntime
import pandas as pd
import pytest

import glassnet as gn
from glassnet.data.columns import epoch_seconds, label
from glassnet.data.encoding import PictureEncoding
from glassnet.data.encoding_fit import identity_encoding, plain_encoding
from glassnet.engine import ACTIVATIONS
from glassnet.models.targets import Classes, Numbers, Tags

FORMATS = ["onnx", "numpy", pytest.param("torch", marks=pytest.mark.torch)]
HOSTILE = ['"""\nraise SystemExit(3)\n"""', "'); import os #\\", "prediction", "Gather_9", "{0} \u2028 é"]


def trips(rows, seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "distance": random.gamma(2, 3, rows),
            "stops": random.integers(0, 5, rows).astype(float),
            "day": pd.Timestamp("1968-06-01") + pd.to_timedelta(random.integers(0, 10**8, rows), "s"),
            "at": pd.to_timedelta(random.integers(0, 86_400, rows), "s"),
            "city": random.choice(["Zürich", "None", "São Paulo", "007"], rows),
            "driver": random.choice([f"driver {n}" for n in range(40)], rows),
            "raining": random.choice(["Yes", "No"], rows),
        }
    )
    minutes = 3 * frame.distance + 5 * (frame.raining == "Yes") + frame.driver.str.len() + frame.stops
    return frame.mask(random.random(frame.shape) < 0.1), minutes


def new_trips():
    """Gaps in every column, unseen and respelled labels, and values far outside those studied."""
    frame = trips(60, 1)[0]
    frame.loc[0, ["city", "driver", "raining"]] = "Oslo", "nobody", "perhaps"
    frame.loc[1, ["city", "driver", "raining"]] = "ZÜRICH", "Driver 7", "true"
    frame.loc[2, ["distance", "day", "city"]] = 1e9, pd.Timestamp("2100-01-01"), "NA"
    frame.loc[3] = None
    return frame


def typed(frame):
    """Numbers with NaN for gaps, strings, and dates as epoch seconds."""

    def plain(column):
        if column.dtype.kind in "mM":
            return epoch_seconds(column)
        return column.to_numpy(float) if column.dtype.kind in "fi" else column.to_numpy(object, na_value="")

    return {name: plain(column) for name, column in frame.items()}


def run_export(model, to, given, folder):
    """The exported file's predictions, and its chances if it has any."""
    path = folder / ("model.onnx" if to == "onnx" else "exported.py")
    gn.export(model, to, path)
    if to == "onnx":
        onnx.checker.check_model(path, full_check=True)
        feeds = given if isinstance(given, dict) else {"pictures": given}
        return onnxruntime.InferenceSession(path).run(None, feeds)
    if to == "torch":
        pytest.importorskip("torch")
    code = runpy.run_path(str(path))
    return [code[name](given) for name in ("predict", "predict_proba") if name in code]


def assert_matches(model, to, rows, folder):
    model.save(folder / "model.glassnet")
    saved = gn.load(folder / "model.glassnet")
    predictions, *chances = run_export(saved, to, typed(rows) if hasattr(rows, "columns") else rows, folder)
    if saved.task == "regression":
        assert predictions.shape == saved.predict(rows).shape
        np.testing.assert_allclose(predictions, saved.predict(rows), rtol=1e-4, atol=1e-4)
    else:
        np.testing.assert_allclose(chances[0], saved.predict_proba(rows), atol=1e-4, rtol=0)
        assert list(map(label, predictions.ravel())) == list(map(label, saved.predict(rows).ravel()))


def stirred(network):
    """Untrained biases and gains are all alike, which would hide a wrong order."""
    network.parameters[:] += np.random.default_rng(0).normal(0, 0.1, network.parameter_count)
    return network


@pytest.fixture(scope="module")
def regressor():
    return gn.NetworkRegressor(random_state=0, epochs=8).fit(*trips(500, 0)).model_


@pytest.fixture(scope="module")
def classifier():
    frame, minutes = trips(500, 0)
    speed = pd.cut(minutes, [0, 22, 32, np.inf], labels=["quick", "so-so", "très lent"]).astype(str)
    return gn.NetworkClassifier(random_state=0, epochs=8).fit(frame, speed).model_


@pytest.mark.parametrize("to", FORMATS)
@pytest.mark.parametrize("kind", ["regressor", "classifier"])
def test_the_default_network_matches_on_raw_columns(kind, to, request, tmp_path):
    model = request.getfixturevalue(kind)
    assert {"expand", "embedding"} <= {layer.kind for layer in model.networks[0].layers}
    assert_matches(model, to, new_trips(), tmp_path)
    assert_matches(model, to, new_trips()[:1], tmp_path)


@pytest.mark.parametrize("to", FORMATS)
@pytest.mark.parametrize(
    ("target", "output", "width"),
    [
        (Numbers(center=(3.0,), scale=(2.0,), log_shift=1.0, low=5.0, high=30.0), "linear", 1),
        (Numbers(names=("a", "b"), center=(1.0, -4.0), scale=(2.0, 0.5)), "linear", 2),
        (Classes(labels=(False, True)), "sigmoid", 1),
        (Tags(names=("a", "b", "c")), "sigmoid", 3),
    ],
)
def test_the_labs_features_and_every_activation_and_target_match(target, output, width, to, tmp_path):
    derived = [("square", "stops"), ("product", "stops", "day"), ("sine", "at")]
    encoding = plain_encoding(trips(200, 0)[0], derived=derived, only_derived=["stops"])
    blocks = [gn.residual(gn.Dense(6, name), gn.Normalize()) for name in ACTIVATIONS]
    network = gn.network(encoding.width, [gn.Dense(6), *blocks, gn.Dense(width)], output=output)
    assert_matches(gn.Model(encoding, [stirred(network)], target), to, trips(60, 1)[0], tmp_path)


@pytest.mark.parametrize("to", FORMATS)
@pytest.mark.parametrize("convolves", [True, False])
def test_a_picture_model_matches(convolves, to, tmp_path):
    shape = (13, 11, 3)
    filters = [
        gn.Scale(),
        gn.Conv(4, 3, padding="same", activation="relu"),
        gn.residual(gn.Conv(4, padding=1), gn.Normalize("silu"), activation="tanh"),
        gn.MaxPool(2),
        gn.Conv(5, 2, stride=2, padding=1),
        gn.AveragePool(2, 1),
    ]
    layers = [*filters, gn.Flatten(), gn.Dense(4)] if convolves else [gn.Dense(4)]
    networks = [
        stirred(gn.network(shape if convolves else 429, layers, output="softmax", seed=seed))
        for seed in (0, 1)
    ]
    model = gn.Model(
        PictureEncoding(shape=shape, center=0.4, scale=0.3), networks, Classes(labels=(3, 5, 7, 9))
    )
    assert_matches(model, to, np.random.default_rng(0).random((9, *shape), np.float32), tmp_path)


@pytest.mark.parametrize("to", FORMATS)
def test_names_and_labels_stay_text(to, tmp_path):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({name: random.choice(HOSTILE, 30) for name in HOSTILE[:3]})
    frame[HOSTILE[3:]] = random.normal(size=(30, 2))
    encoding = plain_encoding(frame)
    frame = frame.replace({text: " ".join(text.split()) for text in HOSTILE})
    network = gn.mlp([encoding.width, 5], output="softmax")
    assert_matches(
        gn.Model(encoding, [network], Classes(name=HOSTILE[0], labels=HOSTILE)), to, frame, tmp_path
    )


@pytest.mark.parametrize("to", FORMATS)
def test_a_code_matches_whichever_side_lost_its_zeros(to, tmp_path):
    studied = ["01067", "2095", "008.40", "007", "07", "AB"]
    encoding = plain_encoding(pd.DataFrame({"zip": pd.Categorical(studied * 3)}))
    model = gn.Model(encoding, [stirred(gn.mlp([encoding.width, 1]))], Numbers())
    meant = {
        "1067": "01067",
        "1067.0": "01067",
        "02095": "2095",
        "8.4": "008.40",
        "7": "new",
        "001067": "new",
    }
    predictions = run_export(model, to, {"zip": np.array(list(meant), object)}, tmp_path)[0]
    np.testing.assert_allclose(predictions, model.predict({"zip": list(meant.values())}), rtol=1e-4)
    assert len(set(predictions)) == 4


@pytest.mark.parametrize("to", FORMATS)
def test_many_rows_match(classifier, to, tmp_path):
    assert_matches(classifier, to, trips(1300, 3)[0], tmp_path)


def test_an_onnx_file_has_an_input_per_column_and_the_prediction_first(classifier, tmp_path):
    gn.export(classifier, "onnx", tmp_path / "model.onnx")
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    kinds = ["tensor(double)"] * 4 + ["tensor(string)"] * 3
    assert [(each.name, each.type) for each in session.get_inputs()] == list(
        zip(new_trips(), kinds, strict=True)
    )
    assert [each.name for each in session.get_outputs()] == ["prediction", "probabilities"]
    assert json.loads(session.get_modelmeta().custom_metadata_map["outputs"]) == classifier.classes.tolist()


def test_the_numpy_file_needs_only_numpy_and_also_takes_a_frame(regressor, tmp_path):
    frame = new_trips()
    frame.loc[4, "city"] = "  são   PAULO "
    np.testing.assert_allclose(
        run_export(regressor, "numpy", frame, tmp_path)[0], regressor.predict(frame), 1e-4
    )
    tree = ast.parse((tmp_path / "exported.py").read_text(encoding="utf-8"))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert {name.name for node in imports for name in node.names} - sys.stdlib_module_names == {"numpy"}


@pytest.mark.torch
def test_the_torch_module_can_be_trained_further(regressor, tmp_path):
    torch = pytest.importorskip("torch")
    gn.export(regressor, "torch", tmp_path / "exported.py")
    module, (frame, minutes) = runpy.run_path(str(tmp_path / "exported.py"))["Model"](), trips(100, 2)
    optimizer, losses = torch.optim.Adam(module.parameters(), 1e-3), []
    for _ in range(10):
        optimizer.zero_grad()
        losses.append((module(frame)[:, 0] - torch.tensor(minutes.to_numpy())).square().mean())
        losses[-1].backward()
        optimizer.step()
    assert losses[-1] < losses[0]


def test_the_command_writes_a_file_that_runs_alone_and_never_replaces_its_model(glassnet, tmp_path):
    model = gn.Model(identity_encoding(["a", "b"]), [gn.mlp([2, 3, 1])], Numbers())
    model.save(tmp_path / "model.glassnet")
    assert glassnet("export", "model.glassnet", "--to", "numpy", "--out", "tiny.py").returncode == 0
    script = (
        "import sys, tiny; print(tiny.predict({'a': 1, 'b': 2})[0]); assert 'glassnet' not in sys.modules"
    )
    printed = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, check=True
    ).stdout
    assert float(printed) == pytest.approx(model.predict([[1, 2]])[0], abs=1e-4)
    for to, out, message in (("numpy", "model.glassnet", "is an input"), ("onx", "x", 'Did you mean "onnx"')):
        refused = glassnet("export", "model.glassnet", "--to", to, "--out", out)
        assert (refused.returncode, message in refused.stderr) == (2, True)
    assert (tmp_path / "model.glassnet").read_bytes() == model.to_bytes()
