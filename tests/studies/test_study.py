"""Whole studies, from Python."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from threadpoolctl import threadpool_info

import glassnet as gn
from glassnet.studies import contenders, tuning, workers
from glassnet.studies.brief import make_brief
from glassnet.studies.run import carry_out
from glassnet.studies.sources import open_source
from tests.studies.tables import homes, rings

NAMES = ["baseline", "linear", "network", "booster"]


@pytest.fixture(scope="module")
def rents():
    return gn.study(homes(), target="rent")


@pytest.fixture(scope="module")
def circles():
    return gn.study(rings(), target="inside")


def test_a_straight_line_needs_no_network(rents):
    summary = rents.summary
    assert summary.features == ["size", "district", "floor"]
    assert {entry.column: entry.reason for entry in summary.left_out} == {
        "home_id": "identifier",
        "yearly": "leak",
    }
    assert summary.verdict.recommended == "linear"
    assert summary.verdict.best == min(NAMES, key=lambda name: summary.models[name].score)
    assert summary.models["linear"].interval[0] < 60 < summary.models["linear"].interval[1]


def test_a_curve_needs_more_than_a_line(circles):
    assert not {"baseline", "linear"} & set(circles.summary.verdict.tied)
    assert circles.summary.models["network"].scores["accuracy"] > 0.88


def test_the_scores_can_be_worked_out_from_the_held_back_predictions(rents):
    held = rents.predictions
    assert held["actual"].tolist() == homes()["rent"].tolist()
    for name in NAMES:
        by_fold = ((held[name] - held["actual"]) ** 2).groupby(held["fold"]).mean() ** 0.5
        assert rents.summary.models[name].score == pytest.approx(by_fold.mean())


def test_the_findings_rank_the_features_and_trace_their_effects(rents):
    size, district, _ = rents.findings.importance
    assert (size.column, district.column) == ("size", "district")
    assert np.polyfit(size.effect.x, size.effect.y, 1)[0] == pytest.approx(9, abs=0.7)
    assert district.effect.labels[np.argmax(district.effect.y)] == "hill"
    held = rents.predictions
    assert rents.findings.worst[0].row == held["row"][(held["actual"] - held["prediction"]).abs().idxmax()]


def test_the_misses_point_at_a_dropped_column_that_mattered(rents):
    patterns = gn.study(homes(), target="rent", drop=["district"]).findings.patterns
    assert (patterns[0].column, patterns[0].used) == ("district", False)
    assert not rents.findings.patterns


def test_the_threshold_counts_agree_with_the_predictions(circles):
    counts, held = circles.findings.thresholds, circles.predictions
    called = held["probability_Yes"] >= 0.3
    assert counts.caught[30] == (called & (held["actual"] == "Yes")).sum()
    assert counts.false_alarms[30] == (called & (held["actual"] == "No")).sum()


def test_rows_that_the_features_cannot_tell_apart_are_found():
    table = gn.study("commute").findings.ambiguity
    assert table.rows == 4
    assert sorted(example.targets for example in table.examples) == [["55", "58"], ["61", "63"]]


def test_new_rows_are_predicted_by_the_recommended_model_with_intervals_that_hold(rents):
    new = homes(1000, seed=1)
    answers = rents.predict(new.drop(columns=["rent", "yearly"]))
    assert not np.allclose(answers["prediction"], rents.model.predict(new))
    assert (answers["prediction"] - new["rent"]).std() < 64
    assert 0.85 < new["rent"].between(answers["prediction_low"], answers["prediction_high"]).mean() < 0.96


@pytest.mark.parametrize(("table", "target"), [(homes(100), "rent"), (rings(100), "inside")])
@pytest.mark.parametrize("tune", [False, True])
def test_changing_held_back_targets_leaves_their_predictions_unchanged(table, target, tune, monkeypatch):
    monkeypatch.setattr(tuning, "TRIES", 2)
    brief = make_brief(open_source(table), target, folds=2)
    held_back, y = brief.plan.folds[0].held_back, brief.plan.y.copy()
    y[held_back] = 1 - y[held_back]
    plan = replace(brief.plan, outcome=replace(brief.plan.outcome, y=y))
    changed = replace(brief, plan=plan, material=replace(brief.material, y=y))
    before, after = (carry_out(each, tune=tune).predictions for each in (brief, changed))
    pd.testing.assert_frame_equal(before.loc[held_back, NAMES], after.loc[held_back, NAMES], check_exact=True)
    assert not before["network"].drop(held_back).equals(after["network"].drop(held_back))


def test_the_future_changes_no_prediction_of_the_past():
    table = homes(120).assign(day=pd.date_range("2024-01-01", periods=120)).drop(columns="yearly")
    late = table.index >= 115
    changed = table.assign(rent=table["rent"].mask(late, 9999), size=table["size"].mask(late, 9999.0))
    before, after = (gn.study(each, target="rent").predictions for each in (table, changed))
    pd.testing.assert_frame_equal(before[NAMES][:-5], after[NAMES][:-5], check_exact=True)


def test_new_rows_in_another_unit_are_refused():
    result = gn.study(homes(40).assign(size=lambda rows: rows["size"].astype(str) + " kg"), "rent", folds=2)
    with pytest.raises(gn.InputError, match="studied it in kg"):
        result.predict({"size": ["50 lb"], "district": ["hill"], "floor": [2]})


@pytest.mark.parametrize("target", ["rent", "district"])
def test_the_order_of_the_columns_changes_no_score(target):
    extras = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 8))).add_prefix("x")
    table = homes(80).join(extras).assign(day=pd.date_range("2024", periods=80))
    before, after = (gn.study(each, target, folds=2) for each in (table, table.iloc[:, ::-1]))
    pd.testing.assert_frame_equal(before.scores, after.scores, check_exact=True)
    assert list(after.model.encoding.types) == after.summary.features == before.summary.features[::-1]


def test_the_same_seed_gives_the_same_study_on_any_number_of_cores(rents):
    alone = gn.study(homes(), target="rent", jobs=1)
    assert (alone.summary, alone.findings) == (rents.summary, rents.findings)
    assert alone.model.to_bytes() == rents.model.to_bytes()
    assert gn.study(homes(), target="rent", seed=1).summary.models != rents.summary.models


def test_processes_give_the_same_study_as_threads(rents, monkeypatch):
    monkeypatch.setattr(workers, "on_threads", workers.on_processes)
    spread = gn.study(homes(), target="rent", jobs=2)
    assert (spread.summary, spread.findings) == (rents.summary, rents.findings)


@pytest.mark.parametrize("many_trees", [False, True])
def test_a_job_starts_no_threads_of_its_own(many_trees):
    def widest_pool(material):
        return max(pool["num_threads"] for pool in threadpool_info())

    before = widest_pool(None)
    with workers.open_workers(None, many_trees=many_trees) as pool:
        assert pool.run("", [workers.Job(name, widest_pool) for name in NAMES]) == [1] * 4
    assert widest_pool(None) == before


def test_tuning_gives_the_network_and_the_booster_equal_tries_and_shows_progress(monkeypatch):
    fitted, shown = [], []
    monkeypatch.setattr(tuning, "TRIES", 3)
    monkeypatch.setattr(tuning, "fit", lambda *given: fitted.append(given[1]) or contenders.fit(*given))
    result = gn.study(
        homes(60), target="rent", folds=2, tune=True, jobs=1, progress=lambda *at: shown.append(at)
    )
    assert fitted.count("network") == fitted.count("booster") == 9
    assert (18, 18, "Tuning") in shown
    assert result.summary.tuned and len(result.summary.models["booster"].settings) == 2


def test_another_metric_can_crown_another_winner():
    random = np.random.default_rng(0)
    x = random.normal(size=600)
    claims = pd.DataFrame(
        {"x": x, "paid": (random.random(600) < 0.3) * np.exp(x / 2) * random.gamma(9, 10, 600)}
    )
    by_rmse, by_mae = (gn.study(claims, target="paid", metric=name).summary for name in ("rmse", "mae"))
    assert by_rmse.verdict.best != "baseline"
    assert (by_mae.metric, by_mae.verdict.best) == ("mae", "baseline")
    assert by_mae.verdict.other_winners["rmse"] == by_rmse.verdict.best


def test_a_leak_that_no_check_sees_is_pointed_out_by_its_score():
    price, sold, spare = np.random.default_rng(0).uniform(1, 9, (3, 400))
    table = pd.DataFrame({"price": price, "sold": sold, "spare": spare, "takings": price * sold})
    (note,) = gn.study(table, target="takings").summary.notes
    assert '"price"' in note and '"sold"' in note and '"spare"' not in note


AWKWARD = {
    "ten rows": homes(10),
    "ten rows of classes": homes(10).assign(rent=list("aababbabab")),
    "a class of one row": homes(40).assign(rent=["rare", *"ab" * 19, "a"]),
    "one positive": homes(40).assign(rent=[1] + [0] * 39),
    "nearly constant": homes(40).assign(rent=[0.5, 2.5] + [0] * 38),
    "only a category": homes(40)[["district", "rent"]],
    "only a date": homes(40)[["rent"]].assign(day=pd.date_range("2024", periods=40)),
    "a class that comes late": homes(40).assign(
        rent=[*"a" * 12, *"ab" * 11, *"cacbca"], day=pd.date_range("2024", periods=40)
    ),
    "a column that is nearly all gaps": homes(40).assign(floor=[3.0, 4.0] + [np.nan] * 38),
    "huge and tiny numbers": homes(40).assign(
        size=lambda t: t["size"] * 1e30, rent=lambda t: t["rent"] * 1e-12
    ),
    "infinities": homes(40).assign(floor=lambda t: t["floor"].fillna(np.inf)),
    "a time of day as the target": homes(40).assign(rent=lambda t: pd.to_timedelta(t["rent"] // 2, "min")),
    "more columns than rows": pd.DataFrame(np.random.default_rng(0).normal(size=(20, 150))).rename(
        columns={0: "rent"}
    ),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_table_gets_finite_scores_and_a_report(name, tmp_path):
    result = gn.study(AWKWARD[name], target="rent")
    assert np.isfinite(result.scores.to_numpy()).all()
    assert len(result.predict(AWKWARD[name])) == len(AWKWARD[name])
    assert len(list(result.save(tmp_path / "out").iterdir())) == 4


def test_a_study_shows_its_report_in_a_notebook(rents):
    assert "iframe" in rents._repr_html_()
    assert rents.summary.verdict.headline in repr(rents)


def test_a_folder_of_pictures_adds_a_convnet_and_keeps_copies_together(tmp_path):
    random = np.random.default_rng(0)
    for number in range(80):
        pixels = random.integers(60, size=(12, 12), dtype=np.uint8)
        pixels[random.integers(1, 11)] = 255
        label, pixels = ("flat", pixels) if number % 2 else ("upright", pixels.T)
        (tmp_path / label).mkdir(exist_ok=True)
        for copy in "ab"[: 1 + (number < 20)]:
            Image.fromarray(pixels).save(tmp_path / label / f"{number}_{copy}.png")
    result = gn.study(tmp_path)
    held = result.predictions
    assert list(result.summary.models) == [*NAMES, "convnet"]
    assert result.summary.models["convnet"].scores["accuracy"] > 0.95
    assert held.groupby(held["picture"].str[:-6])["fold"].nunique().tolist() == [1] * 80
    assert (result.model.name, list(result.model.classes)) == ("convnet", ["flat", "upright"])
    assert result.findings.example.picture.startswith("data:image/png")
