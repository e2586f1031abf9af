"""What the tracker makes of each gesture on its map."""

import pytest
from streamlit.testing.v1 import AppTest

from pages.ui import session
from pages.ui.map.component import Gesture
from rules.core.codes import Act, Choice
from rules.core.state import Action
from rules.referee.commands import Answer, PlaceToken, Proceed, SetValue, Take
from tests.browser.map_screen import on_a_map
from tests.scenarios.fights import current, record, start

HANA, SENTRY, OTHER_SENTRY = 0, 4, 5


def tracker():
    import streamlit as st

    from pages.ui.map.play import answer
    from pages.ui.tracker.fight import journal

    saved = journal().load(journal().running().id)
    st.session_state["refusal"] = answer(
        saved, st.session_state["gesture"], placing=st.session_state["placing"], editing=False
    )


@pytest.fixture
def journal(reference):
    """Hana is up at 27, 26, with 3 points."""
    journal = start(session.database(), on_a_map(reference))
    record(
        journal,
        *(SetValue(who=id, field="initiative", value=50 - id) for id in range(12)),
        Proceed(to_turns=True),
    )
    return journal


def do(kind, id, x=0, y=0, placing=False, whole=False):
    page = AppTest.from_function(tracker, default_timeout=60)
    page.session_state["gesture"] = Gesture(kind=kind, thing="token", id=id, x=x, y=y, whole=whole)
    page.session_state["placing"] = placing
    assert not page.run().exception
    return page.session_state["refusal"]


def fighter(journal, id):
    return current(journal).state.battle.fighters[id]


def test_drops_spend_the_move_then_a_step_or_a_sprint(journal):
    for x, points in ((35, 3), (38, 2), (44, 0)):
        assert do("drop", HANA, x, 26) is None
        assert (fighter(journal, HANA).x, fighter(journal, HANA).points) == (x, points)
    assert "action points" in do("drop", HANA, 45, 26)


def test_a_whole_group_is_placed_in_one_step(journal):
    before = [(one.x, one.y) for one in current(journal).state.battle.fighters]
    assert do("drop", HANA, 22, 27, placing=True, whole=True) is None
    after = [(one.x, one.y) for one in current(journal).state.battle.fighters]
    assert after == [*((x - 5, y + 1) for x, y in before[:4]), *before[4:]]


def test_a_refused_drop_gives_the_walk_round_the_wall_and_changes_nothing(journal):
    before = record(journal, PlaceToken(who=HANA, x=36, y=14)).mark
    assert "a walk of 20 cm" in do("drop", HANA, 36, 5)
    assert "Walls" in do("drop", HANA, 36, 10)
    assert current(journal).mark == before


def test_only_placing_moves_someone_who_is_not_up(journal):
    do("drop", SENTRY, 60, 30)
    assert fighter(journal, SENTRY).x == 63
    assert "wall" in do("drop", SENTRY, 36, 10, placing=True)
    do("drop", SENTRY, 10, 30, placing=True)
    assert (fighter(journal, SENTRY).x, fighter(journal, SENTRY).moved) == (10, False)


def test_a_click_chooses_where_a_bursts_next_shot_goes(journal):
    shot = (
        PlaceToken(who=OTHER_SENTRY, x=62.5, y=27.5),
        Take(action=Action(Act.AIMED, SENTRY, 0)),
        Answer(value=1),
    )
    assert record(journal, *shot).state.prompt.choice == Choice.NEXT_TARGET
    do("pick", OTHER_SENTRY)
    assert current(journal).state.prompt.whom == OTHER_SENTRY
