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
    One that is too risky and yet wounds too little is out by both, for scaling it cures only one.
    """
    at = GRADES.index(grade)
    scales = (
        (float(np.interp(forecast.toll, (0, *GRADE_ENDS, 1), range(len(GRADES) + 1))), 0),
        _sliding(1 - forecast.win, {floor: 1 - win for floor, win in WIN_FLOORS.items()}),
        _sliding(forecast.disaster, DISASTER_FLOORS),
    )
    headroom = min(max(at + 1, first) - level for level, first in scales)
    footing = max(level - at for level, first in scales if first <= at)
    return 0.5 - headroom - min(footing, 0) if headroom < max(footing, 0) else footing - 0.5


def figures_at(level: float) -> tuple[float, float]:
    """The share of wounds, and the chance of disaster, that lie at that level on the scale of grades."""
    levels, first = range(len(GRADES) + 1), GRADES.index(next(iter(DISASTER_FLOORS)))
    # Below its first floor, disaster only has to stay as far under that floor.
    at = level if level >= first - 1 else level + 1
    root = np.interp(at, levels[first - 1 :], np.sqrt([0, *DISASTER_FLOORS.values(), 1]))
    return float(np.interp(level, levels, (0, *GRADE_ENDS, 1))), float(root) ** 2


def holds(forecast: FightForecast, grade: Grade, runs: int | None = None) -> bool:
    """Whether other dice would all but surely give the grade too, were these figures of so many `runs`."""
    z = Z_HOLDS * math.sqrt(forecast.runs / (runs or forecast.runs) + forecast.runs / FRESH_RUNS)
    return forecast.grades_within(z) == (grade, grade)
