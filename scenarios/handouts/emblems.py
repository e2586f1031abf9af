"""A face for whoever has no portrait. It follows from the name alone, so it is the same at every table.

A machine is a hull, its eyes and what stands on top; a doll is a face, her hair and what she wears in it.
Paths are in a square from -10 to 10, and are filled even-odd, so that eyes are holes.
"""

from base64 import b64encode
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple
from unicodedata import normalize

from markupsafe import Markup

from scenarios.reading.pictures import MEDIA_TYPE, Picture

SIDE = 20


def _dot(x: float, y: float, radius: float) -> str:
    arc = f"a{radius:g} {radius:g} 0 1 0"
    return f"M{x - radius:g} {y:g}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0z"


def _mirrored(*half: tuple[float, float]) -> str:
    """An outline from its right half."""
    points = (*half, *((-x, y) for x, y in reversed(half)))
    return "M" + " ".join(f"{x:g} {y:g}" for x, y in points) + "z"


# Each has a flat top at -4, and room for the eyes about the middle.
_HULLS = (
    _mirrored((7, -4), (7, 2), (0, 9.5)),  # a shield
    _mirrored((5, -4), (5, 3), (8, 9), (5.5, 9), (2.5, 3.5), (1, 3.5), (1, 9)),  # a tripod
    _mirrored((4.5, -4), (5, 3), (8, 3), (9.5, 5.5), (8, 8)),  # on tracks
    _mirrored((4, -4), (9.8, -7), (8, 0), (4.5, 3), (0, 7)),  # winged
    _mirrored((5, -4), (7, -1), (7, 3), (4, 4.5), (4, 9), (2.4, 9), (2.4, 6), (0.8, 6), (0.8, 9)),  # a skull
    _mirrored((3.5, -4), (7, -9), (7.5, 1), (3, 5), (2, 9)),  # a hound
    _mirrored((4.5, -4), (5, 1), (9, 8.5)),  # a bell
    _mirrored((5, -4), (9.5, 1), (9.5, 8), (7.5, 8), (7.5, 2), (5.5, 1), (4, 4)),  # a crab
    "M-4-4H4A7 7 0 1 1-4-4z",  # a globe
    _mirrored((7, -4), (7, 9), (4.7, 4), (2.4, 9), (0, 4)),  # hung with icicles
    _mirrored((6, -4), (6, 3), (1.5, 3), (1.5, 7), (5, 7), (5, 9)),  # on a post
    _mirrored((4, -4), (9.8, 0.5), (9.8, 2), (4, 4.5)),  # a saucer
)
_EYES = (
    _dot(0, 0, 2.7) + _dot(0, 0, 1),
    _dot(-2.3, -0.3, 1.6) + _dot(2.3, -0.3, 1.6),
    "M-4-1.4h8v2.2h-8z",
    "M-4-2.4L-.6-.4V1.4L-4 .2zM4-2.4L.6-.4V1.4L4 .2z",
    _mirrored((3.8, -2.4), (3.8, -0.6), (1, -0.6), (1, 2.6)),
    "M-3.6-2.4h1.6v4.4h-1.6zM-.8-2.4H.8v4.4H-.8zM2-2.4h1.6v4.4H2z",
)
_CRESTS = (
    "",
    "M-.6-4V-6.6H.6V-4z" + _dot(0, -8.1, 1.5),  # a beacon
    "M-3.4-4L-4-9.6L-1-4zM3.4-4L4-9.6L1-4z",  # horns
    _mirrored((5, -8.6), (5, -7), (0.7, -7), (0.7, -4)),  # a rotor
    "M-3.4-4.7a3.4 3.6 0 0 1 6.8 0z",  # a cap of snow
    "M-2.6-4V-7.6H4V-6H1V-4z",  # a gun
)
_FACE = "M-4-1.4L-1.5-3L1-1.6L4-3V1A4 4.4 0 0 1-4 1z" + _dot(-1.8, 0.9, 0.9) + _dot(1.8, 0.9, 0.9)
_HAIR = (
    "M-6.4 5.6V-1a6.4 6.4 0 0 1 12.8 0V5.6L3 6.6H-3z",  # a bob
    "M-7 8L-5.8-1.5a5.8 5.8 0 0 1 11.6 0L7 8L3 6.6L0 8L-3 6.6z",  # long
    "M0-9Q7-5 7.6 3Q5 8 0 8Q-5 8-7.6 3Q-7-5 0-9z",  # a hood
    "M-5.4 1V-1.4L-8 7L-9.4 0L-6-5Q0-9 6-5L9.4 0L8 7L5.4-1.4V1A5.4 5.8 0 0 1-5.4 1z",  # two tails
    "M-5.4 1L-7.6-1L-5.6-2.6L-6.4-6L-3-6L-1-8.6L1.6-6.4L5.4-7L5.2-3.6L7.6-1L5.4 1A5.4 5.8 0 0 1-5.4 1z",
    "M-7.4 6V-3H-5.4V-7H5.4V-3H7.4V6L5.2 3Q4 6.8 0 6.8Q-4 6.8-5.2 3z",  # a fur hat
)
_PINS = (
    "",
    "M0-6.2L1.2-5L0-3.8L-1.2-5z",
    "M-4-4.9H4v1H-4z",
    "M.6-5.9L4.2-3.4V-5.9L.6-3.4z",
    _dot(-2.4, -4.5, 0.7) + _dot(0, -5.1, 0.7) + _dot(2.4, -4.5, 0.7),
)
# Mixed into the ink. Shapes alone must do where there is no colour.
_TINTS = ("#fff", "#2bd4ff", "#ffe01a", "#3dff8a", "#ff8af0")
# Chosen so that no two starter enemies share a hull. Changing it changes every face.
_SHUFFLE = 46976


class Emblem(NamedTuple):
    path: str
    tint: str


@lru_cache(maxsize=512)
def emblem(is_doll: bool, name: str) -> Emblem:
    picks = sha256(normalize("NFC", f"{_SHUFFLE} {name}").encode(errors="replace")).digest()
    parts = (_HAIR, _PINS, (_FACE,)) if is_doll else (_HULLS, _EYES, _CRESTS)
    path = "".join(choices[pick % len(choices)] for choices, pick in zip(parts, picks, strict=False))
    return Emblem(path, _TINTS[picks[-1] % len(_TINTS)])


@lru_cache(maxsize=256)
def likeness(is_doll: bool, name: str, portrait: str = "", ink: str = "#fff") -> Markup:
    """HTML that fills its parent: the portrait at that address, or else the emblem on the parent's colour."""
    path, tint = emblem(is_doll, name)
    layers = f"<path fill='{ink}' d='{path}'/>"
    if tint != _TINTS[0]:
        layers += f"<path fill='{tint}' opacity='.4' d='{path}'/>"
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='-12 -12 24 24' fill-rule='evenodd'>{layers}</svg>"
    )
    style = "display:block;width:100%;height:100%;object-fit:cover;border-radius:inherit"
    source = portrait or f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return Markup('<img class="likeness" alt="" draggable="false" style="{}" src="{}">').format(style, source)


def embedding(find: Callable[[str], Picture | None] | None) -> Callable[[str | None], str]:
    """Gives a picture an address that holds it, for a page that must stand alone."""

    @lru_cache(maxsize=64)
    def address(name: str | None) -> str:
        picture = find(name) if find and name else None
        return f"data:{MEDIA_TYPE};base64,{b64encode(picture.data).decode()}" if picture else ""

    return address
