"""A handout cannot follow a fight, so its figures count only what is in effect from the start."""

from collections.abc import Callable, Iterator

from rules.core.codes import Status, Who
from rules.core.conditions import recount
from rules.core.state import Battle
from rules.muster import equip
from rules.plan.abilities import Ability
from rules.plan.plans import Scenario
from rules.plan.references import carried_abilities, fights
from rules.plan.sheets import Doll, Enemy
from rules.plan.underway import WornDoll
from scenarios.exchange.players_copy import for_players


def is_constant(ability: Ability) -> bool:
    """It modifies for as long as its carrier is there."""
    conditions = ability.wound_at_most, ability.from_round, ability.every
    return (ability.when, ability.effect, conditions) == ("always", "modify", (None, 1, 1))


def holds_steady(ability: Ability) -> bool:
    """One that comes and goes with the rounds is not counted, though it holds in the first."""
    return ability.every == 1


def counting(scenario: Scenario, counts: Callable[[Ability], bool]) -> Scenario:
    """Every other ability does nothing."""
    abilities = (
        one if counts(one) else Ability(name=one.name, when="always", effect="note")
        for one in scenario.abilities
    )
    return scenario.model_copy(update={"abilities": tuple(abilities)})


def as_players_know(scenario: Scenario, doll: Doll) -> tuple[Scenario, Doll]:
    """The players' copy, and the doll in it."""
    party = scenario.party if doll in scenario.party else (doll,)
    told = for_players(scenario.model_copy(update={"party": party}))
    return told, told.party[party.index(doll)]


def from_comrades(scenario: Scenario, sheet: Doll | Enemy) -> Iterator[tuple[str, Ability]]:
    """Each ability with which another of its side can modify it, and the name of the first who has it."""
    known = {one.name: one for one in scenario.abilities if one.effect == "modify" and _reaches_allies(one)}
    for comrade in _comrades(scenario, sheet) if known else ():
        for name in carried_abilities(scenario, comrade):
            if name in known:
                yield comrade.name, known.pop(name)


def _reaches_allies(ability: Ability) -> bool:
    is_help = ability.when == "action" and sum(amount for _, amount in ability.modifiers) > 0
    return ability.who in ("allies", "everyone") or (ability.who == "other" and is_help)


def _comrades(scenario: Scenario, sheet: Doll | Enemy) -> list[Doll] | list[Enemy]:
    """An enemy's are those beside it in any fight, its own copies among them."""
    if isinstance(sheet, Doll):
        return [doll for doll in scenario.party if doll.name != sheet.name]
    beside: set[str] = set()
    for _, fight in fights(scenario):
        for groups in (fight.enemies, fight.allies):
            if copies := sum(group.count for group in groups if group.name == sheet.name):
                beside |= {group.name for group in groups if copies > 1 or group.name != sheet.name}
    return [enemy for enemy in scenario.enemies if enemy.name in beside]


def count_the_waiting(battle: Battle) -> None:
    """Gives each who has yet to enter its own standing modifiers. It lends the others nothing."""
    waiting = [fighter for fighter in battle.fighters if fighter.status == Status.WAITING]
    for fighter in waiting:
        fighter.status = Status.STANDING
        fighter.abilities = [one for one in fighter.abilities if one.who in (Who.SELF, Who.EVERYONE)]
        for ability in fighter.abilities:
            ability.who = Who.SELF
    recount(battle)
    for fighter in waiting:
        fighter.status = Status.WAITING


def rested(scenario: Scenario) -> Scenario:
    """Cards and palettes give the rolls of full strength; boxes and bars show what is spent."""
    if not any(isinstance(doll, WornDoll) for doll in scenario.party):
        return scenario
    party = (Doll(**{name: getattr(doll, name) for name in Doll.model_fields}) for doll in scenario.party)
    return scenario.model_copy(update={"party": tuple(party)})


def spent(scenario: Scenario, doll: Doll) -> dict[str, int]:
    """What it is short of, by the fighter's field."""
    fighter, pools = equip(scenario, doll), ("wound", "evasion_slots", "medical_slots")
    return {pool: getattr(fighter, f"max_{pool}") - getattr(fighter, pool) for pool in pools}
