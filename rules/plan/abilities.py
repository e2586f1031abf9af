"""An ability as a GM writes it down: one flat record that says when, if, who and what. All of it is ours."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, ValidationError, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

from rules.plan.limits import MAX_CM, MAX_ROUNDS, MAX_SLOTS, MAX_WOUND
from rules.plan.model import Centimetres, Model, Modifier, Name, Notes, Number, Round, Stat, Wound

WhenName = Literal["always", "action", "opening", "turn_start", "deals_wound", "takes_wound", "falls"]
WhoName = Literal["self", "other", "foes", "allies", "everyone"]
EffectName = Literal["note", "heal", "wound", "blast", "modify", "call"]

WHENS: tuple[WhenName, ...] = get_args(WhenName)
WHOS: tuple[WhoName, ...] = get_args(WhoName)
EFFECTS: tuple[EffectName, ...] = get_args(EffectName)


class Modifiers(Model):
    """Plus is better for the bearer."""

    shot: Modifier = 0
    melee: Modifier = 0
    evasion: Modifier = 0
    penetration: Modifier = 0
    damage: Modifier = 0
    toughness: Modifier = 0
    cover: Modifier = Field(0, description="Taken off every shot at the bearer.")
    detection: Modifier = 0
    concealment: Modifier = 0
    initiative: Modifier = 0
    check: Modifier = 0
    treatment: Modifier = 0
    points: Modifier = 0
    move: Annotated[Number, Field(ge=-MAX_CM, le=MAX_CM)] = Field(0, description="In cm, on the free move.")


class Ability(Model):
    name: Name
    when: WhenName
    cost: Stat = Field(2, description="For an action: its action points.")
    range: Centimetres | None = Field(None, description="For an action that is aimed at a fighter.")
    wound_at_most: Annotated[int, Field(ge=0, le=MAX_WOUND)] | None = None
    from_round: Round = 1
    every: Round = Field(1, description="In rounds, counted from from_round.")
    die_at_least: Annotated[int, Field(ge=1, le=6)] | None = None
    uses: Annotated[int, Field(ge=1, le=MAX_SLOTS)] | None = Field(None, description="A fight.")
    who: WhoName = "self"
    radius: Centimetres | None = Field(None, description="From the carrier, or from the fighter aimed at.")
    effect: EffectName
    amount: Wound = 1
    evasion_penalty: Stat = 0
    penetration: Stat = 0
    modifiers: Modifiers = Modifiers()
    turns: Annotated[int, Field(ge=0, le=MAX_ROUNDS)] | None = Field(
        None, description="Of the bearer's; 0 is the turn now running. Left out, the whole fight."
    )
    enemy: Name | None = Field(None, description="For a call: whose waiting groups enter.")
    secret: bool | None = Field(None, description="Left out, it is secret on enemies.")
    notes: Notes = ""
    ours: bool = Field(False, description="Supplied by Everwinter; the book lists no abilities.")

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        errors = [
            InitErrorDetails(
                type=PydanticCustomError(code, message, {"by": by, "choice": getattr(self, by)}),
                loc=(field,),
                input=getattr(self, field),
            )
            for code, message, field, by in _faults(self)
        ]
        if errors:
            raise ValidationError.from_exception_data(type(self).__name__, errors)
        return self

    def fitted(self, **changes: Any) -> Self:
        """`but`, with whatever no longer fits put back to its default. A call still needs its `enemy`."""
        values = {**dict(self), **changes}
        when = values["when"]
        if values["effect"] not in effects_for(when):
            values["effect"] = "modify"
        if values["who"] not in whos_for(when):
            values["who"] = "self"
        for field in ruled_out(when, values["who"], values["effect"]):
            del values[field]
        return self.model_validate(values)


def effects_for(when: WhenName) -> tuple[EffectName, ...]:
    return ("note", "modify") if when == "always" else EFFECTS


def whos_for(when: WhenName) -> tuple[WhoName, ...]:
    has_other = when not in ("always", "opening", "turn_start")
    return tuple(who for who in WHOS if has_other or who != "other")


def ruled_out(when: WhenName, who: WhoName, effect: EffectName) -> dict[str, str]:
    """The fields that mean nothing in such an ability, each with the field whose choice rules it out."""
    conditions = (
        (("amount",), "effect", effect not in ("heal", "wound", "blast")),
        (("evasion_penalty", "penetration"), "effect", effect != "blast"),
        (("modifiers", "turns"), "effect", effect != "modify"),
        (("enemy",), "effect", effect != "call"),
        (("radius",), "who", who in ("self", "other")),
        (("cost", "range"), "when", when != "action"),
        (("die_at_least", "uses", "radius", "turns"), "when", when == "always"),
    )
    return {field: by for fields, by, holds in conditions if holds for field in fields}


def _faults(ability: Ability) -> Iterator[tuple[Any, Any, str, str]]:
    """A code, its message, the field at fault, and the field whose choice it goes against."""
    for field, allowed in (("effect", effects_for(ability.when)), ("who", whos_for(ability.when))):
        if getattr(ability, field) not in allowed:
            yield "ability_choice", "this cannot be chosen while {by} is {choice}", field, "when"
    for field, by in ruled_out(ability.when, ability.who, ability.effect).items():
        if getattr(ability, field) != Ability.model_fields[field].default:
            yield "ability_misfit", "this means nothing while {by} is {choice}", field, by
    if ability.effect == "call" and ability.enemy is None:
        yield "ability_enemy", "a call needs the enemy that it calls", "enemy", "effect"
