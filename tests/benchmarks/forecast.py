"""The simulator's speed and memory on the reference scenario: `python -m tests.benchmarks.forecast`."""

import tracemalloc
from functools import partial
from statistics import median
from time import perf_counter, process_time

from rules.forecast.balancer import balance
from rules.forecast.engine import simulate
from rules.forecast.grades import GRADES
from rules.forecast.grid import GRID_RUNS, settled_grid
from rules.forecast.staging import stage_cycle
from rules.plan.plans import FIGHT_SIZES, Cycle
from scenarios.editing.layouts import LAYOUTS, lay_out
from scenarios.forecasts import compiling
from tests.samples import sample

REFERENCE = sample("reference")
CYCLE = REFERENCE.cycles[0]


def timed(work, clock=perf_counter, repeats=5):
    """The median time, and the last result."""
    times = []
    for _ in range(repeats):
        start = clock()
        result = work()
        times.append(clock() - start)
    return median(times), result


def ratio(first, second, clock=process_time, repeats=7):
    """The median of `second`'s time over `first`'s. They take turns, so the machine's moods fall on both."""
    return median(timed(second, clock, 1)[0] / timed(first, clock, 1)[0] for _ in range(repeats))


def play(runs, scenario=REFERENCE, cycle=CYCLE, **how):
    return simulate([stage_cycle(scenario, cycle)], runs, seed=1, **how)[0]


def fights_a_second(runs, **how):
    seconds, forecast = timed(lambda: play(runs, threads=1, **how), process_time)
    return (runs + forecast.large.runs) / seconds


def peak_megabytes(runs):
    tracemalloc.start()
    play(runs)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def ten_times_the_fighters():
    """20 dolls, the most that a party holds, and 100 enemies."""
    party = [doll.but(name=f"{doll.name} {n}", commander=False) for n in range(4) for doll in REFERENCE.party]
    groups = [group.but(count=count) for group, count in zip(CYCLE.large.enemies, (76, 12, 12), strict=True)]
    scenario = REFERENCE.but(party=[*REFERENCE.party, *party])
    return scenario, Cycle(small=CYCLE.large.but(enemies=groups))


def main():
    assert compiling.load()
    fast, slow = fights_a_second(20_000), fights_a_second(100, plain=True)
    print(f"compiled {fast:,.0f} fights a CPU second; uncompiled {slow:,.0f}; {fast / slow:.0f} times")
    for name in LAYOUTS:
        fights = {size: CYCLE.fight(size) for size in FIGHT_SIZES}
        cycle = Cycle(**{size: f.but(map=lay_out(name, REFERENCE, f)) for size, f in fights.items()})
        forecast = play(5_000, cycle=cycle)
        speed = ratio(partial(play, 5_000, cycle=cycle, threads=1), partial(play, 5_000, threads=1))
        unfinished = max(forecast.small.unfinished, forecast.large.unfinished)
        print(f"on the {name} map: {speed:.2f} of that speed, {unfinished:.2%} unfinished")

    one, two = (partial(play, 20_000, threads=threads) for threads in (1, 2))
    print(f"two threads: {ratio(two, one, perf_counter):.2f} times one; identical results: {one() == two()}")
    print(f"5,000 cycles: {timed(lambda: play(5_000))[0]:.2f} s")
    grid = timed(lambda: settled_grid(REFERENCE, 0, "large", 0, "toughness", "fight", GRID_RUNS, seed=1))[0]
    print(f"a 20-cell grid of the large fight: {grid:.2f} s")
    tunings = [
        timed(lambda size=size, grade=grade: balance(REFERENCE, 0, size, grade, seed=1), repeats=1)[0]
        for size in FIGHT_SIZES
        for grade in GRADES
    ]
    print(f"the balancer, each fight and grade: median {median(tunings):.1f} s, slowest {max(tunings):.1f} s")

    few, many = (partial(play, runs, threads=1) for runs in (5_000, 50_000))
    print(f"ten times the runs: {ratio(few, many):.1f} times the time")
    print(f"peak memory: {peak_megabytes(5_000):.1f} MB, then {peak_megabytes(50_000):.1f} MB")
    usual, huge = (
        timed(lambda s=scenario, c=cycle, n=n: simulate([stage_cycle(s, c)[:1]], n, 1), process_time, 3)[0]
        / n
        for (scenario, cycle), n in (
            ((REFERENCE, Cycle(small=CYCLE.large)), 20_000),
            (ten_times_the_fighters(), 1000),
        )
    )
    print(f"120 fighters against 12: {huge / usual:.0f} times the time a fight")


if __name__ == "__main__":
    main()
