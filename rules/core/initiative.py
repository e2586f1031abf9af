"""Who acts first (§1-4)."""

from typing import NamedTuple

from rules.core.codes import NOBODY, UNSET, Event, Roll
from rules.core.contact import commander_bonus
from rules.core.dice import Dice
from rules.core.state import Battle, Fighter


class InitiativeModifiers(NamedTuple):
    cognition: int
    commander: int
    abilities: int = 0


def initiative_modifiers(battle: Battle, fighter: Fighter) -> InitiativeModifiers:
    return InitiativeModifiers(fighter.cognition, commander_bonus(battle, fighter), fighter.boosts.initiative)


def roll_initiative(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    """A die plus cognition. Ours: once a fight."""
    face = dice.roll(Roll.INITIATIVE, fighter.id)
    modifiers = initiative_modifiers(battle, fighter)
    fighter.initiative_cognition = modifiers.cognition + modifiers.commander
    fighter.initiative = face + sum(modifiers)
    dice.tell(Event.INITIATIVE, fighter.id, NOBODY, float(fighter.initiative))
    take_place(battle, fighter)
    if battle.rules.group_initiative:
        share_initiative(battle, fighter)


def shares_initiative(battle: Battle, fighter: Fighter, other: Fighter) -> bool:
    """Ours: under `group_initiative`, copies in a group do."""
    is_grouped = battle.rules.group_initiative and fighter.group != UNSET
    return is_grouped and other.group == fighter.group and other.side == fighter.side


def share_initiative(battle: Battle, roller: Fighter) -> None:
    """The group lines up in its own order, where the roller has its place."""
    last = NOBODY
    for other in battle.fighters:
        if shares_initiative(battle, roller, other):
            other.initiative, other.initiative_cognition = roller.initiative, roller.initiative_cognition
            if other.id != roller.id:
                beside = roller.id if other.id < roller.id or last < roller.id else last
                at, place = _place_of(battle, other.id), _place_of(battle, beside)
                is_after = other.id > roller.id
                move_in_order(battle, other, place + is_after - (at < place))
            last = other.id


def _place_of(battle: Battle, fighter_id: int) -> int:
    at = 0
    while battle.order[at] != fighter_id:
        at += 1
    return at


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
    place, last = 0, fighter.id
    for other_id in battle.order:
        if other_id == fighter.id:
            continue
        other = battle.fighters[other_id]
        if other.initiative == UNSET or acts_before(fighter, other):
            # Nobody comes between copies that act in a row.
            if not (
                battle.rules.group_initiative and _must_follow(battle, fighter, battle.fighters[last], other)
            ):
                break
        place, last = place + 1, other_id
    move_in_order(battle, fighter, place)


def _must_follow(battle: Battle, newcomer: Fighter, last: Fighter, other: Fighter) -> bool:
    is_pair = other.initiative != UNSET and shares_initiative(battle, last, other)
    return is_pair and not shares_initiative(battle, newcomer, other)


def move_in_order(battle: Battle, fighter: Fighter, place: int) -> None:
    """Whose turn it is does not change, and nobody gains or loses a turn this round."""
    order, at = battle.order, _place_of(battle, fighter.id)
    while at != place:
        onward = at + 1 if at < place else at - 1
        order[at] = order[onward]
        at = onward
    order[place] = fighter.id
