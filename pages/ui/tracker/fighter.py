"""The desk while the GM edits one fighter."""

from collections.abc import Mapping
from dataclasses import dataclass

from pages.ui.tracker.order import listed
from pages.ui.tracker.view import View
from pages.ui.words import plain
from rules.core.codes import NOBODY, Cover, Roll, Status
from rules.core.injuries import is_dead
from rules.core.state import Battle, Fighter, is_active_foe, is_down
from rules.core.stealth import has_detected
from rules.referee.edits import FLAGS, LIMITS
from rules.referee.offers import secrets_from
from rules.referee.roll_call import open_calls
from rules.referee.state import State

_CHOSEN_FROM_A_LIST = ("status", "cover", "suppressed_by")
_USUAL_NUMBERS = (
    "wound",
    "points",
    "move_left",
    "initiative",
    "one_off",
    "evasion_slots",
    "medical_slots",
    "overwatch_shots",
)
_USUAL_FLAGS = ("out_of_contact", "mounted", "full_evasion", "jamming", "penalty_revealed")


Options = tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class NobodyToEdit(View):
    template = "fighter"
    fighter: None = None


@dataclass(frozen=True)
class FighterView(View):
    template = "fighter"
    fighter: Fighter
    is_dead: bool
    limits: Mapping[str, tuple[int, int]]
    usual_numbers: tuple[str, ...]
    other_numbers: tuple[str, ...]
    usual_flags: tuple[str, ...]
    other_flags: tuple[str, ...]
    statuses: Options
    covers: Options
    suppressors: Options
    observers: tuple[tuple[Fighter, bool], ...]  # each foe, and whether this fighter is hidden from it
    places: tuple[tuple[str, int], ...]
    calls: tuple[Roll, ...]
    secrets: tuple[Fighter, ...]


def fighter_view(state: State, id: int) -> FighterView | NobodyToEdit:
    if id == NOBODY:
        return NobodyToEdit()
    battle = state.battle
    fighter = battle.fighters[id]
    foes = [other for other in battle.fighters if is_active_foe(fighter, other)]
    suppressors = [
        one for one in battle.fighters if is_active_foe(fighter, one) or one.id == fighter.suppressed_by
    ]
    numbers = [*_USUAL_NUMBERS]
    numbers += ["failures"] if is_down(fighter) else ["arrives"] if fighter.status == Status.WAITING else []
    placed = {*numbers, *_CHOSEN_FROM_A_LIST, *FLAGS, "failures", "arrives"}
    return FighterView(
        fighter=fighter,
        is_dead=is_dead(fighter),
        limits=LIMITS,
        usual_numbers=tuple(numbers),
        other_numbers=tuple(field for field in LIMITS if field not in placed),
        usual_flags=_USUAL_FLAGS,
        other_flags=tuple(field for field in FLAGS if field not in _USUAL_FLAGS),
        statuses=tuple((status, plain(f"terms.status.{status.name.lower()}")) for status in Status),
        covers=tuple((cover, plain(f"terms.cover.{cover.name.lower()}")) for cover in Cover),
        suppressors=((NOBODY, plain("terms.side.none")), *((one.id, one.name) for one in suppressors)),
        observers=tuple((foe, not has_detected(foe, fighter)) for foe in foes),
        places=tuple(_places(battle, fighter)),
        calls=open_calls(state, fighter),
        secrets=secrets_from(battle, fighter),
    )


def _places(battle: Battle, fighter: Fighter) -> list[tuple[str, int]]:
    """Where in the order it would go to pass the neighbour that the list shows."""
    shown = [one.id for one in listed(battle)]
    at = shown.index(fighter.id)
    moves = {"first": 0, "earlier": at - 1, "later": at + 1, "last": len(shown) - 1}
    return [
        (label, battle.order.index(shown[to]))
        for label, to in moves.items()
        if 0 <= to < len(shown) and to != at
    ]
