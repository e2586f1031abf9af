"""A picture as people save it becomes one that is safe to keep and to send: a WebP of its pixels alone."""

import io
import math
import struct
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from scenarios.reading.bad_file import BadFile

MEDIA_TYPE = "image/webp"
MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_MEGAPIXELS = 80
MAP_SIDE = 4096
PORTRAIT_SIDE = 384
_BLANK = (58, 66, 78, 255)
_PIXEL_CHUNKS = ([b"VP8 "], [b"VP8X", b"ALPH", b"VP8 "])
# What Pillow raises for data that is not what it claims to be.
_BROKEN = (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, struct.error)

# Left, top, right and bottom, each as a share of the picture's width or height.
Box = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes = field(repr=False)
    width: int
    height: int

    @property
    def name(self) -> str:
        return sha256(self.data).hexdigest()


class Crop(NamedTuple):
    """The square of a portrait, from 0 to 1 of the way that it can move. Faces are near the top."""

    across: float = 0.5
    down: float = 0.1
    zoom: float = 1.0


def read_picture(data: bytes, side: int = MAP_SIDE) -> Picture:
    """Upright, and no longer than `side` either way. Raises `BadFile`."""
    return _encoded(_decoded(data, side))


def read_portrait(data: bytes, crop: Crop = Crop()) -> Picture:  # noqa: B008
    """Raises `BadFile`."""
    image = _decoded(data, MAP_SIDE)
    side = max(round(min(image.size) / max(crop.zoom, 1)), 1)
    left, top = round((image.width - side) * crop.across), round((image.height - side) * crop.down)
    square = image.crop((left, top, left + side, top + side))
    square.thumbnail((PORTRAIT_SIDE, PORTRAIT_SIDE), Image.Resampling.LANCZOS)
    return _encoded(square)


def read_again(data: bytes) -> Picture:
    """`read_picture` for one that may have been through it already. Raises `BadFile`.

    Encoding it again would blur it a little more, and change its name, each time that it is passed on. So one
    that decodes whole, and holds pixels and nothing else, keeps its bytes.
    """
    image = _decoded(data, MAP_SIDE)
    is_ours = _holds_only_pixels(data) and size_of(data) == image.size
    return Picture(data, *image.size) if is_ours else _encoded(image)


def size_of(data: bytes) -> tuple[int, int]:
    """As the file has it, going by its header alone. Raises `BadFile`."""
    return _opened(data).size


def blanked(data: bytes, boxes: Iterable[Box]) -> bytes:
    """A kept picture with nothing left of what was in the boxes. Raises `BadFile`."""
    image = _decoded(data, MAP_SIDE)
    for left, top, right, bottom in boxes:
        width, height = image.size
        starts = (max(math.floor(edge), 0) for edge in (left * width, top * height))
        ends = (math.ceil(edge) for edge in (min(right, 1) * width, min(bottom, 1) * height))
        image.paste(_BLANK[: len(image.mode)], (*starts, *ends))  # type: ignore[arg-type]
    return _encoded(image, effort=0).data


def _opened(data: bytes) -> Image.Image:
    """Not by `Image.open`: its own limit is a global one, and does not say how large the picture is."""
    if len(data) > MAX_BYTES:
        raise BadFile.because("problem.limit.size", most=MAX_MEGABYTES)
    reader: type[Image.Image]
    if data.startswith(b"\x89PNG"):
        reader = PngImagePlugin.PngImageFile
    elif data.startswith(b"\xff\xd8\xff"):
        reader = JpegImagePlugin.JpegImageFile
    elif data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        reader = WebPImagePlugin.WebPImageFile
    else:
        raise BadFile.because("pictures.svg" if b"<svg" in data[:4096].lower() else "pictures.not_picture")
    try:
        image = reader(io.BytesIO(data))
    except Image.DecompressionBombError as error:  # a WebP's reader gets there first
        raise BadFile.because("pictures.vast", most=MAX_MEGAPIXELS) from error
    except _BROKEN as error:
        raise BadFile.because("pictures.damaged") from error
    if image.width * image.height > MAX_MEGAPIXELS * 10**6:
        raise BadFile.because("pictures.pixels", width=image.width, height=image.height, most=MAX_MEGAPIXELS)
    if getattr(image, "is_animated", False):
        raise BadFile.because("pictures.animated")
    return image


def _decoded(data: bytes, side: int) -> Image.Image:
    image = _opened(data)
    try:
        image.draft(None, (side, side))
        image.load()
    except _BROKEN as error:
        raise BadFile.because("pictures.damaged") from error
    with suppress(*_BROKEN):  # a broken note of its orientation does the pixels no harm
        ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # sixteen bits of grey
        image = image.point(lambda grey: grey / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode not in (mode, "CMYK"):
        image = image.convert(mode)
    image.thumbnail((side, side), Image.Resampling.LANCZOS, reducing_gap=1.5)
    if profile:
        with suppress(ImageCms.PyCMSError):
            usual = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), usual, outputMode=mode) or image
    image = image.convert(mode)
    image.info.clear()
    return image


def _encoded(image: Image.Image, effort: int = 2) -> Picture:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=86, method=effort)
    return Picture(file.getvalue(), *image.size)


def _holds_only_pixels(data: bytes) -> bool:
    if not data.startswith(b"RIFF" + struct.pack("<I", len(data) - 8)):
        return False
    chunks: list[bytes] = []
    at = 12
    while at + 8 <= len(data) and len(chunks) < 4:
        kind, size = struct.unpack_from("<4sI", data, at)
        chunks.append(kind)
        at += 8 + size + size % 2
    return at == len(data) and chunks in _PIXEL_CHUNKS
