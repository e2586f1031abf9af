"""Scenes, rewards and what has been played, on the Plan screen and in the history."""

import pytest

from pages.ui import session
from rules.campaign.progress import known_cycle
from rules.campaign.record import Known, Part, PlayedScene, Toll
from rules.core.codes import Outcome, Status
from rules.plan.plans import Cycle
from rules.plan.scenes import Consequence, Scene, SceneCheck
from rules.plan.underway import Wear
from rules.referee.commands import EndFight, SetValue
from scenarios.editing.planning import without_cycle
from scenarios.playing import Slot
from tests.pages.driver import name_of, open_page, saved, text_of
from tests.pages.test_share import Tab

SNEAK = Scene(title="Past *them*", check=SceneCheck(stat="grace"), failed=Consequence(ambush="enemies"))


def opened(scenario):
    id = session.library().add(scenario)
    session.library().open(id)
    return id


def headlines(page):
    return [line for line in text_of(page).splitlines() if "win **" in line]


def test_scenes_are_folded_away_until_one_is_added(duel):
    page = open_page("plan", duel.but(party=()))
    assert not [button for button in page.button if "scene" in name_of(button)]
    page.session_state["plan.more"] = True
    page.run().button(key="plan.scene.add").click()
    page.session_state["plan.more"] = True
    page.run()
    assert [name_of(box) for box in page.number_input if "failed" in name_of(box)] == []
    page.button_group(key="cycles.0.scenes.0.check").set_value("each").run()
    assert saved().cycles[0].scenes == (Scene(check=SceneCheck(stat="cognition", who="each")),)
    assert "Every doll rolls cognition against 7" in text_of(page)


@pytest.mark.usefixtures("compiled")
def test_a_check_shows_its_chance_until_it_is_played(duel):
    party = [duel.party[0].but(grace=3)]
    id = opened(duel.but(party=party).with_cycle(0, duel.cycles[0].but(scenes=[SNEAK])))
    page = open_page("plan")
    assert "Past *them*" in text_of(page)
    assert "**50% (1/2)** to pass" in text_of(page)
    campaign = session.campaigns().load(id)
    doll, scene = Known(id=campaign.identities.party[0]), Known(id=campaign.identities.scenes[0][0])
    hurt = [Toll(doll=doll, wear=Wear(wounds=1))]
    entry = PlayedScene(
        cycle=known_cycle(campaign, 0), part=Part.BEFORE, scene=scene, result="failed", tolls=hurt
    )
    session.campaigns().enter(id, entry)
    text = text_of(page.run())
    assert ("to pass" in text, "Below full strength: Hana (wound −1)" in text) == (False, True)
    assert page.button(key="plan.scene.0").click().run().selectbox(key="cycles.0.scenes.0.at").disabled


@pytest.mark.usefixtures("compiled")
def test_the_large_fight_goes_by_what_happened_and_the_plan_gets_the_edit(duel):
    plan = duel.but(party=[duel.party[0], duel.party[0].but(name="Mio")], cycles=duel.cycles * 2)
    id = opened(plan)
    page = open_page("plan")
    planned = headlines(page)
    fights = session.fights()
    fight = fights.start(id, Slot(0, "small"), seed=1)
    for command in (SetValue(who=1, field="status", value=Status.DEAD), EndFight(outcome=Outcome.WIN)):
        fight = fights.play(fight.mark, command)
    assert "The small fight has been played" in text_of(page.run())
    assert (len(headlines(page)), headlines(page)[0] in planned) == (1, False)
    assert page.button(key="cycles.0.small.balance").disabled
    assert page.button(key="plan.rebalance").label == "Balance the large fight for 1 doll"
    assert headlines(page.toggle(key="basis.switch").set_value(False).run()) == planned
    page.toggle(key="basis.switch").set_value(True).run()

    page.button(key="cycles.0.large.grid").click().run()
    next(
        cell for cell in page.button if name_of(cell).startswith("cell-") and "planned" not in cell.key
    ).click().run()
    assert saved().cycles[0].large != plan.cycles[0].large
    assert saved().with_fight(0, "large", plan.cycles[0].large) == plan

    page.session_state["plan.more"] = True
    page.run().button(key="plan.delete").click()
    page.session_state["plan.more"] = True
    assert page.run().toast[0].value.replace("\\", "").endswith("no other cycle. Dead: Mio.")
    assert "Dead: Mio." in [line.value.replace("\\", "") for line in page.caption]


def test_the_history_names_the_scene_and_no_cycle_that_only_moved_up(duel):
    cycles = [Cycle(title="One"), Cycle(title="Two", scenes=[SNEAK]), Cycle(title="Three")]
    id = opened(duel.but(cycles=cycles))
    session.library().edit(id, lambda plan: without_cycle(plan, 1))
    assert "- Cycles: brings back #2\n- Scenes: brings back #2 Past *them*" in Tab("history", None).run()
