"""Wounds, going down, death saves and treatment (§1-8)."""

from typing import NamedTuple

from rules.core.codes import NOBODY, Event, Refusal, Roll, Status
from rules.core.conditions import update_standing
from rules.core.dice import Check, Dice, announce, at_most, reach
from rules.core.state import Battle, Fighter, has_medical_gear, is_down, is_in_play
from rules.core.stealth import notice_adjacent, share_sightings
from rules.core.triggers import note_wound

FATAL_FAILURES = 3
STABILISING_SUCCESSES = 3


class TreatmentModifiers(NamedTuple):
    precision: int
    one_off: int
    abilities: int = 0


class SaveModifiers(NamedTuple):
    """Nothing changes a death save."""

    none: int


def wound(battle: Battle, attacker: Fighter, target: Fighter, damage: int, dice: Dice) -> None:
    lost = min(damage, target.wound)
    target.wound -= lost
    target.wounds_taken += lost
    attacker.wounds_dealt += lost if attacker.side != target.side else 0
    dice.tell(Event.WOUNDED, target.id, attacker.id, float(lost))
    if target.wound == 0:
        fall(battle, target, dice)
    if lost > 0:
        note_wound(battle, attacker, target)
        update_standing(battle)


def fall(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    """At wound 0 a doll is down, and an enemy dies unless the GM marked it to fall like a doll."""
    fighter.times_down += 1
    fighter.points = 0
    fighter.move_left = 0.0
    fighter.overwatch_shots = 0
    fighter.full_evasion = False
    fighter.mounted = False
    if fighter.falls_like_doll:
        fighter.status = Status.DOWN
        announce(dice, Event.DOWNED, fighter)
    else:
        die(fighter, dice)
    if fighter.jamming:
        share_sightings(battle)


def die(fighter: Fighter, dice: Dice) -> None:
    fighter.status = Status.DEAD
    announce(dice, Event.DIED, fighter)


def is_dead(fighter: Fighter) -> bool:
    """Also once the body has been taken off the table."""
    removed = fighter.status == Status.ABSENT and fighter.failures >= FATAL_FAILURES
    return removed or fighter.status == Status.DEAD


def has_died(fighter: Fighter) -> bool:
    """In this fight, not before it. One who was down when the counting began has failed a save since."""
    if fighter.times_down > 0:
        return is_dead(fighter)
    return fighter.status == Status.DEAD and fighter.failures > 0


def take_off_table(fighter: Fighter) -> None:
    """The dead leave with every save failed, which is how `is_dead` knows them."""
    if is_dead(fighter):
        fighter.failures = FATAL_FAILURES
    fighter.status = Status.ABSENT
    fighter.overwatch_shots = 0


def put_body_back(fighter: Fighter) -> None:
    """One who came into the fight dead failed no save in it."""
    if not has_died(fighter):
        fighter.failures = 0
    fighter.status = Status.DEAD


def death_save_check(fighter: Fighter) -> Check:
    """Low is good: 1, 2 or 3."""
    return at_most(Roll.DEATH_SAVE, fighter.id, SaveModifiers(0), 3)


def roll_death_save(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    """The book gives successes no effect; `three_saves_stabilise` does."""
    if not dice.passes(death_save_check(fighter)):
        add_failure(fighter, dice)
        return
    fighter.successes += 1
    if battle.rules.three_saves_stabilise and fighter.successes >= STABILISING_SUCCESSES:
        become_stable(fighter, dice)


def add_failure(fighter: Fighter, dice: Dice) -> None:
    """A failed save, or a hit taken while down. Ours: a hit also ends being stable."""
    fighter.status = Status.DOWN
    fighter.failures += 1
    dice.tell(Event.FAILED_SAVE, fighter.id, NOBODY, float(fighter.failures))
    if fighter.failures >= FATAL_FAILURES:
        die(fighter, dice)


def become_stable(fighter: Fighter, dice: Dice) -> None:
    """Ours: no more saves until it is hit. Its failures stay."""
    fighter.status = Status.STABLE
    fighter.successes = 0
    announce(dice, Event.STABILISED, fighter)


def stand_up(fighter: Fighter) -> None:
    """Ours: back above wound 0, with failures cleared."""
    fighter.status = Status.STANDING
    fighter.failures = 0
    fighter.successes = 0


def treatment_check(medic: Fighter, patient: Fighter) -> Check:
    """At least 6 − precision: the one roll that the book words so."""
    modifiers = TreatmentModifiers(medic.precision, medic.one_off, medic.boosts.treatment)
    return reach(Roll.TREATMENT, medic.id, patient.id, modifiers, 6)


def treatment_refusal(medic: Fighter, patient: Fighter, healing: bool) -> Refusal:
    """What healing or stabilising needs, apart from action points and reach."""
    if not has_medical_gear(medic):
        return Refusal.NEEDS_MEDICAL_GEAR
    if healing and medic.medical_slots == 0:
        return Refusal.NO_MEDICAL_SLOT
    if not is_in_play(patient):
        return Refusal.TARGET_GONE
    if patient.side != medic.side:
        return Refusal.NOT_AN_ALLY
    if healing:
        return Refusal.ALLOWED if patient.wound < patient.max_wound else Refusal.UNHURT
    return Refusal.ALLOWED if patient.status == Status.DOWN else Refusal.NOT_DOWN


def heal(battle: Battle, medic: Fighter, patient: Fighter, dice: Dice) -> None:
    """From the medic's own kit."""
    heal_from(battle, medic, medic, patient, dice)


def heal_from(battle: Battle, carrier: Fighter, medic: Fighter, patient: Fighter, dice: Dice) -> None:
    """A slot and a treatment roll restore 1 wound. Ours: a failure still spends the slot."""
    carrier.medical_slots = max(carrier.medical_slots - 1, 0)
    if dice.passes(treatment_check(medic, patient)):
        restore_wounds(battle, medic, patient, 1, dice)


def restore_wounds(battle: Battle, medic: Fighter, patient: Fighter, amount: int, dice: Dice) -> None:
    """Ours: never past the maximum."""
    restored = min(amount, patient.max_wound - patient.wound)
    if restored > 0:
        patient.wound += restored
        dice.tell(Event.HEALED, patient.id, medic.id, float(restored))
        if is_down(patient):
            stand_up(patient)
            share_sightings(battle)
            notice_adjacent(battle, patient, dice)
        update_standing(battle)


def stabilise(medic: Fighter, patient: Fighter, dice: Dice) -> None:
    """Medical gear and a treatment roll, but no slot."""
    if dice.passes(treatment_check(medic, patient)) and patient.status == Status.DOWN:
        become_stable(patient, dice)
