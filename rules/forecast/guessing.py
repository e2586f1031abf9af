"""Guesses the wounds and the disaster of line-ups from those that were played: a Gaussian process for each.

The guesses only choose what is played next. No figure that is shown rests on them.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.forecast.aim import figures_at
from rules.forecast.balancer import MOST_UNFINISHED
from rules.forecast.grades import DISASTER_FLOORS, GRADES, WIN_FLOORS, Grade
from rules.forecast.line_ups import LineUp, Space
from rules.forecast.summary import Z_95, FightForecast
from rules.plan.plans import Fight, Scenario

Numbers = NDArray[np.float64]

# The first guess at one plain enemy's strength against one doll. A strength of 1 is about a grade.
AN_ENEMY = 1.6
# What an enemy who must first be called counts for, and what an ally does beside a doll.
IF_CALLED, AN_ALLY = 0.5, 0.5
# How far guesses are off, in strength: all alike, those nearby, those after one small fight, and each.
OFF_ALIKE, OFF_NEARBY, OFF_AFTER, OFF_ALONE = 1.5, 0.4, 0.15, 0.1
# Disaster goes with wounds, so what it has beyond them is in this much less doubt.
EXCESS = 0.45
OFF_SLOPE = 0.35  # as a share of the strength
_NORMAL = NormalDist()


class _Scale(NamedTuple):
    """A figure, bent so that it rises evenly with the enemies' strength."""

    at_nothing: float
    slope: float


# The square root of the share of wounds, and the probit of disaster.
_TOLL, _DISASTER = _Scale(-0.1, 0.15), _Scale(-5.3, 0.9)


def might(wound: float | Numbers, toughness: float | Numbers) -> Numbers:
    """The first guess at how many plain enemies one of these tiers is worth."""
    return np.asarray((0.7 + 0.3 * wound) * (0.8 + 0.1 * toughness))


def _toll_strength(toll: float) -> float:
    return (math.sqrt(toll) - _TOLL.at_nothing) / _TOLL.slope


def _disaster_strength(chance: float) -> float:
    return (_NORMAL.inv_cdf(min(max(chance, 1e-9), 1 - 1e-9)) - _DISASTER.at_nothing) / _DISASTER.slope


def _measured(forecast: FightForecast | None, grade: Grade) -> list[tuple[float, float]]:
    """The strength by wounds, and how much more it is by disaster, each with its standard error."""
    if forecast is None or forecast.unfinished > MOST_UNFINISHED:
        return [(_toll_strength(1), 0.5), (0, 1)]
    toll, runs = forecast.toll, forecast.runs
    error = (
        forecast.mean_margin(lambda ending: ending.wounds) / Z_95 / max(forecast.full_wounds, 1) + 0.2 / runs
    )
    # The floors of wins lie 5 points beyond those of disaster, but a failed objective never makes it fair.
    lost = 0 if grade == "fair" and forecast.win >= WIN_FLOORS["hard"] else 0.95 - forecast.win
    # Half a run keeps the chance off 0 and 1.
    chance = (max(forecast.disaster, lost) * runs + 0.5) / (runs + 1)
    doubt = math.sqrt(chance * (1 - chance) / runs) / _NORMAL.pdf(_NORMAL.inv_cdf(chance)) / _DISASTER.slope
    return [
        (_toll_strength(toll), _toll_strength(toll + error) - _toll_strength(toll)),
        # Where none was seen, it may be far rarer than half a run.
        (_disaster_strength(chance) - _toll_strength(toll), doubt * (1 if chance * runs > 0.6 else 2.5)),
    ]


def _below(edges: Numbers, mean: Numbers, error: Numbers) -> Numbers:
    """A row of chances for each edge, by the logistic curve that is nearest to the normal one."""
    return np.asarray((1 + np.tanh(0.85 * (edges[:, None] - mean) / error)) / 2)


class Guess(NamedTuple):
    """Of some line-ups, with standard errors: a row of strengths by wounds, and one of disaster's excess."""

    means: Numbers
    errors: Numbers

    def chance_between(self, lows: tuple[float, float], highs: tuple[float, float], grade: Grade) -> Numbers:
        """That wounds and disaster are under their highs, and one is over its low: shares of the grade."""
        at = GRADES.index(grade)
        least, most = (_toll_strength(figures_at(at + places[0])[0]) for places in (lows, highs))
        safest, worst = (_disaster_strength(figures_at(at + places[1])[1]) for places in (lows, highs))
        toll, excess = zip(self.means, self.errors, strict=True)

        def chance(start: float, end: float, floor: float) -> Numbers:
            edges = np.linspace(start, end, 9)
            middles = (edges[1:] + edges[:-1]) / 2
            fits = _below(worst - middles, *excess) - _below(floor - middles, *excess)
            return np.asarray((np.diff(_below(edges, *toll), axis=0) * fits).sum(axis=0))

        by_wounds = chance(least if at else 0, most, -math.inf)
        return by_wounds + chance(least - 2, least, safest) if grade in DISASTER_FLOORS else by_wounds


class Guesser:
    """For the small fights of a cycle, or for its large ones after any small one."""

    def __init__(self, scenario: Scenario, grade: Grade) -> None:
        self._roster = [enemy.name for enemy in scenario.enemies]
        self._dolls, self._grade = len(scenario.party), grade
        self._aim = _toll_strength(figures_at(GRADES.index(grade) + 0.5)[0])
        self._played: dict[tuple[Fight | None, bytes], tuple[Numbers, list[tuple[float, float]]]] = {}

    @property
    def is_blank(self) -> bool:
        return not self._played

    def gap(self, guess: Guess) -> Numbers:
        """About how many grades each is from the aim."""
        return np.asarray(abs(guess.means[0] - self._aim))

    def traits(self, space: Space, line_ups: Sequence[LineUp]) -> Numbers:
        """A row for each. Each trait is as large as its effect is in doubt, and the first is of strength."""
        count, wound, toughness = np.array(line_ups, float).transpose(2, 0, 1)
        kinds = np.array([[group.name == name for name in self._roster] for group in space.groups], float)
        plain = AN_ENEMY / (self._dolls + AN_ALLY * space.fight.ally_count) * _felt(space, count)
        parts = (
            plain * might(wound, toughness),
            plain * (wound - 1),
            plain * (toughness - 2),
        )
        shared = [
            part.sum(axis=1) * doubt for part, doubt in zip(parts, (OFF_SLOPE, 0.15, 0.08), strict=True)
        ]
        own = [part @ kinds * doubt for part, doubt in zip(parts, (0.3, 0.08, 0.05), strict=True)]
        return np.column_stack([*shared, *own])

    def learn(self, traits: Numbers, before: Fight | None, forecast: FightForecast | None) -> None:
        self._played[before, traits.tobytes()] = traits, _measured(forecast, self._grade)

    def guess(self, traits: Numbers, before: Fight | None) -> Guess:
        prior, scales = np.outer((1, 0), traits[:, 0] / OFF_SLOPE), np.array([[1], [EXCESS]])
        own = (traits**2).sum(axis=1) + OFF_ALIKE**2 + OFF_NEARBY**2 + OFF_AFTER**2 + OFF_ALONE**2
        if not self._played:
            return Guess(prior, scales * np.sqrt(own))
        known = np.array([row for row, _ in self._played.values()])
        seen, errors = np.array([figures for _, figures in self._played.values()]).transpose(2, 1, 0)
        afters = np.array([id(after) for after, _ in self._played])
        among = _likeness(known, known, afters[:, None] == afters)
        between = _likeness(traits, known, afters == id(before))
        # The scales are even only near the aim, so a wide miss says little more than its direction.
        errors = np.hypot(errors, 0.04 * (seen[0] - self._aim) ** 2) / scales
        seen[0] -= known[:, 0] / OFF_SLOPE
        weights = [np.linalg.solve(among + np.diag(error**2), between.T).T for error in errors]
        shifts = [weight @ row for weight, row in zip(weights, seen, strict=True)]
        left = [own - (weight * between).sum(axis=1) for weight in weights]
        return Guess(prior + shifts, scales * np.sqrt(np.maximum(left, 1e-6)))


def _felt(space: Space, counts: Numbers) -> Numbers:
    """How many of each group the party has to reckon with, a row for each line-up."""
    on_call = np.array([group.on_call for group in space.groups])
    weights = np.where(on_call, IF_CALLED, 1.0)
    weights[list(space.roles.idle)] = 0
    # While k enemies stand they do harm as k, and strength is the root of the sum. A rout cuts off its tail.
    due, fleeing = np.maximum(counts @ ~on_call, 1), space.fight.objective.rout_at
    fought = np.maximum(1 - fleeing * (fleeing + 1) / (due * (due + 1)), 0)
    return np.asarray(counts * weights * np.sqrt(fought)[:, None])


def _likeness(some: Numbers, others: Numbers, is_after_same: NDArray[np.bool_]) -> Numbers:
    """The covariance of their strengths."""
    straight = some @ others.T
    apart = (some**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * straight
    alike = OFF_ALIKE**2 + OFF_NEARBY**2 * np.exp(-apart / 2) + OFF_ALONE**2 * (apart < 1e-9)
    return np.asarray(straight + alike + OFF_AFTER**2 * is_after_same)
