"""Where the tracker leads from a part of a cycle."""

from rules.campaign.progress import Step, is_done, steps
from rules.campaign.record import Campaign, Part
from rules.plan.plans import Cycle, FightSize
from rules.plan.scenes import Rewards

SIZES: dict[Part, FightSize] = {Part.SMALL: "small", Part.LARGE: "large"}


def is_only_fights(cycle: Cycle) -> bool:
    """Such a cycle needs no closing."""
    return not cycle.scenes and cycle.rewards == Rewards()


def step_after(campaign: Campaign, step: Step) -> Step | None:
    """The first that is still to be played, in the plan's order. None at the end of the plan."""
    is_past = False
    for index in range(step.cycle, len(campaign.plan.cycles)):
        for one in steps(campaign.plan, index):
            is_needless = one.part == Part.CLOSING and is_only_fights(campaign.plan.cycles[index])
            if is_past and not is_needless and not is_done(campaign, one):
                return one
            is_past = is_past or one == step
    return None


def step_of_scene(campaign: Campaign, scene: int) -> Step | None:
    """Where the scene with this identity now stands. None if it has been deleted."""
    for index, ids in enumerate(campaign.identities.scenes):
        if scene in ids:
            return next(one for one in steps(campaign.plan, index) if one.scene == ids.index(scene))
    return None
