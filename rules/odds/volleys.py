"""Many shots at one target, counted a stage at a time: hits, evasions, then penetrations.

Playing each shot down every branch, as `harm.attacked` does, takes minutes on a boss with many wounds and
slots. The chances here still come from the core's checks, and tests hold the two ways equal.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.core.dice import FACES

# Far less than a chance shown on any screen.
_NEGLIGIBLE = 1e-15
# States times shots that take a few hundredths of a second. A dozen machine guns on a 40-wound boss fit.
MOST_WORK = 3_000_000
_SAMPLES = 2_000


class Volley(NamedTuple):
    """One attacker's turn against one target, as the faces that pass each roll."""

    hits: tuple[int, ...]  # for each shot or blow
    evasions: tuple[int, ...]  # after 0, 1, 2, ... successes; the last holds from there on
    penetration: int
    damage: int

    def evasion(self, successes: int) -> int:
        return self.evasions[min(successes, len(self.evasions) - 1)]

    def rough_wounds(self, slots: int) -> float:
        """What it takes from a target with wounds to spare, if every die does its average."""
        hits, evaded = sum(self.hits) / FACES, 0.0
        for _ in range(min(slots, int(hits))):
            evaded += self.evasion(int(evaded)) / FACES
        return (hits - evaded) * self.penetration / FACES * self.damage


def _one_more_die(ways: Sequence[int], faces: int) -> list[int]:
    """`ways[n]` counts the throws in which n dice pass."""
    return [
        same * (FACES - faces) + fewer * faces for same, fewer in zip([*ways, 0], [0, *ways], strict=True)
    ]


def _hits(volley: Volley) -> list[int]:
    """The ways to score 0, 1, 2, ... hits, with a die for each shot that can hit."""
    ways = [1]
    for faces in filter(None, volley.hits):
        ways = _one_more_die(ways, faces)
    return ways


def _landed(volley: Volley, hits: Sequence[int], slots: int) -> list[int]:
    """The ways for 0, 1, 2, ... hits not to be evaded, with one more die for each slot."""
    landed, evaded = [0] * len(hits), [FACES**slots]
    for count, ways in enumerate(hits):
        if 0 < count <= slots:
            passed = [part // FACES * volley.evasion(earlier) for earlier, part in enumerate(evaded)]
            evaded = [a - b + c for a, b, c in zip([*evaded, 0], [*passed, 0], [0, *passed], strict=True)]
        for successes, part in enumerate(evaded):
            landed[count - successes] += ways * part
    return landed


@lru_cache(maxsize=256)
def wounds_lost(volley: Volley, wound: int, slots: int) -> tuple[Fraction, ...]:
    """The exact chance to lose 0, 1, 2, ... of `wound` wounds."""
    hits = _hits(volley)
    shots = len(hits) - 1
    slots = min(slots, shots)
    through: list[int] = []
    for dice, ways in enumerate(reversed(_landed(volley, hits, slots))):  # Horner's rule
        through = _one_more_die(through, volley.penetration)
        through[0] += ways * FACES**dice
    lost = [0] * (wound + 1)
    for count, ways in enumerate(through):
        lost[min(count * volley.damage, wound)] += ways
    throws = FACES ** (2 * shots + slots)
    return tuple(Fraction(ways, throws) for ways in lost)


@lru_cache(maxsize=256)
def fall_chance(volleys: tuple[tuple[Volley, float], ...], wound: int, slots: int, forgets: bool) -> float:
    """The chance to fall to volleys that each come with their own chance. It is exact but for rounding.

    Past `MOST_WORK` it is sampled instead, on fixed dice, to about two points. A target that `forgets` starts
    each volley with no penalty for earlier evasions.
    """
    shots = sum(len(volley.hits) for volley, _ in volleys)
    slots = min(slots, shots)
    successes = min(max((len(volley.evasions) for volley, _ in volleys), default=1), slots + 1)
    if (slots + 1) * successes * wound * shots > MOST_WORK:
        return _sampled_fall(volleys, wound, slots, forgets)
    # The chance to be standing with so many slots left, evasions passed and wounds lost.
    standing = np.zeros((slots + 1, successes, wound))
    standing[slots, 0, 0] = 1
    for volley, comes in volleys:
        after = _after(standing, volley)
        if forgets:
            after[:, 0] = after.sum(axis=1)
            after[:, 1:] = 0
        standing = comes * after + (1 - comes) * standing
    return max(1 - float(standing.sum()), 0.0)


def _after(standing: NDArray[np.float64], volley: Volley) -> NDArray[np.float64]:
    hits = _hits(volley)
    evades = np.array([volley.evasion(earlier) for earlier in range(standing.shape[1])]) / FACES
    pierces, wound = volley.penetration / FACES, standing.shape[2]
    after = np.zeros_like(standing)
    for ways in hits:
        (possible,) = np.nonzero(standing.max(axis=(1, 2)) > _NEGLIGIBLE)
        if not len(possible):
            break
        standing = standing[: possible[-1] + 1]
        after[: len(standing)] += ways / FACES ** (len(hits) - 1) * standing
        # One more hit. A slot is spent only on a roll that can pass.
        tries = standing[1:] * (evades > 0)[:, None]
        evaded = tries * evades[:, None]
        landed = standing.copy()
        landed[1:] -= tries
        landed[:-1] += tries - evaded
        standing = landed * (1 - pierces)
        standing[..., volley.damage :] += pierces * landed[..., : max(wound - volley.damage, 0)]
        standing[:-1, 1:] += evaded[:, :-1]
        standing[:-1, -1] += evaded[:, -1]
    return after


def _sampled_fall(volleys: Sequence[tuple[Volley, float]], wound: int, slots: int, forgets: bool) -> float:
    dice = np.random.default_rng(0)
    left, successes, lost = np.full(_SAMPLES, slots), np.zeros(_SAMPLES, int), np.zeros(_SAMPLES, int)
    for volley, comes in volleys:
        hits = np.zeros(_SAMPLES, int)
        for faces, shots in Counter(volley.hits).items():
            hits += dice.binomial(shots, faces / FACES, _SAMPLES)
        hits *= dice.random(_SAMPLES) < comes
        landed, evades = hits.copy(), np.array(volley.evasions) / FACES
        for hit in range(np.minimum(hits, left).max()):
            chance = evades.take(successes, mode="clip") * ((hits > hit) & (left > 0))
            evaded = dice.random(_SAMPLES) < chance
            left -= chance > 0
            successes += evaded
            landed -= evaded
        lost += dice.binomial(landed, volley.penetration / FACES) * volley.damage
        if forgets:
            successes[:] = 0
    return float(np.mean(lost >= wound))
