"""Choices from a list that never depend on their labels.

The browser knows an option only by its label. So no two labels here are equal, and one that comes back
after a rename or a change of language still means the option that it was drawn for.

    size = pickers.choose(st.selectbox, t("..."), {"small": "Small", "large": "Large"}, key="size")
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, TypeVar

import streamlit as st

from pages.ui import widgets

_Value = TypeVar("_Value", bound=Hashable)
_Held = TypeVar("_Held")
# How many labels of earlier screens a picker still understands.
_REMEMBERED = 200


def distinct(names: Mapping[_Value, str]) -> dict[_Value, str]:
    """The second "Warden" becomes "Warden (2)"."""
    labels: dict[str, _Value] = {}
    for value, name in names.items():
        tries = (name if number == 1 else f"{name} ({number})" for number in count(1))
        labels[next(label for label in tries if label not in labels)] = value
    return {value: label for label, value in labels.items()}


def pick(
    widget: Callable[..., object],
    label: str,
    names: Mapping[_Value, str],
    chosen: _Value | list[_Value] | None,
    *,
    key: str,
    on_pick: Callable[[Any], object],
    **options: Any,
) -> None:
    """Shows `chosen`, a list if the widget takes several, and calls `on_pick` with the viewer's choice.

    `widget` is a select box, a radio, a multiselect, pills or a segmented control. `names` has the label of
    each option. `thing` and `owner` go to `widgets.entry`, and other keywords to the widget.
    """
    labels = distinct(names)
    earlier = list(st.session_state.get(f"{key}.labels", {}).items())[-_REMEMBERED:]
    meanings = dict(earlier) | {text: value for value, text in labels.items()}
    st.session_state[f"{key}.labels"] = meanings

    def meant(sent: Any) -> Any:
        if isinstance(sent, list):
            return [value for each in sent if (value := meanings.get(each, each)) in labels]
        if sent is not None and sent not in labels and (sent := meanings[sent]) not in labels:
            raise LookupError(sent)
        return sent

    widgets.entry(
        widget,
        label,
        key=key,
        shown=chosen,
        on_entry=on_pick,
        read=meant,
        push=True,
        options=list(labels),
        format_func=lambda value: labels.get(value, value),
        **options,
    )


def choose(
    widget: Callable[..., object],
    label: str,
    names: Mapping[_Value, str],
    *,
    key: str,
    start: _Value | None = None,
    on_pick: Callable[[], object] | None = None,
    **options: Any,
) -> _Value:
    """One of `names`, kept in this tab from page to page. At first it is `start`, or else the first."""
    kept: _Value | None = st.session_state.get(_chosen(key))
    chosen = next(value for value in (kept, start, *names) if value is not None and value in names)

    def keep(value: _Value | None) -> None:
        if value is not None:
            set_chosen(key, value)
            if on_pick:
                on_pick()

    pick(widget, label, names, chosen, key=key, on_pick=keep, **options)
    return chosen


def choose_several(
    widget: Callable[..., object],
    label: str,
    names: Mapping[_Value, str],
    *,
    key: str,
    start: Sequence[_Value] = (),
    **options: Any,
) -> list[_Value]:
    """Any of `names`, kept in this tab from page to page."""
    chosen = [value for value in st.session_state.get(_chosen(key), start) if value in names]
    pick(widget, label, names, chosen, key=key, on_pick=partial(set_chosen, key), **options)
    return chosen


def choice_now(key: str, start: _Held) -> _Held:
    """From a callback: the viewer's choice as it is now, or `start` if they have made none."""
    held: _Held = st.session_state.get(_chosen(key), start)
    return held


def set_chosen(key: str, value: object) -> None:
    """From a callback: makes the choice of `choose` or `choose_several` for the viewer."""
    st.session_state[_chosen(key)] = value


def _chosen(key: str) -> str:
    return f"{key}.chosen"
