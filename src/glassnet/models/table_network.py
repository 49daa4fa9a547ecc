"""The layers of the network for tables, and its starting weights."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from glassnet.data.encoding import DAY, WEEK, Encoding, Features
from glassnet.data.encoding_fit import content_order
from glassnet.data.encoding_operations import Codes, Cycles, Scaled, Values
from glassnet.engine import Dense, Embedding, Expand, Layer, Network, Scale, Term, network
from glassnet.models.targets import Classes, Numbers, Tags

_MOST_ONE_HOTS = 32  # past this a look-up is cheaper than multiplying by zeros
_MOST_ONE_HOTS_IN_ALL = 1000  # past this, every column that a look-up would shorten gets one
_EMBEDDING_SIZE = 8
_MOST_BINS = 400  # over all columns, and never more than the rows: a wide table has little to spare
_SAMPLE = 20_000


def table_layers(
    encoding: Encoding, features: Features, hidden: Sequence[int], activation: str, bins: int
) -> list[Layer]:
    """Bins and one-hots, look-ups for big categories, a learned scale per input, then dense layers."""
    terms, categories = _terms(encoding, features, bins)
    layers: list[Layer] = [Expand(terms=tuple(terms))]
    if categories:
        layers.append(Embedding(categories=tuple(categories), size=_EMBEDDING_SIZE))
    return [*layers, Scale(), *(Dense(units, activation) for units in hidden)]


def table_networks(
    features: Features,
    layers: list[Layer],
    target: Numbers | Classes | Tags,
    targets: NDArray[Any],
    weights: Values,
    seeds: Iterable[int],
) -> list[Network]:
    """One network a seed, each starting close to the baseline guess, so that what it adds must be learned."""
    if isinstance(target, Numbers):
        output, guess = "linear", np.average(targets, axis=0, weights=weights)
    elif isinstance(target, Classes):
        counts = np.bincount(targets, weights / weights.mean(), len(target.labels))
        output, guess = "softmax", np.log((counts + 0.5) / counts.mean())
    else:
        output, guess = "sigmoid", logit(np.average(targets, axis=0, weights=weights).clip(1e-3, 1 - 1e-3))
    layers = [*layers, Dense(len(guess))]
    networks = [network(features.shape[1:], layers, output=output, seed=seed) for seed in seeds]
    first = layers.index(Scale()) + 1
    usual = networks[0].activations(features[:: -(-len(features) // 200)])[first - 1].mean(axis=0)
    for each in networks:
        each.weights[-1][:] *= 0.1
        each.biases[-1][:] = guess
        # Bins and one-hots are never negative. Unless a bias offsets them, many units start stuck on or off.
        each.biases[first][:] -= usual @ each.weights[first]
    return networks


def _terms(encoding: Encoding, features: Features, bins: int) -> tuple[list[Term], list[int]]:
    """The network's first layer, and the sizes of the categories that it passes on to be looked up."""
    sample = features[:: -(-len(features) // _SAMPLE)]
    numbers = sum(column.type == "number" for column in encoding.columns)
    bins = min(bins, min(_MOST_BINS, len(features)) // max(numbers, 1))
    one_hots = sum(len(c.labels) for c in encoding.columns if len(c.labels) <= _MOST_ONE_HOTS)
    most_one_hots = _MOST_ONE_HOTS if one_hots <= _MOST_ONE_HOTS_IN_ALL else _EMBEDDING_SIZE
    terms: list[Term] = []
    looked_up: dict[int, int] = {}
    makers = [(op, *made) for op in encoding.operations for made in enumerate(getattr(op, "sources", ()))]
    # An input's place decides its starting weights, so the table's own order must not decide its place.
    for feature in content_order(features, encoding.names):
        operation, index, source = makers[feature]
        column = encoding.columns[source]
        if not isinstance(operation, Codes):
            terms.append(Term(feature, "copy"))
        elif len(column.labels) > most_one_hots:
            looked_up[feature] = len(column.labels)
        else:
            terms += [Term(feature, "equals", code) for code in range(max(len(column.labels), 1))]
        # A date's trend gets no bins: they would memorise the past and say nothing about the future.
        if isinstance(operation, Scaled) and operation.squash and column.type == "number":
            terms += _ramps(feature, _edges(sample[:, feature], bins))
        elif isinstance(operation, Cycles) and bins:
            terms += _cycle_ramps(feature, operation.periods[index], len(features))
    return [*terms, *(Term(feature, "copy") for feature in looked_up)], list(looked_up.values())


def _edges(values: Features, bins: int) -> Sequence[float]:
    """Edges that share the rows equally. A number with few values, such as an hour, gets a bin for each."""
    if bins < 2:
        return []
    ordered = np.sort(values)
    distinct = ordered[np.r_[True, np.diff(ordered) > 1e-6]]
    if len(distinct) > min(3 * bins, len(values) // 20):
        quantiles = ordered[np.linspace(0, len(ordered) - 1, bins + 1).round().astype(int)]
        distinct = quantiles[np.r_[True, np.diff(quantiles) > 1e-6]]
    edges: list[float] = distinct.tolist()
    return edges if len(edges) > 2 else []


def _cycle_ramps(feature: int, period: float, rows: int) -> list[Term]:
    """A ramp for each hour or month; for the week, a step at each midnight, where a weekend begins."""
    if period == WEEK:
        return [Term(feature, "ramp", (day - 0.01) / 7, (day - 0.001) / 7) for day in range(1, 7)]
    parts = min(24 if period == DAY else 12, rows // 10)
    return _ramps(feature, np.linspace(0, 1, parts + 1).tolist())


def _ramps(feature: int, edges: Sequence[float]) -> list[Term]:
    return [Term(feature, "ramp", low, high) for low, high in itertools.pairwise(edges)]
