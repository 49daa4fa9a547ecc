"""Figures that can be worked on paper."""

import math

import numpy as np
import pytest
from pytest import approx

import glassnet as gn
from glassnet.engine import OPTIMIZERS, SCHEDULES


def unit(weights, bias, activation="linear"):
    network = gn.mlp([len(weights), 1, 1], activation)
    network.weights[0], network.biases[0], network.weights[1] = np.c_[weights], bias, 1
    return network


def line(weight, **options):
    """One weight to learn, with input 2 and target 1. Its gradient is 2 × (2w − 1) × 2."""
    network = gn.mlp([1, 1])
    network.weights[0] = weight
    run = gn.Run(network, [[2]], [1], gn.Training(learning_rate=0.1, **options))
    run.frozen[1] = True
    return run


def test_one_unit_adds_its_products_and_its_bias():
    trace = gn.trace(unit([2, -1], 0.2), [[0.5, 1]], [0])
    assert trace.products(0).ravel() == approx([1, -1])
    assert trace.sums[0][0, 0] == approx(0.2)


def test_the_customer_unit():
    network, customers = unit([0.04, -0.5, 0.3], -2, "tanh"), [[62, 1, 4], [8, 6, 0], [40, 2, 2]]
    trace = gn.trace(network, customers, [0, 0, 0])
    assert trace.sums[0].ravel() == approx([1.18, -4.68, -0.8], abs=1e-6)
    assert trace.activations[0][0, 0] == approx(0.83, abs=0.005)
    network.weights[0][2] = 0.8
    assert gn.trace(network, customers, [0, 0, 0]).sums[0][2, 0] == approx(0.2, abs=1e-6)


def test_softmax_and_its_surprise():
    network = gn.mlp([1, 3], output="softmax", start="zeros")
    network.biases[0] = [1, 2, -1]
    assert network.predict([[0]])[0] == approx([0.259, 0.705, 0.035], abs=5e-4)
    assert network.loss([[0]], [1]) == approx(-math.log(0.70538), abs=1e-4)


def test_one_update_takes_the_loss_from_1_to_four_hundredths():
    run = line(0, optimizer="sgd")
    assert run.peek().gradient[0] == -4
    run.advance(2)
    assert run.losses == approx([1, 0.04], abs=1e-6)


def test_xor_from_three_step_units():
    network = gn.mlp([2, 2, 1], "step")
    network.parameters[:] = [1, 1, 1, 1, -0.5, -1.5, 1, -1, -0.5]
    assert (network.predict([[0, 0], [0, 1], [1, 0], [1, 1]]) > 0).ravel().tolist() == [
        False,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("sizes", "count"),
    [
        ([2, 2, 1], 9),
        ([2, 7, 2], 37),
        ([2, 3, 2, 1], 20),
        ([2, 8, 8, 1], 105),
        ([2, 16, 16, 1], 337),
        ([64, 32, 10], 2410),
    ],
)
def test_parameter_counts(sizes, count):
    assert gn.mlp(sizes).parameter_count == count


# From w = 1 the gradient is 4. Each entry is the weight after one step and after two.
ADAM_SECOND = 0.1 * ((0.36 + 0.32) / 0.19) / math.sqrt((0.999 * 0.016 + 0.001 * 3.2**2) / 0.001999)
ADAMW_SECOND = 0.1 * ((0.36 + 0.3192) / 0.19) / math.sqrt((0.999 * 0.016 + 0.001 * 3.192**2) / 0.001999)
RMS_FIRST = 1 - 0.1 * 4 / math.sqrt(1.6)
RMS_GRADIENT = 8 * RMS_FIRST - 4
WORKED = {
    "sgd": (0.6, 0.6 - 0.1 * 0.8),
    "momentum": (0.6, 0.6 - 0.1 * (0.9 * 4 + 0.8)),
    "rmsprop": (RMS_FIRST, RMS_FIRST - 0.1 * RMS_GRADIENT / math.sqrt(1.44 + 0.1 * RMS_GRADIENT**2)),
    "adam": (0.9, 0.9 - ADAM_SECOND),
    "adamw": (0.899, 0.899 - ADAMW_SECOND - 0.1 * 0.01 * 0.899),
}


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_two_updates_of_each_optimiser(optimizer):
    run = line(1, optimizer=optimizer)
    assert [run.advance().network.parameters[0] for _ in range(2)] == approx(WORKED[optimizer], abs=1e-6)


@pytest.mark.parametrize(("option", "pull"), [("l1", 0.5), ("l2", 1), ("weight_decay", 1)])
def test_penalties_pull_on_weights_and_not_on_biases(option, pull):
    network = gn.mlp([1, 1])
    network.parameters[:] = 2, 3
    run = gn.train(network, [[0]], [3], optimizer="sgd", learning_rate=0.1, epochs=1, **{option: 0.5})
    assert run.network.parameters == approx([2 - 0.1 * pull, 3])
    assert run.losses == [0]


HALFWAY = {"constant": 1, "linear": 0.505, "exponential": 0.1, "cosine": 0.505, "one_cycle": 0.69443}


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_the_rate_halfway_through_each_schedule(schedule):
    run = line(0, schedule=schedule, epochs=10).advance(5)
    assert run.peek().learning_rate == approx(0.1 * HALFWAY[schedule], rel=1e-4)


def test_a_clipped_unit_gets_no_gradient():
    trace = gn.trace(unit([1, 1], -5, "relu"), [[1, 1]], [3])
    assert trace.d_activations[0][0, 0] == -6
    assert trace.slopes[0][0, 0] == trace.d_sums[0][0, 0] == 0
    assert not trace.weight_gradients[0].any()


@pytest.mark.parametrize(("output", "logits", "label"), [("sigmoid", [1e4], 0), ("softmax", [5e3, -5e3], 1)])
def test_cross_entropy_is_exact_at_extreme_logits(output, logits, label):
    network = gn.mlp([1, len(logits)], output=output, start="zeros")
    network.biases[0] = logits
    trace = gn.trace(network, [[0]], [label])
    assert trace.loss == approx(1e4)
    assert trace.bias_gradients[0] == approx(np.sign(logits))
    assert network.loss([[0]], [1 - label]) == approx(0, abs=1e-7)


@pytest.mark.parametrize(
    ("activation", "exact"),
    [
        ("tanh", np.tanh),
        ("sigmoid", lambda x: 1 / (1 + np.exp(-x))),
        ("silu", lambda x: x / (1 + np.exp(-x))),
    ],
)
def test_the_quick_curves_are_within_a_millionth(activation, exact):
    sizes = np.r_[np.geomspace(1e-20, 80, 20_000), np.linspace(0, 12, 50_000)]
    x = np.r_[-sizes, sizes].astype(np.float32)
    np.testing.assert_allclose(unit([1], 0, activation).predict(x)[:, 0], exact(x.astype(float)), rtol=1e-6)


def test_the_quick_logarithm_is_within_a_millionth():
    for classes in (2, 3, 7, 100, 1449, 5000):
        network = gn.mlp([1, classes], output="softmax", start="zeros")
        assert network.loss([[0]], [0]) == approx(math.log(classes), rel=1e-6)


def test_a_value_used_twice_is_blamed_twice_and_a_long_chain_is_no_trouble():
    x = gn.Value(3.0)
    total = x * x + 2**x
    for _ in range(5000):
        total = total + 1
    total.backward()
    total.backward()
    assert (total.data, x.grad) == approx((5017, 6 + 8 * math.log(2)))


def test_nudging_and_sensitivity_agree_with_the_weights():
    network = unit([2, -1], 0.2)
    assert gn.sensitivity(network, [[5, 7]])[0] == approx([2, -1])
    check = gn.nudge(network, [[0.5, 1]], [0], 0)
    assert (check.slope, check.gradient) == approx((0.2, 0.2), abs=1e-4)
    checks = gn.engine.nudges(network, [[0.5, 1]], [0], [1, 0, 2])
    assert checks[1] == check
    assert [check.slope for check in checks] == approx([0.4, 0.2, 0.4], abs=1e-4)


@pytest.mark.parametrize("units", [1, 64])
def test_an_input_scaled_to_zero_can_come_back(units):
    network = gn.network(2, [gn.Scale(), gn.Dense(units)])
    network.weights[0], network.weights[1] = [0, 2], np.tile([[3], [1]], units)  # every output is 2 × x₂
    trace = gn.trace(network, [[5, 1]], [[1.5] * units])
    assert trace.weight_gradients[0].tolist() == [15, 1]
    assert trace.weight_gradients[1].sum(axis=1).tolist() == [0, 2]
