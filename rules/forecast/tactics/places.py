"""Where to end a turn: the harm that it can do from a place, against the harm that it can be done there."""

import math
from typing import NamedTuple

from rules.core.action_table import cost
from rules.core.codes import NOBODY, Act, Layout
from rules.core.geometry import Point, nearest_point, span
from rules.core.movement import allowance, full_move
from rules.core.situation import position
from rules.core.state import Battle, Fighter
from rules.forecast.tactics import weights
from rules.forecast.tactics.footwork import SHUFFLE_CM, approach, back_off, is_free, is_short_walk, way_out
from rules.forecast.tactics.notes import Foe, Notes, Outlook, cm_of, step_of
from rules.forecast.tactics.outlook import (
    MARGIN_CM,
    View,
    clear_cm,
    contact_cm,
    find_moves,
    outlook,
    outlook_row,
    points_to_cover,
    seen,
    view_from,
    view_of,
)
from rules.forecast.tactics.stock import Stock

# No better place is as near as this.
SHORT_CM = 0.5


class Place(NamedTuple):
    spot: Point
    worth: float  # in the wounds of one's own side
    offence: float


def place_here(me: Fighter, stock: Stock) -> Place:
    return Place(position(me), stock.rate * stock.offence - stock.caution * stock.danger, stock.offence)


def appraise(battle: Battle, notes: Notes, me: Fighter, stock: Stock, spot: Point) -> Place:
    offence = danger = 0.0
    for index in range(stock.first, stock.last):
        foe = notes.foes[index]
        other, row = battle.fighters[foe.id], foe.row
        view = view_from(battle, me, spot, other)
        if battle.set_up.layout == Layout.MAP:
            row = outlook_row(battle, notes, me, other, view)
        ahead = outlook(battle, notes, me, other, view, row)
        offence, danger = max(offence, ahead.mine * foe.lure), danger + ahead.theirs * foe.attention
    return Place(spot, stock.rate * offence - stock.caution * danger, offence)


def reach_of(battle: Battle, me: Fighter, points: int) -> float:
    """How far the move and so many points go."""
    rules = battle.rules
    if points == 0:
        return me.move_left
    times, change = divmod(points, cost(rules, Act.SPRINT))
    sprinting = times * allowance(rules, me, Act.SPRINT) + change // cost(rules, Act.STEP) * rules.step_cm
    return me.move_left + sprinting


def _better(battle: Battle, notes: Notes, me: Fighter, stock: Stock, best: Place, spot: Point) -> Place:
    """A move has its price too: the points, and the shots of anyone on overwatch."""
    cm = span(position(me), spot)
    if cm < SHORT_CM:
        return best
    place, price = appraise(battle, notes, me, stock, spot), weights.MOVE_PRICE
    if cm > me.move_left + SHUFFLE_CM:
        price += weights.POINT_PRICE * points_to_cover(battle, me, cm - me.move_left)
    worth = place.worth - (price * stock.rate * place.offence if stock.is_patient else 0.0)
    return Place(spot, worth, place.offence) if worth > best.worth else best


def _along_the_line(
    battle: Battle, me: Fighter, foe: Fighter, cm: float, change: float, reach: float
) -> Point:
    """So much farther from the foe, or nearer. Where a whole move is called for, it goes as far as it can."""
    gap = min(cm_of(step_of(cm)), cm + 1) + change - MARGIN_CM
    if abs(change) + 1 > full_move(battle.rules, me):
        gap += math.copysign(max(reach - me.move_left, 0.0), change)
    gap = max(gap, contact_cm(battle))
    if change > 0:
        return back_off(battle, me, position(foe), min(gap - cm, reach))
    return approach(battle, me, foe, reach, gap)


def _ahead(battle: Battle, notes: Notes, me: Fighter, foe: Foe, change: float) -> Outlook:
    cm, now = max(foe.cm + change, 0.0), seen(notes, foe)
    return outlook(
        battle, notes, me, battle.fighters[foe.id], View(cm, now.cover, now.shelter, now.sight), foe.row
    )


def _best_change(
    battle: Battle, notes: Notes, me: Fighter, stock: Stock, duel: Outlook
) -> tuple[float, float]:
    """Of the distance to the quarry. It is a guess: the bane stands in for everyone who could hurt it."""
    quarry = notes.foes[stock.quarry]
    bane = notes.foes[stock.bane if stock.bane != NOBODY else stock.quarry]
    both = duel.theirs + seen(notes, bane).theirs
    gain, risk = stock.rate * quarry.lure, stock.caution * stock.danger / both
    best, most = 0.0, gain * duel.mine * (1 + weights.LEAST_GAIN) - risk * both
    for change in (duel.keen, duel.wary, float(int(full_move(battle.rules, me)))):
        if change == 0:
            continue
        ahead = _ahead(battle, notes, me, quarry, change)
        worth = gain * ahead.mine - risk * (ahead.theirs + _ahead(battle, notes, me, bane, change).theirs)
        if worth > most:
            best, most = change, worth
    return best, most - (gain * duel.mine - risk * both)


def choose_place(battle: Battle, notes: Notes, me: Fighter, stock: Stock, points: int) -> Place:
    """The best of a few places within its move and so many points."""
    best, reach = place_here(me, stock), reach_of(battle, me, points)
    if stock.quarry == NOBODY:
        return best
    foe = notes.foes[stock.quarry]
    quarry, ahead = battle.fighters[foe.id], seen(notes, foe)
    if ahead.keen == math.inf:
        find_moves(battle, notes, me, quarry, view_of(battle, me, quarry), foe.row)
    change, gain = _best_change(battle, notes, me, stock, ahead)
    if change != 0:
        spot = _along_the_line(battle, me, quarry, foe.cm, change, reach)
        # For a plain move on open ground the guess is good enough.
        if battle.set_up.layout != Layout.MAP and not stock.engaged and abs(change) <= reach == me.move_left:
            if abs(spot.x - me.x) > SHORT_CM:
                return Place(spot, best.worth + gain, _ahead(battle, notes, me, foe, change).mine * foe.lure)
        best = _better(battle, notes, me, stock, best, spot)
    if battle.set_up.layout == Layout.MAP:
        best = _use_the_ground(battle, notes, me, stock, best, reach)
    return best


def _use_the_ground(
    battle: Battle, notes: Notes, me: Fighter, stock: Stock, best: Place, reach: float
) -> Place:
    """Round a wall or the quarry's cover, or into cover of its own."""
    foe = notes.foes[stock.quarry]
    if seen(notes, foe).cover > 0 or not seen(notes, foe).sight:
        spot = approach(battle, me, battle.fighters[foe.id], reach, clear_cm(battle) + SHUFFLE_CM)
        best = _better(battle, notes, me, stock, best, spot)
    return _take_cover(battle, notes, me, stock, best, reach)


def safest_place(battle: Battle, notes: Notes, me: Fighter, stock: Stock, points: int) -> Place:
    """Away from whoever can hurt it most, or in cover."""
    best, reach = place_here(me, stock), reach_of(battle, me, points)
    if stock.bane == NOBODY or stock.danger < weights.LEAST_MENACE:
        return best
    bane = position(battle.fighters[notes.foes[stock.bane].id])
    for cm in (me.move_left, reach):
        spot = way_out(battle, me, cm) if stock.engaged else back_off(battle, me, bane, cm)
        best = _better(battle, notes, me, stock, best, spot)
    return _take_cover(battle, notes, me, stock, best, reach)


def _take_cover(battle: Battle, notes: Notes, me: Fighter, stock: Stock, best: Place, reach: float) -> Place:
    start = position(me)
    for shelter in battle.shelters:
        edge = nearest_point(shelter, start)
        if span(start, edge) <= reach and stock.caution > 0:
            middle = Point((shelter.left + shelter.right) / 2, (shelter.top + shelter.bottom) / 2)
            for spot in (edge, middle):
                if is_short_walk(battle, start, spot, reach) and is_free(battle, me, spot):
                    best = _better(battle, notes, me, stock, best, spot)
                    break  # the middle is no better cover than the edge
    return best
