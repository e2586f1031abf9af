"""The desk while the GM edits one fighter."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pages.ui.tracker.abilities import Borne, about, borne_by, lasts, uses_left
from pages.ui.tracker.order import listed
from pages.ui.tracker.view import View
from pages.ui.words import language, plain
from rules.core.abilities import catches
from rules.core.ability_records import HeldAbility
from rules.core.codes import NOBODY, Cover, Layout, Roll, Side, Status, Who
from rules.core.injuries import is_dead
from rules.core.objectives import has_place
from rules.core.state import Battle, Fighter, is_active_foe, is_down, is_in_play
from rules.core.stealth import has_detected
from rules.plan.abilities import Modifiers
from rules.plan.limits import MAX_ROUNDS
from rules.plan.plans import Scenario
from rules.referee.ability_edits import can_fire, needs_other
from rules.referee.edits import FLAGS, LIMITS, waiting_with
from rules.referee.known_conditions import known_conditions
from rules.referee.offers import secrets_from, surrounds
from rules.referee.roll_call import open_calls
from rules.referee.state import Phase, State
from scenarios.text.abilities import modifiers_text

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


class Held(NamedTuple):
    ability: HeldAbility
    sentence: str
    uses_left: int
    can_fire: bool
    targets: tuple[Fighter, ...]  # if it takes one
    catches: str  # on a map: whom its area takes in as they stand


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
    waiting: int  # how many of its group would enter with it
    abilities: tuple[Held, ...]
    can_bear: bool
    borne: tuple[Borne, ...]
    conditions: tuple[tuple[str, str], ...]  # those to pick from: a name, and what it does
    durations: Options
    modifiers: tuple[str, ...] = tuple(Modifiers.model_fields)


def fighter_view(state: State, id: int, scenario: Scenario) -> FighterView | NobodyToEdit:
    if id == NOBODY:
        return NobodyToEdit()
    battle = state.battle
    fighter = battle.fighters[id]
    foes = [other for other in battle.fighters if is_active_foe(fighter, other)]
    suppressors = [
        one for one in battle.fighters if is_active_foe(fighter, one) or one.id == fighter.suppressed_by
    ]
    numbers = [*_USUAL_NUMBERS]
    waits = fighter.status == Status.WAITING
    numbers += ["failures"] if is_down(fighter) else ["arrives"] if waits and not fighter.on_call else []
    if has_place(battle.set_up) and battle.set_up.layout == Layout.TAPE and fighter.side == Side.PARTY:
        numbers.append("advance")
    placed = {*numbers, *_CHOSEN_FROM_A_LIST, *FLAGS, "failures", "arrives", "advance"}
    return FighterView(
        fighter=fighter,
        is_dead=is_dead(fighter),
        limits=LIMITS,
        usual_numbers=tuple(numbers),
        other_numbers=tuple(field for field in LIMITS if field not in placed),
        usual_flags=_USUAL_FLAGS,
        other_flags=tuple(
            field for field in FLAGS if field not in _USUAL_FLAGS and (waits or field != "on_call")
        ),
        statuses=tuple((status, plain(f"terms.status.{status.name.lower()}")) for status in Status),
        covers=tuple((cover, plain(f"terms.cover.{cover.name.lower()}")) for cover in Cover),
        suppressors=((NOBODY, plain("terms.side.none")), *((one.id, one.name) for one in suppressors)),
        observers=tuple((foe, not has_detected(foe, fighter)) for foe in foes),
        places=tuple(_places(battle, fighter)),
        calls=open_calls(state, fighter),
        secrets=secrets_from(battle, fighter),
        waiting=len(waiting_with(battle, fighter)) if waits and state.phase != Phase.OVER else 0,
        abilities=tuple(_held(state, fighter, ability) for ability in fighter.abilities),
        can_bear=is_in_play(fighter),
        borne=tuple(borne_by(battle, fighter)),
        conditions=tuple(
            (name, " · ".join(filter(None, (modifiers_text(language(), one.modifiers), lasts(one.turns)))))
            for name, one in known_conditions(battle, scenario.abilities, id).items()
        ),
        durations=tuple((turns, lasts(turns)) for turns in range(MAX_ROUNDS + 1)),
    )


def _held(state: State, fighter: Fighter, ability: HeldAbility) -> Held:
    others = [
        one
        for one in listed(state.battle)
        if needs_other(ability) and is_in_play(one) and (one is not fighter or ability.who != Who.OTHER)
    ]
    fires = can_fire(state, fighter, ability) and (bool(others) or not needs_other(ability))
    targets = tuple(sorted(others, key=lambda one: one.side == fighter.side))
    is_mapped = state.battle.set_up.layout == Layout.MAP and is_in_play(fighter) and surrounds(ability)
    caught = [
        one.name
        for one in state.battle.fighters
        if is_mapped and catches(state.battle, fighter, ability, NOBODY, one)
    ]
    return Held(ability, about(ability), uses_left(ability), fires, targets, ", ".join(caught))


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
