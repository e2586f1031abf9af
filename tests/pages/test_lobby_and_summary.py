from tests.pages.driver import open_page, text_of
from tests.pages.test_tracker_page import Tab, browserless  # noqa: F401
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
