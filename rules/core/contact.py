"""The commander and jamming (§1-4): who can talk to whom, and the cognition that it brings."""

from rules.core.codes import Event, Side
from rules.core.dice import Dice, announce
from rules.core.state import Battle, Fighter, is_active_foe, is_ambushed, is_standing


def is_jammed(battle: Battle, fighter: Fighter) -> bool:
    """Ours: an active jammer cuts the other side's communication while its carrier stands."""
    for other in battle.fighters:
        if other.jamming and is_active_foe(fighter, other):
            return True
    return False


def plans_to_jam(battle: Battle, fighter: Fighter) -> bool:
    wants = battle.set_up.party_jams if fighter.side == Side.PARTY else battle.set_up.enemies_jam
    return wants and fighter.has_jammer and is_standing(fighter) and not is_ambushed(battle, fighter)


def switch_on_jammer(fighter: Fighter, dice: Dice) -> None:
    """§A step 3. Ours: initiative already rolled stays."""
    fighter.jamming = True
    announce(dice, Event.JAMMER_ON, fighter)


def commander_bonus(battle: Battle, fighter: Fighter) -> int:
    """A sharp commander's cognition − 3. Ours: not for itself, and only while it stands and is in contact."""
    if fighter.commander or fighter.out_of_contact or fighter.is_ally:
        return 0
    for other in battle.fighters:
        if other.commander and other.side == fighter.side:
            leads = is_standing(other) and not other.out_of_contact
            if leads and other.cognition >= battle.rules.commander_minimum and not is_jammed(battle, fighter):
                return other.cognition - 3
    return 0


def senses_bonus(battle: Battle, fighter: Fighter) -> int:
    """The commander's bonus on every use of cognition other than initiative."""
    return 0 if battle.rules.commander_aids_initiative_only else commander_bonus(battle, fighter)


def senses(battle: Battle, fighter: Fighter) -> int:
    """Cognition for detection, concealment and investigation. Ours: it may pass 6."""
    return fighter.cognition + senses_bonus(battle, fighter)
