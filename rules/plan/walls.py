"""Walls and doors of any shape, and how many a map holds."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from rules.plan.model import Centimetres, Model

MAX_SEGMENTS = 3_000
MAX_WALLS = MAX_SEGMENTS
MAX_DOORS = 200
# Walls that come this near each other, or the table's edge, are joined.
JOINT_CM = 0.5

DoorState = Literal["open", "closed"]


class Wall(Model):
    """A line that blocks sight and movement. To close a ring, end on its first point."""

    points: Annotated[
        tuple[tuple[Centimetres, Centimetres], ...], Field(min_length=2, max_length=MAX_SEGMENTS + 1)
    ]
    door: DoorState | None = Field(None, description="Makes it a door, and says how the fight finds it.")


def count_segments(walls: Iterable[Wall]) -> int:
    return sum(len(wall.points) - 1 for wall in walls)
