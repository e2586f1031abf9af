"""Edits to a scenario's four lists: the party, the enemies, the weapons and the gear."""

from collections.abc import Iterable, Sequence
from itertools import count

from rules.plan.abilities import Ability
from rules.plan.limits import MAX_NAME
from rules.plan.plans import Place, Scenario
from rules.plan.problems import Path
from rules.plan.references import ListName, fights, names
from rules.plan.sheets import Doll, Enemy, Gear, Weapon, WeaponKind
from rules.regrouping import with_groups
from scenarios.editing.paths import value_at, with_value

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
    """Without the entry, and without anything that named it: carriers lose it, fights lose its groups."""
    scenario = scenario.but(**{list_name: _without(getattr(scenario, list_name), name)})
    if list_name in ("weapons", "gear"):
        sides = {
            side: [
                one.but(**{list_name: [item for item in getattr(one, list_name) if item != name]})
                for one in getattr(scenario, side)
            ]
            for side in ("party", "enemies")
        }
        return scenario.but(**sides)
    for path, fight in list(fights(scenario)):
        if list_name == "enemies":
            fight = with_groups(fight, tuple(group for group in fight.enemies if group.name != name))
        elif fight.map:
            fight = with_value(fight, ("map", "party"), _without(fight.map.party, name))
        scenario = with_value(scenario, path, fight)
    return scenario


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
    return with_value(scenario, path, kept + [name for name in ticked if name not in (*shown, *kept)])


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
