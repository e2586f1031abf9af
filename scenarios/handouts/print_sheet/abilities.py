"""Abilities on paper: a sentence each, boxes for their uses, and what the tables have counted."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from rules.core.ability_records import HeldAbility
from rules.core.codes import UNSET
from rules.core.state import Battle, Fighter
from rules.muster.abilities import as_written
from rules.odds.sums import borne
from scenarios.text.abilities import condition_text, sentence
from scenarios.text.catalogue import Language, say


class AbilityLine(NamedTuple):
    name: str
    secret: bool
    sentence: str
    notes: str


def lines_of(language: Language, abilities: Iterable[HeldAbility]) -> list[AbilityLine]:
    return [
        AbilityLine(one.name, one.secret, sentence(language, as_written(one)), one.notes) for one in abilities
    ]


def use_boxes(language: Language, abilities: Iterable[HeldAbility]) -> dict[str, int]:
    return {say(language, "print.uses", name=one.name): one.uses for one in abilities if one.uses != UNSET}


def counted(language: Language, battle: Battle, fighter: Fighter, givers: Mapping[str, str]) -> Iterator[str]:
    """A line for all that it bears, if anything. `givers` are who lend it some of that, by ability."""
    parts = []
    for condition, _ in borne(battle, fighter):
        text, giver = condition_text(language, condition), givers.get(condition.name)
        parts.append(say(language, "print.borne_from", what=text, giver=giver) if giver else text)
    if parts:
        yield say(language, "print.counted", parts="; ".join(parts))
