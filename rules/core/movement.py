"""Moves, sprints and steps (§1-3), and the attacks that they draw."""

import math

from rules.core.attack_rolls import melee_check, penetration_check
from rules.core.attacks import open_fire, shoot, shot_refusal, strike
from rules.core.codes import NO_WEAPON, NOBODY, UNSET, Act, Choice, Event, Layout, Refusal, Shot
from rules.core.dice import Dice, passing_faces
from rules.core.geometry import TOLERANCE, Point, is_clear, is_on_table, span, to_millimetre
from rules.core.routes import route
from rules.core.situation import (
    is_adjacent,
    is_foe_beside,
    is_within_reach,
    may_touch_foe,
    opening_distance,
    outdate_measures,
    position,
)
from rules.core.state import Action, Battle, Fighter, Rules, has_supercharger, is_active_foe, is_standing
from rules.core.stealth import has_detected, notice_adjacent
from rules.core.weapons import damage, is_gun


def full_move(rules: Rules, fighter: Fighter) -> float:
    return max(fighter.grace * rules.move_per_grace + fighter.boosts.move, 0.0)


def allowance(rules: Rules, fighter: Fighter, kind: Act) -> float:
    """How far this move, sprint or step may go now."""
    if kind == Act.MOVE:
        return fighter.move_left
    return fighter.grace * rules.sprint_per_grace if kind == Act.SPRINT else rules.step_cm


def move_length(battle: Battle, mover: Fighter, action: Action) -> float:
    """On a map, the shortest walk round the walls; infinite if there is none."""
    if battle.set_up.layout == Layout.TAPE:
        return action.cm if action.cm > 0 else allowance(battle.rules, mover, action.kind)
    return route(battle, position(mover), Point(action.x, action.y)).length


def move_refusal(battle: Battle, mover: Fighter, action: Action) -> Refusal:
    """§2-1. Ours: a heavy weapon rules out moving in the same turn, in either order."""
    if mover.fired_heavy:
        return Refusal.HEAVY_FIRED
    if action.kind == Act.MOVE and mover.move_left <= 0:
        return Refusal.ALREADY_MOVED
    if battle.set_up.layout == Layout.MAP and not is_on_table(battle, Point(action.x, action.y)):
        return Refusal.OFF_TABLE
    length = move_length(battle, mover, action)
    if length == math.inf:
        return Refusal.NO_ROUTE
    # A move that reads as the full allowance on a tape is within it.
    if min(length, to_millimetre(length)) > allowance(battle.rules, mover, action.kind) + TOLERANCE:
        return Refusal.TOO_FAR
    return Refusal.ALLOWED


def move(battle: Battle, mover: Fighter, action: Action, dice: Dice) -> None:
    """A mover dropped by a free attack falls where it stood. Ours: any movement unmounts."""
    length = move_length(battle, mover, action)
    if length == math.inf:  # the GM let it through a wall
        length = span(position(mover), Point(action.x, action.y))
    if not mover.disengaged and may_touch_foe(battle, mover):
        _draw_free_attacks(battle, mover, action, dice)
    if not is_standing(mover):
        return
    if action.kind == Act.MOVE:
        # A supercharger lets the move be split around other actions. Ours: at no slot.
        mover.move_left = max(mover.move_left - length, 0.0) if has_supercharger(mover) else 0.0
    mover.moved = True
    mover.mounted = False
    _note_opening_contact(battle, mover, dice)
    outdate_measures(battle, mover)
    if battle.set_up.layout != Layout.TAPE:
        mover.x, mover.y = action.x, action.y
    else:
        mover.advance += min(max(action.x, -length), length)
        if action.target != NOBODY:
            dice.measure(mover.id, action.target, action.gap)
    dice.tell(Event.MOVED, mover.id, NOBODY, to_millimetre(length))
    notice_adjacent(battle, mover, dice)
    _draw_overwatch(battle, mover, dice)


def _note_opening_contact(battle: Battle, mover: Fighter, dice: Dice) -> None:
    """Enemies that are adjacent by the opening distance alone need a measure, or no move could part them."""
    if battle.set_up.layout == Layout.TAPE:
        for other in battle.fighters:
            cm = opening_distance(battle, mover, other)
            if other.side != mover.side and is_within_reach(battle, cm) and is_adjacent(battle, mover, other):
                dice.measure(mover.id, other.id, cm)


def best_melee_weapon(battle: Battle, attacker: Fighter, target: Fighter) -> int:
    """The index of the carried melee weapon likeliest to hurt `target`, or NO_WEAPON. Hands do not count."""
    best, most = NO_WEAPON, -1
    for index, weapon in enumerate(attacker.weapons):
        if not is_gun(weapon) and not weapon.unarmed:
            harm = (
                passing_faces(melee_check(battle, attacker, weapon, target))
                * passing_faces(penetration_check(battle, attacker, weapon, target))
                * damage(attacker, weapon)
            )
            if harm > most:
                best, most = index, harm
    return best


def _ends_beside(battle: Battle, action: Action, other: Fighter) -> bool:
    if battle.set_up.layout == Layout.TAPE:
        return action.target == other.id and is_within_reach(battle, action.gap)
    end = Point(action.x, action.y)
    gap = to_millimetre(span(end, position(other)))
    return is_within_reach(battle, gap) and is_clear(battle, end, position(other))


def _draw_free_attacks(battle: Battle, mover: Fighter, action: Action, dice: Dice) -> None:
    """Ours: leaving an adjacent enemy who carries a melee weapon gives it one free attack."""
    for enemy in battle.fighters:
        if not is_foe_beside(battle, mover, enemy):
            continue
        usual = best_melee_weapon(battle, enemy, mover)
        if usual != NO_WEAPON and is_standing(mover) and not _ends_beside(battle, action, enemy):
            chosen = dice.choose(Choice.FREE_ATTACK, enemy.id, mover.id, usual)
            if chosen != NO_WEAPON:
                dice.tell(Event.FREE_ATTACK, enemy.id, mover.id, float(chosen))
                strike(battle, enemy, enemy.weapons[chosen], mover, dice)


def _draw_overwatch(battle: Battle, mover: Fighter, dice: Dice) -> None:
    """Ours: one shot at a detected enemy that moves, taken where that move ends."""
    for watcher in battle.fighters:
        if watcher.overwatch_shots == 0 or not is_active_foe(mover, watcher):
            continue
        if not (is_standing(mover) and has_detected(watcher, mover)):
            continue
        gun = watcher.weapons[watcher.overwatch_weapon]
        dice.measure(watcher.id, mover.id, float(UNSET))
        if (
            shot_refusal(battle, watcher, gun, mover) == Refusal.ALLOWED
            and dice.choose(Choice.OVERWATCH, watcher.id, mover.id, 1) == 1
        ):
            watcher.overwatch_shots -= 1
            dice.tell(Event.OVERWATCH_SHOT, watcher.id, mover.id, float(watcher.overwatch_weapon))
            open_fire(battle, watcher, gun)
            shoot(battle, watcher, gun, mover, Shot.OVERWATCH, 0, dice)
