"""Opening tables, models and networks made elsewhere, and taking the work away again."""

import runpy

import numpy as np
import pandas as pd
import pytest
from sklearn.neural_network import MLPRegressor

import glassnet as gn
from glassnet.data.options import ReadOptions
from glassnet.lab.session.plane import plane_of
from tests.lab.driver import Driver
from tests.lab.tables import rides


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rides().to_csv("rides.csv", index=False)
    return tmp_path / "rides.csv"


def test_leaks_and_identifiers_are_left_out_with_a_reason_and_can_be_taken_back(table):
    lab = Driver(table, target="fare")
    assert "fare_with_tax" in lab.said
    columns = {column.name: column for column in lab["columns"].columns}
    assert [name for name, c in columns.items() if c.warning and not c.used] == ["ride_id", "fare_with_tax"]
    assert columns["waiting"].gaps == 28
    lab.do("setup.data", changes={"features": ["distance", "fare_with_tax"]})
    assert lab["rows"].features == ["distance", "fare_with_tax"]


def test_columns_that_leak_together_share_one_message():
    table = rides().drop(columns="fare_with_tax")
    lab = Driver(
        table.assign(total=table.fare + table.distance * 3, fuel=table.distance * 3).drop(columns="distance"),
        target="total",
    )
    assert lab.said.count("left out") == 1
    assert '"fare" and "fuel" are left out' in lab.said


def test_a_sorted_column_does_not_look_constant_in_its_examples():
    lab = Driver(rides().assign(zone=np.arange(300) // 100), target="fare")
    assert next(column.sample for column in lab["columns"].columns if column.name == "zone") == [
        "0",
        "1",
        "2",
    ]


def test_more_than_two_features_are_shown_as_a_slice_through_the_chosen_row(table):
    lab = Driver(table, target="fare")
    lab.do("run.seek", step=200)
    first = lab["picture"].surface
    towns, studied = rides()["town"], lab.session.bench.rows.studied
    lab.do("rows.choose", row=next(int(row) for row in studied if towns[row] != towns[lab["rows"].row]))
    assert f"slice through row {lab['rows'].row + 1}" in lab["picture"].surface.note
    assert not np.array_equal(lab["picture"].surface.values, first.values)


def test_a_slice_holds_still_under_a_dragged_point_and_follows_a_change_of_features():
    lab = Driver(rides(), target="fare")
    plane = plane_of(lab.session.bench)
    lab.do("rows.move", row=lab["rows"].row, x=3, y=4)
    assert plane_of(lab.session.bench) is plane
    lab.do("setup.data", changes={"features": ["distance", "waiting"]})
    assert lab["picture"].surface.note == ""


def test_a_table_in_time_order_holds_back_its_latest_rows():
    days = np.datetime64("2024-01-01") + np.arange(300)
    lab = Driver(rides().assign(day=days, sales=np.arange(300.0) ** 1.1 + rides().fare), target="sales")
    rows = lab.session.bench.rows
    assert "time order" in lab.said
    assert rows.studied.max() < rows.held_back.min()


def test_a_series_with_no_date_holds_back_its_last_rows():
    walks = np.random.default_rng(0).normal(size=(400, 4)).cumsum(axis=0)
    lab = Driver(pd.DataFrame(walks, columns=["a", "b", "c", "level"]), target="level")
    rows = lab.session.bench.rows
    assert "the last ones are held back" in lab.said
    assert [*rows.studied, *rows.held_back, *rows.sealed] == list(range(400))


def test_the_replay_of_a_huge_network_stays_small_enough_to_open():
    lab = Driver("spiral")
    lab.do("setup.design", changes={"layers": [{"kind": "dense", "units": 600, "activation": "relu"}] * 2})
    lab.do("run.step")
    page = lab.download("page")["replay.html"]
    assert b"too large for the page" in page
    assert len(page) < 2**20


def test_moments_a_minute_apart_are_drawn_apart_and_a_point_lands_on_its_minute():
    start = np.datetime64("2024-03-04T05:00")
    lab = Driver(rides().assign(when=start + np.arange(300)), target="fare")
    lab.do("rows.axes", x="when", y="distance")
    points = lab["rows"].points
    assert points.x * 24 * 60 == pytest.approx(points.rows, abs=0.01)
    lab.do("rows.add", x=7 / (24 * 60), y=3)
    added = lab.session.experiment.edits[-1].rows[0]
    assert np.datetime64(int(added["when"]), "s") == start + 7


def test_an_ambiguous_column_is_asked_about():
    text = "when,size,price\n" + "".join(
        f"0{n % 9 + 1}/0{n % 7 + 1}/2024,{n % 13},{n % 17}\n" for n in range(40)
    )
    lab = Driver()
    lab.do("setup.upload", name="a.csv", content=text.encode())
    assert [(m["type"], m["column"]) for m in lab.messages] == [("question", "when")]
    lab.do("setup.upload", name="a.csv", content=text.encode(), choices={"dates": "day-first"})
    assert lab.session.bench.rows.frame["when"][8].day == 9


def test_a_saved_model_opens_alone_and_then_takes_a_table(table):
    first = Driver(table, target="fare")
    first.do("run.seek", step=300)
    lab = Driver()
    lab.do("setup.upload", name="m.glassnet", content=first.download("model")["model.glassnet"])
    assert "made up" in lab["setup"].caveat
    lab.do("setup.upload", name="less.csv", content=rides().drop(columns="town").to_csv().encode())
    assert 'It has no "town"' in lab.said
    lab.do("run.undo")
    lab.do("setup.upload", name="rides.csv", content=table.read_bytes())
    assert np.array_equal(lab.session.model().predict(rides()), first.session.model().predict(rides()))
    assert lab["setup"].data.name == "rides.csv"


def test_an_estimators_network_opens_on_its_table_and_trains_on():
    table = rides()
    fitted = gn.NetworkClassifier(random_state=0).fit(table[["distance", "waiting", "town"]], table["tipped"])
    lab = Driver(table, target="tipped", network=fitted)
    assert lab.weights == fitted.model_.networks[0].parameters.tolist()
    lab.do("run.epoch")
    assert lab.weights != fitted.model_.networks[0].parameters.tolist()


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
def test_a_scikit_learn_network_gives_the_same_answers_in_the_lab():
    table = rides()[["distance", "fare_with_tax", "fare"]]
    X = table.drop(columns="fare").to_numpy()
    theirs = MLPRegressor(hidden_layer_sizes=(5,), max_iter=20, random_state=0).fit(X, table["fare"])
    lab = Driver(table, target="fare", network=theirs)
    assert lab.session.model().predict(table) == pytest.approx(theirs.predict(X), rel=1e-4, abs=1e-4)


def test_a_bare_network_opens_with_or_without_rows():
    network = gn.mlp([2, 4, 1], output="sigmoid")
    assert Driver(network).weights == Driver("moons", network=network).weights == network.parameters.tolist()
    with pytest.raises(gn.InputError, match="takes 2 inputs"):
        Driver("churn", network=network)


OPENINGS = {
    "built in": lambda: Driver("commute"),
    "file": lambda: Driver("rides.csv", target="tipped"),
    "file with options": lambda: Driver(
        "rides.csv", target="fare", options=ReadOptions(types={"ride_id": "text"})
    ),
    "frame": lambda: Driver(rides(), target="fare"),
    "hostile names": lambda: Driver(
        rides().rename(columns={"fare": '"""\nraise SystemExit'}), target='"""\nraise SystemExit'
    ),
    "network": lambda: Driver("moons", network=gn.mlp([2, 4, 1], output="sigmoid")),
}


@pytest.mark.parametrize("opening", OPENINGS)
def test_the_exported_python_trains_the_very_same_weights(opening, table):
    lab = OPENINGS[opening]()
    lab.do("run.seek", step=30), lab.do("rows.add", x=1, y=1), lab.do("network.freeze", index=1, on=True)
    lab.do("run.seek", step=60), lab.do("setup.training", changes={"optimizer": "sgd"}), lab.do("run.epoch")
    for name, content in lab.download("python").items():
        table.with_name(name).write_bytes(content)
    assert runpy.run_path("experiment.py")["network"].parameters.tolist() == lab.weights


def test_the_python_for_someone_elses_saved_experiment_does_not_need_their_table(table):
    lab, sent = Driver(), Driver(table, target="fare").download("save")["experiment.glasslab"]
    table.unlink()
    lab.do("setup.upload", name="theirs.glasslab", content=sent), lab.do("run.epoch")
    for name, content in lab.download("python").items():
        table.with_name(name).write_bytes(content)
    assert runpy.run_path("experiment.py")["network"].parameters.tolist() == lab.weights


def test_the_browser_keeps_uploaded_rows_but_not_those_that_the_lab_was_started_on(table):
    started, dropped = Driver(table, target="fare"), Driver()
    dropped.do("setup.upload", name="rides.csv", content=table.read_bytes())
    for lab, again, parts in ((started, Driver(table), 1), (dropped, Driver(), 2)):
        lab.do("run.seek", step=40)
        assert len(lab.session.keepsake()) == parts
        again.session.restore(lab.session.keepsake())
        assert again.weights == lab.weights
