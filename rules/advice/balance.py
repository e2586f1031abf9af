"""What makes a fight lopsided, and where a plan departs from the book's guidance."""

from dataclasses import replace
from fractions import Fraction
from math import sqrt

from rules.advice.abilities import DEFENCES, modified
from rules.advice.findings import Case, Entrant, Plan, remark
from rules.core.action_table import cost
from rules.core.codes import Act, Cover, Effect, Goal, Kind, Side, When, Who
from rules.core.dice import passing_faces
from rules.core.injuries import FATAL_FAILURES, treatment_check
from rules.core.opening import plans_to_hide
from rules.core.state import (
    Action,
    Arm,
    Fighter,
    SetUp,
    has_medical_gear,
    is_active_foe,
    is_doll,
    is_standing,
)
from rules.core.stealth import concealment_check
from rules.core.turns import full_points
from rules.odds.branching import chance
from rules.odds.harm import death_odds, hit_checks, times_a_turn
from rules.odds.opening import early_fall_chance, found_odds, with_jammers_on
from rules.plan.creation import USUAL_TOUGHNESS, USUAL_WOUNDS, wound_tier
from rules.plan.problems import Problem

# A boss that drops unplayed this often is worth a word.
EARLY_FALL = Fraction(1, 10)
# By how much snapshots must outdo aimed fire, and one doll the average of the others.
SNAPSHOT_EDGE = Fraction(3, 2)
STAR_EDGE = 2
# By how much the small fight must be the harder, beyond the forecast's sampling error.
WIN_GAP, WOUND_EDGE, DISASTER_EDGE = 0.03, 1.1, 1.5
# That error in wounds, as a multiple of the error in a win rate.
WOUND_SPREAD = 5


def small_is_harder(plan: Plan) -> Problem | None:
    """The large fight is met hurt, and so has fewer wounds to take: more defeats or deaths clear it."""
    if plan.forecast is None or len(plan.battles) < 2:
        return None
    small, large = plan.forecast.small, plan.forecast.large
    path = (*plan.path, "small")
    cases = [Case(path, one.name) for one in plan.side(Side.ENEMIES) if one.fight_path == path]
    if large is None:
        return remark(plan, "small_never_won", cases)
    error = 1 / sqrt(large.runs)
    # Figures from outside may have no `disaster`.
    risks = {size: getattr(fight, "disaster", 0.0) for size, fight in (("small", small), ("large", large))}
    if risks["large"] > risks["small"] * DISASTER_EDGE + WIN_GAP + error:
        return None
    costlier = small.wounds_taken > large.wounds_taken * WOUND_EDGE + WOUND_SPREAD * error
    if not (small.win < large.win - WIN_GAP - error or (costlier and small.win < large.win + WIN_GAP)):
        is_deadlier = risks["small"] > risks["large"] * DISASTER_EDGE + WIN_GAP + error
        return remark(plan, "small_is_deadlier", cases, **risks) if is_deadlier else None
    wins = {"small_win": small.win, "large_win": large.win}
    return remark(plan, "small_is_harder", cases, small=small.wounds_taken, large=large.wounds_taken, **wins)


def _is_exposed_boss(one: Entrant) -> bool:
    """A boss that draws all the fire: it starts alone, or its fall ends the fight."""
    battle, boss = one.battle, one.fighter
    rivals = [other for other in battle.fighters if other.side == boss.side and other is not boss]
    prize = battle.set_up.goal == Goal.DEFEAT_TARGET and boss.is_objective
    alone = not any(other.is_objective if prize else is_standing(other) for other in rivals)
    return wound_tier(boss.max_wound) == "boss" and is_standing(boss) and alone


def _may_be_saved(one: Entrant) -> bool:
    """By an ability that can fire before its first turn, which the odds of its fall know nothing of."""
    for ability in one.fighter.abilities:
        may_begin = ability.when == When.ALWAYS and not ability.holds
        is_early = may_begin or ability.when in (When.OPENING, When.TAKES_WOUND)
        if is_early and (ability.effect in (Effect.HEAL, Effect.CALL) or modified(ability) & DEFENCES):
            return True
        if ability.when == When.FALLS and ability.effect == Effect.HEAL and one.fighter.falls_like_doll:
            return True
    return False


def lone_boss(plan: Plan) -> Problem | None:
    cases, worst = [], 0.0
    for one in filter(_is_exposed_boss, plan.side(Side.ENEMIES)):
        if _may_be_saved(one):
            continue
        foes = [other for other in one.battle.fighters if is_active_foe(one.fighter, other)]
        odds = early_fall_chance(one.battle, one.fighter, foes)
        if plans_to_hide(one.battle, one.fighter):
            unseen = 1 - found_odds(with_jammers_on(one.battle), one.fighter)
            odds *= 1 - chance(concealment_check(one.battle, one.fighter)) * unseen
        if odds >= EARLY_FALL:
            cases.append(Case(one.path, one.name))
            worst = max(worst, odds)
    return remark(plan, "lone_boss", cases, chance=round(worst, 10))


def _can_treat(plan: Plan, doll: Fighter) -> bool:
    """With a kit, or with an ability that heals its friends."""
    if any(each.effect == Effect.HEAL and each.who not in (Who.SELF, Who.FOES) for each in doll.abilities):
        return True
    able = has_medical_gear(doll) and full_points(doll) >= cost(plan.rules, Act.STABILISE)
    return able and passing_faces(treatment_check(doll, doll)) > 0


def no_medic(plan: Plan) -> Problem | None:
    """A doll on its own has lost once it is down, so this is for parties."""
    dolls = [one for one in plan.entrants if is_doll(one.fighter)]
    if not plan.battles or len({one.name for one in dolls}) < 2:
        return None
    if plan.battles.keys() == {
        one.fight_path for one in plan.side(Side.PARTY) if _can_treat(plan, one.at_best)
    }:
        return None
    battle, doll = dolls[0].battle, dolls[0].fighter
    return remark(
        plan,
        "no_medic_may_recover" if plan.rules.three_saves_stabilise else "no_medic",
        [Case(("party",), one.name) for one in dolls],
        by_third=str(death_odds(battle, doll, FATAL_FAILURES)),
        by_fifth=str(death_odds(battle, doll, FATAL_FAILURES + 2)),
        points=cost(plan.rules, Act.STABILISE),
    )


def _hits_a_turn(one: Entrant, gun: Arm, kind: Act) -> Fraction:
    """The mean hits of a whole turn, at close range and in the open: it stands in for its own target."""
    boosts = replace(one.fighter.boosts, cover=0)
    shooter = replace(one.fighter, id=0, weapons=[gun], cover=Cover.NONE, boosts=boosts)
    battle = replace(one.battle, set_up=SetUp(), fighters=[shooter])
    checks = hit_checks(battle, shooter, Action(kind, shooter.id, 0))
    return times_a_turn(battle.rules, shooter, kind) * sum(map(chance, checks), Fraction(0))


def _firepower(one: Entrant) -> Fraction:
    return max((_hits_a_turn(one, gun, Act.AIMED) for gun in one.guns), default=Fraction(0))


def _tips_the_fight(plan: Plan, doll: Entrant) -> bool:
    """It meets a boss that has no escort, or outshoots the party's other guns by far."""
    present = [one for one in plan.entrants if one.battle is doll.battle and one is not doll]
    if any(one.fighter.side == Side.ENEMIES and _is_exposed_boss(one) for one in present):
        return True
    others = [_firepower(one) for one in present if is_doll(one.fighter) and one.guns]
    return bool(others) and _firepower(doll) * len(others) >= STAR_EDGE * sum(others)


def double_burst(plan: Plan) -> Problem | None:
    cases, graces = [], []
    for one in plan.entrants:
        bursts = [gun for gun in one.guns if gun.rate > 1]
        twice = bursts and times_a_turn(plan.rules, one.fighter, Act.AIMED) > 1
        if twice and (one.fighter.side == Side.ENEMIES or _tips_the_fight(plan, one)):
            cases.append(Case(one.path, one.holding(bursts)))
            graces.append(max(2 * cost(plan.rules, Act.AIMED) - one.fighter.boosts.points, 0))
    return remark(plan, "double_burst", cases, grace=min(graces, default=0))


def snapshots_win(plan: Plan) -> Problem | None:
    """Only for those who have nothing but pistols to fight with."""
    cases, figures = [], []
    for one in plan.entrants:
        if one.lives_by_melee or any(gun.kind != Kind.PISTOL for gun in one.guns):
            continue
        aimed, hasty = _firepower(one), max(_hits_a_turn(one, gun, Act.SNAPSHOT) for gun in one.guns)
        if hasty >= aimed * SNAPSHOT_EDGE > 0:
            cases.append(Case(one.path, one.holding(one.guns)))
            figures.append(float(hasty / aimed))
    return remark(plan, "snapshots_win", cases, times=min(figures, default=0))


def ordinary_burst(plan: Plan) -> Problem | None:
    """§2-2 keeps bursts for threatening enemies."""
    cases = [
        Case(one.path, one.holding(bursts))
        for one in plan.side(Side.ENEMIES)
        if wound_tier(one.fighter.max_wound) == "normal" and (bursts := [g for g in one.guns if g.rate > 1])
    ]
    return remark(plan, "ordinary_burst", cases)


def off_tier_wound(plan: Plan) -> Problem | None:
    return _off_tier(plan, "wound", USUAL_WOUNDS)


def off_tier_toughness(plan: Plan) -> Problem | None:
    return _off_tier(plan, "toughness", USUAL_TOUGHNESS)


def _off_tier(plan: Plan, stat: str, usual: range) -> Problem | None:
    cases = [
        Case(one.path, f"{one.name} ({value})")
        for one in plan.side(Side.ENEMIES)
        if (value := getattr(one.fighter, stat)) not in usual
    ]
    return remark(plan, f"off_tier_{stat}", cases, least=usual[0], most=usual[-1])
