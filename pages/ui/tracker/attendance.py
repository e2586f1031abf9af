"""Who is in a cycle, and the ticks that say who has come tonight."""

import streamlit as st

from pages.ui import session, widgets
from pages.ui.words import md, t
from rules.campaign.onward import step_in
from rules.campaign.party import Member, Presence, party_at
from rules.campaign.record import Campaign, Part, Point


def draw_party(campaign: Campaign, index: int) -> None:
    members = party_at(campaign, Point(index, Part.CLOSING)).members
    names = {kind: ", ".join(one.known.name for one in members if one.presence == kind) for kind in Presence}
    said = [
        t("night.lobby.party", names=names[Presence.HERE]) if names[Presence.HERE] else "",
        t("party.absent", names=names[Presence.ABSENT]) if names[Presence.ABSENT] else "",
        t("night.lobby.dead", names=names[Presence.DEAD]) if names[Presence.DEAD] else "",
    ]
    living = [one for one in members if one.is_in_party]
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
    downtime, dolls, is_here = session.downtime(), [member.known.id], member.presence == Presence.HERE

    def tick(came: bool) -> None:
        with session.failures_shown():
            downtime.attend(cycle, came=dolls if came else (), left=() if came else dolls)

    widgets.entry(
        st.checkbox,
        md(member.known.name),
        key=f"tracker.here.{member.known.id}",
        shown=is_here,
        value=is_here,
        owner=(downtime.group, cycle),
        on_entry=tick,
    )
