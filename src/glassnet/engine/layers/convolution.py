"""2-D convolution: one small dense layer, used at every place in a picture.

Along one line of the picture, the pixels under a filter and their channels are neighbouring rows of the tile.
So each line of each patch is a plain matrix product, and no patch is ever copied. Padding is zeros, which add
nothing, so a patch that overhangs the edge is just cut short.
"""

import math
from dataclasses import dataclass
from typing import Literal

from glassnet.engine.layers.base import BaseLayer, Draw, Shape
from glassnet.engine.layers.windows import inside, places_inside, window_over
from glassnet.engine.limits import whole
from glassnet.engine.machine.blocks import ADDING, add_dots, product, transposed_product
from glassnet.engine.machine.compiler import Entry, kernel
from glassnet.engine.machine.host import LANES
from glassnet.engine.machine.matrices import Floats, get, part
from glassnet.engine.machine.products import clear
from glassnet.engine.records import Operation, Window
from glassnet.errors import InputError


@Entry
def conv_forward(op: Operation, rows: int) -> None:
    inputs, weights, w, filters = op.inputs, op.weights, op.window, op.weights.columns
    for y in range(w.out_height):
        top, skipped_lines, lines = inside(w, y, w.height)
        for x in range(w.out_width):
            left, skipped, pixels = inside(w, x, w.width)
            sums = part(op.sums, (y * w.out_width + x) * filters, filters)
            for unit in range(filters):
                for row in range(0, rows, LANES):
                    sums[unit, row] = get(weights, weights.rows - 1, unit)
            for line in range(lines):
                pixel, tap = (top + line) * w.width + left, (skipped_lines + line) * w.size + skipped
                patch = part(inputs, pixel * w.channels, pixels * w.channels)
                transposed_product(part(weights, tap * w.channels, patch.rows), patch, sums, rows, ADDING)


@Entry
def conv_backward(op: Operation, rows: int) -> None:
    _blame_weights(op, rows)
    if op.d_inputs.rows:
        _blame_pixels(op, rows)


@kernel
def _blame_weights(op: Operation, rows: int) -> None:
    """A weight was used at every place, so its blame is input × blame summed over them, a line at a time."""
    inputs, d_weights, w, filters = op.inputs, op.d_weights, op.window, op.weights.columns
    ones, d_biases = part(inputs, inputs.rows - 1, 1), part(d_weights, d_weights.rows - 1, 1)
    for y in range(w.out_height):
        top, skipped_lines, lines = inside(w, y, w.height)
        for across in range(w.size):
            x, left, places = places_inside(w, across)
            for line in range(lines if places > 0 else 0):
                pixel, tap = (top + line) * w.width + left, (skipped_lines + line) * w.size + across
                pixels = part(inputs, pixel * w.channels, ((places - 1) * w.stride + 1) * w.channels)
                blames = part(op.d_sums, (y * w.out_width + x) * filters, places * filters)
                out = part(d_weights, tap * w.channels, w.channels)
                add_dots(pixels, blames, out, rows, w.stride * w.channels, places)
        blames = part(op.d_sums, y * w.out_width * filters, w.out_width * filters)
        add_dots(ones, blames, d_biases, rows, 0, w.out_width)


@kernel
def _blame_pixels(op: Operation, rows: int) -> None:
    """Each place sends weight × blame back to the pixels of its patch, and patches overlap."""
    weights, d_inputs, w, filters = op.weights, op.d_inputs, op.window, op.weights.columns
    clear(d_inputs, rows)
    for y in range(w.out_height):
        top, skipped_lines, lines = inside(w, y, w.height)
        for x in range(w.out_width):
            left, skipped, pixels = inside(w, x, w.width)
            d_sums = part(op.d_sums, (y * w.out_width + x) * filters, filters)
            for line in range(lines):
                pixel, tap = (top + line) * w.width + left, (skipped_lines + line) * w.size + skipped
                d_patch = part(d_inputs, pixel * w.channels, pixels * w.channels)
                product(part(weights, tap * w.channels, d_patch.rows), d_sums, d_patch, rows, ADDING)


@dataclass(frozen=True, repr=False)
class Conv(BaseLayer):
    """`channels` filters of `size` × `size`. Weights are (size, size, input channels, channels).

    `padding` is a border of zeros; "same" is the border that keeps the picture's size at stride 1.
    """

    channels: int
    size: int = 3
    stride: int = 1
    padding: int | Literal["same"] = 0
    activation: str = "linear"
    kind: Literal["conv"] = "conv"

    forward, backward = conv_forward, conv_backward

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_whole("channels", "size", "stride")
        if self.padding != "same":
            self._set("padding", whole('Conv\'s padding, if not "same",', self.padding, 0, self.size - 1))
        elif self.size % 2 == 0:
            raise InputError(f'Conv\'s "same" padding needs an odd size, not {self.size}.')

    @property
    def border(self) -> int:
        return self.size // 2 if self.padding == "same" else self.padding

    def output_shape(self, given: Shape) -> Shape:
        window = self._window(given)
        return window.out_height, window.out_width, self.channels

    def parameter_shapes(self, given: Shape) -> tuple[Shape, Shape]:
        return (self.size, self.size, given[2], self.channels), (self.channels,)

    def work(self, given: Shape) -> int:
        return math.prod(self.output_shape(given)) * self.size**2 * given[2]

    def start(self, weights: Floats, draw: Draw) -> None:
        weights[...] = draw(weights.shape, weights[..., 0].size, self.size**2 * self.channels)

    def complete(self, op: Operation, given: Shape) -> None:
        op.window = self._window(given)

    def _window(self, given: Shape) -> Window:
        return window_over(given, self.size, self.stride, self.border)
