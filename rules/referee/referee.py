"""The one entry point, and how a command that stopped at a prompt is taken up again."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from rules.core.codes import Roll, Side
from rules.core.dice import FACES
from rules.core.state import Battle
from rules.plan.limits import MAX_CM
from rules.referee import commands, edits, opening, turns
from rules.referee.commands import Answer, Command, Edit, Nudge, Play, SetDice, ShowWounds
from rules.referee.entries import Entry, Note, Topic
from rules.referee.refusals import BadCommand, NotPlayed, require
from rules.referee.sightings import note_rulings, uphold_rulings
from rules.referee.state import Ask, Pending, Prompt, State, note_sighting
from rules.referee.table import Table, Unanswered
from rules.stream import Stream, d6, seed_stream

_HANDLERS: dict[type, Callable[[Table, Any], None]] = {
    commands.Proceed: opening.proceed,
    commands.Call: opening.call,
    commands.Decline: opening.decline,
    commands.Jam: opening.jam,
    commands.Study: turns.study_enemy,
    commands.Take: turns.take,
    commands.NextTurn: turns.end_turn,
    commands.EndFight: turns.end_fight,
    commands.Treat: turns.treat,
    commands.SetValue: edits.set_value,
    commands.ChangeSetUp: edits.change_set_up,
    commands.SetMeasure: edits.set_measure,
    commands.SetHidden: edits.set_hidden,
    commands.PlaceToken: edits.place_token,
    commands.Reorder: edits.reorder,
    commands.Rename: edits.rename,
    commands.Add: edits.add,
}


class Step(NamedTuple):
    state: State
    entries: tuple[Entry, ...]  # only those that are new


def begin(
    battle: Battle, seed: int, typed: Iterable[Side] = (Side.PARTY,), *, asks_everything: bool = False
) -> State:
    """A fight before its first roll, on a copy of any mustered `battle`.

    With `asks_everything`, the referee stops for every die and every choice that the rules put to `Dice`.
    """
    state = State(battle, Stream(), typed=tuple(typed), asks_everything=asks_everything).copy()
    seed_stream(state.stream, seed, 0, 0)
    # Until concealment has been rolled, showing an enemy could give away one that is about to hide.
    state.veiled = [fighter.id for fighter in battle.fighters if fighter.side == Side.ENEMIES]
    return state


def play(state: State, command: Command) -> Step | NotPlayed:
    try:
        if isinstance(command, SetDice | ShowWounds):
            return _set_option(state, command)
        if isinstance(command, Answer):
            return _answer(state, command)
        if isinstance(command, Nudge):
            return _nudge(state, command)
        require(state.pending is None, BadCommand.ANSWER_FIRST)
        return _run(state, command, None)
    except NotPlayed as refused:
        return refused


def _run(now: State, command: Play | Edit, pending: Pending | None) -> Step:
    """The fight goes back to before the command, but the dice stream and the GM's options go on."""
    before = pending.before if pending else now
    state = before.copy()
    state.stream, state.typed, state.shows_enemy_wounds = copy(now.stream), now.typed, now.shows_enemy_wounds
    answers, nudges, rest = (
        (list(pending.answers), pending.nudges, pending.app_rolls_rest) if pending else ([], {}, False)
    )
    table = Table(state, answers, nudges, rest)
    note_rulings(state)
    try:
        _HANDLERS[type(command)](table, command)
    except Unanswered as stop:
        state.pending = Pending(command, before, stop.prompt, answers, nudges, len(table.entries), rest)
    else:
        for id in table.spent_one_offs:
            state.battle.fighters[id].one_off = 0
    uphold_rulings(state)
    for fighter in state.battle.fighters:
        note_sighting(state, fighter)
    return Step(state, tuple(table.entries[pending.logged if pending else 0 :]))


def _waiting(state: State) -> Pending:
    if state.pending is None:
        raise NotPlayed(BadCommand.NOTHING_ASKED)
    return state.pending


def _answer(state: State, command: Answer) -> Step:
    pending = _waiting(state)
    state, value = replace(state, stream=copy(state.stream)), command.value
    if value is None:
        value = d6(state.stream) if pending.prompt.ask == Ask.DIE else pending.prompt.usual
    require(_fits(pending.prompt, value), BadCommand.BAD_ANSWER)
    rest = pending.app_rolls_rest or command.rest
    return _run(
        state, pending.command, replace(pending, answers=[*pending.answers, value], app_rolls_rest=rest)
    )


def _fits(prompt: Prompt, value: float) -> bool:
    if prompt.ask == Ask.DIE:
        return value in range(1, FACES + 1)
    if prompt.ask == Ask.CHOICE:
        return any(option.value == value for option in prompt.options)
    return 0 <= value <= MAX_CM


def can_nudge(prompt: Prompt) -> bool:
    """Nothing changes a death save, and where the face itself counts the modifier is set beforehand."""
    return prompt.roll not in (None, Roll.INITIATIVE, Roll.DETECTION, Roll.DEATH_SAVE)


def _nudge(state: State, command: Nudge) -> Step:
    pending = _waiting(state)
    require(can_nudge(pending.prompt), BadCommand.BAD_ANSWER)
    at = len(pending.answers)
    nudges = {**pending.nudges, at: pending.nudges.get(at, 0) + command.by}
    step = _run(state, pending.command, replace(pending, nudges=nudges))
    seen = note_sighting(step.state, step.state.fighter(pending.prompt.who))
    entry = Entry(Topic.NOTE, Note.NUDGED.value, pending.prompt.who, amount=command.by, who_seen=seen)
    return Step(step.state, (entry, *step.entries))


def _set_option(state: State, command: SetDice | ShowWounds) -> Step:
    if isinstance(command, ShowWounds):
        entry = Entry(Topic.NOTE, Note.WOUNDS_SHOWN.value, amount=float(command.shown))
        return Step(replace(state, shows_enemy_wounds=command.shown), (entry,))
    typed = tuple(sorted(set(command.typed)))
    sides = typed[0].name.lower() if len(typed) == 1 else "both" if typed else "none"
    return Step(replace(state, typed=typed), (Entry(Topic.NOTE, Note.DICE.value, text=sides),))
