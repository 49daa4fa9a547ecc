"""Give each library a process of its own on the same single core, and let them take turns."""

import multiprocessing
import os
import statistics
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .runners import RUNNERS, SLOW_RESTARTS

SIDE = 1536  # of the square matrices whose product sets the core's rate

_present = {}


@dataclass
class Result:
    seconds: float
    loss: float
    megabytes: float


def use_one_core():
    """Linux only. Processes started later inherit it."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    os.environ.pop("OPENBLAS_CORETYPE", None)  # it can hold the peers' BLAS to an older processor's code


def hide_avx512(folder):
    """Processes started later see a processor that stops at AVX2. It needs a C compiler."""
    library = Path(folder, "hide_avx512.so")
    source = Path(__file__).with_name("hide_avx512.c")
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
    os.environ["LD_PRELOAD"] = str(library)


class Field:
    """The libraries' processes. Peak memory counts from their start, so each workload needs new ones."""

    def __init__(self, names):
        self._stack, context = ExitStack(), multiprocessing.get_context("spawn")
        self._pools = {name: self._stack.enter_context(ProcessPoolExecutor(1, context)) for name in names}
        self._gauge = self._stack.enter_context(ProcessPoolExecutor(1, context))
        self.lanes = self._pools["glassnet"].submit(_lanes).result()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._stack.close()

    def race(self, work, rounds):
        """Each library's median time, and the core's rate. A first round warms up, and is not counted."""
        handout, results = work.handout(), {name: [] for name in self._pools}
        for name, pool in self._pools.items():
            pool.submit(_get_ready, name, work, handout).result()
        rates = [self._gauge.submit(_product_rate).result() for _ in range(3)]
        for turn in range(rounds + 1):
            for name, pool in self._pools.items():
                if turn < 2 or results[name][-1].seconds < 1:  # a slow library is steady enough after one
                    results[name].append(pool.submit(_run).result())
        rates += [self._gauge.submit(_product_rate).result() for _ in range(3)]
        return max(rates), {
            name: Result(statistics.median(r.seconds for r in each[1:]), each[-1].loss, each[-1].megabytes)
            for name, each in results.items()
        }


def _lanes():
    from glassnet.engine.machine.host import LANES

    return LANES


def _product_rate():
    """The better float32 rate of NumPy and JAX, in FLOP/s."""
    import jax

    if "squares" not in _present:
        square = np.random.default_rng(0).random((SIDE, SIDE), np.float32)
        _present["squares"] = square, jax.numpy.asarray(square)
    seconds = []
    for matrix in _present["squares"] * 2:
        began = time.process_time()
        jax.block_until_ready(matrix @ matrix)
        seconds.append(time.process_time() - began)
    return 2 * SIDE**3 / min(seconds)


def _get_ready(name, work, handout):
    _present["work"], (_present["train"], _present["losses"]) = work, RUNNERS[name](work, *handout)


def _run():
    began = time.process_time()
    trained = _present["train"]()
    seconds = time.process_time() - began
    losses = _present["losses"](trained)
    peak = next(line for line in Path("/proc/self/status").read_text().splitlines() if "VmHWM" in line)
    scaled = seconds * _present["work"].restarts / len(losses)
    return Result(scaled, statistics.mean(losses[:SLOW_RESTARTS]), int(peak.split()[1]) / 1024)
