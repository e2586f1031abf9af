"""What a fight holds that its forecast does not play."""

from typing import Literal, NamedTuple

from rules.advice.calls import never_called, taking_part
from rules.core.abilities import has_use_left
from rules.core.codes import Effect, Goal
from rules.core.state import Battle
from rules.muster import muster
from rules.plan.plans import Cycle, FightSize, Scenario


class LeftOut(NamedTuple):
    """The GM's own objective; abilities that are only notes; or groups on call that nobody can call."""

    kind: Literal["objective", "note", "on_call"]
    names: tuple[str, ...] = ()


def left_out(scenario: Scenario, cycle: Cycle, size: FightSize) -> list[LeftOut]:
    """At most one of each kind. It plays nothing, so it is quick."""
    fight = cycle.fight(size)
    waits = any(group.on_call for group in (*fight.enemies, *fight.allies))
    has_notes = any(ability.effect == "note" for ability in scenario.abilities)
    if not (waits or has_notes or fight.objective.kind == "other"):
        return []
    return left_out_of(muster(scenario.attending(cycle), fight.model_copy(update={"map": None})))


def left_out_of(battle: Battle) -> list[LeftOut]:
    """Of the rest of a fight, from where it stands."""
    notes = (
        ability.name
        for fighter in taking_part(battle)
        for ability in fighter.abilities
        if ability.effect == Effect.NOTE and has_use_left(ability)
    )
    named = (
        LeftOut("note", tuple(dict.fromkeys(notes))),
        LeftOut("on_call", tuple(dict.fromkeys(fighter.sheet for fighter in never_called(battle)))),
    )
    own = [LeftOut("objective")] if battle.set_up.goal == Goal.OTHER else []
    return [*own, *(each for each in named if each.names)]
