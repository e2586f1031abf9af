"""Why an action may be refused (§1-3)."""

from rules.core.abilities import aiming_refusal, is_aimed, readiness
from rules.core.action_table import (
    Arms,
    Needs,
    Target,
    fits,
    gear_refusal,
    is_firing,
    is_hostile,
    is_movement,
    needs_target,
    points_for,
    row,
    uses_gun,
    uses_left,
    uses_weapon,
)
from rules.core.attacks import shot_refusal, target_refusal
from rules.core.codes import Act, Refusal, When
from rules.core.doors import door_refusal, is_at_door
from rules.core.injuries import treatment_refusal
from rules.core.movement import move_refusal
from rules.core.objectives import operate_refusal
from rules.core.situation import is_adjacent
from rules.core.state import (
    Action,
    Battle,
    Fighter,
    Rules,
    is_in_play,
    is_standing,
)
from rules.core.weapons import is_gun


def has_snapshot_left(rules: Rules, fighter: Fighter) -> bool:
    return uses_left(rules, Act.SNAPSHOT, fighter.snapshots) > 0


def refusal(battle: Battle, fighter: Fighter, action: Action) -> Refusal:
    """Why `fighter` may not do this on its turn, or ALLOWED. Ours: all but the move may be repeated."""
    refused = _equipment_refusal(fighter, action)
    if refused == Refusal.ALLOWED:
        refused = firm_refusal(battle, fighter, action)
    if refused != Refusal.ALLOWED:
        return refused
    if fighter.points < points_for(battle.rules, fighter, action):
        return Refusal.NO_POINTS
    if is_movement(action.kind):
        return move_refusal(battle, fighter, action)
    if needs_target(action.kind):
        return _reach_refusal(battle, fighter, action, battle.fighters[action.target])
    if row(action.kind).needs == Needs.ABILITY:
        return _ability_refusal(battle, fighter, action)
    if row(action.kind).needs == Needs.DOOR and not is_at_door(battle, fighter, action.weapon):
        return Refusal.NOT_AT_DOOR
    return operate_refusal(battle, fighter) if row(action.kind).needs == Needs.DEVICE else Refusal.ALLOWED


def firm_refusal(battle: Battle, fighter: Fighter, action: Action) -> Refusal:
    """The refusals that a GM cannot override, because the action would have no meaning."""
    if not is_standing(fighter):
        return Refusal.NOT_STANDING
    if uses_weapon(action.kind):
        if not _is_carried(fighter, action) or is_gun(fighter.weapons[action.weapon]) != uses_gun(
            action.kind
        ):
            return Refusal.NEEDS_GUN if uses_gun(action.kind) else Refusal.NEEDS_MELEE_WEAPON
    is_targeted = needs_target(action.kind)
    if row(action.kind).needs == Needs.ABILITY:
        is_held = 0 <= action.weapon < len(fighter.abilities)
        if not is_held or fighter.abilities[action.weapon].when != When.ACTION:
            return Refusal.NO_SUCH_ABILITY
        is_targeted = is_aimed(fighter.abilities[action.weapon])
    elif row(action.kind).needs == Needs.DEVICE:
        if operate_refusal(battle, fighter) == Refusal.NOTHING_TO_OPERATE:
            return Refusal.NOTHING_TO_OPERATE
    elif row(action.kind).needs == Needs.DOOR:
        return door_refusal(battle, action.weapon)
    if is_targeted:
        if not 0 <= action.target < len(battle.fighters):
            return Refusal.NO_TARGET
        if not is_in_play(battle.fighters[action.target]):
            return Refusal.TARGET_GONE
    return Refusal.ALLOWED


def _is_carried(fighter: Fighter, action: Action) -> bool:
    return 0 <= action.weapon < len(fighter.weapons)


def _equipment_refusal(fighter: Fighter, action: Action) -> Refusal:
    if row(action.kind).arms == Arms.PISTOL:
        if not (_is_carried(fighter, action) and fits(action.kind, fighter.weapons[action.weapon])):
            return Refusal.NEEDS_PISTOL
    return gear_refusal(fighter, action.kind)


def _ability_refusal(battle: Battle, fighter: Fighter, action: Action) -> Refusal:
    ability = fighter.abilities[action.weapon]
    refused = readiness(battle, fighter, ability)
    if refused == Refusal.ALLOWED and is_aimed(ability):
        return aiming_refusal(battle, fighter, ability, battle.fighters[action.target])
    return refused


def _reach_refusal(battle: Battle, fighter: Fighter, action: Action, target: Fighter) -> Refusal:
    """Only guns reach further than what is adjacent. Ours: treatment reaches the medic itself too."""
    if uses_left(battle.rules, action.kind, fighter.snapshots) == 0:
        return Refusal.SNAPSHOT_LIMIT
    if is_firing(action.kind):
        return shot_refusal(battle, fighter, fighter.weapons[action.weapon], target)
    if is_hostile(action.kind):
        refused = target_refusal(fighter, target)
    else:
        refused = treatment_refusal(fighter, target, row(action.kind).target == Target.HURT_ALLY)
    if refused == Refusal.ALLOWED and not is_adjacent(battle, fighter, target):
        return Refusal.NOT_ADJACENT
    return refused
