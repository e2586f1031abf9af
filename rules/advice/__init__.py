"""What the maths does to a plan: the few things that a GM would want to know before playing it.

Each point is raised at most once a cycle, or once a fight if it names the fight. It names everyone whom it
touches, and follows the rulings in force.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules.advice import attacks, balance, stealth
from rules.advice.abilities import idle_abilities
from rules.advice.apart import kept_apart
from rules.advice.findings import CycleFigures, Plan
from rules.advice.objectives import unsound_objectives
from rules.advice.scenes import idle_scenes
from rules.plan.plans import Scenario
from rules.plan.problems import Problem
from rules.plan.soundness import idle_parts, loose_ends

# What breaks a fight comes first, then what skews it, then what merely departs from the book.
_BREAKING = (
    kept_apart,
    attacks.silenced,
    attacks.too_slow_to_strike,
    attacks.harmless_weapon,
    attacks.no_penetration,
    attacks.shot_never_hits,
    attacks.stranded,
    attacks.melee_never_hits,
)
_SKEWING = (
    balance.small_is_harder,
    balance.lone_boss,
    stealth.never_hidden,
    stealth.always_found,
    balance.no_medic,
    balance.double_burst,
    balance.snapshots_win,
    balance.ordinary_burst,
    balance.off_tier_wound,
    balance.off_tier_toughness,
)


def advise_cycle(scenario: Scenario, cycle_index: int, forecast: CycleFigures | None = None) -> list[Problem]:
    """The advice on one cycle, gravest first. Without its forecast, the two fights are not compared."""
    plan, scenes = Plan.of(scenario, cycle_index, forecast), scenario.cycles[cycle_index].scenes
    idle = [end for at, scene in enumerate(scenes) for end in idle_parts(scene, (*plan.path, "scenes", at))]
    return [
        *_missing_wards(scenario, cycle_index),
        *_advice(plan, [*idle, *idle_scenes(scenario, cycle_index)]),
    ]


def advise(scenario: Scenario, forecasts: Mapping[int, CycleFigures] | None = None) -> list[Problem]:
    """The advice on every cycle in turn; what two have in common is said once. `forecasts` go by index."""
    plans = [Plan.of(scenario, index, (forecasts or {}).get(index)) for index in range(len(scenario.cycles))]
    said: dict[tuple[object, ...], Problem] = {}
    for index, plan in enumerate(plans or [Plan.of(scenario)]):
        for problem in _advice(plan, idle_scenes(scenario, index) if plans else ()):
            own = problem.path if problem.values.keys() & {"fight_term", "at_term"} else ()
            said.setdefault((problem.code, own, *problem.values.values()), problem)
    return list(said.values())


def _advice(plan: Plan, of_scenes: Iterable[Problem]) -> list[Problem]:
    breaking, skewing = ((point(plan) for point in points) for points in (_BREAKING, _SKEWING))
    return list(
        filter(None, (*unsound_objectives(plan), *breaking, *idle_abilities(plan), *of_scenes, *skewing))
    )


def _missing_wards(scenario: Scenario, index: int) -> list[Problem]:
    """For a whole scenario, `loose_ends` tells of them."""
    cycle = scenario.cycles[index]
    if not (cycle.small.objective.protect or cycle.large.objective.protect):
        return []
    ends = loose_ends(scenario.model_copy(update={"cycles": (cycle,)}))
    wards = (end for end in ends if end.code == "problem.absent_ally")
    return [replace(end, path=("cycles", index, *end.path[2:])) for end in wards]
