"""Controls that ask a question and change nothing in the scenario. They keep their values between pages."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from pages.ui import pickers
from pages.ui.shell import script
from pages.ui.words import md, plain, t
from rules.odds.trials import ally_names
from rules.plan.limits import MAX_STAT
from rules.plan.plans import Scenario
from rules.plan.sheets import Doll, Enemy

Value = TypeVar("Value", bound=Hashable)


def require(met: bool, message: str) -> None:
    """Otherwise the page ends here, pointing to the roster."""
    if not met:
        st.info(t(message))
        st.page_link(script("roster"), label=t("shell.page.roster"), icon=":material/arrow_forward:")
        st.stop()


def characters(scenario: Scenario) -> dict[str, Doll | Enemy]:
    """Everyone, under a key that survives edits to the others."""
    sheets: list[Doll | Enemy] = [*scenario.party, *scenario.enemies]
    return {character_key(sheet): sheet for sheet in sheets}


def allies(scenario: Scenario) -> dict[str, Enemy]:
    """The enemies that fight for the party somewhere, under keys of their own."""
    names = ally_names(scenario)
    return {f"ally:{sheet.name}": sheet for sheet in scenario.enemies if sheet.name in names}


def character_key(sheet: Doll | Enemy) -> str:
    return f"{'doll' if isinstance(sheet, Doll) else 'enemy'}:{sheet.name}"


def labels(sheets: Mapping[str, Doll | Enemy]) -> dict[str, str]:
    """Such as: Hana · Doll."""
    return {
        key: f"{sheet.name} · {plain('terms.people.' + key.partition(':')[0])}"
        for key, sheet in sheets.items()
    }


def opponents(scenario: Scenario, sheet: Doll | Enemy) -> dict[str, Doll | Enemy]:
    return {key: other for key, other in characters(scenario).items() if type(other) is not type(sheet)}


def choose(label: str, key: str, names: Mapping[Value, str], **options: Any) -> Value:
    """One of `names`, which are plain text, from a drop-down list."""
    return pickers.choose(st.selectbox, t(label), names, key=key, **options)


def segments(label: str, key: str, names: Mapping[Value, str], **options: Any) -> Value:
    """One of a few `names`, as a row of buttons."""
    shown = {value: md(name) for value, name in names.items()}
    return pickers.choose(st.segmented_control, t(label), shown, key=key, required=True, wrap=True, **options)


def whole(
    label: str, key: str, least: int = -MAX_STAT, most: int = MAX_STAT, start: int = 0, **options: Any
) -> int:
    return int(st.number_input(t(label), least, most, start, key=key, persist_state="session", **options))


def switch(label: str, key: str, start: bool = False, **options: Any) -> bool:
    return st.toggle(t(label), start, key=key, persist_state="session", **options)


def table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """The cells are Markdown."""
    st.markdown("\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)))
