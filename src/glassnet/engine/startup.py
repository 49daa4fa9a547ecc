"""Compile ahead of need, so that a command can show progress. Otherwise each part compiles on first use."""

from collections.abc import Callable
from typing import Any

from glassnet.engine import folding, loop, passes
from glassnet.engine.activations import ACTIVATIONS
from glassnet.engine.layers import Dense, Expand, Scale
from glassnet.engine.losses import DEFAULT_LOSSES, LOSSES
from glassnet.engine.machine.compiler import Entry, are_cached
from glassnet.engine.optimizers import OPTIMIZERS
from glassnet.engine.outputs import OUTPUTS
from glassnet.engine.schedules import SCHEDULES


def _everyday_entries() -> list[Entry[Any]]:
    """What the lab and a study start with. Any other part takes a moment, once, when it is first chosen."""
    pairs: list[Any] = [
        Dense,
        Scale,
        Expand,
        *OUTPUTS.values(),
        *map(ACTIVATIONS.get, ("relu", "tanh", "silu")),
    ]
    singles: list[Any] = [OPTIMIZERS["adam"], SCHEDULES["constant"], SCHEDULES["one_cycle"]]
    singles += map(LOSSES.get, DEFAULT_LOSSES.values())
    both_ways = [entry for pair in pairs for entry in (pair.forward, pair.backward) if entry]
    plumbing = loop.train_tiles, passes.visit_rows, folding.share_with_scales
    return [*plumbing, *both_ways, *(single.entry for single in singles)]


def is_compiled() -> bool:
    """Whether `prepare` will only have to load from the cache."""
    return are_cached(_everyday_entries())


def prepare(progress: Callable[[int, int], None] | None = None) -> None:
    """Compile or load the everyday kernels, calling `progress(done, total)` along the way."""
    entries = _everyday_entries()
    for done, entry in enumerate(entries):
        if progress:
            progress(done, len(entries))
        _ = entry.address
    if progress:
        progress(len(entries), len(entries))
