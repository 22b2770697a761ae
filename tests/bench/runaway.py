"""How long runaway rule code runs before it is stopped, and how much memory it takes.

Usage: python tests/bench/runaway.py. Each program runs in a process of its own. Times are processor
time, the best of three. Exits with 1 if any program takes a second or 200 MB.
"""

import gc
import resource
import sys
import time
from multiprocessing import get_context
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from language.runaways import MEMORY, RUNAWAYS, stop_of
from nomic_ledger.language.program import compile_source


def measure(name):
    program = compile_source(RUNAWAYS[name], name)
    times = []
    for _ in range(3):
        gc.collect()
        start = time.process_time()
        stop_of(program)
        times.append(time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return min(times), peak * (1 if sys.platform == "darwin" else 1024), name


def main():
    with get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        results = sorted(pool.map(measure, RUNAWAYS, chunksize=1))
    for seconds, memory, name in results:
        print(f"{seconds:6.3f} s {memory / 2**20:5.0f} MB  {name}")
    slowest, largest = results[-1][0], max(memory for _, memory, _ in results)
    print(f"{len(results)} programs: at most {slowest:.2f} s and {largest / 2**20:.0f} MB")
    return slowest >= 1 or largest >= MEMORY


if __name__ == "__main__":
    sys.exit(main())
