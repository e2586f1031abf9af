"""Objectives that are met before the fight begins, or that cannot be met in time or at all."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from rules.advice.attacks import shortfall
from rules.advice.calls import callers_of, never_called, on_call
from rules.advice.findings import Entrant, Plan, fight_term, listed
from rules.advice.walks import arrival, walker
from rules.core.action_table import cost, shots_of
from rules.core.codes import Act, Effect, Goal, Side, Tactic, When
from rules.core.dice import passing_faces
from rules.core.ending import can_still_fight, is_routed
from rules.core.objectives import has_place, have_all_arrived, last_round, must_arrive, operate_check
from rules.core.state import Battle, Fighter, is_doll
from rules.core.turns import full_points
from rules.core.weapons import damage, is_gun
from rules.odds.harm import attacks_with
from rules.plan.problems import Path, Problem


class _Fight(NamedTuple):
    path: Path
    battle: Battle
    entrants: list[Entrant]

    def problem(self, code: str, field: str, fighters: Iterable[Fighter], **values: object) -> Problem:
        """At that `field` of the objective, or at the fight if there is none."""
        names = listed(fighter.sheet for fighter in fighters)
        path = (*self.path, "objective", field) if field else self.path
        return Problem(f"advice.{code}", path, {"fighters": names, **fight_term(self.path), **values})

    @property
    def enemies(self) -> list[Fighter]:
        return [fighter for fighter in self.battle.fighters if fighter.side == Side.ENEMIES]

    @property
    def dolls(self) -> list[Fighter]:
        """At their best."""
        return [one.at_best for one in self.entrants if is_doll(one.fighter)]


def unsound_objectives(plan: Plan) -> Iterator[Problem]:
    for path, battle in plan.battles.items():
        fight = _Fight(path, battle, [one for one in plan.entrants if one.battle is battle])
        if not fight.dolls:
            continue
        if over := _over_at_once(fight):
            yield over
            continue
        for point in (_holds_too_long, _never_called, _arrives_too_late, _out_of_reach, _too_many_to_defeat):
            if problem := point(fight):
                yield problem


def _over_at_once(fight: _Fight) -> Problem | None:
    battle, set_up = fight.battle, fight.battle.set_up
    if set_up.goal == Goal.REACH and have_all_arrived(battle):
        return fight.problem("already_there", "zone" if set_up.goal_zone else "distance", fight.dolls)
    calls = (call for each in on_call(battle) for call in callers_of(battle, each))
    if not is_routed(battle) or any(call.when == When.OPENING for call in calls):
        return None
    if due := [enemy for enemy in fight.enemies if can_still_fight(enemy)]:
        return fight.problem("routs_at_once", "rout_at", due, count=len(due))
    return fight.problem("all_on_call", "", fight.enemies)


def _holds_too_long(fight: _Fight) -> Problem | None:
    set_up = fight.battle.set_up
    if set_up.goal == Goal.HOLD_OUT and last_round(set_up) < set_up.goal_rounds:
        values = {"rounds": set_up.goal_rounds, "limit": set_up.round_limit}
        return fight.problem("holds_too_long", "limit", fight.dolls, **values)
    return None


def _never_called(fight: _Fight) -> Problem | None:
    """Any other group may well be meant for the GM to bring in."""
    idle = never_called(fight.battle)
    for field, flag in (("target", "is_objective"), ("protect", "is_protected")):
        counts = field == "protect" or fight.battle.set_up.goal == Goal.DEFEAT_TARGET
        missing = [fighter for fighter in idle if counts and getattr(fighter, flag)]
        if missing and len(missing) == sum(getattr(fighter, flag) for fighter in fight.battle.fighters):
            return fight.problem("objective_on_call", field, missing)
    return None


def _arrives_too_late(fight: _Fight) -> Problem | None:
    last = last_round(fight.battle.set_up)
    if late := [one.fighter for one in fight.entrants if 0 < last < one.first_round]:
        return fight.problem("arrives_too_late", "", late, last=last)
    return None


def _out_of_reach(fight: _Fight) -> Problem | None:
    """To operate takes any one doll; to reach takes everyone."""
    battle, set_up = fight.battle, fight.battle.set_up
    if not has_place(set_up):
        return None
    if set_up.goal == Goal.REACH:
        needs = any
        goers = [
            replace(each, boosts=one.at_best.boosts, arrives=one.first_round)
            for one in fight.entrants
            if must_arrive(one.fighter)
            for each in one.copies
        ]
    else:
        needs, goers = all, [doll for doll in fight.dolls if passing_faces(operate_check(battle, doll))]
        if not goers:
            short = shortfall(operate_check(battle, doll) for doll in fight.dolls)
            most = set_up.goal_difficulty - short
            return fight.problem("check_never_passes", "difficulty", fight.dolls, most=most)
        if not (able := [doll for doll in goers if full_points(doll) >= cost(battle.rules, Act.OPERATE)]):
            return fight.problem("too_slow_to_operate", "", goers, points=cost(battle.rules, Act.OPERATE))
        goers = able
    walks = list(map(walker(battle), goers))
    arrivals = [arrival(battle.rules, goer, walk) for goer, walk in zip(goers, walks, strict=True)]
    stays = [
        walk > 0 and (not there or goer.tactic == Tactic.HOLD)
        for goer, walk, there in zip(goers, walks, arrivals, strict=True)
    ]
    if needs(shut_off := [walk == math.inf for walk in walks]):
        return fight.problem(
            "walled_off", "zone" if set_up.goal_zone else "distance", compress(goers, shut_off)
        )
    if needs(stays):
        return fight.problem("stays_put", "", compress(goers, stays))
    moving = [(goer, *there) for goer, there in zip(goers, arrivals, strict=True) if there]
    return _too_far(fight, moving) if set_up.goal == Goal.REACH else _too_much_work(fight, moving)


def _too_far(fight: _Fight, arrivals: list[tuple[Fighter, int, int]]) -> Problem | None:
    """One who only enters after the limit has its own advice."""
    limit = fight.battle.set_up.round_limit
    there = ((goer, goer.arrives + turns - 1) for goer, turns, _ in arrivals)
    late = [(goer, number) for goer, number in there if goer.arrives <= limit < number]
    if not late:
        return None
    rounds = max(number for _, number in late)
    return fight.problem("too_far", "limit", (goer for goer, _ in late), rounds=rounds, limit=limit)


def _too_much_work(fight: _Fight, arrivals: list[tuple[Fighter, int, int]]) -> Problem | None:
    set_up, price = fight.battle.set_up, cost(fight.battle.rules, Act.OPERATE)

    def checks_by(last: int) -> int:
        there = ((doll, turn, spare) for doll, turn, spare in arrivals if turn <= last)
        return sum(
            spare // price + (last - turn) * (full_points(doll) // price) for doll, turn, spare in there
        )

    enough = min(turn for _, turn, _ in arrivals) + set_up.goal_successes
    rounds = bisect_left(range(enough + 1), set_up.goal_successes, key=checks_by)
    if 0 < set_up.round_limit < rounds:
        dolls = (doll for doll, _, _ in arrivals)
        return fight.problem("too_much_work", "limit", dolls, rounds=rounds, limit=set_up.round_limit)
    return None


def _too_many_to_defeat(fight: _Fight) -> Problem | None:
    """Silent where abilities wound or allies help, since the sum would then be a guess."""
    battle, set_up = fight.battle, fight.battle.set_up
    if not set_up.round_limit or has_place(set_up) or set_up.goal == Goal.HOLD_OUT:
        return None
    effects = {ability.effect for one in fight.entrants for ability in one.fighter.abilities}
    if effects & {Effect.WOUND, Effect.BLAST} or any(one.fighter.is_ally for one in fight.entrants):
        return None
    due = sorted(filter(can_still_fight, fight.enemies), key=lambda enemy: enemy.wound)
    ways = [due[: max(len(due) - set_up.rout_at, 0)]]
    if set_up.goal == Goal.DEFEAT_TARGET and any(enemy.is_objective for enemy in fight.enemies):
        ways.append([enemy for enemy in due if enemy.is_objective])
    wounds, victims = min(((sum(e.wound for e in way), way) for way in ways), key=lambda pair: pair[0])
    most = max(enemy.wound for enemy in fight.enemies)
    a_round = sum(_most_wounds(battle, doll, most) for doll in fight.dolls)
    if a_round and (rounds := math.ceil(wounds / a_round)) > set_up.round_limit:
        return fight.problem("too_many_to_defeat", "limit", victims, rounds=rounds, limit=set_up.round_limit)
    return None


def _most_wounds(battle: Battle, doll: Fighter, most: int) -> int:
    """In a turn whose every point goes to its best attack, if all of them wound: at `most` so many each."""
    return max(
        full_points(doll)
        * shots_of(kind, weapon)
        * min(damage(doll, weapon), most)
        // cost(battle.rules, kind)
        for weapon in doll.weapons
        for kind in (*attacks_with(weapon), *([Act.OVERWATCH] if is_gun(weapon) else []))
    )
