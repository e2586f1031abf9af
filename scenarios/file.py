"""The scenario file: one JSON document that carries everything."""

import gc
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rules.plan.model import Model
from rules.plan.plans import BattleMap, Cycle, Fight, Group, Objective, Scenario
from rules.plan.rulings import Rulings
from rules.plan.sheets import STATS, Doll, Enemy, Gear, Weapon
from rules.plan.soundness import broken_references
from scenarios.reading import loose_json, spelling
from scenarios.reading.bad_file import BadFile
from scenarios.reading.decoding import clean_line, decode
from scenarios.reading.validation import read_model, shown

__all__ = [
    "FORMAT",
    "VERSION",
    "BadFile",
    "file_name",
    "needs_version_2",
    "read_saved",
    "read_scenario",
    "version_of",
    "write_scenario",
]

FORMAT = "everwinter-scenario"
VERSION = 2  # the newest; a scenario is written in the oldest that can hold it

Document = dict[str, Any]

# `UPGRADES[n]` turns a document of version n into one of version n + 1.
UPGRADES: dict[int, Callable[[Document], Document]] = {1: lambda document: document}
# The fields that version 2 added. Whatever stands within one of them is as new.
_SINCE_2: dict[type[Model], tuple[str, ...]] = {
    Scenario: ("abilities",),
    Rulings: ("group_initiative",),
    Gear: ("abilities",),
    Doll: ("abilities", "portrait"),
    Enemy: ("abilities", "portrait"),
    Cycle: ("absent", "scenes", "rewards"),
    Fight: ("allies",),
    Group: ("hides", "distance", "cover", "on_call", "label"),
    Objective: ("zone", "distance", "successes", "stat", "difficulty", "text", "protect", "limit", "rout_at"),
    BattleMap: ("allies", "zones", "image", "walls"),
}
_FIRST_OBJECTIVES = ("defeat_all", "defeat_target", "hold_out")

# Written even at their defaults, so that a reader needs no manual. Other fields appear once they are set.
_ALWAYS: dict[type[Model], tuple[str, ...]] = {
    Scenario: ("title", "rulings", "weapons", "gear", "party", "enemies", "cycles"),
    Rulings: tuple(Rulings.model_fields),
    Weapon: ("damage", "rate", "penetration"),
    Doll: (*STATS, "weapons", "gear"),
    Enemy: (*STATS, "weapons", "gear"),
    Cycle: ("title", "small", "large"),
    Fight: ("enemies", "distance"),
    Group: ("count",),
}
_LINE = 100
_POINTS = 6
_DEVICE_NAMES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


@contextmanager
def _uncollected() -> Iterator[None]:
    """Looking for garbage among the parts of a large file takes as long as reading them, and finds none."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_uncollected()
def read_scenario(data: bytes) -> Scenario:
    """Reads a file however it was saved or edited. Raises `BadFile` with all of its problems."""
    text = decode(data)
    if not text.lstrip().startswith(("{", "[", "/")):
        raise BadFile.because("problem.not_scenario")
    scenario, problems = read_model(Scenario, _current(loose_json.parse(text)))
    problems += broken_references(scenario)
    if problems:
        raise BadFile(problems)
    return scenario


def read_saved(data: bytes) -> Scenario:
    """Reads back exactly what `write_scenario` wrote, however large and whatever its references."""
    return Scenario.model_validate(_current(json.loads(data)))


def _current(document: object) -> Document:
    """The scenario's own fields, in the form of this version."""
    if not isinstance(document, dict) or shown(document.pop("format", None)) != FORMAT:
        raise BadFile.because("problem.not_scenario")
    try:
        version = spelling.number(shown(document.pop("version", None)))
    except ValueError:
        version = 0
    if version > VERSION:
        raise BadFile.because("problem.newer", ("version",), version=version, known=VERSION)
    if version not in (*UPGRADES, VERSION):
        raise BadFile.because("problem.version", ("version",), known=VERSION)
    document.pop("$schema", None)  # A hint for editors.
    for older in range(int(version), VERSION):
        document = UPGRADES[older](document)
    return document


def version_of(scenario: Scenario) -> int:
    """The oldest that can hold it, so that a group with an older release still opens the plain ones."""
    return 2 if needs_version_2(scenario) else 1


def needs_version_2(part: Model) -> bool:
    if isinstance(part, Objective) and part.kind not in _FIRST_OBJECTIVES:
        return True
    if isinstance(part, BattleMap) and any(piece.kind == "gap" for piece in part.terrain):
        return True
    fields = type(part).model_fields
    if any(getattr(part, name) != fields[name].default for name in _SINCE_2.get(type(part), ())):
        return True
    values = (each for value in vars(part).values() for each in (value if type(value) is tuple else (value,)))
    return any(needs_version_2(value) for value in values if type(value) in _SINCE_2)


def write_scenario(scenario: Scenario) -> bytes:
    """The clean form: the same scenario always gives the same bytes."""
    version = version_of(scenario)
    document = {"format": FORMAT, "version": version, **_written(scenario)}
    if version == 1:
        del document["rulings"]["group_initiative"]
    return f"{_laid_out(document, '')}\n".encode()


def _written(value: Any) -> Any:
    if isinstance(value, Model):
        always = _ALWAYS.get(type(value), ())
        return {
            name: _written(getattr(value, name))
            for name, info in type(value).model_fields.items()
            if name in always or getattr(value, name) != info.default
        }
    if isinstance(value, tuple):
        return [_written(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _laid_out(value: Any, margin: str) -> str:
    """A line for each field, except that short lists of names and small flat objects keep to one line."""
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if not any(isinstance(part, dict | list) for part in parts):
        line = json.dumps(value, ensure_ascii=False)
        if not parts or len(line) <= _LINE:
            return line
    inner = f"{margin}  "
    if isinstance(value, list) and all(isinstance(part, list) for part in parts):  # a wall's points
        rows = (json.dumps(value[at : at + _POINTS])[1:-1] for at in range(0, len(value), _POINTS))
        return "[" + f",\n{inner}".join(rows) + "]"
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{margin}]"
    lines = (f'{inner}"{key}": {_laid_out(item, inner)}' for key, item in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{margin}}}"


def file_name(title: str, extension: str) -> str:
    """A download name that every system takes as one ordinary file."""
    words = re.sub(r"[^\w\s.,()'&+-]", " ", clean_line(title)).split()
    stem = " ".join(words)[:60].strip(" .-") or "everwinter"
    if _DEVICE_NAMES.fullmatch(stem):
        stem = f"_{stem}"
    return f"{stem}.{extension.lstrip('.')}"
