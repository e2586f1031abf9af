"""A map made in another tool, a Universal VTT file or a plain picture, becomes a fight's map."""

import io
import math
import re
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from rules.plan.limits import MAX_CM
from rules.plan.plans import BattleMap, Fight, Scenario
from rules.plan.walls import Wall
from scenarios.editing.map_edits import LEAST_TABLE_CM, refitted, with_size
from scenarios.exchange.universal_vtt import read_universal_vtt
from scenarios.reading import pictures
from scenarios.reading.bad_file import BadFile
from scenarios.reading.pictures import Picture, read_picture

SQUARE_CM = 3.0
SQUARES_CM = (0.1, 100.0)
# The largest picture, in base 64, with its walls.
MAX_MEGABYTES = pictures.MAX_MEGABYTES * 4 // 3 + 4
MAX_BYTES = MAX_MEGABYTES * 2**20
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF|GIF8|BM|II\*\0|MM\0\*|%PDF|PK|.{4}ftyp|.{0,4}<", re.DOTALL)
_GRID_IN_NAME = re.compile(r"(?<!\d)(\d{1,3}) ?[x×] ?(\d{1,3})(?!\d)", re.IGNORECASE)


class OtherMap(NamedTuple):
    width: float
    height: float
    picture: Picture | None
    walls: tuple[Wall, ...] | None  # None for a plain picture
    has_scale: bool = True


def read_map(data: bytes, square: float = SQUARE_CM, name: str = "") -> OtherMap:
    """A picture has a scale only if its file's `name` gives its grid, as in `keep 30x20.jpg`.

    Raises `BadFile`.
    """
    if len(data) > MAX_BYTES:
        raise BadFile.because("problem.limit.size", most=MAX_MEGABYTES)
    if _PICTURE.match(data):
        return _padded(_plain(read_picture(data), square, name))
    width, height, walls, image = read_universal_vtt(data, square)
    try:
        picture = read_picture(image) if image else None
    except BadFile as refusal:
        raise BadFile(replace(problem, path=("image",)) for problem in refusal.problems) from None
    return _padded(OtherMap(width, height, picture, walls))


def _plain(picture: Picture, square: float, name: str) -> OtherMap:
    shape = picture.width / picture.height
    for found in _GRID_IN_NAME.finditer(name):
        across, down = (int(squares) * square for squares in found.groups())
        if 0 < down <= MAX_CM and across <= MAX_CM and _is_alike(across / down, shape):
            return OtherMap(round(across, 2), round(down, 2), picture, None)
    cm = BattleMap().width / max(picture.width, picture.height)
    cm = min(max(cm, LEAST_TABLE_CM / min(picture.width, picture.height)), cm * MAX_CM / BattleMap().width)
    return OtherMap(
        round(picture.width * cm, 1), round(picture.height * cm, 1), picture, None, has_scale=False
    )


def _is_alike(shape: float, other: float) -> bool:
    return math.isclose(shape, other, rel_tol=0.02)


def _padded(other: OtherMap) -> OtherMap:
    """One smaller than the least table lies in that table's corner, and keeps its scale."""
    width, height = max(other.width, LEAST_TABLE_CM), max(other.height, LEAST_TABLE_CM)
    picture = other.picture
    if picture and (width, height) != other[:2]:
        scale = min(picture.width / max(other.width, 0.1), pictures.MAP_SIDE / max(width, height))
        own, whole = (
            tuple(max(round(cm * scale), 1) for cm in size) for size in (other[:2], (width, height))
        )
        sheet, file = Image.new("RGBA", (whole[0], whole[1])), io.BytesIO()
        sheet.paste(Image.open(io.BytesIO(picture.data)).resize((own[0], own[1])))
        sheet.save(file, "PNG", compress_level=1)
        picture = read_picture(file.getvalue())
    return other._replace(width=width, height=height, picture=picture)


def keeps_tracing(fight: Fight, other: OtherMap) -> bool:
    """A plain picture goes under what is traced already, if it has that map's shape."""
    table = fight.map
    if table is None or other.walls is not None or not (table.image or table.walls):
        return False
    return _is_alike(table.width / table.height, other.width / other.height)


def with_other_map(scenario: Scenario, fight: Fight, other: OtherMap) -> Fight:
    """It replaces the terrain, and everyone is placed again. Zones stay: an objective may name one."""
    table, image = fight.map or BattleMap(), other.picture.name if other.picture else None
    if keeps_tracing(fight, other):
        return fight.but(map=table.but(image=image))
    sized = with_size(scenario, fight.but(map=BattleMap(zones=table.zones)), other.width, other.height).map
    table = (sized or table).but(image=image, walls=other.walls or (), party=(), enemies=(), allies=())
    return refitted(scenario, fight.but(map=table))
