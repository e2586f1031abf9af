"""Widgets bound to a value of the open scenario, named by its path:

    fields.number(t("terms.fight.distance"), ("cycles", 0, "small", "distance"))
    fields.choice(t("terms.fight.cover"), (*fight, "cover", "party"), COVERS, named("terms.cover"))

Each shows the stored value, takes its limits from the model, and saves only when the viewer changes it.
So a stale tab never writes back what it merely displayed. Every field also takes:

- `change=lambda scenario, value: ...`, to do more than store the value at the path (a rename, say);
- `key=`, by default the path joined with dots, as in `cycles.0.small.distance`;
- any other keyword of the Streamlit widget, such as `help`, `width` or `disabled`.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import streamlit as st
from pydantic import BaseModel

from pages.ui import session
from rules.plans import Scenario
from rules.problems import Path
from scenarios.exchange.decoding import clean_line, clean_text
from scenarios.paths import value_at, with_value
from scenarios.storage.database import StaleWrite

Change = Callable[[Scenario, Any], Scenario]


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
    if optional:
        options["value"] = None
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


def bind(
    widget: Callable[..., object],
    label: str,
    path: Path,
    shown: object,
    *,
    read: Callable[[Any], object] = lambda entered: entered,
    change: Change | None = None,
    key: str | None = None,
    **options: Any,
) -> None:
    """Binds any other widget: it shows `shown`; an entry goes through `read` to `path` or `change`."""
    state_key = key or ".".join(map(str, path))
    drawn = session.scenario()

    def apply(newest: Scenario) -> Scenario:
        if _has_shifted(drawn, newest, path):
            raise StaleWrite
        value = read(st.session_state[state_key])
        return change(newest, value) if change else with_value(newest, path, value)

    st.session_state[state_key] = shown
    widget(label, key=state_key, on_change=session.save, args=(apply,), **options)


# Streamlit takes None to mean that nothing is selected, so as an option it needs a stand-in.
NONE = "\0"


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
    bind(
        widget,
        label,
        path,
        NONE if value is None else value,
        options=list(names),
        format_func=lambda each: names.get(each, each),
        read=lambda picked: None if picked == NONE else picked,
        **options,
    )


def _value(path: Path) -> Any:
    return value_at(session.scenario(), path)


def _has_shifted(drawn: Scenario, newest: Scenario, path: Path) -> bool:
    """Whether an index on the path has come to stand for something else. A rename in place is no shift."""
    for depth, index in enumerate(path):
        if isinstance(index, int):
            before, after = (
                [getattr(item, "name", getattr(item, "title", None)) for item in value_at(each, path[:depth])]
                for each in (drawn, newest)
            )
            if before[index] != after[index] and (len(before) != len(after) or before[index] in after):
                return True
    return False


@cache
def _schema(model: type[BaseModel]) -> dict[str, Any]:
    return model.model_json_schema()


def _limits(path: Path) -> tuple[dict[str, Any], bool]:
    """The JSON Schema of the value at `path`, and whether it may be None."""
    schema = _schema(_value(path[:-1]).__class__)["properties"][path[-1]]
    kinds = schema.get("anyOf", [schema])
    return kinds[0], {"type": "null"} in kinds
