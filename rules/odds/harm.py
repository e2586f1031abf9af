"""What attacks and death saves do to one fighter. Nothing here changes the battle, and no ability fires."""

from copy import copy
from fractions import Fraction
from functools import partial

from rules.core.action_table import (
    ACTIONS,
    Rolls,
    fits,
    is_hostile,
    manner_of,
    rolls_to_hit,
    row,
    shots_of,
    times_within,
)
from rules.core.attack_rolls import evasion_check, melee_check, penetration_check, shot_check
from rules.core.attacks import shoot, strike
from rules.core.codes import Act, Status
from rules.core.dice import Check, Dice, passing_faces
from rules.core.injuries import fall, roll_death_save
from rules.core.situation import Situation, situation
from rules.core.state import Action, Arm, Battle, Fighter, Rules, is_standing
from rules.core.turns import full_points
from rules.core.weapons import damage
from rules.odds.branching import Spread, after, certain, share_where
from rules.odds.stages import Stages, wounds_lost
from rules.odds.standing import as_it_weakens, without_triggers
from rules.odds.volleys import Volley

# The chance to lose exactly 0, 1, 2, ... wounds, up to all that the target has.
Wounds = tuple[Fraction, ...]


def rolled_with(weapon: Arm) -> tuple[Act, ...]:
    """Every action in which this weapon rolls to hit."""
    return tuple(kind for kind in ACTIONS if rolls_to_hit(kind) and fits(kind, weapon))


def attacks_with(weapon: Arm) -> tuple[Act, ...]:
    """The attacks that its carrier can make on its own turn."""
    return tuple(filter(is_hostile, rolled_with(weapon)))


def times_a_turn(rules: Rules, fighter: Fighter, kind: Act) -> int:
    """How often a whole turn's points pay for an attack."""
    return times_within(rules, kind, full_points(fighter), 0)


def checks_from(
    battle: Battle, attacker: Fighter, kind: Act, weapon: Arm, target: Fighter, where: Situation
) -> list[Check]:
    """The roll to hit of each shot or blow in an attack, as if from `where`."""
    if row(kind).rolls == Rolls.BLOW:
        return [melee_check(battle, attacker, weapon, target)]
    shots = range(shots_of(kind, weapon))
    return [shot_check(battle, attacker, weapon, target, where, manner_of(kind), shot) for shot in shots]


def hit_checks(battle: Battle, attacker: Fighter, action: Action) -> list[Check]:
    """The roll to hit of each shot or blow in an attack."""
    weapon, target = attacker.weapons[action.weapon], battle.fighters[action.target]
    return checks_from(battle, attacker, action.kind, weapon, target, situation(battle, attacker, target))


def attacked(
    battle: Battle, attacker: Fighter, action: Action, target: Spread, times: int, later: int = 0
) -> Spread:
    """The target after `times` attacks in one turn. It evades when it can, and fire stops when it drops.

    So that more states merge, it keeps only the slots that these attacks could use, and `later` more.
    """
    attacker = copy(attacker)  # it keeps a tally of wounds dealt
    weapon = attacker.weapons[action.weapon]
    is_plain = not any(one.abilities for one in battle.fighters)

    def blow(shot: int, to_come: int, state: Fighter, dice: Dice) -> None:
        if not is_standing(state):
            return
        scene = battle if is_plain else without_triggers(battle, attacker, state)
        striker = attacker if is_plain else scene.fighters[attacker.id]
        if row(action.kind).rolls == Rolls.BLOW:
            strike(scene, striker, weapon, state, dice)
        else:
            shoot(scene, striker, weapon, state, manner_of(action.kind), shot, dice)
        state.evasion_slots = min(state.evasion_slots, to_come)

    shots = [*range(shots_of(action.kind, weapon))] * times
    for done, shot in enumerate(shots, 1):
        target = after(target, partial(blow, shot, len(shots) - done + later))
    return target


def volley(battle: Battle, attacker: Fighter, action: Action, times: int = 1) -> Volley:
    """The rolls of `times` attacks in one turn, on their target as it stands now."""
    return volley_at(battle, attacker, action, battle.fighters[action.target], times)


def stages_of(battle: Battle, attacker: Fighter, action: Action, times: int = 1) -> Stages:
    """A `volley` for each wound that the target has left: its standing effects may begin between shots."""
    target = battle.fighters[action.target]
    stages = [volley(battle, attacker, action, times)] * target.wound
    for ability, striker, weakened in as_it_weakens(battle, attacker, target):
        most = ability.wound_at_most
        stages[-most:] = [volley_at(battle, striker, action, weakened, times)] * most
    return tuple(stages)


def volley_at(battle: Battle, attacker: Fighter, action: Action, target: Fighter, times: int = 1) -> Volley:
    """A `volley` at another state of the action's target."""
    weapon, target = attacker.weapons[action.weapon], copy(target)
    checks = checks_from(battle, attacker, action.kind, weapon, target, situation(battle, attacker, target))
    hits = tuple(map(passing_faces, checks)) * times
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
    if not target.wound:
        return (Fraction(1),)
    return wounds_lost(stages_of(battle, attacker, action, times), target.evasion_slots)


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
