"""An enemy as a fight brings it to the table: at its group's tiers, and under its group's label."""

from typing import NamedTuple

from rules.plan.plans import Scenario
from rules.plan.references import fights
from rules.plan.sheets import Doll, Enemy


class Guise(NamedTuple):
    sheet: Doll | Enemy
    label: str = ""


def guises(scenario: Scenario) -> list[Guise]:
    """Each that differs from the plain sheet, once."""
    enemies = {enemy.name: enemy for enemy in scenario.enemies}
    found = []
    for _, fight in fights(scenario):
        for group in (*fight.enemies, *fight.allies):
            tiers = group.model_dump(include={"wound", "toughness"}, exclude_none=True)
            guise = Guise(enemies[group.name].model_copy(update=tiers), group.label)
            if guise != Guise(enemies[group.name]):
                found.append(guise)
    return list(dict.fromkeys(found))
