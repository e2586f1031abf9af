"""A scenario's cover, on the page."""

from pathlib import Path
from typing import Literal

import streamlit as st

from scenarios.look.assets import inline
from scenarios.look.landscapes import cover

STYLE = f"<style>{Path(__file__).with_suffix('.css').read_text(encoding='utf-8')}</style>"


def draw(title: str, shape: Literal["wide", "card", "thumb"]) -> None:
    picture = f'<img class="cover {shape}" alt="" src="{inline(cover(title))}">'
    st.html(picture, width=84 if shape == "thumb" else "stretch")
