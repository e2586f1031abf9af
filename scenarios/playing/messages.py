"""All that a screen can ask of a running fight. It is read here before anything acts on it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError, model_validator
from pydantic_core import ErrorDetails

from rules.core.codes import Act
from rules.core.state import Battle
from rules.plan.abilities import Modifiers
from rules.plan.limits import MAX_CM, MAX_ROUNDS, MAX_SLOTS, MAX_STAT
from rules.plan.model import Model, Name, Stat, Wound
from rules.plan.plans import FightSize, Scenario
from rules.plan.sheets import Character, Enemy
from rules.referee.commands import Command, PutOn
from rules.referee.edits import LIMITS
from rules.referee.known_conditions import known_conditions
from scenarios.playing.selection import Index, Selection
from scenarios.storage.database import StaleWrite
from scenarios.storage.journal import Mark

_log = logging.getLogger(__name__)
# No entry in a field can cause these errors of pydantic's.
_OF_SHAPE = {
    "union_tag_invalid",
    "union_tag_not_found",
    "extra_forbidden",
    "missing",
    "literal_error",
    "enum",
}
_RANGES = {
    **LIMITS,
    "uses": (0, MAX_SLOTS),
    "modifier": (-MAX_STAT, MAX_STAT),
    "move_modifier": (-MAX_CM, MAX_CM),
}
_Typed = Annotated[Name, BeforeValidator(lambda name: name or "")]  # a blank field sends null


class Unreadable(Exception):
    """No control sends this. The screen may be of another version."""


class OutOfRange(Exception):
    """A number was left blank, or is beyond its limits."""

    def __init__(self, field: str) -> None:
        super().__init__(field)
        self.field = field
        self.least, self.most = _RANGES[field]


def _require_within(field: str, value: object) -> None:
    least, most = _RANGES[field]
    if value is None or (isinstance(value, int | float) and not least <= value <= most):
        raise OutOfRange(field)


class Select(Selection):
    """It changes only the fields that it names."""

    ask: Literal["select"] = "select"

    def changes(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.model_fields_set - {"ask"}}


class PlayCommand(Model):
    ask: Literal["play"] = "play"
    command: Command

    @model_validator(mode="before")
    @classmethod
    def _gather(cls, sent: dict[str, Any]) -> dict[str, Any]:
        """A control sends the command's fields side by side, as its form holds them."""
        if "do" not in sent:
            return sent
        field, value = sent.get("field"), sent.get("value", "")
        if sent["do"] == "set_value" and isinstance(field, str) and field in LIMITS:
            _require_within(field, value)
        elif sent["do"] == "set_uses":
            _require_within("uses", sent.get("left", ""))
        return {"command": {name: value for name, value in sent.items() if name != "ask"}}


class TakeOffer(Model):
    """An action as the screen offers it, with all that the viewer has selected."""

    ask: Literal["take"] = "take"
    kind: Act
    override: bool = False
    ability: Index | None = None


class PlayTurns(Model):
    """By the forecast's tactics."""

    ask: Literal["play_turns"] = "play_turns"
    to_doll: bool = False


class _Newcomers(Model):
    count: Annotated[int, Field(ge=1)] = 1
    hidden: bool = False


class Enlist(_Newcomers):
    """From the roster. `sheet` is its list and its name, as in `enemies:Drone`."""

    ask: Literal["enlist"] = "enlist"
    sheet: Annotated[str, Field(pattern="^(party|enemies|allies):")]

    @property
    def as_ally(self) -> bool:
        return self.sheet.startswith("allies:")

    def sheet_in(self, scenario: Scenario) -> Character:
        """Raises `StaleWrite` if it has left the roster."""
        side, _, name = self.sheet.partition(":")
        for sheet in scenario.party if side == "party" else scenario.enemies:
            if sheet.name == name:
                return sheet
        raise StaleWrite


class Improvise(_Newcomers):
    """An enemy made up on the spot."""

    ask: Literal["improvise"] = "improvise"
    name: _Typed
    wound: Wound
    toughness: Stat
    weapon: str | None = None
    as_ally: bool = False

    def enemy(self) -> Enemy:
        weapons = (self.weapon,) if self.weapon else ()
        return Enemy(name=self.name, wound=self.wound, toughness=self.toughness, weapons=weapons)


_Turns = Annotated[int, Field(ge=0, le=MAX_ROUNDS)] | None


class GiveCondition(Model):
    """One that the fight or the scenario has, by name. With no `turns` it lasts for the whole fight."""

    ask: Literal["give_condition"] = "give_condition"
    who: int
    name: str
    turns: _Turns | Literal[-1] = -1  # as long as its ability says

    def command(self, battle: Battle, scenario: Scenario) -> PutOn:
        """Raises `StaleWrite` if it has left the scenario."""
        known = known_conditions(battle, scenario.abilities, self.who).get(self.name)
        if known is None:
            raise StaleWrite
        return known if self.turns == -1 else known.but(turns=self.turns)


class MakeUpCondition(Model):
    ask: Literal["make_up_condition"] = "make_up_condition"
    who: int
    name: _Typed
    turns: _Turns = None
    modifiers: Modifiers

    @model_validator(mode="before")
    @classmethod
    def _gather(cls, sent: dict[str, Any]) -> dict[str, Any]:
        """The form has a field for each modifier, and most stay blank."""
        modifiers = {name: sent[name] for name in Modifiers.model_fields if sent.get(name) is not None}
        for name, value in modifiers.items():
            _require_within("move_modifier" if name == "move" else "modifier", value)
        rest = {name: value for name, value in sent.items() if name not in Modifiers.model_fields}
        return {"modifiers": modifiers, **rest}

    def command(self) -> PutOn:
        return PutOn(who=self.who, name=self.name, modifiers=self.modifiers, turns=self.turns)


class Undo(Model):
    ask: Literal["undo"] = "undo"
    one_step: bool = False  # of a run of the tactics


class Redo(Model):
    ask: Literal["redo"] = "redo"


class Cancel(Model):
    ask: Literal["cancel"] = "cancel"


class GoOn(Model):
    """From a fight that counts, to whatever is next in the campaign."""

    ask: Literal["go_on"] = "go_on"


class Count(Model):
    ask: Literal["count"] = "count"
    counts: bool


class Start(Model):
    """Go on from this fight to another of the plan."""

    ask: Literal["start"] = "start"
    cycle: Index
    size: FightSize


Message = Annotated[
    Select
    | PlayCommand
    | TakeOffer
    | PlayTurns
    | Enlist
    | Improvise
    | GiveCondition
    | MakeUpCondition
    | Undo
    | Redo
    | Cancel
    | GoOn
    | Count
    | Start,
    Field(discriminator="ask"),
]
_MESSAGE: TypeAdapter[Message] = TypeAdapter(Message)


class _Envelope(Model):
    id: str | int
    seen: tuple[Annotated[int, Field(ge=0, lt=2**63)], int]
    ask: str
    values: dict[str, Any]


def read_message(sent: object) -> tuple[Mark, Message]:
    """The fight as the sender saw it, and what is asked of it. Whatever is refused is logged.

    Raises `OutOfRange` or a `ValidationError` for a value that someone may have typed, and else `Unreadable`.
    """
    with _logged(sent):
        try:
            envelope = _Envelope.model_validate(sent)
        except ValidationError as error:
            raise Unreadable from error
        try:
            return Mark(*envelope.seen), _MESSAGE.validate_python({**envelope.values, "ask": envelope.ask})
        except ValidationError as error:
            if any(map(_is_of_shape, error.errors())):
                raise Unreadable from error
            raise


def _is_of_shape(error: ErrorDetails) -> bool:
    """A distance may also be the literal that takes it back, so a mistyped one fails as that too."""
    return error["type"] in _OF_SHAPE and "distance" not in error["loc"][:-1]


@contextmanager
def _logged(sent: object) -> Iterator[None]:
    try:
        yield
    except (Unreadable, OutOfRange, ValidationError) as error:
        _log.warning("Refused a message (%s): %.500r", type(error).__name__, sent)
        raise
