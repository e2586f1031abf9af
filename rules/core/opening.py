"""The four steps that open a fight (§A). There is no surprise round."""

from rules.core.abilities import readiness, settle
from rules.core.codes import NOBODY, UNSET, Refusal, Side, When
from rules.core.contact import plans_to_jam, switch_on_jammer
from rules.core.dice import Dice
from rules.core.initiative import roll_initiative
from rules.core.state import Battle, Fighter, is_ambushed, is_in_play, is_standing
from rules.core.stealth import has_unseen_foes, roll_concealment, roll_detection
from rules.core.triggers import set_off


def needs_initiative(fighter: Fighter) -> bool:
    return is_in_play(fighter) and fighter.initiative == UNSET


def plans_to_hide(battle: Battle, fighter: Fighter) -> bool:
    wants = battle.set_up.party_hides if fighter.side == Side.PARTY else battle.set_up.enemies_hide
    wants = wants if fighter.hides == UNSET else fighter.hides == 1
    return wants and is_standing(fighter) and not is_ambushed(battle, fighter)


def has_opening(battle: Battle, fighter: Fighter) -> bool:
    """Ours: an ability to use as a pre-action."""
    for ability in fighter.abilities:
        if ability.when == When.OPENING and readiness(battle, fighter, ability) == Refusal.ALLOWED:
            return is_standing(fighter) and not is_ambushed(battle, fighter)
    return False


def take_opening(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    fighter.has_opened = True
    set_off(battle, fighter, When.OPENING, NOBODY)
    settle(battle, dice)


def next_to_open(battle: Battle) -> int:
    """By initiative, or NOBODY. Those whom an opening calls in have theirs too."""
    for fighter_id in battle.order:
        if not battle.fighters[fighter_id].has_opened and has_opening(battle, battle.fighters[fighter_id]):
            return fighter_id
    return NOBODY


def take_openings(battle: Battle, dice: Dice) -> None:
    opener = next_to_open(battle)
    while opener != NOBODY:
        take_opening(battle, battle.fighters[opener], dice)
        opener = next_to_open(battle)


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
    take_openings(battle, dice)
    for fighter in battle.fighters:
        if needs_detection(battle, fighter):
            roll_detection(battle, fighter, dice)
