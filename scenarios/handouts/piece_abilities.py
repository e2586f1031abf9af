"""The abilities of a Cocofolia piece: which the room may read of, and what each is called there."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from rules.core.ability_records import HeldAbility
from rules.muster.abilities import abilities_of, as_written, hold
from rules.odds.sums import OWN_BOOSTS
from rules.plan.abilities import Ability
from rules.plan.plans import Scenario
from rules.plan.references import fights
from rules.plan.sheets import Doll, Enemy
from scenarios.handouts.standing import from_comrades, is_constant
from scenarios.reading.decoding import clean_line
from scenarios.text.catalogue import Language, say

_LABEL_LENGTH = 16


class Known(NamedTuple):
    """A secret one's `name` is only a number. `label` has no space, and no other on the piece is the same.

    One that `is_switched` changes the piece's own rolls, but not at all times.
    """

    held: HeldAbility
    written: Ability
    is_own: bool
    name: str
    is_switched: bool
    label: str


def abilities_on(
    language: Language, scenario: Scenario, sheet: Doll | Enemy, taken: Iterable[str]
) -> list[Known]:
    """Its own, then those that others of its side can put on it. `taken` are the piece's other labels."""
    is_foe = isinstance(sheet, Enemy) and not _is_only_an_ally(scenario, sheet)
    own = {held.name: held for held in abilities_of(scenario, sheet, is_foe=is_foe)}
    lent = {one.name: hold(one, is_foe=is_foe) for _, one in from_comrades(scenario, sheet)}
    labels, secrets, found = set(taken), count(1), []
    for held in (own | lent | own).values():
        written, is_own = as_written(held), held.name in own
        on_itself = is_own and written.who in ("self", "everyone")
        is_switched = _changes_rolls(written) and (
            not is_constant(written) if on_itself else held.name in lent
        )
        if not (is_own or is_switched):
            continue
        name = (
            say(language, "cocofolia.secret", number=next(secrets)) if held.secret else clean_line(held.name)
        )
        words = re.findall(r"\w+", name.replace("'", ""))
        stem = "".join(word[0].upper() + word[1:] for word in words)[:_LABEL_LENGTH] or say(
            language, "terms.ability.ability"
        )
        label = next(
            each for each in _variants(stem) if labels.isdisjoint((each, uses_label(language, each)))
        )
        labels |= {label, uses_label(language, label)}
        found.append(Known(held, written, is_own, name, is_switched, label))
    return found


def uses_label(language: Language, label: str) -> str:
    return say(language, "cocofolia.uses", label=label)


def _variants(stem: str) -> Iterator[str]:
    return (f"{stem}_{number}" if number > 1 else stem for number in count(1))


def _changes_rolls(ability: Ability) -> bool:
    return any(getattr(ability.modifiers, boost) for boost in (*OWN_BOOSTS.values(), "damage"))


def _is_only_an_ally(scenario: Scenario, sheet: Enemy) -> bool:
    sides = {
        side
        for _, fight in fights(scenario)
        for side in ("enemies", "allies")
        if any(group.name == sheet.name for group in getattr(fight, side))
    }
    return sides == {"allies"}
