"""A fight as it would start now, and what the party would bring into it."""

from operator import attrgetter
from typing import NamedTuple

from rules.campaign.party import Presence, leading_to
from rules.campaign.record import Campaign, Fought
from rules.campaign.starting import Slot, battle_at, members_at, unhurt
from rules.core.codes import Status
from rules.core.state import Battle, Fighter, is_doll
from rules.plan.underway import Wear
from rules.referee.state import copy_fighter
from scenarios.storage.journal import Listed

# All that carries over. A doll who only lacks a fallen friend's aura is at full strength.
_strength = attrgetter("status", "wound", "medical_slots", "evasion_slots")


class Mustered(NamedTuple):
    battle: Battle
    # Each doll below full strength, and the same at full. The dead are among them, but not in `battle`.
    worn: tuple[tuple[Fighter, Fighter], ...] = ()
    after: Listed | None = None  # the last fight that the party came through
    lost: Listed | None = None  # the last one that counts, but could not be read
    is_replay: bool = False  # so it will not count unless the GM says so


def worn_dolls(campaign: Campaign, slot: Slot | None, battle: Battle) -> tuple[tuple[Fighter, Fighter], ...]:
    """`battle` is that fight as it would start."""
    members = members_at(campaign, slot)
    if all(one.presence != Presence.DEAD and one.wear == Wear() for one in members):
        return ()
    dolls = {doll.sheet: doll for doll in filter(is_doll, battle.fighters)}
    whole = filter(is_doll, battle_at(unhurt(campaign), slot).fighters)
    pairs = ((dolls.get(doll.sheet) or _dead(doll), doll) for doll in whole)
    return tuple((doll, full) for doll, full in pairs if _strength(doll) != _strength(full))


def fights_before(campaign: Campaign, slot: Slot | None) -> list[int]:
    """Their ids, the latest first."""
    record = leading_to(campaign, slot.point if slot else None)
    return [entry.fight for entry in reversed(record) if isinstance(entry, Fought)]


def _dead(doll: Fighter) -> Fighter:
    body = copy_fighter(doll)
    body.status, body.wound = Status.DEAD, 0
    return body
