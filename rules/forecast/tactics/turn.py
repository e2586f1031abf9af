"""One fighter's turn. Guns fire before they move where they can, because moving first costs a penalty."""

from rules.core.action_table import cost
from rules.core.actions import act
from rules.core.codes import NO_WEAPON, NOBODY, Act, Goal, Kind, Layout, Outcome, Side, Tactic
from rules.core.dice import Dice
from rules.core.ending import outcome
from rules.core.geometry import span
from rules.core.legality import has_snapshot_left
from rules.core.movement import full_move
from rules.core.situation import distance, has_sight, is_adjacent, is_engaged, position
from rules.core.state import Action, Battle, Fighter, has_heavy, is_doll, is_standing
from rules.core.stealth import has_detected
from rules.core.weapons import is_gun, range_penalty
from rules.forecast.tactics.footwork import (
    SHUFFLE_CM,
    close_in,
    firing_place,
    go,
    price_of_leaving,
    way_out,
    worth_from,
)
from rules.forecast.tactics.harm import Attack, best_attack
from rules.forecast.tactics.quarry import SLACK_CM, Quarry, choose_quarry, clear_cm, contact_cm
from rules.forecast.tactics.support import (
    attempt,
    casualty,
    dash,
    has_ally_to_cover,
    hurry_to,
    pin_down,
    rescue,
    search,
    sees_foe,
    spend_the_rest,
)

# A guard that nobody has hurt waits this long for the enemy to come to it.
PATIENT_ROUNDS = 2
# A heavy weapon gives up a turn of fire to move when its burst is worth less than this.
FEEBLE = 0.25


def take_turn(battle: Battle, me: Fighter, dice: Dice) -> None:
    """Play the rest of `me`'s turn by its tactic. It stops as soon as the fight is decided."""
    if me.tactic == Tactic.SUPPORT:
        patient = casualty(battle, me)
        if patient != NOBODY:
            rescue(battle, me, battle.fighters[patient], dice)
    elif me.tactic == Tactic.SUPPRESS and has_ally_to_cover(battle, me):
        pin_down(battle, me, dice)
    if not is_standing(me):
        return
    attack = best_attack(battle, me)
    while attack.worth == 0 and not sees_foe(battle, me) and search(battle, me, dice):
        attack = best_attack(battle, me)
    if me.tactic != Tactic.HOLD and me.move_left > 0 and _move_first(battle, me, attack, dice):
        if not is_standing(me):
            return
        attack = best_attack(battle, me)
    attacked, last = attack.worth > 0, attack
    while attack.worth > 0:
        last, target = attack, battle.fighters[attack.target]
        _attack(battle, me, attack, dice)
        if not is_standing(target) and outcome(battle) != Outcome.UNFINISHED:
            return
        if me.points == 0:
            break
        again = me.points >= cost(battle.rules, attack.kind) and has_snapshot_left(battle.rules, me)
        if not (again and is_standing(target)):
            attack = best_attack(battle, me)
    if me.tactic != Tactic.HOLD and not me.fired_heavy:
        _move_after(battle, me, last, dice)
    if is_standing(me):
        spend_the_rest(battle, me, attacked, dice)


def _attack(battle: Battle, me: Fighter, attack: Attack, dice: Dice) -> None:
    rules = battle.rules
    if attack.kind == Act.AIMED and me.weapons[attack.weapon].kind == Kind.HEAVY and not me.mounted:
        if me.points % cost(rules, Act.AIMED) >= cost(rules, Act.MOUNT):
            attempt(battle, me, Act.MOUNT, NOBODY, NO_WEAPON, dice)
    act(battle, me, Action(attack.kind, attack.target, attack.weapon, 0.0, 0.0, 0.0, 0.0), dice)


def _waits(battle: Battle, me: Fighter, attack: Attack) -> bool:
    """A party that holds out gives no ground, unless it is being hurt and cannot answer."""
    if me.side == Side.PARTY and battle.set_up.goal == Goal.HOLD_OUT:
        return attack.worth > 0 or me.wounds_taken == 0
    return me.tactic == Tactic.GUARD and battle.round <= PATIENT_ROUNDS and me.wounds_taken == 0


def _is_well_placed(battle: Battle, me: Fighter, attack: Attack, penalty: int) -> bool:
    """It has a shot from here, at a range penalty of at most `penalty`."""
    if attack.worth == 0 or attack.kind == Act.MELEE or me.tactic == Tactic.RUSH:
        return False
    cm = distance(battle, me, battle.fighters[attack.target])
    return range_penalty(me.weapons[attack.weapon], cm) <= penalty


def _move_first(battle: Battle, me: Fighter, attack: Attack, dice: Dice) -> bool:
    """Move before attacking when that does more harm this turn. True if anything was done."""
    # A better band that only makes up for having moved is no gain. A feeble shot may be, by flanking.
    if _is_well_placed(battle, me, attack, battle.rules.moved_penalty):
        kind = me.weapons[attack.weapon].kind
        if attack.worth >= FEEBLE or (kind != Kind.HEAVY and battle.set_up.layout != Layout.MAP):
            if kind != Kind.PISTOL or not is_engaged(battle, me):
                return False
    quarry = choose_quarry(battle, me)
    if quarry.target == NOBODY:
        return False
    weapon, target = me.weapons[quarry.weapon], battle.fighters[quarry.target]
    if not is_gun(weapon) or not has_detected(me, target):
        return _charge(battle, me, target, attack, dice)
    if is_engaged(battle, me):
        return _break_away(battle, me, attack, quarry, dice)
    if _waits(battle, me, attack):
        return False
    spot = firing_place(battle, me, weapon, target, quarry.stand_off)
    if weapon.kind == Kind.HEAVY:
        nearer = range_penalty(weapon, span(spot, position(target))) < range_penalty(
            weapon, distance(battle, me, target)
        )
        worthwhile = attack.worth < FEEBLE and nearer
    else:
        worthwhile = attack.worth > 0 and worth_from(battle, me, spot, me.points) > attack.worth
    return (attack.worth == 0 or worthwhile) and go(battle, me, Act.MOVE, spot, dice)


def _charge(battle: Battle, me: Fighter, target: Fighter, attack: Attack, dice: Dice) -> bool:
    """Close to melee if a blow can follow this turn. With no attack from here, at least get nearer."""
    if is_adjacent(battle, me, target) or (attack.worth > 0 and is_engaged(battle, me)):
        return False
    if dash(battle, me, target, cost(battle.rules, Act.MELEE), dice):
        return True
    if attack.worth > 0 or _waits(battle, me, attack):
        return False
    if price_of_leaving(battle, me) > 0:
        attempt(battle, me, Act.DISENGAGE, NOBODY, NO_WEAPON, dice)
    return close_in(battle, me, target, Act.MOVE, _springboard(battle, me, target), dice)


def _springboard(battle: Battle, me: Fighter, target: Fighter) -> float:
    """Where to stop when no blow can follow: one move short, not among the enemy. The hidden must be met."""
    if not has_detected(me, target):
        return contact_cm(battle)
    return contact_cm(battle) + max(full_move(battle.rules, me) - SLACK_CM, 0.0)


def _break_away(battle: Battle, me: Fighter, attack: Attack, quarry: Quarry, dice: Dice) -> bool:
    """Leave melee to use a gun. It risks a free attack to keep its shot, unless it is a frail doll."""
    spot = way_out(battle, me, min(me.move_left, max(quarry.stand_off - clear_cm(battle), clear_cm(battle))))
    if span(position(me), spot) < SHUFFLE_CM:
        return False
    price = price_of_leaving(battle, me)
    if price > 0:
        careful = worth_from(battle, me, spot, me.points - cost(battle.rules, Act.DISENGAGE))
        if careful <= attack.worth and attack.worth > 0:
            return False
        is_frail_doll = is_doll(me) and me.wound <= price
        if careful > 0 or is_frail_doll or worth_from(battle, me, spot, me.points) == 0:
            attempt(battle, me, Act.DISENGAGE, NOBODY, NO_WEAPON, dice)
    elif attack.worth > 0 and worth_from(battle, me, spot, me.points) <= attack.worth:
        return False
    go(battle, me, Act.MOVE, spot, dice)
    return True


def _move_after(battle: Battle, me: Fighter, last: Attack, dice: Dice) -> None:
    """Use the move, and any points left, to be better placed for the next turn."""
    if (me.move_left == 0 and me.points == 0) or is_engaged(battle, me):
        return
    patient = casualty(battle, me) if me.tactic == Tactic.SUPPORT or last.worth == 0 else NOBODY
    if patient != NOBODY:
        hurry_to(battle, me, battle.fighters[patient], contact_cm(battle), 0, dice)
        return
    on_map = battle.set_up.layout == Layout.MAP
    if not on_map and _is_well_placed(battle, me, last, 0) and is_standing(battle.fighters[last.target]):
        return
    if _waits(battle, me, last) and not me.moved:
        return
    quarry = choose_quarry(battle, me)
    if quarry.target == NOBODY:
        return
    weapon, target = me.weapons[quarry.weapon], battle.fighters[quarry.target]
    if not is_gun(weapon) or not has_detected(me, target):
        hurry_to(battle, me, target, _springboard(battle, me, target), 0, dice)
        return
    if me.move_left > 0:
        go(battle, me, Act.MOVE, firing_place(battle, me, weapon, target, quarry.stand_off), dice)
    # With no shot yet it runs on, but keeps a point to mount a heavy weapon.
    keep = cost(battle.rules, Act.MOUNT) if has_heavy(me) else 0
    while last.worth == 0 and me.points - keep >= cost(battle.rules, Act.SPRINT):
        far = distance(battle, me, target) > quarry.stand_off + battle.rules.step_cm
        if not (far or not has_sight(battle, me, target)):
            break
        if not close_in(battle, me, target, Act.SPRINT, quarry.stand_off, dice):
            break
