"""One simulated fight, played again through the referee so that it can be narrated and stepped through."""

import copy
import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile
from time import thread_time
from typing import NamedTuple

from rules.core.codes import NOBODY, Choice, Event, Outcome, Roll
from rules.core.dice import Check, accepts
from rules.core.state import Action, Battle
from rules.forecast.budget import HurriedDice, TooSlow
from rules.forecast.play import RandomDice, lead_in, march_on, play_fight
from rules.forecast.seating import in_sheet_order
from rules.forecast.staging import Stage
from rules.forecast.tactics.sizing import take_notes
from rules.referee import NotPlayed, begin, play
from rules.referee.commands import Answer, Command, NextTurn, Proceed, Take
from rules.referee.entries import Entry
from rules.referee.state import State


class Deed(NamedTuple):
    round: int
    who: int
    action: Action


@dataclass
class Recording(HurriedDice):
    """A simulated fight from `start` to `end`: every action, and every die and choice in order."""

    start: Battle = field(kw_only=True)
    end: Battle = field(kw_only=True)
    outcome: Outcome = Outcome.UNFINISHED
    deeds: list[Deed] = field(default_factory=list)
    answers: list[int] = field(default_factory=list)
    scenes: tuple[bool, ...] = ()  # whether each that led to it was passed. `start` is after them

    def roll(self, roll: Roll, who: int) -> int:
        self.answers.append(super().roll(roll, who))
        return self.answers[-1]

    def passes(self, check: Check) -> bool:
        return accepts(check, self.roll(check.roll, check.who))

    def choose(self, choice: Choice, who: int, whom: int, usual: int) -> int:
        self.answers.append(usual)
        return usual

    def declare(self, who: int, action: Action) -> None:
        self.deeds.append(Deed(self.end.round, who, action))


class Beat(NamedTuple):
    """One command's worth of the fight, and the table after it."""

    entries: tuple[Entry, ...]
    battle: Battle
    target: int


class Mismatch(Exception):
    """The referee would not play what the simulator played. It is always a bug."""


def record(stage: Stage, part: int, seed: int, run: int, seconds: float = math.inf) -> Recording:
    """Fight `part` of one run of a forecast, on that run's own dice. Past `seconds` it raises `TooSlow`."""
    return next(islice(recordings(stage, seed, run, seconds), part, None))


def recordings(stage: Stage, seed: int, run: int, seconds: float = math.inf) -> Iterator[Recording]:
    """The small fight of that run and then, however it ended, the large one."""
    deadline = thread_time() + seconds
    before: Recording | None = None
    for part, fresh in enumerate(in_sheet_order(stage[:2])):
        battle = copy.deepcopy(fresh)
        battle.notes = take_notes(battle)  # of the fresh party, as in a forecast
        if before:
            march_on(copy.deepcopy(before.end), battle, RandomDice(copy.copy(before.stream)))
        dice = RandomDice()
        passed = lead_in(battle, fresh, dice, seed, run, part)
        before = Recording(dice.stream, start=copy.deepcopy(battle), end=battle, deadline=deadline)
        before.scenes = tuple(bool(passed >> index & 1) for index in range(len(fresh.prelude.scenes)))
        before.outcome = Outcome.WIN if fresh.prelude.is_over else play_fight(battle, before)
        yield before


def replay(recording: Recording, seconds: float = math.inf) -> Iterator[Beat]:
    """The referee, not the recording, says whose turn it is and what is allowed. It may raise `TooSlow`."""
    deadline = thread_time() + seconds
    state, answers = begin(recording.start, 0, asks_everything=True), deque(recording.answers)

    def send(command: Command, target: int = NOBODY) -> Beat:
        nonlocal state
        if thread_time() > deadline:
            raise TooSlow
        entries: list[Entry] = []
        while True:
            step = play(state, command)
            if isinstance(step, NotPlayed):
                raise Mismatch(command, step)
            state = step.state
            entries += step.entries
            if state.prompt is None:
                return Beat(tuple(entries), state.battle, target)
            if not answers:
                raise Mismatch(state.prompt)
            command = Answer(value=answers.popleft())

    def wait_for(round: int, who: int) -> Iterator[Beat]:
        while (state.battle.round, state.battle.current) != (round, who):
            if state.battle.round > round:
                raise Mismatch(round, who)
            yield send(NextTurn())

    if recording.end.round == 0:  # decided before anyone's turn
        if any(ability.used for fighter in recording.end.fighters for ability in fighter.abilities):
            yield _opening_alone(state, answers, recording.end)
        return
    yield send(Proceed(to_turns=True))
    for deed in recording.deeds:
        yield from wait_for(deed.round, deed.who)
        yield send(Take(action=deed.action), deed.action.target)
    yield from wait_for(recording.end.round, recording.end.current)
    if answers:
        raise Mismatch(answers)


def _opening_alone(state: State, answers: deque[int], end: Battle) -> Beat:
    """The referee goes straight on to round 1, which the simulator never played."""
    entries: list[Entry] = []
    command: Command = Proceed(to_turns=True)
    while not isinstance(step := play(state, command), NotPlayed):
        state = step.state
        entries += step.entries
        opening = tuple(takewhile(lambda entry: entry.what is not Event.ROUND, entries))
        if not answers and len(opening) < len(entries):
            return Beat(opening, end, NOBODY)
        if not answers or state.prompt is None:
            break
        command = Answer(value=answers.popleft())
    raise Mismatch(command, step)
