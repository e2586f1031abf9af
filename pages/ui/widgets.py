"""Widgets that a quick hand cannot fool.

With every click the browser sends the value of each widget on its screen, and that screen may be out of
date. So a widget here stands for one thing, and knows what the browser has in it. Once it would stand for
something else, or its value has been changed from elsewhere, a widget with a new key takes its place, and
whatever the old one still sends is dropped. A button is replaced in the same way once it has been pressed.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from pages.ui import reruns
from pages.ui.things import Thing

reruns.install()

_LIVE = "widgets.live"
_PRESSED = object()
_SCRIPTS = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("guard.js", "clipboard.js"))


@dataclass(slots=True)
class _Widget:
    serial: int
    thing: Thing | None
    owner: Hashable
    held: object
    act: Callable[..., object]
    read: Callable[[Any], object]


def guard() -> None:
    """Sends the browser its part of the work, and a way to copy on plain HTTP. The shell calls it."""
    st.html(f"<script>{_SCRIPTS}</script>", unsafe_allow_javascript=True, width="content")


def entry(
    widget: Callable[..., object],
    label: str,
    *,
    key: str,
    shown: object,
    on_entry: Callable[[Any], object],
    thing: Thing | None = None,
    owner: Hashable = None,
    read: Callable[[Any], object] = lambda sent: sent,
    push: bool = False,
    **options: Any,
) -> None:
    """Draws a widget that holds `shown`, and calls `on_entry` with a value that the viewer enters.

    It stands for `thing` and for `owner`, which may be anything. `read` makes a value of what the browser
    sent, or raises `LookupError`. Give the widget `shown` as its default too, or else `push` it: that sends
    it to the browser on every run, and so may overwrite for a moment what is being entered.
    """
    serial = _claim(key, thing, owner, shown, on_entry, read)
    if push:
        st.session_state[_key(key, serial)] = shown
    widget(label, key=_key(key, serial), on_change=_entered, args=(key, serial), **options)


def button(
    label: str,
    *,
    key: str,
    on_click: Callable[..., object],
    args: tuple[object, ...] = (),
    thing: Thing | None = None,
    owner: Hashable = None,
    widget: Callable[..., object] = st.button,
    **options: Any,
) -> None:
    """A button that acts once, however often it is pressed before the screen has been redrawn."""
    serial = _claim(key, thing, owner, None, lambda: on_click(*args), lambda sent: sent)
    widget(label, key=_key(key, serial), on_click=_pressed, args=(key, serial), **options)


def sent_by(key: str) -> Any:
    """In a button's callback: what came with the press, such as the option chosen from a menu."""
    return st.session_state[_key(key, _live()[key].serial)]


def _live() -> dict[str, _Widget]:
    live: dict[str, _Widget] = st.session_state.setdefault(_LIVE, {})
    return live


def _key(name: str, serial: int) -> str:
    return f"{name}~{serial}" if serial else name


def _claim(
    name: str,
    thing: Thing | None,
    owner: Hashable,
    shown: object,
    act: Callable[..., object],
    read: Callable[[Any], object],
) -> int:
    """The serial number of the widget to draw under this name."""
    live, serial = _live(), 0
    if old := live.get(name):
        same_thing = (old.thing and old.thing.place()) == (thing and thing.path)
        serial = old.serial + (not (same_thing and old.owner == owner and _same(old.held, shown)))
    live[name] = _Widget(serial, thing, owner, shown, act, read)
    return serial


def _same(one: object, other: object) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        return set(one) == set(other)  # ticks have no order
    return one == other


def _entered(name: str, serial: int) -> None:
    widget = _live().get(name)
    if widget is None or widget.serial != serial:
        return
    try:
        value = widget.read(st.session_state[_key(name, serial)])
    except LookupError:
        return
    if not _same(value, widget.held):
        widget.held = value
        widget.act(value)


def _pressed(name: str, serial: int) -> None:
    widget = _live().get(name)
    if widget is not None and widget.serial == serial and widget.held is not _PRESSED:
        widget.held = _PRESSED
        widget.act()
