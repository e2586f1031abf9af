"""Everything a fighter does besides attacking and walking: searching, treating, covering fire, waiting."""

from rules.core.action_table import cost
from rules.core.actions import act
from rules.core.codes import NO_WEAPON, NOBODY, Act, Kind, Refusal, Status, Tactic
from rules.core.dice import Dice, passing_faces
from rules.core.ending import afterwards_refusal, heal_afterwards, secure_the_fallen
from rules.core.injuries import treatment_check
from rules.core.legality import refusal
from rules.core.movement import allowance
from rules.core.routes import plan_route
from rules.core.situation import is_adjacent, position
from rules.core.state import (
    Action,
    Battle,
    Fighter,
    has_heavy,
    has_medical_gear,
    is_active_foe,
    is_doll,
    is_down,
    is_in_play,
    is_standing,
)
from rules.core.stealth import detection_check, has_detected, is_hidden_from
from rules.core.turns import full_points
from rules.core.weapons import firing_refusal, is_gun
from rules.forecast.tactics import weights
from rules.forecast.tactics.footwork import can_act, close_in, price_of_leaving
from rules.forecast.tactics.harm import chance
from rules.forecast.tactics.notes import Notes
from rules.forecast.tactics.outlook import contact_cm
from rules.forecast.tactics.stock import take_stock

# Free treatment could otherwise be tried for ever.
MOST_TREATMENTS = 4


def attempt(battle: Battle, me: Fighter, kind: Act, target: int, weapon: int, dice: Dice) -> bool:
    """Do it if the rules allow it."""
    action = Action(kind, target, weapon, 0.0, 0.0, 0.0, 0.0)
    if me.points < cost(battle.rules, kind) or refusal(battle, me, action) != Refusal.ALLOWED:
        return False
    if not can_act(battle, me):
        return False
    act(battle, me, action, dice)
    return True


def can_find(battle: Battle, me: Fighter, hider: Fighter) -> bool:
    return passing_faces(detection_check(battle, me, hider)) > 0


def search(battle: Battle, me: Fighter, dice: Dice) -> bool:
    """One extra detection roll, if it could find anyone who matters."""
    for hider in battle.fighters:
        if is_hidden_from(hider, me) and is_standing(hider):
            if can_find(battle, me, hider):
                return attempt(battle, me, Act.DETECT, NOBODY, NO_WEAPON, dice)
    return False


def casualty(battle: Battle, me: Fighter) -> int:
    """The fallen ally whom this medic can do most for, or NOBODY."""
    best, most = NOBODY, -1
    if has_medical_gear(me):
        for ally in battle.fighters:
            if ally.side == me.side and is_down(ally):
                dying = ally.status == Status.DOWN
                urgency = ally.failures + 1 if dying else 0
                if (dying or me.medical_slots > 0) and urgency > most:
                    best, most = ally.id, urgency
    return best


def patient_of(battle: Battle, notes: Notes, me: Fighter) -> int:
    """The `casualty`, if treating it is worth the turn of fighting that it costs. Else NOBODY."""
    fallen = casualty(battle, me)
    if fallen == NOBODY:
        return NOBODY
    stock, patient = take_stock(battle, notes, me), battle.fighters[fallen]
    gain = weights.LIFE * (patient.failures + 1) if patient.status == Status.DOWN else 0.0
    if me.medical_slots > 0:  # an ally who gets up takes a hit, and deals some
        gain += weights.SOAK + stock.rate * weights.RESCUE_TURNS * notes.fighter_notes[fallen].threat
    return fallen if gain * chance(treatment_check(me, patient)) > stock.rate * stock.offence else NOBODY


def dash(battle: Battle, me: Fighter, other: Fighter, keep: int, dice: Dice) -> bool:
    """Get next to `other` with `keep` points left, disengaging first if need be. False if it is too far."""
    rules = battle.rules
    disengages = price_of_leaving(battle, me) > 0
    spare = me.points - keep - (cost(rules, Act.DISENGAGE) if disengages else 0)
    if spare >= cost(rules, Act.SPRINT):
        extra = allowance(rules, me, Act.SPRINT)
    else:
        extra = spare // cost(rules, Act.STEP) * rules.step_cm
    walk = plan_route(battle, position(me), position(other)).length - contact_cm(battle)
    if spare < 0 or walk > me.move_left + extra:
        return False
    if disengages:
        attempt(battle, me, Act.DISENGAGE, NOBODY, NO_WEAPON, dice)
    hurry_to(battle, me, other, contact_cm(battle), keep, dice)
    return True


def rescue(battle: Battle, me: Fighter, patient: Fighter, dice: Dice) -> None:
    """Reach a fallen ally if that leaves the points to treat it. Healing stands it up, so it comes first."""
    if not (is_adjacent(battle, me, patient) or dash(battle, me, patient, battle.rules.treat_cost, dice)):
        return
    for _ in range(MOST_TREATMENTS):
        kind = Act.HEAL if me.medical_slots > 0 else Act.STABILISE
        if not (is_down(patient) and attempt(battle, me, kind, patient.id, NO_WEAPON, dice)):
            return


def hurry_to(battle: Battle, me: Fighter, other: Fighter, gap: float, keep: int, dice: Dice) -> None:
    """Move, then sprint and step, until it is `gap` from `other` or down to `keep` points."""
    rules = battle.rules
    close_in(battle, me, other, Act.MOVE, gap, dice)
    while is_standing(me) and not is_adjacent(battle, me, other):
        spare = me.points - keep
        left = plan_route(battle, position(me), position(other)).length - gap
        kind = Act.SPRINT if left > rules.step_cm and spare >= cost(rules, Act.SPRINT) else Act.STEP
        if left <= 0 or spare < cost(rules, kind) or not close_in(battle, me, other, kind, gap, dice):
            return


def _patch_up(battle: Battle, me: Fighter, dice: Dice) -> bool:
    """Treat whoever in reach is one wound from falling, or has fallen."""
    if has_medical_gear(me):
        for ally in battle.fighters:
            if ally.side == me.side and is_in_play(ally) and ally.wound <= 1:
                kind = Act.HEAL if me.medical_slots > 0 else Act.STABILISE
                if attempt(battle, me, kind, ally.id, NO_WEAPON, dice):
                    return True
    return False


def _firepower(fighter: Fighter) -> int:
    """Nothing for one that means to fight hand to hand."""
    rate = 0
    for weapon in fighter.weapons:
        if is_gun(weapon) and fighter.tactic != Tactic.RUSH:
            rate = max(rate, weapon.rate)
    return rate * fighter.precision


def has_ally_to_cover(battle: Battle, me: Fighter) -> bool:
    """Suppression wins nothing unless someone else does the killing."""
    for ally in battle.fighters:
        if ally.side == me.side and ally.id != me.id and is_standing(ally):
            if ally.tactic != Tactic.SUPPRESS and full_points(ally) >= cost(battle.rules, Act.AIMED):
                return True
    return False


def pin_down(battle: Battle, me: Fighter, dice: Dice) -> bool:
    """Suppress the most dangerous gun that is not yet suppressed."""
    if me.points < cost(battle.rules, Act.SUPPRESS) or battle.rules.suppression_penalty == 0:
        return False
    target, weapon, most = NOBODY, NO_WEAPON, 0
    for enemy in battle.fighters:
        if is_active_foe(me, enemy) and enemy.suppressed_by == NOBODY and _firepower(enemy) > most:
            for index in range(len(me.weapons)):
                if (
                    refusal(battle, me, Action(Act.SUPPRESS, enemy.id, index, 0.0, 0.0, 0.0, 0.0))
                    == Refusal.ALLOWED
                ):
                    target, weapon, most = enemy.id, index, _firepower(enemy)
                    break
    return target != NOBODY and attempt(battle, me, Act.SUPPRESS, target, weapon, dice)


def _watch(battle: Battle, me: Fighter, dice: Dice) -> bool:
    """Overwatch with the longest gun."""
    best, longest = NO_WEAPON, 0.0
    for index, weapon in enumerate(me.weapons):
        if is_gun(weapon) and weapon.range > longest:
            if weapon.kind == Kind.HEAVY or firing_refusal(battle, me, weapon) == Refusal.ALLOWED:
                best, longest = index, weapon.range
    return best != NO_WEAPON and attempt(battle, me, Act.OVERWATCH, NOBODY, best, dice)


def sees_foe(battle: Battle, me: Fighter) -> bool:
    for enemy in battle.fighters:
        if is_active_foe(me, enemy) and has_detected(me, enemy):
            return True
    return False


def spend_the_rest(battle: Battle, me: Fighter, attacked: bool, dice: Dice) -> None:
    """Points that no attack or walk wanted."""
    if me.points == 0:
        return
    _patch_up(battle, me, dice)
    while search(battle, me, dice):
        pass
    if has_heavy(me) and not me.mounted:
        attempt(battle, me, Act.MOUNT, NOBODY, NO_WEAPON, dice)
    if me.points < battle.rules.main_cost:
        return
    if attacked and me.tactic == Tactic.SUPPRESS:
        pin_down(battle, me, dice)
    if me.wound == 1 and me.evasion_slots > 0 and sees_foe(battle, me):
        attempt(battle, me, Act.FULL_EVASION, NOBODY, NO_WEAPON, dice)
    _watch(battle, me, dice)
    if me.evasion_slots > 0 and not me.full_evasion and sees_foe(battle, me):
        attempt(battle, me, Act.FULL_EVASION, NOBODY, NO_WEAPON, dice)


def regroup(battle: Battle, dice: Dice) -> None:
    """After a win, the worst hurt is treated until the slots or the wounds run out.

    The worst hurt carrier's slots go first, since that one is the likeliest to be missed in the next fight.
    """
    secure_the_fallen(battle, dice)
    while True:
        carrier, patient = NOBODY, NOBODY
        for doll in battle.fighters:
            if is_doll(doll) and is_in_play(doll) and doll.wound < doll.max_wound:
                if patient == NOBODY or doll.wound < battle.fighters[patient].wound:
                    patient = doll.id
        if patient == NOBODY:
            return
        for doll in battle.fighters:
            is_carrier = is_doll(doll) and doll.medical_slots > 0
            if is_carrier and (carrier == NOBODY or doll.wound < battle.fighters[carrier].wound):
                if afterwards_refusal(battle, doll, battle.fighters[patient]) == Refusal.ALLOWED:
                    carrier = doll.id
        if carrier == NOBODY:
            return
        heal_afterwards(battle, battle.fighters[carrier], battle.fighters[patient], dice)
