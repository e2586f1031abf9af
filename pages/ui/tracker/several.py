"""Picking several fighters, to change them all in one step."""

from collections.abc import Iterable
from dataclasses import dataclass

from pages.ui.tracker.view import View
from rules.core.codes import Status
from rules.core.state import Battle, Fighter, is_doll


@dataclass(frozen=True)
class SeveralView(View):
    template = "several"
    kinds: list[tuple[list[Fighter], tuple[int, ...]]]  # the dolls, and each sheet's copies


def toggled(picked: Iterable[int], *ids: int) -> tuple[int, ...]:
    """With all of `ids`, or if it has them all already, without them."""
    held = set(picked)
    return tuple(sorted(held - {*ids} if held >= {*ids} else held | {*ids}))


def several_view(battle: Battle) -> SeveralView:
    kinds: dict[object, list[Fighter]] = {}
    for one in sorted(
        battle.fighters, key=lambda one: (not is_doll(one), one.sheet, len(one.name), one.name)
    ):
        if one.status != Status.ABSENT:
            kinds.setdefault(is_doll(one) or (one.side, one.sheet), []).append(one)
    return SeveralView([(kind, tuple(one.id for one in kind)) for kind in kinds.values()])
