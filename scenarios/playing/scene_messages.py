"""All that the GM's screen can ask of a scene or a closing. It is read here before anything acts on it."""

import logging
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from rules.campaign.sitting import SceneCommand
from rules.plan.model import Model
from scenarios.playing.messages import Unreadable
from scenarios.playing.selection import Index

_log = logging.getLogger(__name__)


class Play(Model):
    ask: Literal["play"] = "play"
    command: SceneCommand


class Close(Model):
    ask: Literal["close"] = "close"
    paid: tuple[int, ...] | None = None


class TurnTo(Model):
    """Another scene of the cycle, or its closing, by its place in the order of play."""

    ask: Literal["turn_to"] = "turn_to"
    at: Index


class Bare(Model):
    ask: Literal["go_on", "reopen", "leave"]


SceneMessage = Annotated[Play | Close | TurnTo | Bare, Field(discriminator="ask")]
_MESSAGE: TypeAdapter[SceneMessage] = TypeAdapter(SceneMessage)


class _Envelope(Model):
    id: str | int
    seen: str
    ask: str
    values: dict[str, Any]


def read_scene_message(sent: object) -> tuple[str, SceneMessage]:
    """The table as the sender saw it, and what is asked of it. Raises `Unreadable`."""
    try:
        envelope = _Envelope.model_validate(sent)
        values = {"command": envelope.values} if envelope.ask == "play" else envelope.values
        return envelope.seen, _MESSAGE.validate_python({**values, "ask": envelope.ask})
    except ValidationError as error:
        _log.warning("Refused a message: %.500r", sent)
        raise Unreadable from error
