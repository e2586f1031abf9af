"""Edits to a scenario's lists: the party, the enemies, the weapons, the gear and the abilities."""

from collections.abc import Iterable, Sequence
from itertools import count

from rules.plan.abilities import Ability
from rules.plan.limits import MAX_ABILITIES, MAX_NAME
from rules.plan.model import Model
from rules.plan.plans import Fight, Place, Scenario
from rules.plan.problems import Path
from rules.plan.references import ListName, fights, item_list, item_lists, names
from rules.plan.sheets import Doll, Enemy, Gear, Weapon, WeaponKind
from rules.regrouping import GROUP_LISTS, groups_in, with_groups
from scenarios.editing.paths import value_at, with_value
from scenarios.reading.bad_file import BadFile

Entry = Doll | Enemy | Weapon | Gear | Ability

# What a melee weapon gets when it is turned into a gun.
USUAL_RANGE: dict[WeaponKind, int] = {"pistol": 24, "assault": 48, "heavy": 80}


def free_name(wanted: str, taken: Iterable[str]) -> str:
    """`wanted`, or else the first of "wanted 2", "wanted 3", ... that is not taken."""
    taken = set(taken)
    if wanted not in taken:
        return wanted
    stem, _, last = wanted.rpartition(" ")
    stem = stem if stem and last.isdecimal() else wanted
    numbered = (f"{stem[: MAX_NAME - 5]} {number}" for number in count(2))
    return next(name for name in numbered if name not in taken)


def find(scenario: Scenario, list_name: ListName, name: str) -> Entry:
    """Raises `KeyError` if there is no such entry."""
    entries: dict[str, Entry] = {entry.name: entry for entry in getattr(scenario, list_name)}
    return entries[name]


def blank(list_name: ListName, name: str) -> Entry:
    """A new entry with the usual values."""
    if list_name == "weapons":
        return Weapon(name=name, kind="assault", range=USUAL_RANGE["assault"])
    if list_name == "abilities":
        return Ability(name=name, when="action", effect="note")
    return (
        Gear(name=name)
        if list_name == "gear"
        else Doll(name=name)
        if list_name == "party"
        else Enemy(name=name)
    )


def added(scenario: Scenario, list_name: ListName, entry: Entry) -> Scenario:
    """With `entry` last in its list, under a free name."""
    entry = entry.but(name=free_name(entry.name, names(scenario, list_name)))
    return scenario.but(**{list_name: (*getattr(scenario, list_name), entry)})


def duplicated(scenario: Scenario, list_name: ListName, name: str) -> Scenario:
    """The copy is the GM's own, and not a second commander."""
    entry = find(scenario, list_name, name)
    return added(
        scenario, list_name, entry.but(**{"commander" if isinstance(entry, Doll) else "ours": False})
    )


def removed(scenario: Scenario, list_name: ListName, name: str) -> Scenario:
    """Without the entry, and without anything that named it: carriers lose it, fights lose its groups.

    Scenes and rewards no longer hand it out. An ability that called it stays, as a note.
    """
    if list_name == item_list(scenario, name):
        for path, items in list(item_lists(scenario)):
            if name in items:
                scenario = with_value(scenario, path, [item for item in items if item != name])
    scenario = scenario.but(**{list_name: _without(getattr(scenario, list_name), name)})
    if list_name not in ("party", "enemies"):
        holders = ("party", "enemies", "gear") if list_name == "abilities" else ("party", "enemies")
        return scenario.but(**{each: _unlisted(getattr(scenario, each), list_name, name) for each in holders})
    for path, fight in list(fights(scenario)):
        if list_name == "enemies":
            fight = _without_enemy(fight, name)
        elif fight.map:
            fight = with_value(fight, ("map", "party"), _without(fight.map.party, name))
        scenario = with_value(scenario, path, fight)
    if list_name == "party":
        return scenario.but(cycles=_unlisted(scenario.cycles, "absent", name))
    return scenario.but(
        abilities=[each.fitted(effect="note") if each.enemy == name else each for each in scenario.abilities]
    )


def _unlisted(holders: Iterable[Model], field: str, name: str) -> list[Model]:
    return [one.but(**{field: [each for each in getattr(one, field) if each != name]}) for one in holders]


def _without_enemy(fight: Fight, name: str) -> Fight:
    for side in GROUP_LISTS:
        fight = with_groups(
            fight, tuple(group for group in groups_in(fight, side) if group.name != name), side
        )
    return fight


def _without(entries: Iterable[Entry | Place], name: str) -> list[Entry | Place]:
    return [entry for entry in entries if entry.name != name]


def with_commander(scenario: Scenario, name: str | None) -> Scenario:
    """At most one doll commands (§1-4)."""
    return scenario.but(party=[doll.but(commander=doll.name == name) for doll in scenario.party])


def with_ticked(scenario: Scenario, path: Path, ticked: Sequence[str], shown: Sequence[str]) -> Scenario:
    """The items carried at `path`, after those `shown` as carried have become those `ticked`.

    Only what was ticked or unticked changes: a file may list an item twice, or another tab add one.
    """
    kept = [name for name in value_at(scenario, path) if name in ticked or name not in shown]
    listed = kept + [name for name in ticked if name not in (*shown, *kept)]
    if path[-1] == "abilities" and len(listed) > MAX_ABILITIES:
        owner = value_at(scenario, path[:-1]).name
        raise BadFile.because("roster.ability.too_many", path, owner=owner, most=MAX_ABILITIES)
    return with_value(scenario, path, listed)


def of_kind(weapon: Weapon, kind: WeaponKind, earlier: Iterable[Weapon] = ()) -> Weapon:
    """The weapon as another kind, less what that kind cannot have.

    `earlier` are its past states, the latest first. What it lost on becoming a gun or a melee weapon comes
    back from them, unless it has been given another value since.
    """
    to_melee = kind == "melee"
    if to_melee == (weapon.kind == "melee"):
        return weapon.but(kind=kind)
    switched, once = weapon, None
    for state in earlier:
        if (state.kind == "melee") == to_melee:
            once = state
            break
        switched = state
    amounts = {name: Weapon.model_fields[name].default for name in ("damage", "penetration")}
    if to_melee:
        formulas = {
            name: getattr(once, name)
            for name in amounts
            if once and _is_formula(once, name) and getattr(weapon, name) == getattr(switched, name)
        }
        return weapon.but(kind=kind, range=None, rate=1, **formulas)
    numbers = {
        name: getattr(once, name, usual) for name, usual in amounts.items() if _is_formula(weapon, name)
    }
    reach, rate = (once.range, once.rate) if once else (USUAL_RANGE[kind], 1)
    return weapon.but(kind=kind, range=reach, rate=rate, **numbers)


def _is_formula(weapon: Weapon, name: str) -> bool:
    return isinstance(getattr(weapon, name), str)
