"""Where the tracker leads from a part of a cycle."""

from rules.campaign.progress import Step, is_done, is_only_fights, next_in, steps
from rules.campaign.record import Campaign, Fought, Part
from rules.plan.plans import FightSize

SIZES: dict[Part, FightSize] = {Part.SMALL: "small", Part.LARGE: "large"}


def _is_needless(campaign: Campaign, step: Step) -> bool:
    return step.part == Part.CLOSING and is_only_fights(campaign.plan.cycles[step.cycle])


def step_in(campaign: Campaign, index: int) -> Step | None:
    """What is next in this cycle. None once nothing is left to do in it."""
    step = next_in(campaign, index)
    return None if step is None or _is_needless(campaign, step) else step


def step_after(campaign: Campaign, step: Step) -> Step | None:
    """The first that is still to be played, in the plan's order. None at the end of the plan."""
    is_past = False
    for index in range(step.cycle, len(campaign.plan.cycles)):
        for one in steps(campaign.plan, index):
            if is_past and not _is_needless(campaign, one) and not is_done(campaign, one):
                return one
            is_past = is_past or one == step
    return None


def step_of_scene(campaign: Campaign, scene: int) -> Step | None:
    """Where the scene with this identity now stands. None if it has been deleted."""
    for index, ids in enumerate(campaign.identities.scenes):
        if scene in ids:
            return next(one for one in steps(campaign.plan, index) if one.scene == ids.index(scene))
    return None


def step_of_fight(campaign: Campaign, fight: Fought | None) -> Step | None:
    """Where it now stands. None if it has no plan, or its cycle has been deleted."""
    cycles = campaign.identities.cycles
    if fight is None or fight.cycle is None or fight.cycle.id not in cycles:
        return None
    return Step(cycles.index(fight.cycle.id), fight.part)
