"""Winter landscapes as SVG: a scenario's cover, the header's skyline and the players' backdrop."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from scenarios.look.palette import LAMP, NIGHT, SNOW


class Sky(NamedTuple):
    zenith: str
    horizon: str
    far: str
    near: str
    snow: str


_SKIES = (
    Sky("#0c1a33", "#3f6f9f", "#2c4f7c", "#1a3358", "#bcd3e8"),
    Sky("#1d1f45", "#d9907a", "#7b5f86", "#3b3560", "#e3d3dc"),
    Sky("#081c2c", "#3fa596", "#226672", "#123c50", "#bfe0df"),
    Sky("#6f93b6", "#e4edf4", "#a9c0d6", "#6d8bab", "#f4f8fc"),
    Sky("#23395f", "#f0c98c", "#8a8aa3", "#47547a", "#f0e6dc"),
    Sky("#151638", "#7f78c0", "#4c4c8e", "#2a2c5e", "#d0d2ee"),
)
# Each stands on the origin. Open paths are struts, and closed ones walls.
_RUINS = (
    "M-11 0-2-62H2L11 0M-9-14 7-28-5-40 3-52M9-14-7-28 5-40-3-52M-17-42H17M-12-52H12",  # a pylon
    "M-26 0V-44H-18V-50H-10V-30H-4V-66L4-60 8-68 12-58V-24H18V-38L28-33V0z",  # towers
    "M-9 0-3-26H3L9 0zM-22-52Q-20-18 14-26zM-4-39 8-54",  # a dish
    "M-34 0A34 34 0 0 1 34 0M-17 0Q-17-28 0-34 17-28 17 0M0 0V-34M-30-15H30",  # a dome
    "M-30 0V-16L-18-24V-16L-6-24V-16H4L6-58H11L13-16H18L20-44H24L26-16H30V0z",  # a works
    "M-2 0 0-54 2 0zM0-54 5-80M0-54-24-44M0-54 13-43",  # a turbine
)
# A strider, a hound, a tower and a doll, each with the place of its lamp, which shines to the left.
_WATCHERS = (
    ("M-13-72-7-82H13L19-74V-64L9-58H-9zM10-82V-98"
     "M-6-59-24-40-19 2M3-59 7-34 0 3M11-61 30-42 27 1", -10, -71),
    ("M-22-38H20L26-30 20-20H-18zM-38-46H-20V-34H-34zM-15-22-22-11-17 2M-8-22-5-10-8 2M12-22 20-12 14 2"
     "M19-24 29-13 28 1M16-38 24-58", -33, -41),
    ("M-14-84H14L11-66H-11zM-18-85 0-94 18-85zM0-94V-106M-8-66-17 2M8-66 17 2"
     "M-10-50 13-28-16-6M10-50-13-28 16-6", -7, -75),
    ("M-6-62a6 6 0 1 1 12 0 6 6 0 1 1-12 0zM-5-53H5L14-20H-10zM-3-20-4 2M5-20 7 2M3-54Q16-58 22-50T36-50"
     "M-5-48-17-40M-19-70V2", -19, -70),
)  # fmt: skip
_WIDTH, _HEIGHT = 800, 240


def _svg(width: int, height: int, body: str) -> str:
    size = f'viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} stroke-linejoin="round">{body}</svg>'


def _pick(dice: Random, least: int, most: int) -> int:
    """`random` is the one method whose sequence Python promises to keep."""
    return least + int(dice.random() * (most - least + 1))


def _figure(path: str, x: int, y: int, size: float, colour: str, strut: float) -> str:
    walls = "".join(f"M{part}" for part in path.split("M") if part.endswith("z"))
    return (
        f'<g transform="translate({x} {y})scale({size})"><path d="{walls}" fill="{colour}"/>'
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{strut}" stroke-linecap="round"/></g>'
    )


def _peaks(dice: Random, foot: int, tallest: int, colour: str) -> str:
    xs = range(0, _WIDTH + 80, 40)
    heights = (_pick(dice, 0, tallest // 2) + at % 2 * _pick(dice, 0, tallest // 2) for at in range(len(xs)))
    line = "".join(f"L{x - _pick(dice, 0, 22)} {foot - up}" for x, up in zip(xs, heights, strict=True))
    return f'<path d="M-30 {_HEIGHT}{line}V{_HEIGHT}z" fill="{colour}"/>'


def _flakes(dice: Random, count: int, width: int, height: int, size: float, opacity: float) -> str:
    dots = "".join(f"M{_pick(dice, 0, width)} {_pick(dice, 0, height)}h.1" for _ in range(count))
    return (
        f'<path d="{dots}" stroke="{SNOW}" stroke-width="{size}" stroke-linecap="round" opacity="{opacity}"/>'
    )


def _landscape(dice: Random, sky: Sky, watcher: int, x: int, size: float) -> str:
    path, eye_x, eye_y = _WATCHERS[watcher]
    ruins = (
        _figure(_RUINS[_pick(dice, 0, len(_RUINS) - 1)], at, 196, _pick(dice, 7, 13) / 10, sky.near, 1.8)
        for at in (start + _pick(dice, 0, 50) for start in range(20, _WIDTH, 105))
        if abs(at - x) > 70
    )
    eye = f'transform="translate({x + eye_x * size:.0f} {214 + eye_y * size:.0f})"'
    parts = (
        f'<linearGradient id="s" x2="0" y2=".75"><stop stop-color="{sky.zenith}"/>'
        f'<stop offset="1" stop-color="{sky.horizon}"/></linearGradient>'
        f'<linearGradient id="b" x1="1" x2="0"><stop stop-color="{LAMP}" stop-opacity=".7"/>'
        f'<stop offset="1" stop-color="{LAMP}" stop-opacity="0"/></linearGradient>'
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="url(#s)"/>',
        f'<circle cx="{x + _pick(dice, -30, 40)}" cy="{_pick(dice, 95, 125)}" r="{_pick(dice, 42, 62)}" '
        f'fill="{SNOW}" opacity=".3"/>',
        _peaks(dice, 180, 70, sky.far),
        *ruins,
        f'<path d="M0 190Q200 {_pick(dice, 176, 192)} 400 192T800 188V240H0z" fill="{sky.near}"/>',
        f'<path d="M0 212Q{_pick(dice, 120, 260)} 192 400 206T800 202V240H0z" fill="{sky.snow}"/>',
        f'<path d="M0 234Q260 214 480 230T800 222V240H0z" fill="{sky.far}" opacity=".22"/>',
        f'<path d="M0 0-300 20V{-eye_y * size + 10:.0f}z" fill="url(#b)" {eye}/>',
        _figure(path, x, 214, size, NIGHT, 3),
        f'<g fill="{LAMP}" {eye}><circle r="11" opacity=".3"/><circle r="4.5"/></g>',
        _flakes(dice, 90, _WIDTH, _HEIGHT, 1.3, 0.55),
        _flakes(dice, 24, _WIDTH, _HEIGHT, 2.6, 0.75),
    )
    return _svg(_WIDTH, _HEIGHT, "".join(parts))


@lru_cache(maxsize=64)
def cover(title: str) -> str:
    """It follows from the title alone, so a scenario has the same cover in every library."""
    dice = Random(f"lamp {title.strip()}".encode(errors="replace"))
    sky, watcher = _SKIES[_pick(dice, 0, len(_SKIES) - 1)], _pick(dice, 0, len(_WATCHERS) - 1)
    return _landscape(dice, sky, watcher, _pick(dice, 440, 480), 1.45)


def watch() -> str:
    """Behind the players' screen. It is the same for every scenario, and so tells nothing."""
    return _landscape(Random(40), _SKIES[0], 0, 560, 0.9)


def skyline() -> str:
    """A strip that repeats sideways. Its foot is cut away in drifts, so that the page is the snow."""
    dice, drifts = Random(7), "V53Q1350 59 1200 54T900 53 600 54 300 53 0 53"
    ruins = (
        _figure(
            _RUINS[at % len(_RUINS)], x + _pick(dice, 0, 60), 52, _pick(dice, 40, 56) / 100, "#20395e", 2.4
        )
        for at, x in enumerate(range(90, 1450, 95))
    )
    sky = f'<path id="n" d="M0 0H1500{drifts}z" fill="{NIGHT}"/><clipPath id="c"><use href="#n"/></clipPath>'
    ground = '<path d="M0 49Q190 44 380 49T760 48 1140 49 1500 49V60H0z" fill="#20395e"/>'
    edge = f'<path d="M1500 53{drifts[3:]}" fill="none" stroke="#7fa3c8" stroke-width="2"/>'
    body = f"{''.join(ruins)}{ground}{edge}{_flakes(dice, 60, 1500, 46, 1.3, 0.25)}"
    return _svg(1500, 60, f'{sky}<g clip-path="url(#c)">{body}</g>')
