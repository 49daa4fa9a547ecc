"""Many runs at once."""

from dataclasses import replace

import numpy as np
import pytest

from glassnet import InputError
from glassnet.experiments import sweeps
from glassnet.experiments.edits import MoveToPile
from glassnet.experiments.sweeps import VARIATIONS, Sweep
from tests.diagnosis.cases import experiment


def swept(experiment, vary, steps=300):
    sweep = Sweep(experiment, vary=vary, steps=steps)
    sweep.advance()
    return sweep


@pytest.mark.parametrize("vary", VARIATIONS)
def test_opening_a_run_of_a_sweep_gives_the_very_same_weights(vary):
    edited = experiment("moons").changed(edits=[MoveToPile(step=5, rows=(0, 1, 2), pile="removed")])
    sweep = Sweep(edited, vary=vary, steps=60)
    while not sweep.done:
        sweep.advance(0)
    for trial in sweep.trials[::7]:
        assert trial.experiment.step == 60
        assert (
            trial.experiment.replay().run.network.parameters.tobytes()
            == trial.run.network.parameters.tobytes()
        )


def test_several_cores_train_the_same_weights_as_one(monkeypatch):
    weights = []
    for cores in (1, 3):
        monkeypatch.setattr(sweeps, "CORES", cores)
        sweep = swept(experiment("moons"), "width")
        assert sweep.done
        weights.append([trial.run.network.parameters.tobytes() for trial in sweep.trials])
    assert weights[0] == weights[1]


def test_sixty_seeds_of_a_small_network_differ_and_some_stick():
    summary = swept(experiment("xor", (3,), "relu"), "seed", 1000).summary()
    assert len({trial.seed for trial in summary.trials}) == 60
    assert 0.1 < summary.stuck_share < 0.9
    assert summary.trials[summary.best].held_back == min(trial.held_back for trial in summary.trials)
    assert not summary.trials[summary.best].stuck


def test_a_run_that_is_far_behind_but_still_learning_is_not_stuck():
    sweep = swept(experiment("spiral"), "seed", 1500)
    trials = sweep.summary().trials
    best = min(trial.studied for trial in trials)
    assert sum(trial.studied > best + 0.15 and not trial.stuck for trial in trials) > 5


def test_no_seed_of_a_roomy_network_sticks():
    assert swept(experiment("circle"), "seed").summary().stuck_share == 0


@pytest.mark.parametrize("vary", ["width", "depth", "rows"])
def test_a_circle_needs_some_width_some_depth_and_some_rows(vary):
    groups = swept(experiment("circle"), vary).summary().groups
    assert groups[0].median > 3 * groups[-2].median
    assert all(group.low <= group.median <= group.high for group in groups)


def test_the_best_rate_lies_between_the_ends_and_a_run_that_blew_up_is_stuck():
    sweep = swept(experiment("bump", activation="relu", optimizer="sgd", learning_rate=0.1), "rate")
    summary = sweep.summary()
    assert summary.groups[0].value < sweep.trials[summary.best].value < summary.groups[-1].value
    assert summary.groups[-1].stuck_share == 1
    assert (sweep.done, sweep.progress) == (True, 1)


def test_the_sealed_rows_have_no_say_in_the_best():
    sweep = swept(experiment("circle"), "width", 50)
    before = sweep.summary()
    for trial in sweep.trials:
        inputs = trial.rows.X.copy()
        inputs[trial.rows.sealed] = 100
        trial.rows = replace(trial.rows, X=inputs)
    assert len(trial.rows.sealed)
    assert sweep.summary() == before


def test_with_no_rows_held_back_the_studied_loss_decides():
    summary = swept(experiment("circle", data={"held_back": 0}), "width", 50).summary()
    assert summary.best == np.argmin([trial.studied for trial in summary.trials])


@pytest.mark.parametrize(
    ("options", "cause"), [({"vary": "rates"}, 'Did you mean "rate"'), ({"steps": 0}, "1 to 1,000,000 steps")]
)
def test_a_bad_sweep_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        Sweep(experiment("circle"), **options)


def test_a_sweep_that_would_fill_the_memory_is_refused():
    with pytest.raises(InputError, match="smaller network"):
        Sweep(experiment("circle", (700, 700)))
