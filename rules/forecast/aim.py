"""How far a fight is from the middle of a grade, for the balancer to steer by."""

import math
from collections.abc import Sequence

import numpy as np

from rules.forecast.grades import DISASTER_FLOORS, GRADE_ENDS, GRADES, WIN_FLOORS, Grade
from rules.forecast.summary import FightForecast

# A grade holds if this many fresh runs would have to be this many standard errors out to give another.
FRESH_RUNS, Z_HOLDS = 4_000, 3.2


def _sliding(chance: float, floors: dict[Grade, float]) -> tuple[float, int]:
    """A chance of harm on the scale of grades, and the first grade that it can set.

    It goes by the square root, on which sampling blurs every border alike.
    """
    first = GRADES.index(next(iter(floors)))
    borders: Sequence[float] = np.sqrt([0, *floors.values(), 1]).tolist()
    return float(np.interp(math.sqrt(chance), borders, range(first - 1, len(GRADES) + 1))), first


def miss(forecast: FightForecast, grade: Grade) -> float:
    """In grades: 0 in the middle, 0.5 at its hard border and −0.5 at its easy one.

    Any one figure can lift a fight into the grade, and any one can push it out. The nearer border counts.
    """
    at = GRADES.index(grade)
    scales = (
        (float(np.interp(forecast.toll, (0, *GRADE_ENDS, 1), range(len(GRADES) + 1))), 0),
        _sliding(1 - forecast.win, {floor: 1 - win for floor, win in WIN_FLOORS.items()}),
        _sliding(forecast.disaster, DISASTER_FLOORS),
    )
    headroom = min(max(at + 1, first) - level for level, first in scales)
    footing = max(level - at for level, first in scales if first <= at)
    return 0.5 - headroom if headroom < max(footing, 0) else footing - 0.5


def holds(forecast: FightForecast, grade: Grade) -> bool:
    """Whether other dice would all but surely give the grade too."""
    return forecast.grades_within(Z_HOLDS * math.sqrt(1 + forecast.runs / FRESH_RUNS)) == (grade, grade)
