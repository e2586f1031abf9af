"""The scenario as its players may have it."""

from collections.abc import Collection
from functools import cache
from typing import TypeVar

from rules.plan.abilities import Ability
from rules.plan.plans import Scenario
from rules.plan.references import references
from rules.plan.sheets import Doll, Gear, Weapon
from scenarios.starter import new_scenario
from scenarios.text.catalogue import LANGUAGES

Item = tuple[str, str]  # "weapons" or "gear", and its name
_ARMOURY = ("weapons", "gear")
_Carrier = TypeVar("_Carrier", Doll, Gear)


def for_players(scenario: Scenario, shown: Collection[Item] = ()) -> Scenario:
    """The party, the rulings and the armoury, with no enemies, fights or notes.

    Of the items that are `withheld`, it has only those `shown`. Of the abilities, it has those that its dolls
    and gear carry, less the secret ones.
    """
    secret = set(withheld(scenario)).difference(shown)
    told = {ability.name for ability in scenario.abilities if not ability.secret}
    weapons = tuple(one.but(notes="") for one in scenario.weapons if ("weapons", one.name) not in secret)
    gear = tuple(_with_only(told, item) for item in scenario.gear if ("gear", item.name) not in secret)
    party = tuple(_with_only(told, doll) for doll in scenario.party)
    carried = {name for carriers in (party, gear) for carrier in carriers for name in carrier.abilities}
    abilities = tuple(_as_told(ability) for ability in scenario.abilities if ability.name in carried)
    return scenario.but(
        notes="", weapons=weapons, gear=gear, abilities=abilities, party=party, enemies=(), cycles=()
    )


def _with_only(abilities: Collection[str], carrier: _Carrier) -> _Carrier:
    return carrier.but(notes="", abilities=tuple(name for name in carrier.abilities if name in abilities))


def _as_told(ability: Ability) -> Ability:
    """A call must name an enemy, so it becomes a note with the same cost, conditions and uses."""
    return ability.fitted(notes="", effect="note" if ability.effect == "call" else ability.effect)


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
