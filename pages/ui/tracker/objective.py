"""How the objective stands, and why the fight may be ended."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from pages.ui.words import language, plain
from rules.core.codes import Goal, Outcome, Side, Status
from rules.core.ending import enemies_left, is_beaten, is_objective_met, is_wiped_out, outcome
from rules.core.objectives import has_place, has_protected_fallen, is_at_place, last_round, must_arrive
from rules.core.state import Battle, Fighter, is_doll, is_standing
from rules.referee.strides import way_to_place
from scenarios.text.fights import battle_objective_sentences
from scenarios.text.narration import figure

Tag = tuple[str, str]  # its style and its text


class Progress(NamedTuple):
    sentences: str
    tags: tuple[Tag, ...]


def progress(battle: Battle) -> Progress | None:
    """None where the bar says all there is to say."""
    set_up = battle.set_up
    has_terms = set_up.protects or set_up.round_limit or set_up.rout_at
    if not (has_terms or has_place(set_up) or set_up.goal == Goal.OTHER):
        return None
    sentences = " ".join(battle_objective_sentences(language(), battle))
    return Progress(sentences, (*_terms(battle), *_ways(battle)))


def _terms(battle: Battle) -> Iterator[Tag]:
    set_up = battle.set_up
    if last := last_round(set_up):
        left = last - max(battle.round, 1) + 1
        key = "rounds" if left > 1 else "last_round" if left == 1 else "time_up"
        yield (
            "bad" if left <= 1 and last == set_up.round_limit else "",
            plain(f"tracker.goal.{key}", left=left),
        )
    for ward in battle.fighters:
        if ward.is_protected and set_up.protects and ward.status != Status.ABSENT:
            words = plain("tracker.goal.ward", name=ward.name, wound=ward.wound, full=ward.max_wound)
            yield "bad" if ward.wound <= 1 else "", words
    if set_up.rout_at:
        yield "", plain("tracker.goal.rout", left=enemies_left(battle), at=set_up.rout_at)


def _ways(battle: Battle) -> Iterator[Tag]:
    if not has_place(battle.set_up):
        return
    is_reach = battle.set_up.goal == Goal.REACH
    bound = [one for one in battle.fighters if must_arrive(one) and (is_reach or is_doll(one))]
    if is_reach:
        there = sum(is_standing(one) and is_at_place(battle, one) for one in bound)
        yield "", plain("tracker.goal.arrived", count=there, of=len(bound))
    yield from (_way(battle, one) for one in bound)


def _way(battle: Battle, fighter: Fighter) -> Tag:
    if not is_standing(fighter):
        return "secret", plain("tracker.goal.waiting", name=fighter.name)
    if is_at_place(battle, fighter):
        return "good", plain("tracker.goal.there", name=fighter.name)
    cm = way_to_place(battle, fighter)
    if cm == math.inf:
        return "bad", plain("tracker.goal.no_way", name=fighter.name)
    return "", plain("tracker.goal.to_go", name=fighter.name, cm=figure(cm))


def verdict(battle: Battle) -> str:
    """Empty while the fight is undecided."""
    ending = outcome(battle)
    if ending == Outcome.UNFINISHED:
        return ""
    if ending == Outcome.LOSS:
        has_fallen = battle.set_up.protects and has_protected_fallen(battle)
        why = "loss" if is_wiped_out(battle) else "ward" if has_fallen else "time"
    elif battle.set_up.goal == Goal.OTHER:
        why = "yours"
    elif is_beaten(battle, Side.ENEMIES):
        why = "resistance"
    else:
        why = "objective" if is_objective_met(battle) else "rout"
    return plain(f"tracker.verdict.{why}")
