"""Clicks that reach the server before the screen has been redrawn, and libraries that such clicks harmed."""

import threading

import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime.scriptrunner_utils.script_requests import RerunData, ScriptRequests
from streamlit.runtime.state.safe_session_state import SafeSessionState

from pages.ui import session
from rules.plan.plans import Cycle, Fight, Group
from scenarios.editing.paths import with_value
from tests.pages.driver import message, open_page, saved, send, text_of

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.fixture
def campaign(reference):
    return reference.but(cycles=[reference.cycles[0].but(title=title) for title in ("A", "B", "C")])


def revision():
    return session.library().entries()[0].revision


def unfolded(page, key):
    page.session_state[key] = True
    return page.run()


def press(page, key, times=1):
    page.button(key=key).click()
    return send(page, *[message(page)] * times)


def test_a_button_acts_once_on_one_screen_and_again_on_the_next(reference):
    page = open_page("roster", reference)
    press(page, "roster.new.party", times=2)
    assert (len(saved().party), revision()) == (5, 2)
    press(page, "roster.new.party")
    press(page, "shell.undo", times=2)
    assert (len(saved().party), revision()) == (5, 4)


def test_what_was_typed_is_saved_before_the_click_that_comes_with_it(reference):
    page = open_page("roster", reference)
    page.text_input(key="party.0.name").set_value("Yuki")
    page.button(key="roster.duplicate").click()
    send(page, WidgetStates(widgets=sorted(message(page).widgets, key=lambda state: not state.trigger_value)))
    assert [doll.name for doll in saved().party][::4] == ["Yuki", "Yuki 2"]


def test_an_old_label_still_means_its_option(campaign):
    page = open_page("plan", campaign)
    page.selectbox(key="cycle").set_value(2)
    picked_by_old_label = message(page)
    session.library().edit(1, lambda scenario: with_value(scenario, ("cycles", 2, "title"), "Thaw"))
    page.selectbox(key="cycle").set_value(0).run()
    send(page, picked_by_old_label)
    assert open_page("plan").selectbox(key="cycle").value == 2


def test_the_grid_tells_equal_groups_apart_and_marks_the_locked_one(reference):
    twins = Fight(enemies=[Group(name="Warden", locked=True), Group(name="Warden")])
    page = press(open_page("plan", reference.but(cycles=[Cycle(small=twins)])), "cycles.0.small.grid")
    assert page.selectbox(key="cycles.0.small.grid.group").options == [
        "1. Warden × 1 · locked",
        "2. Warden × 1",
    ]
    press(page, next(cell.key for cell in page.button if cell.key.endswith("-1-2")))
    assert saved().cycles[0].small.enemies == (twins.enemies[0], Group(name="Warden", wound=2, toughness=1))


@pytest.mark.parametrize("harm", ['"Cycle 1: A"', "-1", "1.5", "true", "[1]", "1e99", "{", '{"cycle": "x"}'])
def test_a_harmed_preference_falls_back_to_its_default(campaign, harm):
    open_page("library", campaign)
    with session.database().transaction() as sql:
        for name in ("cycle.1", "pin.1", "library.open"):
            sql.execute("REPLACE INTO preferences VALUES (?, ?)", (name, harm))
    assert open_page("plan").selectbox(key="cycle").value == 0
    assert open_page("forecast").selectbox(key="cycle").value == 0


def test_a_pin_and_the_chosen_cycle_stay_with_their_cycle(campaign):
    def pinned():
        return page.selectbox(key="cycle").value, "Against the pinned plan" in text_of(page)

    page = press(open_page("plan", campaign), "pin")
    assert pinned() == (0, True)
    press(unfolded(page, "plan.more"), "plan.later")
    assert pinned() == (1, True)
    press(page, "shell.undo")
    assert pinned() == (0, True)
    press(unfolded(page, "plan.more"), "plan.delete")
    assert pinned() == (0, False)
    press(page, "shell.undo")
    assert pinned() == (0, True)


def test_a_gun_gets_its_rate_back_after_a_spell_as_a_melee_weapon(reference):
    gun = reference.weapons[0].but(rate=3, range=33, penetration=2)
    page = open_page("roster", with_value(reference, ("weapons", 0), gun))

    def enter(kind, key, value):
        page.session_state["roster.tab"] = "Weapons"
        getattr(page.run(), kind)(key=f"weapons.0.{key}").set_value(value)
        page.session_state["roster.tab"] = "Weapons"
        page.run()

    enter("button_group", "kind", "melee")
    enter("text_input", "penetration.formula", "b-2")
    enter("text_input", "name", "Bayonet")
    blade = saved().weapons[0]
    enter("button_group", "kind", gun.kind)
    assert saved().weapons[0] == gun.but(name="Bayonet")
    enter("button_group", "kind", "melee")
    assert saved().weapons[0] == blade


def test_a_waiting_value_survives_a_change_of_page():
    requests, typed = ScriptRequests(), WidgetState(id="name", string_value="Yuki")
    requests.request_rerun(RerunData(widget_states=WidgetStates(widgets=[typed])))
    requests.request_rerun(RerunData(widget_states=WidgetStates(), page_script_hash="other"))
    assert list(requests.on_scriptrunner_ready().rerun_data.widget_states.widgets) == [typed]


def test_the_next_click_waits_for_the_callbacks_of_this_one():
    requests, seen = ScriptRequests(), []

    class State:
        def on_script_will_rerun(self, *_, **__):
            click = threading.Thread(target=requests.request_rerun, args=(RerunData(),))
            click.start()
            click.join()
            seen.append(requests.on_scriptrunner_yield())

    SafeSessionState(State(), lambda: None).on_script_will_rerun(WidgetStates())
    assert seen == [None]
    assert requests.on_scriptrunner_yield() is not None
