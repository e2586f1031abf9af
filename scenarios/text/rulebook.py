"""The rules and their settings in our own words, as plain text, with the figures of the rulings in force."""

from itertools import groupby
from typing import Literal, NamedTuple

from rules.plan import creation
from rules.plan.limits import MAX_ABILITIES
from rules.plan.rulings import BOOK_FIGURES, OPTIONS, PRESETS, READINGS, Rulings
from scenarios.text.catalogue import Language, catalogue, say

# A house rule is one of the book's with a figure that the GM has changed.
Source = Literal["book", "ours", "house"]

_CREATION = {
    "base": creation.BASE_STAT,
    "points": creation.BUILD_POINTS,
    "top": creation.TOP_STAT,
    "builds": len(creation.BUILDS),
}
# The book is silent on these, or can be read either way, so even the default is our choice.
_OPEN_QUESTIONS = ("commander_bonus", "evasion_refill", "evasion_penalty_lasts", "snapshots_per_turn")
# The sections of the catalogue that have no counterpart in the book.
_ADDITIONS = ("abilities", "fighters", "maps", "objectives", "scenes", "record")


class Rule(NamedTuple):
    text: str
    source: Source


class Section(NamedTuple):
    """`number` is its place in the book, such as 1-6. The book's rules come before ours."""

    number: str
    title: str
    rules: list[Rule]


def sections(language: Language, rulings: Rulings) -> list[Section]:
    """Those of the book."""
    return [section for name, section in _by_name(language, rulings).items() if name not in _ADDITIONS]


def additions(language: Language, rulings: Rulings) -> dict[str, Section]:
    """What a GM may add to the book, all of it ours, by name, such as `abilities` or `scenes`."""
    return {name: section for name, section in _by_name(language, rulings).items() if name in _ADDITIONS}


def _by_name(language: Language, rulings: Rulings) -> dict[str, Section]:
    texts = {key: text for key, text in catalogue(language).items() if key.startswith("rulebook.")}
    changed = [name for name in changed_settings(rulings) if name in BOOK_FIGURES]
    found = {}
    for name, keys in groupby(texts, lambda key: key.split(".")[1]):
        rules = []
        for key in keys:
            source, *rest = key.split(".")[2:]
            if rest and _in_force(key, rest, rulings, texts):
                text = say(language, key, **dict(rulings), **_CREATION, most_abilities=MAX_ABILITIES)
                house = any(f"{{{figure}" in texts[key] for figure in changed)
                rules.append(Rule(text, "house" if house else "book" if source == "book" else "ours"))
        found[name] = Section(texts[f"rulebook.{name}.number"], texts[f"rulebook.{name}.title"], rules)
    return found


def _in_force(key: str, rest: list[str], rulings: Rulings, texts: dict[str, str]) -> bool:
    if len(rest) == 1:
        return True
    setting, wanted = rest
    value = _spelt(getattr(rulings, setting))
    return wanted == value or (wanted == "other" and f"{key.rpartition('.')[0]}.{value}" not in texts)


def _spelt(value: object) -> str:
    return str(value).lower()


def changed_settings(rulings: Rulings) -> list[str]:
    """The settings that are not at their defaults."""
    return [name for name, value in rulings if value != Rulings.model_fields[name].default]


def with_preset(rulings: Rulings, preset: str) -> Rulings:
    """One of the `PRESETS`, with the `OPTIONS` as they are."""
    return PRESETS[preset].but(**{name: getattr(rulings, name) for name in OPTIONS})


def preset_of(rulings: Rulings) -> str:
    """A key of `PRESETS`, or `custom`."""
    return next((name for name in PRESETS if with_preset(rulings, name) == rulings), "custom")


def setting_name(language: Language, setting: str) -> str:
    return say(language, f"rulings.name.{setting}")


def setting_value(language: Language, setting: str, value: object) -> str:
    """A reading in words, or a figure in digits."""
    try:
        return say(language, f"rulings.value.{setting}.{_spelt(value)}")
    except KeyError:
        return f"{value:g}"


def setting_source(setting: str, value: object) -> Source:
    """Whose rule the setting makes at this value."""
    is_default = value == Rulings.model_fields[setting].default
    if setting in BOOK_FIGURES:
        return "book" if is_default else "house"
    return "book" if is_default and setting in READINGS and setting not in _OPEN_QUESTIONS else "ours"
