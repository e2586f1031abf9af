"""Who is here tonight. It goes into the group's record, and the plan's `absent` is its default."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.ui import fields, pickers, session, widgets
from pages.ui.words import md, t
from rules.campaign.attending import roll_call
from rules.campaign.party import Presence
from rules.campaign.progress import known_cycle, next_in
from scenarios.editing.planning import with_absent


def is_open(index: int) -> bool:
    """False once the cycle is closed, or if nobody could come."""
    return next_in(session.campaign(), index) is not None and bool(roll_call(session.campaign(), index))


def draw(index: int, then: Callable[[], object] = lambda: None, **options: Any) -> None:
    """`then` runs after a tick has been stored."""
    downtime, cycle = session.downtime(), known_cycle(session.campaign(), index).id
    dolls = roll_call(session.campaign(), index)
    held = [doll.known.id for doll in dolls if doll.presence == Presence.HERE]

    def tick(ticked: list[int]) -> None:
        nonlocal held  # a second tick may come before the screen is redrawn
        before, held = set(held), ticked
        with session.failures_shown():
            downtime.attend(cycle, came=set(ticked) - before, left=before - set(ticked))
            then()

    labels = pickers.distinct({doll.known.id: md(doll.known.name) for doll in dolls})
    widgets.entry(
        st.pills,
        t("plan.here.label"),
        key="here",
        shown=held,
        default=held,
        on_entry=tick,
        owner=(downtime.group, cycle, tuple(labels.items())),
        options=list(labels),
        format_func=lambda doll: labels.get(doll, doll),
        selection_mode="multi",
        **options,
    )


def offer_to_keep(index: int) -> None:
    """Makes this group's absences the plan's own, where they differ."""
    dolls, planned = roll_call(session.campaign(), index), session.scenario().cycles[index].absent
    absent = [doll.known.name for doll in dolls if doll.presence == Presence.ABSENT]
    shown = [doll.known.name for doll in dolls if doll.known.name in planned]
    if absent != shown:
        fields.button(
            t("plan.here.keep"),
            ("cycles", index),
            lambda newest, path: with_absent(newest, int(path[1]), absent, shown),
            key="here.keep",
            owner=tuple(absent),
            type="tertiary",
            help=t("plan.here.keep_help"),
        )
