"""The network as a diagram, and changing its weights and units by hand."""

import math

from pydantic import NonNegativeInt

from glassnet.experiments.edits import Freeze, Number, SetParameters, Switch
from glassnet.lab.session.bench import Bench
from glassnet.lab.session.panel import Panel, command
from glassnet.lab.session.plane import plane_of
from glassnet.lab.session.wording import category_labels, output_names
from glassnet.report.views.base import Floats, View
from glassnet.report.views.diagram import DiagramView, diagram_view


class Answers(View):
    of_units: Floats


class NetworkSection(View):
    diagram: DiagramView
    values: list[Answers]  # where units have no picture of their own: the chosen row at every layer


class NetworkPanel(Panel):
    name = "network"
    seconds_apart = 0.06
    numbers_a_parameter = 1

    def __init__(self, most_weights: float = math.inf) -> None:
        self._most_weights = most_weights

    def depends_on(self, bench: Bench) -> object:
        return bench.moment, plane_of(bench) or bench.row

    def section(self, bench: Bench) -> NetworkSection:
        run, plane = bench.replay.run, plane_of(bench)
        diagram = diagram_view(
            run.network,
            inputs=bench.rows.input_names,
            outputs=output_names(bench.rows),
            probe=plane.probe(run.network) if plane else None,
            probe_shape="line" if plane and plane.y is None else "square",
            frozen=run.frozen,
            switched_off=run.switched_off,
            categories=category_labels(bench.rows),
            most_weights=self._most_weights,
        )
        row = bench.rows.X[[bench.row]]
        layers = [] if plane else [row, *run.network.activations(row)]
        return NetworkSection(diagram=diagram, values=[Answers(of_units=layer) for layer in layers])

    @command
    def set(self, bench: Bench, index: NonNegativeInt, value: Number) -> None:
        bench.edit(SetParameters(values={index: value}), gesture=("set", index))

    @command
    def freeze(self, bench: Bench, index: NonNegativeInt, on: bool) -> None:
        bench.edit(Freeze(indices=(index,), on=on))

    @command
    def switch(self, bench: Bench, layer: NonNegativeInt, unit: NonNegativeInt, on: bool) -> None:
        bench.edit(Switch(layer=layer, unit=unit, on=on))
