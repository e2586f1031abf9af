"""Objectives beyond defeating the enemy (ours): a place to reach, a device to work, an ally, a time limit."""

from rules.core.codes import NOBODY, Event, Goal, Layout, Refusal, Status
from rules.core.dice import Check, Dice
from rules.core.geometry import TOLERANCE
from rules.core.non_combat import check_on
from rules.core.state import Battle, Fighter, SetUp, is_doll, is_down, is_standing


def has_place(set_up: SetUp) -> bool:
    return set_up.goal == Goal.REACH or set_up.goal == Goal.OPERATE


def is_at_place(battle: Battle, fighter: Fighter) -> bool:
    """With a tape measure, by how far it has come; else by its token's centre."""
    set_up = battle.set_up
    if set_up.layout == Layout.TAPE:
        return fighter.advance >= set_up.goal_cm - TOLERANCE
    is_across = set_up.goal_left - TOLERANCE <= fighter.x <= set_up.goal_right + TOLERANCE
    return is_across and set_up.goal_top - TOLERANCE <= fighter.y <= set_up.goal_bottom + TOLERANCE


def must_arrive(fighter: Fighter) -> bool:
    """For `reach`: every standing doll, and whoever is protected unless it waits for a call."""
    if fighter.is_protected:
        return is_standing(fighter) or (fighter.status == Status.WAITING and not fighter.on_call)
    return is_doll(fighter) and is_standing(fighter)


def have_all_arrived(battle: Battle) -> bool:
    for fighter in battle.fighters:
        if must_arrive(fighter) and not (is_standing(fighter) and is_at_place(battle, fighter)):
            return False
    return True


def operate_refusal(battle: Battle, fighter: Fighter) -> Refusal:
    if battle.set_up.goal != Goal.OPERATE or not is_doll(fighter):
        return Refusal.NOTHING_TO_OPERATE
    return Refusal.ALLOWED if is_at_place(battle, fighter) else Refusal.NOT_AT_PLACE


def operate_check(battle: Battle, fighter: Fighter) -> Check:
    return check_on(battle, fighter, battle.set_up.goal_stat, battle.set_up.goal_difficulty)


def operate(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    if dice.passes(operate_check(battle, fighter)):
        battle.successes += 1
        dice.tell(Event.OPERATED, fighter.id, NOBODY, float(battle.successes))


def has_protected_fallen(battle: Battle) -> bool:
    """Any copy of that ally."""
    for fighter in battle.fighters:
        if fighter.is_protected and (is_down(fighter) or fighter.status == Status.DEAD):
            return True
    return False


def last_round(set_up: SetUp) -> int:
    """The round whose end decides the fight, or 0 if none does."""
    if set_up.goal == Goal.HOLD_OUT and not 0 < set_up.round_limit < set_up.goal_rounds:
        return set_up.goal_rounds
    return set_up.round_limit


def has_time_just_run_out(battle: Battle) -> bool:
    return 0 < last_round(battle.set_up) == battle.round - 1
