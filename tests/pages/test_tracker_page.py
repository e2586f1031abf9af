"""The Tracker page without a browser: its panels are HTML, and their controls carry messages."""

import json
import re
from dataclasses import dataclass
from html import unescape

import pytest
import streamlit as st
from jinja2 import UndefinedError

from pages.ui import session
from pages.ui.tracker import panel
from pages.ui.tracker.fight import journal
from pages.ui.tracker.view import View
from rules.core.codes import Act, Roll, Status
from rules.referee.state import Phase
from scenarios.editing.layouts import lay_out
from scenarios.playing.messages import read_message
from tests.pages.driver import open_page, text_of
from tests.rules.play import cast, doll, enemy
from tests.scenarios.fights import current


@pytest.fixture(autouse=True)
def browserless(monkeypatch):
    """Stands in for the browser's half of a panel: a button that sends the message left for it."""

    def component(key, data, on_message_change):
        st.session_state[f"shown.{data['place']}"] = data
        st.button(key, key=f"send.{data['place']}", on_click=on_message_change)

    monkeypatch.setattr(panel, "_component", component)


class Tab:
    def __init__(self, scenario=None, start="large", language="en"):
        self.page = open_page("tracker", scenario, language)
        if scenario:
            self.page.button(key=f"tracker.start.{start}").click().run()

    def html(self, place="desk"):
        return self.page.session_state[f"shown.{place}"]["html"]

    def text(self, place="desk"):
        return " ".join(unescape(re.sub("<[^>]*>", " ", self.html(place))).split())

    def controls(self, place="desk"):
        return [json.loads(unescape(sent)) for sent in re.findall('data-send="([^"]*)"', self.html(place))]

    def buttons(self):
        """Their messages are whole: no field adds to them."""
        shown = "".join(map(self.html, ("bar", "order", "desk", "log")))
        return [json.loads(unescape(sent)) for sent in re.findall('<button[^>]* data-send="([^"]*)"', shown)]

    def send(self, ask, **values):
        seen = self.page.session_state["shown.desk"]["seen"]
        self.page.session_state["tracker-desk"] = {
            "message": {"id": 1, "seen": seen, "ask": ask, "values": values}
        }
        self.page.button(key="send.desk").click().run()
        assert not self.page.exception, self.page.exception
        return self

    def play(self, do, **values):
        return self.send("play", do=do, **values)

    def open(self):
        return self.play("set_dice", typed=[]).play("proceed", to_turns=True)


def state():
    return current(journal()).state


def duel(**given):
    return cast(**{"hana": doll("Rifle", precision=4, cognition=12), "drone": enemy("Carbine"), **given})


def test_a_turn_shows_what_each_action_needs_or_why_it_is_refused():
    tab = Tab(duel(distance=30)).open()
    assert "needs 4+ 50% · then 5+ · penetration 2+ · 58% to wound precision +4, range −1" in tab.text()
    assert "No pistol" in tab.text() and "Not adjacent" in tab.text()
    assert ["take", {"kind": Act.MELEE}] not in tab.controls()
    assert "Move next to it first. Do it anyway" in tab.send("select", explained=Act.MELEE).text()
    assert "The GM lets hana act" in tab.send("take", kind=Act.MELEE, override=True).text("log")


def test_undo_and_redo_are_labelled():
    tab = Tab(duel()).open().send("take", kind=Act.DISENGAGE).play("next_turn").send("undo")
    assert "Undo hana disengages. Z ↷ Redo drone's turn" in tab.text("bar")


def test_a_form_stays_on_its_fighter_while_someone_else_plays():
    tab = Tab(duel(distance=30)).open().play("set_dice", typed=[0]).send("select", view="fighter")
    renames, other = ["play", {"do": "rename", "who": 0}], Tab()
    other.send("take", kind=Act.AIMED)
    tab.page.run()
    assert state().pending and renames in tab.controls() and not re.search("notice[^>]* hidden", tab.html())
    other.send("cancel").play("next_turn")
    tab.page.run()
    assert renames in tab.controls() and re.search("notice[^>]* hidden", tab.html())
    assert 'id="prompt"' in tab.play("call", roll=Roll.INITIATIVE, who=[0], override=True).html()


def test_a_stale_tab_is_told_and_changes_nothing():
    first = Tab(duel()).open()
    second = Tab()
    first.play("next_turn")
    before = current(journal())
    assert "changed in another tab" in text_of(second.play("next_turn").page)
    assert current(journal()) == before
    assert second.html("order") == first.html("order")


def test_a_failed_save_is_shown():
    tab = Tab(duel()).open()
    session.database().read("PRAGMA query_only = ON")
    assert "could not be saved" in text_of(tab.play("next_turn").page)
    assert state().battle.current == 0


@pytest.mark.parametrize("value", [100, None])
def test_a_bad_value_is_explained(value):
    tab = Tab(duel()).play("set_value", who=0, field="wound", value=value)
    assert "Wound takes a number from 0 to 99" in text_of(tab.page)
    assert current(journal()).cursor == 0


def test_a_message_that_no_control_sends_is_refused_logged_and_answered(caplog):
    tab = Tab(duel()).open()
    before, desk = current(journal()), tab.html()
    tab.page.session_state["tracker.answered"] = None
    assert "did not understand" in text_of(tab.send("explode").page)
    assert "explode" in caplog.text
    assert tab.page.session_state["shown.desk"]["answered"] == 1
    assert tab.send("select", target=99).page.toast
    assert (current(journal()), tab.html()) == (before, desk)


def test_a_template_fails_on_a_name_that_its_view_lacks():
    @dataclass(frozen=True)
    class Lacking(View):
        template = "log"
        lines: tuple = ()

    Tab(duel())
    with pytest.raises(UndefinedError, match="is_cut"):
        panel.render(Lacking(), current(journal()))


def test_a_damaged_step_offers_the_way_back():
    Tab(duel()).open()
    with session.database().transaction() as sql:
        sql.execute("UPDATE steps SET state = x'00' WHERE number = 2")
        sql.execute("UPDATE fights SET revision = revision + 1")
    page = open_page("tracker")
    assert "is damaged" in text_of(page)
    page.button(key="tracker.step_back").click().run()
    assert (state().phase, list(page.error)) == (Phase.INITIATIVE, [])


def test_a_fight_with_no_plan_takes_enemies_from_the_roster_or_made_up():
    tab = Tab(duel(), start="unplanned").send("enlist", sheet="enemies:drone", count=2, hidden=False)
    tab.send("improvise", name="Wolf", wound=2, toughness=1, weapon="Claw", count=1, hidden=False)
    assert [one.name for one in state().battle.fighters] == ["hana", "drone 1", "drone 2", "Wolf"]
    assert "hana Action points" in tab.open().text()


def test_the_list_says_what_carries_over_and_the_gm_may_restore_the_dead():
    scenario = duel(duri=doll())
    tab = Tab(scenario.but(cycles=scenario.cycles * 2)).open()
    tab.play("set_value", who=0, field="wound", value=1)
    tab.play("set_value", who=1, field="status", value=Status.DEAD).play("end_fight", outcome=1)
    assert "Wounds taken 5" in tab.text() and "on average" in tab.text()
    page = tab.page.button(key="tracker.browse").click().run()
    assert "duri: Dead" in text_of(page) and "hana:" not in text_of(page)
    page.button(key="tracker.start.small").click().run()
    assert [one.wound for one in state().battle.fighters] == [3]
    page.button(key="tracker.browse").click().run().checkbox(key="tracker.fresh.1.small").check().run()
    page.button(key="tracker.start.small").click().run()
    assert [one.wound for one in state().battle.fighters] == [3, 3]
    page.button(key="tracker.browse").click().run().button(key="tracker.open.1").click().run()
    assert "The party wins" in tab.text()


def test_the_next_fight_starts_from_the_plan_as_another_tab_left_it():
    tab = Tab(duel(), start="small").open().play("end_fight")
    session.library().edit(session.library().open_id(), lambda _: duel(groups={"drone": {"count": 3}}))
    tab.send("start", cycle=0, size="large")
    assert len(state().battle.fighters) == 4


def test_names_stay_text():
    tab = Tab(cast(**{'<img src="x">': doll("Rifle"), "<b>&": enemy("Claw")})).open()
    for view in ("fight", "fighter", "table"):
        tab.send("select", view=view)
        shown = "".join(tab.html(place) for place in ("bar", "order", "desk", "log"))
        assert "&lt;img" in shown and "<img src" not in shown and "<b>&<" not in shown


@pytest.mark.parametrize(("language", "on_map"), [("en", False), ("ko", True)])
def test_every_view_of_every_phase_draws_and_offers_nothing_that_is_refused(reference, language, on_map):
    fight = reference.cycles[0].large.but(spot_difficulty=6)
    fight = fight.but(map=lay_out("street", reference, fight) if on_map else None)
    tab = Tab(reference.with_fight(0, "large", fight), language=language)
    while state().phase != Phase.OVER:
        for view in ("fighter", "table", "end", "fight"):
            assert tab.send("select", view=view).controls()
            for ask, values in tab.buttons():
                read_message({"id": 1, "seen": [1, 1], "ask": ask, "values": values})
        if state().phase == Phase.TURNS:
            for ask, values in [control for control in tab.controls() if control[0] == "take"]:
                assert not tab.send(ask, **values).page.toast
                tab.send("undo")
            tab.play("end_fight")
        else:
            tab.play("proceed")
        if state().prompt:
            tab.play("answer", rest=True)
    assert not tab.page.toast


def test_the_opening_names_the_hider_of_each_roll_and_marks_the_die_entered():
    scenario = cast(hana=doll(), a=enemy(cognition=5), b=enemy(cognition=7))
    tab = Tab(scenario).play("set_dice", typed=[])
    tab.play("set_hidden", who=1, hidden=True).play("set_hidden", who=2, hidden=True)
    tab.play("proceed").play("proceed").play("call", roll=Roll.DETECTION, who=[0], face=6)
    assert "a: needs 3+ (67%) b: needs 5+ (33%) 0 unseen" in tab.text()
    assert 'aria-label="hana: 6" aria-pressed="true"' in tab.html()
    assert "1 unseen" in tab.play("call", roll=Roll.DETECTION, who=[0], face=3).text()


def test_a_removed_dead_doll_stays_dead_when_her_cycle_is_deleted():
    scenario = duel(duri=doll())
    first, second = (scenario.cycles[0].but(title=title) for title in ("Dawn", "Dusk"))
    tab = Tab(scenario.but(cycles=[first, second]), start="small").open()
    tab.play("set_value", who=1, field="status", value=Status.DEAD).play("end_fight", outcome=0)
    tab.play("set_value", who=1, field="status", value=Status.ABSENT)
    session.library().edit(session.library().open_id(), lambda now: now.but(cycles=[second]))
    page = tab.page.button(key="tracker.browse").click().run()
    for start in ("small", "unplanned"):
        page.button(key=f"tracker.start.{start}").click().run()
        assert [one.name for one in state().battle.fighters] == ["hana"]
        page.button(key="tracker.browse").click().run()


def test_the_summary_offers_a_downed_medics_kit():
    tab = Tab(cast(hana=doll("Medical kit"), duri=doll(precision=5))).open()
    tab.play("set_value", who=0, field="wound", value=0).play("end_fight", outcome=1)
    assert "duri heals from hana's kit" in tab.text()
    [treat] = [values for _, values in tab.controls() if values.get("do") == "treat"]
    tab.send("play", **treat)
    assert (state().battle.fighters[0].wound, state().battle.fighters[0].medical_slots) == (1, 2)


def test_one_undo_takes_a_run_back_and_esc_only_the_action_that_asks():
    drones = enemy("Carbine", precision=12, tactic="hold")
    hana = doll("Supercharger", cognition=12, wound=6)
    tab = Tab(cast(hana=hana, drone=drones, groups={"drone": {"count": 2}}, distance=10)).open()
    assert "Until a doll is up" not in tab.text()
    tab.play("next_turn")
    before = state()
    tab.page.run()  # a click reruns only the fight, and the browser then asks for the suggestion
    assert tab.html("hint") == "Aimed fire (Carbine) at hana"
    tab.send("play_turns", to_doll=True).play("answer", value=0)
    second = state().battle.current
    assert second != before.battle.current and state().prompt
    assert (tab.send("cancel") and state().prompt, state().battle.current) == (None, second)
    assert tab.send("undo") and state() == before
    tab.send("redo").play("answer", value=0)
    after = state()
    assert after.battle.current == 0 and "To read aloud" in tab.text("log")
    assert tab.send("undo") and state() == before
    assert tab.send("redo") and state() == after
    assert tab.send("undo", one_step=True) and state().battle.current == second


def test_a_group_is_one_row_and_several_change_in_one_step():
    tab = Tab(duel(drone=enemy(wound=2), groups={"drone": {"count": 3}}, group_initiative=True)).open()
    assert "drone ×3 3 of 3 standing" in tab.text("order")
    assert ["select", {"view": "several", "several": [1, 2, 3]}] in tab.controls("order")
    tab.send("select", view="several", several=[1, 3])
    assert ["select", {"several": [1, 2, 3]}] in tab.controls("order")
    before = state()
    for change, field, values in (
        ("wound", "wound", [1, 2, 1]),
        ("hide", "hidden", [True, False, True]),
        ("remove", "status", [Status.ABSENT, Status.STANDING, Status.ABSENT]),
    ):
        sent = {"do": "edit_several", "who": [1, 3], "change": change, "by": 1}
        assert ["play", sent] in tab.controls()
        tab.play(**sent)
        assert [getattr(one, field) for one in state().battle.fighters[1:]] == values
        assert tab.send("undo") and state() == before
    tab.play("edit_several", who=[1, 3], change="hide").play("edit_several", who=[1, 2], change="reveal")
    assert [one.hidden for one in state().battle.fighters[1:]] == [False, False, True]
    assert "changes none" in text_of(tab.play("edit_several", who=[1], change="heal").page)


def test_a_blank_field_is_called_blank():
    tab = Tab(duel()).open()
    for ask, values, name in (
        ("enlist", {"sheet": "enemies:drone", "count": None}, "How many"),
        ("improvise", {"name": "x", "wound": None, "toughness": 1}, "Wound"),
        ("play", {"do": "set_scene", "field": "weather", "value": None}, "A field"),
        ("play", {"do": "rename", "who": 1, "name": None}, "Name"),
    ):
        assert f"{name} was left blank" in text_of(tab.send(ask, **values).page)
