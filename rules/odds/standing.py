"""What exact odds make of abilities: standing effects count, and nothing fires.

A trigger may roll, heal, call or set off a chain among any number of fighters, which no table could explain.
The GM switches on the condition that one has left, and forecasts play them all.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.core.ability_records import LASTING, NOT_BORNE, Condition, HeldAbility
from rules.core.codes import NOBODY, Effect, When
from rules.core.conditions import fits_round, is_meant_for, put_on, recount
from rules.core.state import Battle, Fighter, is_doll
from rules.muster.abilities import boosts_of, condition_index
from rules.odds.branching import apart, no_dice
from rules.odds.sums import borne
from rules.plan.abilities import Ability
from rules.plan.plans import Scenario
from rules.plan.references import carried_abilities


def switch_on(battle: Battle, bearers: Iterable[Fighter], abilities: Sequence[Ability]) -> None:
    """Each bears these modifiers whatever the conditions. One that holds anyway does not count twice."""
    for bearer in bearers if abilities else ():
        for ability in abilities:
            boosts = boosts_of(ability.modifiers)
            index = condition_index(battle, Condition(ability.name, boosts, True, ability.notes))
            held = HeldAbility(ability.name, When.ALWAYS, Effect.MODIFY, boosts=boosts, condition=index)
            bearer.abilities = [*bearer.abilities, held]
    if abilities:
        recount(battle)


def _carries(fighter: Fighter, ability: Ability) -> bool:
    return any(held.name == ability.name for held in fighter.abilities)


def may_bear(fighter: Fighter, ability: Ability) -> bool:
    """What an ability gives only to its carrier is for nobody else."""
    return ability.effect == "modify" and (ability.who != "self" or _carries(fighter, ability))


def in_force(battle: Battle, fighter: Fighter, boosts: Sequence[str]) -> list[Condition]:
    """What it bears that changes one of these `boosts`."""
    return [each for each, _ in borne(battle, fighter) if any(getattr(each.boosts, name) for name in boosts)]


def goes_by_round(fighter: Fighter) -> bool:
    """Whether one of its standing effects holds in some rounds only."""
    return any(
        each.when == When.ALWAYS and max(each.from_round, each.every) > 1 for each in fighter.abilities
    )


def _only_gives(scenario: Scenario, fighter: Fighter, ability: Ability) -> bool:
    """A doll gains nothing from what it alone gives to its allies."""
    if not (is_doll(fighter) and ability.who == "allies" and _carries(fighter, ability)):
        return False
    sheets = (*scenario.party, *scenario.enemies)
    return [one.name for one in sheets if ability.name in carried_abilities(scenario, one)] == [fighter.sheet]


def switchable(
    scenario: Scenario, battle: Battle, bearers: Sequence[Fighter], boosts: Sequence[str]
) -> list[Ability]:
    """The abilities that could change one of the `boosts` of one of the `bearers`, and do not yet."""
    bearing = [(one, {condition.name for condition, _ in borne(battle, one)}) for one in bearers]
    return [
        ability
        for ability in scenario.abilities
        if any(getattr(ability.modifiers, boost) for boost in boosts)
        and any(
            may_bear(one, ability) and ability.name not in names and not _only_gives(scenario, one, ability)
            for one, names in bearing
        )
    ]


def switch_on_for_side(battle: Battle, fighters: Sequence[Fighter], abilities: Iterable[Ability]) -> None:
    """Each ability, for those of the `fighters` who `may_bear` it."""
    for ability in abilities:
        switch_on(battle, [one for one in fighters if may_bear(one, ability)], [ability])


def dormant(battle: Battle, target: Fighter) -> list[HeldAbility]:
    """The standing effects that begin as a fighter loses wounds and still stands, the earliest first."""
    waiting = (
        ability
        for ability in target.abilities
        if (ability.when, ability.effect) == (When.ALWAYS, Effect.MODIFY)
        and 0 < ability.wound_at_most < target.wound
        and fits_round(ability, battle.round)
    )
    return sorted(waiting, key=lambda ability: -ability.wound_at_most)


def as_it_weakens(
    battle: Battle, attacker: Fighter, target: Fighter
) -> Iterator[tuple[HeldAbility, Fighter, Fighter]]:
    """Each `dormant` effect that changes what either bears, with copies of the two once it has begun."""
    for ability in dormant(battle, target):
        attacker, target = apart(attacker), apart(target)
        bearers = [
            one
            for one in (attacker, target)
            if is_meant_for(target, ability, one) and one.bears[ability.condition] == NOT_BORNE
        ]
        for bearer in bearers:
            put_on(battle, bearer, ability.condition, LASTING, NOBODY, no_dice())
        if bearers:
            yield ability, attacker, target


def set_off_by_attack(attacker: Fighter, target: Fighter) -> list[HeldAbility]:
    """The triggers that the odds of an attack leave out."""
    moments = (attacker, When.DEALS_WOUND), (target, When.TAKES_WOUND), (target, When.FALLS)
    return [ability for carrier, when in moments for ability in carrier.abilities if ability.when == when]


def without_triggers(battle: Battle, attacker: Fighter, target: Fighter) -> Battle:
    """A copy of the battle in which nothing fires. It holds a copy of `attacker`, and `target` itself."""
    fighters = [apart(attacker if one.id == attacker.id else one) for one in battle.fighters]
    fighters[target.id] = target
    for fighter in fighters:
        fighter.abilities = [ability for ability in fighter.abilities if ability.when == When.ALWAYS]
    scene = replace(battle, fighters=fighters, unsettled=False)
    recount(scene)
    return scene
