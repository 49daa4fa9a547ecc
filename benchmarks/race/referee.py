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

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._stack.close()

    def race(self, work, rounds):
        """Each library's median time. A first round warms up, and is not counted."""
        handout, results = work.handout(), {name: [] for name in self._pools}
        for name, pool in self._pools.items():
            pool.submit(_get_ready, name, work, handout).result()
        for turn in range(rounds + 1):
            for name, pool in self._pools.items():
                if turn < 2 or results[name][-1].seconds < 1:  # a slow library is steady enough after one
                    results[name].append(pool.submit(_run).result())
        return {
            name: Result(statistics.median(r.seconds for r in each[1:]), each[-1].loss, each[-1].megabytes)
            for name, each in results.items()
        }


def measure_core():
    """The engine's lanes, and the best float32 rate that NumPy or JAX reaches on this core, in FLOP/s."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_lanes).result(), pool.submit(_best_rate).result()


def _lanes():
    from glassnet.engine.machine.host import LANES

    return LANES


def _best_rate():
    import jax

    square, seconds = np.random.default_rng(0).random((1536, 1536), np.float32), []
    for matrix in (square, jax.numpy.asarray(square)) * 8:
        began = time.process_time()
        jax.block_until_ready(matrix @ matrix)
        seconds.append(time.process_time() - began)
    return 2 * len(square) ** 3 / min(seconds)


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
