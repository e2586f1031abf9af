"""What each action of a turn costs, whom it is aimed at, what it needs and who sees it (§1-3).

Legality, the tracker's offers, the odds, the tactics and the handouts all read this table.
"""

from enum import IntEnum, auto
from typing import NamedTuple

from rules.core.codes import Act, Kind, Refusal, Shot
from rules.core.state import Action, Arm, Fighter, Rules, has_heavy, has_medical_gear, has_supercharger


class Price(IntEnum):
    """Which setting gives the action points."""

    FREE = 0
    SHOOTING = auto()
    MAIN = auto()
    BONUS = auto()
    TREATMENT = auto()  # ours
    OWN = auto()  # none: the ability has its own


class Target(IntEnum):
    NONE = 0
    PLACE = auto()
    FOE = auto()
    FOES = auto()  # an enemy, and those adjacent to it
    HURT_ALLY = auto()
    DYING_ALLY = auto()
    OWN = auto()  # anyone or nobody, as the ability has it


class Arms(IntEnum):
    """The weapons that it can be done with."""

    NONE = 0
    GUN = auto()
    PISTOL = auto()
    MELEE = auto()


class Needs(IntEnum):
    NOTHING = 0
    SUPERCHARGER = auto()
    HEAVY_WEAPON = auto()
    MEDICAL_GEAR = auto()
    ABILITY = auto()
    DEVICE = auto()  # the objective's
    DOOR = auto()


class Rolls(IntEnum):
    """The rolls that can be worked out before it is taken."""

    NONE = 0
    BLOW = auto()
    BURST = auto()
    SNAPSHOT = auto()
    OVERWATCH = auto()  # on a later turn, at whoever moves
    TREATMENT = auto()
    ABILITY = auto()
    CHECK = auto()


class Shown(IntEnum):
    """What the players' log says when someone in view takes it."""

    ACTION = 0
    RESULT = auto()  # only what comes of it: a move's aim could give a hidden enemy away


class Row(NamedTuple):
    price: Price
    target: Target
    arms: Arms
    needs: Needs
    rolls: Rolls
    shown: Shown


# In the order in which the tracker offers them.
ACTIONS = {
    Act.AIMED: Row(Price.SHOOTING, Target.FOES, Arms.GUN, Needs.NOTHING, Rolls.BURST, Shown.ACTION),
    Act.SNAPSHOT: Row(Price.BONUS, Target.FOE, Arms.PISTOL, Needs.NOTHING, Rolls.SNAPSHOT, Shown.ACTION),
    Act.MELEE: Row(Price.MAIN, Target.FOE, Arms.MELEE, Needs.NOTHING, Rolls.BLOW, Shown.ACTION),
    Act.SUPPRESS: Row(Price.MAIN, Target.FOES, Arms.GUN, Needs.NOTHING, Rolls.NONE, Shown.ACTION),
    Act.MOVE: Row(Price.FREE, Target.PLACE, Arms.NONE, Needs.NOTHING, Rolls.NONE, Shown.RESULT),
    Act.SPRINT: Row(Price.MAIN, Target.PLACE, Arms.NONE, Needs.NOTHING, Rolls.NONE, Shown.RESULT),
    Act.STEP: Row(Price.BONUS, Target.PLACE, Arms.NONE, Needs.NOTHING, Rolls.NONE, Shown.RESULT),
    Act.OVERWATCH: Row(Price.MAIN, Target.NONE, Arms.GUN, Needs.NOTHING, Rolls.OVERWATCH, Shown.ACTION),
    Act.FULL_EVASION: Row(Price.MAIN, Target.NONE, Arms.NONE, Needs.SUPERCHARGER, Rolls.NONE, Shown.ACTION),
    Act.DISENGAGE: Row(Price.BONUS, Target.NONE, Arms.NONE, Needs.NOTHING, Rolls.NONE, Shown.ACTION),
    Act.MOUNT: Row(Price.BONUS, Target.NONE, Arms.NONE, Needs.HEAVY_WEAPON, Rolls.NONE, Shown.ACTION),
    Act.DETECT: Row(Price.BONUS, Target.NONE, Arms.NONE, Needs.NOTHING, Rolls.NONE, Shown.ACTION),
    Act.HEAL: Row(
        Price.TREATMENT, Target.HURT_ALLY, Arms.NONE, Needs.MEDICAL_GEAR, Rolls.TREATMENT, Shown.ACTION
    ),
    Act.STABILISE: Row(
        Price.TREATMENT, Target.DYING_ALLY, Arms.NONE, Needs.MEDICAL_GEAR, Rolls.TREATMENT, Shown.ACTION
    ),
    Act.ABILITY: Row(Price.OWN, Target.OWN, Arms.NONE, Needs.ABILITY, Rolls.ABILITY, Shown.ACTION),
    Act.OPERATE: Row(Price.MAIN, Target.NONE, Arms.NONE, Needs.DEVICE, Rolls.CHECK, Shown.ACTION),
    Act.DOOR: Row(Price.BONUS, Target.NONE, Arms.NONE, Needs.DOOR, Rolls.NONE, Shown.RESULT),
}
# Numba reads a tuple, but no dict. An action that has no row stops the import here.
_ROWS = tuple(ACTIONS[kind] for kind in Act)
ANY_NUMBER = 1_000


def row(kind: Act) -> Row:
    return _ROWS[kind + 0]  # the sum is a plain number, also once compiled


def cost(rules: Rules, kind: Act) -> int:
    """In action points. For an ability, ask `points_for`."""
    prices = 0, rules.shooting_cost, rules.main_cost, rules.bonus_cost, rules.treat_cost, 0
    return prices[row(kind).price + 0]


def points_for(rules: Rules, fighter: Fighter, action: Action) -> int:
    if row(action.kind).price == Price.OWN:
        return fighter.abilities[action.weapon].cost
    return cost(rules, action.kind)


def uses_left(rules: Rules, kind: Act, snapshots: int) -> int:
    """For one who has taken so many `snapshots` this turn. Ours: `snapshots_per_turn` may limit them."""
    if row(kind).rolls == Rolls.SNAPSHOT and rules.snapshots_per_turn > 0:
        return max(rules.snapshots_per_turn - snapshots, 0)
    return ANY_NUMBER


def times_within(rules: Rules, kind: Act, points: int, snapshots: int) -> int:
    """How often `points` pay for an action that costs any."""
    return min(points // cost(rules, kind), uses_left(rules, kind, snapshots))


def fits(kind: Act, weapon: Arm) -> bool:
    arms = row(kind).arms
    if weapon.kind == Kind.MELEE:
        return arms == Arms.MELEE
    return arms == Arms.GUN or (arms == Arms.PISTOL and weapon.kind == Kind.PISTOL)


def gear_refusal(fighter: Fighter, kind: Act) -> Refusal:
    needs = row(kind).needs
    if needs == Needs.SUPERCHARGER and not has_supercharger(fighter):
        return Refusal.NEEDS_SUPERCHARGER
    if needs == Needs.HEAVY_WEAPON and not has_heavy(fighter):
        return Refusal.NEEDS_HEAVY
    if needs == Needs.MEDICAL_GEAR and not has_medical_gear(fighter):
        return Refusal.NEEDS_MEDICAL_GEAR
    return Refusal.ALLOWED


def shots_of(kind: Act, weapon: Arm) -> int:
    """§2-2: only aimed fire is a burst."""
    return weapon.rate if row(kind).rolls == Rolls.BURST else 1


def manner_of(kind: Act) -> Shot:
    """For an action that shoots."""
    rolls = row(kind).rolls
    if rolls == Rolls.SNAPSHOT:
        return Shot.SNAPSHOT
    return Shot.OVERWATCH if rolls == Rolls.OVERWATCH else Shot.AIMED


def is_movement(kind: Act) -> bool:
    """Ours: sprints and steps count as moving."""
    return row(kind).target == Target.PLACE


def is_hostile(kind: Act) -> bool:
    return row(kind).target == Target.FOE or row(kind).target == Target.FOES


def is_treatment(kind: Act) -> bool:
    return row(kind).rolls == Rolls.TREATMENT


def uses_weapon(kind: Act) -> bool:
    return row(kind).arms != Arms.NONE


def uses_gun(kind: Act) -> bool:
    return row(kind).arms == Arms.GUN or row(kind).arms == Arms.PISTOL


def is_firing(kind: Act) -> bool:
    return uses_gun(kind) and is_hostile(kind)


def rolls_to_hit(kind: Act) -> bool:
    return uses_weapon(kind) and row(kind).rolls != Rolls.NONE


def needs_target(kind: Act) -> bool:
    """An ability may need one too: ask `abilities.is_aimed`."""
    return row(kind).target != Target.NONE and row(kind).target != Target.OWN and not is_movement(kind)
