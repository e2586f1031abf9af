"""Which entries of mine are the same as those of another scenario, down to all that they name."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from itertools import count, takewhile

from rules.plan.limits import MAX_NAME
from rules.plan.model import Model
from rules.plan.plans import Scenario
from rules.plan.references import LIST_NAMES, ListName, Reference, references

Key = tuple[ListName, str]
# An entry of theirs, and the name of one of mine in the same list.
_Pair = tuple[Key, str]
# Namesakes that differ only in these are the same.
NO_DIFFERENCE = ("ours", "portrait")


def entries_of(scenario: Scenario) -> dict[Key, Model]:
    return {(each, entry.name): entry for each in LIST_NAMES for entry in getattr(scenario, each)}


def named_by(scenario: Scenario) -> dict[Key, list[Reference]]:
    """What each entry names. An enemy may carry an ability that calls it, so this can run in a circle."""
    found: dict[Key, list[Reference]] = {key: [] for key in entries_of(scenario)}
    for use in references(scenario):
        if (list_name := use.path[0]) in LIST_NAMES:
            found[list_name, getattr(scenario, list_name)[use.path[1]].name].append(use)
    return found


def numbered(key: Key) -> Iterator[Key]:
    """Such as "Drone (2)", "Drone (3)" and so on."""
    list_name, name = key
    return ((list_name, f"{name[: MAX_NAME - 7].rstrip()} ({number})") for number in count(2))


def twins(
    mine: Scenario,
    theirs: Scenario,
    may_be_renamed: Callable[[Key], bool],
    columns: Callable[[Key], Collection[str] | None],
) -> dict[Key, str]:
    """For each of theirs that has one: my namesake if it is the same, or else an earlier import's copy.

    Every pair that looks alike is taken to be the same until something that the two name proves otherwise.
    """
    own, incoming = entries_of(mine), entries_of(theirs)
    my_uses, their_uses = named_by(mine), named_by(theirs)

    def rests_on(key: Key, other: Key) -> list[_Pair] | None:
        """The pairs that must be the same for these two to be. None if they plainly differ."""
        given = columns(key) if other == key else None
        fields = {*(type(own[other]).model_fields if given is None else given)} - {"name", *NO_DIFFERENCE}
        uses = [[use for use in each if use.path[2] in fields] for each in (their_uses[key], my_uses[other])]
        plain = fields - {str(use.path[2]) for use in uses[0]}
        if any(getattr(incoming[key], field) != getattr(own[other], field) for field in plain):
            return None
        if [use.path[2:] for use in uses[0]] != [use.path[2:] for use in uses[1]]:
            return None
        pairs = []
        for their_use, my_use in zip(*uses, strict=True):
            named = their_use.list_name, their_use.name
            if named in own and named in incoming and may_be_renamed(named):
                pairs.append((named, my_use.name))
            elif their_use.name != my_use.name:
                return None
        return pairs

    alike: dict[_Pair, list[_Pair]] = {}
    for key in (key for key in incoming if key in own):
        taken = takewhile(lambda other: other in own or other in incoming, numbered(key))
        for other in (key, *(other for other in taken if other not in incoming)):
            if (pairs := rests_on(key, other)) is not None:
                alike[key, other[1]] = pairs
    return dict(reversed(_borne_out(alike)))


def _borne_out(alike: dict[_Pair, list[_Pair]]) -> list[_Pair]:
    """Those that rest on no pair that differs, however far off."""
    resting_on = defaultdict(list)
    for pair, needed in alike.items():
        for each in needed:
            resting_on[each].append(pair)
    differing = [pair for pair in resting_on if pair not in alike]
    fallen = set()
    while differing:
        fallen.add(pair := differing.pop())
        differing += resting_on.pop(pair, ())
    return [pair for pair in alike if pair not in fallen]
