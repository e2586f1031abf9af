"""All that a seat can say. Each names, by its `token`, the question or the moment that it answers."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from pydantic import Field

from rules.core.codes import NO_WEAPON, NOBODY, UNSET, Act
from rules.core.dice import FACES
from rules.plan.limits import MAX_CM
from rules.plan.model import Model
from rules.referee.strides import Heading

Face = Annotated[int, Field(ge=1, le=FACES, strict=True)]
Length = Annotated[float, Field(ge=0, le=MAX_CM)]


class Pick(Model):
    """What the player has picked for the next action. Whatever does not fit gives way to the usual."""

    target: int = NOBODY
    weapon: int = NO_WEAPON
    heading: Heading = Heading.TOWARDS
    cm: Length = 0.0  # 0 for the whole allowance
    to: tuple[Length, Length] | None = None  # on a map


class Die(Model):
    """With no `face`, the app rolls."""

    say: Literal["die"] = "die"
    token: str
    face: Face | None = None


class StayInTheOpen(Model):
    say: Literal["stay"] = "stay"
    token: str


class Choose(Model):
    say: Literal["choose"] = "choose"
    token: str
    option: int  # an index into the question's


class Do(Model):
    """A deed as it was offered for `pick`. A search brings its `face`; with none, the app rolls."""

    say: Literal["do"] = "do"
    token: str
    kind: Act
    ability: int = UNSET  # an index into the known ones
    pick: Pick = Pick()
    face: Face | None = None


class Measured(Model):
    """What the player's tape says, where the distance is a guess."""

    say: Literal["measured"] = "measured"
    token: str
    target: int
    cm: Length


class EndTurn(Model):
    say: Literal["end_turn"] = "end_turn"
    token: str


Message = Annotated[Die | StayInTheOpen | Choose | Do | Measured | EndTurn, Field(discriminator="say")]


class Declined(StrEnum):
    """Why a message changes nothing, where the game's rules have no `Refusal` for it."""

    LATE = auto()  # also one that came twice, or after the GM's own answer
    NOT_YOUR_TURN = auto()
    GM_TAKES_TURNS = auto()
    NOT_OFFERED = auto()
