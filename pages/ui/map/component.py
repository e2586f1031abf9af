"""Shows a `Drawing`, and reports what the viewer does to it. The browser knows no rule: it only asks."""

import json
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Literal
from xml.etree.ElementTree import Element

import streamlit as st
from pydantic import Field, ValidationError

from pages.ui.words import plain
from rules.maps.board import Board
from rules.plan.model import Model
from rules.plan.walls import MAX_SEGMENTS
from scenarios.handouts.map_svg import STYLE, Drawing

_log = logging.getLogger(__name__)
_FOLDER = Path(__file__).parent
_component = st.components.v2.component(
    "battle_map",
    css=STYLE + (_FOLDER / "map.css").read_text(encoding="utf-8"),
    js="".join(
        (_FOLDER / f"{name}.js").read_text("utf-8") for name in ("shapes", "viewport", "sketch", "map")
    ),
)


class Gesture(Model):
    """A `drop` ends with the token's centre or the piece's box where it was let go. A `draw` is a new box.

    A `trace` is a new line through `points`. A wall's `point` is the one of `points` that it was drawn at.
    """

    kind: Literal["pick", "drop", "draw", "trace", "delete"]
    thing: Literal["token", "piece", "zone", "wall", "point"] = "piece"
    id: Annotated[int, Field(ge=0)] = 0
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    points: Annotated[tuple[tuple[float, float], ...], Field(max_length=MAX_SEGMENTS + 1)] = ()
    whole: bool = False  # the token takes its group along
    stamp: int = 0  # as given to `mount` for the drawing that the viewer acted on


# Returns the reason for a refusal, as plain text.
Handler = Callable[[Gesture], str | None]


def _read(sent: object) -> Gesture | None:
    try:
        return None if sent is None else Gesture.model_validate(sent)
    except ValidationError:
        _log.warning("Refused a gesture: %.500r", sent)
        return None


def offer(element: Element, thing: str, id: int, *, movable: bool = False, selected: bool = False) -> None:
    """Lets the viewer pick a token, a piece or a zone, by pointer or by keyboard."""
    element.attrib.update({"data-thing": thing, "data-id": str(id), "tabindex": "0", "role": "button"})
    element.set("aria-pressed", str(selected).lower())
    if movable:
        element.set("data-movable", "")


def mount(
    drawing: Drawing,
    board: Board,
    key: str,
    *,
    height: str,
    on_gesture: Handler | None = None,
    hint: str = "",
    pen: str | None = None,
    stamp: int = 0,
    offers: Sequence[tuple[str, Gesture]] = (),
    is_still: bool = False,
) -> None:
    """`height` is the most that the map may take, in CSS. With a `pen`, dragging on the ground draws that.

    Each of `offers` is a button under the map. One that `is_still` has no controls; a click picks it.
    """
    answer_key = f"{key}.answer"

    def answer() -> None:
        gesture = _read(st.session_state[key].gesture)
        refusal = on_gesture(gesture) if on_gesture and gesture else None
        # The script runs only when its data changes, and a refused drop changes nothing else.
        st.session_state[answer_key] = (st.session_state.get(answer_key, (0, None))[0] + 1, refusal)

    for token in board.tokens:
        drawing.tokens[token.id].attrib.update(
            {"data-name": token.name, "data-x": f"{token.x:.2f}", "data-y": f"{token.y:.2f}"}
        )
    answered, refusal = st.session_state.get(answer_key, (0, None))
    data = {
        "svg": drawing.markup(),
        "table": {"width": board.width, "height": board.height, "unit": drawing.unit},
        "height": height,
        "pen": pen,
        "stamp": stamp,
        "answered": answered,
        "refusal": refusal,
        "offers": [(label, gesture.model_dump()) for label, gesture in offers],
        "still": is_still,
        "words": {"hint": hint}
        | {name: plain(f"map.{name}") for name in ("zoom_in", "zoom_out", "held")}
        | {name: plain(f"tracing.bar.{name}") for name in ("finish", "group", "measure", "measuring")},
    }
    # As bytes: Streamlit would search a dict for data frames, and load pandas to do it.
    _component(key=key, data=json.dumps(data).encode(), on_gesture_change=answer)
