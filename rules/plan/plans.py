"""Fights, cycles and the scenario that holds them."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator
from pydantic_core import PydanticCustomError

from rules.plan.abilities import Ability
from rules.plan.limits import (
    MAX_CM,
    MAX_CYCLES,
    MAX_DOLLS,
    MAX_ENTRIES,
    MAX_FIGHTERS,
    MAX_SCENES,
    MAX_SLOTS,
    MAX_TERRAIN,
    MAX_ZONES,
)
from rules.plan.model import Centimetres, Model, Modifier, Name, Notes, Number, Round, Stat, Title, Wound
from rules.plan.rulings import Rulings
from rules.plan.scenes import SCENE_TIMES, Rewards, Scene, SceneTime
from rules.plan.sheets import Doll, Enemy, Gear, Price, StatName, TacticName, Weapon
from rules.plan.walls import MAX_DOORS, MAX_SEGMENTS, MAX_WALLS, Wall, count_segments

CoverName = Literal["none", "light", "heavy"]
SideName = Literal["party", "enemies"]
PlaceList = Literal["party", "enemies", "allies"]
Sides = Literal["none", "party", "enemies", "both"]
FightSize = Literal["small", "large"]
ObjectiveKind = Literal["defeat_all", "defeat_target", "hold_out", "reach", "operate", "other"]
Hindrance = Annotated[int, Field(ge=-2, le=0)]
Length = Annotated[Number, Field(ge=0.5, le=MAX_CM)]
TableLength = Annotated[Number, Field(ge=20, le=MAX_CM)]

FIGHT_SIZES: tuple[FightSize, ...] = get_args(FightSize)
PLACE_LISTS: tuple[PlaceList, ...] = get_args(PlaceList)


class Group(Model):
    """Some copies of one enemy. A tier or tactic left out is the enemy's own."""

    name: Name
    count: Annotated[int, Field(ge=1, le=MAX_FIGHTERS)] = 1
    wound: Wound | None = None
    toughness: Stat | None = None
    arrives: Round = Field(1, description="The round in which the group enters the fight.")
    tactic: TacticName | None = None
    locked: bool = Field(False, description="The balancer leaves a locked group alone.")
    hides: bool | None = Field(None, description="Left out, it goes by the fight's hiding.")
    distance: Centimetres | None = Field(None, description="With no map: from the other side's line.")
    cover: CoverName | None = Field(None, description="With no map; left out, its side's.")
    on_call: bool = Field(False, description="Whatever the round, it waits for a call or for the GM.")
    label: Title = Field("", description="The players' name for it, until the GM reveals its own.")


class SideCover(Model):
    party: CoverName = "none"
    enemies: CoverName = "none"


class Objective(Model):
    kind: ObjectiveKind = "defeat_all"
    target: Name | None = Field(None, description="For defeat_target: every copy of this enemy must fall.")
    rounds: Round = Field(5, description="For hold_out: the last round to survive.")
    zone: Name | None = Field(None, description="For reach and operate, on a map: the place.")
    distance: Centimetres | None = Field(
        None, description="With no zone: how far ahead of the party the place is. Left out, the enemy's line."
    )
    successes: Annotated[int, Field(ge=1, le=MAX_SLOTS)] = Field(
        1, description="For operate: checks to pass."
    )
    stat: StatName = "precision"
    difficulty: Annotated[int, Field(ge=1, le=30)] = 7
    text: Notes = Field("", description="The objective in the GM's words.")
    protect: Name | None = Field(None, description="The fight is lost when this ally falls.")
    limit: Round | None = Field(None, description="The fight is lost unless won by the end of this round.")
    rout_at: Annotated[int, Field(ge=0, le=MAX_FIGHTERS)] = Field(
        0, description="The enemies give up once no more than so many stand or are due."
    )

    @model_validator(mode="after")
    def _names_its_target(self) -> Self:
        if self.kind == "defeat_target" and self.target is None:
            raise PydanticCustomError("objective_target", "this objective needs a target")
        return self


class Terrain(Model):
    """A rectangle, measured from the table's top left corner."""

    kind: Literal["light", "heavy", "wall", "gap"] = Field(description="A gap blocks movement, not sight.")
    x: Centimetres
    y: Centimetres
    width: Length
    height: Length


class Zone(Model):
    """A named rectangle. It does nothing unless an objective names it."""

    name: Name
    x: Centimetres
    y: Centimetres
    width: Length
    height: Length
    secret: bool = Field(False, description="For the GM alone.")
    covered: bool = Field(False, description="Covered on the players' map until the GM reveals it.")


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
    allies: Annotated[tuple[Place, ...], Field(max_length=MAX_FIGHTERS)] = ()
    zones: Annotated[tuple[Zone, ...], Field(max_length=MAX_ZONES)] = ()
    image: Name | None = Field(
        None,
        description="A picture, named by the SHA-256 of its bytes. It is stretched over the whole table.",
    )
    walls: Annotated[tuple[Wall, ...], Field(max_length=MAX_WALLS)] = ()

    @field_validator("walls")
    @classmethod
    def _within_limits(cls, walls: tuple[Wall, ...]) -> tuple[Wall, ...]:
        doors = sum(wall.door is not None for wall in walls)
        for name, count, most in (
            ("segments", count_segments(walls), MAX_SEGMENTS),
            ("doors", doors, MAX_DOORS),
        ):
            if count > most:
                raise PydanticCustomError(name, f"at most {most} {name}", {"count": count, "most": most})
        return walls


class Fight(Model):
    title: Title = ""
    enemies: Annotated[tuple[Group, ...], Field(max_length=MAX_FIGHTERS)] = ()
    allies: Annotated[tuple[Group, ...], Field(max_length=MAX_FIGHTERS)] = Field(
        (), description="Groups from the enemy list that fight for the party."
    )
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

    @property
    def ally_count(self) -> int:
        return sum(group.count for group in self.allies)

    def with_group(self, index: int, group: Group) -> Self:
        return self.but(enemies=(*self.enemies[:index], group, *self.enemies[index + 1 :]))


class Cycle(Model):
    title: Title = ""
    notes: Notes = ""
    absent: Annotated[tuple[Name, ...], Field(max_length=MAX_DOLLS)] = Field(
        (), description="Dolls who are not in this cycle."
    )
    small: Fight = Fight()
    large: Fight = Fight()
    scenes: Annotated[tuple[Scene, ...], Field(max_length=MAX_SCENES)] = ()
    rewards: Rewards = Rewards()

    def fight(self, size: FightSize) -> Fight:
        return self.small if size == "small" else self.large

    def scenes_at(self, time: SceneTime) -> list[int]:
        """The indexes of the scenes that are played then. A file may list them among the others."""
        return [index for index, scene in enumerate(self.scenes) if scene.at == time]

    def scenes_in_order(self) -> list[tuple[int, Scene]]:
        """As they are played, each with its index."""
        return [(index, self.scenes[index]) for time in SCENE_TIMES for index in self.scenes_at(time)]


class Scenario(Model):
    title: Title = ""
    notes: Notes = ""
    rulings: Rulings = Rulings()
    funds: Price | None = Field(None, description="For each doll; left out, no limit.")
    capacity: Price | None = Field(None, description="For each doll; left out, no limit.")
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_ENTRIES)] = ()
    gear: Annotated[tuple[Gear, ...], Field(max_length=MAX_ENTRIES)] = ()
    abilities: Annotated[tuple[Ability, ...], Field(max_length=MAX_ENTRIES)] = ()
    party: Annotated[tuple[Doll, ...], Field(max_length=MAX_DOLLS)] = ()
    enemies: Annotated[tuple[Enemy, ...], Field(max_length=MAX_ENTRIES)] = ()
    cycles: Annotated[tuple[Cycle, ...], Field(max_length=MAX_CYCLES)] = ()

    def attending(self, cycle: Cycle) -> Self:
        """With only the dolls who are in `cycle`: to muster its fights from, and never to save."""
        party = tuple(doll for doll in self.party if doll.name not in cycle.absent)
        return self if len(party) == len(self.party) else self.model_copy(update={"party": party})

    def with_cycle(self, index: int, cycle: Cycle) -> Self:
        return self.but(cycles=(*self.cycles[:index], cycle, *self.cycles[index + 1 :]))

    def with_fight(self, index: int, size: FightSize, fight: Fight) -> Self:
        return self.with_cycle(index, self.cycles[index].but(**{size: fight}))
