"""The parts of the Rulebook page."""

from collections.abc import Iterable
from functools import partial

import streamlit as st

from pages.ui import fields, session, widgets
from pages.ui.words import language, md, plain, t
from rules.plan.plans import Scenario
from rules.plan.rulings import BOOK_FIGURES, OPTIONS, OUR_FIGURES, PRESETS, READINGS, Rulings
from scenarios.reading.decoding import clean_line
from scenarios.text import rulebook
from scenarios.text.rulebook import Section, Source

_BADGES: dict[Source, tuple[str, str]] = {
    "book": ("gray", "terms.source.book"),
    "ours": ("blue", "terms.source.ours"),
    "house": ("orange", "settings.house"),
}


def _badge(source: Source) -> str:
    colour, key = _BADGES[source]
    return f":{colour}-badge[{t(key)}]"


def _use_preset(name: str, scenario: Scenario) -> Scenario:
    return scenario.but(rulings=rulebook.with_preset(scenario.rulings, name))


def draw_presets(rulings: Rulings, editable: bool) -> None:
    preset = rulebook.preset_of(rulings)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(t("settings.in_force", preset=t(f"rulings.preset.{preset}")), anchor=False)
        for name in PRESETS if editable else ():
            widgets.button(
                t("settings.use", preset=t(f"rulings.preset.{name}")),
                key=f"preset.{name}",
                help=t(f"rulings.preset_note.{name}"),
                disabled=name == preset,
                on_click=session.save,
                args=(partial(_use_preset, name),),
            )
    if preset == "custom":
        changes = "; ".join(_setting(name, rulings) for name in rulebook.changed_settings(rulings))
        st.caption(t("settings.differences", changes=changes))
    else:
        added = [
            t("settings.also", setting=_setting(name, rulings)) for name in OPTIONS if getattr(rulings, name)
        ]
        st.caption(" ".join([t(f"rulings.preset_note.{preset}"), *added]))


def _setting(name: str, rulings: Rulings) -> str:
    value = rulebook.setting_value(language(), name, getattr(rulings, name))
    return f"{rulebook.setting_name(language(), name)}: {value}"


def draw_reference(rulings: Rulings) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        search = st.text_input(
            t("shell.search"),
            key="rulebook.search",
            placeholder=plain("settings.search"),
            icon=":material/search:",
            label_visibility="collapsed",
            live=True,
            width=300,
        )
        st.markdown(
            f"{_badge('book')} {t('settings.book_means')} {_badge('ours')} {t('settings.ours_means')}"
        )
    wanted = clean_line(search).casefold()
    found = _matching(rulebook.sections(language(), rulings), wanted)
    added = _matching(rulebook.additions(language(), rulings).values(), wanted)
    if not (found or added):
        st.caption(t("shell.no_match"))
    with st.container(key="rulebook-text"):
        _draw_sections([*found, *added] if wanted else found)
        if not wanted:
            with st.expander(f"{t('settings.additions')} {_badge('ours')}"):
                _draw_sections(added)


def _matching(sections: Iterable[Section], wanted: str) -> list[str]:
    """Each section that has any, with its rules that hold the `wanted` text."""
    found = []
    for number, title, rules in sections:
        heading = f"{number} · {title}"
        lines = [
            f"- {_badge(rule.source)} {md(rule.text)}"
            for rule in rules
            if wanted in f"{heading} {rule.text}".casefold()
        ]
        if lines:
            found.append("\n".join([f"#### {md(heading)}", *lines]))
    return found


def _draw_sections(sections: list[str]) -> None:
    with st.grid(min_column_width=480, gap="medium"):
        for section in sections:
            st.markdown(section)


def draw_settings(rulings: Rulings, editable: bool) -> None:
    if editable:
        st.caption(t("settings.scope"))
    st.subheader(t("settings.readings"), anchor=False)
    with st.grid(min_column_width=360, border=True):
        for name in READINGS:
            with st.container(gap="xsmall"):
                _field(name, rulings, editable)
                st.caption(t(f"rulings.why.{name}"))
    for title, names in (("settings.our_figures", OUR_FIGURES), ("settings.book_figures", BOOK_FIGURES)):
        st.subheader(t(title), anchor=False)
        with st.grid(min_column_width=240):
            for name in names:
                _field(name, rulings, editable)
    st.subheader(t("settings.options"), anchor=False)
    for name in OPTIONS:
        with st.container(gap="xsmall"):
            _field(name, rulings, editable)
            st.caption(t(f"rulings.why.{name}"))


def _field(name: str, rulings: Rulings, editable: bool) -> None:
    value, spoken = getattr(rulings, name), language()
    label = f"{md(rulebook.setting_name(spoken, name))} {_badge(rulebook.setting_source(name, value))}"
    if not editable:
        st.markdown(f"{label}  \n**{md(rulebook.setting_value(spoken, name, value))}**")
    elif name in (*READINGS, *OPTIONS) and name != "snapshots_per_turn":
        fields.segments(
            label,
            ("rulings", name),
            READINGS.get(name, (False, True)),
            lambda each: md(rulebook.setting_value(spoken, name, each)),
        )
    else:
        fields.number(label, ("rulings", name))
