"""How hard a fight is, in a word."""

from typing import Literal, NamedTuple, get_args

Grade = Literal["trivial", "easy", "fair", "hard", "deadly"]
GRADES: tuple[Grade, ...] = get_args(Grade)
# The figures that can set a grade.
Cause = Literal["wounds", "win", "disaster"]
# The share of the party's full wounds at which each grade gives way to the next.
GRADE_ENDS = (0.10, 0.25, 0.45, 0.65)
# A fight won less often than this is at least that grade.
WIN_FLOORS: dict[Grade, float] = {"hard": 0.85, "deadly": 0.60}
# A fight in which a doll dies, or every doll goes down, this often is at least that grade.
DISASTER_FLOORS: dict[Grade, float] = {"fair": 0.02, "hard": 0.10, "deadly": 0.35}


def _levels(toll: float, win: float, disaster: float) -> dict[Cause, int]:
    """The index of the grade that each figure alone would give."""
    return {
        "wounds": sum(toll >= end for end in GRADE_ENDS),
        "win": max((GRADES.index(g) for g, floor in WIN_FLOORS.items() if win < floor), default=0),
        "disaster": max((GRADES.index(g) for g, at in DISASTER_FLOORS.items() if disaster >= at), default=0),
    }


def grade_of(toll: float, win: float, disaster: float = 0.0) -> Grade:
    """Grades rest on wounds, because the win rate stays near 100% over most useful fights."""
    return GRADES[max(_levels(toll, win, disaster).values())]


def cause_of(toll: float, win: float, disaster: float) -> Cause:
    """The figure that sets the grade. A floor is named only where it raises it."""
    levels = _levels(toll, win, disaster)
    return max(levels, key=levels.__getitem__)


class Verdict(NamedTuple):
    """The likeliest grade, and the easiest and hardest that the runs leave possible."""

    grade: Grade
    least: Grade
    most: Grade
    is_final: bool = True  # more runs would not be spent on it

    @property
    def width(self) -> int:
        """0 for one grade, 1 between two, and more when the runs were very few."""
        return GRADES.index(self.most) - GRADES.index(self.least)

    @property
    def neighbour(self) -> Grade | None:
        """The grade next to `grade` that it may also be; the harder, if both are possible."""
        if not self.width:
            return None
        return GRADES[GRADES.index(self.grade) + (1 if self.grade != self.most else -1)]

    def admit(self, grade: Grade) -> Grade:
        """The possible grade that is nearest to `grade`."""
        return sorted((self.least, grade, self.most), key=GRADES.index)[1]


OPEN = Verdict("fair", GRADES[0], GRADES[-1], is_final=False)


def hardest(*verdicts: Verdict) -> Verdict:
    """Of several fights together."""
    columns = zip(*((each.grade, each.least, each.most) for each in verdicts), strict=True)
    grade, least, most = (max(column, key=GRADES.index) for column in columns)
    undecided = (each for each in verdicts if not each.is_final and each.admit(least) != each.most)
    return Verdict(grade, least, most, least == most or not any(undecided))
