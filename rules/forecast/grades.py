"""How hard a fight is, in a word."""

from typing import Literal, get_args

Grade = Literal["trivial", "easy", "fair", "hard", "deadly"]
GRADES: tuple[Grade, ...] = get_args(Grade)
# The share of the party's full wounds at which each grade gives way to the next.
GRADE_ENDS = (0.10, 0.25, 0.45, 0.65)
# A fight won less often than this is at least that grade.
WIN_FLOORS: dict[Grade, float] = {"hard": 0.85, "deadly": 0.60}


def grade_of(toll: float, win: float) -> Grade:
    """Grades rest on wounds, because the win rate stays near 100% over most useful fights."""
    by_wounds = sum(toll >= end for end in GRADE_ENDS)
    by_wins = max((GRADES.index(grade) for grade, floor in WIN_FLOORS.items() if win < floor), default=0)
    return GRADES[max(by_wounds, by_wins)]
