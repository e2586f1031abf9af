"""Widgets bound to a value of the open scenario, named by its path:

    fields.number(t("terms.fight.distance"), ("cycles", 0, "small", "distance"))
    fields.choice(t("terms.fight.cover"), (*fight, "cover", "party"), COVERS, named("terms.cover"))

Each shows the stored value, takes its limits from the model, and saves only what the viewer enters. It
belongs to the thing that was at its path when it was drawn, and finds that thing again after it has moved
(see `widgets`). Every field also takes:

- `change=lambda scenario, path, value: ...`, to do more than store the value at the path (a rename, say);
- `key=`, by default the path joined with dots, as in `cycles.0.small.distance`;
- any other keyword of the Streamlit widget, such as `help`, `width` or `disabled`.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from typing import Any

import streamlit as st
from pydantic import BaseModel

from pages.ui import pickers, session, things, widgets
from rules.plan.plans import Scenario
from rules.plan.problems import Path
from scenarios.editing.paths import value_at, with_value
from scenarios.reading.decoding import clean_line, clean_text

# Takes the newest scenario, the path that the field's thing has in it, and the value.
Change = Callable[[Scenario, Path, Any], Scenario]

# Streamlit takes None to mean that nothing is selected, so as an option it needs a stand-in.
NONE = "\0"


def number(label: str, path: Path, **options: Any) -> None:
    """A number. An optional one may be left empty; `placeholder` can say what that means."""
    limits, optional = _limits(path)
    kind = int if limits["type"] == "integer" else float
    least = limits["minimum"] if "minimum" in limits else limits["exclusiveMinimum"] + 0.5
    options = {"min_value": least, "max_value": limits["maximum"], "step": 1, **options}
    for name in ("min_value", "max_value", "step"):
        options[name] = kind(options[name])
    value = _value(path)
    if value is not None:
        value = kind(value)
        # A file may hold a value outside the range that the page offers.
        options.update(min_value=min(options["min_value"], value), max_value=max(options["max_value"], value))
    if kind is float:
        options.setdefault("format", "%g")
    if optional:  # only a box with no default can be emptied
        options.update(value=None, push=True)
    bind(st.number_input, label, path, value, **options)


def text(label: str, path: Path, **options: Any) -> None:
    """One line of text."""
    most = _limits(path)[0].get("maxLength")
    bind(st.text_input, label, path, str(_value(path)), read=clean_line, max_chars=most, **options)


def notes(label: str, path: Path, **options: Any) -> None:
    """Several lines of text."""
    most = _limits(path)[0]["maxLength"]
    bind(st.text_area, label, path, _value(path), read=clean_text, max_chars=most, **options)


def toggle(label: str, path: Path, **options: Any) -> None:
    bind(st.toggle, label, path, _value(path), **options)


def choice(
    label: str, path: Path, values: Sequence[Any], name: Callable[[Any], str] = str, **options: Any
) -> None:
    """One of `values`, in a drop-down list. `name` gives plain text. None may be one of the values."""
    _one_of(st.selectbox, label, path, values, name, options)


def segments(
    label: str, path: Path, values: Sequence[Any], name: Callable[[Any], str] = str, **options: Any
) -> None:
    """One of a few `values`, as a row of buttons. `name` gives Markdown. None may be one of the values."""
    _one_of(st.segmented_control, label, path, values, name, {"required": True, **options})


def one_of(
    widget: Callable[..., object],
    label: str,
    path: Path,
    shown: Hashable,
    names: Mapping[Any, str],
    **options: Any,
) -> None:
    """A select box or a segmented control with the options `names`, among which is `shown`."""
    default = {"index": list(names).index(shown)} if widget is st.selectbox else {"default": shown}
    _bind(widget, label, path, shown, **_labelled(names), **default, **options)


def several_of(
    widget: Callable[..., object],
    label: str,
    path: Path,
    shown: list[Any],
    names: Mapping[Any, str],
    **options: Any,
) -> None:
    """A multiselect or pills with the options `names`."""
    _bind(widget, label, path, shown, **_labelled(names), default=shown, **options)


def bind(widget: Callable[..., object], label: str, path: Path, shown: object, **options: Any) -> None:
    """Any other widget that takes a `value`. An entry goes through `read=` to the path or to `change=`."""
    _bind(widget, label, path, shown, **{"value": shown, **options})


def button(
    label: str,
    path: Path,
    change: Callable[[Scenario, Path], Scenario],
    *,
    key: str,
    then: Callable[[], object] = lambda: None,
    **options: Any,
) -> None:
    """Makes one edit to the thing at `path`, however fast it is clicked. `then` runs if that was saved."""
    thing = things.at(path)
    widgets.button(label, key=key, thing=thing, on_click=lambda: thing.edit(change) and then(), **options)


def _bind(
    widget: Callable[..., object],
    label: str,
    path: Path,
    shown: object,
    *,
    read: Callable[[Any], object] = lambda entered: entered,
    change: Change = with_value,
    key: str | None = None,
    **options: Any,
) -> None:
    thing = things.at(path)

    def save(entered: object) -> None:
        thing.edit(lambda newest, place: change(newest, place, read(entered)))

    key = key or ".".join(map(str, path))
    widgets.entry(widget, label, key=key, shown=shown, on_entry=save, thing=thing, **options)


def _labelled(names: Mapping[Any, str]) -> dict[str, Any]:
    """The browser knows an option by its label, so other labels need another widget."""
    labels = pickers.distinct(names)
    return {
        "options": list(labels),
        "format_func": lambda value: labels.get(value, value),
        "owner": tuple(labels.items()),
    }


def _one_of(
    widget: Callable[..., object],
    label: str,
    path: Path,
    values: Sequence[Any],
    name: Callable[[Any], str],
    options: dict[str, Any],
) -> None:
    value = _value(path)
    names = {NONE if each is None else each: name(each) for each in (*values, value)}
    shown = NONE if value is None else value
    one_of(widget, label, path, shown, names, read=lambda it: None if it == NONE else it, **options)


def _value(path: Path) -> Any:
    return value_at(session.scenario(), path)


@cache
def _schema(model: type[BaseModel]) -> dict[str, Any]:
    return model.model_json_schema()


def _limits(path: Path) -> tuple[dict[str, Any], bool]:
    """The JSON Schema of the value at `path`, and whether it may be None."""
    schema = _schema(_value(path[:-1]).__class__)["properties"][path[-1]]
    kinds = schema.get("anyOf", [schema])
    return kinds[0], {"type": "null"} in kinds
