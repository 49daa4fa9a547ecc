"""Gradients of every operation and loss, on odd shapes."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import glassnet as gn
from glassnet.engine import ACTIVATIONS, LOSSES, OUTPUTS, Expand, Term
from tests.engine.oracle import check_gradients

few = settings(max_examples=5)
rows = st.sampled_from([1, 2, 5, 17, 33])
widths = st.integers(1, 7)


def normal(*shape):
    return np.random.default_rng(sum(shape)).normal(size=shape)


@pytest.mark.parametrize("activation", ACTIVATIONS)
@few
@given(sizes=st.lists(widths, min_size=3, max_size=4), rows=rows)
def test_every_activation(activation, sizes, rows):
    check_gradients(gn.mlp(sizes, activation), normal(rows, sizes[0]), normal(rows, sizes[-1]))


@pytest.mark.parametrize(
    ("loss", "output"),
    [(loss.name, output) for loss in LOSSES.values() for output in OUTPUTS if loss.output in (None, output)],
)
@few
@given(outputs=st.integers(2, 5), rows=rows, weighted=st.booleans(), labels=st.booleans())
def test_every_loss_with_every_output(loss, output, outputs, rows, weighted, labels):
    random = np.random.default_rng(rows)
    y = 2 * normal(rows, outputs) if output == "linear" else random.dirichlet(np.ones(outputs), rows)
    if output == "softmax" and labels:
        y = y.argmax(axis=1)
    weights = random.uniform(0.1, 3, rows) if weighted else None
    check_gradients(gn.mlp([3, outputs], output=output), normal(rows, 3), y, loss, weights)


@settings(max_examples=40)
@given(
    sizes=st.lists(st.integers(1, 150), min_size=3, max_size=3),
    rows=st.one_of(st.integers(1, 20), st.integers(1, 300)),
)
def test_products_of_any_shape_match_plain_matrix_algebra(sizes, rows):
    network, X, y = gn.mlp(sizes, "linear"), normal(rows, sizes[0]), normal(rows, sizes[2])
    network.biases[0] = normal(sizes[1])
    hidden = X @ network.weights[0] + network.biases[0]
    blame = 2 * (hidden @ network.weights[1] - y) / y.size
    hidden_blame = blame @ network.weights[1].T
    expected = [X.T @ hidden_blame, hidden_blame.sum(0), hidden.T @ blame, blame.sum(0)]
    expected = np.concatenate([part.ravel() for part in expected])
    step = gn.train(network, X, y, optimizer="sgd", learning_rate=1, epochs=1).network
    np.testing.assert_allclose(gn.trace(network, X, y).gradient, expected, rtol=1e-3, atol=1e-4)
    np.testing.assert_allclose(network.parameters - step.parameters, expected, rtol=1e-3, atol=1e-4)


def test_a_layer_too_large_for_the_cache_gives_the_same_sums_for_any_batch():
    network, X = gn.mlp([701, 403]), normal(35, 701)
    together = network.predict(X)
    np.testing.assert_allclose(together, X @ network.weights[0], atol=1e-4)
    for count in (1, 17):
        np.testing.assert_array_equal(network.predict(X[:count]), together[:count])


@few
@given(width=widths, rows=rows, activation=st.sampled_from(["tanh", "relu", "silu"]))
def test_input_scales_and_skips(width, rows, activation):
    network = gn.mlp([3, width, width, width, 2], activation, input_scale=True, skips=True)
    check_gradients(network, normal(rows, 3), normal(rows, 2))


@few
@given(width=st.integers(3, 7), rows=rows)
def test_nested_residual_blocks_with_normalisation(width, rows):
    inner = gn.residual(gn.Dense(width, "tanh"), activation="tanh")
    block = gn.residual(gn.Normalize("silu"), *inner, gn.Dense(width))
    check_gradients(gn.network(width, [block, block, gn.Dense(1)]), normal(rows, width), normal(rows, 1))


@settings(max_examples=12)
@given(
    shape=st.tuples(st.integers(3, 5), st.integers(3, 6), st.integers(1, 3)),
    channels=st.integers(1, 5),
    size=st.integers(1, 3),
    stride=st.integers(1, 3),
    padding=st.integers(0, 2),
    rows=st.sampled_from([1, 3]),
)
def test_convolution(shape, channels, size, stride, padding, rows):
    conv = gn.Conv(channels, size, stride, min(padding, size - 1), "tanh")
    network = gn.network(shape, [gn.Scale(), conv, gn.Flatten(), gn.Dense(2)])
    check_gradients(network, normal(rows, *shape), normal(rows, 2))


@pytest.mark.parametrize("pool", [gn.MaxPool, gn.AveragePool])
@few
@given(side=st.integers(3, 6), size=st.integers(1, 3), stride=st.sampled_from([None, 1, 2]), rows=rows)
def test_pooling(pool, side, size, stride, rows):
    network = gn.network((side, 5, 2), [gn.Normalize(), pool(size, stride), gn.Flatten(), gn.Dense(1)])
    check_gradients(network, normal(rows, side, 5, 2), normal(rows, 1))


def test_a_residual_convnet():
    block = gn.residual(gn.Conv(2, padding="same", activation="relu"))
    layers = [gn.Conv(2, activation="silu"), block, gn.MaxPool(), gn.Flatten(), gn.Dense(3)]
    check_gradients(gn.network((6, 7), layers, output="softmax"), normal(3, 6, 7, 1), [0, 2, 1])


@few
@given(passed=st.integers(0, 2), categories=st.lists(widths, min_size=1, max_size=3), size=widths, rows=rows)
def test_embeddings_with_unseen_codes(passed, categories, size, rows):
    codes = np.random.default_rng(0).integers(-1, 8, (rows, len(categories)))
    network = gn.network(passed + len(categories), [gn.Embedding(categories, size), gn.Dense(2)])
    check_gradients(network, np.c_[normal(rows, passed), codes], normal(rows, 2))


@settings(max_examples=20)
@given(
    before=st.sampled_from(
        [[], [gn.Embedding([4, 3], 3)], [gn.Dense(4)], [gn.Embedding([4]), gn.Normalize()]]
    ),
    units=st.sampled_from([4, 43, 48]),
    is_skipped=st.booleans(),
    rows=rows,
)
def test_scales_before_a_dense_layer(before, units, is_skipped, rows):
    given = gn.network(4, [*before, gn.Scale()]).shapes[-1][0]
    after = gn.residual(gn.Dense(given, "tanh")) if is_skipped else [gn.Dense(units, "tanh")]
    network = gn.network(4, [*before, gn.Scale(), *after, gn.Dense(2)])
    X = np.c_[normal(rows, 2), np.arange(rows) % 4, np.arange(rows) % 3]
    check_gradients(network, X, normal(rows, 2))


@few
@given(rows=rows)
def test_bins_and_one_hots(rows):
    terms = [
        Term(0),
        Term(0, "ramp", -1, 0.2),
        Term(0, "ramp", 0.2, 1),
        Term(1, "equals", 2),
        Term(1, "equals", 0),
    ]
    network = gn.network(2, [Expand(terms), gn.Scale(), gn.Dense(3, "silu"), gn.Dense(1)])
    check_gradients(network, np.c_[normal(rows), np.arange(rows) % 3], normal(rows, 1))
