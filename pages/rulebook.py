"""The rules in short, and the settings in force. Players may read it; only the GM may change it."""

import streamlit as st

from pages.ui import access, rulebook, session
from pages.ui.words import t

rulings = session.rulings()
editable = access.is_gm() and session.is_open()

rulebook.draw_presets(rulings, editable)
reference, settings = st.tabs([t("settings.reference"), t("settings.settings")])
with reference:
    rulebook.draw_reference(rulings)
with settings:
    rulebook.draw_settings(rulings, editable)
