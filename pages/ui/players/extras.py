"""Words what only some fights have: abilities, conditions and an objective. The results are plain text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.core.codes import Side, Status
from rules.plan.abilities import Ability
from rules.referee.player_view import Seen
from rules.referee.public_abilities import Borne
from rules.referee.public_objective import Mission
from scenarios.text.abilities import modifiers_text, sentence
from scenarios.text.catalogue import Language, say
from scenarios.text.fights import goal_sentences


class Chip(NamedTuple):
    style: str
    text: str


class Explained(NamedTuple):
    name: str
    carriers: str
    sentence: str
    is_up: bool


def chips(language: Language, seen: Seen) -> Iterator[Chip]:
    """Its conditions, then its abilities. Only whoever is up has room for what a condition changes."""
    for borne in seen.conditions:
        yield Chip("condition", _condition(language, borne, in_full=seen.token.is_up))
    for known in seen.abilities if seen.token.status != Status.DEAD else ():
        name, left = known.ability.name, known.uses_left
        if left is not None:
            yield Chip("ability" if left else "ability spent", f"{name} {left}/{known.ability.uses}")
        elif all(borne.name != name for borne in seen.conditions):
            yield Chip("ability", name)


def _condition(language: Language, borne: Borne, *, in_full: bool) -> str:
    text = borne.name
    if in_full and (modifiers := modifiers_text(language, borne.modifiers)):
        text = say(language, "abilities.named", name=text, changes=modifiers)
    if borne.turns is None:
        return text
    key = "turns" if borne.turns else "now"
    return say(language, f"players.condition.{key}", condition=text, turns=borne.turns)


def explained(language: Language, order: Sequence[Seen]) -> list[Explained]:
    """Nobody scrolls a screen on the wall, so those of whoever is up come first, and then the enemies'."""
    carriers: defaultdict[Ability, list[Seen]] = defaultdict(list)
    for seen in sorted(order, key=_urgency):
        for known in seen.abilities:
            carriers[known.ability].append(seen)
    someone = say(language, "players.reinforcement")
    return [
        Explained(
            ability.name,
            ", ".join(seen.token.name for seen in sorted(holders, key=lambda seen: seen.token.id)),
            sentence(language, ability.but(enemy=someone) if ability.enemy else ability),
            holders[0].token.is_up,
        )
        for ability, holders in carriers.items()
    ]


def _urgency(seen: Seen) -> tuple[bool, bool, bool, int]:
    token = seen.token
    return not token.is_up, token.status == Status.DEAD, token.side == Side.PARTY, token.id


def orders(language: Language, mission: Mission) -> list[str]:
    """The names in it are the players' own already."""
    targets, wards = list(mission.targets), list(mission.wards)
    return list(goal_sentences(language, mission.terms, targets=targets, wards=wards, zone=mission.zone))


def progress(language: Language, mission: Mission) -> Iterator[str]:
    for key in ("successes", "arrived", "rounds"):
        if count := getattr(mission, key):
            yield say(language, f"players.progress.{key}", done=count[0], full=count[1])
    if mission.enemies is not None:
        yield say(language, "players.progress.enemies", count=mission.enemies)
