"""A recipe trained to its end, from one seed after another."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from glassnet.course.figures.recipe import Recipe, dead_share, prepared, score
from glassnet.engine import Network, Run
from glassnet.experiments.cores import THREADS
from glassnet.experiments.experiment import Experiment
from glassnet.experiments.replay import starting_network
from glassnet.experiments.rows import Rows

PILES = {"studied": "studied", "held_back": "held back", "sealed": "sealed"}


@dataclass(frozen=True, eq=False)
class Trial:
    experiment: Experiment
    network: Network
    rows: Rows
    _scores: dict[tuple[str, str], float] = field(default_factory=dict)

    def score(self, measure: str, pile: str) -> float:
        if (measure, pile) not in self._scores:
            self._scores[measure, pile] = score(measure, self.network, self.rows, getattr(self.rows, pile))
        return self._scores[measure, pile]

    @cached_property
    def dead(self) -> float:
        return dead_share(self.network, self.rows)


def trials(recipe: Recipe, seeds: int, fresh_rows: bool = False, alongside: int = 1) -> list[Trial]:
    """With `fresh_rows`, each seed also deals its own rows. `alongside` counts the figure's recipes."""
    recipe.check_size(seeds * alongside)
    return _trials(recipe.model_copy(update={"score": "usual"}), seeds, fresh_rows)


@lru_cache(maxsize=128)
def _trials(recipe: Recipe, seeds: int, fresh_rows: bool) -> list[Trial]:
    """Shared by all figures that train alike, however they score the runs."""

    def trial(turn: int) -> Trial:
        seeded = {"seed": recipe.seed + turn, "data_seed": recipe.data_seed + turn * fresh_rows}
        experiment = recipe.model_copy(update=seeded).experiment()
        rows = prepared(experiment.data)
        arrays = rows.for_run(watch_held_back=bool(recipe.patience))
        run = Run(starting_network(experiment, rows), training=experiment.training, endless=True, **arrays)
        return Trial(experiment, run.advance(recipe.steps).network, rows)

    return list(THREADS.map(trial, range(seeds)))
