"""Takes parts of another scenario, or the rows of a sheet, into one's own."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from pydantic import ValidationError

from rules.plan.abilities import Ability
from rules.plan.limits import MAX_CYCLES, MAX_DOLLS, MAX_ENTRIES
from rules.plan.model import Model
from rules.plan.plans import FIGHT_SIZES, Cycle, Scenario
from rules.plan.problems import Problem
from rules.plan.references import LIST_NAMES, references, rename_all
from rules.plan.soundness import broken_references
from scenarios.exchange.namesakes import NO_DIFFERENCE, entries_of, named_by, numbered, twins
from scenarios.exchange.namesakes import Key as Key
from scenarios.reading.bad_file import BadFile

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
    return tuple(pair for pair in pairs if pair.mine != pair.theirs and pair.field not in NO_DIFFERENCE)


def chosen_part(theirs: Scenario, cycles: Collection[int] = (), entries: Collection[Key] = ()) -> Scenario:
    """The chosen cycles and entries, with the enemies, weapons, gear and abilities that they need.

    A cycle brings no doll, and so keeps the absence only of those who are chosen too.
    """
    party = [name for list_name, name in entries if list_name == "party"]
    part = Scenario(cycles=tuple(_absent_among(theirs.cycles[index], party) for index in sorted(cycles)))
    needs, wanted = named_by(theirs), set()
    # Only their armoury can say whether an item that is handed out is a weapon or gear.
    uses = references(theirs.model_copy(update={"cycles": part.cycles}))
    waiting = [*entries, *((use.list_name, use.name) for use in uses if use.path[0] == "cycles")]
    while waiting:
        wanted.add(key := waiting.pop())
        waiting += [(use.list_name, use.name) for use in needs.pop(key, ())]
    return part.but(
        **{each: [one for one in getattr(theirs, each) if (each, one.name) in wanted] for each in LIST_NAMES}
    )


def merge(
    mine: Scenario,
    theirs: Scenario,
    settlements: Mapping[Key, Settlement] | None = None,
    *,
    otherwise: Settlement = "both",
    fields: Collection[str] | None = None,
) -> Merged:
    """Adds their lists and cycles to mine. My rulings and budgets stay, and what we share is not doubled.

    An enemy whose rifle must be renamed no longer equals its namesake, and clashes too.

    `fields` are the columns of a sheet: taking its row in place of mine changes only those. Where
    they differ from row to row, give a mapping from each name to its columns.
    """

    def settlement(key: Key) -> Settlement:
        return (settlements or {}).get(key, otherwise)

    def columns(key: Key) -> Collection[str] | None:
        return fields.get(key[1]) if isinstance(fields, Mapping) else fields

    own, incoming = entries_of(mine), list(entries_of(theirs))
    spare = _spare_names(own, incoming, twins(mine, theirs, lambda key: settlement(key) == "both", columns))
    new_names = {key: name for key, name in spare.items() if settlement(key) == "both"}
    theirs = rename_all(theirs, new_names) if new_names else theirs
    added: list[Key] = []
    clashes: list[Clash] = []
    for key, entry in zip(incoming, entries_of(theirs).values(), strict=True):
        if key in spare:
            updated = _updated(own[key], entry.but(name=key[1]), columns(key))
            clashes.append(Clash(key, differences(own[key], updated), settlement(key), spare[key]))
            if settlement(key) == "theirs":
                own[key] = _with_portrait(updated, own[key])
        if (kept_as := (key[0], new_names.get(key, key[1]))) not in own:
            own[kept_as] = entry
            added.append(kept_as)
        elif key not in spare or settlement(key) == "both":
            own[kept_as] = _with_portrait(own[kept_as], entry)
    lists: dict[str, list[Any]] = {
        each: [entry for (list_name, _), entry in own.items() if list_name == each] for each in LIST_NAMES
    }
    remarks = _keep_one_commander(lists["party"])
    party = [doll.name for doll in lists["party"]]
    lists["cycles"] = [*mine.cycles, *(_for_party(cycle, party) for cycle in theirs.cycles)]
    problems = _over_limits(lists)
    scenario = mine if problems else mine.but(**lists)
    problems += _new_problems(mine, scenario)
    return Merged(mine if problems else scenario, tuple(added), tuple(clashes), remarks, problems)


def _with_portrait(entry: Model, twin: Model) -> Model:
    """Its twin's, if it has none."""
    portrait = getattr(twin, "portrait", None)
    return entry.but(portrait=portrait) if portrait and not getattr(entry, "portrait", None) else entry


def _updated(mine: Model, theirs: Model, fields: Collection[str] | None) -> Model:
    if fields is None:
        return theirs
    change = mine.fitted if isinstance(mine, Ability) else mine.but
    try:
        return change(**{field: getattr(theirs, field) for field in fields})
    except ValidationError:  # a gun that became a melee weapon cannot keep its range
        return theirs


def _spare_names(own: Collection[Key], incoming: Collection[Key], same: Mapping[Key, str]) -> dict[Key, str]:
    """For each clash, a free name, unless an earlier import left this very entry under such a name."""
    taken, spare = {*own, *incoming}, {}
    for key in incoming:
        if key in own and same.get(key) != key[1]:
            spare[key] = same.get(key) or next(other[1] for other in numbered(key) if other not in taken)
            taken.add((key[0], spare[key]))
    return spare


def _keep_one_commander(party: list[Any]) -> tuple[Problem, ...]:
    commanders = [index for index, doll in enumerate(party) if doll.commander]
    for index in commanders[1:]:
        party[index] = party[index].but(commander=False)
    return tuple(
        Problem("problem.merge.commander", (), {"name": party[index].name, "kept": party[commanders[0]].name})
        for index in commanders[1:]
    )


def _absent_among(cycle: Cycle, party: Collection[str]) -> Cycle:
    return cycle.but(absent=[name for name in cycle.absent if name in party]) if cycle.absent else cycle


def _for_party(cycle: Cycle, party: list[str]) -> Cycle:
    """On their maps, my dolls take the places of theirs."""
    cycle = _absent_among(cycle, party)
    for size in FIGHT_SIZES:
        fight = cycle.fight(size)
        if fight.map is not None:
            settled = {*cycle.absent, *(place.name for place in fight.map.party)}
            unplaced = [name for name in party if name not in settled]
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
