"""How long the fight will take, and how long it may."""

from rules.core.codes import Goal, Side, Status
from rules.core.ending import can_still_fight
from rules.core.state import Battle, is_standing
from rules.forecast.tactics import weights
from rules.forecast.tactics.notes import Notes

NEVER = 1e6


def rounds_left(battle: Battle) -> float:
    """With this one."""
    limit = battle.set_up.round_limit
    return float(limit - battle.round + 1) if limit > 0 else NEVER


def rounds_to_win(battle: Battle, notes: Notes) -> float:
    """For the party, by force."""
    effort, power, left, wait = 0.0, 1e-3, 0, 0
    for fighter in battle.fighters:
        its = notes.fighter_notes[fighter.id]
        if fighter.side == Side.PARTY:
            power += (its.threat + its.menace) / 2 if is_standing(fighter) else 0.0
        elif can_still_fight(fighter) and (fighter.is_objective or battle.set_up.goal != Goal.DEFEAT_TARGET):
            effort, left = effort + fighter.wound + fighter.evasion_slots * its.evades, left + 1
            wait = max(wait, fighter.arrives - battle.round if fighter.status == Status.WAITING else 0)
    share = max(left - battle.set_up.rout_at, 1) / max(left, 1)
    return max(effort * share / power, wait + 1.0 if wait > 0 else 0.0)


def is_hurried(battle: Battle, notes: Notes) -> bool:
    """The party might not win by force within its limit."""
    if battle.set_up.round_limit == 0 or battle.set_up.goal == Goal.HOLD_OUT:
        return False
    return rounds_to_win(battle, notes) * weights.TIME_IN_HAND + 1 > rounds_left(battle)


def horizon(notes: Notes) -> float:
    """The turns that anyone can count on, this one included."""
    party, enemies = notes.sides[0], notes.sides[1]
    return min(max(min(party.wounds / enemies.menace, enemies.wounds / party.menace), 1.0), weights.HORIZON)
