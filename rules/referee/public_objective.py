"""The objective as the players know it, and how far they have got."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.core.codes import Goal, Layout, Side, Stat
from rules.core.objectives import has_place, is_at_place, last_round, must_arrive
from rules.core.state import Battle, Fighter, is_standing
from rules.plan.plans import Objective


@dataclass(frozen=True, slots=True)
class Mission:
    """Each count is so many, of so many."""

    terms: Objective  # it names nobody and no zone
    targets: tuple[str, ...]  # of those seen so far
    wards: tuple[str, ...]
    zone: str | None  # empty for a secret one; None for the ground ahead
    rounds: tuple[int, int] | None
    arrived: tuple[int, int] | None
    successes: tuple[int, int] | None
    enemies: int | None  # standing in view, where they may give up


def mission(battle: Battle, seen: Sequence[Fighter], in_view: Sequence[Fighter]) -> Mission | None:
    """None if, for all that the players know, there is nothing to do but defeat everyone."""
    set_up, goal = battle.set_up, battle.set_up.goal
    wards = _kinds(one for one in seen if one.is_protected and set_up.protects)
    terms = _terms(battle, seen)
    if goal == Goal.DEFEAT_ALL and not (wards or terms.text or terms.limit or terms.rout_at):
        return None
    zone = (
        set_up.goal_zone if has_place(set_up) and set_up.goal_zone and set_up.layout == Layout.MAP else None
    )
    is_secret = any(one.secret and one.name == zone for one in battle.zones)
    standing = list(filter(is_standing, in_view))
    going = [is_at_place(battle, one) for one in standing if must_arrive(one)]
    last = last_round(set_up)
    return Mission(
        terms,
        targets=_kinds(one for one in seen if one.is_objective and goal == Goal.DEFEAT_TARGET),
        wards=wards,
        zone="" if is_secret else zone,
        rounds=(min(battle.round, last), last) if last and battle.round else None,
        arrived=(sum(going), len(going)) if goal == Goal.REACH and not is_secret else None,
        successes=(battle.successes, set_up.goal_successes) if goal == Goal.OPERATE else None,
        enemies=sum(one.side == Side.ENEMIES for one in standing)
        if set_up.rout_at and battle.round
        else None,
    )


def _terms(battle: Battle, seen: Sequence[Fighter]) -> Objective:
    set_up = battle.set_up
    is_telling = any(_mentions(set_up.goal_text, name) for name in _secret_names(battle, seen))
    terms = {
        "kind": Goal(set_up.goal).name.lower(),
        "rounds": set_up.goal_rounds,
        "distance": None if set_up.goal_zone and set_up.layout == Layout.MAP else set_up.goal_cm,
        "successes": set_up.goal_successes,
        "stat": Stat(set_up.goal_stat).name.lower(),
        "difficulty": set_up.goal_difficulty,
        "text": "" if is_telling else set_up.goal_text.strip(),
        "limit": set_up.round_limit or None,
        "rout_at": set_up.rout_at,
    }
    # Not validated: a fight of the first release has no figures for operating.
    return Objective().model_copy(update=terms)


def _kinds(fighters: Iterable[Fighter]) -> tuple[str, ...]:
    """Naming a label beside a true name, or beside another label, would say that the two are one."""
    listed = list(fighters)
    names = [one.sheet for one in listed if not one.label] or [one.label for one in listed[:1]]
    return tuple(dict.fromkeys(names))


def _secret_names(battle: Battle, seen: Sequence[Fighter]) -> Iterator[str]:
    known = {one.label or one.sheet for one in seen}
    known |= {held.name for one in seen for held in one.abilities if not held.secret}
    for fighter in battle.fighters if battle.set_up.goal_text else ():
        names = (fighter.sheet, fighter.label, *(held.name for held in fighter.abilities))
        yield from (name for name in names if name and name not in known)
    yield from (zone.name for zone in battle.zones if zone.secret)


def _mentions(text: str, name: str) -> bool:
    """A plural or a Korean particle may follow, so only the start of a Latin word is looked for."""
    return bool(re.search(rf"(?<![a-z]){re.escape(name.casefold())}", text.casefold()))
