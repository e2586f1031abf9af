"""Where a group is at this moment, for what is rolled or handed out now rather than forecast."""

from rules.campaign.progress import next_in, next_step
from rules.campaign.record import Campaign, Part, Point


def current_cycle(campaign: Campaign) -> int:
    """The last, once all are closed. The plan must have one."""
    step = next_step(campaign)
    return step.cycle if step else len(campaign.plan.cycles) - 1


def point_reached(campaign: Campaign, index: int) -> Point:
    """As far as play has come in that cycle, even past its large fight."""
    ahead = next_in(campaign, index)
    return Point(index, ahead.part if ahead else Part.CLOSING)
