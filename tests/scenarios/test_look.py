"""One palette, which can be read in both themes, and art that needs no network."""

import re
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from scenarios.look import assets, landscapes, palette
from scenarios.look.palette import FILLS, LAMP, NIGHT, SNOW

ROOT = Path(__file__).parents[2]
SHEETS = {file: file.read_text("utf-8") for file in (ROOT / "pages").rglob("*.css")}
HUES = ("red", "orange", "yellow", "green", "blue", "violet", "gray")
FAINT = 0.76  # the opacity of captions
TEXT, GRAPHIC = 4.5, 3  # WCAG AA


def channels(colour):
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def contrast(ink, ground, opacity=1):
    def luminance(rgb):
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb)
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True)) + 0.05

    seen = [opacity * a + (1 - opacity) * b for a, b in zip(channels(ink), channels(ground), strict=True)]
    darker, lighter = sorted((luminance(seen), luminance(channels(ground))))
    return lighter / darker


def too_faint(least, inks, grounds, opacity=1):
    return [(ink, ground) for ink in inks for ground in grounds if contrast(ink, ground, opacity) < least]


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert too_faint(TEXT, ["#767676", "#777777"], ["#ffffff"]) == [("#777777", "#ffffff")]


@pytest.mark.parametrize("name", palette.THEMES)
def test_a_themes_text_reads_on_each_of_its_grounds(name):
    theme = palette.THEMES[name]
    grounds = [theme["backgroundColor"], theme["secondaryBackgroundColor"]]
    grounds += [theme[f"{hue}BackgroundColor"] for hue in HUES]
    assert not too_faint(TEXT, [theme["linkColor"], *(theme[f"{hue}TextColor"] for hue in HUES)], grounds)
    assert not too_faint(TEXT, [theme["textColor"]], grounds, FAINT)
    marks = [theme["primaryColor"], *FILLS.values(), *palette.FIGHTS.values(), palette.NEUTRAL]
    assert not too_faint(GRAPHIC, marks + [theme[f"{hue}Color"] for hue in HUES], grounds[:1])


def test_text_reads_on_the_colours_that_both_themes_share():
    assert not too_faint(TEXT, [SNOW], [NIGHT, *FILLS.values()])
    assert not too_faint(TEXT, [NIGHT], [LAMP, *palette.FROST])
    assert all(contrast(ink, fill) >= TEXT for fill, ink in palette.GRADES.values())


def test_no_stylesheet_has_a_colour_of_its_own_or_names_one_that_is_missing():
    own = {file.name: re.findall(r"#[0-9a-f]{3,8}\b(?=[;,) ])|rgba?\(", css) for file, css in SHEETS.items()}
    assert {name: found for name, found in own.items() if found} == {}
    everything = assets.style() + "".join(SHEETS.values())
    assert set(re.findall(r"var\((--ew-[\w-]+)", everything)) <= set(
        re.findall(r"(--ew-[\w-]+):", everything)
    )
    assert set(re.findall(r"url\((.*?)\)", everything)) <= set(assets.files())


def test_a_cover_follows_from_the_title_and_does_not_hold_it():
    titles = [f"<script>{number} 온실" for number in range(20)]
    covers = [landscapes.cover(title) for title in titles]
    assert covers == [landscapes.cover.__wrapped__(title) for title in titles]
    assert len(set(covers)) == len(titles)
    assert all(fromstring(cover).tag.endswith("svg") and "script" not in cover for cover in covers)
