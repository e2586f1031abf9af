"""Carrying out the actions of a turn (§1-3)."""

from rules.core.abilities import is_aimed, settle, use
from rules.core.action_table import is_firing, is_movement, needs_target, points_for
from rules.core.attacks import fire_burst, open_fire, shoot, strike, suppress
from rules.core.codes import NOBODY, Act, Shot
from rules.core.dice import Dice
from rules.core.doors import swing
from rules.core.injuries import heal, stabilise
from rules.core.movement import move
from rules.core.objectives import operate
from rules.core.state import Action, Battle, Fighter
from rules.core.stealth import roll_detection


def act(battle: Battle, fighter: Fighter, action: Action, dice: Dice) -> None:
    """Pay for an action and do it. The caller asks `refusal` first or, to override, `firm_refusal`."""
    kind = action.kind
    dice.declare(fighter.id, action)
    fighter.points = max(fighter.points - points_for(battle.rules, fighter, action), 0)
    if needs_target(kind):
        _act_on(battle, fighter, action, battle.fighters[action.target], dice)
    elif is_movement(kind):
        move(battle, fighter, action, dice)
    elif kind == Act.DETECT:
        roll_detection(battle, fighter, dice)
    elif kind == Act.OVERWATCH:
        fighter.overwatch_shots += 1
        fighter.overwatch_weapon = action.weapon
    elif kind == Act.FULL_EVASION:
        fighter.full_evasion = True
    elif kind == Act.DISENGAGE:
        fighter.disengaged = True
    elif kind == Act.MOUNT:
        fighter.mounted = True
    elif kind == Act.ABILITY:
        other = action.target if is_aimed(fighter.abilities[action.weapon]) else NOBODY
        use(battle, fighter, action.weapon, other, dice)
        settle(battle, dice)
    elif kind == Act.OPERATE:
        operate(battle, fighter, dice)
    elif kind == Act.DOOR:
        swing(battle, fighter.id, action.weapon, dice)


def _act_on(battle: Battle, fighter: Fighter, action: Action, target: Fighter, dice: Dice) -> None:
    kind = action.kind
    if is_firing(kind):
        gun = fighter.weapons[action.weapon]
        open_fire(battle, fighter, gun)
        if kind == Act.AIMED:
            fire_burst(battle, fighter, gun, target, dice)
        elif kind == Act.SNAPSHOT:
            fighter.snapshots += 1
            shoot(battle, fighter, gun, target, Shot.SNAPSHOT, 0, dice)
        elif kind == Act.SUPPRESS:
            suppress(battle, fighter, target, dice)
    elif kind == Act.MELEE:
        strike(battle, fighter, fighter.weapons[action.weapon], target, dice)
    elif kind == Act.HEAL:
        heal(battle, fighter, target, dice)
    elif kind == Act.STABILISE:
        stabilise(fighter, target, dice)
