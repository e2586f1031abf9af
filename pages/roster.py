"""The roster: the party, the enemies and the armoury. Only the chosen entry of the open tab has widgets."""

import streamlit as st

from pages.ui import session
from pages.ui.roster import characters, entries, items
from pages.ui.words import t
from rules.references import ListName

EDITORS: dict[ListName, entries.Editor] = {
    "party": characters.edit_doll,
    "enemies": characters.edit_enemy,
    "weapons": items.edit_weapon,
    "gear": items.edit_gear,
}

scenario = session.scenario()
tabs = st.tabs([t(f"roster.list.{name}") for name in EDITORS], key="roster.tab", on_change="rerun")
for tab, (list_name, editor) in zip(tabs, EDITORS.items(), strict=True):
    if tab.open:
        with tab:
            entries.draw(scenario, list_name, editor)
