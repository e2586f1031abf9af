"""Closing a cycle, which hands out its rewards."""

from collections.abc import Sequence

from rules.campaign.party import armoury, party_at
from rules.campaign.progress import known_cycle
from rules.campaign.record import Campaign, Closed, Known, Part, Point


def items_named(campaign: Campaign, names: Sequence[str]) -> tuple[Known, ...]:
    """A name that a weapon and a piece of gear share means the weapon."""
    ids = {item.name: id for id, item in reversed(armoury(campaign).items())}
    return tuple(Known(id=ids[name], name=name) for name in names if name in ids)


def closing(campaign: Campaign, index: int, paid: Sequence[Known] | None = None) -> Closed:
    """The funds go to each of `paid`, by default the living who were there, and the items to the stash."""
    rewards = campaign.plan.cycles[index].rewards
    if paid is None:
        paid = [member.known for member in party_at(campaign, Point(index, Part.CLOSING)).here]
    return Closed(
        cycle=known_cycle(campaign, index),
        funds=rewards.funds,
        paid=tuple(paid),
        items=items_named(campaign, rewards.items),
    )
