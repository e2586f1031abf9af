"""Taking an ability in place of the attack that its points would buy."""

import math

from rules.core.abilities import is_aimed, readiness
from rules.core.ability_records import LASTING, HeldAbility
from rules.core.action_table import cost
from rules.core.actions import act
from rules.core.codes import NOBODY, UNSET, Act, Effect, Refusal, Tactic, When
from rules.core.dice import Dice
from rules.core.geometry import span
from rules.core.situation import position
from rules.core.state import Action, Battle, Fighter
from rules.forecast.tactics import weights
from rules.forecast.tactics.clock import horizon
from rules.forecast.tactics.footwork import SHUFFLE_CM, approach, travel
from rules.forecast.tactics.harm import after_moving, after_spending, stance_of
from rules.forecast.tactics.moving import may_move
from rules.forecast.tactics.notes import Errand, Notes
from rules.forecast.tactics.places import appraise, place_here, reach_of
from rules.forecast.tactics.stock import Stock
from rules.forecast.tactics.targets import choose_attack, choose_pin
from rules.forecast.tactics.uses import ability_worth, worth_at


def _is_ready(battle: Battle, me: Fighter, ability: HeldAbility) -> bool:
    return ability.when == When.ACTION and readiness(battle, me, ability) == Refusal.ALLOWED


def _points_worth(battle: Battle, notes: Notes, me: Fighter, stock: Stock, spent: int, moves: bool) -> float:
    """The rest of the turn without abilities, once so many points and perhaps the move are gone."""
    own, stance = notes.fighter_notes[me.id], stance_of(battle, me, stock.engaged)
    if own.errand == Errand.DASH and me.points > 0:
        return notes.sides[me.side + 0].menace * (1 - spent / me.points)
    stance = after_moving(stance, spent, False) if moves else after_spending(stance, spent)
    attack = choose_attack(battle, notes, me, stock, stance)
    worth = attack.worth
    if worth == 0 and not moves and me.move_left > 0 and may_move(notes, me):
        # A guess at the attack that a move would open.
        can_attack = stance.points >= (
            cost(battle.rules, Act.MELEE) if own.style == Tactic.RUSH else own.least_points
        )
        worth = stock.lunging * min(stance.points / max(me.points, 1), 1.0) * can_attack
    may_pin = stock.is_patient and stock.best_pin * weights.PIN[me.side + 0] > worth * stock.rate
    if may_pin and stance.points >= cost(battle.rules, Act.SUPPRESS):
        if notes.sides[me.side + 0].standing > 1:
            pin = choose_pin(battle, notes, me, stock, stance).worth
            worth = max(worth, pin * weights.PIN[me.side + 0] / stock.rate)
    return worth + weights.SPARE_POINTS * own.menace * attack.spare / cost(battle.rules, Act.SUPPRESS)


def _kept_back(notes: Notes, me: Fighter, ability: HeldAbility) -> float:
    """What a use might be worth later, if there are fewer of them than turns to come."""
    if ability.uses == UNSET:
        return 0.0
    scarcity = max(1 - (ability.uses - ability.used) / horizon(notes), 0.0)
    return scarcity * weights.SCARCE * notes.fighter_notes[me.id].threat


def use_ability(battle: Battle, notes: Notes, me: Fighter, stock: Stock, dice: Dice) -> bool:
    """Take the one that gains most over other uses of its points, or move into range. True if it did."""
    own, here = notes.fighter_notes[me.id], position(me)
    move = me.move_left if may_move(notes, me) and not (stock.engaged or me.moved) else 0.0
    best, target, spot, most, whole = NOBODY, NOBODY, here, weights.LEAST_USE, -1.0
    for index, ability in enumerate(me.abilities):
        if ability.cost > me.points or own.taken_free >> index & 1 or not _is_ready(battle, me, ability):
            continue
        kept = _kept_back(notes, me, ability)
        for use in ability_worth(battle, notes, me, stock, ability, move):
            worth, there, moves = use.worth - kept, here, use.gap != UNSET
            if worth <= most:
                continue
            if moves or ability.cost > 0:
                whole = whole if whole >= 0 else _points_worth(battle, notes, me, stock, 0, False)
                worth -= max(whole - _points_worth(battle, notes, me, stock, ability.cost, moves), 0.0)
            if moves and worth > most:
                there = approach(battle, me, battle.fighters[use.target], move, use.gap)
                worth += worth_at(battle, notes, me, ability, use.target, there) - use.worth
                worse = place_here(me, stock).worth - appraise(battle, notes, me, stock, there).worth
                worth -= (
                    max(worse, 0.0) / (stock.rate * weights.NOW[me.side + 0]) if stock.is_patient else 0.0
                )
            if worth > most and (not moves or span(here, there) >= SHUFFLE_CM):
                best, target, spot, most = index, use.target, there, worth
    if best == NOBODY:
        return False
    if span(here, spot) > 0:
        travel(battle, me, spot, dice)
        return me.moved
    ability = me.abilities[best]
    if ability.effect == Effect.MODIFY and ability.turns == LASTING:
        notes.priced_at = UNSET
    own.taken_free |= (ability.cost == 0) << best
    act(
        battle,
        me,
        Action(Act.ABILITY, target if is_aimed(ability) else NOBODY, best, 0.0, 0.0, 0.0, 0.0),
        dice,
    )
    return True


def seek_use(battle: Battle, notes: Notes, me: Fighter, stock: Stock, dice: Dice) -> None:
    """For one with nobody to attack: go towards whoever its abilities could do most to."""
    target, gap, most = NOBODY, 0.0, weights.LEAST_USE
    for ability in me.abilities:
        if _is_ready(battle, me, ability):
            standing, moving = ability_worth(battle, notes, me, stock, ability, math.inf)
            if moving.worth > max(most, standing.worth):
                target, gap, most = moving.target, moving.gap, moving.worth
    if target != NOBODY:
        reach = reach_of(battle, me, me.points)
        travel(battle, me, approach(battle, me, battle.fighters[target], reach, gap), dice)
