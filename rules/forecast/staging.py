"""Sets out the fights that a forecast plays."""

from collections.abc import Sequence

from rules.core.codes import Layout
from rules.core.state import Battle
from rules.muster import muster
from rules.plan.plans import Cycle, Fight, FightSize, Scenario

# One fight; or a small one, then each large one that is to be tried after it, with the same party.
Stage = Sequence[Battle]


def stage_cycle(scenario: Scenario, cycle: Cycle) -> Stage:
    return [muster(scenario.attending(cycle), fight, Layout.LINES) for fight in (cycle.small, cycle.large)]


def stage_choices(scenario: Scenario, cycle: Cycle, size: FightSize, fights: Sequence[Fight]) -> list[Stage]:
    """The cycle with each of `fights` as its `size`. Large fights share one small fight, played once."""
    scenario = scenario.attending(cycle)
    other = muster(scenario, cycle.large if size == "small" else cycle.small, Layout.LINES)
    choices = [muster(scenario, fight, Layout.LINES) for fight in fights]
    return [[choice, other] for choice in choices] if size == "small" else [[other, *choices]]
