"""Cycles and planned fights in a few words, and objectives in whole sentences. All of it is plain text."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from rules.core.codes import Goal, Layout, Stat
from rules.core.state import Battle
from rules.plan.plans import Fight, Group, Objective, ObjectiveKind, Scenario
from rules.plan.sheets import StatName
from rules.plan.tiers import tiers_of
from scenarios.text.catalogue import Language, say

_SHORT = 40


def cycle_names(language: Language, scenario: Scenario) -> list[str]:
    return [
        say(language, "plan.cycle.titled" if one.title else "plan.cycle.numbered", number=at, title=one.title)
        for at, one in enumerate(scenario.cycles, 1)
    ]


def ground_summary(language: Language, fight: Fight) -> str:
    parts = [say(language, "plan.summary.on_map" if fight.map else "terms.unit.cm", cm=f"{fight.distance:g}")]
    if fight.ambush != "none":
        parts.append(say(language, f"plan.ground.ambusher.{fight.ambush}"))
    if not fight.map:
        parts += [
            say(language, f"plan.summary.{side}_{cover}") for side, cover in fight.cover if cover != "none"
        ]
    parts += [
        f"{say(language, f'terms.fight.{name}')} −{-penalty}"
        for name in ("visibility", "weather")
        if (penalty := getattr(fight, name))
    ]
    return " · ".join(parts)


def own_set_up(language: Language, fight: Fight, group: Group) -> list[str]:
    """A group's label, and its own hiding, distance and cover. A map overrules the last two."""
    word, parts = partial(say, language), []
    if group.label:
        parts.append(word("plan.summary.label", label=group.label))
    if group.hides is not None:
        parts.append(word("plan.group.hides_yes" if group.hides else "plan.group.hides_no"))
    if group.distance is not None and not fight.map:
        parts.append(word("plan.summary.distance", cm=group.distance))
    if group.cover and not fight.map:
        parts.append(word(f"plan.summary.cover_{group.cover}"))
    return parts


def objective_summary(language: Language, fight: Fight) -> str:
    goal, word = fight.objective, partial(say, language)
    key, cm = str(goal.kind), _distance_ahead(fight)
    if key in ("reach", "operate"):
        key += "_zone" if fight.map and goal.zone else "_ahead"
    parts = [word(f"plan.summary.{key}", **dict(goal), cm=cm)]
    if goal.kind == "other" and (text := " ".join(goal.text.split())):
        parts = [text if len(text) <= _SHORT else text[: _SHORT - 1] + "…"]
    if any(group.name == goal.protect for group in fight.allies):
        parts.append(word("plan.summary.protect", name=goal.protect))
    if goal.limit:
        parts.append(word("plan.summary.limit", round=goal.limit))
    if goal.rout_at:
        parts.append(word("plan.summary.rout", count=goal.rout_at))
    return " · ".join(parts)


def objective_sentences(language: Language, fight: Fight) -> list[str]:
    """For the GM: what wins a planned fight, then any ally to protect, round limit and rout."""
    goal, zones = fight.objective, fight.map.zones if fight.map else ()
    return list(
        goal_sentences(
            language,
            goal.model_copy(update={"distance": _distance_ahead(fight)}),
            targets=[goal.target] if goal.target else [],
            wards=[group.name for group in fight.allies if group.name == goal.protect],
            zone=next((one.name for one in zones if one.name == goal.zone), None),
        )
    )


def battle_objective_sentences(language: Language, battle: Battle) -> list[str]:
    """The same for a fight in play. The players' come from their `Mission`."""
    set_up = battle.set_up
    # Not validated: the GM may have set anything at the table.
    goal = Objective.model_construct(
        kind=cast(ObjectiveKind, Goal(set_up.goal).name.lower()),
        rounds=set_up.goal_rounds,
        distance=set_up.goal_cm,
        successes=set_up.goal_successes,
        stat=cast(StatName, Stat(set_up.goal_stat).name.lower()),
        difficulty=set_up.goal_difficulty,
        text=set_up.goal_text,
        limit=set_up.round_limit,
        rout_at=set_up.rout_at,
    )
    zone = set_up.goal_zone if set_up.goal_zone and set_up.layout == Layout.MAP else None
    return list(
        goal_sentences(
            language,
            goal,
            targets=[one.sheet for one in battle.fighters if one.is_objective],
            wards=[one.sheet for one in battle.fighters if one.is_protected and set_up.protects],
            zone=zone,
        )
    )


def _distance_ahead(fight: Fight) -> float:
    return fight.distance if fight.objective.distance is None else fight.objective.distance


def goal_sentences(
    language: Language,
    goal: Objective,
    *,
    targets: list[str],
    wards: list[str],
    zone: str | None,
) -> Iterator[str]:
    """An empty `zone` is one that may not be told. With none, the place is the ground ahead."""
    word, key = partial(say, language), str(goal.kind)
    target, ward = (", ".join(dict.fromkeys(names)) for names in (targets, wards))
    if key in ("reach", "operate"):
        key += "_ahead" if zone is None else "_zone" if zone else "_untold"
    elif key == "defeat_target" and not target:
        key += "_untold"
    if text := goal.text.strip():
        yield text
    if not (text and goal.kind == "other"):
        yield word(f"plan.goal.{key}", target=target, rounds=goal.rounds, zone=zone, cm=goal.distance)
    if goal.kind == "operate":
        stat = word(f"terms.stat.{goal.stat}")
        yield word("plan.goal.checks", count=goal.successes, stat=stat, difficulty=goal.difficulty)
    if wards:
        yield word("plan.goal.escort" if goal.kind == "reach" else "plan.goal.protect", name=ward)
    if goal.limit and not (goal.kind == "hold_out" and goal.limit >= goal.rounds):
        yield word("plan.goal.limit", round=goal.limit)
    if goal.rout_at:
        yield word("plan.goal.rout", count=goal.rout_at)


def line_up(language: Language, scenario: Scenario, fight: Fight) -> list[str]:
    """A line for each group."""
    return [
        say(language, "plan.summary.group", name=group.name, **tiers_of(scenario, group)._asdict())
        + (f" · {say(language, 'plan.group.is_on_call')}" if group.on_call else "")
        for group in fight.enemies
    ]


def beyond_tiers(language: Language, planned: Fight, tuned: Fight) -> list[str]:
    """A sentence for each thing that the balancer changed beside the counts and tiers of planned groups."""
    known, lines = {group.name for group in planned.enemies}, []
    if known and (added := [group.name for group in tuned.enemies if group.name not in known]):
        lines.append(say(language, "plan.balance.cycle.added", names=", ".join(added)))
    if tuned.distance != planned.distance:
        lines.append(say(language, "plan.balance.cycle.distance", old=planned.distance, new=tuned.distance))
    for (side, old), (_, new) in zip(planned.cover, tuned.cover, strict=True):
        if old != new:
            words = {
                name: say(language, f"plan.ground.cover.{level}")
                for name, level in (("old", old), ("new", new))
            }
            lines.append(say(language, f"plan.balance.cycle.cover_{side}", **words))
    return lines
