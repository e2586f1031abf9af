"""The opening, a step at a time, and the rolls that a GM may call for at any point."""

from enum import StrEnum, auto
from itertools import pairwise

from rules.core.abilities import readiness
from rules.core.codes import UNSET, Refusal, Roll, Status, When
from rules.core.contact import plans_to_jam, switch_on_jammer
from rules.core.initiative import acts_before, roll_initiative, shares_initiative
from rules.core.injuries import roll_death_save
from rules.core.opening import (
    has_opening,
    needs_detection,
    needs_initiative,
    plans_to_hide,
    take_opening,
    take_openings,
)
from rules.core.state import Battle, Fighter, is_ambushed, is_in_play, is_standing
from rules.core.stealth import roll_concealment, roll_detection
from rules.core.turns import next_turn
from rules.referee.commands import Call, Decline, Jam, Open, OwnDie, Proceed
from rules.referee.corrections import entering, forget_hider
from rules.referee.entries import Note
from rules.referee.refusals import BadCommand, require, require_allowed
from rules.referee.sightings import lift_rulings
from rules.referee.state import Phase, State, note_sighting, party_sees
from rules.referee.table import Table

STEP_ROLLS = {
    Phase.INITIATIVE: Roll.INITIATIVE,
    Phase.CONCEALMENT: Roll.CONCEALMENT,
    Phase.DETECTION: Roll.DETECTION,
}


class TieBreak(StrEnum):
    COGNITION = auto()
    SIDE = auto()
    LIST = auto()
    GM = auto()


def ties(battle: Battle) -> list[tuple[Fighter, Fighter, TieBreak]]:
    """Neighbours in the order with equal initiative, and what put the first of them ahead."""
    placed = (battle.fighters[id] for id in battle.order)
    return [
        (first, second, _tie_break(first, second))
        for first, second in pairwise(one for one in placed if is_in_play(one))
        if first.initiative == second.initiative != UNSET and not shares_initiative(battle, first, second)
    ]


def _tie_break(first: Fighter, second: Fighter) -> TieBreak:
    if not acts_before(first, second):
        return TieBreak.GM
    if first.initiative_cognition != second.initiative_cognition:
        return TieBreak.COGNITION
    return TieBreak.SIDE if first.side != second.side else TieBreak.LIST


def is_due(state: State, fighter: Fighter) -> bool:
    """Whether this step of the opening, as planned, still has something for this fighter to do."""
    if state.phase == Phase.INITIATIVE:
        return needs_initiative(fighter)
    if state.phase == Phase.PRE_ACTIONS:
        return is_due_to_jam(state, fighter) or is_due_to_open(state, fighter)
    if fighter.id in state.settled:
        return False
    if state.phase == Phase.CONCEALMENT:
        return plans_to_hide(state.battle, fighter)
    return state.phase == Phase.DETECTION and needs_detection(state.battle, fighter)


def is_due_to_jam(state: State, fighter: Fighter) -> bool:
    return fighter.id not in state.settled and plans_to_jam(state.battle, fighter) and not fighter.jamming


def is_due_to_open(state: State, fighter: Fighter) -> bool:
    return not fighter.has_opened and has_opening(state.battle, fighter)


def could_open(battle: Battle, fighter: Fighter) -> bool:
    """Ambushed or not."""
    return is_standing(fighter) and any(
        ability.when == When.OPENING and readiness(battle, fighter, ability) == Refusal.ALLOWED
        for ability in fighter.abilities
    )


def initiative_roller(battle: Battle, fighter: Fighter) -> Fighter:
    """Whose die gives it its initiative: its own, or that of the first in play of a group that shares one."""
    mates = (one for one in battle.fighters if shares_initiative(battle, fighter, one) and is_in_play(one))
    return next(mates, fighter) if battle.rules.group_initiative else fighter


def proceed(table: Table, command: Proceed) -> None:
    """Steps in which nobody could do anything are passed over."""
    state = table.state
    require(state.phase < Phase.TURNS, BadCommand.WRONG_PHASE)
    _finish_step(table)
    while state.phase < Phase.TURNS and (command.to_turns or _is_empty(state)):
        _finish_step(table)
    if state.phase == Phase.TURNS:
        next_turn(state.battle, table)
    else:
        use_own_dice(table)


def dice_wanted(state: State, doll: Fighter) -> list[Roll]:
    """The dice that its player has yet to give. Detection is always one: else it would tell of a hider."""

    def is_to_come(step: Phase) -> bool:
        if state.phase == step:
            return doll.id not in state.settled
        return state.phase < step and (step, doll.id) not in state.settled_ahead

    wanted = {
        Roll.INITIATIVE: state.phase == Phase.INITIATIVE and needs_initiative(doll),
        Roll.CONCEALMENT: plans_to_hide(state.battle, doll) and is_to_come(Phase.CONCEALMENT),
        Roll.DETECTION: is_standing(doll) and is_to_come(Phase.DETECTION),
    }
    return [roll for roll in wanted if wanted[roll] and state.is_typed(doll) and not _own(state, doll, roll)]


def _own(state: State, fighter: Fighter, roll: Roll | None) -> OwnDie | None:
    return next((die for die in state.own_dice if (die.who, die.roll) == (fighter.id, roll)), None)


def use_own_dice(table: Table, _: OwnDie | None = None) -> None:
    """Those that players have given for the step under way."""
    state = table.state
    for fighter in state.battle.fighters:
        if _own(state, fighter, STEP_ROLLS.get(state.phase)) and is_due(state, fighter):
            _roll_as_planned(table, fighter)


def _roll_as_planned(table: Table, fighter: Fighter) -> None:
    roll, usual = STEP_ROLLS[table.state.phase], table.given_face
    own = _own(table.state, fighter, roll)
    if own and own.face is None:
        settle(table.state, fighter, table.state.phase)
        return
    table.given_face = own.face if own else usual
    _roll(table, roll, fighter)
    table.given_face = usual


def _is_empty(state: State) -> bool:
    standing = [fighter for fighter in state.battle.fighters if is_standing(fighter)]
    if state.phase == Phase.PRE_ACTIONS:
        return not any(fighter.has_jammer or could_open(state.battle, fighter) for fighter in standing)
    return state.phase == Phase.DETECTION and not any(is_due(state, fighter) for fighter in standing)


def _finish_step(table: Table) -> None:
    state = table.state
    for fighter in state.battle.fighters:
        if state.phase == Phase.PRE_ACTIONS:
            if is_due_to_jam(state, fighter):
                switch_on_jammer(fighter, table)
        elif is_due(state, fighter):
            _roll_as_planned(table, fighter)
    if state.phase == Phase.PRE_ACTIONS:
        take_openings(state.battle, table)
    elif state.phase == Phase.INITIATIVE:
        for first, second, reason in ties(state.battle):
            table.log(Note.TIE, first.id, second.id, first.initiative, text=reason.value)
    elif state.phase == Phase.CONCEALMENT:
        state.veiled.clear()
        for fighter in state.battle.fighters:  # those seen at once are numbered as the plan lists them
            note_sighting(state, fighter)
    state.phase = Phase(state.phase + 1)
    state.settled = [id for phase, id in state.settled_ahead if phase == state.phase]
    state.entered.clear()
    if state.phase < Phase.TURNS and not _is_empty(state):
        table.log(Note.PHASE, amount=state.phase)


def call(table: Table, command: Call) -> None:
    state = table.state
    require(state.phase != Phase.OVER, BadCommand.WRONG_PHASE)
    if command.face is not None:
        table.given_face = command.face
    rolled: set[int] = set()
    for id in command.who:
        fighter = state.fighter(id)
        require_allowed(call_refusal(fighter, command.roll))
        if command.roll == Roll.INITIATIVE:
            fighter = initiative_roller(state.battle, fighter)
            if fighter.id in rolled and shares_initiative(state.battle, fighter, fighter):
                continue
            rolled.add(fighter.id)
            require(command.override or fighter.initiative == UNSET, BadCommand.ALREADY_ROLLED)
        if command.roll == Roll.CONCEALMENT:
            _require_ready(state, fighter, command.override)
        is_given = command.face is None and STEP_ROLLS.get(state.phase) == command.roll
        if is_given and _own(state, fighter, command.roll) and is_due(state, fighter):
            _roll_as_planned(table, fighter)
        else:
            _roll(table, command.roll, fighter)


def call_refusal(fighter: Fighter, roll: Roll) -> Refusal:
    """What not even the GM can overrule."""
    if roll == Roll.INITIATIVE:
        return Refusal.ALLOWED if is_in_play(fighter) else Refusal.TARGET_GONE
    if roll == Roll.DEATH_SAVE:
        return Refusal.ALLOWED if fighter.status == Status.DOWN else Refusal.NOT_DOWN
    return Refusal.ALLOWED if is_standing(fighter) else Refusal.NOT_STANDING


def _require_ready(state: State, fighter: Fighter, override: bool) -> None:
    caught = state.phase < Phase.TURNS and is_ambushed(state.battle, fighter)
    require(override or not caught, BadCommand.AMBUSHED)


def _roll(table: Table, roll: Roll, fighter: Fighter) -> None:
    if STEP_ROLLS.get(table.state.phase) == roll:
        with entering(table, roll, fighter):
            _throw(table, roll, fighter)
        settle(table.state, fighter, table.state.phase)
    else:
        _throw(table, roll, fighter)


def _throw(table: Table, roll: Roll, fighter: Fighter) -> None:
    state, battle = table.state, table.battle
    if roll == Roll.INITIATIVE:
        roll_initiative(battle, fighter, table)
    elif roll == Roll.DETECTION:
        roll_detection(battle, fighter, table)
    elif roll == Roll.DEATH_SAVE:
        roll_death_save(battle, fighter, table)
    else:
        # The rules bring a hider into the open while its die is in the air; the players must not see that.
        veiled = list(state.veiled)
        if not party_sees(state, fighter):
            state.veiled.append(fighter.id)
        roll_concealment(battle, fighter, table)
        state.veiled = veiled
        lift_rulings(state, fighter)
        forget_hider(state, fighter)
        settle(state, fighter, Phase.CONCEALMENT)


def settle(state: State, fighter: Fighter, step: Phase) -> None:
    """The plan has nothing more for this fighter to do in that step, whether it is under way or to come."""
    if state.phase < step and (step, fighter.id) not in state.settled_ahead:
        state.settled_ahead.append((step, fighter.id))
    elif state.phase == step and fighter.id not in state.settled:
        state.settled.append(fighter.id)


def decline(table: Table, command: Decline) -> None:
    state = table.state
    require(Phase.INITIATIVE < state.phase < Phase.TURNS, BadCommand.WRONG_PHASE)
    require(command.only is None or state.phase == Phase.PRE_ACTIONS, BadCommand.WRONG_PHASE)
    fighter = state.fighter(command.who)
    if command.only != "opening":
        settle(state, fighter, state.phase)
    if command.only != "jammer" and state.phase == Phase.PRE_ACTIONS:
        fighter.has_opened |= could_open(state.battle, fighter)
    table.log(Note.DECLINED, command.who, text=command.only or "")


def open_with(table: Table, command: Open) -> None:
    fighter = table.state.fighter(command.who)
    require(table.state.phase == Phase.PRE_ACTIONS, BadCommand.WRONG_PHASE)
    require(is_standing(fighter), Refusal.NOT_STANDING)
    require(could_open(table.battle, fighter), Refusal.NO_SUCH_ABILITY)
    _require_ready(table.state, fighter, command.override)
    take_opening(table.battle, fighter, table)


def jam(table: Table, command: Jam) -> None:
    fighter = table.state.fighter(command.who)
    require(table.state.phase != Phase.OVER, BadCommand.WRONG_PHASE)
    require(is_standing(fighter), Refusal.NOT_STANDING)
    require(fighter.has_jammer, BadCommand.NO_JAMMER)
    _require_ready(table.state, fighter, command.override)
    switch_on_jammer(fighter, table)
