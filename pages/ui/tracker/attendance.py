"""Who is in a cycle, and the ticks that say who has come tonight."""

from functools import partial

import streamlit as st

from pages.ui import session, widgets
from pages.ui.words import md, t
from rules.campaign.attending import attendance
from rules.campaign.onward import step_in
from rules.campaign.party import Member, Presence, party_at
from rules.campaign.record import Campaign, Part, Point
from scenarios.storage.database import StaleWrite


def draw_party(campaign: Campaign, index: int) -> None:
    members = party_at(campaign, Point(index, Part.CLOSING)).members
    names = {kind: ", ".join(one.known.name for one in members if one.presence == kind) for kind in Presence}
    said = [
        t("night.lobby.party", names=names[Presence.HERE]) if names[Presence.HERE] else "",
        t("party.absent", names=names[Presence.ABSENT]) if names[Presence.ABSENT] else "",
        t("night.lobby.dead", names=names[Presence.DEAD]) if names[Presence.DEAD] else "",
    ]
    living = [one for one in members if one.presence in (Presence.HERE, Presence.ABSENT)]
    with st.container(horizontal=True, vertical_alignment="center"):
        if living and step_in(campaign, index):
            with st.popover(t("night.lobby.who"), key="tracker.who", size="small"):
                for member in living:
                    _draw_tick(campaign.identities.cycles[index], member)
                st.caption(t("night.lobby.who_help"))
        st.caption(" · ".join(filter(None, said)), width="stretch")
    if members and not names[Presence.HERE]:
        st.warning(t("night.lobby.all_absent" if living else "night.lobby.nobody_left"))


def _draw_tick(cycle: int, member: Member) -> None:
    is_here = member.presence == Presence.HERE
    widgets.entry(
        st.checkbox,
        md(member.known.name),
        key=f"tracker.here.{member.known.id}",
        shown=is_here,
        value=is_here,
        owner=(session.campaigns().mark(session.stored().id).group, cycle),
        on_entry=partial(_attend, cycle, member.known.id),
    )


def _attend(cycle: int, doll: int, is_here: bool) -> None:
    scenario = session.stored().id
    with session.failures_shown():
        campaign = session.campaigns().load(scenario)
        if cycle not in campaign.identities.cycles:
            raise StaleWrite
        index = campaign.identities.cycles.index(cycle)
        came, left = ([doll], []) if is_here else ([], [doll])
        if entry := attendance(campaign, index, came=came, left=left):
            session.campaigns().enter(scenario, entry)
