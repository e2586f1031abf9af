"""What attacks and death saves do to one fighter. Nothing here changes the battle."""

from copy import copy
from fractions import Fraction
from functools import partial

from rules.core.attack_rolls import evasion_check, melee_check, penetration_check, shot_check
from rules.core.attacks import shoot, strike
from rules.core.codes import Act, Kind, Shot, Status
from rules.core.dice import Check, Dice, passing_faces
from rules.core.injuries import fall, roll_death_save
from rules.core.legality import cost
from rules.core.situation import situation
from rules.core.state import Action, Arm, Battle, Fighter, Rules, is_standing
from rules.core.weapons import damage
from rules.odds.branching import Spread, after, certain, share_where
from rules.odds.volleys import Volley, wounds_lost

# The chance to lose exactly 0, 1, 2, ... wounds, up to all that the target has.
Wounds = tuple[Fraction, ...]

_MANNERS = {Act.AIMED: Shot.AIMED, Act.SNAPSHOT: Shot.SNAPSHOT, Act.OVERWATCH: Shot.OVERWATCH}


def attacks_with(weapon: Arm) -> tuple[Act, ...]:
    """The attacks that its carrier can make on its own turn."""
    if weapon.kind == Kind.MELEE:
        return (Act.MELEE,)
    return (Act.AIMED, Act.SNAPSHOT) if weapon.kind == Kind.PISTOL else (Act.AIMED,)


def times_a_turn(rules: Rules, fighter: Fighter, kind: Act) -> int:
    """How often a whole turn's points pay for an attack."""
    times = fighter.grace // cost(rules, kind)
    return min(times, rules.snapshots_per_turn or times) if kind == Act.SNAPSHOT else times


def _blows(weapon: Arm, kind: Act) -> range:
    return range(weapon.rate if kind == Act.AIMED else 1)


def hit_checks(battle: Battle, attacker: Fighter, action: Action) -> list[Check]:
    """The roll to hit of each shot or blow in an attack."""
    weapon, target = attacker.weapons[action.weapon], battle.fighters[action.target]
    if action.kind == Act.MELEE:
        return [melee_check(battle, attacker, weapon, target)]
    where, manner = situation(battle, attacker, target), _MANNERS[action.kind]
    return [
        shot_check(battle, attacker, weapon, target, where, manner, shot)
        for shot in _blows(weapon, action.kind)
    ]


def attacked(
    battle: Battle, attacker: Fighter, action: Action, target: Spread, times: int, later: int = 0
) -> Spread:
    """The target after `times` attacks in one turn. It evades when it can, and fire stops when it drops.

    So that more states merge, it keeps only the slots that these attacks could use, and `later` more.
    """
    attacker = copy(attacker)  # it keeps a tally of wounds dealt
    weapon = attacker.weapons[action.weapon]

    def blow(shot: int, to_come: int, state: Fighter, dice: Dice) -> None:
        if not is_standing(state):
            return
        if action.kind == Act.MELEE:
            strike(battle, attacker, weapon, state, dice)
        else:
            shoot(battle, attacker, weapon, state, _MANNERS[action.kind], shot, dice)
        state.evasion_slots = min(state.evasion_slots, to_come)

    shots = [*_blows(weapon, action.kind)] * times
    for done, shot in enumerate(shots, 1):
        target = after(target, partial(blow, shot, len(shots) - done + later))
    return target


def volley(battle: Battle, attacker: Fighter, action: Action, times: int = 1) -> Volley:
    """The rolls of `times` attacks in one turn, on their target as it stands now."""
    weapon, target = attacker.weapons[action.weapon], copy(battle.fighters[action.target])
    hits = tuple(map(passing_faces, hit_checks(battle, attacker, action))) * times
    evasions = []
    for _ in range(target.evasion_slots):
        evasions.append(passing_faces(evasion_check(battle, target, attacker, weapon)))
        target.evasions += 1
        if evasions[-1] <= battle.rules.natural_rolls:  # it can get no worse
            break
    pierces = passing_faces(penetration_check(battle, attacker, weapon, target))
    return Volley(
        hits if is_standing(target) else (), tuple(evasions or [0]), pierces, damage(attacker, weapon)
    )


def wound_odds(battle: Battle, attacker: Fighter, action: Action, times: int = 1) -> Wounds:
    """The wounds that an attack takes from its target as it stands now. Ask `refusal` first."""
    target = battle.fighters[action.target]
    return wounds_lost(volley(battle, attacker, action, times), target.wound, target.evasion_slots)


def mean(wounds: Wounds) -> Fraction:
    return sum((lost * share for lost, share in enumerate(wounds)), Fraction(0))


def possible(wounds: Wounds) -> dict[int, Fraction]:
    """The losses that can happen, with their chances."""
    return {lost: share for lost, share in enumerate(wounds) if share}


def death_odds(battle: Battle, doll: Fighter, saves: int) -> Fraction:
    """The chance that a doll who goes down and gets no treatment is dead after so many of its turns."""

    def save(state: Fighter, dice: Dice) -> None:
        if state.status == Status.DOWN:
            roll_death_save(battle, state, dice)

    spread = after(certain(doll), partial(fall, battle))
    for _ in range(saves):
        spread = after(spread, save)
    return share_where(spread, lambda state: state.status == Status.DEAD)
