"""Closing the open cycle, whether or not all of it has been played."""

import streamlit as st

from pages.ui import pickers, widgets
from pages.ui.campaign.desk import Desk, attempt, popover, shut
from pages.ui.words import md, t
from rules.campaign.progress import Step, next_step
from rules.campaign.record import Part
from scenarios.text.scenes import items_text, money

_KEY = "campaign.closing"


def draw(desk: Desk) -> None:
    if desk.point is None:
        return
    menu = popover(t("campaign.close.early"), _KEY, "flag")
    if menu.open:
        with menu, st.container(width=380):
            _form(desk, desk.point.cycle)


def _form(desk: Desk, index: int) -> None:
    rewards, name = desk.campaign.plan.cycles[index].rewards, desk.cycle_name(index)
    st.markdown(f"**{t('campaign.close.title', cycle=name)}**")
    if next_step(desk.campaign) != Step(index, Part.CLOSING):
        st.warning(t("campaign.close.unplayed"))
    paid = [one.known.id for one in desk.party.here]
    if rewards.funds:
        due = (one for one in desk.party.members if one.is_in_party)
        pickers.choose_several(
            st.pills,
            t("campaign.close.paid", amount=money(rewards.funds)),
            {one.known.id: md(one.known.name) for one in due},
            key=desk.key("paid", desk.cycle),
            start=paid,
            selection_mode="multi",
        )
    if rewards.items:
        st.markdown(t("campaign.entry.loot", items=items_text(rewards.items)))
    has_rewards = bool(rewards.funds or rewards.items)
    st.caption(" ".join([t("campaign.close.no_rewards")] * (not has_rewards) + [t("campaign.close.note")]))

    def close() -> None:
        if attempt(desk.downtime.close, desk.cycle, pickers.choice_now(desk.key("paid", desk.cycle), paid)):
            st.toast(t("campaign.close.done", cycle=name), icon=":material/check:")
        shut(_KEY)

    label = t("campaign.close.button" if has_rewards else "campaign.close.plain")
    widgets.button(label, key="campaign.close", owner=desk.key(desk.cycle), on_click=close, type="primary")
