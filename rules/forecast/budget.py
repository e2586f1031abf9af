"""How many runs a span of processor time pays for, going by what the first runs cost."""

import math
from dataclasses import dataclass, field
from time import thread_time

from rules.core.codes import Event
from rules.forecast.play import RandomDice

# Runs come in these steps only, so that a little noise in the timing seldom changes their number.
LADDER = tuple(digit * 10**power for power in range(7) for digit in (1, 2, 5))
# The next runs may cost far more than the first few did, so each step is a short one.
GROWTH = 5
# Fewer runs say next to nothing, so reaching this many may take `STRETCH` times the budget.
FEWEST_RUNS = 10
STRETCH = 2


class TooSlow(Exception):
    """Not even one uncompiled run ended within the budget."""


def next_step(done: int, most: int, spent: float, seconds: float) -> int:
    """How many runs to have played after the next step; `done` when it is time to stop."""
    steps = (step for step in (*LADDER, most) if done < step <= min(most, done * GROWTH))
    paid_for = (
        step for step in steps if spent * step / done <= seconds * (STRETCH if step <= FEWEST_RUNS else 1)
    )
    return max(paid_for, default=done)


@dataclass(slots=True)
class HurriedDice(RandomDice):
    """They give up once their thread's processor time passes `deadline`: one plain run can take minutes."""

    deadline: float = field(default=math.inf, kw_only=True, compare=False)

    def tell(self, event: Event, who: int, whom: int, amount: float) -> None:
        if event == Event.TURN and thread_time() > self.deadline:
            raise TooSlow
