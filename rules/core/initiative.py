"""Who acts first (§1-4)."""

from typing import NamedTuple

from rules.core.codes import NOBODY, UNSET, Event, Roll
from rules.core.contact import commander_bonus
from rules.core.dice import Dice
from rules.core.state import Battle, Fighter


class InitiativeModifiers(NamedTuple):
    cognition: int
    commander: int


def initiative_modifiers(battle: Battle, fighter: Fighter) -> InitiativeModifiers:
    return InitiativeModifiers(fighter.cognition, commander_bonus(battle, fighter))


def roll_initiative(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    """A die plus cognition. Ours: once a fight."""
    face = dice.roll(Roll.INITIATIVE, fighter.id)
    fighter.initiative_cognition = sum(initiative_modifiers(battle, fighter))
    fighter.initiative = face + fighter.initiative_cognition
    dice.tell(Event.INITIATIVE, fighter.id, NOBODY, float(fighter.initiative))
    take_place(battle, fighter)


def acts_before(fighter: Fighter, other: Fighter) -> bool:
    """Highest first. Ours: ties go to higher cognition, then to the party, then by list order."""
    if fighter.initiative != other.initiative:
        return fighter.initiative > other.initiative
    if fighter.initiative_cognition != other.initiative_cognition:
        return fighter.initiative_cognition > other.initiative_cognition
    if fighter.side != other.side:
        return fighter.side < other.side
    return fighter.id < other.id


def take_place(battle: Battle, fighter: Fighter) -> None:
    """Slot a fighter in by its initiative. Nobody else moves, so an order set by the GM holds."""
    place = 0
    for other_id in battle.order:
        if other_id == fighter.id:
            continue
        other = battle.fighters[other_id]
        if other.initiative == UNSET or acts_before(fighter, other):
            break
        place += 1
    move_in_order(battle, fighter, place)


def move_in_order(battle: Battle, fighter: Fighter, place: int) -> None:
    """Whose turn it is does not change, and nobody gains or loses a turn this round."""
    order = battle.order
    at = 0
    while order[at] != fighter.id:
        at += 1
    while at != place:
        onward = at + 1 if at < place else at - 1
        order[at] = order[onward]
        at = onward
    order[place] = fighter.id
