"""The desk while the GM edits one fighter."""

from typing import Any

from pages.ui.tracker.order import listed
from pages.ui.words import plain
from rules.core.codes import NOBODY, Cover, Roll, Status
from rules.core.injuries import is_dead
from rules.core.non_combat import has_secret_penalty
from rules.core.state import Battle, Fighter, is_active_foe, is_down, is_in_play, is_standing
from rules.core.stealth import has_detected
from rules.referee.edits import FLAGS, LIMITS
from rules.referee.state import Phase, State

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


def fighter_view(state: State, id: int) -> dict[str, Any]:
    if id == NOBODY:
        return {"fighter": None}
    battle = state.battle
    fighter = battle.fighters[id]
    foes = [other for other in battle.fighters if is_active_foe(fighter, other)]
    suppressors = [
        one for one in battle.fighters if is_active_foe(fighter, one) or one.id == fighter.suppressed_by
    ]
    numbers = [*_USUAL_NUMBERS]
    numbers += ["failures"] if is_down(fighter) else ["arrives"] if fighter.status == Status.WAITING else []
    placed = {*numbers, *_CHOSEN_FROM_A_LIST, *FLAGS, "failures", "arrives"}
    secrets = {foe.sheet: foe for foe in foes if has_secret_penalty(foe)}
    return {
        "fighter": fighter,
        "is_dead": is_dead(fighter),
        "limits": LIMITS,
        "usual_numbers": numbers,
        "other_numbers": [field for field in LIMITS if field not in placed],
        "usual_flags": _USUAL_FLAGS,
        "other_flags": [field for field in FLAGS if field not in _USUAL_FLAGS],
        "statuses": [(status, plain(f"terms.status.{status.name.lower()}")) for status in Status],
        "covers": [(cover, plain(f"terms.cover.{cover.name.lower()}")) for cover in Cover],
        "suppressors": [(NOBODY, plain("terms.side.none")), *((one.id, one.name) for one in suppressors)],
        "observers": [(foe, not has_detected(foe, fighter)) for foe in foes],
        "places": _places(battle, fighter),
        "calls": [] if state.phase == Phase.OVER else _calls(fighter),
        "secrets": list(secrets.values()) if is_standing(fighter) else [],
    }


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


def _calls(fighter: Fighter) -> list[Roll]:
    possible = {
        Roll.CONCEALMENT: is_standing(fighter),
        Roll.DETECTION: is_standing(fighter),
        Roll.DEATH_SAVE: fighter.status == Status.DOWN,
        Roll.INITIATIVE: is_in_play(fighter),
    }
    return [roll for roll, can in possible.items() if can]
