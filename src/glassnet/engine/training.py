"""Train one network, or many, from start to finish."""

import os
import threading
import warnings
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from typing import Any

from numpy.typing import ArrayLike

from glassnet.engine.arrays import Rows, labelled
from glassnet.engine.limits import whole
from glassnet.engine.losses import loss_for
from glassnet.engine.networks import Network
from glassnet.engine.outcomes import BlewUpWarning
from glassnet.engine.piles import HeldBack
from glassnet.engine.runs import Run
from glassnet.engine.settings import Training
from glassnet.engine.teams import finish_together, pick_teams
from glassnet.errors import InputError

_DEFAULTS = Training()


def train(
    network: Network,
    X: ArrayLike,
    y: ArrayLike,
    *,
    row_weights: ArrayLike | None = None,
    held_back: HeldBack = None,
    **options: Any,
) -> Run:
    """Train a copy of the network. The options are the fields of `Training`.

    The arrays are used as they are: nothing is scaled, held back or stopped early unless asked for.
    """
    run = Run(
        network, X, y, _DEFAULTS.changed(options), row_weights=row_weights, held_back=held_back
    ).finish()
    _warn_of_blow_ups([run])
    return run


def train_many(
    networks: Iterable[Network],
    X: ArrayLike,
    y: ArrayLike,
    *,
    jobs: int = 1,
    row_weights: ArrayLike | None = None,
    held_back: HeldBack = None,
    **options: Any,
) -> list[Run]:
    """`train` for each network, on `jobs` threads (−1: one for each core). Threads never change a result."""
    training = _DEFAULTS.changed(options)
    threads = (os.cpu_count() or 1) if jobs == -1 else whole("jobs, if not -1,", jobs)
    if not isinstance(networks, Iterable):
        raise InputError("train_many takes a list of networks. For one, use train.")
    checked: dict[object, Rows] = {}
    runs = []
    for network in networks:
        if not isinstance(network, Network):
            raise InputError(f"Expected a list of networks, and found a {type(network).__name__} in it.")
        layout = network.layout
        if (ends := _ends(network)) not in checked:
            checked[ends] = labelled(layout, loss_for(layout.output, training.loss), X, y, row_weights)
        runs.append(Run(network, checked[ends], y, training, held_back=held_back))

    rows = len(next(iter(checked.values())).places) if runs else 0
    teams = pick_teams(runs, rows) if held_back is None and len(runs) > 1 else [[run] for run in runs]

    def finish(team: list[Run], abandoned: threading.Event | None = None) -> None:
        finish_together(team, checked[_ends(team[0].network)], abandoned)

    if threads == 1:
        list(map(finish, teams))
    else:
        abandoned = threading.Event()
        with ThreadPoolExecutor(threads) as pool:
            try:
                list(pool.map(finish, teams, repeat(abandoned)))
            finally:
                abandoned.set()  # after Ctrl-C, the other threads must not train on unseen
    _warn_of_blow_ups(runs)
    return runs


def _ends(network: Network) -> object:
    """All that decides whether some arrays suit a network, so that they need checking only once."""
    return network.input_shape, network.layout.outputs, network.output


def _warn_of_blow_ups(runs: list[Run]) -> None:
    stops = [stop for run in runs if (stop := run.stop) and stop.reason == "blew_up"]
    if stops:
        count = f"{len(stops)} of {len(runs)} runs blew up. The first: " if len(runs) > 1 else ""
        warnings.warn(count + stops[0].message, BlewUpWarning, stacklevel=3)
