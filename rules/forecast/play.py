"""Plays fights and cycles to their end, and counts what happened. Compiled with `rules.core`."""

import pickle
from dataclasses import dataclass, field, fields
from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from rules.core.codes import NOBODY, Choice, Event, Outcome, Roll, Status
from rules.core.dice import Check, Dice, accepts
from rules.core.ending import carry_over, is_wiped_out, outcome, rounds_fought
from rules.core.objectives import has_protected_fallen
from rules.core.opening import open_fight
from rules.core.state import FIXED, Action, Battle, Fighter, is_doll, is_in_play, is_standing
from rules.core.turns import next_turn
from rules.forecast.prelude import SCENE_STREAMS, play_prelude
from rules.forecast.seating import seated, seats_of
from rules.forecast.tactics.sizing import begin_fight, blank_notes, notes_on, size_up
from rules.forecast.tactics.support import regroup
from rules.forecast.tactics.turn import take_turn
from rules.plan.limits import MAX_ROUNDS
from rules.stream import Stream, d6, seed_stream

Counts = NDArray[np.int64]
# The fields of a battle that play may change.
CHANGING = tuple(each.name for each in fields(Battle) if each.metadata != FIXED)


class Result(IntEnum):
    """The columns of one run of one fight."""

    PLAYED = 0
    OUTCOME = auto()
    ROUNDS = auto()
    WOUNDS = auto()
    DOWNS = auto()
    DEATHS = auto()
    SURVIVED = auto()  # a doll still stood
    WARD_FELL = auto()
    SCENES = auto()  # a bit for each scene ahead of it that was passed


class Sum(IntEnum):
    """The columns of one fighter, summed over runs."""

    DEALT = 0
    TAKEN = auto()
    FELL = auto()
    DIED = auto()
    FELL_UNPLAYED = auto()
    STARTING_WOUND = auto()
    STARTING_MEDICAL = auto()
    STARTING_EVASION = auto()
    SAT_OUT = auto()


@dataclass(slots=True)
class RandomDice:
    """The simulator's dice: every die from the stream, every choice the usual one."""

    stream: Stream = field(default_factory=Stream)

    def roll(self, roll: Roll, who: int) -> int:
        return d6(self.stream)

    def passes(self, check: Check) -> bool:
        return accepts(check, d6(self.stream))

    def choose(self, choice: Choice, who: int, whom: int, usual: int) -> int:
        return usual

    def measure(self, who: int, whom: int, cm: float) -> None:
        pass

    def declare(self, who: int, action: Action) -> None:
        pass

    def tell(self, event: Event, who: int, whom: int, amount: float) -> None:
        pass


def _last_round(battle: Battle) -> int:
    return max(battle.round - 1, 0) + MAX_ROUNDS


def play_fight(battle: Battle, dice: Dice) -> Outcome:
    """From wherever it stands, until it is decided or `MAX_ROUNDS` more rounds have passed."""
    kept, battle.notes = getattr(battle, "notes", None), notes_on(battle)
    try:
        return fight_on(battle, dice)
    finally:
        battle.notes = kept


def fight_on(battle: Battle, dice: Dice) -> Outcome:
    """`play_fight`, for a battle that has its notes."""
    last_round = _last_round(battle)
    if battle.round == 0:
        open_fight(battle, dice)
    ending = outcome(battle)
    while ending == Outcome.UNFINISHED:
        if battle.current != NOBODY and is_standing(battle.fighters[battle.current]):
            take_turn(battle, battle.fighters[battle.current], dice)
            ending = outcome(battle)
            if ending != Outcome.UNFINISHED:
                break
        next_turn(battle, dice)
        if battle.current == NOBODY or len(battle.fighters[battle.current].abilities) > 0:
            ending = outcome(battle)
        if battle.round > last_round:
            break
    return ending


def restore(battle: Battle, start: Battle) -> None:
    """Put back all that play changes. `compiled` has a version of its own for its records."""
    copies = pickle.loads(pickle.dumps([getattr(start, name) for name in CHANGING]))
    for name, copy in zip(CHANGING, copies, strict=True):
        setattr(battle, name, copy)


def march_on(small: Battle, large: Battle, dice: Dice) -> None:
    """From a small fight just won into the large one. The party comes first in both.

    Marching on from the same fight again finds nothing left to treat, and so the same party.
    """
    if small.prelude.is_over:
        return
    regroup(small, dice)
    for doll in large.fighters:
        if is_doll(doll):
            carry_over(large.rules, small.fighters[doll.id], doll)


def lead_in(battle: Battle, start: Battle, dice: RandomDice, seed: int, run: int, part: int) -> int:
    """Play the scenes ahead of a fight, and leave `dice` ready for it. A bit for each that was passed.

    Scenes have dice of their own: the fight's are as they would be without, and all large fights share them.
    """
    passed = 0
    if len(start.prelude.scenes) > 0:
        seed_stream(dice.stream, seed, run, SCENE_STREAMS + min(part, 1))
        passed = play_prelude(battle, start, dice)
    seed_stream(dice.stream, seed, run, min(part, 1))
    return passed


def has_died(fighter: Fighter) -> bool:
    """In this fight, not before it."""
    return fighter.status == Status.DEAD and (fighter.times_down > 0 or fighter.failures > 0)


def _play_and_count(battle: Battle, dice: RandomDice, result: Counts, sums: Counts) -> Outcome:
    last_round = _last_round(battle)
    for fighter in battle.fighters:
        row = sums[fighter.id]
        row[Sum.STARTING_WOUND] += fighter.wound
        row[Sum.STARTING_MEDICAL] += fighter.medical_slots
        row[Sum.STARTING_EVASION] += fighter.evasion_slots
        row[Sum.SAT_OUT] += 0 if is_in_play(fighter) else 1
    ending = fight_on(battle, dice)
    result[Result.PLAYED] = 1
    result[Result.OUTCOME] = ending.value
    result[Result.ROUNDS] = min(rounds_fought(battle), last_round)
    result[Result.SURVIVED] = 0 if is_wiped_out(battle) else 1
    result[Result.WARD_FELL] = 1 if battle.set_up.protects and has_protected_fallen(battle) else 0
    for fighter in battle.fighters:
        fell, died = 1 if fighter.times_down > 0 else 0, 1 if has_died(fighter) else 0
        row = sums[fighter.id]
        row[Sum.DEALT] += fighter.wounds_dealt
        row[Sum.TAKEN] += fighter.wounds_taken
        row[Sum.FELL] += fell
        row[Sum.DIED] += died
        row[Sum.FELL_UNPLAYED] += fell if fighter.turns_taken == 0 else 0
        if is_doll(fighter):
            result[Result.WOUNDS] += fighter.wounds_taken
            result[Result.DOWNS] += fell
            result[Result.DEATHS] += died
    return ending


def play_runs(
    starts: list[Battle],
    battles: list[Battle],
    dice: RandomDice,
    seed: int,
    first_run: int,
    results: Counts,
    sums: Counts,
) -> None:
    """Play the first fight and, if it is won, each of the others as its large fight, in scratch `battles`.

    One run for each row of `results`. Adds to `results[run, fight, Result]` and `sums[fight, fighter, Sum]`.
    """
    seats = seats_of(starts)
    for battle, start, ids in zip(battles, starts, seats, strict=True):
        if getattr(battle, "scratch_for", None) is not start:  # else the last batch's notes hold
            battle.notes, battle.scratch_for = blank_notes(seated(start, ids)), start
    starts = list(map(seated, starts, seats))
    counted = np.zeros_like(sums)
    play_seated(starts, battles, dice, seed, first_run, results, counted)
    for part, ids in enumerate(seats):
        sums[part, ids] += counted[part, : len(ids)]


def play_seated(
    starts: list[Battle],
    battles: list[Battle],
    dice: RandomDice,
    seed: int,
    first_run: int,
    results: Counts,
    sums: Counts,
) -> None:
    """`play_runs`, once the fighters are in sheet order and the scratch battles have blank notes."""
    for part in range(len(starts)):
        restore(battles[part], starts[part])
        size_up(battles[part])
    for run in range(len(results)):
        for part in range(len(starts)):
            restore(battles[part], starts[part])
            begin_fight(battles[part])
            if part > 0:
                march_on(battles[0], battles[part], dice)
            result = results[run, part]
            if starts[part].prelude.is_over:
                result[Result.PLAYED], result[Result.SURVIVED] = 1, 1
                result[Result.OUTCOME] = Outcome.WIN.value
                continue
            result[Result.SCENES] = lead_in(battles[part], starts[part], dice, seed, first_run + run, part)
            ending = _play_and_count(battles[part], dice, result, sums[part])
            if part == 0 and ending != Outcome.WIN:
                break
