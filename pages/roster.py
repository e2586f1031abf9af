"""The roster: party, enemies, armoury and abilities. Only the chosen entry of the open tab has widgets."""

from pages.ui import session, tabs
from pages.ui.roster import abilities, characters, entries, items
from rules.plan.references import ListName

EDITORS: dict[ListName, entries.Editor] = {
    "party": characters.edit_doll,
    "enemies": characters.edit_enemy,
    "weapons": items.edit_weapon,
    "gear": items.edit_gear,
    "abilities": abilities.edit_ability,
}

scenario = session.scenario()
list_name, tab = tabs.draw("roster.list", EDITORS, key="roster.tab")
with tab:
    entries.draw(scenario, list_name, EDITORS[list_name])
