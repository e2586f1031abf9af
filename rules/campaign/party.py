"""The party at any point of a plan, from the plan and the record. Every screen asks this.

Deaths, purses and gear go by the order in which things happened, not by the plan's, so moving or deleting a
played cycle changes none of them. Wounds and slots last only within their own cycle.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from rules.campaign.counting import is_finished, place_of
from rules.campaign.record import (
    Attended,
    Campaign,
    Closed,
    Corrected,
    Entry,
    Fought,
    Joined,
    Known,
    Moved,
    PlayedScene,
    Point,
    Record,
    Retired,
    Traded,
)
from rules.plan.creation import outlay
from rules.plan.limits import MAX_CARRIED_WEAPONS
from rules.plan.sheets import Doll, Gear, Weapon
from rules.plan.underway import Wear, WornDoll


class Presence(StrEnum):
    HERE = auto()
    ABSENT = auto()
    YET_TO_JOIN = auto()
    RETIRED = auto()
    DEAD = auto()


class Member(NamedTuple):
    known: Known
    sheet: Doll  # with what it carries now; a `WornDoll` if it is below full strength
    presence: Presence
    wear: Wear
    purse: float

    @property
    def is_in_party(self) -> bool:
        """Whether or not it has come tonight."""
        return self.presence in (Presence.HERE, Presence.ABSENT)

    @property
    def is_former(self) -> bool:
        return self.presence in (Presence.DEAD, Presence.RETIRED)


class Party(NamedTuple):
    members: tuple[Member, ...]  # one for each doll of the plan, in its order
    stash: tuple[Known, ...]  # items that nobody carries

    @property
    def here(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if member.presence == Presence.HERE)


def armoury(campaign: Campaign) -> dict[int, Weapon | Gear]:
    """By identity."""
    plan, ids, _ = campaign
    return dict(zip((*ids.weapons, *ids.gear), (*plan.weapons, *plan.gear), strict=True))


def leading_to(campaign: Campaign, point: Point | None) -> Record:
    """All of the record, unless play has gone past `point`: then what came before it did.

    A fight from `point` on that was left unfinished is passed over: much may have happened since.
    """
    if point is None:
        return campaign.record
    cycle, earlier = campaign.identities.cycles[point.cycle], []
    for entry in campaign.record:
        place = place_of(entry)
        is_past = place and place[0] == cycle and place[1] >= point.part + isinstance(entry, PlayedScene)
        if not is_past:
            earlier.append(entry)
        elif is_finished(entry):
            break
    return tuple(earlier)


def newcomers(others: Iterable[Record], own: Record) -> frozenset[int]:
    """The dolls that were made to join one of the `others`, and have never been seen in `own`."""
    made = {doll for record in others for doll in _joiners(record)}
    seen = (toll.doll.id for entry in own if isinstance(entry, Fought | PlayedScene) for toll in entry.tolls)
    return frozenset(made and made.difference(seen))


def _joiners(record: Record) -> set[int]:
    """Those who joined without having retired first, and so were not in the group from its start."""
    first = {entry.doll.id: entry for entry in reversed(record) if isinstance(entry, Joined | Retired)}
    return {doll for doll, entry in first.items() if isinstance(entry, Joined)}


def party_at(campaign: Campaign, point: Point | None) -> Party:
    """With no `point`: as things stand, outside any cycle."""
    plan, ids, _ = campaign
    cycle = ids.cycles[point.cycle] if point else None
    stock, history = armoury(campaign), leading_to(campaign, point)
    ledger = _Ledger(
        cycle, stock, {id: _account(campaign, doll) for id, doll in zip(ids.party, plan.party, strict=True)}
    )
    if point:
        ledger.absent = {
            id
            for id, doll in zip(ids.party, plan.party, strict=True)
            if doll.name in plan.cycles[point.cycle].absent
        }
    for entry in history:
        ledger.enter(entry)
    members, late = [], _joiners(campaign.record) | ids.newcomers
    for id, doll in zip(ids.party, plan.party, strict=True):
        account = ledger.accounts[id]
        presence = Presence.YET_TO_JOIN if id in late else Presence.HERE
        for change in account.changes:
            if _has_come(campaign, change.cycle, point):
                presence = Presence.HERE if isinstance(change, Joined) else Presence.RETIRED
        presence = Presence.DEAD if account.is_dead else presence
        if presence == Presence.HERE and id in ledger.absent:
            presence = Presence.ABSENT
        known = Known(id=id, name=doll.name)
        members.append(Member(known, account.sheet(doll), presence, account.wear, round(account.purse, 6)))
    stash = (
        Known(id=item.id, name=stock[item.id].name) if item.id in stock else item for item in ledger.stash
    )
    return Party(tuple(members), tuple(stash))


@dataclass(slots=True)
class _Account:
    purse: float
    weapons: list[str]
    gear: list[str]
    wear: Wear = field(default_factory=Wear)
    is_dead: bool = False
    changes: list[Joined | Retired] = field(default_factory=list)

    def kit_for(self, item: Weapon | Gear) -> list[str]:
        return self.weapons if isinstance(item, Weapon) else self.gear

    def sheet(self, doll: Doll) -> Doll:
        kit = {"weapons": tuple(self.weapons[:MAX_CARRIED_WEAPONS]), "gear": tuple(self.gear)}
        if self.wear != Wear():
            return WornDoll.model_validate({**dict(doll), **kit, "wear": self.wear})
        return doll if (doll.weapons, doll.gear) == tuple(kit.values()) else doll.but(**kit)


def _account(campaign: Campaign, doll: Doll) -> _Account:
    """A doll starts with what its first kit left of the scenario's funds."""
    funds = campaign.plan.funds
    purse = 0.0 if funds is None else funds - outlay(campaign.plan, doll).cost
    return _Account(purse, list(doll.weapons), list(doll.gear))


@dataclass(slots=True)
class _Ledger:
    cycle: int | None
    stock: dict[int, Weapon | Gear]
    accounts: dict[int, _Account]
    stash: list[Known] = field(default_factory=list)
    absent: set[int] = field(default_factory=set)

    def of(self, doll: Known) -> _Account:
        """What is written to one that has been deleted from the plan goes nowhere."""
        return self.accounts.get(doll.id) or _Account(0, [], [])

    def is_this(self, cycle: Known | None) -> bool:
        return cycle is not None and cycle.id == self.cycle

    def enter(self, entry: Entry) -> None:
        for doll in entry.revived if isinstance(entry, Fought) else ():
            self.of(doll).is_dead = False
        if isinstance(entry, Fought | PlayedScene):
            for toll in entry.tolls:
                self.of(toll.doll).is_dead |= toll.is_dead
                if self.is_this(entry.cycle):
                    self.of(toll.doll).wear = toll.wear
        if isinstance(entry, PlayedScene | Closed):
            self.stash += entry.items
            for doll in entry.paid:
                self.of(doll).purse += entry.funds
        elif isinstance(entry, Traded):
            for moved in entry.moves:
                self.move(moved)
            for payment in entry.payments:
                self.of(payment.doll).purse += payment.funds
        elif isinstance(entry, Corrected):
            self.correct(self.of(entry.doll), entry)
        elif isinstance(entry, Joined | Retired):
            self.of(entry.doll).changes.append(entry)
        elif isinstance(entry, Attended) and self.is_this(entry.cycle):
            self.absent = {doll.id for doll in entry.absent}

    def correct(self, account: _Account, entry: Corrected) -> None:
        if entry.wear is not None and self.is_this(entry.cycle):
            account.wear = entry.wear
        account.is_dead = account.is_dead if entry.is_dead is None else entry.is_dead
        account.purse = account.purse if entry.purse is None else entry.purse

    def move(self, moved: Moved) -> None:
        """An item that its source no longer has, since an earlier entry was taken back, goes nowhere."""
        item = self.stock.get(moved.item.id)
        if moved.source == "stash":
            held = [each.id for each in self.stash]
            if moved.item.id not in held:
                return
            del self.stash[held.index(moved.item.id)]
        elif isinstance(moved.source, Known) and moved.source.id in self.accounts:
            if item is None or item.name not in (kit := self.of(moved.source).kit_for(item)):
                return
            kit.remove(item.name)
        if moved.to == "stash":
            self.stash.append(moved.item)
        elif isinstance(moved.to, Known) and item is not None:
            self.of(moved.to).kit_for(item).append(item.name)


def _has_come(campaign: Campaign, cycle: Known | None, point: Point | None) -> bool:
    """By the plan's order while that cycle is still ahead. Once it is begun or deleted, it has."""
    cycles = campaign.identities.cycles
    if cycle is None or cycle.id not in cycles or point is None or cycles.index(cycle.id) <= point.cycle:
        return True
    return any(place[0] == cycle.id for place in map(place_of, campaign.record) if place)
