"""Rounds and turns (§A), and everything that resets with them."""

from rules.core.abilities import settle
from rules.core.arrivals import bring_reinforcements
from rules.core.codes import NOBODY, Event, Refill, Status, When
from rules.core.conditions import count_turn, lift_spent, update_standing
from rules.core.dice import Dice, announce
from rules.core.injuries import roll_death_save
from rules.core.movement import full_move
from rules.core.objectives import has_time_just_run_out
from rules.core.state import Battle, Fighter, is_in_play, is_standing
from rules.core.triggers import set_off


def next_turn(battle: Battle, dice: Dice) -> None:
    """End the current turn, if any, and go on to the next standing fighter, rolling death saves on the way.

    Nobody is up afterwards if the objective's time has just run out, or a whole round had no one standing.
    Whoever is up may have fallen to what the start of its turn set off.
    """
    if battle.current != NOBODY:
        _end_turn(battle, battle.fighters[battle.current])
        lift_spent(battle, dice)
    elif battle.round > 0:
        bring_reinforcements(battle, dice)
    if battle.round > 0 and _find_next(battle, dice):
        return
    battle.round += 1
    dice.tell(Event.ROUND, NOBODY, NOBODY, float(battle.round))
    update_standing(battle)
    if has_time_just_run_out(battle):
        return
    bring_reinforcements(battle, dice)
    _find_next(battle, dice)


def _find_next(battle: Battle, dice: Dice) -> bool:
    for fighter_id in battle.order:
        fighter = battle.fighters[fighter_id]
        if fighter.last_round < battle.round:
            acts, had_turn = is_standing(fighter), is_in_play(fighter)
            _begin_turn(battle, fighter, dice)
            if acts:
                return True
            if had_turn:
                lift_spent(battle, dice)
    battle.current = NOBODY
    return False


def _begin_turn(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    """Every place in the order comes round, so a dead fighter's suppression lifts on time too."""
    fighter.last_round = battle.round
    fighter.overwatch_shots = 0
    fighter.full_evasion = False
    fighter.evasions = 0
    if is_in_play(fighter):
        count_turn(fighter)
    if battle.rules.evasion_refill == Refill.ROUND:
        fighter.evasion_slots = fighter.max_evasion_slots
    for other in battle.fighters:
        other.suppressed_by = NOBODY if other.suppressed_by == fighter.id else other.suppressed_by
    if is_standing(fighter) or fighter.status == Status.DOWN:
        battle.current = fighter.id
        announce(dice, Event.TURN, fighter)
    if fighter.status == Status.DOWN:
        roll_death_save(battle, fighter, dice)
    elif is_standing(fighter):
        fighter.turns_taken += 1
        set_off(battle, fighter, When.TURN_START, NOBODY)
        settle(battle, dice)
        if is_standing(fighter):
            ready(battle, fighter)


def full_points(fighter: Fighter) -> int:
    """§1-3: as many as grace."""
    return max(fighter.grace + fighter.boosts.points, 0)


def ready(battle: Battle, fighter: Fighter) -> None:
    """§1-3: its action points, and one move."""
    fighter.points = full_points(fighter)
    fighter.move_left = full_move(battle.rules, fighter)


def _end_turn(battle: Battle, fighter: Fighter) -> None:
    """Ours: no points carry over."""
    battle.current = NOBODY
    fighter.points = 0
    fighter.move_left = 0.0
    fighter.moved = False
    fighter.fired_heavy = False
    fighter.disengaged = False
    fighter.snapshots = 0
    if battle.rules.evasion_penalty_ends_with_turn:
        for other in battle.fighters:
            other.evasions = 0
