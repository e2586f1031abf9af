"""The rules in short, and the settings in force. Players may read it; only the GM may change it."""

from pages.server import access
from pages.ui import rulebook, session, tabs

rulings = session.rulings()
editable = access.is_gm() and session.is_open()

rulebook.draw_presets(rulings, editable)
name, tab = tabs.draw("settings", ("reference", "settings"), key="rulebook.tab")
with tab:
    if name == "reference":
        rulebook.draw_reference(rulings)
    else:
        rulebook.draw_settings(rulings, editable)
