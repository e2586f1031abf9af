"""Marks the parts of a cycle that this group has played, with how each went."""

import streamlit as st

from pages.ui import session
from pages.ui.basis import Basis
from pages.ui.words import language, md, t
from rules.campaign.progress import FIGHT_PARTS, Step, entry_for, is_done, next_in
from rules.campaign.record import Closed, Fought, Part, PlayedScene
from rules.core.codes import Outcome
from rules.plan.plans import FightSize
from scenarios.text.standing import particulars

_BADGES = {
    "passed": ("green", "check"),
    "failed": ("red", "close"),
    "skipped": ("gray", "redo"),
    "done": ("green", "check"),
    "missed": ("gray", "redo"),
    "win": ("green", "check"),
    "loss": ("red", "close"),
    "unfinished": ("gray", "stop"),
    "running": ("blue", "play_arrow"),
    "closed": ("green", "check"),
}


def is_behind(on: Basis, size: FightSize) -> bool:
    """Whether the figures go by a record in which this fight is past, so that there is nothing to tune."""
    if size == "small" or not on.is_half_played:
        return on.is_half_played
    ahead = next_in(session.campaign(), on.index)
    return ahead is None or ahead.part > Part.LARGE


def is_fought(index: int, size: FightSize) -> bool:
    return is_done(session.campaign(), Step(index, FIGHT_PARTS[size]))


def draw_fight(index: int, size: FightSize) -> None:
    step = Step(index, FIGHT_PARTS[size])
    st.markdown(mark(step))
    draw_particulars(step)


def mark(step: Step) -> str:
    """A badge, or nothing while it is still to come."""
    state = _state(step)
    if state is None:
        return ""
    colour, icon = _BADGES[state]
    return f":{colour}-badge[:material/{icon}: {t(f'plan.played.{state}')}]"


def _state(step: Step) -> str | None:
    campaign = session.campaign()
    if not campaign.record:
        return None
    match entry_for(campaign, step):
        case PlayedScene(result=result) if step.scene is not None:
            has_check = campaign.plan.cycles[step.cycle].scenes[step.scene].check is not None
            return "done" if result == "passed" and not has_check else result
        case Fought(is_over=over, outcome=outcome):
            return Outcome(outcome).name.lower() if over else "running"
        case Closed():
            return "closed"
    ahead = next_in(campaign, step.cycle)
    return "missed" if ahead is None or step.part < ahead.part else None


def draw_particulars(step: Step) -> None:
    entry = entry_for(session.campaign(), step)
    if isinstance(entry, PlayedScene | Fought) and (
        said := particulars(language(), session.campaign(), entry)
    ):
        st.markdown(f":small[{md(' '.join(said))}]")
