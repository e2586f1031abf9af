"""The logo, the display type and the scenery, as a browser gets them."""

from base64 import b64encode
from functools import cache
from pathlib import Path

from scenarios.look import landscapes
from scenarios.look.palette import LAMP, NIGHT, SNOW, variables

ADDRESS = "/art/"
_FOLDER = Path(__file__).with_name("art")
# One family of two files, so that a browser fetches Hangul only to show some. Do Hyeon is drawn small.
_FACES = {
    "chakra-petch.woff2": "unicode-range: U+0-24F, U+2000-206F, U+2212",
    "do-hyeon.woff2": "unicode-range: U+3131-318E, U+AC00-D7A3; size-adjust: 112%",
}


def logo(ink: str = SNOW, eye: str = LAMP, tile: str = "none") -> str:
    """A snowflake with a lens for a heart."""
    arm = "M0-9.5V-15M-3.6-14.3 0-11.3 3.6-14.3"
    arms = "".join(f'<path d="{arm}" transform="rotate({turn})"/>' for turn in range(0, 360, 60))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-17 -17 34 34" width="34" height="34">'
        f'<rect x="-17" y="-17" width="34" height="34" rx="7" fill="{tile}"/>'
        f'<g fill="none" stroke="{ink}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round">'
        f'{arms}<path d="M0-8.5 7.4-4.25V4.25L0 8.5-7.4 4.25V-4.25z"/></g>'
        f'<circle r="3.9" fill="{eye}"/></svg>'
    )


def inline(content: str | bytes, kind: str = "image/svg+xml") -> str:
    """An address that holds the content itself."""
    return (
        f"data:{kind};base64,{b64encode(content.encode() if isinstance(content, str) else content).decode()}"
    )


LOGO, ICON = inline(logo()), inline(logo(tile=NIGHT))


@cache
def files() -> dict[str, tuple[bytes, str]]:
    """Each one's bytes and type, by its address. They are the same for every table."""
    drawn = {
        "skyline.svg": landscapes.skyline(),
        "watch.svg": landscapes.watch(),
        "icon.svg": logo(tile=NIGHT),
    }
    return {
        **{ADDRESS + name: (svg.encode(), "image/svg+xml") for name, svg in drawn.items()},
        **{ADDRESS + name: ((_FOLDER / name).read_bytes(), "font/woff2") for name in _FACES},
    }


def _face(name: str, address: str) -> str:
    rules = f"font-family: Everwinter; font-weight: 100 900; font-display: swap; {_FACES[name]}"
    return f"@font-face {{{rules}; src: url({address})}}"


def style() -> str:
    """What every page's own style builds on."""
    return variables() + "".join(_face(name, ADDRESS + name) for name in _FACES)


@cache
def print_style(language: str) -> str:
    """The same for a file that stands alone. Only a Korean one carries the Hangul."""
    names = [*_FACES][: 2 if language == "ko" else 1]
    faces = "".join(_face(name, inline(*files()[ADDRESS + name])) for name in names)
    return f"{variables()}{faces}:root {{--ew-logo: url({inline(logo(NIGHT, NIGHT))})}}"
