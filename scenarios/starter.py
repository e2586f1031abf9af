"""What a new scenario starts with. The book lists no items and no enemies, so all of these are ours."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from rules.plan.plans import Cycle, Scenario
from rules.plan.sheets import Doll, Enemy, Gear, Weapon
from scenarios.editing.roster import free_name
from scenarios.text.catalogue import LANGUAGES, Language, say

FUNDS = 10
CAPACITY = 8

# By key in the `starter` catalogue, which has each one's name and note.
_Sheets = dict[str, dict[str, Any]]
_WEAPONS: _Sheets = {
    "pistol": {"kind": "pistol", "range": 24, "cost": 1, "load": 1},
    "auto_pistol": {"kind": "pistol", "range": 20, "rate": 2, "cost": 2, "load": 1},
    "carbine": {"kind": "assault", "range": 40, "penetration": 1, "cost": 2, "load": 2},
    "rifle": {"kind": "assault", "range": 48, "rate": 2, "penetration": 1, "cost": 4, "load": 3},
    "machine_gun": {"kind": "heavy", "range": 80, "rate": 3, "penetration": 1, "cost": 6, "load": 5},
    "long_gun": {"kind": "heavy", "range": 100, "damage": 2, "penetration": 2, "cost": 6, "load": 5},
    "knife": {"kind": "melee", "accuracy": 2, "cost": 1, "load": 1},
    "hammer": {"kind": "melee", "damage": "b-3", "penetration": 2, "cost": 2, "load": 3},
    "claw": {
        "kind": "melee",
        "accuracy": 1,
        "penetration": "b-3",
        "evasion_penalty": 1,
        "cost": 3,
        "load": 2,
    },
}
_GEAR: _Sheets = {
    "supercharger": {"evasion_slots": 2, "cost": 3, "load": 2},
    "medical_kit": {"medical_slots": 3, "cost": 2, "load": 1},
    "jammer": {"jammer": True, "cost": 2, "load": 2},
    "armour": {"bonus": {"toughness": 1}, "cost": 3, "load": 2},
    "frame": {"bonus": {"wound": 1}, "cost": 4, "load": 2},
    "sights": {"modification": {"accuracy": 1}, "cost": 3, "load": 1},
    "hollow_points": {"modification": {"fits": ("pistol", "assault"), "damage": 1}, "cost": 3, "load": 1},
}
_ENEMIES: _Sheets = {
    "drone": {"weapons": ["carbine"]},
    "sentry": {"precision": 4, "weapons": ["carbine"]},
    "hound": {"brute": 5, "grace": 5, "weapons": ["knife"]},
    "stalker": {"cognition": 5, "precision": 4, "grace": 4, "weapons": ["long_gun", "pistol"]},
    "hauler": {"wound": 2, "toughness": 3, "brute": 5, "grace": 4, "weapons": ["claw"]},
    "bulwark": {"wound": 2, "toughness": 3, "precision": 4, "weapons": ["carbine", "pistol"]},
    "stray": {
        "wound": 3,
        "toughness": 3,
        "cognition": 4,
        "precision": 4,
        "grace": 5,
        "weapons": ["rifle", "pistol"],
        "gear": ["supercharger"],
    },
    "warden": {
        "wound": 4,
        "toughness": 3,
        "cognition": 5,
        "precision": 5,
        "grace": 4,
        "weapons": ["machine_gun"],
        "gear": ["jammer"],
    },
    "icebreaker": {
        "wound": 5,
        "toughness": 3,
        "precision": 4,
        "brute": 6,
        "grace": 4,
        "weapons": ["rifle", "claw"],
    },
}
_DOLLS: _Sheets = {
    "commander": {"cognition": 6, "precision": 4, "weapons": ["rifle", "pistol"], "gear": ["medical_kit"]},
    "skirmisher": {"precision": 4, "grace": 6, "weapons": ["rifle", "pistol"], "gear": ["supercharger"]},
    "gunner": {"precision": 6, "grace": 4, "weapons": ["machine_gun", "pistol"]},
    "breaker": {"brute": 6, "grace": 4, "weapons": ["hammer", "auto_pistol"], "gear": ["supercharger"]},
}
ROLES = tuple(_DOLLS)

_Item = TypeVar("_Item", bound=Weapon | Gear)


def name_of(language: Language, key: str) -> str:
    """The name of a starter item, enemy or doll, such as `drone`."""
    return say(language, f"starter.{key}.name")


def new_scenario(language: Language, title: str) -> Scenario:
    """The starter armoury and enemies, no party, and one empty cycle."""
    return Scenario(
        title=title,
        funds=FUNDS,
        capacity=CAPACITY,
        weapons=tuple(Weapon(**_sheet(language, _WEAPONS, key), ours=True) for key in _WEAPONS),
        gear=tuple(Gear(**_sheet(language, _GEAR, key), ours=True) for key in _GEAR),
        enemies=tuple(Enemy(**_sheet(language, _ENEMIES, key), ours=True) for key in _ENEMIES),
        cycles=(Cycle(),),
    )


def with_ready_party(scenario: Scenario, language: Language) -> Scenario:
    """Adds one ready doll of each role."""
    for role in ROLES:
        scenario = with_ready_doll(scenario, language, role)
    return scenario


def with_ready_doll(scenario: Scenario, language: Language, role: str) -> Scenario:
    """Adds a doll of one of the `ROLES`, and to the armoury whatever it carries that is not there."""
    sheet = _sheet(language, _DOLLS, role)
    weapons, sheet["weapons"] = _stocked(
        scenario.weapons, Weapon, _WEAPONS, _DOLLS[role]["weapons"], language
    )
    gear, sheet["gear"] = _stocked(scenario.gear, Gear, _GEAR, _DOLLS[role].get("gear", ()), language)
    sheet["name"] = free_name(sheet["name"], (doll.name for doll in scenario.party))
    commands = role == "commander" and not any(doll.commander for doll in scenario.party)
    return scenario.but(
        weapons=weapons, gear=gear, party=(*scenario.party, Doll(**sheet, commander=commands))
    )


def _sheet(language: Language, sheets: _Sheets, key: str) -> dict[str, Any]:
    sheet = {**sheets[key], "name": name_of(language, key), "notes": say(language, f"starter.{key}.notes")}
    for carried in sheet.keys() & {"weapons", "gear"}:
        sheet[carried] = [name_of(language, item) for item in sheet[carried]]
    return sheet


def _stocked(
    stock: tuple[_Item, ...],
    kind: Callable[..., _Item],
    sheets: _Sheets,
    keys: Iterable[str],
    language: Language,
) -> tuple[tuple[_Item, ...], list[str]]:
    """The stock with the wanted items in it, and their names there, in whichever language it has them."""
    names = []
    for key in keys:
        spellings = [name_of(each, key) for each in (language, *LANGUAGES)]
        found = next((item.name for item in stock if item.name in spellings), None)
        if found is None:
            stock = (*stock, kind(**_sheet(language, sheets, key), ours=True))
        names.append(found or spellings[0])
    return stock, names
