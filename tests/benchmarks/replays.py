"""More random fights through the referee than the tests play: `python -m tests.benchmarks.replays [N]`.

It plays N cycles of each kind, plain and with abilities, and names the seeds of any that go wrong.
"""

import sys

from rules.forecast.replay import Mismatch
from tests.rules.forecast.random_plans import random_scenario, rich_scenario
from tests.rules.forecast.test_replay import random_fights, replayed


def main(cycles):
    faults = 0
    for make in (random_scenario, rich_scenario):
        for seed in range(10_000, 10_000 + cycles):
            try:
                replayed(random_fights(make, [seed]))
            except (AssertionError, Mismatch) as fault:
                faults += 1
                print(f"{make.__name__}({seed}): {fault!r:.300}")
    print(f"{2 * cycles:,} cycles, {faults} of them wrong")
    return faults


if __name__ == "__main__":
    sys.exit(bool(main(int(sys.argv[1]) if sys.argv[1:] else 500)))
