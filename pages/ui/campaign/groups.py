"""The groups that play one plan, each with its own record."""

from functools import partial

import streamlit as st

from pages.ui import pickers, session, widgets
from pages.ui.campaign.desk import Desk, attempt, popover, shut
from pages.ui.campaign.standing import group_name
from pages.ui.words import md, plain, t
from rules.plan.limits import MAX_NAME
from scenarios.reading.decoding import clean_line

_KEY, _NEW = "campaign.groups", "campaign.groups.new"


def draw(desk: Desk) -> None:
    campaigns, scenario = session.campaigns(), desk.downtime.scenario
    groups = campaigns.groups(scenario)
    chosen = next(one for one in groups if one.is_chosen)
    if chosen.name or len(groups) > 1:
        st.markdown(f"**{md(group_name(chosen))}**", width="content")
    menu = popover(t("campaign.groups.button"), _KEY, "groups")
    if not menu.open:
        return

    def choose(group: int) -> None:
        attempt(campaigns.choose_group, scenario, group)
        shut(_KEY)

    def add() -> None:
        name = clean_line(st.session_state[_NEW]) or plain("campaign.groups.numbered", number=len(groups) + 1)
        attempt(campaigns.add_group, scenario, name)
        shut(_KEY)

    with menu, st.container(width=340):
        st.caption(t("campaign.groups.about"))
        if len(groups) > 1:
            names = {one.id: md(group_name(one)) for one in groups}
            pickers.pick(
                st.radio,
                t("campaign.groups.playing"),
                names,
                chosen.id,
                key="campaign.group",
                on_pick=choose,
                owner=scenario,
            )
        widgets.entry(
            st.text_input,
            t("campaign.groups.name"),
            key=desk.key("name"),
            shown=chosen.name,
            value=chosen.name,
            placeholder=group_name(chosen),
            max_chars=MAX_NAME,
            read=clean_line,
            on_entry=partial(attempt, campaigns.rename_group, scenario, chosen.id),
        )
        with (
            st.form("campaign.groups.form", border=False, clear_on_submit=True),
            st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"),
        ):
            st.text_input(t("campaign.groups.new_name"), key=_NEW, max_chars=MAX_NAME)
            widgets.button(
                t("campaign.groups.add"),
                widget=st.form_submit_button,
                key="campaign.groups.add",
                on_click=add,
            )
        if len(groups) > 1:
            widgets.button(
                t("campaign.groups.delete", name=group_name(chosen)),
                key="campaign.groups.delete",
                owner=chosen.id,
                on_click=attempt,
                args=(campaigns.delete_group, scenario, chosen.id),
                help=t("campaign.groups.delete_note"),
                icon=":material/delete:",
                type="tertiary",
            )
        for one in campaigns.groups(scenario, deleted=True):
            label = t("campaign.groups.restore", name=group_name(one))
            widgets.button(
                label,
                key=f"campaign.groups.restore.{one.id}",
                on_click=choose,
                args=(one.id,),
                icon=":material/undo:",
                type="tertiary",
            )
