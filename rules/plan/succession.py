"""Which entry of an edited list is which of the list before. A file gives its entries no identity."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence


def successors(before: Sequence[Hashable], after: Sequence[Hashable]) -> list[int | None]:
    """Where each entry of `before` stands in `after`, or None if it is gone.

    Exact for one addition, removal, move or change in place, except that equal entries cannot be told apart.
    """
    found: dict[int, int] = {}

    def pair(pairs: Iterable[tuple[int, int]]) -> None:
        taken = set(found.values())
        found.update((old, new) for old, new in list(pairs) if old not in found and new not in taken)

    def left(entries: Sequence[Hashable], used: Iterable[int]) -> dict[int, Hashable]:
        return {at: entries[at] for at in sorted(set(range(len(entries))).difference(used))}

    def pair_by(trait: Callable[[Hashable], Hashable]) -> None:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for new, entry in left(after, found.values()).items():
            waiting[trait(entry)].append(new)
        for old, entry in left(before, found).items():
            if trait(entry) and waiting[trait(entry)]:
                found[old] = waiting[trait(entry)].popleft()

    in_place = [(at, at) for at in range(len(before))] if len(before) == len(after) else []
    pair((old, new) for old, new in in_place if before[old] == after[new])
    if not in_place:
        pair(_same_at_the_start(before, after))
        last_old, last_new = len(before) - 1, len(after) - 1
        pair((last_old - at, last_new - at) for at, _ in _same_at_the_start(before[::-1], after[::-1]))
    elif Counter(left(before, found).values()) != Counter(left(after, found.values()).values()):
        pair((old, new) for old, new in in_place if _name(before[old]) == _name(after[new]) != "")
    pair_by(lambda entry: entry)
    pair_by(_name)
    pair(in_place)
    return [found.get(old) for old in range(len(before))]


def _same_at_the_start(one: Sequence[object], other: Sequence[object]) -> Iterable[tuple[int, int]]:
    for at, (mine, theirs) in enumerate(zip(one, other, strict=False)):
        if mine != theirs:
            return
        yield at, at


def _name(entry: object) -> str:
    return getattr(entry, "name", getattr(entry, "title", ""))
