"""One fighter's turn. Guns fire before they move where they can, because moving first costs a penalty."""

from rules.core.action_table import cost, uses_left
from rules.core.actions import act
from rules.core.codes import NO_WEAPON, NOBODY, UNSET, Act, Outcome, Side, Tactic
from rules.core.dice import Dice
from rules.core.ending import outcome
from rules.core.objectives import has_place
from rules.core.state import Action, Battle, Fighter, is_standing
from rules.forecast.tactics import weights
from rules.forecast.tactics.errands import choose_errand, run_errand
from rules.forecast.tactics.footwork import can_act
from rules.forecast.tactics.harm import Attack, mounts_first, stance_of
from rules.forecast.tactics.moving import (
    keep_safe,
    may_do_better,
    may_leave,
    may_move,
    move_after,
    move_first,
    opens_door,
)
from rules.forecast.tactics.notes import Errand, Notes
from rules.forecast.tactics.sizing import note_menace, notes_on
from rules.forecast.tactics.stock import Stock, take_stock
from rules.forecast.tactics.support import (
    attempt,
    has_ally_to_cover,
    patient_of,
    pin_down,
    rescue,
    search,
    spend_the_rest,
)
from rules.forecast.tactics.targets import choose_attack, choose_pin
from rules.forecast.tactics.using import seek_use, use_ability


def take_turn(battle: Battle, me: Fighter, dice: Dice) -> None:
    """Play the rest of `me`'s turn by its tactic. It stops as soon as the fight is decided."""
    notes, dealt = notes_on(battle), me.wounds_dealt
    own = notes.fighter_notes[me.id]
    own.taken_free = 0
    if has_place(battle.set_up) and me.side == Side.PARTY:
        own.errand = choose_errand(battle, notes, me)
        notes.priced_at = UNSET
    if me.tactic == Tactic.SUPPORT and may_leave(notes, me):
        patient = patient_of(battle, notes, me)
        if patient != NOBODY:
            rescue(battle, me, battle.fighters[patient], dice)
    elif me.tactic == Tactic.SUPPRESS and own.errand != Errand.DASH and has_ally_to_cover(battle, me):
        pin_down(battle, me, dice)
    _fight(battle, notes, me, dice)
    if me.wounds_dealt > dealt:
        notes.last_hurt = battle.round


def _fight(battle: Battle, notes: Notes, me: Fighter, dice: Dice) -> None:
    own = notes.fighter_notes[me.id]
    is_eventful = notes.has_abilities or has_place(battle.set_up)
    attacked = has_moved_first = has_pinned = has_gone = False
    while True:
        if not is_standing(me) or (is_eventful and not can_act(battle, me)):
            return
        stock, is_stale = take_stock(battle, notes, me), False
        if len(me.abilities) > 0 and use_ability(battle, notes, me, stock, dice):
            continue
        if not has_gone and (own.errand == Errand.DASH or (me.is_protected and stock.engaged)):
            _go_its_way(battle, notes, me, stock, dice)
            has_gone = True
            continue
        if len(battle.shut) > 0 and opens_door(battle, notes, me, stock, dice):
            continue
        # Each pass takes the action that is worth most now. A new kind of action is weighed here.
        while me.points > 0 and not is_stale:
            attack = choose_attack(battle, notes, me, stock, stance_of(battle, me, stock.engaged))
            if (
                stock.misses_foe
                and attack.spare >= cost(battle.rules, Act.DETECT)
                and search(battle, me, dice)
            ):
                is_stale = True
            elif (
                not has_moved_first
                and may_do_better(notes, me, stock, attack)
                and move_first(battle, notes, me, stock, attack, dice)
            ):
                is_stale = has_moved_first = True
            elif _pins(battle, notes, me, stock, attack, attacked, dice):
                has_pinned = True
            elif attack.worth == 0:
                break
            else:
                attacked, is_stale = True, _attack(battle, notes, me, attack, dice)
                # With its target down, it may go on to the next.
                has_moved_first = is_standing(battle.fighters[attack.target])
                if is_stale and outcome(battle) != Outcome.UNFINISHED:
                    return
        if not is_stale:
            break
    own.is_pinning = has_pinned and not attacked
    _finish(battle, notes, me, stock, attacked, dice)


def _go_its_way(battle: Battle, notes: Notes, me: Fighter, stock: Stock, dice: Dice) -> None:
    if notes.fighter_notes[me.id].errand != Errand.NONE:
        run_errand(battle, notes, me, dice)
    else:
        keep_safe(battle, notes, me, stock, dice)


def _finish(battle: Battle, notes: Notes, me: Fighter, stock: Stock, attacked: bool, dice: Dice) -> None:
    """The move that ends a turn, and the points that are left."""
    offence, lure = stock.offence, notes.foes[stock.quarry].lure if stock.quarry != NOBODY else 1.0
    x, y = me.x, me.y
    if not may_leave(notes, me):
        _go_its_way(battle, notes, me, stock, dice)
    elif len(me.abilities) > 0 and stock.quarry == NOBODY and may_move(notes, me) and not stock.engaged:
        seek_use(battle, notes, me, stock, dice)
    else:
        offence = move_after(battle, notes, me, stock, attacked, dice)
    note_menace(notes, me, offence / lure)
    if len(me.abilities) > 0 and me.points > 0 and (me.x != x or me.y != y):
        while can_act(battle, me) and use_ability(battle, notes, me, take_stock(battle, notes, me), dice):
            pass
    if me.points > 0 and is_standing(me):
        spend_the_rest(battle, me, attacked, dice)


def _roll_call(battle: Battle) -> int:
    """It changes when anyone falls, gets up or arrives."""
    total = 0
    for fighter in battle.fighters:
        total = (total * 7 + fighter.status) % 1_000_000_007
    return total


def _attack(battle: Battle, notes: Notes, me: Fighter, attack: Attack, dice: Dice) -> bool:
    """For as long as the points last. True if the target is down, or anyone else has fallen or come."""
    rules, target, weapon = battle.rules, battle.fighters[attack.target], me.weapons[attack.weapon]
    if attack.kind == Act.AIMED and not me.mounted and mounts_first(battle, weapon, me.points):
        attempt(battle, me, Act.MOUNT, NOBODY, NO_WEAPON, dice)
    present = _roll_call(battle) if notes.has_abilities else 0
    while True:
        act(battle, me, Action(attack.kind, attack.target, attack.weapon, 0.0, 0.0, 0.0, 0.0), dice)
        if not is_standing(target):
            return True
        if notes.has_abilities and _roll_call(battle) != present:
            return True
        if len(battle.conditions) > 0:  # the next may be worth something else
            return False
        if me.points < cost(rules, attack.kind) or uses_left(rules, attack.kind, me.snapshots) == 0:
            return False


def _share_firing(battle: Battle, notes: Notes, me: Fighter) -> float:
    """Of its side's menace. Time is worth buying only for allies who are neither pinning nor pinned."""
    idle = 0.0
    for ally in battle.fighters:
        if ally.side == me.side and ally.id != me.id and is_standing(ally):
            its = notes.fighter_notes[ally.id]
            idle += its.menace * (1.0 if its.is_pinning else its.pinned * (ally.suppressed_by != NOBODY))
    return max(1 - idle / notes.sides[me.side + 0].menace, 1e-3)


def _pins(
    battle: Battle, notes: Notes, me: Fighter, stock: Stock, attack: Attack, attacked: bool, dice: Dice
) -> bool:
    """Suppress, if that spares its side more than the attack that it gives up would."""
    points = cost(battle.rules, Act.SUPPRESS)
    if me.points < points or not (stock.is_patient or (attacked and attack.worth == 0)):
        return False
    given_up = weights.SPARE_POINTS * notes.fighter_notes[me.id].menace
    if attack.worth > 0:
        # Suppression wins nothing unless someone else does the killing.
        if attack.spare >= points or me.tactic == Tactic.HOLD or notes.sides[me.side + 0].standing == 1:
            return False
        can_still_attack = me.points - points >= cost(battle.rules, attack.kind)
        given_up = attack.worth * (points / me.points if can_still_attack else 1.0)
    least = stock.rate * given_up / weights.PIN[me.side + 0]
    if stock.best_pin <= least:
        return False
    least /= _share_firing(battle, notes, me)
    pin = choose_pin(battle, notes, me, stock, stance_of(battle, me, stock.engaged))
    if pin.worth <= least:
        return False
    act(battle, me, Action(Act.SUPPRESS, pin.target, pin.weapon, 0.0, 0.0, 0.0, 0.0), dice)
    return True
