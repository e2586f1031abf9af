"""The parts of a scenario refer to each other by name: what is broken, what uses what, and renaming."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, Literal, NamedTuple, get_args

from rapidfuzz import fuzz, process

from rules.plan.limits import MAX_ABILITIES, MAX_CONDITIONS, MAX_FIGHTERS
from rules.plan.plans import FIGHT_SIZES, PLACE_LISTS, Fight, Scenario
from rules.plan.problems import Path, Problem
from rules.plan.sheets import Character, Doll

ListName = Literal["weapons", "gear", "party", "enemies", "abilities"]
LIST_NAMES: tuple[ListName, ...] = get_args(ListName)

# Nobody reads more, and a hostile file could hold millions.
MAX_PROBLEMS = 200


class Reference(NamedTuple):
    path: Path
    list_name: ListName
    name: str


class Spelling:
    """Finds the known word that a misspelt one was meant to be."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = list(words)
        self._letters = [self._spelt_out(word) for word in self._words]

    @staticmethod
    def _spelt_out(word: str) -> str:
        # Decomposed, a Hangul syllable with one wrong letter still resembles the right one.
        return unicodedata.normalize("NFKD", word[:200]).casefold()

    def hint(self, word: str) -> dict[str, str]:
        """The `suggestion` value of a problem, or nothing when no word is close."""
        match = process.extractOne(self._spelt_out(word), self._letters, scorer=fuzz.ratio, score_cutoff=65)
        return {"suggestion": self._words[match[2]]} if match else {}


def names(scenario: Scenario, list_name: ListName) -> list[str]:
    return [entry.name for entry in getattr(scenario, list_name)]


def fights(scenario: Scenario) -> Iterator[tuple[Path, Fight]]:
    for index, cycle in enumerate(scenario.cycles):
        for size in FIGHT_SIZES:
            yield ("cycles", index, size), cycle.fight(size)


def carried_abilities(scenario: Scenario, sheet: Character) -> list[str]:
    """Its own, then its gear's, each as often as it is carried."""
    armoury = {item.name: item for item in scenario.gear}
    return [
        *sheet.abilities,
        *(each for name in sheet.gear if name in armoury for each in armoury[name].abilities),
    ]


def references(scenario: Scenario) -> Iterator[Reference]:
    """Every name that must exist for the scenario to be played."""
    for side in ("party", "enemies"):
        for index, character in enumerate(getattr(scenario, side)):
            for list_name in ("weapons", "gear", "abilities"):
                for slot, name in enumerate(getattr(character, list_name)):
                    yield Reference((side, index, list_name, slot), list_name, name)
    for index, item in enumerate(scenario.gear):
        for slot, name in enumerate(item.abilities):
            yield Reference(("gear", index, "abilities", slot), "abilities", name)
    for index, ability in enumerate(scenario.abilities):
        if ability.enemy:
            yield Reference(("abilities", index, "enemy"), "enemies", ability.enemy)
    for index, cycle in enumerate(scenario.cycles):
        for slot, name in enumerate(cycle.absent):
            yield Reference(("cycles", index, "absent", slot), "party", name)
    for path, fight in fights(scenario):
        for side in ("enemies", "allies"):
            for index, group in enumerate(getattr(fight, side)):
                yield Reference((*path, side, index, "name"), "enemies", group.name)
        if fight.objective.protect:
            yield Reference((*path, "objective", "protect"), "enemies", fight.objective.protect)
        if fight.objective.kind == "defeat_target" and fight.objective.target:
            yield Reference((*path, "objective", "target"), "enemies", fight.objective.target)


def _mentions(scenario: Scenario) -> Iterator[Reference]:
    """Names that do no harm when their owner is gone."""
    for path, fight in fights(scenario):
        if fight.objective.kind != "defeat_target" and fight.objective.target:
            yield Reference((*path, "objective", "target"), "enemies", fight.objective.target)
        for side in PLACE_LISTS:
            list_name: ListName = "party" if side == "party" else "enemies"
            for index, place in enumerate(getattr(fight.map, side, ())):
                yield Reference((*path, "map", side, index, "name"), list_name, place.name)


def broken_references(scenario: Scenario) -> list[Problem]:
    """What makes a scenario unplayable, and its file unopenable. Check this before saving an edit."""
    checks = _duplicates, _commanders, _crowds, _unknown, _zones, _too_able
    found = chain.from_iterable(check(scenario) for check in checks)
    return list(islice(found, MAX_PROBLEMS))


def _duplicates(scenario: Scenario) -> Iterator[Problem]:
    for list_name in LIST_NAMES:
        seen: set[str] = set()
        for index, name in enumerate(names(scenario, list_name)):
            if name and name in seen:
                yield Problem("problem.duplicate_name", (list_name, index, "name"), {"name": name})
            seen.add(name)


def _commanders(scenario: Scenario) -> Iterator[Problem]:
    commanders = [index for index, doll in enumerate(scenario.party) if doll.commander]
    for index in commanders[1:]:
        first = scenario.party[commanders[0]].name
        yield Problem("problem.two_commanders", ("party", index, "commander"), {"name": first})


def _attending(scenario: Scenario, fight: Path) -> tuple[Doll, ...]:
    return scenario.attending(scenario.cycles[int(fight[1])]).party


def _crowds(scenario: Scenario) -> Iterator[Problem]:
    for path, fight in fights(scenario):
        count = len(_attending(scenario, path)) + fight.enemy_count + fight.ally_count
        if count > MAX_FIGHTERS:
            yield Problem("problem.limit.fighters", path, {"count": count, "most": MAX_FIGHTERS})


def _zones(scenario: Scenario) -> Iterator[Problem]:
    """With no map, the zone that an objective names is passed over."""
    for path, fight in fights(scenario):
        if fight.map is None:
            continue
        known = [zone.name for zone in fight.map.zones]
        for index, name in enumerate(known):
            if name and name in known[:index]:
                yield Problem(
                    "problem.duplicate_name", (*path, "map", "zones", index, "name"), {"name": name}
                )
        if (zone := fight.objective.zone) and zone not in known:
            values = {"name": zone, **Spelling(known).hint(zone)}
            yield Problem("problem.unknown.zones", (*path, "objective", "zone"), values)


def _too_able(scenario: Scenario) -> Iterator[Problem]:
    if len(scenario.abilities) <= MAX_ABILITIES:
        return
    armoury = {item.name: item for item in scenario.gear if item.abilities}
    modifying = {ability.name for ability in scenario.abilities if ability.effect == "modify"}
    conditions: dict[tuple[str, str], set[str]] = {}
    for side in ("party", "enemies"):
        for index, sheet in enumerate(getattr(scenario, side)):
            items = armoury.keys() & sheet.gear
            carried = set(sheet.abilities).union(*(armoury[name].abilities for name in items))
            conditions[side, sheet.name] = carried & modifying
            if len(carried) > MAX_ABILITIES:
                values = {"owner": sheet.name, "count": len(carried), "most": MAX_ABILITIES}
                yield Problem("problem.limit.abilities", (side, index, "abilities"), values)
    for path, fight in fights(scenario) if len(modifying) > MAX_CONDITIONS else ():
        party = [conditions["party", doll.name] for doll in _attending(scenario, path)]
        groups = [conditions.get(("enemies", group.name), ()) for group in (*fight.enemies, *fight.allies)]
        if (count := len(set[str]().union(*party, *groups))) > MAX_CONDITIONS:
            yield Problem("problem.limit.conditions", path, {"count": count, "most": MAX_CONDITIONS})


def _unknown(scenario: Scenario) -> Iterator[Problem]:
    known = {list_name: set(names(scenario, list_name)) for list_name in LIST_NAMES}
    spellings: dict[ListName, Spelling] = {}
    for path, list_name, name in references(scenario):
        if name and name not in known[list_name]:
            if list_name not in spellings:
                spellings[list_name] = Spelling(names(scenario, list_name))
            hint = spellings[list_name].hint(name)
            yield Problem(f"problem.unknown.{list_name}", path, {"name": name, **hint})


def loose_ends(scenario: Scenario) -> list[Problem]:
    """Leftovers of ordinary editing. They are worth a word, but the scenario still opens and plays."""
    found = (problem for path, fight in fights(scenario) for problem in _loose_ends(scenario, path, fight))
    return list(islice(found, MAX_PROBLEMS))


def _loose_ends(scenario: Scenario, path: Path, fight: Fight) -> Iterator[Problem]:
    present = {
        "party": Counter(names(scenario, "party")),
        "enemies": Counter[str](),
        "allies": Counter[str](),
    }
    for side in ("enemies", "allies"):
        for group in getattr(fight, side):
            present[side][group.name] += group.count
    if (ward := fight.objective.protect) and ward not in present["allies"]:
        yield Problem("problem.absent_ally", (*path, "objective", "protect"), {"name": ward})
    target = fight.objective.target
    if fight.objective.kind == "defeat_target" and target not in present["enemies"]:
        yield Problem("problem.absent_target", (*path, "objective", "target"), {"name": target})
    if fight.map is None:
        return
    for side, unplaced in present.items():
        for index, place in enumerate(getattr(fight.map, side)):
            unplaced[place.name] -= 1
            if unplaced[place.name] < 0:
                yield Problem("problem.spare_place", (*path, "map", side, index), {"name": place.name})
            elif place.x > fight.map.width or place.y > fight.map.height:
                yield Problem("problem.off_table", (*path, "map", side, index), {"name": place.name})


def uses(scenario: Scenario, list_name: ListName, name: str) -> list[Path]:
    """The places that would break if `name` were deleted. A place on a map is not one of them."""
    return [use.path for use in references(scenario) if (use.list_name, use.name) == (list_name, name)]


def rename(scenario: Scenario, list_name: ListName, old: str, new: str) -> Scenario:
    """Renames an entry and everything that names it. The caller sees to it that `new` is free."""
    return rename_all(scenario, {(list_name, old): new})


def rename_all(scenario: Scenario, new_names: dict[tuple[ListName, str], str]) -> Scenario:
    """Several renamings at once, so that none of them is applied to the result of another."""
    entries = (
        Reference((list_name, index, "name"), list_name, name)
        for list_name in LIST_NAMES
        for index, name in enumerate(names(scenario, list_name))
    )
    document = scenario.model_dump(mode="json")
    for path, list_name, name in chain(entries, references(scenario), _mentions(scenario)):
        if (list_name, name) in new_names:
            holder: Any = document
            for step in path[:-1]:
                holder = holder[step]
            holder[path[-1]] = new_names[list_name, name]
    return Scenario.model_validate(document)
