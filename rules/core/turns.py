"""Rounds and turns (§A), and everything that resets with them."""

from rules.core.codes import NOBODY, UNSET, Event, Goal, Refill, Status
from rules.core.contact import switch_on_jammer
from rules.core.dice import Dice, announce
from rules.core.initiative import roll_initiative
from rules.core.injuries import roll_death_save
from rules.core.movement import full_move
from rules.core.opening import plans_to_jam
from rules.core.state import Battle, Fighter, is_standing
from rules.core.stealth import notice_adjacent, share_sightings


def next_turn(battle: Battle, dice: Dice) -> None:
    """End the current turn, if any, and go on to the next standing fighter, rolling death saves on the way.

    Nobody is up afterwards if a hold-out has just been won, or a whole round had no one standing.
    """
    if battle.current != NOBODY:
        _end_turn(battle, battle.fighters[battle.current])
    elif battle.round > 0:
        _bring_reinforcements(battle, dice)
    if battle.round > 0 and _find_next(battle, dice):
        return
    battle.round += 1
    dice.tell(Event.ROUND, NOBODY, NOBODY, float(battle.round))
    if battle.set_up.goal == Goal.HOLD_OUT and battle.round == battle.set_up.goal_rounds + 1:
        return
    _bring_reinforcements(battle, dice)
    _find_next(battle, dice)


def _find_next(battle: Battle, dice: Dice) -> bool:
    for fighter_id in battle.order:
        fighter = battle.fighters[fighter_id]
        if fighter.last_round < battle.round:
            _begin_turn(battle, fighter, dice)
            if is_standing(fighter):
                return True
    battle.current = NOBODY
    return False


def _begin_turn(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    """Every place in the order comes round, so a dead fighter's suppression lifts on time too."""
    fighter.last_round = battle.round
    fighter.overwatch_shots = 0
    fighter.full_evasion = False
    fighter.evasions = 0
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
        ready(battle, fighter)


def ready(battle: Battle, fighter: Fighter) -> None:
    """§1-3: as many action points as grace, and one move."""
    fighter.points = fighter.grace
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


def _bring_reinforcements(battle: Battle, dice: Dice) -> None:
    for fighter in battle.fighters:
        if fighter.status == Status.WAITING and fighter.arrives <= battle.round:
            arrive(battle, fighter, dice)


def arrive(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    """Ours: a newcomer enters in the open and rolls initiative. If its place has passed, it waits a round."""
    fighter.status = Status.STANDING
    announce(dice, Event.ARRIVED, fighter)
    if fighter.initiative == UNSET:
        roll_initiative(battle, fighter, dice)
    if battle.current != NOBODY:
        for fighter_id in battle.order:
            if fighter_id == battle.current:
                break
            if fighter_id == fighter.id:
                fighter.last_round = battle.round
    if plans_to_jam(battle, fighter):
        switch_on_jammer(fighter, dice)
    share_sightings(battle)
    notice_adjacent(battle, fighter, dice)
