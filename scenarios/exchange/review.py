"""Everything worth telling a GM about a scenario that opens."""

from collections.abc import Mapping

from rules.advice import advise
from rules.advice.findings import CycleFigures
from rules.plan.creation import build_problems
from rules.plan.plans import Scenario
from rules.plan.problems import Problem
from rules.plan.soundness import loose_ends


def review(scenario: Scenario, forecasts: Mapping[int, CycleFigures] | None = None) -> list[Problem]:
    return [*build_problems(scenario), *loose_ends(scenario), *advise(scenario, forecasts)]
