"""Sets out the fights that a forecast plays."""

from collections.abc import Sequence

from rules.core.codes import Layout
from rules.core.state import Battle
from rules.muster import muster
from rules.muster.scenes import staged
from rules.plan.plans import FIGHT_SIZES, Cycle, Fight, FightSize, Scenario
from rules.plan.scenes import SceneTime
from rules.plan.underway import is_over, on_their_feet

# One fight; or a small one, then each large one that is to be tried after it, with the same party.
Stage = Sequence[Battle]

_AHEAD_OF: dict[FightSize, SceneTime] = {"small": "before", "large": "between"}


def to_play(cycle: Cycle) -> list[FightSize]:
    """The fights that have enemies and are still ahead."""
    return [size for size in FIGHT_SIZES if cycle.fight(size).enemies and not is_over(cycle, size)]


def scenes_ahead(cycle: Cycle, size: FightSize) -> list[int]:
    """The indexes of the scenes that a forecast plays on its way to that fight."""
    if is_over(cycle, size):
        return []
    return cycle.scenes_at(_AHEAD_OF[size])


def stage_fight(scenario: Scenario, cycle: Cycle, size: FightSize, fight: Fight | None = None) -> Battle:
    """The cycle's fight of that size, or `fight` in its place, with the scenes that lead to it."""
    fight = Fight() if is_over(cycle, size) else fight or cycle.fight(size)
    battle = muster(scenario.attending(cycle), fight, Layout.LINES)
    battle.prelude.scenes = [staged(cycle.scenes[index]) for index in scenes_ahead(cycle, size)]
    battle.prelude.is_over = is_over(cycle, size)
    return battle


def stage_cycle(scenario: Scenario, cycle: Cycle) -> Stage:
    return [stage_fight(scenario, cycle, size) for size in FIGHT_SIZES]


def stage_choices(scenario: Scenario, cycle: Cycle, size: FightSize, fights: Sequence[Fight]) -> list[Stage]:
    """The cycle with each of `fights` as its `size`. Large fights share one small fight, played once."""
    other = stage_fight(scenario, cycle, "large" if size == "small" else "small")
    choices = [stage_fight(scenario, cycle, size, fight) for fight in fights]
    return [[choice, other] for choice in choices] if size == "small" else [[other, *choices]]


def anyone_fights(scenario: Scenario, cycle: Cycle) -> bool:
    """Whether a doll stands for the next fight, or a scene on the way to it brings one back."""
    party = scenario.attending(cycle).party
    if on_their_feet(scenario.attending(cycle)).party:
        return True
    ahead = scenes_ahead(cycle, "large" if is_over(cycle, "small") else "small")
    scenes = (cycle.scenes[index] for index in ahead)
    return bool(party) and any(scene.check is None and scene.passed.wound < 0 for scene in scenes)
