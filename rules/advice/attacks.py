"""Attacks that cannot be paid for, cannot hit or cannot hurt."""

from collections.abc import Iterator

from rules.advice.findings import Case, Entrant, Plan, remark
from rules.core.action_table import cost
from rules.core.attack_rolls import melee_check, penetration_check, shot_check
from rules.core.codes import Act, Layout, Shot, Tactic
from rules.core.dice import FACES, Check, passing_faces
from rules.core.situation import distance, situation
from rules.core.state import Fighter, is_doll
from rules.core.weapons import damage, is_in_range
from rules.odds.harm import attacks_with, times_a_turn
from rules.plan.problems import Problem


def _shortfall(checks: Iterator[Check]) -> int:
    """How much the best of these rolls lacks before a 6 would pass it; 0 if it can pass, or there is none."""
    least = 0
    for check in checks:
        if passing_faces(check):
            return 0
        least = min(least or check.lowest - FACES, check.lowest - FACES)
    return least


def silenced(plan: Plan) -> Problem | None:
    """A pistol that can still take snapshots is not silent."""
    cases = []
    for one in plan.entrants:
        rules, fighter = one.battle.rules, one.fighter
        if idle := [g for g in one.guns if not any(times_a_turn(rules, fighter, a) for a in attacks_with(g))]:
            cases.append(Case(one.path, one.holding(idle)))
    return remark(plan, "silenced", cases, points=cost(plan.rules, Act.AIMED))


def too_slow_to_strike(plan: Plan) -> Problem | None:
    cases = [
        Case(one.path, one.name)
        for one in plan.entrants
        if one.lives_by_melee and not times_a_turn(plan.rules, one.fighter, Act.MELEE)
    ]
    return remark(plan, "too_slow_to_strike", cases, points=cost(plan.rules, Act.MELEE))


def harmless_weapon(plan: Plan) -> Problem | None:
    cases, by_brute = [], True
    for one in plan.entrants:
        if harmless := [weapon for weapon in one.fighter.weapons if damage(one.fighter, weapon) == 0]:
            cases.append(Case(one.path, one.holding(harmless)))
            by_brute = by_brute and all(weapon.damage_adds_brute for weapon in harmless)
    return remark(plan, "harmless_at_brute" if by_brute else "harmless_weapon", cases)


def no_penetration(plan: Plan) -> Problem | None:
    """Only where none of a fighter's weapons gets through."""
    cases, most = [], 0
    for one in plan.entrants:
        for foe in one.foes:
            checks = (penetration_check(one.battle, one.fighter, w, foe) for w in (*one.guns, *one.blades))
            if short := _shortfall(checks):
                armoured = Entrant(one.battle, foe, one.fight_path)
                cases.append(Case(armoured.path, one.name, [foe.sheet]))
                most = max(most, short)
    return remark(plan, "no_penetration", cases, short=most)


def melee_never_hits(plan: Plan) -> Problem | None:
    """For one who lives by melee, any foe out of its reach matters; a side arm, only if it hits nobody."""
    cases, most = [], 0
    for one in plan.entrants:
        shorts = [
            (foe.sheet, _shortfall(melee_check(one.battle, one.fighter, w, foe) for w in one.blades))
            for foe in one.foes
        ]
        safe = [name for name, short in shorts if short]
        if safe and (one.lives_by_melee or len(safe) == len(shorts)):
            cases.append(Case(one.path, one.holding(one.blades), safe))
            most = max(most, *(short for _, short in shorts))
    code = "even_melee_never_hits" if plan.rules.even_melee else "melee_never_hits"
    return remark(plan, code, cases, short=most)


def _copies(one: Entrant) -> list[Fighter]:
    """Only a map gives copies places that differ much."""
    if is_doll(one.fighter) or one.battle.set_up.layout != Layout.MAP:
        return [one.fighter]
    return [other for other in one.battle.fighters if other.group == one.fighter.group]


def _first_shots(one: Entrant) -> Iterator[Check]:
    """Each aimed shot that it could open with or, with nobody in range, take once it has closed in."""
    shots = [
        (shooter, gun, foe)
        for shooter in _copies(one)
        for foe in one.battle.fighters
        if foe.side != shooter.side
        for gun in one.guns
    ]
    in_range = [shot for shot in shots if is_in_range(shot[1], distance(one.battle, shot[0], shot[2]))]
    for shooter, gun, foe in in_range or shots:
        where = situation(one.battle, shooter, foe)
        if not in_range:
            where = where._replace(distance=0.0)
        yield shot_check(one.battle, shooter, gun, foe, where, Shot.AIMED, 0)


def shot_never_hits(plan: Plan) -> Problem | None:
    shorts = [(one, _shortfall(_first_shots(one))) for one in plan.entrants if not one.lives_by_melee]
    cases = [Case(one.fight_path, one.holding(one.guns)) for one, short in shorts if short]
    return remark(plan, "shot_never_hits", cases, short=max((short for _, short in shorts), default=0))


def stranded(plan: Plan) -> Problem | None:
    """Told to hold, with every foe out of range and told to hold as well."""
    cases = []
    for one in plan.entrants:
        foes = [other for other in one.battle.fighters if other.side != one.fighter.side]
        if foes and all(fighter.tactic == Tactic.HOLD for fighter in (one.fighter, *foes)):
            gaps = [distance(one.battle, shooter, foe) for shooter in _copies(one) for foe in foes]
            if one.guns and not any(is_in_range(gun, min(gaps)) for gun in one.guns):
                cases.append(Case(one.fight_path, one.holding(one.guns)))
    return remark(plan, "stranded", cases)
