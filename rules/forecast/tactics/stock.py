"""Taking stock: one look at every foe, from which the rest of a turn is decided."""

import math
from typing import NamedTuple

from rules.core.codes import NOBODY, Goal, Layout, Side
from rules.core.geometry import span
from rules.core.objectives import has_place
from rules.core.situation import is_engaged, position
from rules.core.state import Battle, Fighter
from rules.core.stealth import has_detected
from rules.forecast.tactics import weights
from rules.forecast.tactics.clock import is_hurried
from rules.forecast.tactics.notes import (
    FEW_KINDS,
    ROWS,
    Notes,
    SideNotes,
    make_room,
    step_of,
)
from rules.forecast.tactics.outlook import outlook, outlook_row, view_of
from rules.forecast.tactics.prices import update_prices

# However it goes, nobody holds back after this round.
LAST_CAUTIOUS_ROUND = 12


class Stock(NamedTuple):
    """The fight as the fighter that is up sees it. Foes go by their place in the notes."""

    first: int
    last: int  # one past it
    target: int  # of a whole turn's attacks from here
    quarry: int  # the one to go after
    bane: int  # the one that can hurt it most
    others: int  # how good the next best is, as a `Mark` has it
    rate: float  # how many of its own side's wounds one of the other side's is worth
    caution: float  # and what the harm that it can be done counts for
    offence: float  # what it can do a turn from here, by the targets' prices
    danger: float  # what all its foes can do to it here
    lunging: float  # what it could do this turn if it moved first
    best_pin: float  # the most harm that suppressing any one foe could stop
    engaged: bool
    misses_foe: bool  # one is hidden from it
    is_patient: bool  # the fight is not stalling and there is time, so it may hold back


def _look(battle: Battle, notes: Notes, me: Fighter, side: SideNotes) -> None:
    """Note how each foe stands to it, and where the outlook for that is."""
    make_room(notes, min(8 * (side.last_foe - side.first_foe), ROWS // 2))
    for index in range(side.first_foe, side.last_foe):
        foe = notes.foes[index]
        other = battle.fighters[foe.id]
        view = view_of(battle, me, other)
        foe.row = outlook_row(battle, notes, me, other, view)
        foe.cm, foe.at = view.cm, foe.row + step_of(view.cm)
        outlook(battle, notes, me, other, view, foe.row)


def _glance(battle: Battle, notes: Notes, me: Fighter, side: SideNotes) -> bool:
    """`_look`, several times faster, in lines. False if something has yet to be worked out."""
    if battle.set_up.layout != Layout.LINES or notes.kinds > FEW_KINDS or len(me.measures) > 0:
        return False
    here, pairs, least = position(me), notes.fighter_notes[me.id].kind * FEW_KINDS, 1.0
    for index in range(side.first_foe, side.last_foe):
        foe = notes.foes[index]
        cm, row = span(here, position(battle.fighters[foe.id])), notes.row_of_pair[pairs + foe.kind]
        if row == 0:
            return False
        foe.cm, foe.row, foe.at = cm, row, row + step_of(cm)
        least = min(least, notes.outlooks[foe.at].theirs)
    return least > 0


def is_stalling(battle: Battle, notes: Notes) -> bool:
    return battle.round > min(notes.last_hurt + weights.CALM_ROUNDS, LAST_CAUTIOUS_ROUND)


def _care_for_objective(battle: Battle, notes: Notes, me: Fighter, caution: float) -> float:
    """Enemies must stop a party that holds out or makes for a place, and may wait out one with a limit."""
    if me.is_protected:
        return weights.WARD_CAUTION * notes.sides[0].rate
    if me.side == Side.PARTY:
        return caution
    if battle.set_up.goal == Goal.HOLD_OUT or has_place(battle.set_up):
        return 0.0
    return caution * weights.STALLING if battle.set_up.round_limit > 0 else caution


def take_stock(battle: Battle, notes: Notes, me: Fighter) -> Stock:
    """Look at every foe from where it stands."""
    update_prices(battle, notes)
    side = notes.sides[me.side + 0]
    if not _glance(battle, notes, me, side):
        _look(battle, notes, me, side)
    target = quarry = bane = NOBODY
    most = second = worst = offence = danger = lunging = best_pin = 0.0
    nearest, misses_foe = math.inf, False
    for index in range(side.first_foe, side.last_foe):
        foe = notes.foes[index]
        other, ahead = battle.fighters[foe.id], notes.outlooks[foe.at]
        price = lure = foe.price
        attention = foe.fights
        if not has_detected(me, other):
            lure, price, misses_foe = price * weights.UNSEEN_WEIGHT, 0.0, True
        if not has_detected(other, me):
            attention *= weights.HIDDEN_DANGER
        foe.lure, foe.attention = lure, attention
        worth = min(ahead.standing, ahead.felling * foe.wound) * price
        if worth > most:
            target, most = index, worth
        worth = ahead.mine * lure
        second = max(second, min(worth, offence))
        if worth > offence:
            quarry, offence = index, worth
        lunging = max(lunging, (ahead.lunging * price))
        worth = ahead.theirs * attention
        if worth > worst:
            bane, worst = index, worth
        danger, nearest = danger + worth, min(nearest, foe.cm)
        pin = foe.pin if other.suppressed_by == NOBODY else 0.0
        best_pin = max(best_pin, pin)
    engaged = nearest < battle.rules.adjacent_cm + 1 and is_engaged(battle, me)
    is_patient = not is_stalling(battle, notes)
    if battle.set_up.round_limit > 0 and me.side == Side.PARTY and is_hurried(battle, notes):
        is_patient = False
    own = notes.fighter_notes[me.id]
    caution = side.caution * (1 + weights.FRAIL * (own.price - 1)) * (1 - weights.FADING * battle.round)
    if most + lunging == 0:  # hanging back out of reach wins nothing
        caution *= weights.IDLE_CAUTION
    caution = _care_for_objective(battle, notes, me, caution if is_patient and not own.is_reckless else 0.0)
    others = (second > 0.3 * offence) + (second > 0.7 * offence)
    lunging = lunging if lunging > most else 0.0
    return Stock(
        side.first_foe,
        side.last_foe,
        target,
        quarry,
        bane,
        others,
        side.rate,
        caution,
        offence,
        danger,
        lunging,
        best_pin,
        engaged,
        misses_foe,
        is_patient,
    )
