"""Concealment and detection (§1-5)."""

from typing import NamedTuple

from rules.core.codes import NOBODY, Event, Roll
from rules.core.contact import is_jammed, senses, senses_bonus
from rules.core.dice import Check, Dice, accepts, announce, beat
from rules.core.situation import is_adjacent, may_touch_foe
from rules.core.state import Battle, Fighter, is_active_foe, is_in_play


class SensesModifiers(NamedTuple):
    cognition: int
    commander: int
    rival_cognition: int
    environment: int
    exposure: int
    one_off: int
    abilities: int = 0


def has_detected(observer: Fighter, other: Fighter) -> bool:
    """Ours: kept for each observer. An undetected fighter cannot be targeted."""
    return not other.hidden or other.side == observer.side or other.spotted_by[observer.id]


def is_hidden_from(hider: Fighter, observer: Fighter) -> bool:
    return is_in_play(hider) and not has_detected(observer, hider)


def is_hidden_from_all(battle: Battle, hider: Fighter) -> bool:
    """Only those who stand count: the fallen tell nobody what they saw."""
    if not hider.hidden:
        return False
    for observer in battle.fighters:
        if is_active_foe(hider, observer) and has_detected(observer, hider):
            return False
    return True


def has_unseen_foes(battle: Battle, observer: Fighter) -> bool:
    for hider in battle.fighters:
        if is_hidden_from(hider, observer):
            return True
    return False


def concealment_check(battle: Battle, hider: Fighter) -> Check:
    """Ours: one roll, against the highest cognition on the other side."""
    sharpest, rival = 0, NOBODY
    for observer in battle.fighters:
        if is_active_foe(hider, observer):
            cognition = senses(battle, observer)
            if rival == NOBODY or cognition > sharpest:
                sharpest, rival = cognition, observer.id
    modifiers = SensesModifiers(
        cognition=hider.cognition,
        commander=senses_bonus(battle, hider),
        rival_cognition=-sharpest,
        environment=-battle.set_up.hide_difficulty,
        exposure=-hider.exposure,
        one_off=hider.one_off,
        abilities=hider.boosts.concealment,
    )
    return beat(battle.rules, Roll.CONCEALMENT, hider.id, rival, modifiers, 0)


def detection_check(battle: Battle, observer: Fighter, hider: Fighter) -> Check:
    modifiers = SensesModifiers(
        cognition=observer.cognition,
        commander=senses_bonus(battle, observer),
        rival_cognition=-senses(battle, hider),
        environment=-battle.set_up.spot_difficulty,
        exposure=hider.exposure,
        one_off=observer.one_off,
        abilities=observer.boosts.detection,
    )
    return beat(battle.rules, Roll.DETECTION, observer.id, hider.id, modifiers, 0)


def roll_concealment(battle: Battle, hider: Fighter, dice: Dice) -> None:
    """The result replaces any earlier one."""
    hider.hidden = False
    if dice.passes(concealment_check(battle, hider)):
        hide(battle, hider, dice)


def hide(battle: Battle, hider: Fighter, dice: Dice) -> None:
    hider.hidden = True
    for observer in battle.fighters:
        hider.spotted_by[observer.id] = False
    announce(dice, Event.HID, hider)
    notice_adjacent(battle, hider, dice)


def roll_detection(battle: Battle, observer: Fighter, dice: Dice) -> None:
    """Ours: one die against all hiders."""
    face = dice.roll(Roll.DETECTION, observer.id)
    for hider in battle.fighters:
        if is_hidden_from(hider, observer) and accepts(detection_check(battle, observer, hider), face):
            spot(battle, observer, hider, dice)


def spot(battle: Battle, observer: Fighter, hider: Fighter, dice: Dice) -> None:
    hider.spotted_by[observer.id] = True
    dice.tell(Event.SPOTTED, hider.id, observer.id, 0.0)
    _pass_on(battle, observer, hider)


def must_notice(battle: Battle, observer: Fighter, hider: Fighter) -> bool:
    """Ours: an adjacent enemy always detects a hider."""
    if not (is_active_foe(hider, observer) and is_hidden_from(hider, observer)):
        return False
    return is_adjacent(battle, observer, hider)


def notice(battle: Battle, observer: Fighter, hider: Fighter, dice: Dice) -> None:
    if must_notice(battle, observer, hider):
        spot(battle, observer, hider, dice)


def notice_adjacent(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    """This looks both ways."""
    if not may_touch_foe(battle, fighter):
        return
    for other in battle.fighters:
        if fighter.hidden or other.hidden:
            notice(battle, other, fighter, dice)
            notice(battle, fighter, other, dice)


def share_sightings(battle: Battle) -> None:
    """Catch allies up, after a jammer falls silent or someone arrives or gets up."""
    for hider in battle.fighters:
        if hider.hidden:
            for observer in battle.fighters:
                if hider.spotted_by[observer.id] and is_active_foe(hider, observer):
                    _pass_on(battle, observer, hider)
                    break


def _pass_on(battle: Battle, observer: Fighter, hider: Fighter) -> None:
    """Ours: allies share what they detect unless jammed."""
    if not is_jammed(battle, observer):
        for ally in battle.fighters:
            if ally.side == observer.side:
                hider.spotted_by[ally.id] = True


def expose(battle: Battle, shooter: Fighter) -> None:
    """Firing makes hiding worse. Ours: by `firing_exposure` an action, for the rest of the fight."""
    shooter.exposure += battle.rules.firing_exposure
