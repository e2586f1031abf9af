"""Attacks that cannot be paid for, cannot hit or cannot hurt."""

from collections.abc import Iterable, Iterator

from rules.advice.findings import Case, Entrant, Plan, remark
from rules.core.action_table import cost
from rules.core.attack_rolls import melee_check, penetration_check, shot_check
from rules.core.codes import Act, Shot, Tactic
from rules.core.dice import FACES, Check, passing_faces
from rules.core.situation import distance, situation
from rules.core.state import Arm
from rules.core.weapons import damage, is_gun, is_in_range
from rules.odds.harm import attacks_with, times_a_turn
from rules.plan.problems import Problem


def shortfall(checks: Iterable[Check]) -> int:
    """How much the best of these rolls lacks before a 6 would pass it; 0 if it can pass, or there is none."""
    least = 0
    for check in checks:
        if passing_faces(check):
            return 0
        least = min(least or check.lowest - FACES, check.lowest - FACES)
    return least


def silenced(plan: Plan) -> Problem | None:
    """A pistol that can still take snapshots is not silent."""
    cases, points, graces = [], cost(plan.rules, Act.AIMED), []
    for one in plan.entrants:
        rules, fighter = one.battle.rules, one.at_best
        if idle := [g for g in one.guns if not any(times_a_turn(rules, fighter, a) for a in attacks_with(g))]:
            cases.append(Case(one.path, one.holding(idle)))
            graces.append(points - fighter.boosts.points)
    return remark(plan, "silenced", cases, points=points, grace=max(graces, default=0))


def too_slow_to_strike(plan: Plan) -> Problem | None:
    strikers = (one for one in plan.entrants if one.lives_by_melee and one.is_meant_to_attack)
    slow = [one for one in strikers if not times_a_turn(plan.rules, one.at_best, Act.MELEE)]
    cases, points = [Case(one.path, one.name) for one in slow], cost(plan.rules, Act.MELEE)
    grace = max((points - one.at_best.boosts.points for one in slow), default=0)
    return remark(plan, "too_slow_to_strike", cases, points=points, grace=grace)


def harmless_weapon(plan: Plan) -> Problem | None:
    cases, by_brute = [], True
    for one in plan.entrants:
        if harmless := [weapon for weapon in one.fighter.weapons[:-1] if damage(one.at_best, weapon) == 0]:
            cases.append(Case(one.path, one.holding(harmless)))
            by_brute = by_brute and all(weapon.damage_adds_brute for weapon in harmless)
    return remark(plan, "harmless_at_brute" if by_brute else "harmless_weapon", cases)


def no_penetration(plan: Plan) -> Problem | None:
    """Only where none of a fighter's weapons gets through."""
    cases, most = [], 0
    for one in (one for one in plan.entrants if one.is_meant_to_attack):
        fighter, weapons = one.at_best, (*one.guns, *one.blades)
        for foe in one.weak_foes:
            if short := shortfall(penetration_check(one.battle, fighter, w, foe) for w in weapons):
                armoured = one._replace(fighter=foe)
                cases.append(Case(armoured.path, one.name, [foe.sheet]))
                most = max(most, short)
    return remark(plan, "no_penetration", cases, short=most)


def melee_never_hits(plan: Plan) -> Problem | None:
    """For one who lives by melee, any foe out of its reach matters; a side arm, only if it hits nobody."""
    cases, most = [], 0
    for one in (one for one in plan.entrants if one.is_meant_to_attack):
        shorts = [
            (foe.sheet, shortfall(melee_check(one.battle, one.at_best, w, foe) for w in one.blades))
            for foe in one.foes
        ]
        safe = [name for name, short in shorts if short]
        if safe and (one.lives_by_melee or len(safe) == len(shorts)):
            cases.append(Case(one.path, one.holding(one.blades), safe))
            most = max(most, *(short for _, short in shorts))
    code = "even_melee_never_hits" if plan.rules.even_melee else "melee_never_hits"
    return remark(plan, code, cases, short=most)


def can_wound(one: Entrant) -> bool:
    """Whether any weapon of its, or its hands, can be paid for and can hurt some foe. Guns may all hit."""
    battle, fighter = one.battle, one.at_best

    def hurts(weapon: Arm) -> bool:
        is_paid_for = any(times_a_turn(battle.rules, fighter, kind) for kind in attacks_with(weapon))
        return (is_paid_for and damage(fighter, weapon) > 0) and any(
            passing_faces(penetration_check(battle, fighter, weapon, foe))
            and (is_gun(weapon) or passing_faces(melee_check(battle, fighter, weapon, foe)))
            for foe in one.weak_foes
        )

    return any(map(hurts, fighter.weapons))


def _first_shots(one: Entrant) -> Iterator[Check]:
    """Each aimed shot that it could open with or, with nobody in range, take once it has closed in."""
    shots = [
        (shooter, gun, foe)
        for shooter in one.copies
        for foe in one.battle.fighters
        if foe.side != shooter.side
        for gun in one.guns
    ]
    weakest = {(foe.group, foe.sheet): foe for foe in one.weak_foes}
    in_range = [shot for shot in shots if is_in_range(shot[1], distance(one.battle, shot[0], shot[2]))]
    for shooter, gun, foe in in_range or shots:
        where = situation(one.battle, shooter, foe)
        if not in_range:
            where = where._replace(distance=0.0)
        yield shot_check(
            one.battle, one.at_best, gun, weakest.get((foe.group, foe.sheet), foe), where, Shot.AIMED, 0
        )


def shot_never_hits(plan: Plan) -> Problem | None:
    shorts = [(one, shortfall(_first_shots(one))) for one in plan.entrants if not one.lives_by_melee]
    cases = [Case(one.fight_path, one.holding(one.guns)) for one, short in shorts if short]
    return remark(plan, "shot_never_hits", cases, short=max((short for _, short in shorts), default=0))


def least_gap(one: Entrant) -> float | None:
    """How far off the nearest foe stays, if it and every foe are told to hold."""
    if not one.foes or any(fighter.tactic != Tactic.HOLD for fighter in (one.fighter, *one.foes)):
        return None
    foes = [other for other in one.battle.fighters if other.side != one.fighter.side]
    return min(distance(one.battle, copy, foe) for copy in one.copies for foe in foes)


def stranded(plan: Plan) -> Problem | None:
    """Told to hold, with every foe out of range and told to hold as well."""
    cases = []
    for one in plan.entrants:
        gap = least_gap(one)
        if gap is not None and one.guns and not any(is_in_range(gun, gap) for gun in one.guns):
            cases.append(Case(one.fight_path, one.holding(one.guns)))
    return remark(plan, "stranded", cases)
