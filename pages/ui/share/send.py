"""The open scenario as a file, as a copy for players and as a code."""

from functools import lru_cache

import streamlit as st

from pages.ui.words import plain, t
from rules.plans import Scenario
from scenarios.exchange.code import write_code
from scenarios.exchange.players_copy import for_players
from scenarios.exchange.refusal import MAX_BYTES, MAX_MEGABYTES
from scenarios.file import file_name, write_scenario

# The longest message of the chats that groups use most.
_CHAT_LIMIT = 2_000


@lru_cache(maxsize=4)
def _forms(scenario: Scenario) -> tuple[bytes, str]:
    return write_scenario(scenario), write_code(scenario)


def draw(scenario: Scenario) -> None:
    whole, players = st.columns(2)
    with whole:
        _offer("whole", scenario, scenario.title)
    with players:
        _offer("players", for_players(scenario), plain("send.players.file", title=scenario.title))


def _offer(kind: str, scenario: Scenario, title: str) -> None:
    data, code = _forms(scenario)
    with st.container(border=True, height="stretch"):
        st.subheader(t(f"send.{kind}.title"), anchor=False)
        st.markdown(t(f"send.{kind}.about"))
        if len(data) > MAX_BYTES:
            st.warning(t("send.too_large", most=MAX_MEGABYTES))
        st.download_button(
            t(f"send.{kind}.download"),
            data,
            file_name(title, "json"),
            "application/json",
            key=f"share.send.{kind}",
            on_click="ignore",
            icon=":material/download:",
            type="primary" if kind == "whole" else "secondary",
        )
        st.markdown(t("send.code"))
        st.code(code, language=None, wrap_lines=True, height=130)
        st.caption(t("send.long" if len(code) > _CHAT_LIMIT else "send.short", length=len(code)))
