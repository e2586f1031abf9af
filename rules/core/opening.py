"""The four steps that open a fight (§A). There is no surprise round."""

from rules.core.codes import UNSET, Side
from rules.core.contact import switch_on_jammer
from rules.core.dice import Dice
from rules.core.initiative import roll_initiative
from rules.core.state import Battle, Fighter, is_in_play, is_standing
from rules.core.stealth import has_unseen_foes, roll_concealment, roll_detection


def is_ambushed(battle: Battle, fighter: Fighter) -> bool:
    """An ambushed side can neither hide nor take pre-actions."""
    return fighter.side == battle.set_up.ambushed


def needs_initiative(fighter: Fighter) -> bool:
    return is_in_play(fighter) and fighter.initiative == UNSET


def plans_to_hide(battle: Battle, fighter: Fighter) -> bool:
    wants = battle.set_up.party_hides if fighter.side == Side.PARTY else battle.set_up.enemies_hide
    return wants and is_standing(fighter) and not is_ambushed(battle, fighter)


def plans_to_jam(battle: Battle, fighter: Fighter) -> bool:
    wants = battle.set_up.party_jams if fighter.side == Side.PARTY else battle.set_up.enemies_jam
    return wants and fighter.has_jammer and is_standing(fighter) and not is_ambushed(battle, fighter)


def needs_detection(battle: Battle, fighter: Fighter) -> bool:
    """Always allowed. Ours: for both sides."""
    return is_standing(fighter) and has_unseen_foes(battle, fighter)


def open_fight(battle: Battle, dice: Dice) -> None:
    """The whole opening as planned: initiative, concealment, pre-actions, detection."""
    for fighter in battle.fighters:
        if needs_initiative(fighter):
            roll_initiative(battle, fighter, dice)
    for fighter in battle.fighters:
        if plans_to_hide(battle, fighter):
            roll_concealment(battle, fighter, dice)
    for fighter in battle.fighters:
        if plans_to_jam(battle, fighter):
            switch_on_jammer(fighter, dice)
    for fighter in battle.fighters:
        if needs_detection(battle, fighter):
            roll_detection(battle, fighter, dice)
