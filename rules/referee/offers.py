"""What whoever is up can do, and the rolls that each action would take."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import NamedTuple

from rules.core.abilities import ability_check, aiming_refusal, catches, is_aimed
from rules.core.ability_records import HeldAbility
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
from rules.core.codes import (
    NO_WEAPON,
    NOBODY,
    UNSET,
    Act,
    Effect,
    Goal,
    Layout,
    Refusal,
    Side,
    Status,
    When,
    Who,
)
from rules.core.dice import Check
from rules.core.doors import nearest_door
from rules.core.geometry import Point
from rules.core.injuries import treatment_check, treatment_refusal
from rules.core.legality import firm_refusal, refusal
from rules.core.movement import best_melee_weapon
from rules.core.non_combat import has_secret
from rules.core.objectives import is_at_place, must_arrive, operate_check
from rules.core.situation import distance, has_sight, position
from rules.core.state import Action, Battle, Fighter, is_active_foe, is_doll, is_down, is_in_play, is_standing
from rules.core.stealth import has_detected
from rules.core.weapons import is_gun
from rules.odds.harm import attacks_with, hit_checks
from rules.odds.sums import by_name
from rules.referee.commands import Take
from rules.referee.knowledge import kind_of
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
    is_picked: bool = False  # the target is the GM's pick, and not just the usual one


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
    is_bound = battle.set_up.goal == Goal.REACH and must_arrive(fighter) and not is_at_place(battle, fighter)
    return Aim(target, next(usable, guns[0] if guns else 0), Heading.PLACE if is_bound else Heading.TOWARDS)


_NOT_THE_GUN = (Refusal.ALLOWED, Refusal.NO_POINTS)


def offers(battle: Battle, fighter: Fighter, aim: Aim) -> dict[Act, Offer]:
    """Every action. Where the aim's weapon or target does not suit one, it takes the nearest that does."""
    return {kind: offer_of(battle, fighter, kind, aim) for kind in Act}


def offer_of(battle: Battle, fighter: Fighter, kind: Act, aim: Aim) -> Offer:
    return _offer(battle, fighter, _action(battle, fighter, kind, aim))


def ability_offers(battle: Battle, fighter: Fighter, aim: Aim) -> dict[int, Offer]:
    """Each of its abilities that is an action, by index. `offers` has only the first."""
    return {
        at: _offer(battle, fighter, _using(battle, fighter, at, aim)) for at in _action_abilities(fighter)
    }


def area_actions(fighter: Fighter) -> list[int]:
    """Its abilities, by index, that are actions with a radius."""
    return [at for at in _action_abilities(fighter) if fighter.abilities[at].radius != UNSET]


def surrounds(ability: HeldAbility) -> bool:
    """It has a radius, and that is measured from its carrier."""
    return ability.radius != UNSET and not is_aimed(ability)


def shown_area(battle: Battle, fighter: Fighter, aim: Aim, picked: int | None) -> int | None:
    """The ability whose reach a map shows: the one picked, or else the first area that can be used now."""
    if picked in _action_abilities(fighter):
        return picked
    usable = (
        at for at in area_actions(fighter) if not refusal(battle, fighter, _using(battle, fighter, at, aim))
    )
    return next(usable, None)


def caught_by(battle: Battle, fighter: Fighter, action: Action) -> list[Fighter]:
    """Whom an ability would touch, as far as distances are known."""
    ability = fighter.abilities[action.weapon]
    if ability.effect in (Effect.NOTE, Effect.CALL) or (is_aimed(ability) and action.target == NOBODY):
        return []
    return [one for one in battle.fighters if catches(battle, fighter, ability, action.target, one)]


def taking(
    state: State,
    aim: Aim,
    kind: Act,
    *,
    override: bool,
    spread: bool,
    beside: Iterable[int],
    ability: int | None = None,
) -> Take:
    """The command for an action as it is offered. Raises `NotPlayed` if nobody is up.

    Who is `beside` the target counts only with a tape measure, and for an action that can reach them.
    """
    battle = state.battle
    require(state.phase == Phase.TURNS, BadCommand.WRONG_PHASE)
    require(battle.current != NOBODY, BadCommand.NOBODY_UP)
    fighter = battle.fighters[battle.current]
    is_named = kind == Act.ABILITY and ability is not None
    action = _using(battle, fighter, ability or 0, aim) if is_named else _action(battle, fighter, kind, aim)
    counts = battle.set_up.layout == Layout.TAPE and row(kind).target == Target.FOES
    others = tuple(id for id in beside if counts and id != action.target)
    return Take(action=action, override=override, spread=spread, beside=others)


def _action(battle: Battle, fighter: Fighter, kind: Act, aim: Aim) -> Action:
    target = None if aim.target == NOBODY else battle.fighters[aim.target]
    if is_movement(kind):
        return stride(battle, fighter, kind, aim.heading, target, aim.cm, aim.to or position(fighter))
    if kind == Act.ABILITY:
        return _using(battle, fighter, next(iter(_action_abilities(fighter)), UNSET), aim)
    if kind == Act.DOOR:
        return Action(kind, NOBODY, nearest_door(battle, fighter))
    if is_treatment(kind):
        return Action(kind, _patient(battle, fighter, target, kind).id)
    weapon = _weapon(battle, fighter, kind, aim.weapon, target) if uses_weapon(kind) else NO_WEAPON
    return Action(kind, aim.target if needs_target(kind) else NOBODY, weapon)


def _action_abilities(fighter: Fighter) -> list[int]:
    return [index for index, ability in enumerate(fighter.abilities) if ability.when == When.ACTION]


def _using(battle: Battle, fighter: Fighter, index: int, aim: Aim) -> Action:
    if not (0 <= index < len(fighter.abilities) and is_aimed(fighter.abilities[index])):
        return Action(Act.ABILITY, NOBODY, index)
    ability = fighter.abilities[index]
    is_friend = aim.target != NOBODY and battle.fighters[aim.target].side == fighter.side
    # Smoke may be thrown at a foe, but a repair does not go to whoever was last shot at.
    is_meant = is_friend or (aim.is_picked and ability.who == Who.EVERYONE)
    if is_meant or not _is_help(ability):
        return Action(Act.ABILITY, aim.target, index)
    return Action(Act.ABILITY, _neediest(battle, fighter, ability), index)


def _is_help(ability: HeldAbility) -> bool:
    boosts = astuple(ability.boosts)
    is_boon = ability.effect == Effect.MODIFY and min(boosts) >= 0 < max(boosts)
    return (is_boon or ability.effect == Effect.HEAL) and ability.who != Who.FOES


def _neediest(battle: Battle, fighter: Fighter, ability: HeldAbility) -> int:
    """The friend to help when none is picked: in reach, for a repair the worst hurt, and then the nearest."""

    def rank(friend: Fighter) -> tuple[bool, float, float]:
        need = friend.wound / friend.max_wound if ability.effect == Effect.HEAL else is_down(friend)
        is_refused = aiming_refusal(battle, fighter, ability, friend) != Refusal.ALLOWED
        return is_refused, need, distance(battle, fighter, friend)

    friends = [one for one in battle.fighters if one.side == fighter.side and is_in_play(one)]
    return min(
        (one for one in friends if one is not fighter or ability.who != Who.OTHER), key=rank, default=fighter
    ).id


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
    if action.kind == Act.OPERATE:
        return Offer(action, refused, True, (by_name(battle, operate_check(battle, fighter)),))
    if action.kind == Act.ABILITY and fighter.abilities[action.weapon].die_at_least != UNSET:
        return Offer(action, refused, True, (ability_check(fighter, fighter.abilities[action.weapon]),))
    if not needs_target(action.kind) or row(action.kind).rolls == Rolls.NONE:
        return Offer(action, refused, True)
    target = battle.fighters[action.target]
    if is_treatment(action.kind):
        return Offer(action, refused, True, (by_name(battle, treatment_check(fighter, target)),))
    rolls = tuple(by_name(battle, check) for check in hit_checks(battle, fighter, action))
    if is_down(target):
        return Offer(action, refused, True, rolls)
    penetration = penetration_check(battle, fighter, fighter.weapons[action.weapon], target)
    return Offer(action, refused, True, rolls, by_name(battle, penetration))


def first_roll(battle: Battle, attacker: Fighter, index: int, target: Fighter) -> tuple[Check, Refusal]:
    """With the weapon at `index`, and what rules that target out. A blow is given as if from beside it."""
    weapon = attacker.weapons[index]
    actions = [Action(kind, target.id, index) for kind in attacks_with(weapon)]
    action = next((one for one in actions if refusal(battle, attacker, one) == Refusal.ALLOWED), actions[0])
    check = by_name(battle, hit_checks(battle, attacker, action)[0])
    if is_gun(weapon):
        return check, aim_refusal(battle, attacker, weapon, target)
    return check, target_refusal(attacker, target)


def secrets_from(battle: Battle, fighter: Fighter) -> tuple[Fighter, ...]:
    """One of each kind of foe that the GM can have it `Study`, in view or not."""
    foes = (one for one in battle.fighters if is_standing(fighter) and is_active_foe(fighter, one))
    return tuple({kind_of(foe): foe for foe in foes if has_secret(foe)}.values())


def open_studies(state: State) -> list[tuple[Fighter, list[Fighter]]]:
    """Each kind of enemy in view with a secret, and the dolls that have yet to try for it."""
    fighters = state.battle.fighters
    dolls = [one for one in fighters if is_doll(one) and is_standing(one)]
    secretive = {
        kind_of(one): one
        for one in reversed(fighters)
        if one.side == Side.ENEMIES
        and one.status == Status.STANDING
        and has_secret(one)
        and party_sees(state, one)
    }
    studies = [
        (enemy, [doll for doll in dolls if (doll.id, kind) not in state.studied])
        for kind, enemy in secretive.items()
    ]
    return [(enemy, untried) for enemy, untried in studies if untried]
