"""Fights a CPU second, beside the first release: `python -m tests.benchmarks.speed`."""

import subprocess
from statistics import median

from tests.benchmarks.first_release import ROOT, first_release, python_in

TURNS = 15
# It uses only what both releases have. For each line that it reads, it forecasts once and writes its speed.
WORKER = """
import importlib, sys, time
from rules.forecast.engine import forecast_cycle
from tests.samples import sample
assert importlib.import_module("scenarios." + "compiling").load()
reference = sample("reference")
for line in sys.stdin:
    began = time.process_time()
    forecast = forecast_cycle(reference, 0, 5_000, int(line))
    print((forecast.runs + forecast.large.runs) / (time.process_time() - began), flush=True)
"""


def main():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        python_in(first_release(), "-c", WORKER, **pipes) as then,
        python_in(ROOT, "-c", WORKER, **pipes) as now,
    ):

        def speed(worker, seed):
            print(seed, file=worker.stdin, flush=True)
            return float(worker.stdout.readline())

        turns = [(speed(then, seed), speed(now, seed)) for seed in range(TURNS)]
    first, today = map(median, zip(*turns, strict=True))
    ratio = median(now / then for then, now in turns)
    print(f"{today:,.0f} fights a CPU second, against {first:,.0f}: {ratio:.2f} times")


if __name__ == "__main__":
    main()
