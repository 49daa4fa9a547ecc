"""What a figure looks like at one moment: panels for the lab's components, and numbers with names."""

import math
from collections.abc import Callable
from typing import Annotated, Literal, SupportsFloat

from pydantic import Field
from typing_extensions import TypeAliasType

from glassnet.report.pictures.embedding import EmbeddingView
from glassnet.report.pictures.galleries import GalleryView
from glassnet.report.pictures.reading import ReadingView
from glassnet.report.pictures.shifting import ShiftView
from glassnet.report.pictures.sliding import SlideView
from glassnet.report.pictures.stacks import StacksView
from glassnet.report.views.arithmetic import ArithmeticView
from glassnet.report.views.base import Points, View
from glassnet.report.views.chart import ChartView
from glassnet.report.views.curve import CurveView
from glassnet.report.views.diagram import DiagramView
from glassnet.report.views.graph import GraphView
from glassnet.report.views.multiples import MultiplesView
from glassnet.report.views.scores import CombView, ConfusionView, ScoresView, ThresholdView
from glassnet.report.views.surface import SurfaceView

# A number of decimals, a percentage, a time of day, or as few decimals as it takes.
Style = int | Literal["%", "clock", "short"]

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def written(value: float, style: Style = 2) -> str:
    """A number as a lesson prints it."""
    if not math.isfinite(value):
        return "–"
    if style == "clock":
        return "{:02}:{:02}".format(*divmod(round(value * 60), 60))
    if style == "%":
        return f"{written(100 * value, 0)}%"
    if style == "short":
        return short(value, 4)
    if abs(value) >= 1e12:
        size, power = f"{value:.0e}".split("e+")
        return f"{size} × 10{power.translate(RAISED)}".replace("-", "−")
    return f"{value:z,.{style}f}".replace("-", "−")


def short(value: float, decimals: int = 2) -> str:
    """Without trailing zeros, as in a sum worked on paper."""
    text = written(value, decimals)
    return text.rstrip("0").rstrip(".") if "." in text else text


def factor(value: float, decimals: int = 2) -> str:
    """In brackets if negative, so that it can follow a sign."""
    text = short(value, decimals)
    return f"({text})" if text.startswith("−") else text


class Reading(View):
    """One number that a figure measured. Prose can quote it, and a goal can ask for it."""

    label: str
    value: float
    style: Style
    text: str


def reading(label: str, value: SupportsFloat, style: Style = 2) -> Reading:
    return Reading(label=label, value=float(value), style=style, text=written(float(value), style))


class Pull(View):
    """How a place on an axis becomes a setting: (place − offset) ÷ scale."""

    setting: str
    offset: float = 0
    scale: float = 1


class Grip(View):
    """A handle on a curve. It shows when the lesson gives its setting a slider."""

    label: str
    x: float
    y: float
    up: Pull


class Pick(View):
    """Clicking a row puts it in a setting, or with `many` puts it in or out of a list."""

    setting: str
    many: bool = False


class Titled(View):
    title: str = ""
    wide: bool = False


class CurvePanel(Titled):
    kind: Literal["curve"] = "curve"
    view: CurveView
    points: Points | None = None
    ghosts: list[CurveView] = []
    grips: list[Grip] = []
    pick: Pick | None = None
    selected: int | None = None
    draws: str | None = None  # the setting that takes a drawn stroke


class SurfacePanel(Titled):
    kind: Literal["surface"] = "surface"
    view: SurfaceView
    points: Points
    pick: Pick | None = None
    selected: int | None = None
    adds: str | None = None  # the list that a click on open ground adds a place to


class CombPanel(Titled):
    kind: Literal["comb"] = "comb"
    view: CombView
    pick: Pick | None = None
    selected: int | None = None


class ThresholdPanel(Titled):
    kind: Literal["threshold"] = "threshold"
    view: ThresholdView
    value: float


class DiagramPanel(Titled):
    kind: Literal["diagram"] = "diagram"
    view: DiagramView
    values: list[list[float]] = []  # one row's inputs, then each layer's answers


class ArithmeticPanel(Titled):
    kind: Literal["arithmetic"] = "arithmetic"
    view: ArithmeticView
    stage: Literal["forward", "loss", "backward", "update"] = "forward"


class GraphPanel(Titled):
    kind: Literal["graph"] = "graph"
    view: GraphView


class ChartPanel(Titled):
    kind: Literal["chart"] = "chart"
    view: ChartView
    x_max: float | None = None


class ScoresPanel(Titled):
    kind: Literal["scores"] = "scores"
    view: ScoresView
    bars: bool = False


class ConfusionPanel(Titled):
    kind: Literal["confusion"] = "confusion"
    view: ConfusionView


class MultiplesPanel(Titled):
    kind: Literal["multiples"] = "multiples"
    view: MultiplesView


class GalleryPanel(Titled):
    kind: Literal["gallery"] = "gallery"
    view: GalleryView


class SketchPanel(Titled):
    """A pad that sets "strokes"."""

    kind: Literal["sketch"] = "sketch"
    view: ReadingView


class SlidePanel(Titled):
    """A filter that sets "left" and "top"."""

    kind: Literal["slide"] = "slide"
    view: SlideView


class ShiftPanel(Titled):
    """Sliders that set "across" and "down"."""

    kind: Literal["shift"] = "shift"
    view: ShiftView


class StacksPanel(Titled):
    kind: Literal["stacks"] = "stacks"
    view: StacksView


class EmbeddingPanel(Titled):
    kind: Literal["embedding"] = "embedding"
    view: EmbeddingView


class TablePanel(Titled):
    kind: Literal["table"] = "table"
    columns: list[str]
    rows: list[list[str]]


class SumsPanel(Titled):
    """Arithmetic written out, a line at a time: what is worked out, how, and the result."""

    kind: Literal["sums"] = "sums"
    lines: list[tuple[str, str, str]]
    note: str = ""


_AnyPanel = Annotated[
    CurvePanel
    | SurfacePanel
    | CombPanel
    | ThresholdPanel
    | DiagramPanel
    | ArithmeticPanel
    | GraphPanel
    | ChartPanel
    | ScoresPanel
    | ConfusionPanel
    | MultiplesPanel
    | GalleryPanel
    | SketchPanel
    | SlidePanel
    | ShiftPanel
    | StacksPanel
    | EmbeddingPanel
    | TablePanel
    | SumsPanel,
    Field(discriminator="kind"),
]
Panel = TypeAliasType("Panel", _AnyPanel)  # with a name, TypeScript is given the union once

Panels = dict[str, Callable[[], Panel]]  # by name, each made only if it is shown


class Drawing(View):
    panels: list[Panel]
    readings: dict[str, Reading]
    link: str  # opens the same model in the lab; empty if the figure is not of a network
