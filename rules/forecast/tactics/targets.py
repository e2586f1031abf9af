"""Whom to attack: from here, after a move, or with covering fire."""

from typing import NamedTuple

from rules.core.action_table import fits
from rules.core.codes import NO_WEAPON, NOBODY, Act, Tactic
from rules.core.geometry import Point, span, to_millimetre
from rules.core.situation import is_within_reach, position
from rules.core.state import Battle, Fighter, is_standing
from rules.core.stealth import has_detected
from rules.core.turns import full_points
from rules.core.weapons import is_in_range
from rules.forecast.tactics.guises import edge_of
from rules.forecast.tactics.harm import (
    Attack,
    Mark,
    Stance,
    after_moving,
    attack_in,
    attack_on,
    mark_of,
    may_fire,
    stance_of,
)
from rules.forecast.tactics.notes import Foe, Notes, cm_of, step_of
from rules.forecast.tactics.outlook import NEARNESS, lunge_at, seen, view_from
from rules.forecast.tactics.sizing import notes_on
from rules.forecast.tactics.stock import Stock, take_stock


class Opening(NamedTuple):
    """An attack that needs a move first."""

    target: int
    gap: float  # the distance to make it from
    worth: float


def mark_on(stock: Stock, target: Fighter, cover: int) -> Mark:
    return mark_of(target.wound, cover, stock.others)


def _weigh_all(battle: Battle, notes: Notes, me: Fighter, stock: Stock, stance: Stance) -> Attack:
    best = Attack(Act.AIMED, NO_WEAPON, NOBODY, 0.0, stance.points)
    holds = me.tactic == Tactic.HOLD
    for index in range(stock.first, stock.last):
        foe = notes.foes[index]
        target = battle.fighters[foe.id]
        if seen(notes, foe).sight and has_detected(me, target):
            attack = attack_on(
                battle, notes, me, target, foe.cm, stance, mark_on(stock, target, seen(notes, foe).cover)
            )
            worth = attack.worth * foe.price * (1 - foe.cm * NEARNESS)
            is_better = worth > best.worth
            if (
                holds
                and min(worth, best.worth) > 0
                and (attack.kind == Act.AIMED) != (best.kind == Act.AIMED)
            ):
                is_better = attack.kind == Act.AIMED
            if is_better:
                best = Attack(attack.kind, attack.weapon, foe.id, worth, attack.spare)
    return best


def _is_passing(battle: Battle, notes: Notes, me: Fighter, stock: Stock) -> bool:
    """A condition that the stock does not allow for could make another target the best."""
    mine = notes.fighter_notes[me.id].lasting
    if stock.target == NOBODY and me.boosts.points > mine.points:
        return True
    for index in range(stock.first, stock.last):
        other = battle.fighters[notes.foes[index].id]
        its = notes.fighter_notes[other.id].lasting
        harder = other.boosts.cover - its.cover, other.boosts.toughness - its.toughness
        if min(harder) < 0 or (max(harder) > 0 and index == stock.target):
            return True
    return stock.target == NOBODY and edge_of(me.boosts, mine) != edge_of(mine, mine)


def choose_attack(battle: Battle, notes: Notes, me: Fighter, stock: Stock, stance: Stance) -> Attack:
    """The first attack of the best way to spend the points left, and what that whole way is worth."""
    if stock.engaged or me.tactic == Tactic.HOLD:
        return _weigh_all(battle, notes, me, stock, stance)
    nothing = Attack(Act.AIMED, NO_WEAPON, NOBODY, 0.0, stance.points)
    if stance.points < notes.fighter_notes[me.id].least_points:
        return nothing
    if stance.points > full_points(me):
        return _weigh_all(battle, notes, me, stock, stance)
    if len(battle.conditions) > 0 and _is_passing(battle, notes, me, stock):
        return _weigh_all(battle, notes, me, stock, stance)
    if stock.target == NOBODY:
        return nothing
    # The stock names the target of a whole turn. With less than that, the nearest may be all that it can hit.
    attack = _attack_at(battle, notes, me, stock, notes.foes[stock.target], stance)
    if attack.worth > 0:
        return attack
    nearest, least = NOBODY, notes.foes[stock.target].cm
    for index in range(stock.first, stock.last):
        foe = notes.foes[index]
        if foe.cm < least and seen(notes, foe).sight and has_detected(me, battle.fighters[foe.id]):
            nearest, least = index, foe.cm
    return nothing if nearest == NOBODY else _attack_at(battle, notes, me, stock, notes.foes[nearest], stance)


def _attack_at(battle: Battle, notes: Notes, me: Fighter, stock: Stock, foe: Foe, stance: Stance) -> Attack:
    target, ahead = battle.fighters[foe.id], seen(notes, foe)
    mark = mark_on(stock, target, ahead.cover)
    attack = attack_in(battle, notes, me, target, cm_of(step_of(foe.cm)), ahead.zone, stance, mark)
    return Attack(attack.kind, attack.weapon, foe.id, attack.worth * foe.price, attack.spare)


def best_attack(battle: Battle, me: Fighter) -> Attack:
    """`choose_attack`, for one who has not yet taken stock."""
    notes = notes_on(battle)
    stock = take_stock(battle, notes, me)
    return choose_attack(battle, notes, me, stock, stance_of(battle, me, stock.engaged))


def attack_from(battle: Battle, notes: Notes, me: Fighter, stock: Stock, point: Point, points: int) -> float:
    """What the best attack would be worth after moving there with that many points left."""
    is_engaged, stance = False, stance_of(battle, me, False)
    for index in range(stock.first, stock.last):
        target = battle.fighters[notes.foes[index].id]
        if is_within_reach(battle, span(point, position(target)) - 0.05) and is_standing(target):
            is_engaged = True
    most, stance = 0.0, after_moving(stance, me.points - max(points, 0), is_engaged)
    for index in range(stock.first, stock.last):
        foe = notes.foes[index]
        target = battle.fighters[foe.id]
        view = view_from(battle, me, point, target)
        if view.sight and has_detected(me, target):
            harm = attack_on(
                battle, notes, me, target, view.cm, stance, mark_on(stock, target, view.cover)
            ).worth
            most = max(most, harm * foe.price)
    return most


def worth_from(battle: Battle, me: Fighter, point: Point, points: int) -> float:
    """`attack_from`, for one who has not yet taken stock."""
    notes = notes_on(battle)
    return attack_from(battle, notes, me, take_stock(battle, notes, me), point, points)


def choose_opening(battle: Battle, notes: Notes, me: Fighter, stock: Stock) -> Opening:
    """The best attack that a move could lead to, were there no walls."""
    best, most, stance = NOBODY, 0.0, stance_of(battle, me, stock.engaged)
    for index in range(stock.first, stock.last):
        foe = notes.foes[index]
        worth = seen(notes, foe).lunging * foe.price * (1 - foe.cm * NEARNESS)
        if worth > most and has_detected(me, battle.fighters[foe.id]):
            best, most = index, worth
    if best == NOBODY:
        return Opening(NOBODY, 0.0, 0.0)
    foe = notes.foes[best]
    target = battle.fighters[foe.id]
    lunge = lunge_at(
        battle,
        notes,
        me,
        target,
        foe.cm,
        me.move_left,
        stance,
        mark_on(stock, target, seen(notes, foe).cover),
    )
    return Opening(foe.id, lunge.gap, lunge.harm * foe.price)


def choose_pin(battle: Battle, notes: Notes, me: Fighter, stock: Stock, stance: Stance) -> Attack:
    """The suppression that stops the most harm. Its worth is in the wounds of one's own side."""
    gun, best = NO_WEAPON, Attack(Act.SUPPRESS, NO_WEAPON, NOBODY, 0.0, 0)
    for index, weapon in enumerate(me.weapons):
        if fits(Act.SUPPRESS, weapon) and may_fire(weapon, stance):
            if gun == NO_WEAPON or weapon.range > me.weapons[gun].range:
                gun = index
    for index in range(stock.first, stock.last if gun != NO_WEAPON else 0):
        foe = notes.foes[index]
        target = battle.fighters[foe.id]
        worth = foe.pin
        if worth > best.worth and target.suppressed_by == NOBODY and has_detected(me, target):
            if seen(notes, foe).sight and is_in_range(me.weapons[gun], to_millimetre(foe.cm)):
                best = Attack(Act.SUPPRESS, gun, foe.id, worth, 0)
    return best
