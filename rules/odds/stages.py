"""Volleys whose rolls change as the target loses wounds, counted a shot at a time.

`volleys` is far quicker where they do not change. Tests hold both equal to `harm.attacked`.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.core.dice import FACES
from rules.odds import volleys
from rules.odds.volleys import Volley

# One attacker's turn, as it is rolled while the target has lost 0, 1, 2, ... wounds and still stands.
Stages = tuple[Volley, ...]
# Turns that all come or none do, and the chance that they come.
Salvo = tuple[tuple[Stages, ...], float]

_SAMPLES = 2_000


def is_steady(stages: Stages) -> bool:
    return len(set(stages)) == 1


@lru_cache(maxsize=256)
def wounds_lost(stages: Stages, slots: int) -> tuple[Fraction, ...]:
    """The exact chance to lose 0, 1, 2, ... wounds, up to one for each stage."""
    wound, shots = len(stages), len(stages[0].hits)
    if is_steady(stages):
        return volleys.wounds_lost(stages[0], wound, slots)
    worst = max(len(volley.evasions) for volley in stages) - 1
    # The throws, of three dice a shot, that leave so many slots, evasions passed and wounds lost.
    states = Counter({(slots, 0, 0): 1})
    for shot in range(shots):
        before, states, to_come = states, Counter(), shots - shot - 1
        for (left, passed, lost), ways in before.items():
            if lost == wound:
                states[0, 0, wound] += ways * FACES**3
                continue
            volley = stages[lost]
            hits, evades = volley.hits[shot], volley.evasion(passed) if left else 0
            after, lands = min(left - (evades > 0), to_come), hits * (FACES - evades)
            for state, part in (
                ((min(left, to_come), passed, lost), (FACES - hits) * FACES**2),
                ((after, min(passed + 1, worst), lost), hits * evades * FACES),
                ((after, passed, lost), lands * (FACES - volley.penetration)),
                ((after, passed, min(lost + volley.damage, wound)), lands * volley.penetration),
            ):
                if part:
                    states[state] += ways * part
    totals = [0] * (wound + 1)
    for (_, _, lost), ways in states.items():
        totals[lost] += ways
    return tuple(Fraction(ways, FACES ** (3 * shots)) for ways in totals)


class _Chances(NamedTuple):
    """The last axis of each is the wounds lost."""

    hits: NDArray[np.float64]  # by shot
    evades: NDArray[np.float64]  # by evasions passed
    pierces: NDArray[np.float64]
    leads_to: NDArray[np.int64]  # the wounds lost once one more hit has penetrated


def _chances(stages: Stages, successes: int) -> _Chances:
    return _Chances(
        np.array([volley.hits for volley in stages]).T / FACES,
        np.array([[volley.evasion(passed) for volley in stages] for passed in range(successes)]) / FACES,
        np.array([volley.penetration for volley in stages]) / FACES,
        np.array([min(lost + volley.damage, len(stages)) for lost, volley in enumerate(stages)]),
    )


@lru_cache(maxsize=256)
def fall_chance(salvos: tuple[Salvo, ...], wound: int, slots: int, forgets: bool) -> float:
    """As `volleys.fall_chance`, and sampled past the same amount of work."""
    if all(len(turns) == 1 and is_steady(turns[0]) for turns, _ in salvos):
        return volleys.fall_chance(
            tuple((turns[0][0], comes) for turns, comes in salvos), wound, slots, forgets
        )
    every = [stages for turns, _ in salvos for stages in turns]
    shots = sum(len(stages[0].hits) for stages in every)
    slots = min(slots, shots)
    successes = min(max(len(volley.evasions) for stages in every for volley in stages), slots + 1)
    fire = [([_chances(stages, successes) for stages in turns], comes) for turns, comes in salvos]
    if (slots + 1) * successes * wound * shots > volleys.MOST_WORK:
        return _sampled_fall(fire, wound, slots, forgets)
    standing = np.zeros((slots + 1, successes, wound))
    standing[slots, 0, 0] = 1
    for turns, comes in fire:
        after = standing
        for turn in turns:
            after = _after(after, turn, forgets)
        standing = comes * after + (1 - comes) * standing
    return max(1 - float(standing.sum()), 0.0)


def _after(standing: NDArray[np.float64], turn: _Chances, forgets: bool) -> NDArray[np.float64]:
    """`standing` is by slots left, evasions passed and wounds lost."""
    wound = standing.shape[2]
    landing = np.diag(1 - turn.pierces) + turn.pierces[:, None] * np.eye(wound + 1, wound)[turn.leads_to]
    for hits in turn.hits:
        landed = standing * hits
        tries = landed[1:] * (turn.evades > 0)
        evaded = tries * turn.evades
        landed[1:] -= tries
        landed[:-1] += tries - evaded
        standing = standing * (1 - hits) + landed @ landing
        standing[:-1, 1:] += evaded[:, :-1]
        standing[:-1, -1] += evaded[:, -1]
    if not forgets:
        return standing
    fresh = np.zeros_like(standing)
    fresh[:, 0] = standing.sum(axis=1)
    return fresh


def _sampled_fall(
    fire: Sequence[tuple[Sequence[_Chances], float]], wound: int, slots: int, forgets: bool
) -> float:
    dice = np.random.default_rng(0)
    left, passed, lost = np.full(_SAMPLES, slots), np.zeros(_SAMPLES, int), np.zeros(_SAMPLES, int)
    for turns, comes in fire:
        came = dice.random(_SAMPLES) < comes
        for turn in turns:
            for hits in turn.hits:
                stage, rolls = np.minimum(lost, wound - 1), dice.random((3, _SAMPLES))
                hit = came & (rolls[0] < hits[stage])
                evades = turn.evades[np.minimum(passed, len(turn.evades) - 1), stage] * (hit & (left > 0))
                evaded = rolls[1] < evades
                left -= evades > 0
                passed += evaded
                through = hit & ~evaded & (rolls[2] < turn.pierces[stage])
                lost = np.maximum(lost, turn.leads_to[stage] * through)
            if forgets:
                passed[:] = 0
    return float(np.mean(lost == wound))
