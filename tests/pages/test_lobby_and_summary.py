from pages.ui import session
from rules.core.codes import Outcome
from tests.pages.driver import open_page, text_of
from tests.pages.test_tracker_page import Tab, browserless  # noqa: F401
from tests.rules.campaign.test_attempt import HANA, SNEAK, with_scenes
from tests.rules.play import cast, doll, enemy


def test_the_absent_and_the_allies_are_named_and_the_summary_says_what_lost_the_fight():
    scenario = cast(
        hana=doll(),
        duri=doll(),
        drone=enemy(),
        guide=enemy(),
        allies=["guide"],
        objective={"protect": "guide"},
    )
    scenario = scenario.with_cycle(0, scenario.cycles[0].but(absent=["duri"]))
    lobby = text_of(open_page("tracker", scenario))
    assert "Absent from this cycle: duri" in lobby and "Allies: guide ×1" in lobby
    summary = Tab(scenario).open().play("set_value", who=2, field="wound", value=0).play("end_fight").text()
    assert "The ally to be protected fell: guide." in summary and "duri" not in summary
    assert "Ally Wound Dealt Taken guide" in summary and "Wounds taken 0" in summary


def test_a_fight_started_before_the_absences_were_ticked_is_resumed_only_once_touched():
    def is_resumed(tab):
        return "tracker.resume" in [
            one.key for one in tab.page.button(key="tracker.browse").click().run().button
        ]

    tab = Tab(with_scenes(), start="small")
    assert not is_resumed(tab)
    tab.page.checkbox(key=f"tracker.here.{HANA}").uncheck().run()
    tab.page.button(key="tracker.start.small").click().run()
    assert "hana" not in tab.text("order")
    assert is_resumed(tab.play("set_dice", typed=[]))


def record():
    return session.campaigns().load(session.library().open_id()).record


def test_a_replay_counts_only_on_the_gms_word_which_can_be_withdrawn(monkeypatch):
    monkeypatch.setattr("pages.ui.tracker.outlook.foretell", lambda _: None)
    tab = Tab(with_scenes(), start="small").play("end_fight", outcome=Outcome.WIN)
    assert "This fight counts" in tab.text() and "Start the large fight" in tab.text()
    [first] = record()
    tab.page.button(key="tracker.browse").click().run()
    assert "A replay does not count" in text_of(tab.page)
    next(one for one in tab.page.button if one.label == "Play it again").click().run()
    assert "Trial" in tab.text("bar")
    summary = tab.play("end_fight", outcome=Outcome.LOSS).text()
    assert "takes the place of" in summary and "Start the large fight" not in summary
    assert record() == (first,)
    assert "This fight counts" in tab.send("count", counts=True).text()
    assert [entry.outcome for entry in record()] == [Outcome.LOSS]
    assert "Trial" in tab.send("count", counts=False).text("bar") and record() == (first,)


def test_a_scene_is_skipped_and_a_stale_or_unreadable_click_changes_nothing():
    library = session.library()
    library.open(library.add(with_scenes({**SNEAK, "title": "<b>담장</b>"})))
    tab = Tab(language="ko")
    tab.page.button(key="tracker.step.0").click().run()
    seen = tab.page.session_state["shown.stage"]["seen"]

    def complaints(ask, **values):
        message = {"id": 1, "seen": seen, "ask": ask, "values": values}
        tab.page.session_state["tracker-stage"] = {"message": message}
        tab.page.button(key="send.stage").click().run()
        assert not tab.page.exception
        return len(tab.page.toast)

    assert "&lt;b&gt;담장" in tab.html("stage")
    assert (
        complaints("play", do="roll", doll=1, face=7) and complaints("turn_to", at=1) and complaints("close")
    )
    assert not complaints("play", do="overrule", verdict="skipped")
    assert complaints("play", do="overrule", verdict="passed")
    assert [entry.result for entry in record()] == ["skipped"]
