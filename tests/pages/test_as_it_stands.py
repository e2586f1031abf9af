"""The Forecast, Checks and Odds pages know scenes and the record."""

import pytest

from pages.ui import cycles, session
from rules.campaign.record import Part, Point
from scenarios.text.standing import departures
from tests.campaign import fight, plan
from tests.pages.driver import open_page, text_of
from tests.pages.metrics import figures
from tests.pages.test_checks import choose, dice
from tests.rules.campaign.test_attempt import HANA, campaign_of, entered, small_fight
from tests.standing import played, with_scenes


@pytest.fixture
def record(monkeypatch):
    def use(campaign):
        monkeypatch.setattr(session, "campaign", lambda: campaign)
        return campaign.plan

    return use


@pytest.mark.usefixtures("compiled")
def test_the_forecast_goes_on_from_the_small_fight_until_it_is_switched_back(record):
    page = open_page("forecast", record(played()))
    assert "Dead: Duri." in text_of(page)
    assert page.metric[0].label == "Large fight won"
    assert page.expander[0].label.startswith("**Scenes:** Scene 2 ")
    page.toggle(key="basis.switch").set_value(False).run()
    assert page.metric[0].label == "Both fights won"
    assert page.expander[0].label.replace("\\", "").startswith("**Scenes:** The fence (66.7%) · Scene 2 ")


def test_a_scenes_check_is_rolled_by_its_own_rule():
    page = choose(open_page("checks", with_scenes()), roll="scene")
    assert (figures(page), len(dice(page))) == (["66.7%"], 1)
    assert "failed.** The doll who rolled takes 1 wound." in text_of(dice(page)[0].set_value(2).run())
    page.selectbox(key="checks.scene.0").set_value(1).run()
    for die, face in zip(dice(page), (6, 6, 1, 1), strict=True):
        die.set_value(face)
    assert "The scene is passed." in text_of(page.run())


def test_one_who_died_in_the_large_fight_neither_rolls_nor_attacks(record):
    page = open_page("checks", record(played(part=Part.LARGE)))
    assert [die.key.rpartition(".")[2] for die in dice(page)] == ["Hana", "Sera", "Neo"]
    assert choose(page, roll="scene").selectbox(key="checks.scene.0").value == 2
    page = open_page("odds")
    assert "Dead: Duri." in text_of(page)
    assert not any("Duri" in name for name in page.selectbox(key="odds.attacker").options)


def test_the_chosen_cycle_moves_on_with_the_group_and_can_be_chosen_again(monkeypatch):
    id = session.library().add(plan().with_cycle(0, plan().cycles[0].but(rewards={})))
    monkeypatch.setattr(session, "stored", lambda: session.library().load(id))
    for size in ("small", "large"):
        assert cycles.chosen() == 0
        fight(session.fights(), id, 0, size)
    assert cycles.chosen() == 1
    cycles.choose(0)
    assert cycles.chosen() == 0


@pytest.mark.parametrize("refill", ["fight", "cycle"])
def test_spent_supercharger_slots_are_told_only_if_the_next_fight_misses_them(refill):
    campaign = campaign_of()
    campaign = entered(campaign, small_fight(campaign, HANA, evasion_slots=1))
    campaign = campaign._replace(plan=campaign.plan.but(rulings={"evasion_refill": refill}))
    said = " ".join(departures("en", campaign, Point(0, Part.LARGE)))
    assert ("Below full strength" in said) == (refill == "cycle")
