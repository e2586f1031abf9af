"""What a new scenario starts with. The book lists no items, enemies or abilities: all these are ours."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from rules.plan.abilities import Ability
from rules.plan.plans import Cycle, Scenario
from rules.plan.sheets import Doll, Enemy, Gear, Weapon
from scenarios.editing.roster import added, free_name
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
# A new scenario has none of these, so that the first release can open it. They are copied in on demand.
_THROWN = {"when": "action", "range": 20, "uses": 1, "who": "everyone"}
_ABILITIES: _Sheets = {
    "self_repair": {"when": "turn_start", "wound_at_most": 2, "die_at_least": 4, "effect": "heal"},
    "bursts_apart": {"when": "falls", "who": "everyone", "radius": 6, "effect": "blast"},
    "rage": {"when": "always", "wound_at_most": 2, "modifiers": {"shot": 1, "melee": 1, "points": 1}},
    "sweeping_beam": {
        "when": "action",
        "cost": 3,
        "range": 40,
        "from_round": 2,
        "every": 2,
        "who": "foes",
        "radius": 8,
        "effect": "blast",
        "penetration": 1,
    },
    "dazing_shots": {
        "when": "deals_wound",
        "who": "other",
        "modifiers": {"shot": -1, "points": -1},
        "turns": 1,
    },
    "leaders_aura": {"when": "always", "who": "allies", "modifiers": {"shot": 1, "initiative": 1}},
    "calls_for_help": {"when": "turn_start", "from_round": 2, "uses": 1, "effect": "call"},
    "grenade": {**_THROWN, "radius": 5, "effect": "blast", "evasion_penalty": 1, "penetration": 1},
    "flashbang": {**_THROWN, "radius": 6, "modifiers": {"shot": -2, "melee": -2, "evasion": -2}, "turns": 1},
    "smoke": {**_THROWN, "cost": 1, "radius": 8, "modifiers": {"cover": 2, "concealment": 2}, "turns": 2},
    "reactive_armour": {"when": "takes_wound", "modifiers": {"toughness": 2}, "turns": 1},
    "camouflage": {"when": "always", "modifiers": {"cover": 1, "concealment": 2}},
    "overdrive": {"when": "action", "cost": 0, "uses": 1, "modifiers": {"points": 2, "move": 6}, "turns": 0},
    "repair_beam": {"when": "action", "range": 12, "uses": 2, "who": "other", "effect": "heal"},
    "marks_target": {
        "when": "action",
        "cost": 1,
        "range": 60,
        "who": "other",
        "modifiers": {"evasion": -1, "cover": -1},
        "turns": 1,
    },
    "lies_in_wait": {"when": "opening", "modifiers": {"shot": 2, "detection": 2}, "turns": 1},
    "overheats": {"when": "turn_start", "from_round": 4, "die_at_least": 4, "effect": "wound"},
    "last_words": {"when": "falls", "effect": "note"},
}
_ABILITY_GEAR: _Sheets = {
    "frag_grenade": {"abilities": ["grenade"], "cost": 2, "load": 1},
    "stun_grenade": {"abilities": ["flashbang"], "cost": 1, "load": 1},
    "smoke_grenade": {"abilities": ["smoke"], "cost": 1, "load": 1},
}
ROLES = tuple(_DOLLS)
ABILITIES = tuple(_ABILITIES)
ABILITY_GEAR = tuple(_ABILITY_GEAR)

_Item = TypeVar("_Item", bound=Weapon | Gear | Ability)


def name_of(language: Language, key: str) -> str:
    """The name of a starter item, enemy, doll or ability, such as `drone`."""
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


def needs_enemy(key: str) -> bool:
    """Whether one of the `ABILITIES` is a call."""
    return _ABILITIES[key].get("effect") == "call"


def gear_with(key: str) -> str | None:
    """The one of the `ABILITY_GEAR` that gives this one of the `ABILITIES`, if any does."""
    return next((gear for gear, sheet in _ABILITY_GEAR.items() if key in sheet["abilities"]), None)


def ready_ability(language: Language, key: str, enemy: str | None = None) -> Ability:
    """One of the `ABILITIES`. A call needs the `enemy` that it calls; the others pass it over."""
    return _ability(**_sheet(language, _ABILITIES, key), enemy=enemy if needs_enemy(key) else None, ours=True)


def with_ready_ability(
    scenario: Scenario, language: Language, key: str, enemy: str | None = None
) -> Scenario:
    """Adds a `ready_ability` last in the list, under a free name."""
    return added(scenario, "abilities", ready_ability(language, key, enemy))


def with_ready_gear(scenario: Scenario, language: Language, key: str) -> Scenario:
    """Adds one of the `ABILITY_GEAR` last in the list, and the ability that it gives if that is not there."""
    sheet = _sheet(language, _ABILITY_GEAR, key)
    abilities, sheet["abilities"] = _stocked(
        scenario.abilities, _ability, _ABILITIES, _ABILITY_GEAR[key]["abilities"], language
    )
    return added(scenario.but(abilities=abilities), "gear", Gear(**sheet, ours=True))


def _ability(**sheet: Any) -> Ability:
    return Ability.model_validate({"effect": "modify", **sheet})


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
