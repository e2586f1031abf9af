"""Dice that fall every way, and the spread of states that a fighter may be in afterwards."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from fractions import Fraction
from math import prod
from typing import TypeVar

from rules.core.codes import Choice, Event, Roll
from rules.core.dice import FACES, Check, Dice, passing_faces
from rules.core.state import Action, Fighter

Result = TypeVar("Result")
Spread = list[tuple[Fighter, Fraction]]


def chance(check: Check) -> Fraction:
    return Fraction(passing_faces(check), FACES)


def all_of(chances: Iterable[Fraction]) -> Fraction:
    """The chance that independent rolls all pass."""
    return prod(chances, start=Fraction(1))


def any_of(chances: Iterable[Fraction]) -> Fraction:
    return 1 - all_of(1 - each for each in chances)


class _Branch:
    """Follows `path` as far as it goes, then takes the first turning at each die and notes the others."""

    def __init__(self, path: tuple[int, ...], untried: list[tuple[int, ...]]) -> None:
        self.path, self.untried = path, untried
        self.depth, self.ways = 0, 1

    def _turn(self, turnings: int) -> int:
        if self.depth == len(self.path):
            self.untried.extend((*self.path, other) for other in range(1, turnings))
            self.path = (*self.path, 0)
        self.depth += 1
        return self.path[self.depth - 1]

    def roll(self, roll: Roll, who: int) -> int:
        return self._turn(FACES) + 1

    def passes(self, check: Check) -> bool:
        faces = passing_faces(check)
        if faces in (0, FACES):
            return faces == FACES
        passed = self._turn(2) == 0
        self.ways *= faces if passed else FACES - faces
        return passed

    def choose(self, choice: Choice, who: int, whom: int, usual: int) -> int:
        return usual

    def measure(self, who: int, whom: int, cm: float) -> None:
        """The distances are given."""

    def declare(self, who: int, action: Action) -> None:
        """Nobody is watching."""

    def tell(self, event: Event, who: int, whom: int, amount: float) -> None:
        """Nobody is watching."""


def branches(play: Callable[[Dice], Result]) -> Iterator[tuple[Result, Fraction]]:
    """Runs `play` once for each way that its dice can fall. It must start afresh each time."""
    untried: list[tuple[int, ...]] = [()]
    while untried:
        dice = _Branch(untried.pop(), untried)
        result = play(dice)
        yield result, Fraction(dice.ways, FACES**dice.depth)


def no_dice() -> Dice:
    """For a rule that rolls nothing."""
    return _Branch((), [])


def apart(fighter: Fighter) -> Fighter:
    """A copy with abilities and conditions of its own, so that nothing done to it reaches the original."""
    other = copy(fighter)
    if fighter.abilities or fighter.bears:
        other.abilities = list(map(copy, fighter.abilities))
        other.bears, other.boosts = list(fighter.bears), copy(fighter.boosts)
    return other


def certain(fighter: Fighter) -> Spread:
    """A spread of one state. It is a copy whose fall cannot reach the battle, as a jammer's would."""
    alone = apart(fighter)
    alone.jamming = False
    return [(alone, Fraction(1))]


def merged(states: Iterable[tuple[Fighter, Fraction]]) -> Spread:
    """Adds up the states that no later attack or death save could tell apart."""
    kept: dict[tuple[int, ...], tuple[Fighter, Fraction]] = {}
    for one, share in states:
        body = (one.wound, one.status, one.evasion_slots, one.evasions, one.failures, one.successes)
        key = (*body, *one.bears, *(ability.used for ability in one.abilities))
        kept[key] = (one, kept[key][1] + share if key in kept else share)
    return list(kept.values())


def after(spread: Spread, happen: Callable[[Fighter, Dice], None]) -> Spread:
    """The spread once something has happened to the fighter."""

    def outcomes(state: Fighter) -> Iterator[tuple[Fighter, Fraction]]:
        def play(dice: Dice) -> Fighter:
            changed = apart(state)
            happen(changed, dice)
            return changed

        return branches(play)

    return merged((changed, share * part) for state, share in spread for changed, part in outcomes(state))


def share_where(spread: Spread, holds: Callable[[Fighter], bool]) -> Fraction:
    return sum((share for state, share in spread if holds(state)), Fraction(0))
