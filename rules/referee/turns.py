"""Turns, the end of the fight, and treatment after it."""

import math

from rules.core.action_table import is_movement, needs_target, uses_weapon
from rules.core.actions import act
from rules.core.codes import NOBODY, Act, Layout, Outcome, Refusal
from rules.core.ending import afterwards_refusal, heal_afterwards, outcome, secure_the_fallen
from rules.core.legality import firm_refusal, refusal
from rules.core.non_combat import has_secret, study
from rules.core.state import Action, is_standing
from rules.core.turns import next_turn
from rules.plan.limits import MAX_CM
from rules.referee.commands import EndFight, NextTurn, Study, Take, Treat
from rules.referee.entries import Note
from rules.referee.knowledge import kind_of
from rules.referee.refusals import BadCommand, require, require_allowed
from rules.referee.state import Phase, State
from rules.referee.table import Table
from rules.stream import d6


def take(table: Table, command: Take) -> None:
    state, battle = table.state, table.battle
    require(state.phase == Phase.TURNS, BadCommand.WRONG_PHASE)
    require(battle.current != NOBODY, BadCommand.NOBODY_UP)
    fighter, action = battle.fighters[battle.current], command.action
    _require_sense(state, action)
    if command.guesses is not None:
        require(battle.set_up.layout == Layout.TAPE, BadCommand.BAD_VALUE)
        table.guesses = [(state.fighter(id), cm) for id, cm in command.guesses]
        if not is_movement(action.kind):
            table.take_guesses(fighter)
    refused = refusal(battle, fighter, action)
    if refused != Refusal.ALLOWED:
        require(command.override and firm_refusal(battle, fighter, action) == Refusal.ALLOWED, refused)
        table.log(Note.OVERRIDE, fighter.id, amount=refused)
    for id in command.beside:
        require(needs_target(action.kind) and id != action.target, BadCommand.BAD_VALUE)
        table.put_beside(battle.fighters[action.target], state.fighter(id))
    if needs_target(action.kind) and uses_weapon(action.kind):
        state.last_attacks[fighter.id] = action
    table.spread = command.spread
    if command.face is not None:
        require(action.kind == Act.DETECT, BadCommand.BAD_VALUE)
        table.given_face = command.face or d6(state.stream)
    act(battle, fighter, action, table)


def _require_sense(state: State, action: Action) -> None:
    """What the rules take for granted."""
    require(all(map(math.isfinite, (action.x, action.y))), BadCommand.BAD_VALUE)
    require(0 <= action.cm <= MAX_CM and 0 <= action.gap <= MAX_CM, BadCommand.BAD_VALUE)
    if action.target != NOBODY:
        state.fighter(action.target)
    if is_movement(action.kind) and state.battle.set_up.layout == Layout.TAPE:
        require(action.target != state.battle.current, BadCommand.BAD_VALUE)


def end_turn(table: Table, _: NextTurn) -> None:
    require(table.state.phase == Phase.TURNS, BadCommand.WRONG_PHASE)
    next_turn(table.battle, table)


def study_enemy(table: Table, command: Study) -> None:
    state = table.state
    doll, enemy = state.fighter(command.who), state.fighter(command.whom)
    require(is_standing(doll), Refusal.NOT_STANDING)
    require(doll.side != enemy.side, Refusal.NOT_AN_ENEMY)
    require(has_secret(enemy), BadCommand.NO_SECRET)
    study(state.battle, doll, enemy, table)
    state.studied.append((doll.id, kind_of(enemy)))


def end_fight(table: Table, command: EndFight) -> None:
    state = table.state
    require(state.phase != Phase.OVER, BadCommand.WRONG_PHASE)
    state.outcome = outcome(state.battle) if command.outcome is None else command.outcome
    state.phase = Phase.OVER
    state.battle.current = NOBODY
    table.log(Note.ENDED, amount=state.outcome)
    if state.outcome == Outcome.WIN:
        secure_the_fallen(state.battle, table)


def treat(table: Table, command: Treat) -> None:
    state = table.state
    carrier, patient = state.fighter(command.who), state.fighter(command.whom)
    require(state.phase == Phase.OVER, BadCommand.WRONG_PHASE)
    require(command.override or state.outcome == Outcome.WIN, BadCommand.NOT_WON)
    require_allowed(afterwards_refusal(state.battle, carrier, patient))
    heal_afterwards(state.battle, carrier, patient, table)
