"""The cycle's balancer, and the agreement of grades: `python -m tests.benchmarks.grades [reach|cells|time]`.

`reach` asks for every pair from easy to hard in which the small fight is no harder, and plays each answer
5,000 times on a fresh seed. `cells` clicks every cell of some random grids. `time` takes turns with the first
release, which it gets from git and compiles once.
"""

import subprocess
import sys
from statistics import mean, median
from time import process_time

from rules.forecast.cycle_balancer import balance_cycle
from rules.plan.plans import FIGHT_SIZES
from scenarios.forecasts import compiling, forecasting
from scenarios.starter import ROLES
from tests.benchmarks.first_release import COMMIT, first_release
from tests.rules.forecast.cycles import PAIRS, fault, starter_party
from tests.rules.forecast.test_grades import cell_faults
from tests.samples import DATA, sample

ONE_FIGHT = """
import sys, time
from pathlib import Path
from rules.forecast.balancer import balance
from scenarios import compiling
from scenarios.file import read_scenario
assert compiling.load()
for line in sys.stdin:
    file, size, grade = line.rstrip().split("\\t")
    scenario, began = read_scenario(Path(file).read_bytes()), time.process_time()
    balance(scenario, 0, size, grade, 1)
    print(time.process_time() - began, flush=True)
"""


def timed_balance(scenario, grades):
    began = process_time()
    found = balance_cycle(scenario, 0, grades, seed=1, seconds=2 * forecasting.BALANCE_SECONDS)
    return process_time() - began, found


def reach():
    cases = {f"a lone {role}": starter_party(1, first) for first, role in enumerate(ROLES)}
    cases |= {f"{dolls} dolls": starter_party(dolls) for dolls in range(2, 7)}
    cases |= {name: sample(name) for name in ("forecasts/five-dolls", "reference")}
    for name, scenario in cases.items():
        answers = {grades: timed_balance(scenario, grades) for grades in PAIRS}
        faults = {grades: fault(scenario, grades, found) for grades, (_, found) in answers.items()}
        failed = [f"{','.join(grades)}: {why}" for grades, why in faults.items() if why]
        slowest = max(seconds for seconds, _ in answers.values())
        print(
            f"{name}: {len(PAIRS) - len(failed)} of {len(PAIRS)}, slowest {slowest:.1f} s", *failed, sep="; "
        )


def cells(grids=10):
    found = [cell_faults(seed, 5_000, most_dolls=4) for seed in range(grids)]
    every, differing = (sum(len(each[part]) for each in found) for part in (0, 1))
    print(f"cells that differ from the plan once clicked: {differing} of {every}")


def time():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", ONE_FIGHT], cwd=first_release(), **pipes) as old:

        def one_fight(name, size, grade):
            print(DATA / f"{name}.json", size, grade, sep="\t", file=old.stdin, flush=True)
            return float(old.stdout.readline())

        for name in ("reference", "forecasts/five-dolls"):
            ones, boths = [], []
            for grades in PAIRS:
                ones.append(mean(one_fight(name, *each) for each in zip(FIGHT_SIZES, grades, strict=True)))
                boths.append(timed_balance(sample(name), grades)[0])
            ratios = [both / one for both, one in zip(boths, ones, strict=True)]
            print(
                f"{name}: both fights {mean(boths):.2f} s, one fight in {COMMIT} {mean(ones):.2f} s:",
                f"{mean(boths) / mean(ones):.2f} times (median {median(ratios):.2f}, most {max(ratios):.2f})",
            )


if __name__ == "__main__":
    assert compiling.load()
    parts = {"reach": reach, "cells": cells, "time": time}
    for part in sys.argv[1:] or parts:
        parts[part]()
