"""Every colour. Those that change with the theme are read from Streamlit's settings; the rest are here.

Stylesheets hold none of their own: they use `--ew-NAME`, and Streamlit's `--st-NAME`.
"""

import re
import tomllib
from pathlib import Path

_THEME = tomllib.loads((Path(__file__).parents[2] / ".streamlit/config.toml").read_text("utf-8"))["theme"]
FONT: str = _THEME["font"]
DISPLAY_FONT: str = _THEME["headingFont"]
THEMES: dict[str, dict[str, str]] = {
    name: {key: colour for key, colour in _THEME[name].items() if key.endswith("Color")}
    for name in ("light", "dark")
}

NIGHT, SNOW = "#10203a", "#f4f8fc"
# A machine's eye. It marks where to look: the page, the next step, whoever is up.
LAMP = "#ffc247"
# Snow reads on each of these, and each stands out from both themes' ground.
FILLS = {
    "party": "#1f70b2",
    "enemies": "#c2412a",
    "allies": "#1b7d58",
    "zone": "#8256c8",
    "alarm": "#c62f45",
}
NEUTRAL = "#76889e"
# The small fight and the large one in a chart. They differ from winning and losing.
FIGHTS = {"small": "#279693", "large": FILLS["zone"]}
# From little to much. Lightness falls, so it also reads in grey, and NIGHT reads on all of it.
FROST = ("#eef5fb", "#c3def1", "#86bce0", "#539bcb")
# From ice to fire, each with the ink that reads on it.
GRADES = {
    "trivial": ("#cfe5f5", NIGHT),
    "easy": ("#86bce0", NIGHT),
    "fair": (LAMP, NIGHT),
    "hard": ("#f08a3c", NIGHT),
    "deadly": (FILLS["alarm"], SNOW),
}


def _declared(prefix: str, values: dict[str, str]) -> str:
    return "".join(f"--{prefix}-{name}: {value};" for name, value in values.items())


def variables() -> str:
    """For any page's style."""
    grades = {grade: fill for grade, (fill, _) in GRADES.items()}
    values = {"night": NIGHT, "snow": SNOW, "lamp": LAMP, **FILLS, **grades, "display": DISPLAY_FONT}
    return f":root {{{_declared('ew', values)}}}"


def theme_variables() -> str:
    """What Streamlit gives a component, for a page outside Streamlit."""
    light, dark = (
        _declared("st", {re.sub("([A-Z])", r"-\1", key).lower(): colour for key, colour in theme.items()})
        for theme in THEMES.values()
    )
    return (
        f":root {{color-scheme: light dark; --st-font: {FONT}; {light}}}"
        f"@media (prefers-color-scheme: dark) {{:root {{{dark}}}}}"
    )
