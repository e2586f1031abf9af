"""Buying, selling, swapping and upgrading. A purse and a capacity only warn; the fight's limits refuse."""

from collections.abc import Iterator, Sequence
from typing import Literal

from rules.campaign.party import Member, Party, armoury, party_at
from rules.campaign.record import Campaign, Known, Moved, Payment, Traded
from rules.plan.creation import outlay
from rules.plan.limits import MAX_ABILITIES, MAX_CARRIED_WEAPONS, MAX_ENTRIES
from rules.plan.problems import Problem
from rules.plan.references import carried_abilities
from rules.plan.sheets import Gear, Weapon

Holder = Known | Literal["stash"]


def on_sale(campaign: Campaign) -> list[Known]:
    return [Known(id=id, name=item.name) for id, item in armoury(campaign).items()]


def held_by(campaign: Campaign, party: Party, holder: Holder) -> list[Known]:
    """Weapons first, each as often as it is held."""
    if not isinstance(holder, Known):
        return list(party.stash)
    plan, ids, _ = campaign
    sheet = party.members[ids.party.index(holder.id)].sheet
    weapons = {item.name: id for id, item in zip(ids.weapons, plan.weapons, strict=True)}
    gear = {item.name: id for id, item in zip(ids.gear, plan.gear, strict=True)}
    return [
        *(Known(id=weapons[name], name=name) for name in sheet.weapons),
        *(Known(id=gear[name], name=name) for name in sheet.gear),
    ]


def replacements(campaign: Campaign, old: Known) -> list[Known]:
    """The other weapons for a weapon, and the other gear for gear."""
    ids = campaign.identities
    sort = ids.weapons if old.id in ids.weapons else ids.gear
    return [item for item in on_sale(campaign) if item.id in sort and item.id != old.id]


def cost_of(campaign: Campaign, item: Known) -> float:
    """Nothing, once it has been deleted from the armoury."""
    stock = armoury(campaign)
    return stock[item.id].cost if item.id in stock else 0.0


def upgrade_cost(campaign: Campaign, old: Known, new: Known) -> float:
    """A minus is money back."""
    return round(cost_of(campaign, new) - cost_of(campaign, old), 6)


def buying(campaign: Campaign, doll: Known, item: Known, price: float | None = None) -> Traded:
    price = cost_of(campaign, item) if price is None else price
    return Traded(moves=(Moved(item=item, source="outside", to=doll),), payments=_paid([doll], -price))


def selling(
    campaign: Campaign, seller: Holder, item: Known, price: float | None = None, sharers: Sequence[Known] = ()
) -> Traded:
    """What the stash sells is split evenly between `sharers`."""
    price = cost_of(campaign, item) if price is None else price
    paid = [seller] if isinstance(seller, Known) else sharers
    return Traded(moves=(Moved(item=item, source=seller, to="outside"),), payments=_paid(paid, price))


def swapping(source: Holder, item: Known, to: Holder, in_return: Known | None = None) -> Traded:
    back = () if in_return is None else (Moved(item=in_return, source=to, to=source),)
    return Traded(moves=(Moved(item=item, source=source, to=to), *back))


def upgrading(campaign: Campaign, doll: Known, old: Known, new: Known, price: float | None = None) -> Traded:
    price = upgrade_cost(campaign, old, new) if price is None else price
    moves = Moved(item=old, source=doll, to="outside"), Moved(item=new, source="outside", to=doll)
    return Traded(moves=moves, payments=_paid([doll], -price))


def _paid(dolls: Sequence[Known], funds: float) -> tuple[Payment, ...]:
    """In hundredths, of which the first doll gets any that are left over."""
    if not dolls or not funds:
        return ()
    share = round(funds / len(dolls), 2)
    shares = [round(funds - share * (len(dolls) - 1), 6), *[share] * (len(dolls) - 1)]
    return tuple(Payment(doll=doll, funds=each) for doll, each in zip(dolls, shares, strict=True))


def not_held(campaign: Campaign, trade: Traded) -> list[Problem]:
    """What its givers no longer have, as after a sale in another tab."""
    party = party_at(campaign, None)
    return [
        Problem("campaign.refused.not_held", values={"name": moved.item.name})
        for moved in trade.moves
        if moved.source != "outside"
        and (moved.source == "stash" or moved.source.id in campaign.identities.party)
        and all(item.id != moved.item.id for item in held_by(campaign, party, moved.source))
    ]


def refusals(campaign: Campaign, trade: Traded) -> list[Problem]:
    """What no fight could hold. A doll may always get rid of something."""
    return [
        problem for member in party_at(campaign, None).members for problem in _beyond(campaign, member, trade)
    ]


def _beyond(campaign: Campaign, member: Member, trade: Traded) -> Iterator[Problem]:
    stock = armoury(campaign)
    weapons, gear = list(member.sheet.weapons), list(member.sheet.gear)
    gained: list[Weapon | Gear] = []
    for moved in trade.moves:
        item = stock.get(moved.item.id)
        kit = weapons if isinstance(item, Weapon) else gear
        if item and _is(moved.source, member) and item.name in kit:
            kit.remove(item.name)
        if item and _is(moved.to, member):
            kit.append(item.name)
            gained.append(item)
        elif _is(moved.to, member):
            yield Problem("campaign.refused.gone", values={"name": moved.item.name})
    abilities = set(carried_abilities(campaign.plan, member.sheet.model_copy(update={"gear": gear})))
    limits = (
        ("weapons", len(weapons), MAX_CARRIED_WEAPONS),
        ("gear", len(gear), MAX_ENTRIES),
        ("abilities", len(abilities), MAX_ABILITIES),
    )
    for what, count, most in limits if gained else ():
        if count > most:
            values = {"name": member.known.name, "count": count, "most": most}
            yield Problem(f"campaign.refused.{what}", values=values)


def _is(end: object, member: Member) -> bool:
    return isinstance(end, Known) and end.id == member.known.id


def strains(campaign: Campaign, member: Member) -> Iterator[Problem]:
    """A debt, and a load past its capacity. Where the scenario sets no limit, there is none."""
    plan, name = campaign.plan, member.known.name
    if plan.funds is not None and member.purse < 0:
        yield Problem("campaign.over.purse", values={"name": name, "debt": -member.purse})
    if plan.capacity is not None and (load := outlay(plan, member.sheet).load) > plan.capacity:
        yield Problem("campaign.over.capacity", values={"name": name, "load": load, "most": plan.capacity})


def warnings(campaign: Campaign, trade: Traded) -> list[Problem]:
    """The strains on those who would pay or receive something."""
    touched = {moved.to.id for moved in trade.moves if isinstance(moved.to, Known)}
    touched |= {payment.doll.id for payment in trade.payments if payment.funds < 0}
    after = party_at(campaign._replace(record=(*campaign.record, trade)), None)
    return [each for one in after.members if one.known.id in touched for each in strains(campaign, one)]
