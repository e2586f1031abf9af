"""Abilities (ours): when one may fire, whom it catches, what it does, and the loop that settles a chain."""

from typing import NamedTuple

from rules.core.ability_records import HeldAbility
from rules.core.arrivals import arrive
from rules.core.codes import NOBODY, UNSET, Choice, Effect, Event, Layout, Refusal, Roll, Status, When, Who
from rules.core.conditions import fits_round, is_hurt_enough, is_meant_for, put_on, update_standing
from rules.core.dice import Check, Dice, reach
from rules.core.geometry import TOLERANCE
from rules.core.hits import land_blast
from rules.core.injuries import add_failure, restore_wounds, wound
from rules.core.situation import distance, has_sight
from rules.core.state import Battle, Fighter, is_down, is_in_play, is_standing
from rules.core.stealth import has_detected


class AbilityModifiers(NamedTuple):
    """Nothing changes an ability's die."""

    none: int


def has_use_left(ability: HeldAbility) -> bool:
    return ability.uses == UNSET or ability.used < ability.uses


def readiness(battle: Battle, carrier: Fighter, ability: HeldAbility) -> Refusal:
    """All of its conditions but the die, which is not asked for in vain when no use is left."""
    if not is_hurt_enough(carrier, ability):
        return Refusal.NOT_HURT_ENOUGH
    if not fits_round(ability, battle.round):
        return Refusal.WRONG_ROUND
    return Refusal.ALLOWED if has_use_left(ability) else Refusal.NO_USE_LEFT


def ability_check(carrier: Fighter, ability: HeldAbility) -> Check:
    return reach(Roll.ABILITY, carrier.id, NOBODY, AbilityModifiers(0), max(ability.die_at_least, 1))


def is_aimed(ability: HeldAbility) -> bool:
    """An action for `other` that has no range reaches as far as can be seen."""
    return ability.when == When.ACTION and (ability.range != UNSET or ability.who == Who.OTHER)


def is_area(ability: HeldAbility) -> bool:
    return ability.who != Who.SELF and ability.who != Who.OTHER


def aiming_refusal(battle: Battle, carrier: Fighter, ability: HeldAbility, target: Fighter) -> Refusal:
    """Friend or foe may be aimed at, and an area may be set off at the carrier's own feet."""
    if target.id == carrier.id:
        return Refusal.AIMED_AT_SELF if ability.who == Who.OTHER else Refusal.ALLOWED
    if not has_detected(carrier, target):
        return Refusal.UNDETECTED
    if ability.range != UNSET and distance(battle, carrier, target) > ability.range + TOLERANCE:
        return Refusal.OUT_OF_RANGE
    return Refusal.ALLOWED if has_sight(battle, carrier, target) else Refusal.NO_SIGHT


def centre_of(carrier: Fighter, ability: HeldAbility, other: int) -> int:
    """From whom its radius is measured."""
    return other if is_aimed(ability) else carrier.id


def may_catch(carrier: Fighter, ability: HeldAbility, other: int, fighter: Fighter) -> bool:
    """Wherever it stands. Hidden or not makes no difference."""
    is_meant = fighter.id == other if ability.who == Who.OTHER else is_meant_for(carrier, ability, fighter)
    return is_meant and is_in_play(fighter)


def is_within_radius(battle: Battle, ability: HeldAbility, centre: Fighter, fighter: Fighter) -> bool:
    """With no radius not even a wall is in the way."""
    if ability.radius == UNSET or fighter.id == centre.id:
        return True
    is_near = distance(battle, centre, fighter) <= ability.radius + TOLERANCE
    return is_near and has_sight(battle, centre, fighter)


def catches(battle: Battle, carrier: Fighter, ability: HeldAbility, other: int, fighter: Fighter) -> bool:
    """As far as distances are known. `other` is the one aimed at, wounded or wounding, or NOBODY."""
    if not may_catch(carrier, ability, other, fighter):
        return False
    return is_within_radius(battle, ability, battle.fighters[centre_of(carrier, ability, other)], fighter)


def _mark_caught(battle: Battle, carrier: Fighter, ability: HeldAbility, other: int, dice: Dice) -> None:
    """All before any is touched. With a tape measure the GM has the last word on a radius."""
    asks = battle.set_up.layout == Layout.TAPE and ability.radius != UNSET
    for fighter in battle.fighters:
        fighter.caught = catches(battle, carrier, ability, other, fighter)
        if asks and fighter.id != centre_of(carrier, ability, other):
            if may_catch(carrier, ability, other, fighter):
                usual = 1 if fighter.caught else 0
                fighter.caught = dice.choose(Choice.CAUGHT, carrier.id, fighter.id, usual) == 1


def _touch(battle: Battle, carrier: Fighter, ability: HeldAbility, fighter: Fighter, dice: Dice) -> None:
    if ability.effect == Effect.HEAL:
        restore_wounds(battle, carrier, fighter, ability.amount, dice)
    elif ability.effect == Effect.MODIFY:
        put_on(battle, fighter, ability.condition, ability.turns, carrier.id, dice)
    elif is_down(fighter):
        add_failure(fighter, dice)
    elif ability.effect == Effect.BLAST:
        land_blast(battle, carrier, ability, fighter, dice)
    else:
        wound(battle, carrier, fighter, ability.amount, dice)


def _take_effect(battle: Battle, carrier: Fighter, ability: HeldAbility, other: int, dice: Dice) -> None:
    if ability.effect == Effect.CALL:
        for fighter in battle.fighters:
            if fighter.status == Status.WAITING and fighter.sheet_code == ability.calls:
                arrive(battle, fighter, dice)
    elif ability.effect != Effect.NOTE:
        _mark_caught(battle, carrier, ability, other, dice)
        for fighter_id in battle.order:
            fighter = battle.fighters[fighter_id]
            if fighter.caught:
                fighter.caught = False
                _touch(battle, carrier, ability, fighter, dice)
    update_standing(battle)


def use(battle: Battle, carrier: Fighter, index: int, other: int, dice: Dice) -> None:
    """Roll its die, if it has one, and fire it. A failed die spends a use only on an action."""
    ability = carrier.abilities[index]
    passed = ability.die_at_least == UNSET or dice.passes(ability_check(carrier, ability))
    if passed or ability.when == When.ACTION:
        ability.used += 1
    if passed:
        ability.fired = battle.unsettled = True
        dice.tell(Event.ABILITY_FIRED, carrier.id, other, float(index))
        _take_effect(battle, carrier, ability, other, dice)


def _fire_next(battle: Battle, dice: Dice) -> bool:
    """The first that is due, by initiative and then as its carrier lists them. False if there is none."""
    for fighter_id in battle.order:
        carrier = battle.fighters[fighter_id]
        for index, ability in enumerate(carrier.abilities):
            if ability.due:
                ability.due = False
                is_able = is_standing(carrier) or ability.when == When.FALLS
                if is_able and readiness(battle, carrier, ability) == Refusal.ALLOWED:
                    dice.tell(Event.ABILITY_DUE, carrier.id, ability.other, float(index))
                    if dice.choose(Choice.TRIGGER, carrier.id, ability.other, 1) == 1:
                        use(battle, carrier, index, ability.other, dice)
                return True
    return False


def _run_chain(battle: Battle, dice: Dice) -> None:
    """It ends, since only a firing makes more abilities due, and none fires twice."""
    while _fire_next(battle, dice):
        pass
    for carrier in battle.fighters:
        for ability in carrier.abilities:
            ability.fired, ability.other = False, NOBODY
    battle.unsettled = False


def settle(battle: Battle, dice: Dice) -> None:
    """Fire all that a shot, blow, action or turn start has set off, and all that those set off."""
    if battle.unsettled:
        _run_chain(battle, dice)
