"""Who comes to the table for a cycle."""

from collections.abc import Collection

from rules.campaign.party import Member, Presence, party_at
from rules.campaign.progress import known_cycle
from rules.campaign.record import Attended, Campaign, Part, Point


def roll_call(campaign: Campaign, index: int) -> list[Member]:
    """Those who could come, each either here or absent by the latest word."""
    members = party_at(campaign, Point(index, Part.CLOSING)).members
    return [member for member in members if member.is_in_party]


def attendance(
    campaign: Campaign, index: int, *, came: Collection[int] = (), left: Collection[int] = ()
) -> Attended | None:
    """After the dolls of these identities `came` and `left`. The rest stay; None if all do."""
    dolls = roll_call(campaign, index)
    was = tuple(doll.known for doll in dolls if doll.presence == Presence.ABSENT)
    absent = tuple(
        known for known, *_ in dolls if known.id in left or (known in was and known.id not in came)
    )
    return None if absent == was else Attended(cycle=known_cycle(campaign, index), absent=absent)
