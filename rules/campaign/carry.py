"""Brings the party from one fight at the table into the next."""

from rules.core.codes import Status
from rules.core.ending import carry_over, start_new_cycle
from rules.core.state import Battle, Fighter, is_doll


def bring_party(before: Battle, after: Battle, *, same_cycle: bool) -> None:
    """Dolls are matched by sheet. One that was renamed in between is known by its place in the party."""
    earlier = [one for one in before.fighters if is_doll(one)]
    party = [one for one in after.fighters if is_doll(one)]
    by_sheet = {doll.sheet: doll for doll in reversed(earlier)}
    sheets = {doll.sheet for doll in party}
    for place, doll in enumerate(party):
        was = by_sheet.get(doll.sheet)
        if was is None and place < len(earlier) and _is_renamed(earlier[place], doll, sheets):
            was = earlier[place]
        if was is not None and same_cycle:
            carry_over(after.rules, was, doll)
        elif was is not None:
            start_new_cycle(was, doll)


def _is_renamed(was: Fighter, doll: Fighter, sheets: set[str]) -> bool:
    """A dead doll's place goes to its replacement, who inherits nothing."""
    return was.sheet not in sheets and was.status != Status.DEAD and was.weapons == doll.weapons
