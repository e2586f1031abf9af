"""What an action costs (§1-3), and why it may be refused."""

from rules.core.attacks import aim_refusal, target_refusal
from rules.core.codes import Act, Kind, Refusal
from rules.core.injuries import treatment_refusal
from rules.core.movement import is_movement, move_refusal
from rules.core.situation import is_adjacent
from rules.core.state import (
    Action,
    Battle,
    Fighter,
    Rules,
    has_heavy,
    has_medical_gear,
    has_supercharger,
    is_in_play,
    is_standing,
)
from rules.core.weapons import firing_refusal, is_gun


def cost(rules: Rules, kind: Act) -> int:
    """In action points. Ours: the cost of treatment."""
    if kind == Act.MOVE:
        return 0
    if kind == Act.AIMED:
        return rules.shooting_cost
    if is_treatment(kind):
        return rules.treat_cost
    if kind in (Act.SPRINT, Act.MELEE, Act.SUPPRESS, Act.FULL_EVASION, Act.OVERWATCH):
        return rules.main_cost
    return rules.bonus_cost


def is_treatment(kind: Act) -> bool:
    return kind == Act.HEAL or kind == Act.STABILISE


def is_firing(kind: Act) -> bool:
    return kind == Act.AIMED or kind == Act.SNAPSHOT or kind == Act.SUPPRESS


def uses_weapon(kind: Act) -> bool:
    return is_firing(kind) or kind == Act.MELEE or kind == Act.OVERWATCH


def needs_target(kind: Act) -> bool:
    return is_firing(kind) or kind == Act.MELEE or is_treatment(kind)


def has_snapshot_left(rules: Rules, fighter: Fighter) -> bool:
    return rules.snapshots_per_turn == 0 or fighter.snapshots < rules.snapshots_per_turn


def refusal(battle: Battle, fighter: Fighter, action: Action) -> Refusal:
    """Why `fighter` may not do this on its turn, or ALLOWED. Ours: all but the move may be repeated."""
    refused = _equipment_refusal(fighter, action)
    if refused == Refusal.ALLOWED:
        refused = firm_refusal(battle, fighter, action)
    if refused != Refusal.ALLOWED:
        return refused
    if fighter.points < cost(battle.rules, action.kind):
        return Refusal.NO_POINTS
    if is_movement(action.kind):
        return move_refusal(battle, fighter, action)
    if needs_target(action.kind):
        return _reach_refusal(battle, fighter, action, battle.fighters[action.target])
    return Refusal.ALLOWED


def firm_refusal(battle: Battle, fighter: Fighter, action: Action) -> Refusal:
    """The refusals that a GM cannot override, because the action would have no meaning."""
    if not is_standing(fighter):
        return Refusal.NOT_STANDING
    if uses_weapon(action.kind):
        carried = 0 <= action.weapon < len(fighter.weapons)
        if not carried or is_gun(fighter.weapons[action.weapon]) == (action.kind == Act.MELEE):
            return Refusal.NEEDS_MELEE_WEAPON if action.kind == Act.MELEE else Refusal.NEEDS_GUN
    if needs_target(action.kind):
        if not 0 <= action.target < len(battle.fighters):
            return Refusal.NO_TARGET
        if not is_in_play(battle.fighters[action.target]):
            return Refusal.TARGET_GONE
    return Refusal.ALLOWED


def _equipment_refusal(fighter: Fighter, action: Action) -> Refusal:
    if action.kind == Act.FULL_EVASION and not has_supercharger(fighter):
        return Refusal.NEEDS_SUPERCHARGER
    if action.kind == Act.MOUNT and not has_heavy(fighter):
        return Refusal.NEEDS_HEAVY
    if is_treatment(action.kind) and not has_medical_gear(fighter):
        return Refusal.NEEDS_MEDICAL_GEAR
    if action.kind == Act.SNAPSHOT and not (
        0 <= action.weapon < len(fighter.weapons) and fighter.weapons[action.weapon].kind == Kind.PISTOL
    ):
        return Refusal.NEEDS_PISTOL
    return Refusal.ALLOWED


def _reach_refusal(battle: Battle, fighter: Fighter, action: Action, target: Fighter) -> Refusal:
    """Ours: treatment reaches the medic itself or an adjacent ally."""
    if is_firing(action.kind):
        if action.kind == Act.SNAPSHOT and not has_snapshot_left(battle.rules, fighter):
            return Refusal.SNAPSHOT_LIMIT
        gun = fighter.weapons[action.weapon]
        refused = firing_refusal(battle, fighter, gun)
        return refused if refused != Refusal.ALLOWED else aim_refusal(battle, fighter, gun, target)
    if action.kind == Act.MELEE:
        refused = target_refusal(fighter, target)
    else:
        refused = treatment_refusal(fighter, target, action.kind == Act.HEAL)
    if refused == Refusal.ALLOWED and not is_adjacent(battle, fighter, target):
        return Refusal.NOT_ADJACENT
    return refused
