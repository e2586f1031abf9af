"""Takes parts of another scenario, or the rows of a sheet, into one's own."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal, NamedTuple, get_args

from pydantic import ValidationError

from rules.plan.limits import MAX_CYCLES, MAX_DOLLS, MAX_ENTRIES, MAX_NAME
from rules.plan.model import Model
from rules.plan.plans import FIGHT_SIZES, Cycle, Scenario
from rules.plan.problems import Problem
from rules.plan.references import LIST_NAMES, ListName, broken_references, names, references, rename_all
from scenarios.reading.bad_file import BadFile

Key = tuple[ListName, str]
Settlement = Literal["both", "mine", "theirs"]
SETTLEMENTS: tuple[Settlement, ...] = get_args(Settlement)


class Difference(NamedTuple):
    field: str
    mine: Any
    theirs: Any


@dataclass(frozen=True, slots=True)
class Clash:
    """Two different things with one name. `new_name` is what theirs is called if both are kept."""

    key: Key
    differences: tuple[Difference, ...]
    settlement: Settlement
    new_name: str


@dataclass(frozen=True, slots=True)
class Merged:
    """`problems` are the limits that the result would break; with any, `scenario` is mine, unchanged."""

    scenario: Scenario
    added: tuple[Key, ...]
    clashes: tuple[Clash, ...]
    remarks: tuple[Problem, ...]
    problems: tuple[Problem, ...]

    def checked(self) -> Scenario:
        if self.problems:
            raise BadFile(self.problems)
        return self.scenario


def differences(mine: Model, theirs: Model) -> tuple[Difference, ...]:
    """The fields in which two entries, or two sets of rulings, differ."""
    pairs = (Difference(field, value, getattr(theirs, field)) for field, value in mine)
    return tuple(pair for pair in pairs if pair.mine != pair.theirs and pair.field != "ours")


def chosen_part(theirs: Scenario, cycles: Collection[int] = (), entries: Collection[Key] = ()) -> Scenario:
    """The chosen cycles and entries, with the enemies, weapons and gear that they need."""
    part = Scenario(cycles=tuple(theirs.cycles[index] for index in sorted(cycles)))
    for list_name in reversed(LIST_NAMES):
        wanted = {*entries, *((use.list_name, use.name) for use in references(part))}
        kept = [entry for entry in getattr(theirs, list_name) if (list_name, entry.name) in wanted]
        part = part.but(**{list_name: kept})
    return part


def merge(
    mine: Scenario,
    theirs: Scenario,
    settlements: Mapping[Key, Settlement] | None = None,
    *,
    otherwise: Settlement = "both",
    fields: Collection[str] | None = None,
) -> Merged:
    """Adds their lists and cycles to mine. My rulings and budgets stay, and what we share is not doubled.

    `fields` are the columns of a sheet: taking its row in place of mine changes only those. Where
    they differ from row to row, give a mapping from each name to its columns.
    """
    lists: dict[str, list[Any]] = {}
    added: list[Key] = []
    clashes: list[Clash] = []
    # Items come first: an enemy whose rifle has just been renamed no longer equals its namesake.
    for list_name in LIST_NAMES:
        own = {entry.name: entry for entry in getattr(mine, list_name)}
        incoming = set(names(theirs, list_name))
        new_names: dict[Key, str] = {}
        for entry in getattr(theirs, list_name):
            key = list_name, entry.name
            if entry.name in own:
                columns = fields[entry.name] if isinstance(fields, Mapping) else fields
                updated = _updated(own[entry.name], entry, columns)
                if not (found := differences(own[entry.name], updated)):
                    continue
                settlement = (settlements or {}).get(key, otherwise)
                clashes.append(Clash(key, found, settlement, _spare_name(entry, own, incoming)))
                if settlement != "both":
                    own[entry.name] = updated if settlement == "theirs" else own[entry.name]
                    continue
                new_names[key] = clashes[-1].new_name
                entry = entry.but(name=new_names[key])
            if entry.name not in own:
                own[entry.name] = entry
                added.append((list_name, entry.name))
        lists[list_name] = list(own.values())
        theirs = rename_all(theirs, new_names) if new_names else theirs
    remarks = _keep_one_commander(lists["party"])
    party = [doll.name for doll in lists["party"]]
    lists["cycles"] = [*mine.cycles, *(_for_party(cycle, party) for cycle in theirs.cycles)]
    problems = _over_limits(lists)
    scenario = mine if problems else mine.but(**lists)
    problems += _new_problems(mine, scenario)
    return Merged(mine if problems else scenario, tuple(added), tuple(clashes), remarks, problems)


def _updated(mine: Model, theirs: Model, fields: Collection[str] | None) -> Model:
    try:
        return theirs if fields is None else mine.but(**{field: getattr(theirs, field) for field in fields})
    except ValidationError:  # a gun that became a melee weapon cannot keep its range
        return theirs


def _spare_name(entry: Any, own: Mapping[str, Model], incoming: Collection[str]) -> str:
    """Such as "Drone (2)", unless an earlier import left this very entry under such a name."""
    numbered = (f"{entry.name[: MAX_NAME - 7].rstrip()} ({number})" for number in count(2))
    return next(
        name
        for name in numbered
        if name not in incoming and (name not in own or own[name] == entry.but(name=name))
    )


def _keep_one_commander(party: list[Any]) -> tuple[Problem, ...]:
    commanders = [index for index, doll in enumerate(party) if doll.commander]
    for index in commanders[1:]:
        party[index] = party[index].but(commander=False)
    return tuple(
        Problem("problem.merge.commander", (), {"name": party[index].name, "kept": party[commanders[0]].name})
        for index in commanders[1:]
    )


def _for_party(cycle: Cycle, party: list[str]) -> Cycle:
    """On their maps, my dolls take the places of theirs."""
    for size in FIGHT_SIZES:
        fight = cycle.fight(size)
        if fight.map is not None:
            unplaced = [name for name in party if all(place.name != name for place in fight.map.party)]
            places = [
                place if place.name in party else place.but(name=unplaced.pop(0))
                for place in fight.map.party
                if place.name in party or unplaced
            ]
            cycle = cycle.but(**{size: fight.but(map=fight.map.but(party=places))})
    return cycle


def _over_limits(lists: Mapping[str, list[Any]]) -> tuple[Problem, ...]:
    limits = {"party": ("dolls", MAX_DOLLS), "cycles": ("cycles", MAX_CYCLES)}
    return tuple(
        Problem(f"problem.limit.{name}", (list_name,), {"count": len(entries), "most": most})
        for list_name, entries in lists.items()
        for name, most in [limits.get(list_name, ("entries", MAX_ENTRIES))]
        if len(entries) > most
    )


def _new_problems(before: Scenario, after: Scenario) -> tuple[Problem, ...]:
    old = broken_references(before)
    return tuple(problem for problem in broken_references(after) if problem not in old)
