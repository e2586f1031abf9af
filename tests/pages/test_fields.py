import pytest
from streamlit.testing.v1 import AppTest

from pages.ui import fields, session
from rules.plan.references import rename
from scenarios.editing.paths import value_at, with_value
from tests.pages.driver import message, saved, send


def form():
    import streamlit as st

    from pages.ui import fields, session

    session.refresh()
    session.show_complaints()
    fields.text("Name", ("party", 0, "name"))
    fields.number("Grace", ("party", 0, "grace"))
    fields.number("Range", ("weapons", 0, "range"))
    fields.number("Funds", ("funds",))
    fields.toggle("Commander", ("party", 0, "commander"))
    fields.choice("Tactic", ("party", 0, "tactic"), [None, "hold"])
    fields.segments("Ambush", ("cycles", 0, "small", "ambush"), ["none", "party"])
    weapons = session.scenario().party[0].weapons
    names = {name: name for name in ("Rifle", "Pistol", "Hammer")}
    fields.several_of(st.multiselect, "Weapons", ("party", 0, "weapons"), list(weapons), names)
    fields.notes("Notes", ("notes",))


def new_tab():
    tab = AppTest.from_function(form, default_timeout=60).run()
    assert not tab.exception
    return tab


@pytest.fixture
def tab(reference):
    session.library().add(reference)
    return new_tab()


def test_drawing_saves_nothing(tab):
    assert tab.number_input(key="weapons.0.range").value == 24
    assert session.library().entries()[0].revision == 1


def test_each_field_saves_at_once(tab):
    tab.number_input(key="party.0.grace").set_value(5).run()
    tab.number_input(key="funds").set_value(12.5).run()
    tab.toggle(key="party.0.commander").set_value(False).run()
    tab.selectbox(key="party.0.tactic").set_value("hold").run()
    tab.multiselect(key="party.0.weapons").set_value(["Hammer"]).run()
    hana = saved().party[0]
    assert (hana.grace, hana.commander, hana.tactic, hana.weapons) == (5, False, "hold", ("Hammer",))
    assert saved().funds == 12.5


def test_optional_values_can_be_emptied_again(tab):
    tab.number_input(key="funds").set_value(3).run()
    tab.selectbox(key="party.0.tactic").set_value("hold").run()
    tab.number_input(key="funds").set_value(None).run()
    tab.selectbox(key="party.0.tactic").set_value(fields.NONE).run()
    assert (saved().funds, saved().party[0].tactic) == (None, None)


def test_a_stale_tab_keeps_a_newer_edit(tab):
    new_tab().number_input(key="party.0.grace").set_value(6).run()
    tab.number_input(key="funds").set_value(9).run()
    assert (saved().party[0].grace, saved().funds) == (6, 9)
    assert tab.number_input(key="party.0.grace").value == 6


def test_an_edit_never_lands_on_another_doll(tab, reference):
    session.library().edit(1, lambda scenario: scenario.but(party=scenario.party[1:]))
    tab.number_input(key="party.0.grace").set_value(1).run()
    assert saved().party == reference.party[1:]
    assert "another tab" in tab.toast[0].value


def test_an_edit_goes_to_the_scenario_on_screen(tab, duel):
    session.library().open(session.library().add(duel))
    tab.number_input(key="funds").set_value(9).run()
    assert (saved(), session.library().load(1).scenario.funds) == (duel, 9)


def test_a_refused_value_is_explained_and_put_back(tab, reference):
    tab.text_input(key="party.0.name").set_value(" ").run()
    assert saved() == reference
    assert "not saved" in tab.toast[0].value
    assert tab.text_input(key="party.0.name").value == "Hana"


def test_an_edit_follows_its_doll_when_another_tab_has_moved_her(tab, reference):
    session.library().edit(1, lambda scenario: scenario.but(party=scenario.party[::-1]))
    session.library().edit(1, lambda scenario: rename(scenario, "party", "Hana", "Yuki"))
    tab.number_input(key="party.0.grace").set_value(1).run()
    assert saved().party == (*reference.party[:0:-1], reference.party[0].but(name="Yuki", grace=1))


def test_a_screen_from_before_a_change_writes_nothing_back(tab):
    old_screen = message(tab)
    changed = ("party", 0, "grace"), ("weapons", 0, "range"), ("funds",)
    for path in changed:
        session.library().edit(1, lambda scenario, path=path: with_value(scenario, path, 6))
    send(tab.run(), old_screen)
    assert [value_at(saved(), path) for path in changed] == [6, 6, 6]
    assert tab.number_input(key="party.0.grace").value == 6
