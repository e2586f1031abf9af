"""Allies, absence and objectives on the Plan screen."""

import pytest

from pages.ui import session
from rules.plan.plans import Cycle, Fight, Group, Objective
from scenarios.editing.layouts import lay_out
from tests.pages.driver import message, open_page, saved, send, text_of

SMALL = "cycles.0.small"


def revision():
    return session.library().entries()[0].revision


@pytest.fixture
def undolled(reference):
    """With no party nothing is forecast, which keeps a test quick."""
    return reference.but(party=(), cycles=[Cycle(small=Fight(enemies=[Group(name="Drone")]))])


def unfolded(page, *keys):
    for key in keys:
        page.session_state[key] = True
    assert not page.run().exception
    return page


@pytest.mark.usefixtures("compiled")
def test_absence_regrades_and_the_card_tells_what_is_left_out(duel):
    doll = duel.party[0]
    taunt = {"name": "Taunt *them*", "when": "falls", "effect": "note"}
    scenario = duel.but(
        abilities=[taunt],
        party=[doll, doll.but(name="Mio")],
        enemies=[foe.but(abilities=[taunt["name"]]) for foe in duel.enemies],
    )
    page = unfolded(open_page("plan", scenario), "plan.more")
    both = next(line for line in text_of(page).splitlines() if "win **" in line)
    assert text_of(page).count("Taunt *them*") >= 2  # in its row, and beside the grade
    page.button_group(key="here").set_value(
        [session.campaigns().load(session.library().open_id()).identities.party[0]]
    )
    text = text_of(unfolded(page))
    assert ("Absent: Mio" in text, "win **" in text, both in text) == (True, True, False)
    assert (page.button(key="plan.rebalance").label, saved()) == ("Balance both fights for 1 doll", scenario)
    page.button(key="here.keep").click().run()
    assert saved().cycles[0].absent == ("Mio",)
    page.button_group(key="here").set_value([])
    assert "Every doll is absent" in text_of(unfolded(page))
    assert page.button(key=f"{SMALL}.start").disabled


def test_an_escort_is_one_act_and_leaves_nothing_behind(undolled):
    folds = "plan.small.objective", "plan.small.stakes"
    page = unfolded(open_page("plan", undolled), *folds)
    first = revision()
    page.selectbox(key=f"{SMALL}.objective.protect").set_value("Hauler")
    menu = "group-menu-small-allies-0"
    unfolded(page, menu, f"own.{menu}")
    assert (saved().cycles[0].small.allies, revision()) == ((Group(name="Hauler"),), first + 1)
    page.text_input(key=f"{SMALL}.allies.0.label").set_value("A stranger")
    page.selectbox(key=f"{SMALL}.allies.0.hides").set_value(False)
    page.number_input(key=f"{SMALL}.allies.0.distance").set_value(55)
    assert "Known as “A stranger” · Does not hide · Starts 55 cm away" in text_of(unfolded(page, menu))
    page.button(key=f"{SMALL}.remove.allies.0").click().run()
    assert saved() == undolled


def test_a_place_objective_offers_one_zone(undolled):
    fight = undolled.cycles[0].small
    scenario = undolled.with_fight(0, "small", fight.but(map=lay_out("street", undolled, fight)))
    page = unfolded(open_page("plan", scenario, "ko"), "plan.small.objective")
    page.selectbox(key=f"{SMALL}.objective.kind").set_value("operate").run()
    page.number_input(key=f"{SMALL}.objective.successes").set_value(3)
    page.button(key=f"{SMALL}.make_zone").click()
    send(page, *[message(page)] * 2)
    [zone] = saved().cycles[0].small.map.zones
    job = Objective(kind="operate", zone=zone.name, successes=3)
    assert page.text_input(key="map.0.small.name").value == zone.name
    unfolded(page.button(key="map.close").click().run(), "plan.small.objective")
    for kind, objective in (("defeat_all", Objective()), ("operate", job)):
        page.selectbox(key=f"{SMALL}.objective.kind").set_value(kind).run()
        assert saved().cycles[0].small.objective == objective
