"""Train many tiny networks side by side, one in each lane of the vectors.

A tiny network's step is mostly loop overhead, and a team pays it once. Activations, losses, optimisers and
the loop treat every lane alike, so they serve as they are. Sums are added in the usual order, so each
network ends with the very bits that it would have had alone.
"""

import ctypes
import dataclasses
import threading
from collections import defaultdict
from typing import Any

import numpy as np

from glassnet.engine.arrays import Rows
from glassnet.engine.layers import Dense
from glassnet.engine.layers.team import TeamDense
from glassnet.engine.layout import Layout
from glassnet.engine.machine.blocks import dots_side_by_side
from glassnet.engine.machine.compiler import Entry
from glassnet.engine.machine.host import LANES, padded
from glassnet.engine.machine.matrices import Matrix, matrix
from glassnet.engine.machine.products import sideways_rows, takes_dots
from glassnet.engine.machine.structs import Struct, record_at, struct
from glassnet.engine.networks import Network
from glassnet.engine.records import Loop
from glassnet.engine.runs import Run
from glassnet.engine.settings import Training
from glassnet.engine.workspace import Workspace, tile_width

_MOST_EPOCHS = 1_000_000

loop_at = record_at(Loop)


def pick_teams(runs: list[Run], rows: int) -> list[list[Run]]:
    """Group runs that have not started, and that share their options and `rows` rows. Most stay alone."""
    alike: dict[object, list[Run]] = defaultdict(list)
    for run in runs:
        alike[run.network.input_shape, run.network.layers, run.network.output].append(run)
    teams = []
    for group in alike.values():
        for team in (group[first : first + LANES] for first in range(0, len(group), LANES)):
            suits = _suits(team[0].network.layout, team[0].training, rows, len(team))
            teams += [team] if suits else [[run] for run in team]
    return teams


def _suits(layout: Layout, training: Training, rows: int, members: int) -> bool:
    """A team takes one tile a step, draws nothing at random, and ends together."""
    is_plain = not training.dropout and not training.patience and 0 < training.epochs <= _MOST_EPOCHS
    if not is_plain or rows > min(training.batch_size or rows, tile_width(layout, rows)):
        return False
    adds_alike = all(
        isinstance(line.layer, Dense)
        and takes_dots(line.given[0] + 1, line.shape[0], rows)
        and not sideways_rows(line.given[0], line.shape[0], rows)
        for line in layout.lines
    )
    alone = 200 * len(layout.lines) + 3 * layout.work * padded(rows) // LANES  # in rough processor cycles
    return adds_alike and 4 * layout.work * padded(rows) < members * alone


def finish_together(team: list[Run], rows: Rows, unless: threading.Event | None) -> None:
    if len(team) > 1:
        together = _TeamRun(team, rows)
        together.finish(unless=unless)
        if together.stop and together.stop.reason == "finished":
            together.hand_back(team)
    for run in team:  # if one blew up, each starts again alone
        run.finish(unless=unless)


@struct
class _Tally(Struct):
    loop: int
    shares: Matrix
    losses: Matrix
    history: Matrix  # [epoch, network]


@Entry
def _tally_losses(tally: _Tally, rows: int) -> None:
    tally.history[loop_at(tally.loop).epoch, 0] = dots_side_by_side(tally.shares, 0, tally.losses, 0, rows)


class _TeamRun(Run):
    def __init__(self, team: list[Run], rows: Rows) -> None:
        first, training = team[0].network, dataclasses.replace(team[0].training, batch_size=None)
        layers = [TeamDense(line.shape[0], line.layer.activation) for line in first.layout.lines]
        lanes = [team[lane % len(team)].network.parameters for lane in range(LANES)]
        network = Network(Layout(first.input_shape, layers, first.output), np.stack(lanes, axis=1).ravel())
        super().__init__(network, rows, (), training)
        # The loop sees LANES times the rows, so each counts LANES times to keep its share.
        weights = self._studied.row_weights
        weights = np.ones((len(rows.places), 1), np.float32) if weights is None else weights
        self._studied = dataclasses.replace(
            rows, row_weights=LANES * weights, places=rows.places.repeat(LANES)
        )
        self._history = np.empty((training.epochs, LANES), np.float32)
        self._rearrange()

    def _new_workspace(self, width: int, **options: Any) -> Workspace:
        space = super()._new_workspace(LANES * padded(len(self._studied.places) // LANES), **options)
        tally = _Tally(
            ctypes.addressof(self._loop), space.tile.shares, space.tile.losses, matrix(self._history)
        )
        space.also_run((_tally_losses, tally))
        return space

    def hand_back(self, team: list[Run]) -> None:
        """Give each run its lane, and the team's place in the training."""
        ours = self._updater
        for lane, run in enumerate(team):
            own = run._updater
            run.network.parameters[:], own.previous[:], own.memories[:] = (
                array[..., lane::LANES] for array in (self.network.parameters, ours.previous, ours.memories)
            )
            own.step.first_bias, own.step.second_bias = ours.step.first_bias, ours.step.second_bias
            run._loop.step, run._loop.epoch, run._loop.stop = self.step, self.epoch, self._loop.stop
            run._losses.add(self._history[:, lane])
