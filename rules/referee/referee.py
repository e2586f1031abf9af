"""The one entry point, and how a command that stopped at a prompt is taken up again."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from rules.core.codes import Roll, Side
from rules.core.conditions import recount
from rules.core.dice import FACES
from rules.core.state import Battle
from rules.plan.limits import MAX_CM
from rules.referee import ability_edits, commands, covers, edits, opening, several, turns
from rules.referee.commands import (
    Answer,
    Command,
    Edit,
    FromSeat,
    Nudge,
    Option,
    OwnDie,
    ShowBriefing,
    ShowWounds,
    Skip,
)
from rules.referee.entries import Entry, Note, Topic
from rules.referee.hands import by_hand_of
from rules.referee.naming import name_alike
from rules.referee.refusals import BadCommand, NotPlayed, require
from rules.referee.sightings import note_rulings, uphold_rulings
from rules.referee.state import Ask, Pending, Played, Prompt, State, note_sighting
from rules.referee.table import Table, Unanswered
from rules.stream import Stream, d6, seed_stream

_HANDLERS: dict[type, Callable[[Table, Any], None]] = {
    commands.Proceed: opening.proceed,
    commands.Call: opening.call,
    commands.OwnDie: opening.use_own_dice,
    commands.Decline: opening.decline,
    commands.Jam: opening.jam,
    commands.Open: opening.open_with,
    commands.Fire: ability_edits.fire,
    commands.Study: turns.study_enemy,
    commands.Take: turns.take,
    commands.NextTurn: turns.end_turn,
    commands.EndFight: turns.end_fight,
    commands.Treat: turns.treat,
    commands.SetValue: edits.set_value,
    commands.ChangeSetUp: edits.change_set_up,
    commands.SetMeasure: edits.set_measure,
    commands.SetHidden: edits.set_hidden,
    commands.EditSeveral: several.edit_several,
    commands.PlaceToken: edits.place_token,
    commands.SetDoor: edits.set_door,
    commands.Reorder: edits.reorder,
    commands.Rename: edits.rename,
    commands.Add: edits.add,
    commands.BringIn: edits.bring_in,
    commands.PutOn: ability_edits.put_condition_on,
    commands.TakeOff: ability_edits.take_condition_off,
    commands.SetUses: ability_edits.set_uses,
    commands.SetSuccesses: ability_edits.set_successes,
    commands.RevealAbility: ability_edits.reveal_ability,
    commands.RevealName: ability_edits.reveal_name,
    commands.Uncover: covers.uncover,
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
    state.covers = covers.covered_at_start(battle)
    # Until concealment has been rolled, showing an enemy could give away one that is about to hide.
    state.veiled = [fighter.id for fighter in battle.fighters if fighter.side == Side.ENEMIES]
    return state


def play(state: State, command: Command) -> Step | NotPlayed:
    if isinstance(command, FromSeat):
        step = play(state, command.command)
        return step if isinstance(step, NotPlayed) else Step(step.state, by_hand_of(command, step.entries))
    try:
        if isinstance(command, OwnDie):
            return _take_own_die(state, command)
        if isinstance(command, Option):
            return _set_option(state, command)
        if isinstance(command, Answer):
            return _answer(state, command)
        if isinstance(command, Nudge):
            return _nudge(state, command)
        if isinstance(command, Skip):
            return _skip(state, command)
        require(state.pending is None, BadCommand.ANSWER_FIRST)
        before = replace(state, firings=(), played=None) if state.firings else state
        return _run(state, Played(command, before, [], {}, 0))
    except NotPlayed as refused:
        return refused


def _play_out(now: State, so_far: Pending | Played) -> tuple[Table, Prompt | None]:
    """The fight goes back to before the command, but the dice stream and the GM's options go on."""
    state = so_far.before.copy()
    state.stream, state.typed, state.shows_enemy_wounds = copy(now.stream), now.typed, now.shows_enemy_wounds
    state.own_dice, state.briefing = now.own_dice, now.briefing
    answers = list(so_far.answers)
    table = Table(state, answers, so_far.nudges, so_far.app_rolls_rest, so_far.skipped, so_far.spares)
    note_rulings(state)
    try:
        _HANDLERS[type(so_far.command)](table, so_far.command)
    except Unanswered as stop:
        return table, stop.prompt
    if isinstance(so_far.command, Edit):
        recount(state.battle)
    covers.uncover_entered(table)
    return table, None


def _run(now: State, so_far: Pending | Played) -> Step:
    table, prompt = _play_out(now, so_far)
    state = table.state
    state.firings = table.chain.firings
    done = table.answers, table.nudges, len(table.entries)
    onward = so_far.app_rolls_rest, so_far.skipped, tuple(table.spares)
    if prompt:
        state.pending = Pending(so_far.command, so_far.before, prompt, *done, *onward)
    else:
        for id in table.spent_one_offs:
            state.battle.fighters[id].one_off = 0
        if any(firing.is_trigger for firing in state.firings):
            state.played = Played(so_far.command, so_far.before, *done, *onward)
    uphold_rulings(state)
    for fighter in state.battle.fighters:
        note_sighting(state, fighter)
    if not state.asks_everything:  # a replay has no players, and keeps the forecast's names
        name_alike(state)
    return Step(state, tuple(table.entries[so_far.logged :]))


def _waiting(state: State) -> Pending:
    if state.pending is None:
        raise NotPlayed(BadCommand.NOTHING_ASKED)
    return state.pending


def _answer(state: State, command: Answer) -> Step:
    pending = _waiting(state)
    if pending.prompt.ask == Ask.CAUGHT:
        return _run(state, replace(pending, answers=[*pending.answers, *_ticks(pending.prompt, command)]))
    require(command.caught is None, BadCommand.BAD_ANSWER)
    state, value = replace(state, stream=copy(state.stream)), command.value
    if value is None:
        value = d6(state.stream) if pending.prompt.ask == Ask.DIE else pending.prompt.usual
    require(_fits(pending.prompt, value), BadCommand.BAD_ANSWER)
    rest = pending.app_rolls_rest or command.rest
    return _run(state, replace(pending, answers=[*pending.answers, value], app_rolls_rest=rest))


def _take_own_die(state: State, die: OwnDie) -> Step:
    """It does not wait for the GM: a step that has stopped at this very die goes on."""
    require(die.roll in opening.dice_wanted(state, state.fighter(die.who)), BadCommand.NOTHING_ASKED)
    require(die.face is not None or die.roll == Roll.CONCEALMENT, BadCommand.BAD_ANSWER)
    state = replace(state, stream=copy(state.stream), firings=(), played=None)
    if die.face == commands.APP_ROLLS:
        die = die.but(face=d6(state.stream))
    state.own_dice += (die,)
    step = _run(state, state.pending or Played(die, state, [], {}, 0))
    entry = Entry(Topic.NOTE, Note.OWN_DIE.value, die.who, amount=die.roll, face=die.face or 0)
    return Step(step.state, (entry, *step.entries))


def _ticks(prompt: Prompt, command: Answer) -> list[float]:
    usual = [option.value for option in prompt.options if option.caught]
    caught = set(usual if command.caught is None else command.caught)
    is_fit = command.value is None and caught <= {option.value for option in prompt.options}
    require(is_fit, BadCommand.BAD_ANSWER)
    return [float(option.value in caught) for option in prompt.options]


def _skip(state: State, command: Skip) -> Step:
    latest = state.pending or state.played
    if latest is None or command.firing >= len(state.firings):
        raise NotPlayed(BadCommand.NO_TRIGGER)
    firing = state.firings[command.firing]
    require(firing.is_trigger, BadCommand.NO_TRIGGER)
    later = [die for at, die in _play_out(state, latest)[0].rolled.items() if at >= firing.asked and die.face]
    again = replace(
        latest,
        answers=latest.answers[: firing.asked],
        nudges={at: by for at, by in latest.nudges.items() if at < firing.asked},
        logged=firing.logged,
        skipped=(*latest.skipped, firing.key),
        spares=(*later, *latest.spares),
    )
    step = _run(state, again)
    if latest.logged == firing.logged:
        return step
    taken_back = Entry(Topic.NOTE, Note.TAKEN_BACK.value, amount=latest.logged - firing.logged)
    return Step(step.state, (taken_back, *step.entries))


def _fits(prompt: Prompt, value: float) -> bool:
    if prompt.ask == Ask.DIE:
        return value in range(1, FACES + 1)
    if prompt.ask == Ask.CHOICE:
        return any(option.value == value for option in prompt.options)
    return 0 <= value <= MAX_CM


def can_nudge(prompt: Prompt) -> bool:
    """Nothing changes a death save or an ability's die. Where the face counts, set the modifier before."""
    return prompt.roll not in (None, Roll.INITIATIVE, Roll.DETECTION, Roll.DEATH_SAVE, Roll.ABILITY)


def _nudge(state: State, command: Nudge) -> Step:
    pending = _waiting(state)
    require(can_nudge(pending.prompt), BadCommand.BAD_ANSWER)
    at = len(pending.answers)
    nudges = {**pending.nudges, at: pending.nudges.get(at, 0) + command.by}
    step = _run(state, replace(pending, nudges=nudges))
    seen = note_sighting(step.state, step.state.fighter(pending.prompt.who))
    entry = Entry(Topic.NOTE, Note.NUDGED.value, pending.prompt.who, amount=command.by, who_seen=seen)
    return Step(step.state, (entry, *step.entries))


def _set_option(state: State, command: Option) -> Step:
    if isinstance(command, ShowBriefing):
        entry = Entry(Topic.NOTE, Note.BRIEFING_SHOWN.value, amount=float(bool(command.text)))
        return Step(replace(state, briefing=command.text), (entry,))
    if isinstance(command, ShowWounds):
        entry = Entry(Topic.NOTE, Note.WOUNDS_SHOWN.value, amount=float(command.shown))
        return Step(replace(state, shows_enemy_wounds=command.shown), (entry,))
    typed = tuple(sorted(set(command.typed)))
    sides = typed[0].name.lower() if len(typed) == 1 else "both" if typed else "none"
    return Step(replace(state, typed=typed), (Entry(Topic.NOTE, Note.DICE.value, text=sides),))
