"""The roster: the party, the enemies and the armoury. Only the chosen entry of the open tab has widgets."""

from pages.ui import session, tabs
from pages.ui.roster import characters, entries, items
from rules.plan.references import ListName

EDITORS: dict[ListName, entries.Editor] = {
    "party": characters.edit_doll,
    "enemies": characters.edit_enemy,
    "weapons": items.edit_weapon,
    "gear": items.edit_gear,
}

scenario = session.scenario()
list_name, tab = tabs.draw("roster.list", EDITORS, key="roster.tab")
with tab:
    entries.draw(scenario, list_name, EDITORS[list_name])
