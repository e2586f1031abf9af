"""What this viewer has picked on the screen. It lasts for one turn, and is no part of the saved fight."""

from dataclasses import replace
from typing import Annotated, Any, Literal

import streamlit as st
from pydantic import Field

from rules.core.action_table import Target, row
from rules.core.codes import NOBODY, Act, Layout
from rules.core.geometry import Point
from rules.core.state import is_in_play
from rules.plan.limits import MAX_CM
from rules.plan.model import Centimetres, Model
from rules.referee.commands import Take
from rules.referee.offers import Aim, offers, usual_aim
from rules.referee.strides import Heading
from scenarios.storage.journal import Saved

_KEY = "tracker.selection"
Index = Annotated[int, Field(ge=0)]


class Selection(Model):
    """None leaves it to the referee's usual pick."""

    view: Literal["fight", "fighter", "table", "end"] = "fight"
    editing: Index | None = None
    target: Index | None = None
    weapon: Index | None = None
    heading: Heading = Heading.TOWARDS
    cm: Annotated[float, Field(gt=0, le=MAX_CM)] | None = None
    x: Centimetres | None = None
    y: Centimetres | None = None
    spread: bool = False
    beside: tuple[Index, ...] = ()
    explained: Act | None = None  # the refused action whose reason is spelled out
    whole_log: bool = False


def _turn(saved: Saved) -> tuple[int, ...]:
    battle = saved.state.battle
    return saved.mark.id, saved.state.phase, battle.round, battle.current


def selection(saved: Saved) -> Selection:
    turn, fighters, picked = st.session_state.get(_KEY, (None, 0, None))
    # Undo may have taken away a fighter that was picked.
    holds = turn == _turn(saved) and fighters <= len(saved.state.battle.fighters)
    return picked if holds and isinstance(picked, Selection) else Selection()


def select(saved: Saved, **changes: Any) -> None:
    """From a callback, as in `select(saved, target=4)`."""
    if "target" in changes:
        changes["beside"] = ()
    picked = selection(saved).but(**{"explained": None, **changes})
    st.session_state[_KEY] = _turn(saved), len(saved.state.battle.fighters), picked


def aim(saved: Saved) -> Aim:
    """The target, weapon and way of moving of whoever is up."""
    battle, picked = saved.state.battle, selection(saved)
    if battle.current == NOBODY:
        return Aim()
    fighter = battle.fighters[battle.current]
    usual = usual_aim(saved.state, fighter)
    if picked.target is not None and is_in_play(battle.fighters[picked.target]):
        usual = replace(usual, target=picked.target)
    to = Point(fighter.x if picked.x is None else picked.x, fighter.y if picked.y is None else picked.y)
    weapon = usual.weapon if picked.weapon is None else picked.weapon
    return replace(usual, weapon=weapon, heading=picked.heading, cm=picked.cm or 0.0, to=to)


def command_for(saved: Saved, kind: Act, *, override: bool) -> Take:
    """The action as the screen offers it. Somebody must be up."""
    battle, picked = saved.state.battle, selection(saved)
    action = offers(battle, battle.fighters[battle.current], aim(saved))[kind].action
    counts = battle.set_up.layout == Layout.TAPE and row(kind).target == Target.FOES
    beside = tuple(id for id in picked.beside if counts and id != action.target)
    return Take(action=action, override=override, spread=picked.spread, beside=beside)
