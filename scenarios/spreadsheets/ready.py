"""The starter set's abilities, and the gear that carries them: no scenario has them until they are wanted."""

from collections.abc import Iterable
from functools import cache

from rules.plan.plans import Scenario
from rules.plan.problems import Problem
from rules.plan.references import ListName, names
from rules.plan.sheets import Character
from scenarios import starter
from scenarios.spreadsheets.values import Items
from scenarios.text.catalogue import LANGUAGES

_LISTS: tuple[ListName, ...] = ("gear", "abilities")


@cache
def _ready() -> Scenario:
    """In every language. A call is not among them, as only the GM can say whom it calls."""
    ready = Scenario()
    for language in LANGUAGES:
        keys = (key for key in starter.ABILITIES if not starter.needs_enemy(key))
        own = Scenario(abilities=tuple(starter.ready_ability(language, key) for key in keys))
        for key in starter.ABILITY_GEAR:
            own = starter.with_ready_gear(own, language, key)
        ready = ready.but(**{each: (*getattr(ready, each), *getattr(own, each)) for each in _LISTS})
    return ready


def _lacking(armoury: Scenario) -> Scenario:
    """What the GM has under such a name, however spelt, comes first."""
    own = {each: Items(names(armoury, each)) for each in _LISTS}
    abilities = [one for one in _ready().abilities if not own["abilities"].resembles(one.name)]
    gear = [
        item.but(abilities=[own["abilities"].spelt(name) for name in item.abilities])
        for item in _ready().gear
        if not own["gear"].resembles(item.name)
    ]
    return Scenario(gear=tuple(gear), abilities=tuple(abilities))


def with_all_ready(armoury: Scenario) -> Scenario:
    """To look names up in, and never to save."""
    lacking = _lacking(armoury)
    return armoury.model_copy(
        update={each: (*getattr(armoury, each), *getattr(lacking, each)) for each in _LISTS}
    )


def ready_for(armoury: Scenario, entries: Iterable[object]) -> Scenario:
    """What `entries` carry of the starter set that `armoury` lacks."""
    sheets = [entry for entry in entries if isinstance(entry, Character)]
    lacking, carried = _lacking(armoury), {name for sheet in sheets for name in sheet.gear}
    gear = tuple(item for item in lacking.gear if item.name in carried)
    wanted = {name for each in (sheets, gear) for carrier in each for name in carrier.abilities}
    return Scenario(gear=gear, abilities=tuple(one for one in lacking.abilities if one.name in wanted))


def explained(problem: Problem) -> Problem:
    """A ready call is not misspelt, but must be set up first."""
    keys = filter(starter.needs_enemy, starter.ABILITIES)
    if problem.code == "problem.unknown.abilities":
        calls = Items(starter.name_of(language, key) for key in keys for language in LANGUAGES)
        if calls.resembles(name := str(problem.values["name"])):
            return Problem("sheet.ready_call", problem.path, {"name": name})
    return problem
