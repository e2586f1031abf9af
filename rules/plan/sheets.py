"""Weapons, gear, dolls and enemies as a GM writes them down. They refer to each other by name."""

import re
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, PlainValidator, model_validator
from pydantic_core import PydanticCustomError

from rules.plan.limits import (
    MAX_ABILITIES,
    MAX_CARRIED_WEAPONS,
    MAX_CM,
    MAX_ENTRIES,
    MAX_PRICE,
    MAX_RATE,
    MAX_SLOTS,
    MAX_STAT,
)
from rules.plan.model import Model, Modifier, Name, Notes, Number, Stat, Wound

WeaponKind = Literal["pistol", "assault", "heavy", "melee"]
TacticName = Literal["hold", "advance", "rush", "support", "guard", "suppress"]
StatName = Literal["wound", "cognition", "precision", "toughness", "brute", "grace"]

GUN_KINDS: tuple[WeaponKind, ...] = ("pistol", "assault", "heavy")
STATS: tuple[StatName, ...] = get_args(StatName)

Price = Annotated[Number, Field(ge=0, le=MAX_PRICE)]
Slots = Annotated[int, Field(ge=0, le=MAX_SLOTS)]

_FORMULA = r"^b([+-][0-9]{1,2})?$"


def _amount(value: object) -> int | str:
    """A whole number, or a formula on brute such as `b-3`."""
    if isinstance(value, str):
        text = "".join(value.split()).lower()
        if re.fullmatch(_FORMULA, text):
            return text
        if re.fullmatch("[0-9]{1,2}", text):
            value = int(text)
    if isinstance(value, int | float) and not isinstance(value, bool) and value in range(MAX_STAT + 1):
        return int(value)
    raise PydanticCustomError("amount", "a whole number from 0 to {most}, or like b-3", {"most": MAX_STAT})


Amount = Annotated[
    int | str,
    PlainValidator(_amount, json_schema_input_type=Stat | Annotated[str, Field(pattern=_FORMULA)]),
]


class Weapon(Model):
    name: Name
    kind: WeaponKind
    range: Annotated[Number, Field(gt=0, le=MAX_CM)] | None = None
    damage: Amount = 1
    rate: Annotated[int, Field(ge=1, le=MAX_RATE)] = 1
    penetration: Amount = 0
    accuracy: Modifier = 0
    evasion_penalty: Stat = 0
    cost: Price = 0
    load: Price = 0
    notes: Notes = ""
    ours: bool = Field(False, description="Supplied by Everwinter; the book lists no items.")

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind == "melee":
            if self.range is not None:
                raise PydanticCustomError("melee_range", "a melee weapon has no range")
            if self.rate != 1:
                raise PydanticCustomError("melee_rate", "a melee weapon strikes once")
        elif self.range is None:
            raise PydanticCustomError("gun_range", "a gun needs a range")
        elif isinstance(self.damage, str) or isinstance(self.penetration, str):
            raise PydanticCustomError("gun_formula", "only melee weapons depend on brute")
        return self


class StatBonus(Model):
    """What a piece of gear adds to its carrier."""

    wound: Modifier = 0
    cognition: Modifier = 0
    precision: Modifier = 0
    toughness: Modifier = 0
    brute: Modifier = 0
    grace: Modifier = 0
    evasion: Modifier = 0


class Modification(Model):
    """What a piece of gear adds to each carried weapon of a kind that it fits."""

    fits: Annotated[tuple[WeaponKind, ...], Field(max_length=4)] = GUN_KINDS
    damage: Modifier = 0
    penetration: Modifier = 0
    accuracy: Modifier = 0
    rate: Annotated[int, Field(ge=-MAX_RATE, le=MAX_RATE)] = 0
    range: Annotated[Number, Field(ge=-MAX_CM, le=MAX_CM)] = 0


class Gear(Model):
    name: Name
    evasion_slots: Slots = 0
    medical_slots: Slots = 0
    jammer: bool = False
    bonus: StatBonus = StatBonus()
    modification: Modification = Modification()
    abilities: Annotated[tuple[Name, ...], Field(max_length=MAX_ABILITIES)] = ()
    cost: Price = 0
    load: Price = 0
    notes: Notes = ""
    ours: bool = Field(False, description="Supplied by Everwinter; the book lists no items.")


class Character(Model):
    """Stats are before gear. A sheet may break the build limits: `rules.plan.creation` flags it."""

    name: Name
    wound: Wound = 3
    cognition: Stat = 3
    precision: Stat = 3
    toughness: Stat = 3
    brute: Stat = 3
    grace: Stat = 3
    weapons: Annotated[tuple[Name, ...], Field(max_length=MAX_CARRIED_WEAPONS)] = ()
    gear: Annotated[tuple[Name, ...], Field(max_length=MAX_ENTRIES)] = ()
    abilities: Annotated[tuple[Name, ...], Field(max_length=MAX_ABILITIES)] = ()
    tactic: TacticName | None = Field(None, description="Guides forecasts; left out, it follows from gear.")
    portrait: Name | None = Field(None, description="A picture, named by the SHA-256 of its bytes.")
    notes: Notes = ""


class Doll(Character):
    commander: bool = False


class Enemy(Character):
    wound: Wound = 1
    toughness: Stat = 2
    falls_like_doll: bool = Field(False, description="Goes down at wound 0 instead of dying at once.")
    ours: bool = Field(False, description="Supplied by Everwinter; the book lists no enemies.")
