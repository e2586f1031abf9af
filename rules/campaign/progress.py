"""How far a group has come: what is next, and a cycle as it now lies before them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.campaign.counting import is_finished, place_of
from rules.campaign.party import Presence, leading_to, party_at
from rules.campaign.record import Campaign, Closed, Entry, Fought, Known, Part, PlayedScene, Point
from rules.plan.plans import Cycle, FightSize, Scenario
from rules.plan.scenes import Ambush, Consequence, Rewards, Scene, SceneTime
from rules.plan.underway import HalfPlayedCycle

SCENE_PARTS: dict[SceneTime, Part] = {"before": Part.BEFORE, "between": Part.BETWEEN, "after": Part.AFTER}
FIGHT_PARTS: dict[FightSize, Part] = {"small": Part.SMALL, "large": Part.LARGE}
_TIMES = {part: time for time, part in SCENE_PARTS.items()}


class Step(NamedTuple):
    """One thing to play. `scene` is an index into the cycle's scenes."""

    cycle: int
    part: Part
    scene: int | None = None

    @property
    def point(self) -> Point:
        return Point(self.cycle, self.part)


def known_cycle(campaign: Campaign, index: int) -> Known:
    return Known(id=campaign.identities.cycles[index], name=campaign.plan.cycles[index].title)


def steps(plan: Scenario, index: int) -> Iterator[Step]:
    """A cycle in the order of play."""
    for part in Part:
        if part in _TIMES:
            yield from (Step(index, part, at) for at in plan.cycles[index].scenes_at(_TIMES[part]))
        else:
            yield Step(index, part)


def entry_for(campaign: Campaign, step: Step) -> Entry | None:
    """What the record says of it, if anything. A fight may not be over yet."""
    ids = campaign.identities
    for entry in campaign.record:
        if isinstance(entry, PlayedScene):
            if step.scene is not None and entry.scene.id == ids.scenes[step.cycle][step.scene]:
                return entry
        elif isinstance(entry, Fought | Closed) and entry.part == step.part:
            is_its = entry.cycle is not None and entry.cycle.id == ids.cycles[step.cycle]
            if is_its:
                return entry
    return None


def is_done(campaign: Campaign, step: Step) -> bool:
    entry = entry_for(campaign, step)
    return entry is not None and is_finished(entry)


def next_in(campaign: Campaign, index: int) -> Step | None:
    """The first step still to be played, from the part that play has reached on. None once it is closed."""
    return next(_next_in_each(campaign, [index]), None)


def _next_in_each(campaign: Campaign, indexes: Iterable[int]) -> Iterator[Step]:
    """A scene counts where it was played, so that moving it since passes over nothing else."""
    ids, reached, done = campaign.identities, defaultdict[int, int](int), set()
    for entry in campaign.record:
        if (place := place_of(entry)) and is_finished(entry):
            is_scene = isinstance(entry, PlayedScene)
            reached[place[0]] = max(reached[place[0]], place[1] + (not is_scene))
        if isinstance(entry, PlayedScene):
            done.add(entry.scene.id)
    for index in indexes:
        for step in steps(campaign.plan, index):
            is_played = step.scene is not None and ids.scenes[index][step.scene] in done
            if step.part >= reached[ids.cycles[index]] and not is_played:
                yield step
                break


def is_only_fights(cycle: Cycle) -> bool:
    """Such a cycle needs no closing."""
    return not cycle.scenes and cycle.rewards == Rewards()


def steps_ahead(campaign: Campaign) -> Iterator[Step]:
    """The next step of each cycle that has anything left, from the cycle last played on."""
    cycles = campaign.identities.cycles
    played = filter(None, map(place_of, reversed(campaign.record)))
    last = next((cycles.index(cycle) for cycle, _ in played if cycle in cycles), 0)
    for step in _next_in_each(campaign, (*range(last, len(cycles)), *range(last))):
        if not (step.part == Part.CLOSING and is_only_fights(campaign.plan.cycles[step.cycle])):
            yield step


def next_step(campaign: Campaign) -> Step | None:
    """None once the whole plan has been played."""
    return next(steps_ahead(campaign), None)


def as_it_stands(campaign: Campaign, point: Point) -> Scenario:
    """The plan for mustering and forecasting one cycle from `point` on. It is never saved.

    Its party is those who are alive and in the group, as they are then; the absent are in the cycle's
    `absent`. Played scenes are left out, but for any ambush that they have laid for the next fight.
    """
    if not campaign.record and not campaign.identities.newcomers:
        return campaign.plan
    members = party_at(campaign, point).members
    cycle = campaign.plan.cycles[point.cycle]
    values = {
        **dict(cycle),
        "absent": [member.sheet.name for member in members if member.presence == Presence.ABSENT],
        "scenes": list(_scenes_ahead(campaign, point)),
    }
    cycles = list(campaign.plan.cycles)
    cycles[point.cycle] = (HalfPlayedCycle if point.part > Part.SMALL else Cycle).model_validate(values)
    party = tuple(member.sheet for member in members if member.is_in_party)
    return campaign.plan.model_copy(update={"party": party, "cycles": tuple(cycles)})


def ambushes_laid(campaign: Campaign, point: Point) -> dict[Part, Ambush]:
    """By the part of the cycle whose played scenes laid it. The latest holds."""
    return {
        entry.part: entry.ambush
        for entry in leading_to(campaign, point)
        if isinstance(entry, PlayedScene)
        and entry.ambush
        and entry.cycle.id == campaign.identities.cycles[point.cycle]
    }


def _scenes_ahead(campaign: Campaign, point: Point) -> Iterator[Scene]:
    ids, cycle = campaign.identities, campaign.plan.cycles[point.cycle]
    for part, ambush in ambushes_laid(campaign, point).items():
        if part >= point.part - 1:
            yield Scene(at=_TIMES[part], passed=Consequence(ambush=ambush))
    done = {entry.scene.id for entry in leading_to(campaign, point) if isinstance(entry, PlayedScene)}
    for id, scene in zip(ids.scenes[point.cycle], cycle.scenes, strict=True):
        if id not in done and SCENE_PARTS[scene.at] >= point.part:
            yield scene


def point_to_plan_from(campaign: Campaign, index: int) -> Point:
    """Where a forecast of the cycle starts: as far as play has come, but no further than the large fight."""
    ahead = next_in(campaign, index)
    return Point(index, min(ahead.part, Part.LARGE) if ahead else Part.LARGE)
