"""Whom the Odds and Checks pages are about: the roster, or the party as the record has left it."""

import streamlit as st

from pages.ui import basis, cycles, pickers, session
from pages.ui.words import language, t
from rules.campaign.present import current_cycle
from rules.plan.plans import Scenario
from rules.plan.underway import on_their_feet
from scenarios.text.fights import cycle_names


def usual_cycle() -> int | None:
    """Where the group is or, before any play, the cycle that the GM is planning."""
    campaign = session.campaign()
    if not campaign.plan.cycles:
        return None
    return current_cycle(campaign) if campaign.record else cycles.chosen()


def pick_cycle(*, is_wanted: bool = False) -> int | None:
    """Asks only where it matters: once something is played, or if it `is_wanted`."""
    campaign, usual = session.campaign(), usual_cycle()
    if len(campaign.plan.cycles) < 2 or not (is_wanted or campaign.record):
        return usual
    return pickers.choose(
        st.selectbox,
        t("terms.fight.cycle"),
        dict(enumerate(cycle_names(language(), campaign.plan))),
        key=f"odds.cycle.{session.stored().id}.{usual}",  # so that it follows the group
        start=usual,
        label_visibility="collapsed",
        width=280,
    )


def standing(index: int | None) -> Scenario:
    """Says what it rests on. Going by the record, it has only the dolls who are there and on their feet."""
    if index is None:
        return session.scenario()
    basis.draw(index, latest=True)
    on = basis.of(index, latest=True)
    return on_their_feet(on.scenario.attending(on.scenario.cycles[index])) if on.is_record else on.scenario
