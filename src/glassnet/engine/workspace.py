"""Turn a layout into a table of operations: give every layer its matrices, and list the calls to make."""

import ctypes
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from glassnet.engine.arrays import Rows
from glassnet.engine.folding import fold, foldable_scale
from glassnet.engine.layers import Conv, Dense, Skip
from glassnet.engine.layers.dropout import dropout_backward, dropout_forward
from glassnet.engine.layers.skip import skip_rejoin
from glassnet.engine.layout import Layout, Line
from glassnet.engine.losses import Loss
from glassnet.engine.machine.compiler import Call
from glassnet.engine.machine.host import LANES, padded
from glassnet.engine.machine.matrices import Floats, Integers, Matrix, address_of, integers, matrix, roomy
from glassnet.engine.passes import Visit, visit_rows
from glassnet.engine.records import Operation, Scoring, Tile

_SECOND_CACHE, _LAST_CACHE = 500_000, 16_000_000  # in bytes, at the small end of what cores have
_WORK_A_TILE = 1_200_000_000  # multiplications; Ctrl-C is not heard inside a tile
_WORK_A_CALL = 300_000_000  # multiplications between returns to Python: some hundredths of a second


def tile_width(layout: Layout, rows: int, dropout: float = 0) -> int:
    """How many rows to take at once, in tiles of about equal size."""
    row_bytes = 8 * layout.units  # its outputs and its blame
    fewest = 2 * LANES if layout.units < 100_000 else LANES  # two vectors share each weight that is loaded
    # Dropout needs more room for a row. It also draws for each tile, so saved experiments rely on its widths.
    room, longest = (32_000, 256) if dropout else (120_000, 512)
    # Take many rows if they are tiny, or if the weights must come from far away for each tile.
    wanted = max(room // row_bytes, 128 if 8 * layout.parameter_count > _SECOND_CACHE else 64)
    most = max(min(wanted, longest, 2 * _SECOND_CACHE // row_bytes) // LANES * LANES, fewest)
    if 8 * layout.parameter_count > _LAST_CACHE and not dropout:
        # A tile that spills out of the cache costs less than fetching the weights from memory more often.
        spilled = min(256, 4 * layout.parameter_count // row_bytes, _WORK_A_TILE // layout.work)
        most = max(most, spilled // fewest * fewest)
    return padded(math.ceil(rows / math.ceil(rows / most))) if rows else LANES


class Workspace:
    """The matrices and calls for one network's parameters, for one thread at a time.

    With a `gradient` it can also go backwards. Matrices share memory where they can, unless `keep` is set,
    which leaves every number in place for a trace.
    """

    def __init__(
        self,
        layout: Layout,
        parameters: Floats,
        width: int,
        *,
        loss: Loss | None = None,
        target_columns: int = 0,
        gradient: Floats | None = None,
        dropout: float = 0,
        huber_delta: float = 1,
        keep: bool = False,
    ) -> None:
        self.layout, self.width, self._keep = layout, width, keep
        self._parameters = matrix(parameters, overhang=LANES)
        self._gradient = None if gradient is None else matrix(gradient, overhang=LANES)
        self._alive: list[Any] = [parameters, gradient]  # whatever the table points to
        self.draw = np.zeros(1, np.int64)
        self._scratch = self._set_aside_memory(target_columns, dropout)

        inputs = self._new(math.prod(layout.input_shape))
        self.operations: list[Operation] = []
        forward: list[Call] = []
        stages: list[list[Call]] = []  # going backward, for each layer
        flows = [
            (inputs, self._blame(inputs.rows) if keep else Matrix())
        ]  # each layer's input, and its gradient
        follows_units = False
        for position, line in enumerate(layout.lines):
            given, stage = flows[-1], []
            if dropout and follows_units and isinstance(line.layer, Dense):
                drop = self._dropout(*given, dropout, position)
                forward.append((dropout_forward, drop))
                stage.append((dropout_backward, drop))
                given = drop.sums, drop.d_sums
            op = self._operation(line, *given)
            if isinstance(line.layer, Skip):
                op.earlier, op.d_earlier = flows[position - line.layer.back]
                stages[position - line.layer.back].append((skip_rejoin, op))
            forward += [(line.layer.forward, op), (line.activation.forward, op)]
            starts_at_sums = line is layout.lines[-1] and (loss is None or loss.output)
            own: list[Call] = [
                (None if starts_at_sums else line.activation.backward, op),
                (line.layer.backward, op),
            ]
            stages.append(own + stage if op.d_sums.rows else [])
            self.operations.append(op)
            flows.append((op.outputs, op.d_outputs))
            follows_units |= isinstance(line.layer, Dense | Conv)

        finish: list[Call] = []
        if gradient is not None and (at := foldable_scale(layout, width)) is not None:
            folded = fold(layout, at, *self.operations[at : at + 2], keep=keep)
            activation_backward, _ = stages[at + 1]
            stages[at : at + 2], finish = (folded.scale, [activation_backward, *folded.dense]), folded.finish

        last = self.operations[-1]
        targets, shares, losses = self._new(target_columns), self._new(1), self._new(1)
        if loss:
            # A loss always writes its gradient, even if no layer is there to take it.
            blames = (last.d_sums, last.d_outputs) if last.d_sums.rows else (self._new(layout.outputs),) * 2
            forward.append(
                (loss.entry, Scoring(last.sums, last.outputs, *blames, targets, shares, losses, huber_delta))
            )
        self._forward, backward = forward, [call for stage in reversed(stages) for call in stage]
        programs = map(self._program, (forward, backward, finish))
        self.tile = Tile(width, inputs, last.outputs, targets, shares, losses, *programs, integers(self.draw))
        self.tiles_a_call = max(1, _WORK_A_CALL // (width * (layout.work + 30 * layout.units) + 10_000))

    def read(self, view: Matrix, rows: int) -> Floats:
        """One of the tile's matrices as [row, unit]. It is a view, which the next tile overwrites."""
        first = (view.address - self._address) // 4
        return self._memory[first : first + view.rows * view.stride].reshape(view.rows, -1)[:, :rows].T

    @property
    def size(self) -> int:
        """In bytes."""
        return self._memory.nbytes + 4 * self._scratch.columns

    def also_run(self, call: Call) -> None:
        """Add a call to the end of the forward pass."""
        self.tile.forward = self._program([*self._forward, call])

    def sweep(self, rows: Rows, predictions: Floats | None = None) -> float:
        """Take all the rows forward, and give their mean loss."""
        visit = self._visit(rows)
        if predictions is not None:
            visit.predictions = matrix(predictions)
        stride = self.tiles_a_call * self.width
        for visit.first in range(0, len(rows.places), stride):
            visit_rows(visit, min(stride, len(rows.places) - visit.first))
        return visit.loss

    def tiles(self, rows: Rows, *, going_back: bool) -> Iterator[tuple[slice, Visit]]:
        """Take the rows through, pausing after each tile so that its matrices can be read."""
        visit = self._visit(rows)
        visit.going_back = going_back
        for visit.first in range(0, len(rows.places), self.width):
            count = min(self.width, len(rows.places) - visit.first)
            visit_rows(visit, count)
            yield slice(visit.first, visit.first + count), visit

    def _visit(self, rows: Rows) -> Visit:
        return Visit(self.tile, rows.pile(), share=1 / max(len(rows.places), 1))

    def _operation(self, line: Line, inputs: Matrix, d_inputs: Matrix) -> Operation:
        layer, units = line.layer, math.prod(line.shape)
        op = Operation(inputs, d_inputs=d_inputs, scratch=self._scratch)
        op.inputs.rows = math.prod(line.given) + 1
        is_needed = bool(d_inputs.rows or line.end)  # no blame is worked out ahead of the first weights
        op.sums = self._new(units) if layer.forward else inputs
        op.d_sums = (self._blame(units) if is_needed else Matrix()) if layer.forward else d_inputs
        op.outputs, op.d_outputs = op.sums, op.d_sums
        if line.activation.forward:
            if self._keep or line.activation.needs_sums or line is self.layout.lines[-1]:
                op.outputs = self._new(units)
            if self._keep:
                op.d_outputs = self._blame(units)
        if line.end > line.first:
            op.weights = _parameters_of(line, self._parameters)
            if self._gradient is not None:
                op.d_weights = _parameters_of(line, self._gradient)
        if kept := layer.kept_rows(line.given):
            op.kept = self._new(kept)
        layer.complete(op, line.given)
        return op

    def _dropout(self, inputs: Matrix, d_inputs: Matrix, chance: float, position: int) -> Operation:
        units, levels = inputs.rows, self._held(np.array([chance, position], np.float32))
        op = Operation(
            inputs, self._new(units), d_inputs=d_inputs, d_sums=self._blame(units), kept=self._new(units)
        )
        op.codes, op.levels = integers(self.draw), matrix(levels)
        return op

    def _set_aside_memory(self, target_columns: int, dropout: float) -> Matrix:
        """One block for all the matrices, which is far quicker than one each. Gives the scratch."""
        layout, width = self.layout, self.width
        # An odd number of vectors a row spreads a column over the whole cache.
        self._stride = width + LANES * (width > 4 * LANES and width // LANES % 2 == 0)
        each_unit = 3 + 2 * (self._gradient is not None) + 3 * bool(dropout)
        rows = each_unit * (layout.units + 3 * len(layout.lines)) + target_columns + layout.outputs + 8
        self._memory = roomy(rows * self._stride)
        self._address, self._used = address_of(self._memory), 0
        room = max(line.layer.scratch(line.given, width) for line in layout.lines)
        return matrix(self._held(roomy(room, fill=np.empty)))

    def _new(self, units: int, *, ones: bool = True) -> Matrix:
        """A [unit, row] matrix, with a row of ones after it."""
        first, self._used = self._used, self._used + (units + ones) * self._stride
        assert self._used <= len(self._memory)
        if ones:
            self._memory[self._used - self._stride : self._used] = 1
        return Matrix(
            self._address + 4 * first, units, self.width, self._stride, self._address + 4 * self._used
        )

    def _blame(self, units: int) -> Matrix:
        return Matrix() if self._gradient is None else self._new(units, ones=False)

    def _program(self, calls: list[Call]) -> Integers:
        return integers(self._held(program(self._held(calls)))) if calls else Integers()

    def _held(self, thing: Any) -> Any:
        self._alive.append(thing)
        return thing


def program(calls: list[Call]) -> Any:
    """Calls as the addresses that kernels run. Asking for an address compiles or loads the entry."""
    return np.array([(entry.address, ctypes.addressof(record)) for entry, record in calls if entry], np.int64)


def _parameters_of(line: Line, flat: Matrix) -> Matrix:
    """A layer's weights as a matrix, with its biases as the last row."""
    columns = line.weight_shape[-1]
    return Matrix(
        flat.address + 4 * line.first, (line.end - line.first) // columns, columns, columns, flat.end
    )
