"""What many runs add up to."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Literal, NamedTuple, get_args

import numpy as np

from rules.core.codes import Outcome, Side
from rules.core.state import Battle
from rules.forecast.grades import Cause, Grade, Verdict, cause_of, grade_of
from rules.forecast.play import Counts, Result, Sum

Z_95 = 1.96
# How a fight is lost: every doll is down, the protected ally fell, or the last round passed.
Defeat = Literal["wipe", "ally", "time"]
DEFEATS: tuple[Defeat, ...] = get_args(Defeat)


def margin(share: float, runs: int) -> float:
    """The wider side of Wilson's 95% interval, which stays honest at 0 and 100%."""
    spread = Z_95**2 / runs
    centre = (share + spread / 2) / (1 + spread)
    return abs(centre - share) + math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)


def _bounds(share: float, runs: int, z: float) -> tuple[float, float]:
    """The likelihood-ratio interval of a chance. Far out, it is truer than Wilson's for a rare event."""

    def is_plausible(chance: float) -> bool:
        pairs = ((share, chance), (1 - share, 1 - chance))
        return 2 * runs * sum(seen * math.log(seen / true) for seen, true in pairs if seen > 0) <= z * z

    def edge(inside: float, outside: float) -> float:
        while abs(inside - outside) > 1e-5:
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if is_plausible(middle) else (inside, middle)
        return inside

    return edge(share, 0), edge(share, 1)


class Ending(NamedTuple):
    """How one run of a fight ended. Downs and deaths count dolls."""

    outcome: int
    rounds: int
    wounds: int
    downs: int
    deaths: int
    survived: int = 0  # 1 if a doll still stood
    ward_fell: int = 0

    @property
    def defeat(self) -> Defeat | None:
        """The gravest reason, if there were two."""
        if self.outcome != Outcome.LOSS:
            return None
        return "wipe" if not self.survived else "ally" if self.ward_fell else "time"


@dataclass(frozen=True, slots=True)
class Risk:
    """One fighter's means and chances, over the runs of a fight."""

    name: str
    sheet: str
    side: Side
    group: int
    max_wound: int
    dealt: float
    taken: float
    falls: float
    dies: float
    falls_before_acting: float
    starting_wound: float
    starting_medical_slots: float
    starting_evasion_slots: float
    sits_out: float
    is_ally: bool = False
    is_protected: bool = False
    on_call: bool = False


# The fields of a risk that the columns of `Sum` fill, in their order.
_MEANS = [each.name for each in fields(Risk) if each.type is float]


@dataclass(frozen=True)
class FightForecast:
    """One fight, over the runs that reached it: there is at least one."""

    endings: Counter[Ending]
    first_run: dict[Ending, int]
    fighters: tuple[Risk, ...]
    settled: Verdict | None = field(default=None, compare=False)  # by `settling`
    scenes: tuple[float, ...] = ()  # how often each scene ahead of it was passed

    @cached_property
    def runs(self) -> int:
        return self.endings.total()

    def mean(self, of: Callable[[Ending], float]) -> float:
        return sum(of(ending) * count for ending, count in self.endings.items()) / self.runs

    def mean_margin(self, of: Callable[[Ending], float]) -> float:
        """Half of the mean's 95% interval."""
        mean = self.mean(of)
        return Z_95 * math.sqrt(self.mean(lambda ending: (of(ending) - mean) ** 2) / self.runs)

    def spread(self, of: Callable[[Ending], int]) -> dict[int, float]:
        """The share of runs with each value, in order."""
        counts: Counter[int] = Counter()
        for ending, count in self.endings.items():
            counts[of(ending)] += count
        return {value: counts[value] / self.runs for value in sorted(counts)}

    @cached_property
    def win(self) -> float:
        return self.mean(lambda ending: ending.outcome == Outcome.WIN)

    @cached_property
    def loss(self) -> float:
        return self.mean(lambda ending: ending.outcome == Outcome.LOSS)

    @cached_property
    def lost_by(self) -> dict[Defeat, float]:
        """Shares of all runs, which add up to `loss`."""
        counts: Counter[Defeat | None] = Counter()
        for ending, count in self.endings.items():
            counts[ending.defeat] += count
        return {defeat: counts[defeat] / self.runs for defeat in DEFEATS}

    @cached_property
    def unfinished(self) -> float:
        return self.mean(lambda ending: ending.outcome == Outcome.UNFINISHED)

    @cached_property
    def rounds(self) -> float:
        return self.mean(lambda ending: ending.rounds)

    @cached_property
    def wounds_taken(self) -> float:
        return self.mean(lambda ending: ending.wounds)

    @cached_property
    def any_down(self) -> float:
        return self.mean(lambda ending: ending.downs > 0)

    @cached_property
    def any_death(self) -> float:
        return self.mean(lambda ending: ending.deaths > 0)

    @cached_property
    def disaster(self) -> float:
        """The chance that a doll dies, or that every doll goes down. A failed objective is neither."""
        return self.mean(lambda ending: ending.deaths > 0 or ending.defeat == "wipe")

    @cached_property
    def party(self) -> list[Risk]:
        """The dolls alone."""
        return [fighter for fighter in self.fighters if fighter.side == Side.PARTY and not fighter.is_ally]

    @cached_property
    def allies(self) -> list[Risk]:
        return [fighter for fighter in self.fighters if fighter.is_ally]

    @cached_property
    def full_wounds(self) -> int:
        return sum(doll.max_wound for doll in self.party)

    @cached_property
    def toll(self) -> float:
        """Wounds taken, as a share of the party's full wounds."""
        return self.wounds_taken / max(self.full_wounds, 1)

    @property
    def measured_grade(self) -> Grade:
        return grade_of(self.toll, self.win, self.disaster)

    def _extremes(self, z: float) -> tuple[tuple[float, float, float], tuple[float, float, float]]:
        """The toll, wins and disaster at `z` standard errors: all in the party's favour, then all against."""
        error = self.mean_margin(lambda ending: ending.wounds) / Z_95 / max(self.full_wounds, 1)
        # A few runs can all be alike by luck, so the spread counts one more that is far off.
        error = z * math.hypot(error, 1 / self.runs)
        fewest_wins, most_wins = _bounds(self.win, self.runs, z)
        safest, worst = _bounds(self.disaster, self.runs, z)
        return (self.toll - error, most_wins, safest), (self.toll + error, fewest_wins, worst)

    def grades_within(self, z: float) -> tuple[Grade, Grade]:
        """The easiest and the hardest grade that lie within `z` standard errors of the figures."""
        best, worst = self._extremes(z)
        return grade_of(*best), grade_of(*worst)

    @cached_property
    def verdict(self) -> Verdict:
        """Of a set number of runs, it is the figures' own grade with those that are within their margin."""
        return self.settled or Verdict(self.measured_grade, *self.grades_within(Z_95))

    @property
    def grade(self) -> Grade:
        return self.settled.grade if self.settled else self.measured_grade

    @property
    def cause(self) -> Cause:
        return cause_of(self.toll, self.win, self.disaster)

    @property
    def telling_cause(self) -> Cause:
        """The `cause`; but just short of a border, the figure that is near it."""
        if self.verdict.width == 1 and self.measured_grade == self.verdict.least:
            for z in (Z_95, 2 * Z_95):
                if grade_of(*(worst := self._extremes(z)[1])) != self.measured_grade:
                    return cause_of(*worst)
        return self.cause

    def telling_runs(self) -> dict[str, int]:
        """The run numbers of the `typical` (median), `best` and `worst` endings for the party."""
        ranked = sorted(self.endings, key=lambda e: (e.outcome != Outcome.WIN, e.deaths, e.wounds, e.rounds))
        passed = np.cumsum([self.endings[ending] for ending in ranked])
        median = ranked[int(np.searchsorted(passed, self.runs / 2))]
        alike = (e for e in ranked if (e.outcome, e.wounds) == (median.outcome, median.wounds))
        typical = max(alike, key=self.endings.__getitem__)
        picks = {"typical": typical, "best": ranked[0], "worst": ranked[-1]}
        return {name: self.first_run[ending] for name, ending in picks.items()}


@dataclass(frozen=True)
class Forecast:
    """`large` covers the runs that won the small fight: None if none did, or if one fight was played.

    In a half-played cycle `small` is a walkover that costs nothing, and `fight` leaves it out.
    """

    runs: int
    seed: int
    small: FightForecast
    large: FightForecast | None
    is_half_played: bool = False

    def fight(self, size: str) -> FightForecast | None:
        if size == "small":
            return None if self.is_half_played else self.small
        return self.large

    @property
    def win(self) -> float:
        """The chance to win both fights."""
        return self.large.win * self.large.runs / self.runs if self.large else 0.0


class Tally:
    """Adds up batches of runs in any order, in memory that does not grow with their number."""

    def __init__(self, battles: Sequence[Battle]) -> None:
        self._battles = battles
        self._endings: list[Counter[Ending]] = [Counter() for _ in battles]
        self._first_run: list[dict[Ending, int]] = [{} for _ in battles]
        self._passes = [np.zeros(len(battle.prelude.scenes), np.int64) for battle in battles]
        self._sums = self.blank(0)[1]

    def blank(self, runs: int) -> tuple[Counts, Counts]:
        """The `results` and `sums` that `play_runs` adds to."""
        fights, fighters = len(self._battles), max(len(battle.fighters) for battle in self._battles)
        return np.zeros((runs, fights, len(Result)), np.int64), np.zeros(
            (fights, fighters, len(Sum)), np.int64
        )

    def add(self, first_run: int, results: Counts, sums: Counts) -> None:
        self._sums += sums
        for part, (endings, firsts) in enumerate(zip(self._endings, self._first_run, strict=True)):
            rows = results[:, part, : Result.SCENES]
            if count := len(self._passes[part]):
                bits = results[:, part, Result.SCENES, None] >> np.arange(count) & 1
                self._passes[part] += bits.sum(axis=0)
            keys = np.ravel_multi_index(tuple(rows.T), tuple(rows.max(axis=0) + 1))
            _, runs, counts = np.unique(keys, return_index=True, return_counts=True)
            for (played, *values), run, count in zip(
                rows[runs].tolist(), (runs + first_run).tolist(), counts.tolist(), strict=True
            ):
                if played:
                    ending = Ending(*values)
                    endings[ending] += count
                    firsts[ending] = min(run, firsts.get(ending, run))

    def keep(self, parts: Sequence[int]) -> None:
        """From here on, the batches hold these fights alone."""
        self._battles = [self._battles[part] for part in parts]
        self._endings = [self._endings[part] for part in parts]
        self._first_run = [self._first_run[part] for part in parts]
        self._passes = [self._passes[part] for part in parts]
        self._sums = self._sums[list(parts), : self.blank(0)[1].shape[1]]

    def forecasts(self, seed: int) -> list[Forecast]:
        """One for each large fight, or one with none."""
        small = self._fight(0)
        larges = [self._fight(part) if self._endings[part] else None for part in range(1, len(self._battles))]
        is_over = self._battles[0].prelude.is_over
        return [Forecast(small.runs, seed, small, large, is_over) for large in larges or [None]]

    def _fight(self, part: int) -> FightForecast:
        endings = Counter(dict(sorted(self._endings[part].items())))
        means = (self._sums[part] / endings.total()).tolist()
        fighters = tuple(
            Risk(
                fighter.name,
                fighter.sheet,
                fighter.side,
                fighter.group,
                fighter.max_wound,
                **dict(zip(_MEANS, means[fighter.id], strict=True)),
                is_ally=fighter.is_ally,
                is_protected=fighter.is_protected,
                on_call=fighter.on_call,
            )
            for fighter in self._battles[part].fighters
        )
        scenes = tuple((self._passes[part] / endings.total()).tolist())
        return FightForecast(endings, dict(self._first_run[part]), fighters, scenes=scenes)
