"""Finds the character that an option names."""

from collections.abc import Sequence
from typing import TypeVar

from rules.core.state import Fighter
from rules.plan.references import Spelling
from rules.plan.sheets import Character
from scenarios.cli.terminal import BAD_CALL, Stop
from scenarios.reading.decoding import clean_line

Named = TypeVar("Named", bound=Fighter | Character)


def pick_named(name: str, everyone: Sequence[Named]) -> list[Named]:
    """A doll and an enemy may share a name. A name that nobody has ends the call."""
    name = clean_line(name)
    if found := [one for one in everyone if one.name == name]:
        return found
    hint = Spelling(one.name for one in everyone).hint(name)
    raise Stop(BAD_CALL, "odds.command.misspelt" if hint else "odds.command.unknown", name=name, **hint)
