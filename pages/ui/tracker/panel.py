"""Draws a template as one element, and hands what its controls send to `messages`.

A row of widgets for each fighter would take seconds to draw in a large fight, and could not queue keys.
"""

import html
import json
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path

import streamlit as st
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from pages.ui.tracker import abilities, messages
from pages.ui.tracker.several import toggled
from pages.ui.tracker.view import View
from pages.ui.words import language, whole_percent
from rules.core import codes
from rules.core.dice import accepts
from rules.odds.branching import chance
from rules.referee.state import Phase
from scenarios.playing.selection import Selection
from scenarios.storage.journal import Saved
from scenarios.text import narration, rolls
from scenarios.text.catalogue import Language, say

_FOLDER = Path(__file__).parent
_ANSWERED = "tracker.answered"
_STYLE = "".join((_FOLDER / name).read_text(encoding="utf-8") for name in ("panel.css", "stage.css"))
_kit = st.components.v2.component("tracker_kit", js=(_FOLDER / "panel.js").read_text(encoding="utf-8"))
_component = st.components.v2.component(
    "tracker_panel", js=(_FOLDER / "place.js").read_text(encoding="utf-8")
)


@lru_cache(maxsize=2048, typed=True)
def _sends(ask: str, /, **values: object) -> Markup:
    """The attribute that makes a button, a field or a form send a message. Its values must be hashable."""
    return Markup(f'data-send="{html.escape(json.dumps([ask, values]))}"')


@cache
def _templates(spoken: Language) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    worded = (rolls.needs, rolls.faces, rolls.modifier_list, narration.why_not, narration.weapon_name)
    templates.globals.update(
        {function.__name__: partial(function, spoken) for function in worded},
        t=lru_cache(maxsize=1024, typed=True)(partial(say, spoken)),
        sends=_sends,
        plays=lambda do, **values: _sends("play", do=do, **values),
        selects=partial(_sends, "select"),
        chance=lambda check: whole_percent(chance(check)),
        whole_percent=whole_percent,
        accepts=accepts,
        toggled=toggled,
        fired=abilities.fired,
        signed=rolls.signed,
        figure=narration.figure,
        Phase=Phase,
        **{
            name: getattr(codes, name)
            for name in ("Act", "Choice", "Cover", "Goal", "Outcome", "Roll", "Side", "Status")
        },
        NOBODY=codes.NOBODY,
        UNSET=codes.UNSET,
    )
    templates.filters["word"] = lambda code: code.name.lower()
    return templates


def fill(view: View, **more: object) -> str:
    return _templates(language()).get_template(f"{view.template}.html").render(**more, **vars(view))


def render(view: View, saved: Saved, picked: Selection | None = None) -> str:
    """Its template also gets `state`, `battle`, `fighters` and `on_map`, and one of the desk's `picked`."""
    battle = saved.state.battle
    on_map = battle.set_up.layout == codes.Layout.MAP
    return fill(
        view, state=saved.state, battle=battle, fighters=battle.fighters, on_map=on_map, picked=picked
    )


def mount_kit() -> None:
    """The panels' code and style. Mount it outside their fragment, so that no click sends it again."""
    _kit(key="tracker-kit", data=_STYLE)


def mount(place: str, markup: str, saved: Saved) -> None:
    """`place` is bar, order, desk or log."""
    mount_panel(place, markup, saved.mark, messages.receive)


def mount_hint(text: str, seen: object) -> None:
    """It shows nothing itself. The browser puts `text` on the desk, and reruns its fragment for the next."""
    _component(
        key="tracker-hint", data={"place": "hint", "html": text, "seen": seen}, on_message_change=lambda: None
    )


def mount_panel(place: str, markup: str, seen: object, on_message: Callable[[object], None]) -> None:
    """Each message comes with `seen`, the mark of what was drawn."""
    key = f"tracker-{place}"

    def receive() -> None:
        if (sent := st.session_state[key].get("message")) is not None:
            # Also when it is refused: the browser holds back the next message until this one is answered.
            st.session_state[_ANSWERED] = sent.get("id") if isinstance(sent, dict) else None
            on_message(sent)

    data = {"place": place, "html": markup, "seen": seen, "answered": st.session_state.get(_ANSWERED)}
    _component(key=key, data=data, on_message_change=receive)
