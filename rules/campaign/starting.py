"""Which fight is due, and that fight with the party as the record has left it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.campaign.party import Member, Presence, leading_to, party_at
from rules.campaign.progress import FIGHT_PARTS, ambushes_laid, known_cycle, steps_ahead
from rules.campaign.record import (
    Attended,
    Campaign,
    Corrected,
    Entry,
    Fought,
    Part,
    PlayedScene,
    Point,
    Toll,
)
from rules.core.state import Battle
from rules.muster import muster
from rules.plan.plans import Fight, FightSize


class Slot(NamedTuple):
    """A fight's place in the plan."""

    cycle: int
    size: FightSize

    @property
    def point(self) -> Point:
        return Point(self.cycle, FIGHT_PARTS[self.size])


def _slot(cycle: int, part: Part) -> Slot:
    return Slot(cycle, "small" if part <= Part.SMALL else "large")


def slot_of(campaign: Campaign, play: Fought) -> Slot | None:
    """Where it now stands. None with no plan, and once its cycle has been deleted."""
    cycles = campaign.identities.cycles
    return _slot(cycles.index(play.cycle.id), play.part) if play.cycle and play.cycle.id in cycles else None


def following(slot: Slot | None, cycles: int) -> Slot | None:
    if slot is None:
        return None
    onward = Slot(slot.cycle, "large") if slot.size == "small" else Slot(slot.cycle + 1, "small")
    return onward if onward.cycle < cycles else None


def due(campaign: Campaign) -> Slot | None:
    """The next that is still to be fought; once all have been, the last. None with no cycles."""
    ahead = (_slot(step.cycle, step.part) for step in steps_ahead(campaign) if step.part <= Part.LARGE)
    return next(ahead, Slot(len(campaign.plan.cycles) - 1, "large") if campaign.plan.cycles else None)


def members_at(campaign: Campaign, slot: Slot | None) -> tuple[Member, ...]:
    return party_at(campaign, slot.point if slot else None).members


def battle_at(campaign: Campaign, slot: Slot | None) -> Battle:
    """With those who are here, and any ambush that a scene has laid. A `slot` of None has no enemies."""
    party = tuple(one.sheet for one in members_at(campaign, slot) if one.presence == Presence.HERE)
    fight = campaign.plan.cycles[slot.cycle].fight(slot.size) if slot else Fight()
    if slot and (ambush := ambushes_laid(campaign, slot.point).get(Part(slot.point.part - 1))):
        fight = fight.but(ambush=ambush)
    return muster(campaign.plan.model_copy(update={"party": party}), fight)


def unhurt(campaign: Campaign) -> Campaign:
    """As if nobody had ever been wounded or killed. Gear, purses and who is in the group stay."""

    def harmless(entry: Entry) -> Entry:
        if isinstance(entry, Corrected):
            return entry.model_copy(update={"wear": None, "is_dead": None})
        return entry.model_copy(update={"tolls": ()}) if isinstance(entry, Fought | PlayedScene) else entry

    return campaign._replace(record=tuple(map(harmless, campaign.record)))


def as_it_began(campaign: Campaign, slot: Slot | None, opening: Sequence[Toll]) -> Campaign:
    """The record up to a fight, corrected to the dolls who took the field, and as they took it.

    They differ from the record's after a start at full strength, say, or once an entry has been taken back.
    """
    if slot is None:
        return campaign
    earlier = campaign._replace(record=leading_to(campaign, slot.point))
    return earlier._replace(record=(*earlier.record, *_differences(earlier, slot, opening)))


def _differences(campaign: Campaign, slot: Slot, opening: Sequence[Toll]) -> Iterator[Entry]:
    cycle, came = known_cycle(campaign, slot.cycle), {toll.doll.id: toll for toll in opening}
    members = members_at(campaign, slot)
    for one in members:
        toll = came.get(one.known.id)
        if toll and (toll.wear, toll.is_dead) != (one.wear, one.presence == Presence.DEAD):
            yield Corrected(doll=one.known, cycle=cycle, wear=toll.wear, is_dead=toll.is_dead)
    if any(one.presence == (Presence.ABSENT if one.known.id in came else Presence.HERE) for one in members):
        yield Attended(cycle=cycle, absent=tuple(one.known for one in members if one.known.id not in came))
