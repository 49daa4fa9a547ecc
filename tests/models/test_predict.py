"""`glassnet predict`, and the function behind it."""

import dataclasses
import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.dummy import DummyClassifier

import glassnet as gn
from glassnet.data.options import ReadOptions
from glassnet.models.predicting import predict_file
from tests.models.trips import trips

HEADER = "distance,stops,mode,raining,day,leaves"


@pytest.fixture(scope="module")
def numbers():
    table, minutes = trips()
    return gn.NetworkRegressor(random_state=0).fit(table, minutes - 40).model_


@pytest.fixture(scope="module")
def labels():
    table, minutes = trips()
    return gn.NetworkClassifier(random_state=0).fit(table, np.where(minutes > 35, "Yes", "No")).model_


@pytest.fixture
def predict(tmp_path):
    def run(model, text, **options):
        (tmp_path / "new.csv").write_text(text, encoding="utf-8")
        predict_file(model, tmp_path / "new.csv", tmp_path / "out.csv", **options)
        return pd.read_csv(tmp_path / "out.csv", dtype=str, keep_default_na=False)

    return run


def test_the_command_writes_the_rows_in_order_with_intervals_flags_and_advice(numbers, glassnet, tmp_path):
    dataclasses.replace(numbers, recommended="linear").save(tmp_path / "model.glassnet")
    rows = f"id,{HEADER}\n007,2.50,1,train,No,2023-03-01,07:30\n008,900,,bus,Yes,2023-03-02,08:00\n"
    (tmp_path / "new.csv").write_text(rows)
    result = glassnet("predict", "model.glassnet", "new.csv")
    assert result.stdout.splitlines()[1].startswith("007,2.50,1,train,No,2023-03-01,07:30,-2")
    out = pd.read_csv(io.StringIO(result.stdout))
    np.testing.assert_allclose(
        out.prediction, numbers.predict(gn.read_table(tmp_path / "new.csv")), rtol=1e-6
    )
    assert ((out.prediction_low < out.prediction) & (out.prediction < out.prediction_high)).all()
    assert out.unusual.fillna("").tolist() == ["", "distance is higher than any studied"]
    for said in ("recommended the linear model", "90% interval", "1 of 2 is unlike"):
        assert said in " ".join(result.stderr.split())


def test_a_missing_column_exits_2_and_is_named(numbers, glassnet, tmp_path):
    numbers.save(tmp_path / "model.glassnet")
    (tmp_path / "new.csv").write_text("distance,stops,raining,day,leaves\n2,1,No,2023-03-01,07:30\n")
    result = glassnet("predict", "model.glassnet", "new.csv", "--out", "out.csv")
    assert (result.returncode, '"mode"' in result.stderr, "Traceback" in result.stderr) == (2, True, False)
    assert not (tmp_path / "out.csv").exists()


def test_neither_the_model_nor_the_table_can_be_overwritten(numbers, glassnet, tmp_path):
    numbers.save(tmp_path / "model.glassnet")
    (tmp_path / "new.csv").write_text(f"{HEADER}\n2,1,bus,No,2023-03-01,07:30\n")
    assert glassnet("predict", "model.glassnet", "new.csv", "--out", "model.glassnet").returncode == 2
    assert (tmp_path / "model.glassnet").read_bytes() == numbers.to_bytes()
    with pytest.raises(gn.InputError):
        predict_file(numbers, tmp_path / "new.csv", tmp_path / "new.csv")


def test_classes_come_in_the_files_own_labels(labels, predict):
    out = predict(labels, f"{HEADER}\n19,1,bus,Yes,2023-03-01,07:30\n2,1,train,No,2023-03-01,07:30\n")
    assert out.prediction.tolist() == ["Yes", "No"]
    assert float(out.probability_Yes[0]) > 0.9 > 0.1 > float(out.probability_No[0])


def test_one_row_in_another_order_and_style_gets_the_same_prediction(numbers, predict):
    clean = predict(numbers, f"{HEADER}\n12.5,,bus,Yes,2023-03-25,19:30\n")
    styled = predict(
        numbers, "leaves;day;raining;mode;stops;distance\n7:30 PM;25/03/2023;TRUE; BUS ;N/A;12,5\n"
    )
    assert styled.prediction[0] == clean.prediction[0]


@pytest.mark.filterwarnings("ignore:.*read as codes")
def test_one_row_of_nothing_but_labels_and_codes_is_read_as_the_model_knows_them(predict):
    table = pd.DataFrame({"shop": ["007", "7", "120"] * 40, "size": ["None", "large"] * 60})
    price = table.shop.map({"007": 10, "7": 20, "120": 30}) + 100 * (table["size"] == "large")
    model = gn.NetworkRegressor(random_state=0).fit(table, price).model_
    for row, expected in {"None,007": 10, "None,7": 20, "large,120": 130, "LARGE,120.0": 130}.items():
        out = predict(model, f"size,shop\n{row}\n")
        assert (float(out.prediction[0]), out.unusual[0]) == (pytest.approx(expected, abs=2), "")


def test_an_ambiguous_date_in_one_row_asks_for_the_option_that_settles_it(numbers, predict):
    row = HEADER + "\n2,1,bus,No,{},07:30\n"
    with pytest.raises(gn.InputError, match=r'"day".*--dates day-first'):
        predict(numbers, row.format("03/04/2023"))
    settled = predict(numbers, row.format("03/04/2023"), options=ReadOptions(dates="day-first"))
    assert settled.prediction[0] == predict(numbers, row.format("2023-04-03")).prediction[0]


def test_an_earlier_prediction_column_is_kept_and_formulas_stay_text(numbers, predict):
    out = predict(numbers, f"prediction,{HEADER}\n=1+1,2,1,bus,No,2023-03-01,07:30\n")
    assert out.input_prediction[0] == "'=1+1"
    assert float(out.prediction[0]) < 0


def test_a_file_of_many_blocks_comes_back_whole_and_in_order(numbers, tmp_path, monkeypatch):
    monkeypatch.setattr("glassnet.data.writing._CELLS_AT_ONCE", 1)
    table = pd.concat([trips()[0]] * 60, ignore_index=True).drop(columns="leaves").assign(leaves="07:30")
    table = table.assign(row=table.index, distance=table.distance.mask(table.index % 1000 == 7, 900))
    table.to_csv(tmp_path / "new.csv", index=False)
    notes = predict_file(numbers, tmp_path / "new.csv", tmp_path / "out.csv")
    out = pd.read_csv(tmp_path / "out.csv")
    assert out.row.tolist() == table.row.tolist()
    np.testing.assert_allclose(out.prediction, numbers.predict(table), atol=1e-4)
    assert notes[-1].startswith(f"{(table.distance == 900).sum()} of {len(table):,} are unlike")


def test_another_model_can_answer_in_the_networks_place(labels, predict):
    stand_in = DummyClassifier().fit(np.zeros((4, 1)), ["Yes", "Yes", "Yes", "No"])
    out = predict(labels, f"{HEADER}\n2,1,train,No,2023-03-01,07:30\n", stand_in=stand_in)
    assert (out.prediction[0], float(out.probability_Yes[0])) == ("Yes", 0.75)


def test_a_picture_or_a_folder_of_any_size_is_predicted(numbers, tmp_path):
    shades = np.linspace(0, 1, 40)
    pixels = np.ones((40, 6, 6)) * shades[:, None, None]
    fitted = gn.PictureClassifier("network", random_state=0).fit(
        pixels, np.where(shades > 0.5, "light", "dark")
    )
    folder, out = tmp_path / "new", tmp_path / "out.csv"
    folder.mkdir()
    Image.new("RGB", (50, 50), "white").save(folder / "a.jpg")
    Image.new("L", (3, 3), 10).save(folder / "b.png")
    predict_file(fitted.model_, folder, out)
    assert pd.read_csv(out)[["picture", "prediction"]].values.tolist() == [
        ["a.jpg", "light"],
        ["b.png", "dark"],
    ]
    predict_file(fitted.model_, folder / "b.png", out)
    assert pd.read_csv(out).prediction.tolist() == ["dark"]
    with pytest.raises(gn.InputError, match="reads a table"):
        predict_file(numbers, folder, out)
    with pytest.raises(gn.InputError, match="reads pictures"):
        predict_file(fitted.model_, out, None)


def test_csv_is_not_written_under_a_workbooks_name(numbers, tmp_path):
    with pytest.raises(gn.InputError, match="written as CSV"):
        predict_file(numbers, tmp_path / "new.csv", tmp_path / "out.xlsx")


def test_a_saved_study_knows_its_codes_units_and_credits(predict, tmp_path):
    rows = [
        f"{('01067', '20095')[n % 2]},{n % 17} kg,{n % 7 + 1}.00{' CR' * (n % 3 == 0)},{n % 2 * 9 + n % 17}"
        for n in range(80)
    ]
    (tmp_path / "old.csv").write_text("\n".join(["zip,mass,owed,y", *rows]))
    gn.study(tmp_path / "old.csv", "y", folds=2, jobs=1).model.save(tmp_path / "model.glassnet")
    model = gn.load(tmp_path / "model.glassnet")
    clean = predict(model, "zip,mass,owed\n01067,5,-3\n")
    resaved = predict(model, "zip,mass,owed\n1067,5 kg,3.00 CR\n")
    assert (resaved.prediction[0], resaved.unusual[0]) == (clean.prediction[0], "")
    with pytest.raises(gn.InputError, match='"mass" is in lb, but the model studied it in kg'):
        predict(model, "zip,mass,owed\n01067,11 lb,3\n")


def test_a_model_that_studied_names_and_labels_inside_single_quotes_still_finds_them(predict):
    table = pd.DataFrame({"'city'": ["'Rome'", "'Oslo'"] * 30, "'n'": np.arange(60) % 7})
    model = gn.NetworkRegressor(random_state=0).fit(table, [10, 20] * 30).model_
    out = predict(model, "'city','n'\n'Rome',0\n'Oslo',1\n")
    np.testing.assert_allclose(out.prediction.astype(float), model.predict(table[:2]), rtol=1e-6)
