"""What one viewer has picked in a fight. It is no part of the saved fight."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.core.codes import NOBODY, Act
from rules.core.geometry import Point
from rules.core.state import is_in_play
from rules.plan.limits import MAX_CM
from rules.plan.model import Centimetres, Model
from rules.referee.commands import NextTurn, Take
from rules.referee.offers import Aim, usual_aim
from rules.referee.refusals import BadCommand, require
from rules.referee.state import State
from rules.referee.strides import Heading

Index = Annotated[int, Field(ge=0)]


class Selection(Model):
    """None leaves it to the referee's usual pick."""

    view: Literal["fight", "fighter", "several", "table", "end"] = "fight"
    editing: Index | None = None
    several: tuple[Index, ...] = ()  # to be edited together
    target: Index | None = None
    weapon: Index | None = None
    heading: Heading | None = None
    cm: Annotated[float, Field(gt=0, le=MAX_CM)] | None = None
    x: Centimetres | None = None
    y: Centimetres | None = None
    spread: bool = False
    beside: tuple[Index, ...] = ()
    explained: Act | None = None  # the refused action whose reason is spelled out
    ability: Index | None = None  # the one that is explained, or whose area the map shows
    whole_log: bool = False

    @property
    def is_form(self) -> bool:
        return self.view in ("fighter", "several", "table")


def past_its_turn(picked: Selection, was_up: int) -> Selection:
    """A seat may end its turn while the GM fills in a form. That stays, and on the same fighter."""
    if not picked.is_form:
        return Selection()
    edited = next(id for id in (picked.editing, picked.target, was_up) if id is not None)
    return Selection(view=picked.view, editing=None if edited == NOBODY else edited, several=picked.several)


def shows_question(state: State, picked: Selection) -> bool:
    """A turn's question waits behind a form, or what is being typed there would be taken for a die."""
    pending = state.pending
    return pending is not None and not (picked.is_form and isinstance(pending.command, Take | NextTurn))


def revised(state: State, picked: Selection, **changes: object) -> Selection:
    """Raises `NotPlayed` if that would pick a fighter or a weapon that is not there."""
    if "target" in changes:
        changes["beside"] = ()
    picked, battle = picked.but(**{"explained": None, **changes}), state.battle
    for id in (picked.editing, picked.target, *picked.beside, *picked.several):
        require(id is None or id < len(battle.fighters), BadCommand.UNKNOWN_FIGHTER)
    if picked.weapon is not None:
        require(battle.current != NOBODY, BadCommand.NOBODY_UP)
        require(picked.weapon < len(battle.fighters[battle.current].weapons), BadCommand.BAD_VALUE)
    if picked.ability is not None:
        require(battle.current != NOBODY, BadCommand.NOBODY_UP)
        state.ability(battle.current, picked.ability)
    return picked


def aim_of(state: State, picked: Selection) -> Aim:
    """The target, weapon and way of moving of whoever is up."""
    battle = state.battle
    if battle.current == NOBODY:
        return Aim()
    fighter = battle.fighters[battle.current]
    usual = usual_aim(state, fighter)
    if picked.target is not None and is_in_play(battle.fighters[picked.target]):
        usual = replace(usual, target=picked.target, is_picked=True)
    to = Point(fighter.x if picked.x is None else picked.x, fighter.y if picked.y is None else picked.y)
    weapon = usual.weapon if picked.weapon is None else picked.weapon
    return replace(usual, weapon=weapon, heading=picked.heading or usual.heading, cm=picked.cm or 0.0, to=to)
