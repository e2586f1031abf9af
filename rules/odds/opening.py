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
from rules.core.initiative import acts_before, roll_initiative
from rules.core.legality import refusal
from rules.core.state import Action, Battle, Fighter, is_active_foe, is_standing
from rules.core.stealth import detection_check
from rules.core.turns import ready
from rules.odds.branching import any_of, branches, certain, chance, merged, share_where
from rules.odds.harm import attacked, attacks_with, mean, times_a_turn, volley, wound_odds
from rules.odds.volleys import fall_chance

# The work of exact odds grows with the square of a turn's shots. Past this, attacks are compared roughly.
_MOST_WEIGHING = 10_000


def one_of_each(battle: Battle) -> list[Fighter]:
    """Every doll, and the first copy of each enemy group: the other copies have the same odds."""
    firsts: dict[tuple[int, str], Fighter] = {}
    for fighter in battle.fighters:
        firsts.setdefault((fighter.group, fighter.sheet), fighter)
    return list(firsts.values())


def initiative_results(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """A copy of the fighter for each face of its initiative die, from 1 to 6."""

    def play(dice: Dice) -> Fighter:
        rolled = copy(fighter)
        roll_initiative(replace(battle, order=[fighter.id]), rolled, dice)
        return rolled

    return sorted((rolled for rolled, _ in branches(play)), key=lambda rolled: rolled.initiative)


def in_turn_order(rolled: Iterable[Fighter]) -> list[Fighter]:
    def compare(fighter: Fighter, other: Fighter) -> int:
        return -1 if acts_before(fighter, other) else 1

    return sorted(rolled, key=cmp_to_key(compare))


def before_odds(battle: Battle, fighter: Fighter, other: Fighter) -> Fraction:
    """The chance that one acts before the other."""
    theirs = initiative_results(battle, other)
    return Fraction(
        sum(acts_before(a, b) for a in initiative_results(battle, fighter) for b in theirs), FACES**2
    )


def first_odds(battle: Battle, among: Sequence[Fighter] = ()) -> dict[int, Fraction]:
    """The chance of each fighter, by id, to act before the others; by default, of everyone standing."""
    standing = among or [fighter for fighter in battle.fighters if is_standing(fighter)]
    results = in_turn_order(rolled for fighter in standing for rolled in initiative_results(battle, fighter))
    # From the best result down: it is first whenever all the others roll one of their worse faces.
    worse = {fighter.id: FACES for fighter in standing}
    ways = dict.fromkeys(worse, 0)
    for result in results:
        ways[result.id] += prod(faces for id, faces in worse.items() if id != result.id)
        worse[result.id] -= 1
        if worse[result.id] == 0:
            break
    return {id: Fraction(count, FACES ** len(standing)) for id, count in ways.items()}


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


def early_fall_chance(battle: Battle, target: Fighter, foes: Sequence[Fighter]) -> float:
    """The chance that a target drops before its first turn, if `foes` all attack from where they are."""
    if not is_standing(target):
        return 1.0
    turns = [
        (volley(battle, foe, *turn), initiative_results(battle, foe))
        for foe in foes
        if (turn := best_turn(battle, foe, target))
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
    turns = [
        (foe, initiative_results(battle, foe), turn)
        for foe in foes
        if (turn := best_turn(battle, foe, target))
    ]
    total = Fraction(0)
    for rolled in initiative_results(battle, target):
        spread = certain(target)
        for foe, results, (action, times) in turns:
            early = Fraction(sum(acts_before(result, rolled) for result in results), FACES)
            if early:
                hit = attacked(battle, foe, action, spread, times, later=target.evasion_slots)
                if battle.rules.evasion_penalty_ends_with_turn:
                    hit = [(replace(state, evasions=0), share) for state, share in hit]
                cases = ((hit, early), (spread, 1 - early))
                spread = merged(
                    (state, share * part) for case, part in cases if part for state, share in case
                )
        total += share_where(spread, lambda state: not is_standing(state)) / FACES
    return total
