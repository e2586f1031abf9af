"""The viewer's language, and text that is safe to draw.

Nearly every Streamlit label is Markdown: give it `t(...)`, and `md(...)` for anything a user wrote.
Select box options, placeholders, `st.text` and dataframes are plain: give them `plain(...)`.
"""

import re
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta, timezone
from typing import SupportsFloat

import streamlit as st

from rules.plan.plans import Scenario
from rules.plan.problems import Problem
from scenarios.text import rolls
from scenarios.text.catalogue import LANGUAGES, Language, say
from scenarios.text.problems import cause, describe

_NAMES: dict[Language, str] = {"en": "EN", "ko": "한국어"}
_CHOSEN = "words.chosen"
_SWITCHED = "words.switched"
_SWITCH = "language"
_COOKIE = "everwinter_language"

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# What a backslash does not disarm: links, `:codes:`, and arrows and dashes that Streamlit prettifies.
_LIVE_PAIR = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])", re.IGNORECASE)


class Markdown(str):
    """Text that is Markdown already. `md` and `t` leave it as it is, so their results can be nested."""


def language() -> Language:
    """`?lang=` or the switch, else the switch's last use in this browser, else the browser's language."""
    return language_of(
        st.session_state.get(_CHOSEN) or st.context.cookies.get(_COOKIE) or st.context.locale or ""
    )


def language_of(locale: str) -> Language:
    return "ko" if locale.lower().partition("-")[0] == "ko" else "en"


def follow_address() -> None:
    """Takes `?lang=` as this tab's choice."""
    if (asked := st.query_params.get("lang")) in LANGUAGES:
        st.session_state[_CHOSEN] = asked


def switch() -> None:
    """Draws the language switch."""

    def choose() -> None:
        st.session_state[_CHOSEN] = st.query_params["lang"] = st.session_state[_SWITCH]
        st.session_state[_SWITCHED] = True

    st.session_state[_SWITCH] = language()
    st.segmented_control(
        "Language · 언어",
        LANGUAGES,
        format_func=_NAMES.__getitem__,
        required=True,
        key=_SWITCH,
        on_change=choose,
        label_visibility="collapsed",
        size="small",
    )
    _tell_browser()


def _tell_browser() -> None:
    """Marks the page's language, and keeps a choice in the address, which a page change clears.

    `st.query_params` would add a history entry each time, and so trap the Back button.
    """
    script = f'document.documentElement.lang = "{language()}";'
    if _CHOSEN in st.session_state:
        script += f"""const address = new URL(location);
            address.searchParams.set("lang", "{language()}");
            history.replaceState(history.state, "", address);"""
    if _SWITCHED in st.session_state:
        script += f"""document.cookie = "{_COOKIE}={language()}; path=/; max-age=31536000; samesite=lax"
            + (location.protocol === "https:" ? "; secure" : "");"""
    page = hash(st.context.url)  # a script runs again only when its text changes
    st.html(f"<script>/* {page} */ {{ {script} }}</script>", unsafe_allow_javascript=True, width="content")


def md(text: object) -> Markdown:
    """Markdown that shows `text` exactly, line breaks included."""
    if isinstance(text, Markdown):
        return text
    escaped = _PUNCTUATION.sub(r"\\\g<0>", _LIVE_PAIR.sub("\u2060", str(text)))
    return Markdown("  \n".join(line.strip() for line in escaped.splitlines()))


def plain(key: str, /, **values: object) -> str:
    """The catalogue's text in the viewer's language, as plain text."""
    return say(language(), key, **values)


def t(key: str, /, **values: object) -> Markdown:
    """The catalogue's text as Markdown. Values are escaped; the text itself may use `**bold**`."""
    safe = {name: value if isinstance(value, int | float) else md(value) for name, value in values.items()}
    # Korean writes ranges as 1~3, and two of those would strike out what lies between.
    return Markdown(re.sub(r"(?<!\\)~", r"\\~", plain(key, **safe)))


def named(prefix: str) -> Callable[[object], str]:
    """A `format_func` for codes: `named("terms.cover")` shows `light` as the text of `terms.cover.light`."""
    spoken = language()  # Streamlit may call a format_func when no script is running
    return lambda code: say(spoken, f"{prefix}.{code}")


def whole_percent(chance: SupportsFloat) -> str:
    """In whole percent, for a glance at the table."""
    return rolls.percent(chance, digits=0)


def zone() -> timezone:
    """The viewer's."""
    return timezone(timedelta(minutes=-(st.context.timezone_offset or 0)))


def moment(seconds: float) -> str:
    """A time since the epoch, by the viewer's clock."""
    return f"{datetime.fromtimestamp(seconds, zone()):%Y-%m-%d %H:%M}"


def show_problems(
    problems: Iterable[Problem],
    box: Callable[[str], object] = st.warning,
    *,
    scenario: Scenario | None = None,
    places: bool = True,
) -> None:
    """Lists problems in one `box`, such as `st.error`; draws nothing if there are none.

    Each line starts with its place, by name if `scenario` is given. Without `places`, the causes alone.
    """
    lines = [
        md(describe(language(), one, scenario) if places else cause(language(), one)) for one in problems
    ]
    if lines:
        box(lines[0] if len(lines) == 1 else "\n".join(f"- {line}" for line in lines))
