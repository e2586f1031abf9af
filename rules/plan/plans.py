"""Fights, cycles and the scenario that holds them."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from rules.plan.limits import (
    MAX_CM,
    MAX_CYCLES,
    MAX_DOLLS,
    MAX_ENTRIES,
    MAX_FIGHTERS,
    MAX_ROUNDS,
    MAX_TERRAIN,
)
from rules.plan.model import Centimetres, Model, Modifier, Name, Notes, Number, Stat, Title, Wound
from rules.plan.rulings import Rulings
from rules.plan.sheets import Doll, Enemy, Gear, Price, TacticName, Weapon

CoverName = Literal["none", "light", "heavy"]
SideName = Literal["party", "enemies"]
Sides = Literal["none", "party", "enemies", "both"]
FightSize = Literal["small", "large"]
Round = Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
Hindrance = Annotated[int, Field(ge=-2, le=0)]
Length = Annotated[Number, Field(ge=0.5, le=MAX_CM)]
TableLength = Annotated[Number, Field(ge=20, le=MAX_CM)]

FIGHT_SIZES: tuple[FightSize, ...] = get_args(FightSize)


class Group(Model):
    """Some copies of one enemy. A tier or tactic left out is the enemy's own."""

    name: Name
    count: Annotated[int, Field(ge=1, le=MAX_FIGHTERS)] = 1
    wound: Wound | None = None
    toughness: Stat | None = None
    arrives: Round = Field(1, description="The round in which the group enters the fight.")
    tactic: TacticName | None = None
    locked: bool = Field(False, description="The balancer leaves a locked group alone.")


class SideCover(Model):
    party: CoverName = "none"
    enemies: CoverName = "none"


class Objective(Model):
    kind: Literal["defeat_all", "defeat_target", "hold_out"] = "defeat_all"
    target: Name | None = Field(None, description="For defeat_target: every copy of this enemy must fall.")
    rounds: Round = Field(5, description="For hold_out: the last round to survive.")

    @model_validator(mode="after")
    def _names_its_target(self) -> Self:
        if self.kind == "defeat_target" and self.target is None:
            raise PydanticCustomError("objective_target", "this objective needs a target")
        return self


class Terrain(Model):
    """A rectangle, measured from the table's top left corner."""

    kind: Literal["light", "heavy", "wall"]
    x: Centimetres
    y: Centimetres
    width: Length
    height: Length


class Place(Model):
    name: Name
    x: Centimetres
    y: Centimetres


class BattleMap(Model):
    """Copies of an enemy take that name's places in order. Fighters with no place are lined up."""

    width: TableLength = 90
    height: TableLength = 60
    terrain: Annotated[tuple[Terrain, ...], Field(max_length=MAX_TERRAIN)] = ()
    party: Annotated[tuple[Place, ...], Field(max_length=MAX_DOLLS)] = ()
    enemies: Annotated[tuple[Place, ...], Field(max_length=MAX_FIGHTERS)] = ()


class Fight(Model):
    title: Title = ""
    enemies: Annotated[tuple[Group, ...], Field(max_length=MAX_FIGHTERS)] = ()
    distance: Centimetres = 40
    cover: SideCover = SideCover()
    ambush: Literal["none", "party", "enemies"] = Field("none", description="The side that springs it.")
    hiding: Sides | None = Field(None, description="Who tries to hide; left out, the ambushing side.")
    jamming: Sides | None = Field(None, description="Who switches jammers on; left out, the ambushing side.")
    hide_difficulty: Modifier = 0
    spot_difficulty: Modifier = 0
    evade_difficulty: Modifier = 0
    visibility: Hindrance = 0
    weather: Hindrance = 0
    objective: Objective = Objective()
    focus_fire: bool = Field(False, description="In forecasts, enemies gang up on the weakest doll.")
    finish_downed: bool = Field(False, description="In forecasts, enemies attack dolls that are down.")
    briefing: Notes = Field("", description="To read aloud.")
    notes: Notes = ""
    map: BattleMap | None = None

    @property
    def enemy_count(self) -> int:
        return sum(group.count for group in self.enemies)

    def with_group(self, index: int, group: Group) -> Self:
        return self.but(enemies=(*self.enemies[:index], group, *self.enemies[index + 1 :]))


class Cycle(Model):
    title: Title = ""
    notes: Notes = ""
    small: Fight = Fight()
    large: Fight = Fight()

    def fight(self, size: FightSize) -> Fight:
        return self.small if size == "small" else self.large


class Scenario(Model):
    title: Title = ""
    notes: Notes = ""
    rulings: Rulings = Rulings()
    funds: Price | None = Field(None, description="For each doll; left out, no limit.")
    capacity: Price | None = Field(None, description="For each doll; left out, no limit.")
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_ENTRIES)] = ()
    gear: Annotated[tuple[Gear, ...], Field(max_length=MAX_ENTRIES)] = ()
    party: Annotated[tuple[Doll, ...], Field(max_length=MAX_DOLLS)] = ()
    enemies: Annotated[tuple[Enemy, ...], Field(max_length=MAX_ENTRIES)] = ()
    cycles: Annotated[tuple[Cycle, ...], Field(max_length=MAX_CYCLES)] = ()

    def with_cycle(self, index: int, cycle: Cycle) -> Self:
        return self.but(cycles=(*self.cycles[:index], cycle, *self.cycles[index + 1 :]))

    def with_fight(self, index: int, size: FightSize, fight: Fight) -> Self:
        return self.with_cycle(index, self.cycles[index].but(**{size: fight}))
