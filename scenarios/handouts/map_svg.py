"""The one drawing of a map. The print sheet shows it as it is; screens colour it and make it answer to touch.

Its coordinates are the table's centimetres.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args
from xml.etree.ElementTree import Element, tostring

from rules.core.codes import Side, Status
from rules.core.geometry import Point
from rules.core.state import Battle
from rules.maps.board import Board, PieceKind, Region, board_of
from rules.maps.lettering import tags
from scenarios.handouts.map_tokens import (
    ON_CALL,
    RADIUS,
    SIGNS,
    add,
    describe,
    draw_body,
    draw_face,
    draw_token,
    ems,
)
from scenarios.handouts.map_walls import draw_gap_swatch, draw_ripples, draw_wall, draw_wall_swatch
from scenarios.text.catalogue import Language, say

STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")

# The frame and the legend are laid out as if every table were this wide, then scaled.
_WIDTH = 90
_MARGIN = 3.6
_LINE = 3.2
_TEXT = 1.8
_GOAL = "★"

Swatch = Callable[[Element], object]


class Drawing:
    """From the bottom: `ground`, the grid, `zones`, `pieces`, `walls`, `guides`, `tokens` by id."""

    def __init__(self, board: Board, language: Language, *, with_names: bool = False) -> None:
        self._board, self._language = board, language
        self._tags = tags(token.name for token in board.tokens)
        self.unit = max(board.width, board.height) / _WIDTH
        # On a large table tokens outgrow their true size, but not so far as to bury their neighbours.
        self.token_scale = min(self.unit, math.sqrt(self.unit))
        title = say(language, "map.title", width=board.width, height=board.height)
        self.root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "class": "ew-map"})
        self.root.attrib.update({"role": "group", "aria-label": title})
        add(self.root, "rect", "table", width=board.width, height=board.height)
        if board.image:
            size = {"width": board.width, "height": board.height, "preserveAspectRatio": "none"}
            add(self.root, "image", "backdrop", None, href=board.image, aria_hidden="true", **size)
        self.ground = self._clipped_layer()
        self._draw_grid()
        for cover in board.covers:
            self._draw_cover(cover)
        # The largest lowest, so that one inside another can be picked.
        by_size = sorted(enumerate(board.regions), key=lambda each: -each[1].width * each[1].height)
        drawn = {index: self._draw_region(region) for index, region in by_size}
        self.zones = [drawn[index] for index in sorted(drawn)]
        self.pieces = [
            add(self.root, "rect", f"piece {p.kind}", x=p.x, y=p.y, width=p.width, height=p.height)
            for p in board.pieces
        ]
        for piece in board.pieces:
            if piece.kind == "gap":
                draw_ripples(self.root, piece, self.unit)
        size = {"width": board.width, "height": board.height}
        layer = add(self.root, "svg", "", None, **size, role="group") if board.walls else self.root
        self.walls = [draw_wall(layer, wall, self.token_scale, language) for wall in board.walls]
        self.guides = self._clipped_layer()
        for region in board.regions:
            self._name_region(region)
        self.tokens = dict(self._draw_tokens())
        margin, (across, down) = _MARGIN * self.unit, self._draw_legend(with_names)
        box = (-margin, -margin, across + 1.5 * margin, board.height + margin + down)
        self.root.set("viewBox", " ".join(f"{round(cm, 2):g}" for cm in box))

    def markup(self) -> str:
        return tostring(self.root, encoding="unicode")

    def draw_reaches(self, reaches: Iterable[Iterable[Iterable[Point]]]) -> None:
        """The outlines of each lie on top of the last one's."""
        for depth, outlines in enumerate(reaches, 1):
            path = "".join(
                "M" + " ".join(f"{x:.2f} {y:.2f}" for x, y in outline) + "z" for outline in outlines
            )
            add(self.ground, "path", "reach", d=path).set("style", f"--depth: {depth}")

    def draw_line_of_fire(self, target: int) -> None:
        """From whoever is up."""
        start = next((token for token in self._board.tokens if token.is_up), None)
        end = next((token for token in self._board.tokens if token.id == target), None)
        if start and end:
            add(self.guides, "line", "fire", x1=start.x, y1=start.y, x2=end.x, y2=end.y)

    def _clipped_layer(self) -> Element:
        return add(self.root, "svg", width=self._board.width, height=self._board.height, aria_hidden="true")

    def _draw_grid(self) -> None:
        width, height, unit = self._board.width, self._board.height, self.unit
        step = self._grid_step()
        columns, rows = range(0, int(width) + 1, step), range(0, int(height) + 1, step)
        lines = [*(f"M{x} 0V{height:g}" for x in columns), *(f"M0 {y}H{width:g}" for y in rows)]
        grid = add(self.root, "g", font_size=1.6 * unit, aria_hidden="true")
        add(grid, "path", "grid", d="".join(lines))
        for x in columns:
            add(grid, "text", "tick", str(x), x=x, y=-1.3 * unit)
        for y in rows[1:]:
            add(grid, "text", "tick", str(y), x=-1.8 * unit, y=y)

    def _grid_step(self) -> int:
        return next((step for step in (5, 10, 20, 50) if step >= 6 * self.unit), 100)

    def _draw_region(self, region: Region) -> Element:
        """Only as much as lies on the table."""
        word, board = partial(say, self._language), self._board
        x, y = min(region.x, board.width), min(region.y, board.height)
        size = {"width": min(region.width, board.width - x), "height": min(region.height, board.height - y)}
        parts = [region.name, *(word(f"map.zone.{kind}") for kind in _kinds(region))]
        words = " · ".join(filter(None, parts))
        style = " ".join(dict.fromkeys(("zone", *_kinds(region))))
        box = add(self.root, "rect", style, None, x=x, y=y, **size, role="img", aria_label=words)
        add(box, "title", text=words)
        return box

    def _draw_cover(self, cover: Region) -> None:
        words, size = say(self._language, "map.zone.covered"), min(cover.width, cover.height, 10 * self.unit)
        box = {"x": cover.x, "y": cover.y, "width": cover.width, "height": cover.height}
        add(add(self.root, "rect", "cover", None, **box, role="img", aria_label=words), "title", text=words)
        middle = {"x": cover.x + cover.width / 2, "y": cover.y + cover.height / 2}
        add(self.root, "text", "unknown", "?", **middle, font_size=0.6 * size, aria_hidden="true")

    def _name_region(self, region: Region) -> None:
        """Inside it if there is room, or else beside it; wherever the fewest tokens would hide the name."""
        size, board = _TEXT * self.unit, self._board
        name = _short(region.name) or say(self._language, "map.zone.goal")
        text = f"{_GOAL} {name}" if region.is_goal else name
        length, room, gap = ems(text) * size * 1.1, RADIUS * self.token_scale + size / 2, 0.9 * size
        left, top, right, bottom = region.x, region.y, region.x + region.width, region.y + region.height
        is_roomy = length + size < region.width and region.height > 3 * size
        inside = [(left + gap / 2, top + gap), (left + gap / 2, bottom - gap)] if is_roomy else []
        start = max(min(left, board.width - length), 0.0)
        beside = [(x, y) for x in (right + gap / 2, left - gap / 2 - length) for y in (top, bottom)]
        spots = [*inside, (start, top - gap), (start, bottom + gap), *beside]
        on_table = [
            (x, y) for x, y in spots if 0 <= x <= board.width - length and gap <= y <= board.height - gap
        ]

        def covering(spot: tuple[float, float]) -> int:
            x, y = spot
            return sum(x - room < one.x < x + length + room and abs(one.y - y) < room for one in board.tokens)

        x, y = min(on_table, key=covering, default=(start, top + gap))
        add(self.guides, "text", "zone-name", text, x=x, y=y, font_size=size)

    def _draw_tokens(self) -> Iterator[tuple[int, Element]]:
        # The fallen lie under the standing, and whoever is up is on top.
        for token in sorted(self._board.tokens, key=lambda t: (t.is_up, t.status == Status.STANDING)):
            words = describe(token, self._language)
            where = f"translate({token.x:.2f} {token.y:.2f})"
            holder = add(self.root, "g", "token", transform=where, role="img", aria_label=words)
            add(holder, "title", text=words)
            face = add(add(holder, "g", transform=f"scale({self.token_scale:.3f})"), "g", "face")
            draw_token(face, token, token.tag or self._tags[token.name])
            yield token.id, holder

    def _draw_legend(self, with_names: bool) -> tuple[float, float]:
        """The scale, then a key that wraps. Returns its width and height in cm."""
        room = max(self._board.width / self.unit, _WIDTH / 2)
        where = f"translate(0 {self._board.height:g}) scale({self.unit:.4f})"
        legend = add(self.root, "g", "legend", transform=where, font_size=_TEXT, aria_hidden="true")
        bar = self._grid_step() / self.unit
        y = _LINE * 0.8
        add(legend, "path", "scale", d=f"M0 {y - 0.6:.2f}v1.2m0-.6h{bar:.2f}m0-.6v1.2")
        add(legend, "text", text=say(self._language, "terms.unit.cm", cm=self._grid_step()), x=bar + 0.7, y=y)
        x = bar + 8
        for swatch, words in (*self._key(), *(self._names() if with_names else ())):
            length = 2.8 + ems(words) * _TEXT
            if x + length > room and x > 0:
                x, y = 0, y + _LINE
            swatch(add(legend, "g", transform=f"translate({x + 1.1:.2f} {y:.2f}) scale(.6)"))
            add(legend, "text", text=words, x=x + 2.8, y=y)
            x += length + 1.2
        return room * self.unit, (y + _LINE * 0.6) * self.unit

    def _key(self) -> Iterator[tuple[Swatch, str]]:
        """Only what this map shows."""
        word, tokens = partial(say, self._language), self._board.tokens
        for side in Side:
            yield (
                partial(draw_body, side=side, status=Status.STANDING),
                word(f"terms.side.{side.name.lower()}"),
            )
        if any(token.is_ally for token in tokens):
            yield partial(draw_body, side=Side.PARTY, status=Status.STANDING, is_ally=True), word("map.ally")
        box = partial(add, tag="rect", x=-1.8, y=-1.4, width=3.6, height=2.8)
        for kind in get_args(PieceKind):
            if any(piece.kind == kind for piece in self._board.pieces):
                swatch = draw_gap_swatch if kind == "gap" else partial(box, style=f"piece {kind}")
                yield swatch, word(f"map.piece.{kind}")
        for door in (None, "closed", "open"):
            if any(wall.door == door for wall in self._board.walls):
                sample = partial(draw_wall_swatch, door=door, language=self._language)
                yield sample, word(f"map.door.{door}" if door else "map.piece.wall")
        for kind in dict.fromkeys(kind for region in self._board.regions for kind in _kinds(region)):
            yield (
                partial(box, style=f"zone {kind}"),
                f"{_GOAL} " * (kind == "goal") + word(f"map.zone.{kind}"),
            )
        if any(token.on_call for token in tokens):
            yield partial(add, tag="text", style="sign", text=ON_CALL), word("map.on_call")
        for status, side in sorted({token.status: token.side for token in tokens}.items()):
            if status != Status.STANDING:
                yield (
                    partial(draw_body, side=side, status=status),
                    word(f"terms.status.{status.name.lower()}"),
                )
        for mark, side in sorted({mark: token.side for token in tokens for mark in token.marks}.items()):
            if mark in SIGNS:
                yield partial(add, tag="text", style="sign", text=SIGNS[mark]), word(f"map.mark.{mark}")
            else:
                yield (
                    partial(draw_body, side=side, status=Status.STANDING, hidden=True),
                    word(f"map.mark.{mark}"),
                )

    def _names(self) -> Iterator[tuple[Swatch, str]]:
        """Paper has no tooltips: each tag is spelt out, once for all the copies of an enemy."""
        firsts = {
            self._tags[token.name].rstrip("0123456789"): token for token in reversed(self._board.tokens)
        }
        for token in sorted(firsts.values(), key=lambda token: token.id):
            name = _short(token.name)
            yield (
                partial(draw_face, token=replace(token, status=Status.STANDING, marks=())),
                name if self._tags[token.name] == name else f"{self._tags[token.name]} = {name}",
            )


def _short(name: str) -> str:
    return name if ems(name) < 18 else name[:17] + "…"


def _kinds(region: Region) -> list[str]:
    kinds = {"goal": region.is_goal, "secret": region.secret, "covered": region.covered}
    return [kind for kind, holds in kinds.items() if holds] or ["zone"]


def map_svg(battle: Battle, language: Language) -> str:
    """A battle's map with its scale and key, in black and white. It stands alone, or inside an HTML page."""
    return board_svg(board_of(battle), language)


def board_svg(board: Board, language: Language) -> str:
    """`map_svg` of any board, such as one for the players."""
    drawing = Drawing(board, language, with_names=True)
    add(drawing.root, "style").text = STYLE
    return drawing.markup()
