"""The open scenario as a file, as a copy for players and as a code."""

from functools import lru_cache

import streamlit as st

from pages.ui import pickers, session
from pages.ui.share import download
from pages.ui.share.intake import show_missing
from pages.ui.words import md, plain, t
from rules.plan.pictures import picture_names
from rules.plan.plans import Scenario
from scenarios.exchange import bundle
from scenarios.exchange.code import write_code
from scenarios.exchange.players_copy import Item, for_players, withheld
from scenarios.file import version_of, write_scenario
from scenarios.reading.bad_file import MAX_BYTES, MAX_MEGABYTES

# The longest message of the chats that groups use most.
_CHAT_LIMIT = 2_000


@lru_cache(maxsize=4)
def _forms(scenario: Scenario) -> tuple[int, str, int]:
    return len(write_scenario(scenario)), write_code(scenario), version_of(scenario)


def draw(scenario: Scenario) -> None:
    whole, players = st.columns(2)
    with whole, st.container(border=True, height="stretch"):
        _introduce("whole")
        _offer("whole", scenario, scenario.title)
    with players, st.container(border=True, height="stretch"):
        _introduce("players")
        copy = for_players(scenario, _ticked(scenario))
        _offer("players", copy, plain("send.players.file", title=scenario.title))


def _introduce(kind: str) -> None:
    st.subheader(t(f"send.{kind}.title"), anchor=False)
    st.markdown(t(f"send.{kind}.about"))


def _ticked(scenario: Scenario) -> list[Item]:
    """The withheld items that the GM wants the players to have."""
    items = {f"{list_name}:{name}": (list_name, name) for list_name, name in withheld(scenario)}
    if not items:
        return []
    with st.expander(t("send.players.withheld", count=len(items))):
        ticked = pickers.choose_several(
            st.pills,
            t("send.players.tick"),
            {key: md(name) for key, (_, name) in items.items()},
            key=f"share.send.items.{session.stored().id}",
            selection_mode="multi",
            wrap=True,
        )
    return [items[key] for key in ticked]


def _offer(kind: str, scenario: Scenario, title: str) -> None:
    size, code, version = _forms(scenario)
    pictures, names = session.library().pictures, picture_names(scenario)
    if size > MAX_BYTES:
        st.warning(t("send.too_large", most=MAX_MEGABYTES))
    if size + pictures.size_of(names) > bundle.MAX_BYTES:
        st.warning(t("pictures.too_large", most=bundle.MAX_MEGABYTES))
    style = "primary" if kind == "whole" else "secondary"
    download.button(t(f"send.{kind}.download"), scenario, title, key=f"share.send.{kind}", type=style)
    if held := pictures.held(names):
        st.caption(t("pictures.in_zip", count=len(held)))
    show_missing(bundle.Bundle(scenario))
    st.markdown(t("send.code"))
    st.code(code, language=None, wrap_lines=True, height=130)
    st.caption(t("send.long" if len(code) > _CHAT_LIMIT else "send.short", length=len(code)))
    if names:
        st.caption(t("pictures.not_in_code"))
    if version > 1:
        st.caption(f":material/update: {t('send.needs_update')}")
