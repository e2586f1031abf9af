"""Abilities that can never fire, or that do nothing when they do. Each gets its first fault alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.advice.attacks import can_wound, least_gap, shortfall
from rules.advice.calls import callers_of
from rules.advice.findings import Case, Entrant, Plan, fight_term, remark
from rules.advice.scenes import may_change_ambush, may_wound_before
from rules.advice.swings import amounts_of
from rules.core.abilities import is_aimed, is_area
from rules.core.ability_records import HeldAbility
from rules.core.attack_rolls import penetration_with
from rules.core.codes import UNSET, Effect, When, Who
from rules.core.conditions import fits_round, is_hurt_enough, is_meant_for
from rules.core.objectives import last_round
from rules.core.state import has_medical_gear, has_supercharger, is_ambushed, is_doll, is_standing
from rules.core.turns import full_points
from rules.plan.problems import Path, Problem

# The modifiers that count in other fighters' turns.
DEFENCES = {"evasion", "toughness", "cover"}
_HARMS = (Effect.WOUND, Effect.BLAST)


def modified(ability: HeldAbility) -> set[str]:
    return set(amounts_of(ability.boosts)) if ability.effect == Effect.MODIFY else set()


def _needs_no_wound_left(one: Entrant, ability: HeldAbility) -> bool:
    lasts_when_down = ability.when == When.ALWAYS and ability.who == Who.SELF and one.fighter.falls_like_doll
    return ability.wound_at_most == 0 and ability.when != When.FALLS and not lasts_when_down


def _opens_after_round_one(one: Entrant, ability: HeldAbility) -> bool:
    return ability.when == When.OPENING and not fits_round(ability, 1)


def _modifies_nothing(one: Entrant, ability: HeldAbility) -> bool:
    return ability.effect == Effect.MODIFY and not modified(ability)


def _follows_initiative(one: Entrant, ability: HeldAbility) -> bool:
    return ability.when != When.ALWAYS and modified(ability) == {"initiative"}


def _ends_too_soon(one: Entrant, ability: HeldAbility) -> bool:
    """It changes only what its bearer does, and ends with a turn that is someone else's."""
    if ability.effect != Effect.MODIFY or ability.turns != 0 or modified(ability) & DEFENCES:
        return False
    if ability.when in (When.ACTION, When.TURN_START, When.DEALS_WOUND):
        return ability.who not in (Who.SELF, Who.EVERYONE)
    return ability.when in (When.TAKES_WOUND, When.FALLS) and ability.who in (Who.SELF, Who.ALLIES)


def _reaches_nobody(one: Entrant, ability: HeldAbility) -> bool:
    touches_others = ability.effect not in (Effect.NOTE, Effect.CALL) and ability.who != Who.EVERYONE
    return touches_others and ability.who != Who.SELF and _reach(ability) == 0


def _reach(ability: HeldAbility) -> float | None:
    """How far from its carrier it can touch anyone; None for no limit."""
    legs = [ability.range] * is_aimed(ability) + [ability.radius] * is_area(ability)
    return None if UNSET in legs or not legs else sum(legs)


def _points_short(one: Entrant, ability: HeldAbility) -> int:
    """The points that it would itself give cannot pay for it."""
    if ability.when != When.ACTION:
        return 0
    own = max(ability.boosts.points, 0) if is_meant_for(one.fighter, ability, one.fighter) else 0
    return max(ability.cost - max(full_points(one.at_best) - own, 0), 0)


def _is_never_hurt(one: Entrant, ability: HeldAbility) -> bool:
    mends_itself = ability.effect == Effect.HEAL and ability.who == Who.SELF and ability.when != When.FALLS
    return one.fighter.max_wound == 1 and (ability.when == When.TAKES_WOUND or mends_itself)


def _is_for_the_dead(one: Entrant, ability: HeldAbility) -> bool:
    touches_itself = ability.who == Who.SELF and ability.effect not in (Effect.NOTE, Effect.CALL)
    return ability.when == When.FALLS and touches_itself and not one.fighter.falls_like_doll


def _lacks_the_gear(one: Entrant, ability: HeldAbility) -> bool:
    """Any doll may be the one to treat the others after a fight."""
    has = {
        "shot": bool(one.guns),
        "evasion": has_supercharger(one.fighter),
        "treatment": has_medical_gear(one.fighter) or is_doll(one.fighter),
    }
    keys = modified(ability)
    return ability.who == Who.SELF and bool(keys) and not any(has.get(key, True) for key in keys)


def _never_wounds(one: Entrant, ability: HeldAbility) -> bool:
    if ability.when != When.DEALS_WOUND or not one.foes:
        return False
    others = (each for each in one.fighter.abilities if each.when != When.DEALS_WOUND)
    return not (can_wound(one) or any(each.effect in _HARMS and each.who != Who.SELF for each in others))


def _blast_short(one: Entrant, ability: HeldAbility) -> int:
    if ability.effect != Effect.BLAST or ability.who in (Who.SELF, Who.ALLIES):
        return 0
    return shortfall(
        penetration_with(one.battle, one.at_best, ability.penetration, foe) for foe in one.weak_foes
    )


def _is_ambushed(one: Entrant, ability: HeldAbility) -> bool:
    if ability.when != When.OPENING or not is_ambushed(one.battle, one.fighter):
        return False
    return not may_change_ambush(one.cycle, "large" if one.fight_path[-1] == "large" else "small")


def _misses_the_opening(one: Entrant, ability: HeldAbility) -> bool:
    if ability.when != When.OPENING or is_standing(one.fighter):
        return False
    return not any(call.when == When.OPENING for call in callers_of(one.battle, one.fighter))


def _opens_unhurt(one: Entrant, ability: HeldAbility) -> bool:
    """Dolls bring wounds into the large fight or from a scene, and another opening may deal some."""
    if ability.when != When.OPENING or not one.foes:
        return False
    fighters = one.battle.fighters
    come_hurt = one.fight_path[-1] == "large" or may_wound_before(one.cycle)
    if any(each.when == When.OPENING and each.effect in _HARMS for f in fighters for each in f.abilities):
        return False
    if not is_hurt_enough(one.fighter, ability):
        return not (come_hurt and is_doll(one.fighter))
    meant = (other for other in fighters if is_meant_for(one.fighter, ability, other))
    return ability.effect == Effect.HEAL and not (come_hurt and any(map(is_doll, meant)))


def _comes_too_late(one: Entrant, ability: HeldAbility) -> bool:
    """A group that itself comes too late has its own advice."""
    rounds = range(one.first_round, last_round(one.battle.set_up) + 1)
    return bool(rounds) and not any(fits_round(ability, number) for number in rounds)


def _is_unanswered(one: Entrant, ability: HeldAbility) -> bool:
    """One that would have arrived anyway before the call can be made is no answer."""
    if ability.effect != Effect.CALL or not one.foes:
        return False
    own, first = (one.fighter.side, one.fighter.group), max(one.first_round, ability.from_round)
    named = (f for f in one.battle.fighters if f.sheet == ability.enemy and (f.side, f.group) != own)
    return not any(other.on_call or other.arrives > first for other in named)


def _has_no_allies(one: Entrant, ability: HeldAbility) -> bool:
    if ability.who != Who.ALLIES or ability.effect in (Effect.NOTE, Effect.CALL) or not one.foes:
        return False
    return not any(is_meant_for(one.fighter, ability, other) for other in one.battle.fighters)


def _is_out_of_range(one: Entrant, ability: HeldAbility) -> bool:
    is_for_foes = ability.who == Who.FOES or (ability.who == Who.OTHER and ability.effect in _HARMS)
    if not is_for_foes or ability.effect in (Effect.NOTE, Effect.CALL) or (reach := _reach(ability)) is None:
        return False
    gap = least_gap(one)
    return gap is not None and gap > reach


class _Fault(NamedTuple):
    """`found` is true for an ability that has the fault, or says by how much it falls short."""

    code: str
    found: Callable[[Entrant, HeldAbility], int]
    lies_in: str  # the ability, the carrier or the fight


_FAULTS = (
    _Fault("ability_needs_wound_0", _needs_no_wound_left, "ability"),
    _Fault("opening_after_round_1", _opens_after_round_one, "ability"),
    _Fault("ability_modifies_nothing", _modifies_nothing, "ability"),
    _Fault("initiative_comes_late", _follows_initiative, "ability"),
    _Fault("condition_too_brief", _ends_too_soon, "ability"),
    _Fault("ability_reaches_nobody", _reaches_nobody, "ability"),
    _Fault("ability_too_costly", _points_short, "carrier"),
    _Fault("ability_never_hurt", _is_never_hurt, "carrier"),
    _Fault("ability_on_the_dead", _is_for_the_dead, "carrier"),
    _Fault("ability_lacks_gear", _lacks_the_gear, "carrier"),
    _Fault("ability_never_wounds", _never_wounds, "fight"),
    _Fault("blast_never_penetrates", _blast_short, "fight"),
    _Fault("opening_ambushed", _is_ambushed, "fight"),
    _Fault("opening_missed", _misses_the_opening, "fight"),
    _Fault("opening_unhurt", _opens_unhurt, "fight"),
    _Fault("ability_too_late", _comes_too_late, "fight"),
    _Fault("call_unanswered", _is_unanswered, "fight"),
    _Fault("ability_no_allies", _has_no_allies, "fight"),
    _Fault("ability_out_of_range", _is_out_of_range, "fight"),
)


def idle_abilities(plan: Plan) -> Iterator[Problem | None]:
    """A fault that lies in a fight is told for each fight that has it."""
    found = defaultdict[tuple[int, Path], list[tuple[Case, int]]](list)
    for one in plan.entrants:
        for ability in one.fighter.abilities:
            for at, fault in enumerate(_FAULTS):
                if (one.foes or fault.lies_in != "fight") and (short := fault.found(one, ability)):
                    own: Path = ("abilities", plan.abilities.index(ability.name))
                    path = {"ability": own, "carrier": one.path, "fight": one.fight_path}[fault.lies_in]
                    called = [ability.enemy] if fault.found is _is_unanswered else []
                    case = Case(path, f"{one.name} ({ability.name})", called)
                    found[at, path if fault.lies_in == "fight" else ()].append((case, int(short)))
                    break
    for (at, fight), cases in sorted(found.items(), key=lambda item: item[0][0]):
        values = {"short": max(short for _, short in cases), **(fight_term(fight) if fight else {})}
        yield remark(plan, _FAULTS[at].code, [case for case, _ in cases], **values)
