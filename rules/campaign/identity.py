"""Which doll, cycle, scene and item is which, through renaming and reordering.

A file gives them no identity. The library does, at each save, so a plain file stays as it was.
"""

from collections.abc import Callable, Hashable, Sequence
from itertools import count

from pydantic import Field

from rules.plan.model import Model
from rules.plan.plans import Scenario
from rules.plan.succession import successors

# The lists of a scenario whose entries have an identity.
LISTS = ("party", "weapons", "gear", "cycles")


class Identities(Model):
    """A number for each entry of a scenario's lists, in their order. No two things ever share one."""

    party: tuple[int, ...] = ()
    weapons: tuple[int, ...] = ()
    gear: tuple[int, ...] = ()
    cycles: tuple[int, ...] = ()
    scenes: tuple[tuple[int, ...], ...] = ()  # for each cycle
    issued: int = 0  # the highest that any revision so far has given out
    newcomers: frozenset[int] = Field(frozenset(), exclude=True)  # dolls made to join another group

    def fit(self, scenario: Scenario) -> bool:
        """Whether there is a number for each entry, and no more."""
        scenes = [len(cycle.scenes) for cycle in scenario.cycles]
        return scenes == list(map(len, self.scenes)) and all(
            len(getattr(self, name)) == len(getattr(scenario, name)) for name in LISTS
        )


def identify(
    scenario: Scenario, before: Scenario | None = None, known: Identities | None = None
) -> Identities:
    """For `scenario`, which is one edit on from `before`. With no `before`, all are new."""
    before, known = before or Scenario(), known or Identities()
    numbers = count(known.issued + 1)
    new = numbers.__next__
    lists = {
        name: _carried(getattr(before, name), getattr(known, name), getattr(scenario, name), new)
        for name in LISTS
    }
    # A scene may move to another cycle, so all cycles' scenes count as one list.
    scenes = iter(
        _carried(
            [scene for cycle in before.cycles for scene in cycle.scenes],
            [id for ids in known.scenes for id in ids],
            [scene for cycle in scenario.cycles for scene in cycle.scenes],
            new,
        )
    )
    by_cycle = tuple(tuple(next(scenes) for _ in cycle.scenes) for cycle in scenario.cycles)
    return Identities(**lists, scenes=by_cycle, issued=new() - 1)


def _carried(
    before: Sequence[Hashable], ids: Sequence[int], after: Sequence[Hashable], new: Callable[[], int]
) -> tuple[int, ...]:
    """An edit leaves the very objects that it does not touch, which tells even equal entries apart."""
    unclaimed = {id(entry): at for at, entry in enumerate(before)}
    origins = [unclaimed.pop(id(entry), None) for entry in after]
    left = sorted(set(range(len(before))).difference(origins))
    open_places = [at for at, origin in enumerate(origins) if origin is None]
    found = successors([before[at] for at in left], [after[at] for at in open_places])
    for old, place in zip(left, found, strict=True):
        if place is not None:
            origins[open_places[place]] = old
    return tuple(new() if origin is None else ids[origin] for origin in origins)
