"""Optimisers: how a gradient becomes a change. Each is one function of a gradient and up to two memories."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from glassnet.engine.machine.compiler import Entry, kernel
from glassnet.engine.machine.functions import sign
from glassnet.engine.machine.host import LANES
from glassnet.engine.machine.vectors import Vector, filled, sqrt, total, where
from glassnet.engine.records import SCALE, WEIGHT, Knobs, Step

EPSILON = 1e-8

Moved = tuple[Vector, Vector, Vector]
"""The direction to step against, and the two memories."""

Unbias = tuple[float, float]
Rule = Callable[[Vector, Vector, Vector, Knobs, Unbias], Moved]


@dataclass(frozen=True)
class Optimizer:
    name: str
    about: str
    formula: str
    memories: tuple[str, ...]
    entry: Entry[Step]
    weight_decay: float = 0  # unless another is asked for


OPTIMIZERS: dict[str, Optimizer] = {}


@kernel
def penalty_slope(weights: Vector, knobs: Knobs) -> Vector:
    """The gradient of l1 × |w| + l2 × w² / 2."""
    return knobs.l1 * sign(weights) + knobs.l2 * weights


def optimizer(formula: str, memories: tuple[str, ...] = ()) -> Callable[[Rule], Rule]:
    """Add a rule to OPTIMIZERS, inside the loop over parameters that all of them share."""

    def define(rule: Rule) -> Rule:
        kernel(rule)
        memory_count = len(memories)

        def update(step: Step, count: int) -> None:
            parameters, previous, gradient = step.parameters, step.previous, step.gradient
            firsts, seconds, roles, frozen = step.first_memory, step.second_memory, step.roles, step.frozen
            knobs, rate = step.knobs, step.rate
            step.first_bias *= knobs.momentum
            step.second_bias *= knobs.beta2
            unbias = 1 / (1 - step.first_bias), 1 / (1 - step.second_bias)
            trouble = filled(0)
            for at in range(0, count, LANES):
                before, slope, role = parameters[0, at], gradient[0, at], roles[at]
                weights = where(role == WEIGHT, before, 0)
                if knobs.l1 or knobs.l2:
                    slope += penalty_slope(weights, knobs)
                direction, first, second = rule(slope, firsts[0, at], seconds[0, at], knobs, unbias)
                direction += knobs.weight_decay * weights
                own_rate = where(role == SCALE, rate * knobs.scale_rate, rate)
                after = where(frozen[at] > 0, before, before - own_rate * direction)
                previous[0, at], parameters[0, at], gradient[0, at] = before, after, 0
                if memory_count > 0:
                    firsts[0, at] = first
                if memory_count > 1:
                    seconds[0, at] = second
                trouble += 0 * (after + first + second)  # stays 0 unless one of them is infinite or NaN
            step.is_finite = total(trouble) == 0

        name = rule.__name__
        OPTIMIZERS[name] = Optimizer(
            name, rule.__doc__ or "", formula, memories, Entry(update, f"{name}_update")
        )
        return rule

    return define


@optimizer("change = −rate × gradient")
def sgd(gradient: Vector, first: Vector, second: Vector, knobs: Knobs, unbias: Unbias) -> Moved:
    """Steps straight downhill."""
    return gradient, filled(0), filled(0)


@optimizer("velocity = momentum × velocity + gradient; change = −rate × velocity", ("velocity",))
def momentum(gradient: Vector, velocity: Vector, second: Vector, knobs: Knobs, unbias: Unbias) -> Moved:
    """Keeps some of its speed from step to step, like a rolling ball."""
    velocity = knobs.momentum * velocity + gradient
    return velocity, velocity, filled(0)


@optimizer("square = 0.9 × square + 0.1 × gradient²; change = −rate × gradient / √square", ("square",))
def rmsprop(gradient: Vector, square: Vector, second: Vector, knobs: Knobs, unbias: Unbias) -> Moved:
    """Divides each gradient by its usual size, so that every weight moves at about the same pace."""
    square = 0.9 * square + 0.1 * gradient * gradient
    return gradient / (sqrt(square) + EPSILON), square, filled(0)


@optimizer(
    "average = β₁ × average + (1 − β₁) × gradient; square = β₂ × square + (1 − β₂) × gradient²; "
    "change = −rate × average / √square, each first divided by 1 − β to the power of the step",
    ("average", "square"),
)
def adam(gradient: Vector, average: Vector, square: Vector, knobs: Knobs, unbias: Unbias) -> Moved:
    """Follows the recent average gradient, divided by its usual size."""
    average = knobs.momentum * average + (1 - knobs.momentum) * gradient
    square = knobs.beta2 * square + (1 - knobs.beta2) * gradient * gradient
    return average * unbias[0] / (sqrt(square) * math.sqrt(unbias[1]) + EPSILON), average, square


OPTIMIZERS["adamw"] = Optimizer(
    "adamw",
    "Adam, with every weight also shrunk a little at each step.",
    OPTIMIZERS["adam"].formula + "; less rate × decay × weight",
    OPTIMIZERS["adam"].memories,
    OPTIMIZERS["adam"].entry,
    weight_decay=0.01,
)
