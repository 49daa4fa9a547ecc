"""One deep stack trained twice: without skip connections, and with them."""

from functools import lru_cache

from pydantic import Field

from glassnet.course.drawing import Drawing, StacksPanel, reading
from glassnet.course.figures.recipe import Recipe, stops_up_to
from glassnet.experiments.race import Race
from glassnet.report.pictures.stacks import StacksView, stacks_view

STACKS = {"without skips": False, "with skips": True}


class Depth(Recipe):
    show: tuple[str, ...] = ("stacks",)
    step: int = Field(default=0, ge=0)

    def stops(self) -> list[int]:
        return stops_up_to(self.steps)

    def draw(self) -> Drawing:
        view = [view for stop, view in _film(self.recipe()).items() if stop <= self.step][-1]
        plain, skipping = view.stacks
        readings = {
            "plain_loss": reading("Loss, without skips", plain.loss, 3),
            "skips_loss": reading("Loss, with skips", skipping.loss, 3),
        }
        lab = self.changed({"skips": True}).experiment().model_copy(update={"step": view.step})
        return self.drawing({"stacks": lambda: StacksPanel(view=view, wide=True)}, readings, lab)


@lru_cache(maxsize=16)
def _film(recipe: Recipe) -> dict[int, StacksView]:
    recipe.check_size(runs=len(STACKS))
    stacks = {name: recipe.changed({"skips": on}).experiment() for name, on in STACKS.items()}
    race, film = Race(stacks, None, recipe.steps), {}
    for stop in stops_up_to(recipe.steps):
        race.advance(until=stop)
        film[stop] = stacks_view(race)
    return film
