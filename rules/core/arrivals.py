"""Reinforcements, who come in their round or when they are called."""

from rules.core.codes import NOBODY, UNSET, Event, Status
from rules.core.conditions import update_standing
from rules.core.contact import plans_to_jam, switch_on_jammer
from rules.core.dice import Dice, announce
from rules.core.initiative import roll_initiative
from rules.core.state import Battle, Fighter
from rules.core.stealth import notice_adjacent, share_sightings


def bring_reinforcements(battle: Battle, dice: Dice) -> None:
    for fighter in battle.fighters:
        if fighter.status == Status.WAITING and fighter.arrives <= battle.round and not fighter.on_call:
            arrive(battle, fighter, dice)


def arrive(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    """Ours: a newcomer enters in the open and rolls initiative. If its place has passed, it waits a round."""
    fighter.status = Status.STANDING
    announce(dice, Event.ARRIVED, fighter)
    update_standing(battle)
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
