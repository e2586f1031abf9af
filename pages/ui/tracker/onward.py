"""The way from one part of a cycle to the next: what its button says, and what it does."""

from contextlib import suppress
from typing import NamedTuple

from pages.ui import session
from pages.ui.tracker.start import browse, open_fight, open_step, start
from pages.ui.words import language, plain
from rules.campaign.onward import SIZES, step_after, step_of_fight
from rules.campaign.progress import Step, entry_for, steps
from rules.campaign.record import Campaign, Fought
from rules.referee.state import Phase
from scenarios.playing import Slot
from scenarios.storage.database import StorageError
from scenarios.storage.journal import Saved
from scenarios.text.fights import cycle_names
from scenarios.text.scenes import scene_title


class Way(NamedTuple):
    """From a fight that is over."""

    campaign: Campaign
    here: Step | None  # None if it has no place in the plan
    to: Step | None  # None for the list


def way_from(fight: Saved) -> Way:
    """A trial leads back to the list: the campaign has not moved."""
    campaigns, id = session.campaigns(), fight.mark.id
    campaign = campaigns.load(fight.origin.scenario)
    here = step_of_fight(campaign, campaigns.entry_of(id))
    return Way(campaign, here, step_after(campaign, here) if here and campaigns.counts(id) else None)


def go_on(fight: Saved) -> None:
    way = way_from(fight)
    go(way.campaign, way.to)


def name_of(campaign: Campaign, step: Step) -> str:
    if step.scene is not None:
        return scene_title(language(), campaign.plan.cycles[step.cycle].scenes[step.scene], step.scene)
    return plain(f"terms.fight.{SIZES[step.part]}" if step.part in SIZES else "night.closing")


def label_of(campaign: Campaign, step: Step | None, cycle: int) -> str:
    """As seen from the cycle with that index."""
    if step is None:
        return plain("night.go.lobby")
    is_under_way = isinstance(entry_for(campaign, step), Fought)
    if step.cycle == cycle + 1 and step == next(steps(campaign.plan, step.cycle)) and not is_under_way:
        return plain("tracker.summary.start_small")
    if step.cycle != cycle or is_under_way:
        title = f"{cycle_names(language(), campaign.plan)[step.cycle]} · {name_of(campaign, step)}"
        return plain("tracker.lobby.resume", title=title)
    if step.part in SIZES:
        return plain(f"tracker.lobby.start_{SIZES[step.part]}")
    if step.scene is None:
        return plain("night.go.closing")
    return plain("night.go.scene", title=name_of(campaign, step))


def go(campaign: Campaign, step: Step | None) -> None:
    """From a callback. A fight that is under way is opened, and not started again."""
    if step is None:
        browse()
    elif step.part not in SIZES:
        open_step(campaign, step)
    elif isinstance(entry := entry_for(campaign, step), Fought):
        open_fight(entry.fight)
    elif opening := _opening(Slot(step.cycle, SIZES[step.part])):
        open_fight(opening.mark.id)
    else:
        start(Slot(step.cycle, SIZES[step.part]))


def _opening(slot: Slot) -> Saved | None:
    """A fight is not in the record until its turns begin. An untouched one is better started afresh."""
    fights = session.fights()
    with suppress(StorageError):
        fight = fights.running(session.stored().id)
        is_opening = fight and fight.cursor and fight.state.phase < Phase.TURNS
        if fight and is_opening and fights.slot_of(fight) == slot and fights.campaigns.counts(fight.mark.id):
            return fight
    return None
