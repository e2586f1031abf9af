"""The GM's last word on abilities, conditions and what the players know of them."""

from rules.core.abilities import is_aimed, settle, use
from rules.core.ability_records import LASTING, NOT_BORNE, Condition, HeldAbility
from rules.core.codes import NOBODY, UNSET, Event, Goal, Refusal, Status, When, Who
from rules.core.conditions import put_on, recount, take_off
from rules.core.non_combat import is_known_copy, make_known
from rules.core.state import Fighter, is_in_play
from rules.core.triggers import note_wound
from rules.muster.abilities import boosts_of, condition_index
from rules.plan.limits import MAX_CONDITIONS
from rules.referee.commands import Fire, PutOn, RevealAbility, RevealName, SetSuccesses, SetUses, TakeOff
from rules.referee.entries import Note
from rules.referee.knowledge import inherit
from rules.referee.naming import drop_label
from rules.referee.refusals import BadCommand, require
from rules.referee.state import Phase, State
from rules.referee.table import Table


def needs_other(ability: HeldAbility) -> bool:
    return is_aimed(ability) or ability.who == Who.OTHER


def can_fire(state: State, carrier: Fighter, ability: HeldAbility) -> bool:
    """By hand. The dead can: some abilities are for falling."""
    is_there = is_in_play(carrier) or carrier.status == Status.DEAD
    return is_there and ability.when != When.ALWAYS and state.phase != Phase.OVER


def fire(table: Table, command: Fire) -> None:
    state = table.state
    carrier, ability = state.fighter(command.who), state.ability(command.who, command.ability)
    require(ability.when != When.ALWAYS, BadCommand.ALWAYS_HOLDS)
    require(can_fire(state, carrier, ability), BadCommand.WRONG_PHASE)
    other = command.target if needs_other(ability) else NOBODY
    if needs_other(ability):
        require(other != NOBODY, Refusal.NO_TARGET)
        require(is_in_play(state.fighter(other)), Refusal.TARGET_GONE)
    table.begin_ability(carrier.id, command.ability)
    table.log(Note.BY_HAND, carrier.id, text=ability.name, secret=ability.secret)
    die, ability.die_at_least = ability.die_at_least, UNSET
    try:
        use(table.battle, carrier, command.ability, other, table)
    finally:  # also when it stops at a prompt
        ability.die_at_least = die
        ability.used = ability.used if ability.uses == UNSET else min(ability.used, ability.uses)
    settle(table.battle, table)


def answer_wound(table: Table, fighter: Fighter) -> None:
    """One that the GM entered. Nobody dealt it. Before the pre-actions it is only how the fight begins."""
    if Phase.PRE_ACTIONS <= table.state.phase < Phase.OVER:
        recount(table.battle)
        note_wound(table.battle, fighter, fighter)
        for ability in fighter.abilities:
            ability.due &= ability.who != Who.OTHER
        settle(table.battle, table)


def put_condition_on(table: Table, command: PutOn) -> None:
    battle, bearer = table.battle, table.state.fighter(command.who)
    require(is_in_play(bearer), Refusal.TARGET_GONE)
    condition = Condition(command.name, boosts_of(command.modifiers), notes=command.notes)
    has_room = condition in battle.conditions or len(battle.conditions) < MAX_CONDITIONS
    require(has_room, BadCommand.TOO_MANY_CONDITIONS)
    index = condition_index(battle, condition)
    for at, other in enumerate(battle.conditions):
        if at != index and other.name == condition.name and not other.standing:
            take_off(battle, bearer, at, table)
    put_on(battle, bearer, index, LASTING if command.turns is None else command.turns, NOBODY, table)


def take_condition_off(table: Table, command: TakeOff) -> None:
    bearer, index = table.state.fighter(command.who), command.condition
    require(0 <= index < len(bearer.bears) and bearer.bears[index] != NOT_BORNE, BadCommand.NOT_BORNE)
    require(not table.battle.conditions[index].standing, BadCommand.ALWAYS_HOLDS)
    take_off(table.battle, bearer, index, table)


def set_uses(table: Table, command: SetUses) -> None:
    ability = table.state.ability(command.who, command.ability)
    require(ability.uses != UNSET, BadCommand.BAD_VALUE)
    ability.uses = max(ability.uses, command.left)
    ability.used = ability.uses - command.left
    table.log(Note.USES, command.who, amount=command.left, text=ability.name, secret=ability.secret)


def set_successes(table: Table, command: SetSuccesses) -> None:
    require(table.battle.set_up.goal == Goal.OPERATE, Refusal.NOTHING_TO_OPERATE)
    table.battle.successes = command.value
    table.log(Note.SUCCESSES, amount=command.value)


def reveal_ability(table: Table, command: RevealAbility) -> None:
    require(table.state.ability(command.who, command.ability).secret, BadCommand.ALREADY_KNOWN)
    make_known(table.battle, table.state.fighter(command.who), command.ability)
    table.tell(Event.ABILITY_LEARNT, command.who, NOBODY, command.ability)


def reveal_name(table: Table, command: RevealName) -> None:
    fighter = table.state.fighter(command.who)
    require(label := fighter.label, BadCommand.ALREADY_KNOWN)
    for other in [one for one in table.battle.fighters if is_known_copy(one, fighter)]:
        drop_label(table.state, other)
    for other in table.battle.fighters:  # what was learnt under either name now holds for both
        if is_known_copy(other, fighter):
            inherit(table.battle, other)
    table.log(Note.NAME_REVEALED, fighter.id, text=label)
