"""The scenario as its players may have it."""

from collections.abc import Collection
from functools import cache

from rules.plan.plans import Scenario
from rules.plan.references import references
from rules.plan.sheets import Gear, Weapon
from scenarios.starter import new_scenario
from scenarios.text.catalogue import LANGUAGES

Item = tuple[str, str]  # "weapons" or "gear", and its name
_ARMOURY = ("weapons", "gear")


def for_players(scenario: Scenario, shown: Collection[Item] = ()) -> Scenario:
    """The party, the rulings and the armoury, with no enemies, fights or notes.

    Of the items that are `withheld`, it has only those `shown`.
    """
    secret = set(withheld(scenario)).difference(shown)
    armoury = {
        list_name: tuple(
            item.but(notes="")
            for item in getattr(scenario, list_name)
            if (list_name, item.name) not in secret
        )
        for list_name in _ARMOURY
    }
    party = tuple(doll.but(notes="") for doll in scenario.party)
    return scenario.but(notes="", party=party, enemies=(), cycles=(), **armoury)


def withheld(scenario: Scenario) -> list[Item]:
    """The items that no doll carries, and that would give away an enemy or a reward.

    Unchanged items of the starter armoury are no secret, unless an enemy's penalises evasion: players
    must discover that in play.
    """
    carried = {
        side: {(use.list_name, use.name) for use in references(scenario) if use.path[0] == side}
        for side in ("party", "enemies")
    }
    return [
        key
        for list_name in _ARMOURY
        for item in getattr(scenario, list_name)
        if (key := (list_name, item.name)) not in carried["party"]
        and (
            item.but(notes="") not in _starter_items()
            or (key in carried["enemies"] and isinstance(item, Weapon) and item.evasion_penalty)
        )
    ]


@cache
def _starter_items() -> frozenset[Weapon | Gear]:
    starters = (new_scenario(language, "") for language in LANGUAGES)
    return frozenset(
        item.but(notes="") for one in starters for list_name in _ARMOURY for item in getattr(one, list_name)
    )
