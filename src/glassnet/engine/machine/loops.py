"""Loops and counting for instructions that are written in LLVM's own language."""

from collections.abc import Iterator
from contextlib import contextmanager

from llvmlite import ir
from numba.core import cgutils

from glassnet.engine.machine.teaching import INTEGER, IR, Builder


def plus(builder: Builder, value: IR, constant: int) -> IR:
    return builder.add(value, INTEGER(constant))


def variable(builder: Builder, value: IR) -> IR:
    """Something to load and store. LLVM turns it into a register."""
    return cgutils.alloca_once_value(builder, value)


@contextmanager
def counting(builder: Builder, count: IR, step: int = 1) -> Iterator[IR]:
    """A compiled `for index in range(0, count, step)`."""
    with while_it_fits(builder, variable(builder, INTEGER(0)), step, plus(builder, count, step - 1)) as index:
        yield index


@contextmanager
def while_it_fits(builder: Builder, counter: IR, step: int, limit: IR) -> Iterator[IR]:
    """A compiled `while counter + step <= limit: ...; counter += step`."""
    test, body, after = (builder.append_basic_block(name) for name in ("test", "body", "after"))
    builder.branch(test)
    builder.position_at_end(test)
    index = builder.load(counter)
    builder.cbranch(builder.icmp_signed("<=", index, plus(builder, limit, -step)), body, after)
    builder.position_at_end(body)
    yield index
    builder.store(plus(builder, index, step), counter)
    builder.branch(test).set_metadata("llvm.loop", _never_unroll(builder))
    builder.position_at_end(after)


def pieces(builder: Builder, count: IR, sizes: list[int], first: IR = None) -> Iterator[tuple[IR, int]]:
    """Cover `range(count)` with as many pieces of each size as fit. Gives each one's start and size."""
    counter = variable(builder, first or INTEGER(0))
    for size in sizes:
        with while_it_fits(builder, counter, size, count) as start:
            yield start, size


def afresh(builder: Builder, value: IR) -> IR:
    """The same whole number, but LLVM cannot know it before this point.

    Otherwise it works out the addresses for every size of block ahead of the loops, used or not, and that
    takes longer than a small layer's arithmetic.
    """
    return builder.asm(ir.FunctionType(INTEGER, [INTEGER]), "", "=r,0", [value], side_effect=True)


def _never_unroll(builder: Builder) -> IR:
    """Blocks are written out already. Unrolling them again only slows the compile and short loops."""
    module = builder.module
    hint = module.add_metadata(["llvm.loop.unroll.disable"])
    loop = module.add_metadata([f"loop {len(module.metadata)}"])
    loop.operands = (loop, hint)  # LLVM knows a loop's notes by their pointing to themselves
    return loop
