"""Between nights: where the group stands, its dolls as they are now, their gear, and the log."""

import streamlit as st

from pages.ui import cycles, session, tabs
from pages.ui.campaign import closing, dolls, gear, groups, log, standing
from pages.ui.campaign.desk import open_desk
from pages.ui.words import t

TABS = {"party": dolls.draw, "gear": gear.draw, "log": log.draw}

desk = open_desk(session.campaign())
with st.container(horizontal=True, vertical_alignment="center"):
    stands = standing.of_open_scenario()
    st.markdown(f"#### {stands.headline}", width="stretch", anchors=False)
    if desk.campaign.plan.party:
        standing.go_on(stands)
        closing.draw(desk)
    groups.draw(desk)
with st.container():  # always there, so that the tabs keep their place
    log.name_the_damaged(desk)
    if not desk.campaign.plan.party:
        cycles.send_to("roster", "campaign.no_party")
    elif not desk.campaign.record:
        st.caption(t("campaign.empty"))
name, tab = tabs.draw("campaign.tab", TABS, key="campaign.tab")
with tab:
    TABS[name](desk)
