"""A roll's sum with each ability and condition under its own name. The core only adds them up."""

from collections.abc import Iterator, Mapping
from typing import Any, Self, cast

from rules.core.ability_records import NOT_BORNE, Condition
from rules.core.codes import Roll
from rules.core.dice import Check
from rules.core.state import Battle, Fighter

# Begins the key of a term that has a name of the GM's. No field's name can.
NAMED = ":"
# The roller's boost that each roll adds, and the target's that it takes away.
OWN_BOOSTS = {
    Roll.INITIATIVE: "initiative",
    Roll.DETECTION: "detection",
    Roll.CONCEALMENT: "concealment",
    Roll.SHOT: "shot",
    Roll.MELEE: "melee",
    Roll.EVASION: "evasion",
    Roll.PENETRATION: "penetration",
    Roll.NON_COMBAT: "check",
    Roll.TREATMENT: "treatment",
}
TARGET_BOOSTS = {Roll.SHOT: "cover", Roll.PENETRATION: "toughness"}


class Terms(tuple[int, ...]):
    """Reads as a named tuple of modifiers does, but any text can be a name."""

    _fields: tuple[str, ...]

    @classmethod
    def of(cls, terms: Mapping[str, int]) -> Self:
        made = cls(terms.values())
        made._fields = tuple(terms)
        return made

    def _asdict(self) -> dict[str, int]:
        return dict(zip(self._fields, self, strict=True))

    def __getattr__(self, name: str) -> int:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(name)
        return self[self._fields.index(name)]


def borne(battle: Battle, fighter: Fighter) -> Iterator[tuple[Condition, int]]:
    """Its conditions and standing effects, each with the turns still to begin under it, or LASTING."""
    return ((battle.conditions[at], turns) for at, turns in enumerate(fighter.bears) if turns != NOT_BORNE)


def sources(battle: Battle, fighter: Fighter, boost: str) -> dict[str, int]:
    """What makes up one of its `boosts`, by name."""
    found: dict[str, int] = {}
    for condition, _ in borne(battle, fighter):
        if amount := getattr(condition.boosts, boost):
            found[condition.name] = found.get(condition.name, 0) + amount
    return found


def terms_by_name(battle: Battle, roll: Roll, who: int, whom: int, modifiers: tuple[int, ...]) -> Terms:
    """What the battle cannot account for, as for a fighter that is not in it, stays a plain sum."""
    terms: dict[str, int] = cast(Any, modifiers)._asdict()
    for field, boosts, bearer, sign in (
        ("abilities", OWN_BOOSTS, who, 1),
        ("target_abilities", TARGET_BOOSTS, whom, -1),
    ):
        if field in terms and 0 <= bearer < len(battle.fighters):
            parts = sources(battle, battle.fighters[bearer], boosts[roll])
            if sign * sum(parts.values()) == terms[field]:
                del terms[field]
                for name, amount in parts.items():
                    terms[NAMED + name] = terms.get(NAMED + name, 0) + sign * amount
    return Terms.of(terms)


def by_name(battle: Battle, check: Check) -> Check:
    """The same roll. Ask while the battle still stands as it did for the check."""
    if not battle.conditions:
        return check
    return check._replace(modifiers=terms_by_name(battle, check.roll, check.who, check.whom, check.modifiers))
