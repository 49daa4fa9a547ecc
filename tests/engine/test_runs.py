"""Pausing, editing, replaying and stopping."""

import _thread
import pickle
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import glassnet as gn

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(203, 3)).astype(np.float32)
Y = np.sin(X[:, 0]) + X[:, 1] * X[:, 2]
NETWORK = gn.mlp([3, 9, 9, 1], skips=True, input_scale=True)
BUSY = {"batch_size": 32, "epochs": 6, "dropout": 0.2, "schedule": "one_cycle", "l2": 0.001, "seed": 4}


def busy_run():
    return gn.Run(NETWORK, X, Y, gn.Training(**BUSY), held_back=0.2)


def assert_same(a, b):
    np.testing.assert_array_equal(a.network.parameters, b.network.parameters)
    assert (a.losses, a.held_back_losses, a.step, a.stop) == (b.losses, b.held_back_losses, b.step, b.stop)
    np.testing.assert_array_equal(list(a.memories.values()), list(b.memories.values()))


def test_training_learns_and_leaves_the_original_alone():
    before = NETWORK.parameters.copy()
    run = gn.train(NETWORK, X, Y, epochs=400)
    assert len(run.losses) == 400
    assert run.losses[0] == pytest.approx(np.mean((NETWORK.predict(X)[:, 0] - Y) ** 2), rel=1e-5)
    assert run.losses[-1] < 0.03 * run.losses[0]
    np.testing.assert_array_equal(NETWORK.parameters, before)


def test_each_epoch_studies_every_row_once_in_a_new_order_and_averages_its_batches():
    run, orders = gn.Run(NETWORK, X, Y, gn.Training(batch_size=100)), []
    for epoch in range(2):
        updates = [(run.peek(), run.advance())[0] for _ in range(3)]
        assert [len(update.rows) for update in updates] == [100, 100, 3]
        assert run.losses[epoch] == pytest.approx(np.mean([update.trace.loss for update in updates]))
        orders.append(np.concatenate([update.rows for update in updates]).tolist())
        assert sorted(orders[-1]) == list(range(203))
    assert orders[0] != orders[1]


@pytest.mark.parametrize(
    ("options", "losses"),
    [
        ({"batch_size": 32}, [0.970528, 0.871283, 0.854232]),
        ({"dropout": 0.3}, [1.249955, 0.972961, 1.131721]),
    ],
)
def test_shuffles_and_dropout_draw_what_saved_experiments_drew(options, losses):
    run = gn.train(gn.mlp([3, 27, 1], "tanh"), X[:192], Y[:192], epochs=3, seed=5, **options)
    assert run.losses == pytest.approx(losses, abs=1e-5)


def test_dropout_in_a_huge_network_draws_what_saved_experiments_drew():
    run = gn.train(gn.mlp([3, 1800, 1800, 1], "tanh"), X[:192], Y[:192], epochs=1, seed=5, dropout=0.3)
    assert run.losses == pytest.approx([1.133845], abs=1e-4)


@given(st.lists(st.integers(0, 9), max_size=6))
def test_pauses_snapshots_and_pickles_change_no_bit(pauses):
    run = busy_run()
    for steps in pauses:
        snapshot = run.advance(steps).snapshot()
        run.advance(3).peek()
        run.restore(snapshot)
        run = pickle.loads(pickle.dumps(run))
    assert_same(run.finish(), busy_run().finish())


@settings(max_examples=30)
@given(
    sizes=st.lists(st.integers(1, 9), max_size=2),
    rows=st.sampled_from([1, 7, 22, 48, 203]),
    count=st.sampled_from([2, 9, 19]),
    activation=st.sampled_from(["relu", "tanh", "silu"]),
    output=st.sampled_from(["linear", "softmax"]),
    options=st.sampled_from([{}, {"optimizer": "momentum", "l1": 0.01, "schedule": "cosine"}, BUSY]),
    weighted=st.booleans(),
    jobs=st.integers(1, 3),
)
def test_train_many_equals_train(sizes, rows, count, activation, output, options, weighted, jobs):
    networks = [gn.mlp([3, *sizes, 2], activation, output, seed) for seed in range(count)] + [gn.mlp([3, 2])]
    y, options = np.c_[Y > 0, Y <= 0][:rows], {"epochs": 12, **options}
    options["row_weights"] = abs(X[:rows, 0]) if weighted else None
    for network, run in zip(
        networks, gn.train_many(networks, X[:rows], y, jobs=jobs, **options), strict=True
    ):
        alone = gn.train(network, X[:rows], y, **options)
        assert_same(run, alone)
        run.change(epochs=14), alone.change(epochs=14)
        assert_same(run.finish(), alone.finish())


@pytest.mark.parametrize("batch_size", [1, 32, None])
@pytest.mark.parametrize(
    "network",
    [NETWORK, gn.network(3, [gn.Embedding([3], 40), gn.Scale(), gn.Dense(70, "silu"), gn.Dense(1)])],
)
def test_a_peek_is_the_very_step_that_follows(network, batch_size):
    run = gn.Run(network, X, Y, gn.Training(**BUSY | {"batch_size": batch_size})).advance(4)
    update = run.peek()
    run.advance()
    np.testing.assert_array_equal(update.after, run.network.parameters)
    np.testing.assert_array_equal(update.memories_after, list(run.memories.values()))


def test_dropout_silences_its_share_in_training_and_none_in_scoring():
    network = gn.mlp([3, 200, 1])
    run = gn.Run(network, X, Y, gn.Training(dropout=0.25, learning_rate=0), held_back=(X, Y))
    trace = run.peek().trace
    factors = trace.layer_inputs(1) / trace.activations[0]
    assert np.unique(factors.round(3)) == pytest.approx([0, 1.333])
    assert (factors == 0).mean() == pytest.approx(0.25, abs=0.01)
    assert 0.1 < (factors == 0).mean(axis=0).min() < (factors == 0).mean(axis=1).max() < 0.4
    np.testing.assert_allclose(trace.d_activations[0], trace.d_sums[1] * network.weights[1].T * factors, 1e-4)
    assert run.advance().held_back_losses == [pytest.approx(network.loss(X, Y))]
    assert (run.peek().trace.layer_inputs(1) != trace.layer_inputs(1)).any()


def test_a_row_weight_of_two_is_the_row_twice():
    counts = np.arange(203) % 3
    weighted = gn.train(NETWORK, X, Y, row_weights=counts, epochs=20)
    repeated = gn.train(NETWORK, X.repeat(counts, 0), Y.repeat(counts), epochs=20)
    np.testing.assert_allclose(weighted.network.parameters, repeated.network.parameters, atol=1e-4)


@pytest.mark.parametrize(("patience", "reason"), [(10, "early"), (10_000, "finished")])
def test_early_stopping_goes_back_to_the_best_epoch(patience, reason):
    run = gn.train(
        gn.mlp([3, 60, 1]), X[:20], Y[:20], held_back=(X[20:], Y[20:]), patience=patience, epochs=900
    )
    assert run.stop.reason == reason
    assert run.best_epoch == np.argmin(run.held_back_losses) + 1 < run.epoch
    assert run.network.loss(X[20:], Y[20:]) == pytest.approx(min(run.held_back_losses))


def test_held_back_rows_are_never_studied():
    spoiled = np.where(np.arange(203) < 50, 1000, Y)
    a, b = (gn.train(NETWORK, X, y, held_back=np.arange(50), **BUSY) for y in (Y, spoiled))
    np.testing.assert_array_equal(a.network.parameters, b.network.parameters)


def test_frozen_weights_stay_and_the_rest_learn():
    run = busy_run()
    run.frozen[::2] = True
    moved = run.finish().network.parameters != NETWORK.parameters
    assert moved[1::2].all() and not moved[::2].any()


@pytest.mark.parametrize("activation", ["relu", "tanh", "sigmoid", "silu"])
def test_a_switched_off_unit_is_silent_until_it_is_switched_on(activation):
    run = gn.Run(gn.mlp([3, 4, 1], activation), X, Y)
    before = run.network.weights[0][:, 2].copy()
    run.switch(0, 2, on=False)
    assert abs(run.advance(20).network.copy().activations(X)[0][:, 2]).max() < 1e-30
    run.switch(0, 2, on=True)
    np.testing.assert_array_equal(run.network.weights[0][:, 2], before)


def test_a_run_takes_new_rows_and_options_in_the_middle_of_an_epoch():
    run = gn.Run(NETWORK, X, Y, gn.Training(batch_size=50), endless=True).advance(3)
    run.set_rows(X[:10], np.full(10, 5))
    run.change(optimizer="sgd", learning_rate=0.02, batch_size=4)
    assert run.advance(6000).network.predict(X[:10]) == pytest.approx(5, abs=0.1)
    assert (run.step, len(run.losses)) == (6003, 1000)


def test_a_run_that_blows_up_keeps_finite_weights_says_why_and_can_go_on():
    with pytest.warns(gn.BlewUpWarning, match=r"Blew up at step \d+.*learning rate from 50"):
        run = gn.train(gn.mlp([3, 8, 1], "relu"), X, Y, optimizer="sgd", learning_rate=50)
    assert run.stop.reason == "blew_up" and run.stop.step == run.step + 1 < 100
    assert np.isfinite([*run.losses, run.network.loss(X, Y)]).all()
    run.change(learning_rate=0)
    assert run.advance(2).stop is None


def test_one_blow_up_among_many_leaves_the_others_as_they_would_be():
    networks = [gn.mlp([3, 2, 1], "relu", seed=seed) for seed in range(16)]
    networks[5].parameters[:] *= 1e4
    with pytest.warns(gn.BlewUpWarning, match="1 of 16"):
        runs = gn.train_many(networks, X[:20], Y[:20], optimizer="sgd", epochs=50)
    assert_same(runs[4], gn.train(networks[4], X[:20], Y[:20], optimizer="sgd", epochs=50))


def test_ctrl_c_stops_a_run_inside_a_batch_and_the_run_can_go_on_exactly():
    big = np.tile(X, (300, 1)), np.tile(Y, 300)
    run, twin = (gn.Run(gn.mlp([3, 128, 128, 1]), *big, endless=True).advance() for _ in range(2))
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        run.advance(10**9)
    assert_same(run.advance(), twin.advance(run.step - 1))


def test_a_prediction_does_not_depend_on_its_neighbours():
    network = gn.mlp([3, 70, 33, 4], "silu", "softmax")
    together = network.predict(X)
    for count in (1, 2, 5, 17):
        np.testing.assert_array_equal(network.predict(X[:count]), together[:count])
    assert network.predict(X[:0]).shape == (0, 4)


def test_sums_and_activations_are_the_traces_and_follow_an_edit():
    network = gn.mlp([3, 700, 2], "relu", "softmax")
    for _ in range(2):
        trace = gn.trace(network, X, Y > 0)
        for found, traced in zip(
            network.sums(X) + network.activations(X), trace.sums + trace.activations, strict=True
        ):
            np.testing.assert_array_equal(found, traced)
        network.weights[0] *= 2
