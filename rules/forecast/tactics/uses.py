"""What an ability is worth now, and at whom: in the foes' wounds by their prices, as an attack is."""

import math
from typing import NamedTuple

from rules.core.abilities import aiming_refusal, centre_of, is_aimed, is_within_radius, may_catch
from rules.core.ability_records import LASTING, NOT_BORNE, HeldAbility
from rules.core.codes import NOBODY, UNSET, Effect, Goal, Layout, Refusal, Status, Who
from rules.core.dice import FACES
from rules.core.geometry import Point, is_nearer_than, span
from rules.core.objectives import is_at_place
from rules.core.situation import position
from rules.core.state import Battle, Fighter, is_doll, is_standing
from rules.core.stealth import has_detected
from rules.forecast.tactics import weights
from rules.forecast.tactics.boons import boon_of
from rules.forecast.tactics.clock import horizon
from rules.forecast.tactics.errands import pace_of
from rules.forecast.tactics.guises import sways_attacks
from rules.forecast.tactics.harm import after_spending, attack_on, attack_under, stance_of
from rules.forecast.tactics.notes import Errand, Notes
from rules.forecast.tactics.outlook import MARGIN_CM, NEARNESS, contact_cm, lunge_at, seen
from rules.forecast.tactics.powers import ability_reach, die_chance, is_harmful, strike_harm
from rules.forecast.tactics.prices import FINISHING_PRICE, is_quarry
from rules.forecast.tactics.stock import Stock
from rules.forecast.tactics.targets import mark_on

# What it counts against an ability that it could lose the fight.
RUIN = 1000.0


class Use(NamedTuple):
    worth: float
    target: int  # whom to aim at, or to go near
    gap: float  # the distance to close to first; UNSET if it is near enough


def _harm_gain(
    battle: Battle, notes: Notes, me: Fighter, stock: Stock, ability: HeldAbility, other: Fighter
) -> float:
    is_friend = other.side == me.side
    if not is_standing(other):
        if is_friend:
            return -weights.OWN_GOAL * (other.failures + 1) / stock.rate
        return FINISHING_PRICE if is_quarry(battle, me, other) else 0.0
    harm = strike_harm(battle, me, ability, other, other.wound)
    worth = harm * notes.fighter_notes[other.id].price
    if not is_friend:
        return worth if has_detected(me, other) else worth * weights.UNSEEN_WEIGHT
    is_vital = other.is_protected or (is_doll(other) and notes.sides[0].standing == 1)
    if is_vital and harm > strike_harm(battle, me, ability, other, other.wound - 1):  # its last is at stake
        return -RUIN
    return -weights.OWN_GOAL * worth / min(stock.rate, 1.0)


def _heal_gain(notes: Notes, me: Fighter, stock: Stock, ability: HeldAbility, other: Fighter) -> float:
    its, restored = notes.fighter_notes[other.id], min(ability.amount, other.max_wound - other.wound)
    if other.side != me.side:
        return -restored * (its.price if is_standing(other) else 1 + its.threat / stock.rate)
    if is_standing(other):
        return restored * its.price * (weights.SOAK if other.wound == 1 else weights.MENDING) / stock.rate
    life = weights.LIFE * (other.failures + 1) if other.status == Status.DOWN else 0.0
    return (life + weights.SOAK * restored) / stock.rate + weights.RESCUE_TURNS * its.threat


def _gain_this_turn(
    battle: Battle, notes: Notes, me: Fighter, stock: Stock, ability: HeldAbility, other: Fighter
) -> float:
    """Of a new condition on itself or on its target, for the rest of its own turn."""
    index, is_me = stock.target if stock.target != NOBODY else stock.quarry, other.id == me.id
    boosts, is_instant = ability.boosts, is_me and ability.turns == 0
    points, move = (boosts.points, boosts.move) if is_instant else (0, 0.0)
    if (
        is_me and notes.fighter_notes[me.id].errand == Errand.DASH
    ):  # a round sooner is a round of its side's work
        if battle.set_up.goal == Goal.OPERATE and is_at_place(battle, me):
            sooner = points / max(me.points, 1) + 2 * boosts.check / FACES
        else:
            sooner = (move + points * battle.rules.step_cm) / max(pace_of(battle, me), 1.0)
        return sooner * notes.sides[me.side + 0].menace
    if index == NOBODY or not (is_me or notes.foes[index].id == other.id):
        return 0.0
    foe = notes.foes[index]
    target, ahead = battle.fighters[foe.id], seen(notes, foe)
    is_spent = me.points - ability.cost + points < min(
        notes.fighter_notes[me.id].least_points, battle.rules.main_cost
    )
    if is_spent or not (ahead.sight and has_detected(me, target)):
        return 0.0
    if is_me and not (sways_attacks(boosts) or points != 0 or move != 0):
        return 0.0
    if not is_me and boosts.cover == 0 and boosts.toughness == 0:
        return 0.0
    stance = after_spending(stance_of(battle, me, stock.engaged), ability.cost)
    posed, mark = after_spending(stance, -points), mark_on(stock, target, ahead.cover)
    usual = attack_on(battle, notes, me, target, foe.cm, stance, mark).worth
    changed = attack_under(battle, notes, me, target, foe.cm, posed, mark, boosts, int(is_me), int(not is_me))
    if usual == 0 and me.move_left > 0 and ahead.lunging + move > 0 and (points > 0 or move > 0):
        usual = lunge_at(battle, notes, me, target, foe.cm, me.move_left, stance, mark).harm
        farther = max(me.move_left + move, 0.0)
        changed = max(changed, lunge_at(battle, notes, me, target, foe.cm, farther, posed, mark).harm)
    return (changed - usual) * foe.price


def _condition_gain(
    battle: Battle, notes: Notes, me: Fighter, stock: Stock, ability: HeldAbility, other: Fighter
) -> float:
    borne, later = other.bears[ability.condition], horizon(notes)
    if borne == LASTING or not is_standing(other):
        return 0.0
    turns = later if ability.turns == LASTING else min(float(ability.turns), later)
    if borne != NOT_BORNE:  # it could as well be renewed when it runs out
        turns = max(turns - borne, 0.0) * (1.0 if borne == 0 else weights.RENEWAL)
    its, boon = notes.fighter_notes[other.id], boon_of(battle, notes, ability.condition, other)
    dealt = boon.offence * min(its.menace / (its.threat + weights.LEAST_MENACE), 1.0)
    own, is_friend = notes.sides[other.side + 0], other.side == me.side
    # Fire gathers on one who is singled out, and turns away from one who is shielded.
    share = min((2.0 if boon.defence < 0 else 1.0) / own.standing, 1.0)
    spared = boon.defence * share * notes.sides[1 - other.side].menace * its.price
    care = (1.0 if stock.is_patient else weights.IMPATIENT_CARE) / stock.rate
    gain = turns * weights.LATER * (dealt + spared * care if is_friend else -spared - dealt * care)
    return gain + (_gain_this_turn(battle, notes, me, stock, ability, other) if borne == NOT_BORNE else 0.0)


def _call_gain(battle: Battle, notes: Notes, me: Fighter, stock: Stock, ability: HeldAbility) -> float:
    gain = 0.0
    for other in battle.fighters:
        if other.status == Status.WAITING and other.sheet_code == ability.calls:
            turns = weights.HORIZON if other.on_call else min(other.arrives - battle.round, weights.HORIZON)
            fights = turns * notes.fighter_notes[other.id].threat
            soaks = other.wound if other.on_call else 0
            gain += fights + soaks / stock.rate if other.side == me.side else -soaks - fights / stock.rate
    return gain


def _note_gains(
    battle: Battle, notes: Notes, me: Fighter, stock: Stock, ability: HeldAbility, move: float
) -> bool:
    """What catching each fighter is worth. False if there is nobody worth catching."""
    any_gain, cm = False, ability_reach(ability) + max(ability.radius, 0.0) + move + 1
    for other in battle.fighters:
        gain, across, down = 0.0, other.x - me.x, other.y - me.y
        if across * across + down * down <= cm * cm and may_catch(me, ability, other.id, other):
            if is_harmful(ability):
                gain = _harm_gain(battle, notes, me, stock, ability, other)
            elif ability.effect == Effect.HEAL:
                gain = _heal_gain(notes, me, stock, ability, other)
                gain *= 1.0 if stock.is_patient or gain < 0 else weights.IMPATIENT_CARE
            else:
                gain = _condition_gain(battle, notes, me, stock, ability, other)
        notes.fighter_notes[other.id].gain, any_gain = gain, any_gain or gain > 0
    return any_gain


def _gains_round(battle: Battle, notes: Notes, ability: HeldAbility, centre: Fighter) -> float:
    """Most are plainly outside the radius, and a quick look spares asking the rules."""
    is_measured = battle.set_up.layout == Layout.TAPE or len(centre.measures) > 0
    worth, cm = 0.0, math.inf if ability.radius == UNSET or is_measured else ability.radius + 0.1
    for other in battle.fighters:
        gain = notes.fighter_notes[other.id].gain
        if (gain != 0) & is_nearer_than(position(centre), position(other), cm):
            worth += gain if is_within_radius(battle, ability, centre, other) else 0.0
    return worth


def worth_at(
    battle: Battle, notes: Notes, me: Fighter, ability: HeldAbility, target: int, spot: Point
) -> float:
    """Of the ability whose worth was last asked for, if it were used from `spot`."""
    here, worth = position(me), 0.0
    me.x, me.y = spot
    if (
        not is_aimed(ability)
        or aiming_refusal(battle, me, ability, battle.fighters[target]) == Refusal.ALLOWED
    ):
        if ability.who == Who.OTHER:
            worth = notes.fighter_notes[target].gain
        else:
            worth = _gains_round(battle, notes, ability, battle.fighters[centre_of(me, ability, target)])
    me.x, me.y = here
    return worth * die_chance(me, ability)


def ability_worth(
    battle: Battle, notes: Notes, me: Fighter, stock: Stock, ability: HeldAbility, move: float
) -> tuple[Use, Use]:
    """Its best use from where it stands, and after a straight walk of up to `move`."""
    here, standing, moving = position(me), Use(0.0, me.id, float(UNSET)), Use(0.0, me.id, float(UNSET))
    if ability.effect == Effect.NOTE:
        return standing, moving
    if ability.effect == Effect.CALL:
        worth, target = _call_gain(battle, notes, me, stock, ability) * die_chance(me, ability), NOBODY
        for other in battle.fighters:  # it does the same whoever is aimed at
            if is_standing(other) and aiming_refusal(battle, me, ability, other) == Refusal.ALLOWED:
                target = other.id
        return Use(worth if target != NOBODY else 0.0, target, float(UNSET)), moving
    if not _note_gains(battle, notes, me, stock, ability, move):
        return standing, moving
    reach = ability_reach(ability)
    # What goes off round its carrier is taken well in, to catch more than one.
    gap = max((reach if is_aimed(ability) else reach / 2) - MARGIN_CM, contact_cm(battle))
    for other in battle.fighters:
        if other.id != me.id and notes.fighter_notes[other.id].gain <= 0:
            continue
        cm, spot = span(here, position(other)), here
        is_near = other.id == me.id or (is_aimed(ability) and cm <= reach)
        if not is_near:
            if cm <= gap or cm - move > reach or move == 0:
                continue
            share = min(cm - gap, move) / cm
            spot = Point(me.x + (other.x - me.x) * share, me.y + (other.y - me.y) * share)
        worth = worth_at(battle, notes, me, ability, other.id, spot)
        if is_near and worth > standing.worth:
            standing = Use(worth, other.id, float(UNSET))
        elif not is_near and worth * (1 - cm * NEARNESS) > moving.worth:
            moving = Use(worth * (1 - cm * NEARNESS), other.id, gap)
    return standing, moving
