"""Words a roll and a refusal. The results are plain text."""

from typing import Any, SupportsFloat, cast

from rules.core.codes import Act, Refusal, Roll
from rules.core.dice import FACES, Check, Comparison, accepts, passing_faces
from rules.core.state import Battle
from rules.odds.sums import NAMED
from scenarios.text.catalogue import Language, say


def signed(number: int) -> str:
    """With a true minus sign: +2, −1."""
    return f"{number:+d}".replace("-", "−")


def percent(chance: SupportsFloat, digits: int = 1) -> str:
    """An exact chance. Only the impossible reads 0% and only the certain 100%: else `<0.1%`, `>99.9%`."""
    share, least = float(chance) * 100, 10.0**-digits
    shown = round(share, digits)
    if share > 0 and shown == 0:
        return f"<{least:g}%"
    return f">{100 - least:g}%" if share < 100 and shown == 100 else f"{shown:g}%"


def roll_name(language: Language, roll: Roll) -> str:
    return say(language, f"terms.roll.{Roll(roll).name.lower()}")


def action_name(language: Language, kind: Act) -> str:
    return say(language, f"terms.action.{kind.name.lower()}")


def needs(language: Language, check: Check) -> str:
    """Such as: needs 4+; needs 1 to 3; impossible; automatic."""
    return _passing(language, check, "needs")


def faces(language: Language, check: Check) -> str:
    """The same for a table cell: 4+; 1 to 3; impossible; automatic."""
    return _passing(language, check, "faces")


def _passing(language: Language, check: Check, table: str) -> str:
    count = passing_faces(check)
    if count in (0, FACES):
        return say(language, "rolls.automatic" if count else "rolls.impossible")
    form = "range" if check.highest < FACES else "only" if count == 1 else "or_more"
    return say(language, f"rolls.{table}.{form}", lowest=check.lowest, highest=check.highest)


def named(modifiers: tuple[int, ...]) -> dict[str, int]:
    """The modifiers that are not zero, by field name."""
    return {name: amount for name, amount in cast(Any, modifiers)._asdict().items() if amount}


def term_name(language: Language, name: str) -> str:
    """An ability's name is the GM's own text."""
    return name.removeprefix(NAMED) if name.startswith(NAMED) else say(language, f"rolls.modifier.{name}")


def modifier_list(language: Language, modifiers: tuple[int, ...]) -> str:
    """Such as: precision +4, range −1. Empty if nothing changes the die."""
    return ", ".join(
        f"{term_name(language, name)} {signed(amount)}" for name, amount in named(modifiers).items()
    )


def addition(language: Language, modifiers: tuple[int, ...], face: int | None = None) -> str:
    """Such as: die 5 + precision 4 − range 1 = 8. With no face: d6 + precision 4 − range 1."""
    terms = [
        f"{'+' if amount > 0 else '−'} {term_name(language, name)} {abs(amount)}"
        for name, amount in named(modifiers).items()
    ]
    if face is None:
        return " ".join(["d6", *terms])
    total = ["=", str(face + sum(modifiers)).replace("-", "−")] if terms else []
    return " ".join([say(language, "rolls.die", face=face), *terms, *total])


def spell_out(language: Language, check: Check, face: int | None = None) -> str:
    """The whole sum and the total that it must reach, before the roll or, given its face, after."""
    if check.comparison == Comparison.AT_MOST:
        return f"{addition(language, check.modifiers, face)}, {needs(language, check)}"
    text = say(language, "rolls.against", sum=addition(language, check.modifiers, face), goal=check.goal)
    for natural in (1, FACES) if face is None else (face,):
        if accepts(check, natural) != (natural + sum(check.modifiers) >= check.goal):
            return f"{text} ({say(language, f'rolls.natural.{natural}')})"
    return text


def verdict(language: Language, passed: bool) -> str:
    return say(language, "rolls.passed" if passed else "rolls.failed")


def reason(language: Language, refusal: Refusal) -> str:
    """Why an action is refused, and what would allow it."""
    return say(language, f"rolls.refusal.{Refusal(refusal).name.lower()}")


def door_deed(language: Language, battle: Battle, door: int) -> str:
    return say(language, "map.door.to_open" if battle.shut[door] else "map.door.to_shut")
