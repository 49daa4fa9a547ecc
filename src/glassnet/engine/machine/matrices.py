"""Views of NumPy memory for kernels. They carry no reference count, so passing one costs nothing.

Whoever makes a view keeps its array alive.
"""

from __future__ import annotations

import ctypes
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numpy.typing import DTypeLike, NDArray

from glassnet.engine.machine.host import CHECKED, LANES, padded
from glassnet.engine.machine.loops import afresh
from glassnet.engine.machine.structs import Struct, struct, value_type
from glassnet.engine.machine.teaching import INTEGER, IR, SINGLE, Builder, call_llvm, instruction, teach
from glassnet.engine.machine.vectors import FLOATS, VECTOR, Vector, spread

Floats = NDArray[np.float32]


@struct
class Matrix(Struct):
    """32-bit numbers. In a kernel, `matrix[i, j]` is the vector that starts there and runs along row i."""

    address: int
    rows: int
    columns: int
    stride: int  # from one row to the next
    end: int  # of the memory that it may touch: the last vector of a row can overhang it

    def rows_from(self, first: int) -> Matrix:
        """For Python. A kernel uses `part`."""
        address = self.address + 4 * first * self.stride
        return Matrix(address, self.rows - first, self.columns, self.stride, self.end)

    if TYPE_CHECKING:

        def __getitem__(self, place: tuple[int, int]) -> Vector: ...
        def __setitem__(self, place: tuple[int, int], value: Vector | float) -> None: ...


@struct
class Integers(Struct):
    """64-bit whole numbers, read and written one at a time."""

    address: int
    length: int

    if TYPE_CHECKING:

        def __getitem__(self, place: int) -> int: ...
        def __setitem__(self, place: int, value: int) -> None: ...


@struct
class Bytes(Struct):
    """Small whole numbers, read as vectors."""

    address: int
    length: int

    if TYPE_CHECKING:

        def __getitem__(self, place: int) -> Vector: ...


def roomy(count: int, dtype: DTypeLike = np.float32, fill: Callable[..., Any] = np.zeros) -> NDArray[Any]:
    """Zeros that start on a cache line, with room after them for a vector to overhang."""
    memory: NDArray[Any] = fill(padded(count) + LANES + 64, dtype)
    start = -address_of(memory) % 64 // memory.itemsize
    return memory[start : start + count]


def address_of(array: NDArray[Any]) -> int:
    if array.size and array.flags.carray:  # quicker, which shows in a tiny run's set-up
        return ctypes.addressof(ctypes.c_char.from_buffer(array.data))
    return array.ctypes.data


def matrix(array: Floats, *, overhang: int = 0) -> Matrix:
    """A view of a C-ordered array. A flat one becomes one row. A `roomy` one allows an overhang of LANES."""
    rows, columns = (1, len(array)) if array.ndim == 1 else array.shape
    address = address_of(array)
    return Matrix(address, rows, columns, columns, address + 4 * (array.size + overhang))


def integers(array: NDArray[np.int64]) -> Integers:
    return Integers(address_of(array), array.size)


# What follows tells the compiler what indexing means.

MATRIX = value_type(Matrix)
ADDRESS, ROWS, COLUMNS, STRIDE, END = range(5)


def _require(builder: Builder, *pairs: tuple[IR, IR]) -> None:
    """Stop unless the first of each pair (up to three) is below the second. Negatives count as huge."""
    # One function that is never inlined: thousands of branches in a block would take minutes to compile.
    check = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(ir.VoidType(), [INTEGER] * 6), "in_bounds"
    )
    if check.is_declaration:
        check.linkage = "internal"
        check.attributes.add("noinline")
        inner = ir.IRBuilder(check.append_basic_block())
        for low, high in zip(check.args[::2], check.args[1::2], strict=True):
            with inner.if_then(inner.icmp_unsigned(">=", low, high)):
                call_llvm(inner, "llvm.trap", ir.VoidType())
        inner.ret_void()
    builder.call(check, [value for pair in (pairs * 3)[:3] for value in pair])


def pointer(builder: Builder, view: IR, row: IR, column: IR, kind: Any = FLOATS) -> IR:
    row, column = (INTEGER(at) if isinstance(at, int) else at for at in (row, column))
    address, rows, columns, stride, end = (builder.extract_value(view, field) for field in range(5))
    first = builder.inttoptr(address, SINGLE.as_pointer())
    place = builder.gep(builder.gep(first, [builder.mul(row, stride)]), [column])
    if CHECKED:
        last_byte = builder.add(builder.ptrtoint(place, INTEGER), INTEGER(4 * getattr(kind, "count", 1) - 1))
        _require(builder, (row, rows), (column, columns), (last_byte, end))
    return builder.bitcast(place, kind.as_pointer())


def load(builder: Builder, view: IR, row: IR, column: IR, kind: Any = FLOATS) -> IR:
    return builder.load(pointer(builder, view, row, column, kind), align=4)


def store(builder: Builder, view: IR, row: IR, column: IR, value: IR) -> None:
    builder.store(value, pointer(builder, view, row, column, value.type), align=4)


def corner(builder: Builder, view: IR, row: IR, column: IR) -> IR:
    """The matrix from (row, column) on, for a block to work on."""
    address, rows, columns, stride, _ = (builder.extract_value(view, field) for field in range(5))
    stride = afresh(builder, stride)
    offset = builder.mul(builder.add(builder.mul(row, stride), column), INTEGER(4))
    moved = afresh(builder, builder.add(address, offset))
    for field, value in enumerate((moved, builder.sub(rows, row), builder.sub(columns, column), stride)):
        view = builder.insert_value(view, value, field)
    return view


@instruction(types.float32)
def get(builder: Builder, view: IR, row: IR, column: IR) -> IR:
    """`get(matrix, i, j)`: one number."""
    return load(builder, view, row, column, SINGLE)


@instruction()
def put(builder: Builder, view: IR, row: IR, column: IR, value: IR) -> None:
    """`put(matrix, i, j, x)`: write one number."""
    store(builder, view, row, column, value)


@instruction(MATRIX)
def part(builder: Builder, view: IR, first: IR, rows: IR) -> IR:
    """`part(matrix, first, rows)`: some of its rows."""
    if CHECKED:
        most = builder.add(builder.extract_value(view, ROWS), INTEGER(1))
        _require(builder, (first, most), (rows, most), (builder.add(first, rows), most))
    offset = builder.mul(builder.mul(first, builder.extract_value(view, STRIDE)), INTEGER(4))
    moved = builder.insert_value(view, builder.add(builder.extract_value(view, ADDRESS), offset), ADDRESS)
    return builder.insert_value(moved, rows, ROWS)


@instruction(MATRIX)
def part_across(builder: Builder, view: IR, first: IR, columns: IR) -> IR:
    """`part_across(matrix, first, columns)`: some of its columns."""
    address = builder.add(builder.extract_value(view, ADDRESS), builder.mul(first, INTEGER(4)))
    return builder.insert_value(builder.insert_value(view, address, ADDRESS), columns, COLUMNS)


@instruction(MATRIX)
def reshaped(builder: Builder, view: IR, rows: IR, columns: IR) -> IR:
    """`reshaped(scratch, rows, columns)`: the same memory in another shape."""
    for field, value in ((ROWS, rows), (COLUMNS, columns), (STRIDE, columns)):
        view = builder.insert_value(view, value, field)
    return view


@instruction(value_type(Integers))
def stretch(builder: Builder, view: IR, first: IR, length: IR) -> IR:
    """`stretch(integers, first, length)`: some of them."""
    _element(builder, view, builder.add(first, builder.sub(length, INTEGER(1))), INTEGER, INTEGER)
    address = builder.ptrtoint(_element(builder, view, first, INTEGER, INTEGER), INTEGER)
    return builder.insert_value(builder.insert_value(view, address, 0), length, 1)


def integer_at(builder: Builder, view: IR, at: IR) -> IR:
    return builder.load(_element(builder, view, at, INTEGER, INTEGER))


def _element(builder: Builder, view: IR, at: IR, item: Any, kind: Any) -> IR:
    if CHECKED:
        _require(builder, (at, builder.extract_value(view, 1)))
    first = builder.inttoptr(builder.extract_value(view, 0), item.as_pointer())
    return builder.bitcast(builder.gep(first, [at]), kind.as_pointer())


def _teach_indexing() -> None:
    def get_vector(builder: Builder, view: IR, place: IR) -> IR:
        return load(builder, view, builder.extract_value(place, 0), builder.extract_value(place, 1))

    def set_vector(builder: Builder, view: IR, place: IR, value: IR) -> None:
        row, column = builder.extract_value(place, 0), builder.extract_value(place, 1)
        store(builder, view, row, column, spread(builder, value))

    def set_integer(builder: Builder, view: IR, at: IR, value: IR) -> None:
        builder.store(value, _element(builder, view, at, INTEGER, INTEGER))

    def get_bytes(builder: Builder, view: IR, at: IR) -> IR:
        byte = ir.IntType(8)
        place = _element(builder, view, at, byte, ir.VectorType(byte, LANES))
        return builder.uitofp(builder.load(place, align=1), FLOATS)

    pair, whole = (MATRIX, types.BaseTuple), (value_type(Integers), types.Integer)
    teach(operator.getitem, VECTOR, get_vector, patterns=[pair])
    teach(operator.setitem, types.none, set_vector, patterns=[(*pair, VECTOR), (*pair, types.Number)])
    teach(operator.getitem, types.int64, integer_at, patterns=[whole])
    teach(operator.setitem, types.none, set_integer, patterns=[(*whole, types.Integer)])
    teach(operator.getitem, VECTOR, get_bytes, patterns=[(value_type(Bytes), types.Integer)])


_teach_indexing()
