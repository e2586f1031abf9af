"""Draws a token. Its shape gives the side, and its outline and signs the state, so colour is never needed."""

import re
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, SubElement

from rules.core.codes import Side, Status
from rules.maps.board import Mark, Token
from scenarios.handouts import emblems
from scenarios.text.catalogue import Language, say

RADIUS = 1.8
SIGNS: dict[Mark, str] = {
    "overwatch": "◎",
    "suppressed": "▼",
    "mounted": "⊥",
    "full_evasion": "≈",
    "jamming": "※",
}
ON_CALL = "!"
_MOST_PIPS = 6
_STROKES = {
    Status.DOWN: "M-1.8 1.8L1.8-1.8",
    Status.STABLE: "M-1.8 1.8L1.8-1.8M-2.9-1.7h1.6m-.8-.8v1.6",
    Status.DEAD: "M-1.8 1.8L1.8-1.8M-1.8-1.8L1.8 1.8",
}
_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def add(parent: Element, tag: str, style: str = "", text: str | None = None, **values: object) -> Element:
    """A child element; `data_id` is written `data-id`. Text stays text: the XML writer escapes it."""
    attributes = {"class": style} if style else {}
    for name, value in values.items():
        written = f"{round(value, 2):g}" if isinstance(value, float) else str(value)
        attributes[name.replace("_", "-")] = _NOT_XML.sub(" ", written)
    child = SubElement(parent, tag, attributes)
    child.text = text and _NOT_XML.sub(" ", text)
    return child


def ems(text: str) -> float:
    """Roughly how wide a text is."""
    wide = sum(east_asian_width(letter) in "WFA" or letter in "MWmw" for letter in text)
    return wide + 0.54 * (len(text) - wide)


def describe(token: Token, language: Language) -> str:
    """The token in words, for its tooltip and for screen readers."""
    parts = [
        token.name,
        say(language, "map.ally" if token.is_ally else f"terms.side.{token.side.name.lower()}"),
    ]
    if token.wounds:
        parts.append(say(language, "map.wounds", left=token.wounds[0], full=token.wounds[1]))
    if token.on_call:
        parts.append(say(language, "map.on_call"))
    elif token.status != Status.STANDING:
        parts.append(say(language, f"terms.status.{token.status.name.lower()}"))
    parts += [say(language, f"map.mark.{mark}") for mark in token.marks]
    return " · ".join(parts)


def draw_body(
    parent: Element, side: Side, status: Status, hidden: bool = False, is_ally: bool = False
) -> Element:
    team = "allies" if is_ally else side.name.lower()
    style = f"body {team} {status.name.lower()}{' hidden' if hidden else ''}"
    body = add(parent, "g", style)
    if is_ally:
        tip = round(RADIUS * 1.25, 2)
        add(body, "path", "shape", d=f"M0 {-tip}L{tip} 0L0 {tip}L{-tip} 0z", stroke_linejoin="round")
    elif side == Side.PARTY:
        add(body, "circle", "shape", r=RADIUS)
    else:
        half = RADIUS * 0.92
        add(body, "rect", "shape", x=-half, y=-half, width=2 * half, height=2 * half, rx=0.25)
    if status in _STROKES:
        add(body, "path", "struck", d=_STROKES[status])
    return body


def draw_face(parent: Element, token: Token) -> Element:
    """Its body, with its portrait or else its emblem."""
    body = draw_body(parent, token.side, token.status, "hidden" in token.marks, token.is_ally)
    # What is left of the body around it keeps the side's colour and shape.
    half = RADIUS * (0.74 if token.is_ally else 0.84 if token.is_doll else 0.78)
    if token.portrait:
        box = {"x": -half, "y": -half, "width": 2 * half, "height": 2 * half}
        style = "portrait round" if token.side == Side.PARTY else "portrait"
        face = add(
            body, "image", style, None, href=token.portrait, preserveAspectRatio="xMidYMid slice", **box
        )
    else:
        path, tint = emblems.emblem(token.is_doll, token.kind or token.name)
        face = add(body, "path", "emblem", d=path, transform=f"scale({2.1 * half / emblems.SIDE:.3f})")
        face.set("style", f"--tint: {tint}")
    body[1:] = [face, *body[1:-1]]  # under the strokes of the fallen
    return body


def draw_token(parent: Element, token: Token, tag: str) -> None:
    """About the origin of `parent`."""
    if token.is_up:
        add(parent, "circle", "up", r=RADIUS + 0.85)
    body = draw_face(parent, token)
    # At its edge, clear of the face, of its wounds and of its neighbours in a file.
    size = min(1.6, 3.4 / max(ems(tag), 1))
    width = ems(tag) * size * 1.1 + 0.4
    x, y = RADIUS - 0.75 + width / 2, 0.75
    add(body, "rect", "plate", x=x - width / 2, y=y - 0.8, width=width, height=1.6, rx=0.35)
    add(body, "text", "tag", tag, x=x, y=y, font_size=size)
    if signs := "".join(SIGNS.get(mark, "") for mark in token.marks):
        add(parent, "text", "signs", signs, x=-RADIUS - 0.1, y=-0.6)
    if token.on_call:
        add(parent, "text", "sign", ON_CALL, x=-RADIUS - 0.8, font_weight=700)
    if token.wounds and token.status != Status.DEAD:
        left, full = token.wounds
        if full > _MOST_PIPS:
            add(parent, "text", "count", f"{left}/{full}", y=RADIUS + 0.6)
            return
        for pip in range(full):
            add(
                parent,
                "circle",
                "pip" if pip < left else "pip lost",
                cx=(pip - (full - 1) / 2) * 0.85,
                cy=RADIUS,
                r=0.38,
            )
