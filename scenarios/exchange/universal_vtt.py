"""Reads Universal VTT, the JSON that Dungeondraft, DungeonFog and others export. Lights are passed over."""

import binascii
import codecs
import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rules.maps.clipping import Box, Line, Spot, inside
from rules.maps.simplify import TOLERANCE_CM, simplify
from rules.plan.limits import MAX_CM
from rules.plan.problems import Problem
from rules.plan.walls import MAX_DOORS, MAX_SEGMENTS, MAX_WALLS, Wall, count_segments
from scenarios.editing.wall_edits import with_doorways
from scenarios.reading import loose_json
from scenarios.reading.bad_file import BadFile
from scenarios.reading.decoding import decode
from scenarios.text.problems import json_path

# Before simplifying. Within these, simplifying takes a moment.
MAX_POINTS = 30_000
MAX_LINES = 5_000
# In cm. The second is for a map that the first leaves past the limit.
_TOLERANCES = (TOLERANCE_CM, 0.3)
_FARTHEST = 100_000
_IMAGE = re.compile(rb'"image"\s*+:\s*+"([^"]*+)"')
_NOT_BASE_64 = re.compile(rb"^data:[^,]{0,60},|\\[rn]|[\\\s]")


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _Point(_Part):
    x: Annotated[float, Field(ge=-_FARTHEST, le=_FARTHEST)]
    y: Annotated[float, Field(ge=-_FARTHEST, le=_FARTHEST)]


class _Size(_Part):
    x: Annotated[float, Field(ge=1, le=_FARTHEST)]
    y: Annotated[float, Field(ge=1, le=_FARTHEST)]


class _Resolution(_Part):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Size


class _Portal(_Part):
    bounds: Annotated[list[_Point], Field(min_length=2, max_length=2)]
    closed: bool = True


class _Export(_Part):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


class Export(NamedTuple):
    """In cm, from the picture's top left corner."""

    width: float
    height: float
    walls: tuple[Wall, ...]
    image: bytes  # as it came, or empty


def read_universal_vtt(data: bytes, square: float) -> Export:
    """`square` is the cm of one grid square. Raises `BadFile`."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and not data.startswith(
        codecs.BOM_UTF32_LE
    ):
        data = data.decode("utf-16", "replace").encode()
    # The picture is nearly all of the file, and far more than the reader of JSON takes.
    found = _IMAGE.search(data)
    export = _checked(
        loose_json.parse(decode(data[: found.start(1)] + data[found.end(1) :] if found else data))
    )
    size = export.resolution.map_size
    width, height = round(size.x * square, 2), round(size.y * square, 2)
    if max(width, height) > MAX_CM:
        raise BadFile.because("tracing.problem.table", across=size.x, down=size.y, square=square, most=MAX_CM)
    walls = _walls(export, square, Box(0, 0, width, height))
    return Export(width, height, walls, _image(found[1] if found else (export.image or "").encode()))


def _checked(raw: object) -> _Export:
    if not isinstance(raw, dict) or "resolution" not in raw:
        raise BadFile.because("tracing.problem.not_map")
    for name in ("line_of_sight", "objects_line_of_sight"):
        lines = (
            [line for line in raw[name] if isinstance(line, list)] if isinstance(raw.get(name), list) else []
        )
        _limit("lines", name, len(lines), MAX_LINES)
        _limit("points", name, sum(map(len, lines)), MAX_POINTS)
    try:
        return _Export.model_validate(raw)
    except ValidationError as refusal:
        raise BadFile(
            Problem(f"tracing.problem.{_cause(error['type'])}", (), {"where": json_path(error["loc"])})
            for error in refusal.errors(include_url=False)
        ) from None


def _cause(kind: str) -> str:
    starts = {"missing": "missing", "float": "number", "finite": "number", "too_": "posts"}
    starts |= {"greater": "range", "less": "range"}
    return next((cause for start, cause in starts.items() if kind.startswith(start)), "shape")


def _limit(what: str, where: str, count: int, most: int) -> None:
    if count > most:
        raise BadFile.because(f"tracing.problem.{what}", where=where, count=count, most=most)


def _walls(export: _Export, square: float, table: Box) -> tuple[Wall, ...]:
    origin = export.resolution.map_origin

    def on_table(points: list[_Point]) -> list[Line]:
        """An export of part of a map still lists the walls of the rest."""
        return inside([((one.x - origin.x) * square, (one.y - origin.y) * square) for one in points], table)

    doors = [
        Wall(points=line, door="closed" if portal.closed else "open")
        for portal in export.portals or ()
        for line in on_table(portal.bounds)
    ]
    _limit("doors", "portals", len(doors), MAX_DOORS)
    lines = (*(export.line_of_sight or ()), *(export.objects_line_of_sight or ()))
    walls = (*(Wall.model_construct(points=part) for line in lines for part in on_table(line)), *doors)
    _refuse_hopeless(walls)
    traced = walls
    for tolerance in _TOLERANCES:
        walls = simplify(traced, tolerance)
        _limit("walls", "line_of_sight", len(walls), MAX_WALLS)
        if count_segments(walls) + len(doors) <= MAX_SEGMENTS:
            break
    _limit("segments", "line_of_sight", count_segments(walls), MAX_SEGMENTS)
    # Some tools draw the wall straight through its doors.
    walls = tuple(with_doorways(walls, doors))
    _limit("walls", "line_of_sight", len(walls), MAX_WALLS)
    _limit("segments", "line_of_sight", count_segments(walls), MAX_SEGMENTS)
    return walls


def _refuse_hopeless(walls: Sequence[Wall]) -> None:
    """Simplified alone, a wall keeps no more corners than among the others, and is far quicker to do."""
    corners: set[Spot] = set()
    for wall in walls if count_segments(walls) > MAX_SEGMENTS else ():
        if len(wall.points) > 2:
            corners.update(spot for alone in simplify([wall], _TOLERANCES[-1]) for spot in alone.points[1:-1])
            _limit("segments", "line_of_sight", len(corners), MAX_SEGMENTS)


def _image(text: bytes) -> bytes:
    bare = _NOT_BASE_64.sub(b"", text) if text.startswith(b"data:") or b"\\" in text else text
    try:
        return binascii.a2b_base64(bare + b"==")
    except binascii.Error:
        raise BadFile.because("tracing.problem.image") from None
