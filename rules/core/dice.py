"""Rolls, and the one door through which every die and every choice reaches the rules."""

from enum import IntEnum, auto
from typing import NamedTuple, Protocol

from rules.core.codes import NOBODY, UNSET, Choice, Event, Roll
from rules.core.state import Action, Fighter, Rules

FACES = 6


class Comparison(IntEnum):
    """How the book words a roll. Saved fights hold these numbers."""

    BEAT = 0  # more than the number, as far as the rulings let it
    REACH = auto()  # at least the number
    AT_MOST = auto()


class Check(NamedTuple):
    """A roll that `who` is about to make. The faces from `lowest` to `highest` pass.

    `modifiers` is a named tuple of all that is added to the die, and `goal` the least total that passes.
    `number` is the one that the book compares the total with.
    """

    roll: Roll
    who: int
    whom: int
    modifiers: tuple[int, ...]
    goal: int
    lowest: int
    highest: int
    comparison: Comparison = Comparison.REACH
    number: int = UNSET


class Dice(Protocol):
    """The table, the exact odds and the simulator each answer in their own way. Fighters go by id."""

    def roll(self, roll: Roll, who: int) -> int:
        """A die whose face matters: initiative, or one detection roll against every hider."""

    def passes(self, check: Check) -> bool:
        """A die that passes or fails."""

    def choose(self, choice: Choice, who: int, whom: int, usual: int) -> int:
        """A player's decision. `usual` is what odds and forecasts take."""

    def measure(self, who: int, whom: int, cm: float) -> None:
        """Tape-measure play only: note this distance or, given UNSET, bring it up to date."""

    def declare(self, who: int, action: Action) -> None:
        """An action begins."""

    def tell(self, event: Event, who: int, whom: int, amount: float) -> None:
        """Something happened."""


def beat(rules: Rules, roll: Roll, who: int, whom: int, modifiers: tuple[int, ...], number: int) -> Check:
    """Die plus modifiers must exceed `number`; `beat` and `natural_rolls` change that."""
    goal = number if rules.meeting_beats else number + 1
    lowest = lowest_face(rules, Comparison.BEAT, goal, modifiers)
    return Check(roll, who, whom, modifiers, goal, lowest, FACES, Comparison.BEAT, number)


def reach(roll: Roll, who: int, whom: int, modifiers: tuple[int, ...], goal: int) -> Check:
    """Die plus modifiers must be at least `goal`, under every ruling."""
    return Check(roll, who, whom, modifiers, goal, goal - sum(modifiers), FACES, Comparison.REACH, goal)


def at_most(roll: Roll, who: int, modifiers: tuple[int, ...], number: int) -> Check:
    """Low is good, and no modifier counts."""
    return Check(roll, who, NOBODY, modifiers, 0, 1, number, Comparison.AT_MOST, number)


def lowest_face(rules: Rules, comparison: Comparison, goal: int, modifiers: tuple[int, ...]) -> int:
    """What a check with these modifiers in place of its own would need."""
    if comparison == Comparison.AT_MOST:
        return 1
    lowest = goal - sum(modifiers)
    return min(max(lowest, 2), FACES) if comparison == Comparison.BEAT and rules.natural_rolls else lowest


def accepts(check: Check, face: int) -> bool:
    return check.lowest <= face <= check.highest


def passing_faces(check: Check) -> int:
    """0 is impossible, and 6 automatic."""
    return max(check.highest - max(check.lowest, 1) + 1, 0)


def announce(dice: Dice, event: Event, fighter: Fighter) -> None:
    """Tell of something that involves no one else."""
    dice.tell(event, fighter.id, NOBODY, 0.0)
