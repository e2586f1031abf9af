"""What the balancer must respect in who is in a fight: calls, groups on call, and friends."""

from collections import Counter
from typing import NamedTuple

from rules.advice.calls import called_in, calls_of, never_called
from rules.core.codes import Side, Status
from rules.muster import muster
from rules.plan.plans import Fight, Scenario
from rules.plan.references import fights
from rules.plan.sheets import Enemy
from rules.plan.tiers import bulk, tiers_of


class Roles(NamedTuple):
    """Indexes of a fight's enemy groups."""

    idle: frozenset[int] = frozenset()  # only the GM can bring them in, so no forecast feels them
    needed: frozenset[int] = frozenset()  # they make a call that is answered, or answer one


def roles_in(scenario: Scenario, fight: Fight) -> Roles:
    """For the dolls of `scenario`, who may have calls of their own."""
    if not any(group.on_call or group.arrives > 1 for group in (*fight.enemies, *fight.allies)):
        return Roles()
    battle = muster(scenario, fight.model_copy(update={"map": None}))
    waiting = [fighter for fighter in battle.fighters if fighter.status == Status.WAITING]
    called = called_in(battle)
    answering = [fighter for fighter in waiting if fighter.sheet in called]
    answered = {fighter.sheet for fighter in answering}
    callers = [one for one in battle.fighters if any(call.enemy in answered for call in calls_of(one))]
    idle, needed = (
        frozenset(fighter.group for fighter in fighters if fighter.side == Side.ENEMIES)
        for fighters in (never_called(battle), [*callers, *answering])
    )
    return Roles(idle, needed)


def bulk_of(scenario: Scenario, fight: Fight) -> int:
    """The wounds of the enemies that a forecast can meet."""
    idle = roles_in(scenario, fight).idle if any(group.on_call for group in fight.enemies) else frozenset()
    return bulk(tiers_of(scenario, group) for at, group in enumerate(fight.enemies) if at not in idle)


def enemy_uses(scenario: Scenario) -> Counter[str]:
    return Counter(group.name for _, fight in fights(scenario) for group in fight.enemies)


def recruits(scenario: Scenario, fight: Fight) -> list[Enemy]:
    """The roster, less the party's friends: this fight's allies, and those who are never anything else."""
    friends = {group.name for _, other in fights(scenario) for group in other.allies}
    friends = (friends - enemy_uses(scenario).keys()) | {group.name for group in fight.allies}
    return [enemy for enemy in scenario.enemies if enemy.name not in friends]
