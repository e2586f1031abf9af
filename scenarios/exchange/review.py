"""Everything worth telling a GM about a scenario that opens."""

from rules.advice import advise
from rules.creation import build_problems
from rules.plans import Scenario
from rules.problems import Problem
from rules.references import loose_ends


def review(scenario: Scenario) -> list[Problem]:
    return [*build_problems(scenario), *loose_ends(scenario), *advise(scenario)]
