"""Cycles and planned fights in a few words."""

from rules.plan.plans import Fight, Scenario
from rules.plan.tiers import tiers_of
from scenarios.text.catalogue import Language, say


def cycle_names(language: Language, scenario: Scenario) -> list[str]:
    return [
        say(language, "plan.cycle.titled" if one.title else "plan.cycle.numbered", number=at, title=one.title)
        for at, one in enumerate(scenario.cycles, 1)
    ]


def ground_summary(language: Language, fight: Fight) -> str:
    parts = [say(language, "plan.summary.on_map") if fight.map else f"{fight.distance:g} cm"]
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


def objective_summary(language: Language, fight: Fight) -> str:
    goal = fight.objective
    return say(language, f"plan.summary.{goal.kind}", target=goal.target, rounds=goal.rounds)


def line_up(language: Language, scenario: Scenario, fight: Fight) -> list[str]:
    """A line for each group."""
    return [
        say(language, "plan.summary.group", name=group.name, **tiers_of(scenario, group)._asdict())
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
