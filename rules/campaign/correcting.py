"""The party as it is now, in the figures that a GM reads off a sheet, and the GM's corrections to them."""

from typing import NamedTuple

from rules.campaign.party import Member, Presence
from rules.campaign.progress import known_cycle, next_step
from rules.campaign.record import Campaign, Closed, Corrected, Entry, Fought, Part, PlayedScene, Point, Record
from rules.muster import equip
from rules.plan.plans import Scenario
from rules.plan.underway import Wear


class Figures(NamedTuple):
    wound: int
    medical_slots: int
    evasion_slots: int
    purse: float
    is_dead: bool


def now(campaign: Campaign) -> Point | None:
    """The point that all of the record leads to, in the cycle that is open. None once none is."""
    step = next_step(campaign)
    return Point(step.cycle, Part.CLOSING) if step else None


def figures_of(plan: Scenario, member: Member) -> tuple[Figures, Figures]:
    """As it is, and at full strength. The dead keep the figures that they would come back with."""
    doll, purse = equip(plan, member.sheet), member.purse
    return (
        Figures(doll.wound, doll.medical_slots, doll.evasion_slots, purse, member.presence == Presence.DEAD),
        Figures(doll.max_wound, doll.max_medical_slots, doll.max_evasion_slots, purse, False),
    )


def refills(plan: Scenario, pool: str) -> bool:
    """It is full for every fight, so between fights there is no loss to tell or to correct."""
    return pool == "evasion_slots" and plan.rulings.evasion_refill != "cycle"


def lasting(plan: Scenario, wear: Wear) -> Wear:
    return wear.but(**{pool: 0 for pool, _ in wear if refills(plan, pool)})


def correction(campaign: Campaign, point: Point | None, member: Member, wanted: Figures) -> Corrected | None:
    """Only what differs; None if nothing does. Outside a cycle there are no wounds or slots to correct."""
    shown, full = figures_of(campaign.plan, member)
    wear = member.wear
    if wanted.wound != shown.wound:
        wear = wear.but(wounds=max(full.wound - wanted.wound, 0), is_down=wanted.wound <= 0)
    for pool in ("medical_slots", "evasion_slots"):
        if getattr(wanted, pool) != getattr(shown, pool):
            wear = wear.but(**{pool: max(getattr(full, pool) - getattr(wanted, pool), 0)})
    entry = Corrected(
        doll=member.known,
        cycle=known_cycle(campaign, point.cycle) if point else None,
        wear=wear if point and wear != member.wear else None,
        is_dead=None if wanted.is_dead == shown.is_dead else wanted.is_dead,
        purse=None if wanted.purse == shown.purse else wanted.purse,
    )
    return None if (entry.wear, entry.is_dead, entry.purse) == (None, None, None) else entry


def is_superseded(record: Record, taken_back: Entry) -> bool:
    """That scene has been played again or that cycle closed again, so putting it back would pay twice."""
    if isinstance(taken_back, PlayedScene):
        return any(isinstance(one, PlayedScene) and one.scene.id == taken_back.scene.id for one in record)
    return isinstance(taken_back, Closed) and any(
        isinstance(one, Closed) and one.cycle.id == taken_back.cycle.id for one in record
    )


def has_taken_part(record: Record, doll: int) -> bool:
    return any(toll.doll.id == doll for one in record if isinstance(one, Fought) for toll in one.tolls)
