"""Words a problem: where it is, and what is wrong. The results are plain text."""

from contextlib import suppress
from itertools import zip_longest

from rules.plan.plans import PLACE_LISTS, Scenario
from rules.plan.problems import Path, Problem
from scenarios.text.catalogue import Language, say

_FIELD_TABLES = ("problem.field", "terms.stat", "terms.weapon", "terms.gear", "terms.fight")
# An ability's cost is no price, so the fields within these have words of their own.
_OWN_TABLES = {"abilities": "terms.ability", "modifiers": "terms.modifier"}
# A path that starts with one of these counts lines or rows from 1, and is not a way through the scenario.
_POSITIONS = ("line", "row", "column")


def describe(language: Language, problem: Problem, scenario: Scenario | None = None) -> str:
    """The place and the cause in one line. Given the scenario, the place names its dolls and cycles."""
    where = locate(language, problem, scenario)
    return f"{where}: {cause(language, problem)}" if where else cause(language, problem)


def cause(language: Language, problem: Problem) -> str:
    """A value whose name ends in `_term` is itself a catalogue key. A `suggestion` adds "did you mean"."""
    values = {
        name: say(language, str(value)) if name.endswith("_term") else value
        for name, value in problem.values.items()
    }
    text = say(language, problem.code, **values)
    return f"{text} {say(language, 'problem.did_you_mean', **values)}" if "suggestion" in values else text


def locate(language: Language, problem: Problem, scenario: Scenario | None = None) -> str:
    """With no scenario to show, the GM must mend the file itself, so its keys are given too."""
    where = place(language, problem.path, scenario)
    if scenario is not None or not problem.path or problem.path[0] in _POSITIONS:
        return where
    owner = problem.values.get("owner")
    return f"{where} ({f'“{owner}”, ' if owner else ''}{json_path(problem.path)})"


def place(language: Language, path: Path, scenario: Scenario | None = None) -> str:
    """Such as: Cycle 1 “The relay tower” › Large fight › Group 2 “Hauler” › Count."""
    if path and path[0] in _POSITIONS:
        pairs = zip(path[::2], path[1::2], strict=True)
        return ", ".join(say(language, f"problem.place.{unit}", number=number) for unit, number in pairs)
    steps = []
    part: object = scenario
    within = ""
    for depth, (key, index) in enumerate(zip_longest(path, path[1:])):
        if isinstance(key, int):
            continue
        part = getattr(part, key, None)
        label, within = field_label(language, key, within), key
        if not isinstance(index, int):
            steps.append(label)
            continue
        part = part[index] if isinstance(part, tuple) and index < len(part) else None
        name = part if isinstance(part, str) else getattr(part, "name", None) or getattr(part, "title", None)
        step = _entry(language, path[: depth + 1], index + 1)
        steps.append(f"{step} “{name}”" if name else step)
    return " › ".join(steps)


def _entry(language: Language, list_path: Path, number: int) -> str:
    key = str(list_path[-1])
    if "map" in list_path and key in PLACE_LISTS:
        key = f"{key}_place"
    elif key == "enemies" and len(list_path) > 1:
        key = "group"
    try:
        return say(language, f"problem.entry.{key}", number=number)
    except KeyError:
        return f"{field_label(language, key)} {number}"


def field_label(language: Language, key: str, within: str = "") -> str:
    """What the screens call a field of the file; the key itself where they have no word for it.

    `within` is the list or the field that holds it.
    """
    for table in (_OWN_TABLES[within], *_FIELD_TABLES) if within in _OWN_TABLES else _FIELD_TABLES:
        with suppress(KeyError):
            return say(language, f"{table}.{key}")
    return key


def json_path(path: Path) -> str:
    """Such as `cycles[0].large.enemies[1].count`."""
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")
