"""What whoever is up can do, and the rolls that each action would take."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.action_table import (
    Rolls,
    Target,
    fits,
    is_movement,
    is_treatment,
    needs_target,
    row,
    uses_gun,
    uses_weapon,
)
from rules.core.attack_rolls import penetration_check
from rules.core.attacks import aim_refusal, target_refusal
from rules.core.codes import NO_WEAPON, NOBODY, Act, Layout, Refusal, Status
from rules.core.dice import Check
from rules.core.geometry import Point
from rules.core.injuries import treatment_check, treatment_refusal
from rules.core.legality import firm_refusal, refusal
from rules.core.movement import best_melee_weapon
from rules.core.non_combat import has_secret_penalty
from rules.core.situation import distance, has_sight, position
from rules.core.state import Action, Battle, Fighter, is_active_foe, is_doll, is_down, is_standing
from rules.core.stealth import has_detected
from rules.core.weapons import is_gun
from rules.odds.harm import attacks_with, hit_checks
from rules.referee.commands import Take
from rules.referee.refusals import BadCommand, require
from rules.referee.state import Phase, State, party_sees
from rules.referee.strides import Heading, stride


@dataclass(frozen=True, slots=True)
class Aim:
    """What the GM has picked for the next action."""

    target: int = NOBODY
    weapon: int = NO_WEAPON
    heading: Heading = Heading.TOWARDS
    cm: float = 0.0  # 0 for the whole allowance
    to: Point | None = None


class Offer(NamedTuple):
    action: Action
    refusal: Refusal
    can_override: bool
    rolls: tuple[Check, ...] = ()  # one for each shot of a burst
    penetration: Check | None = None


def usual_aim(state: State, fighter: Fighter) -> Aim:
    """Its last target while that stands, else the nearest enemy that it can see; and its last weapon."""
    battle, last = state.battle, state.last_attacks.get(fighter.id)
    foes = [other for other in battle.fighters if is_active_foe(fighter, other)]

    def rank(other: Fighter) -> tuple[bool, bool, bool, float]:
        is_last = last is not None and other.id == last.target
        is_walled_off = not has_sight(battle, fighter, other)
        return not has_detected(fighter, other), not is_last, is_walled_off, distance(battle, fighter, other)

    target = min(foes, key=rank).id if foes else NOBODY
    guns = [index for index, weapon in enumerate(fighter.weapons) if fits(Act.AIMED, weapon)]
    if last is not None and last.kind == Act.AIMED:
        guns.insert(0, last.weapon)
    usable = (gun for gun in guns if refusal(battle, fighter, Action(Act.AIMED, target, gun)) in _NOT_THE_GUN)
    return Aim(target, next(usable, guns[0] if guns else 0))


_NOT_THE_GUN = (Refusal.ALLOWED, Refusal.NO_POINTS)


def offers(battle: Battle, fighter: Fighter, aim: Aim) -> dict[Act, Offer]:
    """Every action. Where the aim's weapon or target does not suit one, it takes the nearest that does."""
    return {kind: _offer(battle, fighter, _action(battle, fighter, kind, aim)) for kind in Act}


def taking(state: State, aim: Aim, kind: Act, *, override: bool, spread: bool, beside: Iterable[int]) -> Take:
    """The command for an action as it is offered. Raises `NotPlayed` if nobody is up.

    Who is `beside` the target counts only with a tape measure, and for an action that can reach them.
    """
    battle = state.battle
    require(state.phase == Phase.TURNS, BadCommand.WRONG_PHASE)
    require(battle.current != NOBODY, BadCommand.NOBODY_UP)
    action = _action(battle, battle.fighters[battle.current], kind, aim)
    counts = battle.set_up.layout == Layout.TAPE and row(kind).target == Target.FOES
    others = tuple(id for id in beside if counts and id != action.target)
    return Take(action=action, override=override, spread=spread, beside=others)


def _action(battle: Battle, fighter: Fighter, kind: Act, aim: Aim) -> Action:
    target = None if aim.target == NOBODY else battle.fighters[aim.target]
    if is_movement(kind):
        return stride(battle, fighter, kind, aim.heading, target, aim.cm, aim.to or position(fighter))
    if is_treatment(kind):
        return Action(kind, _patient(battle, fighter, target, kind).id)
    weapon = _weapon(battle, fighter, kind, aim.weapon, target) if uses_weapon(kind) else NO_WEAPON
    return Action(kind, aim.target if needs_target(kind) else NOBODY, weapon)


def _weapon(battle: Battle, fighter: Fighter, kind: Act, picked: int, target: Fighter | None) -> int:
    suitable = [index for index, weapon in enumerate(fighter.weapons) if fits(kind, weapon)]
    if picked in suitable or not suitable:
        return picked
    best = best_melee_weapon(battle, fighter, target) if target and not uses_gun(kind) else NO_WEAPON
    return suitable[0] if best == NO_WEAPON else best


def _patient(battle: Battle, medic: Fighter, picked: Fighter | None, kind: Act) -> Fighter:
    if picked is not None and picked.side == medic.side:
        return picked
    healing = row(kind).target == Target.HURT_ALLY
    needy = [one for one in battle.fighters if treatment_refusal(medic, one, healing) == Refusal.ALLOWED]
    return min(needy, key=lambda one: (distance(battle, medic, one), one.wound), default=medic)


def _offer(battle: Battle, fighter: Fighter, action: Action) -> Offer:
    refused = refusal(battle, fighter, action)
    if firm_refusal(battle, fighter, action) != Refusal.ALLOWED:
        return Offer(action, refused, False)
    if not needs_target(action.kind) or row(action.kind).rolls == Rolls.NONE:
        return Offer(action, refused, True)
    target = battle.fighters[action.target]
    if is_treatment(action.kind):
        return Offer(action, refused, True, (treatment_check(fighter, target),))
    rolls = tuple(hit_checks(battle, fighter, action))
    if is_down(target):
        return Offer(action, refused, True, rolls)
    penetration = penetration_check(battle, fighter, fighter.weapons[action.weapon], target)
    return Offer(action, refused, True, rolls, penetration)


def first_roll(battle: Battle, attacker: Fighter, index: int, target: Fighter) -> tuple[Check, Refusal]:
    """With the weapon at `index`, and what rules that target out. A blow is given as if from beside it."""
    weapon = attacker.weapons[index]
    actions = [Action(kind, target.id, index) for kind in attacks_with(weapon)]
    action = next((one for one in actions if refusal(battle, attacker, one) == Refusal.ALLOWED), actions[0])
    check = hit_checks(battle, attacker, action)[0]
    if is_gun(weapon):
        return check, aim_refusal(battle, attacker, weapon, target)
    return check, target_refusal(attacker, target)


def secrets_from(battle: Battle, fighter: Fighter) -> tuple[Fighter, ...]:
    """One of each kind of foe that the GM can have it `Study`, in view or not."""
    foes = (one for one in battle.fighters if is_standing(fighter) and is_active_foe(fighter, one))
    return tuple({foe.sheet: foe for foe in foes if has_secret_penalty(foe)}.values())


def open_studies(state: State) -> list[tuple[Fighter, list[Fighter]]]:
    """Each kind of enemy in view with a secret evasion penalty, and the dolls that have yet to try for it."""
    fighters = state.battle.fighters
    dolls = [one for one in fighters if is_doll(one) and is_standing(one)]
    secretive = {
        one.sheet: one
        for one in reversed(fighters)
        if one.status == Status.STANDING and has_secret_penalty(one) and party_sees(state, one)
    }
    studies = [
        (enemy, [doll for doll in dolls if (doll.id, sheet) not in state.studied])
        for sheet, enemy in secretive.items()
    ]
    return [(enemy, untried) for enemy, untried in studies if untried]
