"""The engine beside warm JAX, PyTorch and scikit-learn, taking turns on one core.

    python benchmarks/engine.py [seven | convnets | shapes] [--only NAME ...] [--peers NAME ...] [--rounds N]
                                [--avx2]

A ratio is the peer's CPU time over glassnet's. Memory is the peak of the whole process, imports included.
The share is of the best matrix-product rate that NumPy or JAX reaches just before or after that race.
Exits 1 if a peer's final loss is more than 5% from glassnet's.
"""

import argparse
import sys
import tempfile

from race.referee import Field, hide_avx512, use_one_core
from race.workloads import CONVNETS, SEVEN, neighbours

SUITES = {
    "seven": (SEVEN, ["JAX", "PyTorch", "scikit-learn"]),
    "convnets": (CONVNETS, ["JAX", "PyTorch"]),
    "shapes": (list(neighbours()), ["JAX"]),
}


def report(work, lanes, rate, results):
    """Print one workload's lines, and say whether the losses agree."""
    ours = results["glassnet"]
    ratio = min(result.seconds for result in results.values() if result is not ours)
    share = (
        "" if work.is_pictures else f", {work.flops() / ours.seconds / rate:.0%} of {rate / 1e9:.0f} GFLOP/s"
    )
    goal = f" (target {work.target}×)" if work.target else ""
    print(f"{work.name}: {ratio / ours.seconds:.2f}× the fastest peer{goal}{share}, {lanes} lanes")
    for name, result in results.items():
        print(
            f"    {name:<13}{result.seconds * 1000:>10.1f} ms{result.seconds / ours.seconds:>9.2f}×"
            f"{result.megabytes:>7.0f} MB   loss {result.loss:.5f}",
            flush=True,
        )
    return all(abs(result.loss / ours.loss - 1) <= 0.05 for result in results.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("suite", nargs="?", default="seven", choices=SUITES)
    parser.add_argument("--only", nargs="+")
    parser.add_argument("--peers", nargs="+")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--avx2", action="store_true", help="hide AVX-512 from every library")
    asked = parser.parse_args()
    use_one_core()
    with tempfile.TemporaryDirectory() as folder:
        if asked.avx2:
            hide_avx512(folder)
        run_suite(asked)


def run_suite(asked):
    workloads, peers = SUITES[asked.suite]
    workloads = [work for work in workloads if not asked.only or work.name in asked.only]
    disagree = []
    for together in [workloads] if asked.suite == "shapes" else [[work] for work in workloads]:
        with Field(["glassnet", *(asked.peers or peers)]) as field:
            for work in together:
                if not report(work, field.lanes, *field.race(work, asked.rounds)):
                    disagree.append(work.name)
    if disagree:
        sys.exit(f"Final losses disagree on: {', '.join(disagree)}")


if __name__ == "__main__":
    main()
