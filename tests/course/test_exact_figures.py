"""The figures that the course was designed around, as the lessons' own figures compute them."""

import pytest
from pytest import approx

import glassnet as gn
from glassnet.course.figures import commute
from glassnet.course.figures.line import LineFigure

SHOP = {"weights": [[[0.04, -0.5, 0.3]]], "biases": [[-2]], "output": "tanh"}
GATE = {"output": "step", "activation": "step"}


def readings(kind, **settings):
    return gn.figure(kind, **settings).readings


def test_twelve_of_the_22_mornings_are_late():
    assert (len(commute.mornings()), commute.mornings().late.sum()) == (22, 12)


def test_least_squares_on_the_early_shift():
    best = readings("line", fit="squared")
    assert [round(best["base"], 1), round(best["slope"], 1), round(best["mean_miss"], 2)] == [
        47.9,
        19.2,
        2.97,
    ]
    assert round(best["midnight"]) == -96


def test_a_poor_line_and_its_first_step():
    poor, step = readings("line", base=32, slope=3, row=7), readings("line-steps", step=1)
    assert round(poor["mean_miss"], 1) == 13.6
    assert poor["miss"] == step["miss"] == 16.25
    assert [round(step["base_gain"], 2), round(step["slope_gain"], 2)] == [0.65, 0.16]


def test_held_back_rows_do_worse_in_363_of_495_splits():
    every = readings("every-split")
    assert (every["ways"], every["worse"]) == (495, 363)


def test_every_wet_early_morning_is_short():
    best = readings("line", fit="squared")
    assert [round(best["wet_least"], 1), round(best["wet_most"], 1)] == [2.7, 5.5]


@pytest.mark.parametrize(("fit", "mean_miss"), [("mean", 5.6), ("worst", 17.8)])
def test_a_freak_morning_parts_the_winners(fit, mean_miss):
    assert round(readings("line", fit=fit, freak=True)["mean_miss"], 1) == mean_miss


def test_the_freak_morning_stands_at_its_time_in_the_comb():
    comb = LineFigure(freak=True, show=("comb",)).draw().panels[0].view
    freak = comb.misses.argmax()
    assert comb.labels == sorted(comb.labels)
    assert (comb.labels[freak], comb.rows[freak]) == ("07:00", commute.EARLY)


def test_the_four_eight_o_clock_rows_share_a_chance_until_rain_parts_them():
    alone, with_rain = readings("late"), readings("late", rain=True, penalty=False, steps=10_000)
    assert list(commute.mornings().clock[8:12]) == [8] * 4
    assert alone["eight_dry"] == alone["eight_wet"]
    assert with_rain["eight_dry"] < 0.5 < with_rain["eight_wet"]
    assert with_rain["right"] == 22


@pytest.mark.parametrize(("threshold", "caught", "false_alarms"), [(0.5, 12, 2), (0.6, 9, 0)])
def test_the_threshold_trades_catches_for_false_alarms(threshold, caught, false_alarms):
    found = readings("late", threshold=threshold)
    assert (found["caught"], found["false_alarms"]) == (caught, false_alarms)


def test_the_penalty_is_scikit_learns_c():
    from sklearn.linear_model import LogisticRegression

    rows = commute.mornings()
    theirs = LogisticRegression(C=0.3, tol=1e-8).fit(rows.time[:, None], rows.late)
    ours = readings("late")
    assert [ours["weight"], ours["bias"]] == approx([theirs.coef_[0, 0], theirs.intercept_[0]], abs=1e-3)


def test_the_line_fails_beyond_the_early_shift():
    early = readings("line", up_to="10:30", fit="squared", held_back=list(range(12, 22)), row=21)
    whole = readings("line", up_to="10:30", fit="squared")
    assert (round(early["predicted"], 1), early["actual"]) == (105.5, 22)
    assert [round(whole["slope"], 1), round(whole["mean_miss"], 2)] == [-1.3, 11.68]
    assert round(readings("line", up_to="10:30", base=40, slope=0)["mean_miss"], 2) == 11.86


def test_three_hinges_get_under_four():
    hinges = [{"at": "06:00", "slope": 18.5}, {"at": "08:00", "slope": -36}, {"at": "09:45", "slope": 11.5}]
    assert readings("hinges", base=20, hinges=hinges)["mean_miss"] < 4


@pytest.mark.parametrize(
    ("settings", "total"),
    [
        ({"inputs": [0.5, 1], "weights": [[[2, -1]]], "biases": [[0.2]]}, 0.2),
        (SHOP | {"inputs": [62, 1, 4]}, 1.18),
        (SHOP | {"inputs": [8, 6, 0]}, -4.68),
        (SHOP | {"inputs": [40, 2, 2]}, -0.8),
        (SHOP | {"inputs": [40, 2, 2], "weights": [[[0.04, -0.5, 0.8]]]}, 0.2),
    ],
)
def test_one_units_sum(settings, total):
    assert readings("by-hand", **settings)["sum"] == approx(total, abs=1e-5)


def test_tanh_of_the_drifting_customer():
    assert round(readings("by-hand", inputs=[62, 1, 4], **SHOP)["output"], 2) == 0.83


def test_softmax():
    found = readings("by-hand", inputs=[0], weights=[[[0]] * 3], biases=[[1, 2, -1]], output="softmax")
    assert [round(found[f"output_{number}"], 3) for number in (1, 2, 3)] == [0.259, 0.705, 0.035]


def test_one_update():
    found = readings("by-hand", inputs=[2], weights=[[[0]]], biases=[[0]], target=1, learn_biases=False)
    wanted = {"gradient": -4, "new_weight": 0.4, "loss": 1, "new_loss": 0.04}
    assert {name: found[name] for name in wanted} == approx(wanted, abs=1e-6)


def test_xor_from_step_units():
    weights, biases = [[[1, 1], [1, 1]], [[1, -1]]], [[-0.5, -1.5], [-0.5]]
    found = readings("by-hand", data="xor", weights=weights, biases=biases, **GATE)
    assert (found["right"], found["parameters"]) == (4, 9)


@pytest.mark.parametrize("units", [1, 2, 7])
def test_two_softmax_outputs_take_5h_plus_2_parameters(units):
    assert readings("by-hand", hidden=[units], outputs=2, output="softmax")["parameters"] == 5 * units + 2


@pytest.mark.parametrize(
    ("data", "hidden", "count"),
    [("commute", [3, 2], 20), ("rings", [8, 8], 105), ("spiral", [16, 16], 337), ("digits", [32], 2410)],
)
def test_parameter_counts(data, hidden, count):
    assert readings("training", data=data, hidden=hidden, steps=1, show=[])["parameters"] == count
