"""Playing for a place: whether to fight it out, who goes, and how fast."""

import math

from rules.core.action_table import cost
from rules.core.codes import NO_WEAPON, NOBODY, Act, Goal, Layout, Side, Status, Tactic
from rules.core.dice import Dice
from rules.core.geometry import Point, span
from rules.core.movement import full_move
from rules.core.objectives import is_at_place, must_arrive, operate_check
from rules.core.routes import plan_route
from rules.core.situation import position
from rules.core.state import Battle, Fighter, has_heavy, is_active_foe, is_doll, is_standing
from rules.core.turns import full_points
from rules.forecast.tactics import weights
from rules.forecast.tactics.clock import NEVER, is_hurried, rounds_left, rounds_to_win
from rules.forecast.tactics.footwork import price_of_leaving, travel
from rules.forecast.tactics.harm import chance
from rules.forecast.tactics.notes import Errand, Notes
from rules.forecast.tactics.outlook import harm_from
from rules.forecast.tactics.places import reach_of
from rules.forecast.tactics.prices import update_prices
from rules.forecast.tactics.stock import is_stalling
from rules.forecast.tactics.support import attempt

# How far inside the place's edge a walk ends.
INSIDE_CM = 0.25
# Where walls are in the way, this many points along each side of the place are tried.
GRID = 3


def _inside(low: float, high: float, size: float) -> tuple[float, float]:
    """Of one side of the place. A `size` above 0 is the table's."""
    low, high = (max(low, 0.0), min(high, size)) if size > 0 else (low, high)
    margin = min(INSIDE_CM, (high - low) / 2)
    return low + margin, high - margin


def _find_way(battle: Battle, here: Point) -> tuple[Point, float]:
    set_up, on_map = battle.set_up, battle.set_up.layout == Layout.MAP
    left, right = _inside(set_up.goal_left, set_up.goal_right, set_up.width * on_map)
    top, bottom = _inside(set_up.goal_top, set_up.goal_bottom, set_up.height * on_map)
    best = Point(min(max(here.x, left), right), min(max(here.y, top), bottom))
    least = plan_route(battle, here, best).length
    for cell in range(GRID * GRID if least > span(here, best) else 0):
        across, down = cell % GRID / (GRID - 1), cell // GRID / (GRID - 1)
        spot = Point(left + (right - left) * across, top + (bottom - top) * down)
        length = plan_route(battle, here, spot).length if span(here, spot) < least else math.inf
        if length < least:
            best, least = spot, length
    return best, least


def _walk(battle: Battle, notes: Notes, me: Fighter) -> float:
    """To the place, in cm; infinite if there is no way. It notes where that walk ends."""
    if is_at_place(battle, me):
        return 0.0
    way = notes.fighter_notes[me.id].way
    if way.from_x != me.x or way.from_y != me.y:
        spot, way.cm = _find_way(battle, position(me))
        way.from_x, way.from_y, way.x, way.y = me.x, me.y, spot.x, spot.y
    return way.cm


def pace_of(battle: Battle, me: Fighter) -> float:
    """How far a whole turn takes it."""
    running = reach_of(battle, me, full_points(me)) - me.move_left + full_move(battle.rules, me)
    return 0.0 if me.tactic == Tactic.HOLD else running


def _turns_for(battle: Battle, me: Fighter, cm: float) -> float:
    return min(cm / max(pace_of(battle, me), 1e-9), NEVER) if cm > 0 else 0.0


def _wait(battle: Battle, fighter: Fighter) -> int:
    """The rounds until its next turn."""
    if fighter.status == Status.WAITING:
        return max(fighter.arrives - battle.round, 1)
    return 1 if fighter.last_round == battle.round and fighter.id != battle.current else 0


def _fire_on(battle: Battle, notes: Notes, goer: Fighter) -> tuple[float, float]:
    """What all the enemies can do to it in a round: where it is, and where its walk ends."""
    here = end = position(goer)
    if _walk(battle, notes, goer) > 0:
        end = Point(notes.fighter_notes[goer.id].way.x, notes.fighter_notes[goer.id].way.y)
    now = then = 0.0
    for enemy in battle.fighters:
        if is_active_foe(goer, enemy):
            now += harm_from(battle, notes, enemy, goer, span(here, position(enemy)))
            then += harm_from(battle, notes, enemy, goer, span(end, position(enemy)))
    return now, then


def _fire_to_come(battle: Battle, notes: Notes) -> float:
    """Of the enemies who are due, or on call."""
    fire = 0.0
    for enemy in battle.fighters:
        if enemy.side == Side.ENEMIES and enemy.status == Status.WAITING:
            fire += notes.fighter_notes[enemy.id].threat
    return fire


def _is_wiser(
    battle: Battle, notes: Notes, goer: Fighter, rounds: float, wounds: float, share: float
) -> bool:
    """To go now, than to thin the enemy's fire for as long as time allows. `wounds` must not all be lost."""
    if is_stalling(battle, notes):
        return True
    now, then = _fire_on(battle, notes, goer)
    drawn = max(rounds - 0.5, 0.5) * (now + 2 * then) / 3
    fighting = rounds_to_win(battle, notes)
    spare = min(max(rounds_left(battle) - rounds, 0.0), fighting)
    fire = max(now, then / 2)
    if is_hurried(battle, notes):  # it will have to go anyway, and had better before more of them come
        fire += weights.COMING * _fire_to_come(battle, notes)
    return drawn * (1 + weights.VITAL * drawn / wounds) <= share * fire * (fighting - spare / 2)


def _is_in_time(battle: Battle, notes: Notes, rounds: float) -> bool:
    """Or at least nearer to it than winning by force."""
    return rounds < NEVER and rounds <= max(rounds_left(battle), rounds_to_win(battle, notes))


def _run_or_fight(battle: Battle, notes: Notes, me: Fighter) -> int:
    """The slowest sets the pace, or else the limit, and the others shoot with the time that they have."""
    rounds, slowest, ward = 0.0, me.id, NOBODY
    for other in battle.fighters:
        if must_arrive(other) and not (is_standing(other) and is_at_place(battle, other)):
            turns = _turns_for(battle, other, _walk(battle, notes, other))
            needs = float(max(math.ceil(turns), 1) + _wait(battle, other))
            if needs > rounds:
                rounds, slowest = needs, other.id
            ward = other.id if other.is_protected else ward
    if not must_arrive(me) or not _is_in_time(battle, notes, rounds):
        return Errand.NONE.value
    goer, cm = battle.fighters[slowest if ward == NOBODY else ward], _walk(battle, notes, me)
    wounds = NEVER if ward == NOBODY else float(goer.wound)
    if _is_wiser(battle, notes, goer, rounds, wounds, weights.RUNNING):
        today = cm - (rounds - 1) * pace_of(battle, me)
    elif is_hurried(battle, notes):
        today = cm + weights.SPARE_CM * (cm > 0) - (rounds_left(battle) - 1) * pace_of(battle, me)
        if today <= -pace_of(battle, me):  # whatever it does now, it can still be there
            return Errand.NONE.value
        if today <= 0:
            return Errand.STAND.value
    else:
        return Errand.NONE.value
    is_free = today <= 0 or (today <= me.move_left and not has_heavy(me))
    return Errand.FIGHT_ON_THE_WAY.value if is_free else Errand.DASH.value


def skill_of(battle: Battle, me: Fighter) -> float:
    """The successes of a turn at the device."""
    if not (is_doll(me) and is_standing(me)):
        return 0.0
    return chance(operate_check(battle, me)) * (full_points(me) // cost(battle.rules, Act.OPERATE))


def _turns_lost(battle: Battle, notes: Notes, me: Fighter) -> float:
    """Before it is at work. Its last move leaves it all its points."""
    cm = _walk(battle, notes, me)
    last = 0.0 if me.tactic == Tactic.HOLD else full_move(battle.rules, me)
    return _turns_for(battle, me, cm - last)


def _work_or_cover(battle: Battle, notes: Notes, me: Fighter) -> int:
    """The quickest goes, and so does anyone else who would be there in time to be of real help."""
    needed, soonest, best, quickest = battle.set_up.goal_successes - battle.successes, NEVER, 0.0, me.id
    for doll in battle.fighters:
        skill = skill_of(battle, doll)
        done = _turns_lost(battle, notes, doll) + needed / skill if skill > 0 else NEVER
        if done < soonest:
            soonest, best, quickest = done, skill, doll.id
    least = 0.0 if soonest + 1 > rounds_left(battle) else weights.HELPER * best
    work, hands, wounds, goes = float(needed), 1e-9, 0.0, False
    for doll in battle.fighters:
        skill = skill_of(battle, doll)
        if skill > least and _turns_lost(battle, notes, doll) < soonest < NEVER:
            work, hands = work + skill * _turns_lost(battle, notes, doll), hands + skill
            wounds, goes = wounds + doll.wound, goes or doll.id == me.id
    rounds = work / hands
    if not goes or not _is_in_time(battle, notes, rounds):
        return Errand.NONE.value
    is_due = rounds * weights.BAD_LUCK + 1 > rounds_left(battle) and is_hurried(battle, notes)
    if is_due or _is_wiser(battle, notes, battle.fighters[quickest], rounds, wounds, weights.WORKING):
        return Errand.DASH.value
    return Errand.NONE.value


def choose_errand(battle: Battle, notes: Notes, me: Fighter) -> int:
    """An `Errand`, for one of the party in a fight that has a place."""
    update_prices(battle, notes)
    if battle.set_up.goal == Goal.REACH:
        return _run_or_fight(battle, notes, me)
    return _work_or_cover(battle, notes, me)


def run_errand(battle: Battle, notes: Notes, me: Fighter, dice: Dice) -> None:
    """As far towards the place as its points go, and there to work."""
    if notes.fighter_notes[me.id].errand == Errand.STAND:
        return
    if 0 < _walk(battle, notes, me) < math.inf and me.tactic != Tactic.HOLD and not me.fired_heavy:
        way, spare = notes.fighter_notes[me.id].way, me.points - cost(battle.rules, Act.DISENGAGE)
        # It would rather take a blow than be late.
        due = max(way.cm - (rounds_left(battle) - 1) * pace_of(battle, me), 0.0)
        if price_of_leaving(battle, me) > 0 and reach_of(battle, me, max(spare, 0)) > due:
            attempt(battle, me, Act.DISENGAGE, NOBODY, NO_WEAPON, dice)
        must_go = due > 0 or notes.fighter_notes[me.id].errand == Errand.DASH
        if must_go or price_of_leaving(battle, me) == 0:
            travel(battle, me, Point(way.x, way.y), dice)
    while battle.set_up.goal == Goal.OPERATE and attempt(battle, me, Act.OPERATE, NOBODY, NO_WEAPON, dice):
        pass
