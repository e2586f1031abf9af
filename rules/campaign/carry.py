"""Brings the party from one fight at the table into the next. Allies, conditions and uses stay behind."""

from collections.abc import Collection, Sequence

from rules.core.codes import Status
from rules.core.conditions import recount
from rules.core.ending import carry_over, start_new_cycle
from rules.core.state import Battle, Fighter, is_doll


def bring_party(before: Battle, after: Battle, *, same_cycle: bool, absent: Collection[str] = ()) -> None:
    """Dolls are matched by sheet. One that was renamed in between is known by its place in the party.

    `absent` names the dolls of the party who are left out of `after`.
    """
    earlier = [one for one in before.fighters if is_doll(one) and one.sheet not in absent]
    party = [one for one in after.fighters if is_doll(one)]
    by_sheet = {doll.sheet: doll for doll in reversed(earlier)} | _renamed(earlier, party)
    for doll in party:
        was = by_sheet.get(doll.sheet)
        if was is not None and same_cycle:
            carry_over(after.rules, was, doll)
        elif was is not None:
            start_new_cycle(was, doll)
    recount(after)


def _renamed(earlier: Sequence[Fighter], party: Sequence[Fighter]) -> dict[str, Fighter]:
    """By the new name. A dead doll's place goes to its replacement, who inherits nothing."""
    kept = {doll.sheet for doll in earlier} & {doll.sheet for doll in party}

    def places(dolls: Sequence[Fighter], at: int) -> tuple[int, int]:
        """The second holds although a doll who was absent has come back further up."""
        return at, sum(doll.sheet in kept for doll in dolls[:at])

    gone = {at: was for at, was in enumerate(earlier) if was.sheet not in kept and was.status != Status.DEAD}
    found: dict[str, Fighter] = {}
    for way in (0, 1):
        for at, doll in enumerate(party):
            for then, was in list(gone.items()):
                is_new = doll.sheet not in kept and doll.sheet not in found
                if (
                    is_new
                    and was.weapons == doll.weapons
                    and places(earlier, then)[way] == places(party, at)[way]
                ):
                    found[doll.sheet] = gone.pop(then)
    return found
