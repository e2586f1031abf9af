"""What happened to one group. The library stores these: keep each `did`, and give new fields a default.

An entry copies in all that it says, so that no later edit of the plan changes or loses it.
"""

from enum import IntEnum, auto
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.campaign.identity import Identities
from rules.core.codes import Outcome
from rules.plan.model import Model, Notes
from rules.plan.plans import Scenario
from rules.plan.scenes import Ambush
from rules.plan.underway import Wear


class Part(IntEnum):
    """Of a cycle, in the order of play."""

    BEFORE = 0
    SMALL = auto()
    BETWEEN = auto()
    LARGE = auto()
    AFTER = auto()
    CLOSING = auto()


class Known(Model):
    """A doll, cycle, scene or item: its identity, and its name at the time, for when it is gone."""

    id: int
    name: str = ""


class Toll(Model):
    """How a fight or a scene left a doll."""

    doll: Known
    wear: Wear = Wear()
    is_dead: bool = False


class _Entry(Model):
    id: int = 0  # given when it is stored
    time: float = 0.0  # likewise, in seconds since the epoch


class Fought(_Entry):
    """A fight that counts. One with no plan has no `cycle`, and only its deaths last."""

    did: Literal["fought"] = "fought"
    fight: int  # in the journal
    cycle: Known | None = None
    part: Literal[Part.SMALL, Part.LARGE] = Part.SMALL
    title: str = ""
    is_over: bool = True
    outcome: Outcome = Outcome.UNFINISHED
    revived: tuple[Known, ...] = ()  # the dead whom the GM brought back for it
    tolls: tuple[Toll, ...] = ()


class Rolled(Model):
    doll: Known
    face: int
    passed: bool
    from_seat: bool = False  # its player entered it, not the GM


class PlayedScene(_Entry):
    did: Literal["scene"] = "scene"
    cycle: Known
    part: Literal[Part.BEFORE, Part.BETWEEN, Part.AFTER]
    scene: Known
    result: Literal["passed", "failed", "skipped"]
    overruled: bool = False
    rolls: tuple[Rolled, ...] = ()
    tolls: tuple[Toll, ...] = ()
    ambush: Ambush | None = None
    funds: float = 0  # for each of `paid`
    paid: tuple[Known, ...] = ()
    items: tuple[Known, ...] = ()  # into the stash


class Closed(_Entry):
    did: Literal["closed"] = "closed"
    cycle: Known
    part: Literal[Part.CLOSING] = Part.CLOSING
    funds: float = 0  # for each of `paid`
    paid: tuple[Known, ...] = ()
    items: tuple[Known, ...] = ()  # into the stash


class Moved(Model):
    """One item changes hands. Each end is a doll, the party's stash, or the world outside."""

    item: Known
    source: Known | Literal["stash", "outside"]
    to: Known | Literal["stash", "outside"]


class Payment(Model):
    doll: Known
    funds: float  # into its purse; a minus, out of it


class Traded(_Entry):
    """Buying, selling, swapping or upgrading."""

    did: Literal["traded"] = "traded"
    moves: tuple[Moved, ...] = ()
    payments: tuple[Payment, ...] = ()


class Corrected(_Entry):
    """The GM's word. `wear` holds within `cycle`. What is None stays as it was."""

    did: Literal["corrected"] = "corrected"
    doll: Known
    cycle: Known | None = None
    wear: Wear | None = None
    is_dead: bool | None = None
    purse: float | None = None


class Joined(_Entry):
    """From `cycle` on. With none, from now."""

    did: Literal["joined"] = "joined"
    doll: Known
    cycle: Known | None = None


class Retired(_Entry):
    """From `cycle` on. With none, from now."""

    did: Literal["retired"] = "retired"
    doll: Known
    cycle: Known | None = None


class Attended(_Entry):
    """Who is at the table. For this group and cycle it overrules the plan's `absent`."""

    did: Literal["attended"] = "attended"
    cycle: Known
    absent: tuple[Known, ...] = ()


class Noted(_Entry):
    """The GM's notes on a night. A later one for the same night replaces it."""

    did: Literal["noted"] = "noted"
    night: str  # its date, as in 2031-01-18
    text: Notes = ""  # for the GM alone
    recap: Notes = ""  # for the group's chat


Entry = Annotated[
    Fought | PlayedScene | Closed | Traded | Corrected | Joined | Retired | Attended | Noted,
    Field(discriminator="did"),
]
# The entries in force, as they happened. A replay that counts stands where the first play stood.
Record = tuple[Entry, ...]


class Campaign(NamedTuple):
    """A plan as it is now, and one group's record of it."""

    plan: Scenario
    identities: Identities
    record: Record = ()


class Point(NamedTuple):
    """The start of a part of the cycle with this index; of its scenes, those not yet played."""

    cycle: int
    part: Part = Part.BEFORE
