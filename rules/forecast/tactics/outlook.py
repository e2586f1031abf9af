"""One fighter against another on open ground: what each can do from each distance, now and in later turns."""

import math
from typing import NamedTuple

from rules.core.action_table import cost
from rules.core.codes import UNSET, Act, Cover, Layout, Tactic
from rules.core.geometry import Point, covers_between, is_clear, span
from rules.core.movement import allowance, best_melee_weapon, full_move
from rules.core.situation import cover_from, is_within_reach, position, situation
from rules.core.state import Arm, Battle, Fighter, has_heavy
from rules.core.turns import full_points
from rules.core.weapons import RANGE_BANDS, fires_on_the_move, is_gun
from rules.forecast.tactics import weights
from rules.forecast.tactics.guises import pose
from rules.forecast.tactics.harm import (
    EQUALS,
    Mark,
    Stance,
    after_moving,
    attack_on,
    details_of,
    fresh_stance,
    mark_of,
    question_now,
    zone_of,
)
from rules.forecast.tactics.notes import (
    FEW_KINDS,
    FEW_KINDS_ON_MAP,
    NEAR_CM,
    SETTINGS,
    Foe,
    Notes,
    Outlook,
    Topic,
    answer,
    cm_of,
    new_outlook,
    question,
    recall,
    remember,
    row_for,
    salted,
    step_of,
)
from rules.forecast.tactics.powers import ability_harm, ability_reach, hazard, serves_as_weapon

# How far inside its best range band a gun likes to be.
SLACK_CM = 1.0
# How far inside a band's edge a move ends.
MARGIN_CM = 0.1
# Small enough to settle only ties, in favour of the nearer target.
NEARNESS = 1e-5
# Tells an outlook of no harm from one that is not yet worked out.
TRIFLE = 1e-9
# Farther than these is weighed as these.
_MOST_MOVE = 31


class Lunge(NamedTuple):
    """Moving first, and then attacking."""

    harm: float
    gap: float  # the distance to attack from


class View(NamedTuple):
    """How two fighters stand to each other."""

    cm: float
    cover: int  # the other's
    shelter: int  # one's own
    sight: bool


def contact_cm(battle: Battle) -> float:
    """Safely adjacent."""
    return battle.rules.adjacent_cm * 0.9


def clear_cm(battle: Battle) -> float:
    """Safely not adjacent."""
    return battle.rules.adjacent_cm + 1


def stand_off(battle: Battle, weapon: Arm) -> float:
    """A little inside the range band that has no penalty."""
    if not is_gun(weapon):
        return contact_cm(battle)
    return max(weapon.range * RANGE_BANDS[0] - SLACK_CM, min(clear_cm(battle), weapon.range - SLACK_CM))


def view_from(battle: Battle, me: Fighter, spot: Point, foe: Fighter) -> View:
    there = position(foe)
    if battle.set_up.layout != Layout.MAP:
        return View(span(spot, there), foe.cover + 0, me.cover + 0, True)
    if not is_clear(battle, spot, there):
        return View(span(spot, there), 0, 0, False)
    cover, shelter = covers_between(battle, spot, there)
    return View(span(spot, there), cover, shelter, True)


def seen(notes: Notes, foe: Foe) -> Outlook:
    """From where the fighter that is up last took stock."""
    return notes.outlooks[foe.at]


def view_of(battle: Battle, me: Fighter, foe: Fighter) -> View:
    """From where it stands. At the table the GM may have measured it."""
    if len(me.measures) > 0 or battle.set_up.layout == Layout.TAPE:
        cm, cover, sight = situation(battle, me, foe)
        return View(cm, cover + 0, cover_from(battle, foe, me) + 0, sight)
    return view_from(battle, me, position(me), foe)


def stride(battle: Battle, notes: Notes, me: Fighter) -> float:
    return 0.0 if notes.fighter_notes[me.id].style == Tactic.HOLD else full_move(battle.rules, me)


def usual_cover(battle: Battle, fighter: Fighter) -> int:
    return Cover.LIGHT.value if battle.set_up.layout == Layout.MAP else fighter.cover + 0


def unhurt(target: Fighter, cover: int) -> Mark:
    return mark_of(target.max_wound, cover, EQUALS)


def _ask(notes: Notes, topic: Topic, me: Fighter, other: Fighter, details: int) -> int:
    return question(topic, notes.fighter_notes[me.id].kind, notes.fighter_notes[other.id].kind, details)


def points_to_cover(battle: Battle, me: Fighter, cm: float) -> int:
    """The fewest points of sprints and steps that go so far. Very many if none do."""
    rules, points = battle.rules, 0
    sprint, sprint_cost = allowance(rules, me, Act.SPRINT), cost(rules, Act.SPRINT)
    while cm > 0 and points <= full_points(me):
        if sprints(battle, me, cm):
            cm, points = cm - sprint, points + sprint_cost
        else:
            cm, points = cm - rules.step_cm, points + cost(rules, Act.STEP)
    return points


def sprints(battle: Battle, me: Fighter, cm: float) -> bool:
    """Whether a sprint covers more of `cm` than steps would for the same points."""
    rules = battle.rules
    steps = max(cost(rules, Act.SPRINT) - 1, 0) // cost(rules, Act.STEP) * rules.step_cm
    return cm > steps and allowance(rules, me, Act.SPRINT) > steps


def _find_lunge(
    battle: Battle,
    notes: Notes,
    me: Fighter,
    target: Fighter,
    cm: float,
    move: float,
    stance: Stance,
    mark: Mark,
) -> tuple[float, float]:
    most, best = 0.0, cm
    for weapon in me.weapons:
        if not fires_on_the_move(weapon):
            continue
        for band in RANGE_BANDS:
            gap = min(weapon.range * band - MARGIN_CM, cm) if is_gun(weapon) else contact_cm(battle)
            spent = points_to_cover(battle, me, cm - gap - move)
            if stance.engaged:
                if not is_gun(weapon):
                    break
                gap = clear_cm(battle)
                spent = cost(battle.rules, Act.DISENGAGE) if best_melee_weapon(battle, target, me) >= 0 else 0
                spent = spent if stance.points - spent >= cost(battle.rules, Act.AIMED) else 0
            if spent < stance.points and gap >= 0:
                moved = after_moving(stance, spent, is_within_reach(battle, gap))
                harm = attack_on(battle, notes, me, target, gap, moved, mark).worth
                if harm > most or (harm == most and gap > best):
                    most, best = harm, gap
            if not is_gun(weapon) or gap == cm or stance.engaged:
                break
    return most, best


def lunge_at(
    battle: Battle,
    notes: Notes,
    me: Fighter,
    target: Fighter,
    cm: float,
    move: float,
    stance: Stance,
    mark: Mark,
) -> Lunge:
    """The most harm that it can do after moving up to `move`, and sprinting or stepping on if that pays."""
    away, steps = step_of(cm), min(int(move), _MOST_MOVE)
    asked = question_now(
        battle, notes, Topic.LUNGE, me, target, details_of(stance, mark) << 13 | away << 5 | steps
    )
    if len(battle.conditions) > 0:
        asked = salted(asked, me.boosts.points << 40)
    slot = recall(notes, asked)
    if slot == UNSET:
        found = _find_lunge(battle, notes, me, target, cm_of(away), float(steps), stance, mark)
        slot = remember(notes, asked, found)
    harm, gap = answer(notes, slot)
    return Lunge(harm, gap)


def turn_harms(
    battle: Battle, notes: Notes, me: Fighter, target: Fighter, cm: float, cover: int
) -> tuple[float, float]:
    """What a whole turn begun `cm` away does to an unhurt target: from there, and if it moves first."""
    asked = _ask(notes, Topic.TURN, me, target, int(cm) << 2 | cover)
    slot = recall(notes, asked) if cm == int(cm) else UNSET
    if slot != UNSET:
        return answer(notes, slot)
    stance, mark = fresh_stance(me, is_within_reach(battle, cm), False), unhurt(target, cover)
    standing = attack_on(battle, notes, me, target, cm, stance, mark).worth
    lunging = _find_lunge(battle, notes, me, target, cm, stride(battle, notes, me), stance, mark)[0]
    if cm == int(cm):
        remember(notes, asked, (standing, lunging))
    return standing, lunging


def best_range(battle: Battle, notes: Notes, me: Fighter, target: Fighter, cover: int) -> Lunge:
    """The most harm of a whole turn, and the farthest place for it. On a map, cover can be walked round."""
    cover = Cover.NONE.value if battle.set_up.layout == Layout.MAP else cover
    asked = _ask(notes, Topic.BEST_RANGE, me, target, cover)
    slot = recall(notes, asked)
    if slot == UNSET:
        most, best = 0.0, contact_cm(battle)
        pose(battle, notes, me, target, 1)
        for weapon in me.weapons:
            gap = stand_off(battle, weapon)
            stance = fresh_stance(me, is_within_reach(battle, gap), False)
            harm = attack_on(battle, notes, me, target, gap, stance, unhurt(target, cover)).worth
            if harm > most or (harm == most and gap > best):
                most, best = harm, gap
        for ability in me.abilities:
            gap = max(ability_reach(ability) - SLACK_CM, contact_cm(battle))
            harm = ability_harm(battle, me, target, gap, 0.0) if serves_as_weapon(ability) else 0.0
            if harm > most or (harm == most > 0 and gap > best):
                most, best = harm, gap
        pose(battle, notes, me, target, -1)
        slot = remember(notes, asked, (most, best))
    harm, gap = answer(notes, slot)
    return Lunge(harm, gap)


def harm_from(battle: Battle, notes: Notes, me: Fighter, target: Fighter, cm: float) -> float:
    """A rough `prospect`: its best harm, less for each move that it is away from that."""
    best = best_range(battle, notes, me, target, usual_cover(battle, target))
    return best.harm / (1 + max(cm - best.gap, 0.0) / max(stride(battle, notes, me), 1.0))


def prospect(
    battle: Battle,
    notes: Notes,
    me: Fighter,
    target: Fighter,
    cm: float,
    cover: int,
    sight: bool,
    later: float,
) -> float:
    """Harm a turn: the next turn's, mixed with a share of `later` ones, in which it has come nearer."""
    move, best = stride(battle, notes, me), best_range(battle, notes, me, target, cover)
    if sight:
        now, lunging = turn_harms(battle, notes, me, target, cm, cover)
        if move > 0:
            now = max(now, lunging * (weights.BREAKING_AWAY if is_within_reach(battle, cm) else 1.0))
    else:
        stance = after_moving(fresh_stance(me, False, False), 0, False)
        away = max(cm, clear_cm(battle))
        now = _find_lunge(battle, notes, me, target, away, move / 2, stance, unhurt(target, cover))[0]
        now *= weights.BLIND if move > 0 else 0.0
    if len(me.abilities) > 0:
        now = max(now, ability_harm(battle, me, target, cm, move) * (1.0 if sight else weights.BLIND))
    if move == 0:
        if notes.fighter_notes[me.id].style == Tactic.HOLD or full_points(me) == 0:
            return now
        move = max(battle.rules.step_cm, 1.0)  # it has lost its move, but not its feet
    walk = max(cm - best.gap, 0.0) + (0.0 if sight else move)
    turns = (walk if has_heavy(me) else max(walk - move, 0.0) + weights.LAST_MOVE * walk) / move
    return now * (1 - later) + later * max(best.harm / (1 + weights.DELAY * turns), now)


def _find_outlook(battle: Battle, notes: Notes, me: Fighter, foe: Fighter, view: View, at: int) -> None:
    cm, found = cm_of(step_of(view.cm)), new_outlook(notes, at)
    pose(battle, notes, me, foe, 1)
    theirs = prospect(battle, notes, foe, me, cm, view.shelter, view.sight, weights.THEIR_LATER_TURNS)
    wanted = best_range(battle, notes, foe, me, view.shelter)
    # The better a mark I am, the more of its fire I draw from my allies.
    found.theirs = TRIFLE + theirs * (1 + weights.CONSPICUOUS * (theirs / max(wanted.harm, TRIFLE) - 1))
    found.theirs += hazard(battle, foe, me, cm) if view.sight else 0.0
    # The foe moves before my next turn: towards its own best range, unless it is a heavy gun.
    comes = min(stride(battle, notes, foe), max(cm - max(wanted.gap, clear_cm(battle)), 0.0))
    later, drift = weights.MY_LATER_TURNS, weights.DRIFT
    mine = prospect(battle, notes, me, foe, cm, view.cover, view.sight, later)
    if comes > 0 and wanted.harm > 0 and not has_heavy(foe):
        mine += drift * (prospect(battle, notes, me, foe, cm - comes, view.cover, view.sight, later) - mine)
    found.mine = mine * (1 - cm * NEARNESS)
    stance = fresh_stance(me, is_within_reach(battle, cm), False)
    sight = (1 - cm * NEARNESS) * view.sight
    standing, found.lunging = turn_harms(battle, notes, me, foe, cm, view.cover)
    found.standing = standing * sight
    found.felling = (
        attack_on(battle, notes, me, foe, cm, stance, mark_of(1, view.cover, EQUALS)).worth * sight
    )
    _, found.cover, found.shelter, found.sight = view
    found.zone, found.keen = zone_of(battle, me, cm), math.inf
    pose(battle, notes, me, foe, -1)


def _short_cut(battle: Battle, notes: Notes, kind: int, other_kind: int, view: View) -> int:
    """A place in `row_of_pair`, or UNSET where it has none."""
    if battle.set_up.layout == Layout.MAP and notes.kinds <= FEW_KINDS_ON_MAP:
        setting = (1 + 3 * view.cover + view.shelter) * view.sight
        is_told = view.sight or view.cover + view.shelter == 0  # only a measure gives cover out of sight
        return (kind * FEW_KINDS_ON_MAP + other_kind) * SETTINGS + setting if is_told else UNSET
    # In lines everyone keeps its cover, so the two kinds say it all.
    in_lines = battle.set_up.layout == Layout.LINES and notes.kinds <= FEW_KINDS
    return kind * FEW_KINDS + other_kind if in_lines else UNSET


def outlook_row(battle: Battle, notes: Notes, me: Fighter, foe: Fighter, view: View) -> int:
    """Where the outlooks are for this cover and sight, at every distance."""
    kind, other_kind = notes.fighter_notes[me.id].kind, notes.fighter_notes[foe.id].kind
    pair = _short_cut(battle, notes, kind, other_kind, view)
    if pair != UNSET and notes.row_of_pair[pair] > 0:
        return notes.row_of_pair[pair]
    setting = (view.cover << 2 | view.shelter) << 1 | view.sight
    row = row_for(notes, question(Topic.OUTLOOK, kind, other_kind, setting))
    if pair != UNSET:
        notes.row_of_pair[pair] = row
    return row


def outlook(battle: Battle, notes: Notes, me: Fighter, foe: Fighter, view: View, row: int) -> Outlook:
    at = row + step_of(view.cm)
    if notes.outlooks[at].theirs == 0:
        _find_outlook(battle, notes, me, foe, view, at)
    return notes.outlooks[at]


def find_moves(battle: Battle, notes: Notes, me: Fighter, foe: Fighter, view: View, row: int) -> None:
    """Try every distance within one move, as if the two were alone."""
    pose(battle, notes, me, foe, 1)
    now, reach = step_of(view.cm), int(stride(battle, notes, me))
    floor = weights.WARY * best_range(battle, notes, foe, me, view.shelter).harm + 1e-3
    keenest = wariest = now - reach
    most = best = 0.0
    for offset in range(2 * reach + 1 if now <= NEAR_CM else 0):  # the shortest moves first
        cm = now + (offset + 1) // 2 * (1 if offset % 2 else -1)
        if max(int(battle.rules.adjacent_cm), 1) <= cm <= NEAR_CM:
            there = outlook(
                battle, notes, me, foe, View(float(cm), view.cover, view.shelter, view.sight), row
            )
            wary = there.mine / (there.theirs + floor)
            keen = there.mine / (there.theirs + floor * weights.KEEN)
            if wary > best:
                wariest, best = cm, wary * (1 + weights.WORTHWHILE)
            if keen > most:
                keenest, most = cm, keen * (1 + weights.WORTHWHILE)
    here = outlook(battle, notes, me, foe, view, row)
    here.keen, here.wary = float(keenest - now), float(wariest - now)
    pose(battle, notes, me, foe, -1)
