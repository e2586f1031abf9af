"""What the cells of one entry say, field by field."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

from rules.plan.abilities import Ability
from rules.plan.plans import Scenario
from rules.plan.problems import Problem
from rules.plan.references import ListName, names
from rules.plan.sheets import WeaponKind
from scenarios.reading.spelling import SWITCHES, choice_words, fold, plain
from scenarios.reading.validation import shapes, shown
from scenarios.spreadsheets.cells import split_names, unguarded
from scenarios.spreadsheets.columns import MODELS, SheetList
from scenarios.spreadsheets.fields import GATHERED, Columns
from scenarios.spreadsheets.modifiers import split_modifiers
from scenarios.spreadsheets.strips import Failed, Strip
from scenarios.spreadsheets.tables import Table
from scenarios.spreadsheets.vocabulary import figure, is_no_limit, is_nothing
from scenarios.text.catalogue import LANGUAGES, say

_CROSSES = ("x", "×")


def _terms(key: str) -> set[str]:
    return {fold(say(language, key)) for language in LANGUAGES}


def _is_melee(text: str) -> bool:
    return choice_words(get_args(WeaponKind)).get(fold(text[:100])) == "melee"


class Items:
    """The names of one list of a scenario."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = set(known)
        self._alike: dict[str, list[str]] = {}
        for name in self._known:
            self._alike.setdefault(_loosely(name), []).append(name)

    def __contains__(self, name: object) -> bool:
        return name in self._known

    def resembles(self, name: str) -> bool:
        return _loosely(name) in self._alike

    def spelt(self, name: str) -> str:
        """Case and spacing do not count, unless they tell two items apart."""
        alike = self._alike.get(_loosely(name), [])
        return alike[0] if len(alike) == 1 else name


def _loosely(name: str) -> str:
    return "".join(plain(name[:200]).split())


def carried_in(armoury: Scenario) -> dict[str, Items]:
    """What each field that holds names may name."""
    lists: dict[str, ListName] = {
        "weapons": "weapons",
        "gear": "gear",
        "abilities": "abilities",
        "enemy": "enemies",
    }
    return {key: Items(names(armoury, list_name)) for key, list_name in lists.items()}


class Cells:
    """Reads the cells of one table."""

    def __init__(
        self, list_name: SheetList, table: Table, columns: Columns, carried: Mapping[str, Items]
    ) -> None:
        self.model, self.table, self.columns, self.carried = MODELS[list_name], table, columns, carried
        # X means no beside O, as in Korea, but alone it may be a tick.
        self.crosses = {
            key
            for key, positions in columns.items()
            if shapes(self.model)[key].kind == "switch"
            and any(plain(strip.at(positions[0])) in ("o", "○") for strip in table.body)
        }

    def read(self, strips: Sequence[Strip]) -> tuple[dict[str, Any], list[Problem], list[Problem]]:
        """The values, remarks and faults of an entry. A blank is left out, so that it takes the default."""
        values: dict[str, Any] = {}
        remarks: list[Problem] = []
        faults: list[Problem] = []
        melee = "kind" in self.columns and _is_melee(strips[0].at(self.columns["kind"][0]))
        for key in self.columns:
            texts = []
            for strip, position in self.filled(key, strips):
                cell = strip.at(position)
                text, default = unguarded(cell), self.model.model_fields[key].default
                if isinstance(cell, Failed) and key in ("name", "notes"):
                    place = self.table.place(strip, position)
                    faults.append(Problem("sheet.formula", place, {"value": shown(text)}))
                if self.means_none(key, text, melee):
                    continue
                # Every character has a wound, so there a dash is a slip.
                if isinstance(default, int) and key != "wound" and is_nothing(text):
                    said = {"value": shown(text), "usual": default}
                    remarks.append(Problem("sheet.usual", self.table.place(strip, position), said))
                else:
                    texts.append(text)
            if key == "modifiers" and texts:
                values[key], wrong = split_modifiers(texts[0])
                place = self.table.place(strips[0], self.columns[key][0])
                faults += [replace(problem, path=place) for problem in wrong]
            elif key == "enemy" and texts:
                values[key] = self.carried[key].spelt(texts[0])
            elif key in self.crosses and texts and plain(texts[0]) in _CROSSES:
                values[key] = False
            elif key in self.carried and key != "enemy":
                items = (name for text in texts for name in split_names(text, self.carried[key]))
                values[key] = [self.carried[key].spelt(name) for name in items]
            elif texts:
                values[key] = "\n".join(texts)
        return values, remarks, faults

    def filled(self, key: str, strips: Sequence[Strip]) -> list[tuple[Strip, int]]:
        """A field's cells. One that is merged over several counts once."""
        if key not in GATHERED:
            return [(strips[0], at) for at in self.columns[key][:1] if strips[0].at(at)]
        places = [(strip, at) for strip in strips for at in self.columns[key] if strip.at(at)]
        once = {
            (strip.number, at) if type(strip.at(at)) is str else id(strip.at(at)): (strip, at)
            for strip, at in places
        }
        return list(once.values())

    def means_none(self, key: str, text: str, melee: bool) -> bool:
        """It says that there is none, in a column where a blank says the same."""
        if key in ("name", "notes", "kind", "when", "effect") or text in self.carried.get(key, ()):
            return False
        nothing, cross = is_nothing(text), plain(text) in _CROSSES
        if key == "secret":  # here a blank is not a no
            return nothing and (plain(text) == "-" or plain(text) not in SWITCHES)
        if self.model is Ability and key != "ours":  # most of its columns mean nothing in most rows
            unlimited = self.model.model_fields[key].default is None and is_no_limit(text)
            return nothing or cross or unlimited
        if melee and key in ("range", "rate"):
            return nothing or cross or figure(text) == 0 or _is_melee(text)
        if self.model.model_fields[key].default:
            return False
        if shapes(self.model)[key].kind == "switch":
            return nothing or (cross and key in self.crosses)
        if key == "tactic" and fold(text) in ("auto", *_terms("terms.tactic.auto")):
            return True
        if key == "weapons" and fold(text) in _terms("terms.weapon.unarmed"):
            return True
        return nothing or cross or (key in ("tactic", *self.carried) and figure(text) == 0)
