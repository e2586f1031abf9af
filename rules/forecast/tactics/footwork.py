"""Where to stand, and getting there by legal moves."""

from rules.core.action_table import cost
from rules.core.actions import act
from rules.core.attack_rolls import cover_penalty, shot_check
from rules.core.codes import NO_WEAPON, NOBODY, Act, Layout, Outcome, Refusal, Shot
from rules.core.dice import Dice, passing_faces
from rules.core.ending import outcome
from rules.core.geometry import (
    Point,
    Stops,
    along,
    cover_between,
    covers_between,
    is_clear,
    is_nearer_than,
    is_on_table,
    is_walkable,
    nearest_point,
    span,
    to_millimetre,
)
from rules.core.movement import allowance, best_melee_weapon, move_refusal
from rules.core.routes import no_further, plan_route, walk
from rules.core.situation import Situation, is_adjacent, is_foe_beside, is_within_reach, position
from rules.core.state import Action, Arm, Battle, Fighter, is_active_foe, is_in_play, is_standing
from rules.core.weapons import damage, is_in_range
from rules.forecast.tactics.doorways import through_doors
from rules.forecast.tactics.harm import blow_harm
from rules.forecast.tactics.outlook import SLACK_CM, clear_cm, sprints

# Not worth calling a move.
SHUFFLE_CM = 0.05
# Tokens nearer than this overlap.
ELBOW_CM = 2.0
# With no map, how far behind its line a side may give ground, and how far aside.
ROOM_CM = 25.0
# What each point of one's own cover adds to a firing place.
SHELTER_WEIGHT = 0.5
# Eight headings as (cosine, sine), from straight on to straight back.
_HALF = 0.5**0.5
HEADINGS = (
    (1.0, 0.0),
    (_HALF, _HALF),
    (_HALF, -_HALF),
    (0.0, 1.0),
    (0.0, -1.0),
    (-_HALF, _HALF),
    (-_HALF, -_HALF),
    (-1.0, 0.0),
)


def can_act(battle: Battle, me: Fighter) -> bool:
    """Any step may end the fight, or draw a shot that sets off what does."""
    return is_standing(me) and outcome(battle) == Outcome.UNFINISHED


def go(battle: Battle, me: Fighter, kind: Act, point: Point, dice: Dice) -> bool:
    """Move, sprint or step there if the rules allow it, or as far as a door that it cannot yet open."""
    if not can_act(battle, me):
        return False
    if len(battle.ground.owners) > 0 and not is_walkable(battle, position(me), point):
        point = through_doors(battle, me, point, dice) if len(battle.shut) > 0 else point
        point = no_further(battle, position(me), point, allowance(battle.rules, me, kind))
    if me.points < cost(battle.rules, kind) or span(position(me), point) < SHUFFLE_CM:
        return False
    action = Action(kind, NOBODY, NO_WEAPON, point.x, point.y, 0.0, 0.0)
    if move_refusal(battle, me, action) != Refusal.ALLOWED:
        return False
    act(battle, me, action, dice)
    return True


def price_of_leaving(battle: Battle, me: Fighter) -> int:
    """The most wounds that one free attack could cost if it moved away now."""
    most = 0
    if not me.disengaged:
        for enemy in battle.fighters:
            if is_foe_beside(battle, me, enemy):
                weapon = best_melee_weapon(battle, enemy, me)
                if weapon != NO_WEAPON and blow_harm(battle, enemy, enemy.weapons[weapon], me) > 0:
                    most = max(most, damage(enemy, enemy.weapons[weapon]))
    return most


def leaving_harm(battle: Battle, me: Fighter) -> float:
    """The wounds to expect from free attacks if it moved away now."""
    harm = 0.0
    if not me.disengaged:
        for enemy in battle.fighters:
            if is_foe_beside(battle, me, enemy):
                weapon = best_melee_weapon(battle, enemy, me)
                if weapon != NO_WEAPON:
                    harm += blow_harm(battle, enemy, enemy.weapons[weapon], me)
    return harm


def _is_taken(battle: Battle, me: Fighter, point: Point) -> bool:
    """Nearness is asked first, as it is seldom so."""
    for other in battle.fighters:
        if is_nearer_than(position(other), point, ELBOW_CM) and other.id != me.id and is_in_play(other):
            return True
    return False


def _turned(centre: Point, point: Point, heading: tuple[float, float], cm: float) -> Point:
    """`cm` from `centre`, at that angle to the line from `centre` through `point`."""
    length = span(centre, point)
    across = (point.x - centre.x) / length if length > 0 else 1.0
    down = (point.y - centre.y) / length if length > 0 else 0.0
    cosine, sine = heading
    return Point(
        centre.x + (across * cosine - down * sine) * cm, centre.y + (across * sine + down * cosine) * cm
    )


def approach(battle: Battle, me: Fighter, other: Fighter, cm: float, gap: float) -> Point:
    """Where walking `cm` towards `other`, but no nearer than `gap`, ends. On a map it avoids other tokens."""
    here, goal = position(me), position(other)
    if battle.set_up.layout != Layout.MAP:
        away = span(here, goal)
        share = min(cm, away - max(gap, 0.0)) / away if away > max(gap, 0.0) else 0.0
        return Point(here.x + (goal.x - here.x) * share, here.y + (goal.y - here.y) * share)
    end = walk(battle, here, goal, cm, gap, Stops.PLAN).end
    if len(battle.shut) > 0 and span(end, goal) <= gap + SHUFFLE_CM and not is_clear(battle, end, goal):
        end = walk(battle, here, goal, cm, 0.0, Stops.WALK).end  # near enough, but for a door
    if len(battle.gaps) > 0 and end.x == here.x and end.y == here.y:
        end = _to_the_brink(battle, here, goal, min(cm, span(here, goal) - gap))
    if span(here, end) < SHUFFLE_CM or not _is_taken(battle, me, end):
        return end
    left = span(goal, end)
    beside = is_within_reach(battle, left)
    for heading in HEADINGS:
        spot = _turned(goal, end, heading, left) if beside else _turned(end, goal, heading, ELBOW_CM * 1.5)
        if (
            is_short_walk(battle, here, spot, cm)
            and not _is_taken(battle, me, spot)
            and (not beside or is_clear(battle, spot, goal))
        ):
            return spot
    return end


def _to_the_brink(battle: Battle, here: Point, goal: Point, cm: float) -> Point:
    """With no way over a gap, a shot may still cross it."""
    while cm > SLACK_CM and not is_walkable(battle, here, along(here, goal, cm + SHUFFLE_CM)):
        cm -= SLACK_CM
    return along(here, goal, cm) if cm > SLACK_CM else here


def is_short_walk(battle: Battle, here: Point, spot: Point, cm: float) -> bool:
    on_table = battle.set_up.layout != Layout.MAP or is_on_table(battle, spot)
    return on_table and span(here, spot) <= cm and is_walkable(battle, here, spot)


def close_in(battle: Battle, me: Fighter, other: Fighter, kind: Act, gap: float, dice: Dice) -> bool:
    cm = allowance(battle.rules, me, kind)
    if cm <= 0 or me.fired_heavy or me.points < cost(battle.rules, kind):
        return False
    return go(battle, me, kind, approach(battle, me, other, cm, gap), dice)


def travel(battle: Battle, me: Fighter, spot: Point, dice: Dice) -> None:
    """By the move, then by sprints and steps, for as far as the points go."""
    rules, kind = battle.rules, Act.MOVE
    left = plan_route(battle, position(me), spot).length
    if battle.set_up.layout == Layout.LINES and SHUFFLE_CM <= left <= me.move_left and not me.fired_heavy:
        # On open ground nothing else can refuse a move.
        act(battle, me, Action(Act.MOVE, NOBODY, NO_WEAPON, spot.x, spot.y, 0.0, 0.0), dice)
        return
    while left >= SHUFFLE_CM:
        if kind != Act.MOVE or me.move_left < SHUFFLE_CM:
            kind = (
                Act.SPRINT if me.points >= cost(rules, Act.SPRINT) and sprints(battle, me, left) else Act.STEP
            )
        cm = allowance(rules, me, kind)
        end = spot if left <= cm else walk(battle, position(me), spot, cm, 0.0, Stops.PLAN).end
        if not go(battle, me, kind, end, dice):
            return
        left, kind = left - cm, Act.STEP
        if len(battle.shut) > 0 and (me.x != end.x or me.y != end.y):  # a door cut it short
            left = plan_route(battle, position(me), spot).length


def _on_the_ground(battle: Battle, here: Point, spot: Point) -> Point:
    """The nearest place to `spot` that is on the table or, with no map, within the room that there is."""
    if battle.set_up.layout == Layout.MAP:
        return Point(min(max(spot.x, 0.0), battle.set_up.width), min(max(spot.y, 0.0), battle.set_up.height))
    depth, width = max(battle.set_up.distance / 2 + ROOM_CM, abs(here.x)), max(ROOM_CM, abs(here.y))
    return Point(min(max(spot.x, -depth), depth), min(max(spot.y, -width), width))


def back_off(battle: Battle, me: Fighter, danger: Point, cm: float) -> Point:
    """Up to `cm` farther from `danger`; where it stands if its back is to a wall."""
    here = position(me)
    behind = Point(2 * here.x - danger.x, 2 * here.y - danger.y)
    if battle.set_up.layout != Layout.MAP:
        return _on_the_ground(battle, here, _turned(here, behind, HEADINGS[0], cm))
    for heading in HEADINGS[:3]:
        spot = _on_the_ground(battle, here, _turned(here, behind, heading, cm))
        if is_walkable(battle, here, spot) and not _is_taken(battle, me, spot):
            return spot
    return here


def is_free(battle: Battle, me: Fighter, spot: Point) -> bool:
    return not _is_taken(battle, me, spot) and not _is_beside_foe(battle, me, spot)


def _is_beside_foe(battle: Battle, me: Fighter, point: Point) -> bool:
    for enemy in battle.fighters:
        if is_nearer_than(position(enemy), point, clear_cm(battle)) and is_active_foe(me, enemy):
            return True
    return False


def way_out(battle: Battle, me: Fighter, cm: float) -> Point:
    """Up to `cm` away from the enemies adjacent; where it stands if it is cornered."""
    here = position(me)
    for enemy in battle.fighters:
        if is_active_foe(me, enemy) and is_adjacent(battle, me, enemy):
            behind = Point(2 * me.x - enemy.x, 2 * me.y - enemy.y)
            for length in (cm, cm / 2):
                for heading in HEADINGS:
                    spot = _on_the_ground(battle, here, _turned(here, behind, heading, length))
                    if (
                        is_short_walk(battle, here, spot, cm + SHUFFLE_CM)
                        and is_clear(battle, spot, position(enemy))
                        and not _is_beside_foe(battle, me, spot)
                    ):
                        return spot
            break
    return here


def _place_worth(battle: Battle, me: Fighter, gun: Arm, target: Fighter, spot: Point) -> float:
    """How good a place on the map is to trade shots from."""
    goal = position(target)
    cm = to_millimetre(span(spot, goal))
    if not is_in_range(gun, cm) or not is_clear(battle, spot, goal):
        return 0.0
    cover, shelter = covers_between(battle, spot, goal)
    where = Situation(cm, cover, True)
    faces = passing_faces(shot_check(battle, me, gun, target, where, Shot.AIMED, 0))
    return faces * (1 + SHELTER_WEIGHT * cover_penalty(battle.rules, shelter))


def firing_place(battle: Battle, me: Fighter, gun: Arm, target: Fighter, gap: float) -> Point:
    """The best end for this turn's move: the better range band or, on a map, cover or a flank."""
    here, cm = position(me), me.move_left
    # A little short of where it would like to be is not worth a move.
    is_near = span(here, position(target)) <= gap + SLACK_CM and is_clear(battle, here, position(target))
    best = here if is_near else approach(battle, me, target, cm, gap)
    if battle.set_up.layout != Layout.MAP:
        return best
    most, now = _place_worth(battle, me, gun, target, best), _place_worth(battle, me, gun, target, here)
    if now > most:
        best, most = here, now
    if cover_between(battle, best, position(target)) > 0:
        spot = approach(battle, me, target, cm, clear_cm(battle) + SHUFFLE_CM)
        worth = _place_worth(battle, me, gun, target, spot)
        if worth > most or most == 0:
            best, most = spot, worth
    for shelter in battle.shelters:
        edge = nearest_point(shelter, here)
        if span(here, edge) > cm:
            continue
        middle = Point((shelter.left + shelter.right) / 2, (shelter.top + shelter.bottom) / 2)
        for spot in (edge, middle):
            if is_short_walk(battle, here, spot, cm):
                worth = _place_worth(battle, me, gun, target, spot)
                if worth > most and is_free(battle, me, spot):
                    best, most = spot, worth
    return best
