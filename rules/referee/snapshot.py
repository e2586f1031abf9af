"""States, commands and entries as JSON. Reading runs no rules; bad data raises `ValueError`."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter

from rules.maps.ground import survey
from rules.referee.commands import Command
from rules.referee.entries import Entry
from rules.referee.state import State

_STATE = TypeAdapter(State)
_COMMAND: TypeAdapter[Command] = TypeAdapter(Command)
_ENTRIES = TypeAdapter(tuple[Entry, ...])

_WAYPOINTS: dict[str, Any] = {"battle": {"waypoints"}}


def write_state(state: State) -> bytes:
    return _STATE.dump_json(state, exclude={**_WAYPOINTS, "pending": {"before": _WAYPOINTS}})


def read_state(text: bytes) -> State:
    state = _STATE.validate_json(text)
    survey(state.battle)
    if state.pending:
        survey(state.pending.before.battle)
    return state


def write_command(command: Command) -> bytes:
    return _COMMAND.dump_json(command)


def write_entries(entries: Sequence[Entry]) -> bytes:
    return _ENTRIES.dump_json(tuple(entries))


def read_entries(text: bytes) -> tuple[Entry, ...]:
    return _ENTRIES.validate_json(text)
