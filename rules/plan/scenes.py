"""What happens outside a cycle's two fights, and what closing the cycle brings. All of it is ours."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.plan.limits import MAX_ITEMS, MAX_PRICE, MAX_SLOTS, MAX_WOUND
from rules.plan.model import Model, Name, Notes, Number, Title
from rules.plan.sheets import Price, StatName

SceneTime = Literal["before", "between", "after"]
Ambush = Literal["none", "party", "enemies"]
Items = Annotated[tuple[Name, ...], Field(max_length=MAX_ITEMS)]

SCENE_TIMES: tuple[SceneTime, ...] = get_args(SceneTime)


class SceneCheck(Model):
    stat: StatName
    difficulty: Annotated[int, Field(ge=1, le=30)] = 7
    who: Literal["best", "each"] = Field("best", description="One doll, or all: half of them must pass.")


class Consequence(Model):
    """Wounds and slots are lost by the one who rolled, by each who failed or, with no check, by all."""

    wound: Annotated[int, Field(ge=-MAX_WOUND, le=MAX_WOUND)] = Field(0, description="A minus gives back.")
    medical_slots: Annotated[int, Field(ge=-MAX_SLOTS, le=MAX_SLOTS)] = 0
    ambush: Ambush | None = Field(None, description="Who springs one in the cycle's next fight.")
    funds: Annotated[Number, Field(ge=-MAX_PRICE, le=MAX_PRICE)] = Field(0, description="For each doll.")
    items: Items = Field((), description="Weapons or gear, for the party to share out.")


class Scene(Model):
    title: Title = ""
    at: SceneTime = Field("before", description="Before the small fight, between the two, or after both.")
    check: SceneCheck | None = None
    passed: Consequence = Field(Consequence(), description="With no check, this happens.")
    failed: Consequence = Consequence()
    briefing: Notes = Field("", description="To read aloud.")
    notes: Notes = ""


class Rewards(Model):
    funds: Price = Field(0, description="For each doll.")
    items: Items = Field((), description="Weapons or gear, for the party to share out.")
