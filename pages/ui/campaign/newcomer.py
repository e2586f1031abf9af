"""A new doll, who joins from a cycle on."""

import streamlit as st

from pages.ui import pickers, widgets
from pages.ui.campaign.desk import Desk, attempt, popover, say_done, shut
from pages.ui.words import language, plain, t
from rules.plan.limits import MAX_DOLLS, MAX_NAME
from rules.plan.plans import Scenario
from rules.plan.sheets import Doll
from scenarios import starter
from scenarios.editing import roster
from scenarios.reading.decoding import clean_line

_KEY, _NAME = "campaign.newcomer", "campaign.newcomer.name"


def draw(desk: Desk) -> None:
    plan, ids, _ = desk.campaign
    menu = popover(t("campaign.join.new"), _KEY, "person_add")
    if not menu.open:
        return
    with menu, st.container(width=340):
        if len(plan.party) >= MAX_DOLLS:
            st.info(t("campaign.join.full", most=MAX_DOLLS))
            return
        st.text_input(t("campaign.join.name"), key=_NAME, max_chars=MAX_NAME)
        sheets: dict[int | str, Doll] = {"blank": Doll(name=plain("roster.new.party"))}
        sheets |= {id: doll.but(commander=False) for id, doll in zip(ids.party, plan.party, strict=True)}
        names = {id: plain("campaign.join.copy", name=doll.name) for id, doll in sheets.items()}
        names |= {"blank": plain("campaign.join.blank")}
        names |= {role: plain(f"roster.role.{role}") for role in starter.ROLES}
        model = pickers.choose(st.selectbox, t("campaign.join.model"), names, key=desk.key("model"))
        cycle = desk.choose_cycle("campaign.join.from", desk.key("joins"))
        st.caption(t("campaign.join.note"))
        widgets.button(
            t("campaign.join.add"),
            key="campaign.join",
            owner=desk.key(),
            on_click=_add,
            args=(desk, sheets.get(model, model), cycle),
            type="primary",
        )


def _add(desk: Desk, model: Doll | str, cycle: int | None) -> None:
    """`model` is a sheet, or a role of the ready party."""
    name, spoken = clean_line(st.session_state.get(_NAME, "")), language()

    def add(plan: Scenario) -> Scenario:
        doll = model
        if isinstance(doll, str):
            stocked = starter.with_ready_doll(plan, spoken, doll)
            plan, doll = stocked.but(party=plan.party), stocked.party[-1]
        return roster.added(plan, "party", doll.but(name=name or doll.name))

    if attempt(desk.downtime.enrol, add, cycle):
        st.session_state[_NAME] = ""
        shut(_KEY)
        say_done(desk)
