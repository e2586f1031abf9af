"""The chances of a fight's opening: who acts first, who hides and who is found."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import cmp_to_key
from math import prod

from rules.core.codes import Refusal
from rules.core.contact import plans_to_jam
from rules.core.dice import FACES, Dice
from rules.core.initiative import acts_before, roll_initiative, shares_initiative
from rules.core.legality import refusal
from rules.core.state import Action, Battle, Fighter, is_active_foe, is_standing
from rules.core.stealth import detection_check
from rules.core.turns import ready
from rules.odds.branching import any_of, branches, certain, chance, merged, share_where
from rules.odds.harm import attacked, attacks_with, mean, stages_of, times_a_turn, volley, wound_odds
from rules.odds.stages import fall_chance

# The work of exact odds grows with the square of a turn's shots. Past this, attacks are compared roughly.
_MOST_WEIGHING = 10_000


def one_of_each(battle: Battle) -> list[Fighter]:
    """Every doll, and the first copy of each group: the other copies have the same odds."""
    firsts: dict[tuple[int, int, str], Fighter] = {}
    for fighter in battle.fighters:
        firsts.setdefault((fighter.side, fighter.group, fighter.sheet), fighter)
    return list(firsts.values())


def initiative_results(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """A copy of the fighter for each face of its initiative die, from 1 to 6."""
    # Its roll must not reach the other copies in its group.
    alone = replace(battle, rules=replace(battle.rules, group_initiative=False), order=[fighter.id])

    def play(dice: Dice) -> Fighter:
        rolled = copy(fighter)
        roll_initiative(alone, rolled, dice)
        return rolled

    return sorted((rolled for rolled, _ in branches(play)), key=lambda rolled: rolled.initiative)


def rolling_together(battle: Battle, fighters: Iterable[Fighter]) -> list[list[Fighter]]:
    """The fighters of each initiative die: one, or under `group_initiative` the copies in a group."""
    bands: list[list[Fighter]] = []
    for fighter in fighters:
        shared = (band for band in bands if shares_initiative(battle, fighter, band[0]))
        if battle.rules.group_initiative and (band := next(shared, None)):
            band.append(fighter)
        else:
            bands.append([fighter])
    return bands


def in_turn_order(rolled: Iterable[Fighter]) -> list[Fighter]:
    def compare(fighter: Fighter, other: Fighter) -> int:
        return -1 if acts_before(fighter, other) else 1

    return sorted(rolled, key=cmp_to_key(compare))


def before_odds(battle: Battle, fighter: Fighter, other: Fighter) -> Fraction:
    """The chance that one acts before the other."""
    if shares_initiative(battle, fighter, other):
        return Fraction(fighter.id < other.id)
    theirs = initiative_results(battle, other)
    return Fraction(
        sum(acts_before(a, b) for a in initiative_results(battle, fighter) for b in theirs), FACES**2
    )


def first_odds(battle: Battle, among: Sequence[Fighter] = ()) -> dict[int, Fraction]:
    """The chance of each fighter, by id, to act before the others; by default, of everyone standing."""
    standing = among or [fighter for fighter in battle.fighters if is_standing(fighter)]
    rollers = [band[0] for band in rolling_together(battle, standing)]
    results = in_turn_order(rolled for fighter in rollers for rolled in initiative_results(battle, fighter))
    # From the best result down: it is first whenever all the others roll one of their worse faces.
    worse = {fighter.id: FACES for fighter in rollers}
    ways = {fighter.id: 0 for fighter in standing}
    for result in results:
        ways[result.id] += prod(faces for id, faces in worse.items() if id != result.id)
        worse[result.id] -= 1
        if worse[result.id] == 0:
            break
    return {id: Fraction(count, FACES ** len(rollers)) for id, count in ways.items()}


def with_jammers_on(battle: Battle) -> Battle:
    """The battle as it stands for the detection rolls, after the pre-actions of its plan."""
    return replace(battle, fighters=[replace(f, jamming=plans_to_jam(battle, f)) for f in battle.fighters])


def found_odds(battle: Battle, hider: Fighter) -> Fraction:
    """The chance that at least one of the other side detects a hider, each with one roll."""
    observers = [other for other in battle.fighters if is_active_foe(hider, other)]
    return any_of(chance(detection_check(battle, observer, hider)) for observer in observers)


def best_turn(battle: Battle, attacker: Fighter, target: Fighter) -> tuple[Action, int] | None:
    """The attack, and how often, that harms a target most in one turn without moving; None if it has none."""
    attacker = copy(attacker)
    ready(battle, attacker)
    actions = [
        Action(kind, target.id, index)
        for index, weapon in enumerate(attacker.weapons)
        for kind in attacks_with(weapon)
    ]
    turns = [
        (action, times_a_turn(battle.rules, attacker, action.kind))
        for action in actions
        if refusal(battle, attacker, action) == Refusal.ALLOWED
    ]
    if len(turns) < 2:
        return turns[0] if turns else None
    volleys = {turn: volley(battle, attacker, *turn) for turn in turns}
    if sum(len(each.hits) ** 2 for each in volleys.values()) > _MOST_WEIGHING:
        return max(turns, key=lambda turn: volleys[turn].rough_wounds(target.evasion_slots))
    return max(turns, key=lambda turn: mean(wound_odds(battle, attacker, *turn)))


def _attacks_by_die(
    battle: Battle, target: Fighter, foes: Sequence[Fighter]
) -> list[tuple[list[tuple[Fighter, Action, int]], list[Fighter]]]:
    """For each initiative die of the foes: the best turns of those who share it, and its results."""
    return [
        (turns, initiative_results(battle, band[0]))
        for band in rolling_together(battle, foes)
        if (turns := [(foe, *turn) for foe in band if (turn := best_turn(battle, foe, target))])
    ]


def early_fall_chance(battle: Battle, target: Fighter, foes: Sequence[Fighter]) -> float:
    """The chance that a target drops before its first turn, if `foes` all attack from where they are."""
    if not is_standing(target):
        return 1.0
    turns = [
        (tuple(stages_of(battle, *turn) for turn in together), results)
        for together, results in _attacks_by_die(battle, target, foes)
    ]
    forgets, total = battle.rules.evasion_penalty_ends_with_turn, 0.0
    for rolled in initiative_results(battle, target):
        volleys = tuple(
            (fire, early / FACES)
            for fire, results in turns
            if (early := sum(acts_before(result, rolled) for result in results))
        )
        total += fall_chance(volleys, target.wound, target.evasion_slots, forgets)
    return total / FACES


def early_fall_odds(battle: Battle, target: Fighter, foes: Sequence[Fighter]) -> Fraction:
    """`early_fall_chance` as a fraction. It is slow for a target with many wounds and slots."""
    turns, total = _attacks_by_die(battle, target, foes), Fraction(0)
    for rolled in initiative_results(battle, target):
        spread = certain(target)
        for together, results in turns:
            early = Fraction(sum(acts_before(result, rolled) for result in results), FACES)
            if early:
                hit = spread
                for foe, action, times in together:
                    hit = attacked(battle, foe, action, hit, times, later=target.evasion_slots)
                    if battle.rules.evasion_penalty_ends_with_turn:
                        hit = [(replace(state, evasions=0), share) for state, share in hit]
                cases = ((hit, early), (spread, 1 - early))
                spread = merged(
                    (state, share * part) for case, part in cases if part for state, share in case
                )
        total += share_where(spread, lambda state: not is_standing(state)) / FACES
    return total
