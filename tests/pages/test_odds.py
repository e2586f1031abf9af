import json

import pytest

from rules.core.codes import Act, Cover, Side
from rules.plan.plans import Group, Scenario
from rules.plan.references import rename
from scenarios.starter import with_ready_ability
from scenarios.text import LANGUAGES, say
from tests.pages.driver import open_page, saved, text_of
from tests.pages.metrics import figures
from tests.rules.play import cast, doll, enemy


def pick(page, **choices):
    for name, value in choices.items():
        page.selectbox(key=f"odds.{name}").set_value(value).run()
    return page


def open_tab(page, name, language="en"):
    page.session_state["odds.tab"] = say(language, f"odds.tab.{name}")
    return page.run()


def test_it_leads_with_the_answer_and_explains_each_roll(reference):
    page = open_page("odds", reference)
    assert figures(page) == ["74.1%", "74.1%", "0.74 of 1"]
    page.number_input(key="odds.distance").set_value(30).run()
    page.segmented_control(key="odds.cover").set_value(Cover.LIGHT).run()
    assert (
        "| Shot 2 | **6** | 16.7% | d6 + precision 4 − range 1 − cover 1 − burst 1, must reach 7 |"
        in text_of(page)
    )
    assert saved() == reference


def test_a_refused_attack_says_why(reference):
    page = pick(open_page("odds", reference), attacker="doll:Sera")
    page.toggle(key="odds.moved").set_value(True).run()
    assert (figures(page), "heavy weapon cannot fire" in text_of(page)) == ([], True)


def test_a_whole_turn_of_snapshots(reference):
    page = open_page("odds", reference)
    page.selectbox(key="odds.weapon.doll:Hana").set_value("Pistol").run()
    pick(page, action=Act.SNAPSHOT).toggle(key="odds.whole_turn").set_value(True).run()
    assert figures(page)[0] == "70.4%"


def test_swapping_sides_brings_in_the_dolls_evasion(reference):
    page = pick(open_page("odds", reference), attacker="doll:Neo", target="enemy:Hauler")
    page.button(key="odds.swap").click().run()
    assert "| Evasion | **4+** | 50% | d6 + grace 4 − attacker's ability 1" in text_of(page)
    assert figures(page)[1] == "13.9%"


def test_who_acts_first(duel):
    assert figures(open_tab(open_page("odds", duel), "first")) == ["91.7%", "8.3%"]


def test_hiding_follows_the_planned_fight(reference):
    page = open_tab(open_page("odds", reference), "stealth")
    page.selectbox(key="odds.fight").set_value("0.large")
    assert "| Warden | **16.1%** | 83.3% (2+) | 80.7% |" in text_of(open_tab(page, "stealth"))
    page.segmented_control(key="odds.hiding").set_value(Side.PARTY)
    assert "ambushed" in text_of(open_tab(page, "stealth"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_tab_draws_for_unarmed_fighters_who_arrive_late(language):
    page = open_page(
        "odds", cast(hana=doll(grace=0), drone=enemy(), groups={"drone": {"arrives": 2}}), language
    )
    for tab in ("first", "stealth"):
        assert not open_tab(page, tab, language).exception
    assert say(language, "odds.stealth.nobody") in text_of(page)


def test_an_empty_scenario_says_what_to_do():
    assert "Add them on the Roster" in text_of(open_page("odds", Scenario()))


def test_a_long_name_loses_its_middle_in_charts(reference):
    scenario = rename(reference, "party", "Hana", "Hana of the Seventh Relay Tower II")
    charts = open_tab(open_page("odds", scenario), "first").get("plotly_chart")
    bars, grid = (json.loads(chart.proto.spec)["layout"] for chart in charts)
    assert bars["yaxis"]["ticktext"][0] == "Hana of the Se…er II (d6+6)"
    assert grid["xaxis"]["ticktext"] == ["Hana of the Se…er II", "Duri", "Sera", "Neo"]


def test_a_condition_is_switched_on_and_a_fight_has_its_allies_but_not_the_absent(reference):
    small = reference.cycles[0].small.but(allies=[Group(name="Sentry")])
    cycle = reference.cycles[0].but(small=small, absent=[doll.name for doll in reference.party])
    page = open_page("odds", with_ready_ability(reference, "en", "smoke").with_cycle(0, cycle))
    page.pills(key="odds.under.enemies.Drone").set_value(["Smoke"]).run()
    assert "d6 + precision 4 − Smoke 2, must reach 7" in text_of(page)
    assert "Sentry · Ally" in page.selectbox(key="odds.attacker").options
    assert "Sentry (ally)" in open_tab(page, "first").get("plotly_chart")[0].proto.spec
    page.selectbox(key="odds.fight").set_value("0.large")
    assert "Every doll is absent" in text_of(open_tab(page, "first"))
