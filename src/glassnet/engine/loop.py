"""The training loop: study a batch, update, and after each epoch score the held-back rows.

It is compiled once and serves every network, because the network arrives as a table of calls.
"""

import math

from glassnet.engine.machine.compiler import Entry, kernel
from glassnet.engine.machine.control import flush_tiny_numbers, restore_mode
from glassnet.engine.machine.host import LANES
from glassnet.engine.machine.matrices import Matrix, put
from glassnet.engine.machine.structs import record_at
from glassnet.engine.passes import load_tile, run_program, tile_loss
from glassnet.engine.randomness import mixed, shuffle
from glassnet.engine.records import BAD_LOSS, BAD_WEIGHTS, EARLY, FINISHED, RUNNING, Loop, Step

STUDIED, HELD_BACK = 0, 1

step_at = record_at(Step)


@Entry
def train_tiles(loop: Loop, most_tiles: int) -> None:
    """Go on until the goal, a stop or `most_tiles`. Returning often is what lets Python hear Ctrl-C."""
    mode = flush_tiny_numbers()
    tile = loop.tile
    is_one_tile = loop.studied.order.length == loop.batch_size <= tile.width
    is_loaded = False
    for _ in range(most_tiles):
        studying = not loop.is_scoring
        if loop.stop != RUNNING or loop.epochs_ended == loop.epoch_losses.columns:
            break
        if studying and loop.step == loop.goal:
            break
        if studying:
            order_rows(loop)
            pile, first, size = loop.studied, loop.position, batch_size(loop)
        else:
            pile, first, size = loop.held_back, 0, loop.held_back.order.length
        rows = min(tile.width, size - loop.done)

        if not (studying and is_loaded):  # a small full batch is the same tile every time
            load_tile(tile, pile, first + loop.done, rows, 1 / size)
        is_loaded = studying and is_one_tile
        tile.draw[0] = dropout_draw(loop.seed, loop.step, loop.done) if studying else 0
        run_program(tile.forward, rows)
        if studying:
            run_program(tile.backward, rows)
        loop.batch_loss += tile_loss(tile, rows)
        loop.done += rows

        if loop.done == size:
            loss, loop.batch_loss, loop.done = loop.batch_loss, 0, 0
            if studying:
                end_step(loop, loss, size)
            else:
                end_epoch(loop, loss)
    restore_mode(mode)


@Entry
def plan_step(loop: Loop, count: int) -> None:
    """Decide the next step's rows and dropout, for whoever wants to look at it before it is taken."""
    order_rows(loop)
    loop.tile.draw[0] = dropout_draw(loop.seed, loop.step, count)
    step_at(loop.update[1]).progress = progress(loop)


@kernel
def batch_size(loop: Loop) -> int:
    """The last batch of an epoch may be short."""
    return min(loop.batch_size, loop.studied.order.length - loop.position)


@kernel
def order_rows(loop: Loop) -> None:
    if loop.shuffled_for != loop.epoch and loop.batch_size < loop.unshuffled.length:
        shuffle(loop.unshuffled, loop.studied.order, mixed(loop.seed, loop.epoch))
        loop.shuffled_for = loop.epoch


@kernel
def dropout_draw(seed: int, step: int, done: int) -> int:
    return mixed(mixed(~seed, step), done) | 1


@kernel
def progress(loop: Loop) -> float:
    return min(1.0, (loop.epoch + loop.position / loop.studied.order.length) / max(loop.epochs, 1))


@kernel
def end_step(loop: Loop, loss: float, size: int) -> None:
    step = step_at(loop.update[1])
    if math.isfinite(loss):
        step.progress = progress(loop)
        run_program(loop.tile.finish, 0)
        run_program(loop.update, step.parameters.columns)
    if not (math.isfinite(loss) and step.is_finite):
        loop.stop = BAD_WEIGHTS if math.isfinite(loss) else BAD_LOSS
        return
    loop.step += 1
    loop.position += size
    loop.epoch_loss += loss
    loop.batches += 1
    if loop.position == loop.studied.order.length:
        if loop.held_back.order.length:
            loop.is_scoring = True
        else:
            end_epoch(loop, math.nan)


@kernel
def end_epoch(loop: Loop, held_back_loss: float) -> None:
    studied_loss = loop.epoch_loss / loop.batches
    put(loop.epoch_losses, STUDIED, loop.epochs_ended, studied_loss)
    put(loop.epoch_losses, HELD_BACK, loop.epochs_ended, held_back_loss)
    loop.epochs_ended += 1
    loop.epoch += 1
    loop.position, loop.epoch_loss, loop.batches, loop.is_scoring = 0, 0, 0, False

    if loop.patience:
        watched = held_back_loss if loop.held_back.order.length else studied_loss
        if watched < loop.best_loss:
            loop.best_loss, loop.best_epoch = watched, loop.epoch
            step = step_at(loop.update[1])
            copy(step.parameters, step.best)
        elif loop.epoch - loop.best_epoch >= loop.patience:
            loop.stop = EARLY
    if loop.epoch >= loop.epochs and not loop.is_endless:
        loop.stop = FINISHED


@kernel
def copy(source: Matrix, out: Matrix) -> None:
    for at in range(0, source.columns, LANES):
        out[0, at] = source[0, at]
