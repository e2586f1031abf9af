"""Whether the fighters play sensibly: `python -m tests.benchmarks.sense [edits|order|lookahead] [SEED]`.

Each measure takes random rosters, counted from `SEED`, and all but `lookahead` every bundled fight.
The tactics' weights were found on the rosters under 1,130.
"""

import json
import subprocess
import sys

from scenarios.file import write_scenario
from scenarios.forecasts import compiling
from tests.benchmarks.first_release import ROOT, first_release, python_in
from tests.rules.forecast.directions import forecast, reversals
from tests.rules.forecast.rosters import bundled_fights, reordered, roster

ROSTERS, LOOKAHEAD_ROSTERS, LOOKAHEAD_RUNS = 130, 80, 10


def edits(seed):
    """Edits that should make a fight harder, and make it easier."""
    random_ones = {f"roster {number}": roster(number) for number in range(seed, seed + ROSTERS)}
    bundled = {scenario.cycles[0].small.title: scenario for scenario in bundled_fights()}
    for name, scenarios in (("bundled fights", bundled), ("random rosters", random_ones)):
        tried = turned = 0
        for title, scenario in scenarios.items():
            count, found = reversals(scenario)
            tried, turned = tried + count, turned + len(found)
            for line in found:
                print(f"  {title}: {line}", flush=True)
        print(f"{name}: {turned} of {tried} harder edits make the fight easier", flush=True)


def order(seed):
    """The change in wounds, on the same dice, when every list is shuffled."""
    worst = 0.0
    for number, scenario in enumerate([*map(roster, range(seed, seed + ROSTERS)), *bundled_fights()]):
        before, after = (forecast(each, 500).wounds_taken for each in (scenario, reordered(scenario, number)))
        worst = max(worst, abs(after - before) / max(before, 1e-9))
    print(f"with every list shuffled, wounds change by at most {worst:.2%}")


def lookahead(seed):
    """What each side gains, in the party's wounds, by playing candidates out."""
    scenarios = map(roster, range(seed, seed + LOOKAHEAD_ROSTERS))  # the first release reads no abilities
    texts = json.dumps([write_scenario(scenario).decode() for scenario in scenarios])
    script, pipe = str(ROOT / "tests" / "benchmarks" / "lookahead.py"), subprocess.PIPE
    for name, folder in (("first release", first_release()), ("today", ROOT)):
        with python_in(folder, "-P", script, str(LOOKAHEAD_RUNS), stdin=pipe, stdout=pipe) as player:
            rows = json.loads(player.communicate(texts)[0])
        usual = sum(row["usual"] for row in rows)
        for side in ("PARTY", "ENEMIES"):
            by_turn = sum(sum(row[f"{side} gains"]) for row in rows) / usual
            by_fight = sum(row[side] for row in rows) / usual - 1
            print(
                f"{name}, {side.lower()} looking ahead: {by_turn:+.1%} ({by_fight:+.1%} in the fights played)"
            )


def main(measure=None, seed="2000"):
    assert compiling.load()
    for each in (edits, order, lookahead):
        if measure in (None, each.__name__):
            each(int(seed))


if __name__ == "__main__":
    main(*sys.argv[1:])
