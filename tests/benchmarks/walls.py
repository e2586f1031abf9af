"""Forecasts on maps of 300 segments, against the same table with none: `python -m tests.benchmarks.walls`."""

import time
from statistics import median

from rules.forecast.engine import simulate
from rules.muster import muster
from rules.plan.walls import count_segments
from scenarios.forecasts import compiling
from tests.samples import sample
from tests.walled_maps import in_cave, in_rooms

RUNS = 2_000
TURNS = 7


def speed(battle, seed):
    began = time.process_time()
    simulate([[battle]], RUNS, seed, threads=1)
    return RUNS / (time.process_time() - began)


def main():
    assert compiling.load()
    for name, scenario in (("rooms", in_rooms(sample("reference"))), ("cave", in_cave(sample("reference")))):
        fight, began = scenario.cycles[0].large, time.process_time()
        walled = muster(scenario, fight)
        corners, seconds = len(walled.ground.ways.xs), time.process_time() - began
        segments = count_segments(fight.map.walls)
        print(f"{name}: {segments} segments, {corners} corners, indexed in {seconds:.2f} s")
        bare = muster(scenario, fight.but(map=fight.map.but(walls=())))
        turns = [(speed(walled, seed), speed(bare, seed)) for seed in range(TURNS)]
        among, without = map(median, zip(*turns, strict=True))
        ratio = median(one / other for one, other in turns)
        print(f"  {among:,.0f} fights a CPU second, against {without:,.0f}: {ratio:.2f} times (at least 0.2)")


if __name__ == "__main__":
    main()
