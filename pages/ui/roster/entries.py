"""What the lists share: choosing an entry, and adding, renaming, duplicating and deleting one."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from pages.ui import fields, listing, pickers, session, shell, things, widgets
from pages.ui.roster import portrait, ready
from pages.ui.roster.summaries import summary
from pages.ui.words import language, md, named, plain, t
from rules.plan.limits import MAX_DOLLS
from rules.plan.plans import Scenario
from rules.plan.problems import Path
from rules.plan.references import ListName, names, rename, uses
from rules.plan.sheets import Character
from scenarios import starter
from scenarios.editing import roster
from scenarios.editing.paths import value_at
from scenarios.text.problems import place

Editor = Callable[[Scenario, int], None]

_ROWS = 12
_USES_SHOWN = 8


def draw(scenario: Scenario, list_name: ListName, editor: Editor) -> None:
    if not getattr(scenario, list_name):
        st.info(t(f"roster.empty.{list_name}"))
        _adding(scenario, list_name)
        return
    chooser, sheet = st.columns([1, 3.6], gap="medium")
    with chooser:
        _adding(scenario, list_name)
        index = _offer(scenario, list_name)
        if list_name == "party":
            st.page_link(shell.script("plan"), label=t("roster.to_plan"), icon=":material/arrow_forward:")
    with sheet:
        editor(scenario, index)


def _chosen_key(list_name: ListName) -> str:
    return f"roster.chosen.{session.stored().id}.{list_name}"


def _chosen(list_name: ListName, count: int) -> int:
    """The entry that was last chosen or, while that is deleted, the one in its place."""
    thing: things.Thing = st.session_state.get(_chosen_key(list_name)) or things.at((list_name, 0))
    if path := thing.place():
        choose(list_name, int(path[1]))
    return min(int((path or thing.path)[1]), count - 1)


def choose(list_name: ListName, index: int) -> None:
    st.session_state[_chosen_key(list_name)] = things.at((list_name, index))


def _offer(scenario: Scenario, list_name: ListName) -> int:
    """The chosen entry stays open while the search or the page leaves it out of view."""
    listed, key = names(scenario, list_name), f"roster.{list_name}"
    chosen = _chosen(list_name, len(listed))
    if shown := listing.narrowed(range(len(listed)), listed.__getitem__, key=key, most=_ROWS):
        pickers.pick(
            st.radio,
            t(f"roster.list.{list_name}"),
            {index: f"**{md(listed[index])}**" for index in shown},
            chosen if chosen in shown else None,
            captions=[summary(scenario, list_name, index) for index in shown],
            key=key,
            on_pick=partial(choose, list_name),
            owner=(session.stored().id, len(listed)),
            label_visibility="collapsed",
            width="stretch",
        )
    return chosen


def _add_button(
    label: str, list_name: ListName, path: Path, add: Callable[[Scenario, Path], Scenario], **options: Any
) -> None:
    """For an edit that lengthens a list. The first of the new entries is then the chosen one."""
    first = 0

    def counted(newest: Scenario, place: Path) -> Scenario:
        nonlocal first
        first = len(getattr(newest, list_name))
        return add(newest, place)

    fields.button(label, path, counted, then=lambda: choose(list_name, first), **options)


def _adding(scenario: Scenario, list_name: ListName) -> None:
    blank, spoken = roster.blank(list_name, plain(f"roster.new.{list_name}")), language()
    full = list_name == "party" and len(scenario.party) >= MAX_DOLLS
    with st.container(horizontal=True, gap="xsmall"):
        if list_name == "abilities":
            ready.draw(scenario, choose)
        if list_name == "party" and not scenario.party:
            _add_button(
                t("roster.ready_party"),
                "party",
                (),
                lambda now, _: now if now.party else starter.with_ready_party(now, spoken),
                key="roster.ready_party",
                icon=":material/groups:",
                type="primary",
            )
        _add_button(
            t(f"roster.new.{list_name}"),
            list_name,
            (),
            lambda now, _: roster.added(now, list_name, blank),
            key=f"roster.new.{list_name}",
            icon=":material/add:",
            disabled=full,
        )
        if list_name == "party":
            key = "roster.ready_doll"
            _add_button(
                t("roster.ready_doll"),
                "party",
                (),
                lambda now, _: starter.with_ready_doll(now, spoken, widgets.sent_by(key)),
                widget=st.menu_button,
                options=starter.ROLES,
                format_func=named("roster.role"),
                key=key,
                disabled=full,
            )


def heading(
    scenario: Scenario, list_name: ListName, index: int, extra: Callable[[], None] | None = None
) -> None:
    """The entry's name, then whatever `extra` draws, then duplicate and delete."""
    entry = getattr(scenario, list_name)[index]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if isinstance(entry, Character):
            portrait.show(entry, 40)
        fields.text(
            t("roster.name"),
            (list_name, index, "name"),
            change=lambda now, path, name: rename(now, list_name, value_at(now, path), name),
            width=260,
        )
        if extra:
            extra()
        if getattr(entry, "ours", False):
            st.badge(t("roster.ours"), help=t("roster.ours_help"))
        st.space("stretch")
        _add_button(
            t("roster.duplicate"),
            list_name,
            (list_name, index),
            lambda now, path: roster.duplicated(now, list_name, value_at(now, path).name),
            key="roster.duplicate",
            icon=":material/content_copy:",
            type="tertiary",
        )
        _deleting(scenario, list_name, index)


def _deleting(scenario: Scenario, list_name: ListName, index: int) -> None:
    name, key = getattr(scenario, list_name)[index].name, f"roster.deleting.{list_name}"
    with st.popover(
        t("roster.delete"), key=key, icon=":material/delete:", type="tertiary", on_change="rerun"
    ):
        # As far as the carrier, the fight or the scene: the slot within it would only be noise.
        owners = (
            path[: 4 if "scenes" in path else 3 if path[0] == "cycles" else 2]
            for path in uses(scenario, list_name, name)
        )
        if places := list(dict.fromkeys(owners)):
            lines = [md(place(language(), path, scenario)) for path in places[:_USES_SHOWN]]
            if len(places) > _USES_SHOWN:
                lines.append(t("roster.and_more", count=len(places) - _USES_SHOWN))
            st.warning("\n- ".join([t("roster.delete_used"), *lines]))
            if any(path[0] == "abilities" for path in places):
                st.caption(t("roster.delete_called"))
        else:
            st.caption(t("roster.delete_unused"))
        fields.button(
            t("roster.delete_confirm", name=name),
            (list_name, index),
            lambda now, path: roster.removed(now, list_name, value_at(now, path).name),
            then=lambda: st.session_state.update({key: False}),
            key="roster.delete",
        )
