"""Fights a CPU second on the reference cycle: `python -m tests.benchmarks.speed [AGAINST]`.

`AGAINST` is another checkout's folder, or `abilities` for the same cycle with three of the starter abilities
on every fighter, a new draw each turn. Left out, it is the first release.
"""

import subprocess
import sys
from pathlib import Path
from statistics import median

from tests.benchmarks.first_release import ROOT, first_release, python_in

TURNS = 15
# It uses only what every release has. For each line that it reads, it forecasts once and writes its speed.
WORKER = """
import importlib, sys, time
from rules.forecast.engine import forecast_cycle
from tests.samples import sample
assert importlib.import_module("scenarios." + "compiling").load()
for line in sys.stdin:
    scenario = sample("reference")
    if "abilities" in sys.argv:
        scenario = importlib.import_module("tests.rules.forecast.rosters").with_abilities(scenario, int(line))
    began = time.process_time()
    forecast = forecast_cycle(scenario, 0, 5_000, int(line))
    print((forecast.runs + forecast.large.runs) / (time.process_time() - began), flush=True)
"""


def main(against=None):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    folder = ROOT if against == "abilities" else Path(against).resolve() if against else first_release()
    with (
        python_in(folder, "-c", WORKER, **pipes) as then,
        python_in(ROOT, "-c", WORKER, str(against), **pipes) as now,
    ):

        def speed(worker, seed):
            print(seed, file=worker.stdin, flush=True)
            return float(worker.stdout.readline())

        turns = [(speed(then, seed), speed(now, seed)) for seed in range(TURNS)]
    first, today = map(median, zip(*turns, strict=True))
    ratio = median(now / then for then, now in turns)
    print(f"{today:,.0f} fights a CPU second, against {first:,.0f}: {ratio:.2f} times")


if __name__ == "__main__":
    main(*sys.argv[1:])
