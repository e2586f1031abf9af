"""States, commands and entries as JSON. Reading runs no rules; bad data raises `ValueError`."""

from collections.abc import Sequence
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from rules.maps.ground import survey
from rules.referee.commands import Command
from rules.referee.entries import Entry
from rules.referee.state import State

# Fields that were renamed are stored under the names that the first release gave them.
_STORED_NAMES = {"set_up": "scene", "penalty_revealed": "ability_revealed"}
_AS_STORED = ConfigDict(alias_generator=lambda name: _STORED_NAMES.get(name, name), serialize_by_alias=True)
# A configuration reaches the dataclasses within a type only if that type is not one itself.
_STATE: TypeAdapter[State | None] = TypeAdapter(State | None, config=_AS_STORED)
_COMMAND: TypeAdapter[Command] = TypeAdapter(Command)
_ENTRIES = TypeAdapter(tuple[Entry, ...])

_NOT_STORED: dict[str, Any] = {"battle": {"waypoints", "ground", "suspect", "prelude"}}


def write_state(state: State) -> bytes:
    earlier = {"before": _NOT_STORED}
    return _STATE.dump_json(state, exclude={**_NOT_STORED, "pending": earlier, "played": earlier})


def read_state(text: bytes) -> State:
    state = _STATE.validate_json(text)
    if state is None:
        raise ValueError("no state")
    survey(state.battle)
    if latest := state.pending or state.played:
        survey(latest.before.battle)
    return state


def write_command(command: Command) -> bytes:
    return _COMMAND.dump_json(command)


def write_entries(entries: Sequence[Entry]) -> bytes:
    return _ENTRIES.dump_json(tuple(entries))


def read_entries(text: bytes) -> tuple[Entry, ...]:
    return _ENTRIES.validate_json(text)
