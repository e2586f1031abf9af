"""What the four lists share: choosing an entry, and adding, renaming, duplicating and deleting one."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.ui import fields, listing, session, shell
from pages.ui.roster.summaries import summary
from pages.ui.words import language, md, named, plain, t
from rules.limits import MAX_DOLLS
from rules.plans import Scenario
from rules.references import ListName, names, rename, uses
from rules.sheets import Doll, Enemy, Gear, Weapon
from scenarios import roster, starter
from scenarios.text.problems import place

Editor = Callable[[Scenario, int], None]

_BLANKS: dict[ListName, Callable[..., roster.Entry]] = {
    "party": Doll,
    "enemies": Enemy,
    "weapons": partial(Weapon, kind="assault", range=roster.USUAL_RANGE["assault"]),
    "gear": Gear,
}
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
        index = _choose(scenario, list_name)
        if list_name == "party":
            st.page_link(shell.script("plan"), label=t("roster.to_plan"), icon=":material/arrow_forward:")
    with sheet:
        editor(scenario, index)


def _chosen_key(list_name: ListName) -> str:
    return f"roster.chosen.{session.stored().id}.{list_name}"


def _choose(scenario: Scenario, list_name: ListName) -> int:
    """The chosen entry stays open while the search or the page leaves it out of view."""
    listed, key, chosen_key = names(scenario, list_name), f"roster.{list_name}", _chosen_key(list_name)
    chosen: int = min(st.session_state.get(chosen_key, 0), len(listed) - 1)
    shown = listing.narrowed(range(len(listed)), listed.__getitem__, key=key, most=_ROWS)

    def choose() -> None:
        if st.session_state[key] is not None:
            st.session_state[chosen_key] = st.session_state[key]

    if shown:
        st.session_state[key] = chosen if chosen in shown else None
        st.radio(
            t(f"roster.list.{list_name}"),
            shown,
            format_func=lambda index: f"**{md(listed[index])}**",
            captions=[summary(scenario, list_name, index) for index in shown],
            key=key,
            on_change=choose,
            label_visibility="collapsed",
            width="stretch",
        )
    return chosen


def _add(list_name: ListName, change: Callable[[Scenario], Scenario]) -> None:
    """Makes an edit that lengthens a list, and chooses the first of the new entries."""
    before = len(getattr(session.scenario(), list_name))
    if session.edit(change):
        st.session_state[_chosen_key(list_name)] = before


def _adding(scenario: Scenario, list_name: ListName) -> None:
    blank, spoken = _BLANKS[list_name](name=plain(f"roster.new.{list_name}")), language()
    full = list_name == "party" and len(scenario.party) >= MAX_DOLLS
    with st.container(horizontal=True, gap="xsmall"):
        if list_name == "party" and not scenario.party:
            st.button(
                t("roster.ready_party"),
                key="roster.ready_party",
                icon=":material/groups:",
                type="primary",
                on_click=_add,
                # The check makes a double click harmless.
                args=("party", lambda now: now if now.party else starter.with_ready_party(now, spoken)),
            )
        st.button(
            t(f"roster.new.{list_name}"),
            key=f"roster.new.{list_name}",
            icon=":material/add:",
            disabled=full,
            on_click=_add,
            args=(list_name, lambda now: roster.added(now, list_name, blank)),
        )
        if list_name == "party":
            key = "roster.ready_doll"
            st.menu_button(
                t("roster.ready_doll"),
                starter.ROLES,
                format_func=named("roster.role"),
                key=key,
                disabled=full,
                on_click=_add,
                args=("party", lambda now: starter.with_ready_doll(now, spoken, st.session_state[key])),
            )


def heading(
    scenario: Scenario, list_name: ListName, index: int, extra: Callable[[], None] | None = None
) -> None:
    """The entry's name, then whatever `extra` draws, then duplicate and delete."""
    entry = getattr(scenario, list_name)[index]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        fields.text(
            t("roster.name"),
            (list_name, index, "name"),
            change=lambda now, name: rename(now, list_name, names(now, list_name)[index], name),
            width=260,
        )
        if extra:
            extra()
        if getattr(entry, "ours", False):
            st.badge(t("roster.ours"), help=t("roster.ours_help"))
        st.space("stretch")
        st.button(
            t("roster.duplicate"),
            key="roster.duplicate",
            icon=":material/content_copy:",
            type="tertiary",
            on_click=_add,
            args=(list_name, lambda now: roster.duplicated(now, list_name, names(now, list_name)[index])),
        )
        _deleting(scenario, list_name, entry.name)


def _deleting(scenario: Scenario, list_name: ListName, name: str) -> None:
    # Keyed by name, so that it closes once that entry is gone.
    key = f"roster.deleting.{list_name}.{name}"
    with st.popover(t("roster.delete"), key=key, icon=":material/delete:", type="tertiary"):
        # As far as the carrier or the fight: the slot within it would only be noise.
        owners = (path[: 3 if path[0] == "cycles" else 2] for path in uses(scenario, list_name, name))
        if places := list(dict.fromkeys(owners)):
            lines = [md(place(language(), path, scenario)) for path in places[:_USES_SHOWN]]
            if len(places) > _USES_SHOWN:
                lines.append(t("roster.and_more", count=len(places) - _USES_SHOWN))
            st.warning("\n- ".join([t("roster.delete_used"), *lines]))
        else:
            st.caption(t("roster.delete_unused"))
        st.button(
            t("roster.delete_confirm", name=name),
            key="roster.delete",
            on_click=session.save,
            args=(lambda now: roster.removed(now, list_name, name),),
        )
