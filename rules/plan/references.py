"""The parts of a scenario refer to each other by name: what uses what, what was meant, and renaming."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, Literal, NamedTuple, get_args

from rapidfuzz import fuzz, process

from rules.plan.plans import FIGHT_SIZES, PLACE_LISTS, Fight, Scenario
from rules.plan.problems import Path
from rules.plan.sheets import Character

ListName = Literal["weapons", "gear", "party", "enemies", "abilities"]
LIST_NAMES: tuple[ListName, ...] = get_args(ListName)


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


def item_list(scenario: Scenario, name: str) -> ListName:
    """Where an item of a scene or a reward is found. A name that both lists have means the weapon."""
    is_gear = name in names(scenario, "gear") and name not in names(scenario, "weapons")
    return "gear" if is_gear else "weapons"


def item_lists(scenario: Scenario) -> Iterator[tuple[Path, tuple[str, ...]]]:
    """What each scene and each cycle's rewards hand out, where they hand out any."""
    for index, cycle in enumerate(scenario.cycles):
        for at, scene in enumerate(cycle.scenes):
            for result, follows in (("passed", scene.passed), ("failed", scene.failed)):
                if follows.items:
                    yield ("cycles", index, "scenes", at, result, "items"), follows.items
        if cycle.rewards.items:
            yield ("cycles", index, "rewards", "items"), cycle.rewards.items


def handed_out(scenario: Scenario) -> Iterator[Reference]:
    """Each item of `item_lists`, in the list that `item_list` gives."""
    gear = set(names(scenario, "gear")).difference(names(scenario, "weapons"))
    for path, items in item_lists(scenario):
        for slot, name in enumerate(items):
            yield Reference((*path, slot), "gear" if name in gear else "weapons", name)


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
    yield from handed_out(scenario)


def _mentions(scenario: Scenario) -> Iterator[Reference]:
    """Names that do no harm when their owner is gone."""
    for path, fight in fights(scenario):
        if fight.objective.kind != "defeat_target" and fight.objective.target:
            yield Reference((*path, "objective", "target"), "enemies", fight.objective.target)
        for side in PLACE_LISTS:
            list_name: ListName = "party" if side == "party" else "enemies"
            for index, place in enumerate(getattr(fight.map, side, ())):
                yield Reference((*path, "map", side, index, "name"), list_name, place.name)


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
