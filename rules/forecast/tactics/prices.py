"""What a wound of each fighter is worth to the other side."""

import math

from rules.core.codes import Goal, Side
from rules.core.objectives import is_at_place
from rules.core.situation import distance
from rules.core.state import Battle, Fighter, is_doll, is_down, is_standing
from rules.forecast.tactics import weights
from rules.forecast.tactics.boons import power_of
from rules.forecast.tactics.guises import update_kinds
from rules.forecast.tactics.notes import Errand, Foe, Notes
from rules.forecast.tactics.outlook import harm_from
from rules.forecast.tactics.sizing import notes_on

# Enemies who are told to finish the downed put that before most other targets.
FINISHING_PRICE = 4.0


def is_quarry(battle: Battle, me: Fighter, other: Fighter) -> bool:
    return other.side != me.side and _may_be_attacked(battle, other)


def _may_be_attacked(battle: Battle, fighter: Fighter) -> bool:
    return is_standing(fighter) | (battle.set_up.finish_downed and is_doll(fighter) and is_down(fighter))


def _list_foes(battle: Battle, notes: Notes) -> None:
    listed = 0
    for side in range(2):
        standing = wounds = 0
        menace, hunters = 1e-9, notes.sides[1 - side]
        hunters.first_foe = listed
        for fighter in battle.fighters:
            if fighter.side == side:
                # Sums, where tests would read better: who stands is down to chance, and so slow to branch on.
                standing, wounds = (
                    standing + is_standing(fighter),
                    wounds + is_standing(fighter) * fighter.wound,
                )
                menace += notes.fighter_notes[fighter.id].menace if is_standing(fighter) else 0.0
                notes.foes[listed].id = fighter.id
                listed += _may_be_attacked(battle, fighter)
        hunters.last_foe = listed
        own = notes.sides[side]
        own.standing, own.wounds, own.menace = standing, wounds, menace


def _menace_to_ward(battle: Battle, notes: Notes, enemy: Fighter) -> float:
    """Its harm a turn to the protected ally."""
    most = 0.0
    for ward in battle.fighters:
        if ward.is_protected and is_standing(ward):
            most = max(most, harm_from(battle, notes, enemy, ward, distance(battle, enemy, ward)))
    return most


def _more_menace(battle: Battle, notes: Notes, other: Fighter) -> float:
    """Beyond its attacks': by its abilities, or to the protected ally."""
    more = power_of(notes, other) if is_standing(other) else 0.0
    if battle.set_up.protects and other.side == Side.ENEMIES:
        more += weights.GUARDING * _menace_to_ward(battle, notes, other)
    return more


def _note_dread(battle: Battle, notes: Notes, foe: Foe, side: int) -> float:
    other, its = battle.fighters[foe.id], notes.fighter_notes[foe.id]
    foe.wound, foe.fights = float(max(other.wound, 1)), 1.0 if is_standing(other) else 0.0
    foe.dread = its.menace * (1 - weights.PINNABLE[side] * its.pinned)
    foe.dread /= 1 + weights.BULK[side] * (foe.wound - 1)
    if notes.has_abilities or battle.set_up.protects:
        foe.dread += _more_menace(battle, notes, other)
    return foe.dread * foe.fights


def _part_in_objective(battle: Battle, notes: Notes, fighter: Fighter) -> float:
    """What its price is multiplied by."""
    if battle.set_up.goal == Goal.DEFEAT_TARGET and fighter.is_objective:
        return weights.OBJECTIVE_WEIGHT
    if notes.fighter_notes[fighter.id].errand <= Errand.STAND.value:
        return 1.0
    if battle.set_up.goal == Goal.OPERATE:
        return weights.OPERATOR_WEIGHT
    return 1.0 if is_at_place(battle, fighter) else weights.RUNNER_WEIGHT


def _price_foes(battle: Battle, notes: Notes) -> None:
    """A foe's price is the harm that its fall takes away, for each hit that it costs."""
    _list_foes(battle, notes)
    for side in range(2):
        ours, theirs = notes.sides[side], notes.sides[1 - side]
        ours.rate = theirs.menace / ours.menace + 1e-3
        ours.caution = weights.CAUTION[side] / (1 + weights.CROWD * (ours.standing - 1))
        share, dread = weights.WOUND_SHARE[side], 1e-9
        for index in range(ours.first_foe, ours.last_foe):
            dread += _note_dread(battle, notes, notes.foes[index], side)
        scale = (1 - share) * theirs.wounds / dread
        for index in range(ours.first_foe, ours.last_foe):
            foe = notes.foes[index]
            other, its = battle.fighters[foe.id], notes.fighter_notes[foe.id]
            foe.pin = its.menace * its.pinned
            effort = foe.wound + weights.SLOT_WEIGHT * other.evasion_slots * its.evades
            foe.price = (share * foe.wound + scale * foe.dread) / effort
            if battle.set_up.focus_fire and side == Side.ENEMIES:
                # The weakest first, and among equals the dearest.
                foe.price = (0.9 + 0.1 * foe.price) * theirs.wounds / (max(theirs.standing, 1) * foe.wound)
            if battle.set_up.rout_at > 0 and side == Side.PARTY:  # any fall brings the rout as much nearer
                foe.price *= math.sqrt(theirs.wounds / (max(theirs.standing, 1) * effort))
            if other.is_protected:
                foe.price = max(foe.price, 1.0) * weights.WARD_WEIGHT
            elif battle.set_up.goal != Goal.DEFEAT_ALL:
                foe.price *= _part_in_objective(battle, notes, other)
            if not is_standing(other):
                foe.price, foe.pin = FINISHING_PRICE, 0.0
            foe.kind, its.price = its.kind, foe.price


def _checksum(battle: Battle) -> int:
    """It changes with anyone's wounds, evasion slots or status."""
    total = 0
    for fighter in battle.fighters:
        total += (fighter.wound * 64 + fighter.evasion_slots * 7 + (fighter.status + 0)) * (fighter.id + 211)
    return total


def update_prices(battle: Battle, notes: Notes) -> None:
    """They stand until someone is hurt, healed, or comes or goes; with conditions or a ward, for a round."""
    has_conditions = len(battle.conditions) > 0
    checksum = _checksum(battle) + (battle.round << 32) * (has_conditions | battle.set_up.protects)
    if notes.priced_at != checksum:
        notes.priced_at = checksum
        if has_conditions:
            update_kinds(battle, notes)
        _price_foes(battle, notes)


def priority(battle: Battle, me: Fighter, target: Fighter) -> float:
    """What taking one wound of `target` is worth to `me`; 0 if it is no target."""
    notes = notes_on(battle)
    update_prices(battle, notes)
    return notes.fighter_notes[target.id].price if is_quarry(battle, me, target) else 0.0
