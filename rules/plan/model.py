"""The base of everything that a scenario holds, and the kinds of value that its parts share."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, StringConstraints

from rules.plan.limits import MAX_CM, MAX_NAME, MAX_NOTES, MAX_ROUNDS, MAX_STAT, MAX_WOUND


class Model(BaseModel):
    """Frozen, so a scenario can be a cache key and be shared between viewers."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. Unlike `model_copy`, it validates them."""
        return self.model_validate({**dict(self), **changes})


def _plain(number: float) -> int | float:
    return int(number) if number == int(number) else number


# Written as 48, not 48.0, in files that people read.
Number = Annotated[float, PlainSerializer(_plain)]
Centimetres = Annotated[Number, Field(ge=0, le=MAX_CM)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME)]
Notes = Annotated[str, StringConstraints(max_length=MAX_NOTES)]
Stat = Annotated[int, Field(ge=0, le=MAX_STAT)]
Wound = Annotated[int, Field(ge=1, le=MAX_WOUND)]
Modifier = Annotated[int, Field(ge=-MAX_STAT, le=MAX_STAT)]
Round = Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
