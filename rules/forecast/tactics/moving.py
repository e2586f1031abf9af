"""Whether to move before attacking, and where to go afterwards."""

from typing import NamedTuple

from rules.core.action_table import cost
from rules.core.codes import NO_WEAPON, NOBODY, Act, Goal, Layout, Side, Tactic
from rules.core.dice import Dice
from rules.core.geometry import Point, span
from rules.core.routes import plan_route
from rules.core.situation import distance, position
from rules.core.state import Battle, Fighter
from rules.core.stealth import has_detected
from rules.core.weapons import fires_on_the_move, is_gun
from rules.forecast.tactics import weights
from rules.forecast.tactics.doorways import opens_towards
from rules.forecast.tactics.footwork import SHUFFLE_CM, approach, firing_place, leaving_harm, travel, way_out
from rules.forecast.tactics.harm import Attack
from rules.forecast.tactics.notes import Errand, Notes
from rules.forecast.tactics.outlook import clear_cm, contact_cm, points_to_cover, seen
from rules.forecast.tactics.places import appraise, choose_place, place_here, reach_of, safest_place
from rules.forecast.tactics.quarry import quarry_of
from rules.forecast.tactics.stock import Stock
from rules.forecast.tactics.support import attempt, can_find, hurry_to, patient_of
from rules.forecast.tactics.targets import Opening, attack_from, choose_opening

# A guard that nobody has hurt waits this long for an enemy in sight to come to it.
PATIENT_ROUNDS = 2


class Move(NamedTuple):
    spot: Point
    worth: float  # with the attack that follows it, in the wounds of one's own side
    disengages: bool


def may_leave(notes: Notes, me: Fighter) -> bool:
    """To go after anyone. Those on an errand have somewhere to be, and the protected ally seeks no fight."""
    return not me.is_protected and notes.fighter_notes[me.id].errand == Errand.NONE


def may_move(notes: Notes, me: Fighter) -> bool:
    return me.tactic != Tactic.HOLD and not me.fired_heavy and may_leave(notes, me)


def _waits(battle: Battle, notes: Notes, me: Fighter, stock: Stock, has_shot: bool) -> bool:
    """A party that holds out gives no ground, unless it is being hurt and cannot answer."""
    if stock.engaged:
        return False
    if me.side == Side.PARTY and battle.set_up.goal == Goal.HOLD_OUT:
        return has_shot or me.wounds_taken == 0
    if notes.fighter_notes[me.id].style != Tactic.GUARD or battle.round > PATIENT_ROUNDS:
        return False
    if not stock.is_patient:
        return False
    return me.wounds_taken == 0 and (stock.quarry == NOBODY or seen(notes, notes.foes[stock.quarry]).sight)


def opens_door(battle: Battle, notes: Notes, me: Fighter, stock: Stock, dice: Dice) -> bool:
    """With nobody to attack from here, a door that it stands at comes first: a shot may lie behind it."""
    if stock.target != NOBODY or stock.quarry == NOBODY or not may_move(notes, me):
        return False
    quarry = position(battle.fighters[notes.foes[stock.quarry].id])
    return not _waits(battle, notes, me, stock, False) and opens_towards(battle, me, quarry, dice)


def _is_feeble(notes: Notes, me: Fighter, attack: Attack) -> bool:
    """Only for one that may gain much by giving the attack up to run: a heavy gun, or a blade."""
    own = notes.fighter_notes[me.id]
    is_made_for_more = own.style == Tactic.GUARD or own.style == Tactic.RUSH
    return is_made_for_more and 0 < attack.worth < weights.FEEBLE * own.threat


def _free_attacks(battle: Battle, notes: Notes, me: Fighter, stock: Stock) -> float:
    """What leaving would cost, if it did not disengage."""
    if not stock.engaged:
        return 0.0
    return leaving_harm(battle, me) * weights.FREE_ATTACK * notes.fighter_notes[me.id].price


def _make(battle: Battle, me: Fighter, move: Move, dice: Dice) -> None:
    if move.disengages:
        attempt(battle, me, Act.DISENGAGE, NOBODY, NO_WEAPON, dice)
    travel(battle, me, move.spot, dice)


def may_do_better(notes: Notes, me: Fighter, stock: Stock, attack: Attack) -> bool:
    """A quick look, before `move_first` takes a long one."""
    if me.move_left == 0 or not may_move(notes, me):
        return False
    gains = stock.lunging > attack.worth * weights.LUNGE_GAIN
    return stock.engaged or gains or _is_feeble(notes, me, attack)


def move_first(battle: Battle, notes: Notes, me: Fighter, stock: Stock, attack: Attack, dice: Dice) -> bool:
    """Move before attacking, if the better attack makes up for where the turn then ends. True if it did."""
    opening = choose_opening(battle, notes, me, stock)
    gains = opening.worth > attack.worth * weights.LUNGE_GAIN
    is_feeble = _is_feeble(notes, me, attack) and not stock.engaged
    charges = gains and opening.gap <= contact_cm(battle)
    if not (gains or is_feeble) or (_waits(battle, notes, me, stock, attack.worth > 0) and not charges):
        return False
    is_rooted = stock.engaged or (attack.worth > 0 and not fires_on_the_move(me.weapons[attack.weapon]))
    after = place_here(me, stock) if is_rooted else choose_place(battle, notes, me, stock, attack.spare)
    best = Move(position(me), stock.rate * weights.NOW[me.side + 0] * attack.worth + after.worth, False)
    if gains:
        if attack.worth == 0 and not stock.is_patient:
            best = Move(position(me), -1e9, False)  # any attack, to end the stalling
        best = _best_lunge(battle, notes, me, stock, opening, best)
    if is_feeble:
        run = choose_place(battle, notes, me, stock, me.points)
        if run.worth > best.worth:
            best = Move(run.spot, run.worth, False)
    if span(position(me), best.spot) < SHUFFLE_CM:
        return False
    _make(battle, me, best, dice)
    return True


def _best_lunge(
    battle: Battle, notes: Notes, me: Fighter, stock: Stock, opening: Opening, best: Move
) -> Move:
    blows = _free_attacks(battle, notes, me, stock)
    for way in range(2 if battle.set_up.layout == Layout.MAP else 1):
        spot = _springboard(battle, me, stock, opening, way > 0)
        cm = plan_route(battle, position(me), spot).length
        if cm < SHUFFLE_CM:
            continue
        points = me.points - points_to_cover(battle, me, cm - me.move_left - SHUFFLE_CM)
        place = appraise(battle, notes, me, stock, spot).worth
        for careful in range(2 if blows > 0 else 1):
            left = points - careful * cost(battle.rules, Act.DISENGAGE)
            gained = attack_from(battle, notes, me, stock, spot, left)
            worth = stock.rate * weights.NOW[me.side + 0] * gained + place - (0.0 if careful else blows)
            if gained > 0 and worth > best.worth:
                best = Move(spot, worth, careful > 0)
    return best


def _springboard(battle: Battle, me: Fighter, stock: Stock, opening: Opening, uses_ground: bool) -> Point:
    """Where to attack from: out of melee, at the distance wanted or, on a map, from cover or a flank."""
    target, gap = battle.fighters[opening.target], opening.gap
    if stock.engaged:
        return way_out(battle, me, me.move_left / 2 if uses_ground else me.move_left)
    if not uses_ground:
        needed = min(distance(battle, me, target) - gap, reach_of(battle, me, me.points))
        return approach(battle, me, target, max(me.move_left, needed), gap)
    for gun in me.weapons:
        if is_gun(gun) and fires_on_the_move(gun) and gun.range >= gap > contact_cm(battle):
            return firing_place(battle, me, gun, target, gap)
    return position(me)


def _meets(battle: Battle, notes: Notes, me: Fighter, stock: Stock, attacked: bool) -> int:
    """Whom it must walk right up to: a fallen ally, or a quarry that searching will not find. Or NOBODY."""
    if stock.engaged:
        return NOBODY
    patient = patient_of(battle, notes, me) if me.tactic == Tactic.SUPPORT else NOBODY
    if patient != NOBODY or attacked or stock.quarry == NOBODY or _waits(battle, notes, me, stock, attacked):
        return patient
    quarry = battle.fighters[notes.foes[stock.quarry].id]
    is_found = has_detected(me, quarry) or (stock.is_patient and can_find(battle, me, quarry))
    return NOBODY if is_found else quarry.id


def move_after(battle: Battle, notes: Notes, me: Fighter, stock: Stock, attacked: bool, dice: Dice) -> float:
    """Use the move, and any points left, to be better placed for the next turn. Gives its offence there."""
    if not may_move(notes, me) or (me.move_left == 0 and me.points == 0):
        return stock.offence
    met = _meets(battle, notes, me, stock, attacked)
    if met != NOBODY:
        hurry_to(battle, me, battle.fighters[met], contact_cm(battle), 0, dice)
    if met != NOBODY or (not me.moved and _waits(battle, notes, me, stock, attacked)):
        return stock.offence
    blows, spare = _free_attacks(battle, notes, me, stock), me.points - cost(battle.rules, Act.DISENGAGE)
    disengages = blows > 0 and spare >= 0
    best = choose_place(battle, notes, me, stock, spare if disengages else me.points)
    if best.worth - (0.0 if disengages else blows) > place_here(me, stock).worth:
        _make(battle, me, Move(best.spot, best.worth, disengages), dice)
        return best.offence
    if not (attacked or stock.engaged or stock.quarry == NOBODY):
        if not (stock.is_patient and seen(notes, notes.foes[stock.quarry]).sight):
            _press_on(battle, notes, me, stock, dice)
    return stock.offence


def keep_safe(battle: Battle, notes: Notes, me: Fighter, stock: Stock, dice: Dice) -> None:
    """The protected ally's move."""
    if me.tactic == Tactic.HOLD or me.fired_heavy:
        return
    if battle.set_up.goal == Goal.REACH and stock.danger * weights.HORIZON < me.wound:
        return  # all the ground that it gives must be won again
    blows, spare = _free_attacks(battle, notes, me, stock), me.points - cost(battle.rules, Act.DISENGAGE)
    disengages = blows > 0 and spare >= 0
    best = safest_place(battle, notes, me, stock, spare if disengages else me.points)
    if best.worth - (0.0 if disengages else blows * stock.caution) > place_here(me, stock).worth:
        _make(battle, me, Move(best.spot, best.worth, disengages), dice)


def _press_on(battle: Battle, notes: Notes, me: Fighter, stock: Stock, dice: Dice) -> None:
    """There is no shot, and no place near is any better: the way to one is longer than a turn."""
    quarry = quarry_of(battle, notes, me, stock)
    target, gap = battle.fighters[quarry.target], quarry.stand_off
    if distance(battle, me, target) <= gap + 1:
        gap = min(gap, clear_cm(battle))
    travel(battle, me, approach(battle, me, target, reach_of(battle, me, me.points), gap), dice)
