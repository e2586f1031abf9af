"""AppTest cannot drag, so gestures go straight to the editor's handler. `tests/browser` drags."""

import pytest
from streamlit.testing.v1 import AppTest

from pages.ui import session
from pages.ui.map.component import Gesture
from rules.plan.limits import MAX_TERRAIN
from rules.plan.plans import Terrain, Zone
from rules.plan.walls import Wall
from scenarios.editing.layouts import lay_out
from scenarios.editing.paths import with_value
from tests.pages.driver import saved

KEY = "map.0.large"


def editor():
    import streamlit as st

    from pages.ui import session
    from pages.ui.map.edit import MapEditor, edit_map

    session.refresh()
    session.show_complaints()
    if gesture := st.session_state.pop("gesture", None):
        st.session_state["refusal"] = MapEditor(session.scenario(), 0, "large").answer(gesture)
    edit_map(session.scenario(), 0, "large")


@pytest.fixture
def page(reference):
    session.library().open(session.library().add(reference))
    page = AppTest.from_function(editor, default_timeout=60).run()
    page.toggle(key=f"{KEY}.use").set_value(True).run()
    return page.selectbox(key=f"{KEY}.layout").set_value("bridge").run()


def table():
    return saved().cycles[0].large.map


def do(page, kind, **more):
    page.session_state["gesture"] = Gesture(kind=kind, **more)
    assert not page.run().exception
    return page.session_state["refusal"]


def test_a_layout_is_saved_and_the_map_can_be_switched_off(page, reference):
    assert table() == lay_out("bridge", reference, reference.cycles[0].large)
    page.toggle(key=f"{KEY}.use").set_value(False).run()
    assert saved() == reference


def test_a_map_that_was_switched_off_comes_back(page):
    do(page, "draw", x=5, y=6, width=7, height=8)
    drawn = table()
    page.toggle(key=f"{KEY}.use").set_value(False).run()
    page.toggle(key=f"{KEY}.use").set_value(True).run()
    assert table() == drawn


def test_a_second_delete_on_the_same_drawing_spares_the_next_piece(page):
    before, stamp = table().terrain, session.library().entries()[0].revision
    do(page, "delete", id=0, stamp=stamp)
    do(page, "delete", id=0, stamp=stamp)
    do(page, "drop", id=1, stamp=stamp, x=1, y=2, width=3, height=4)
    assert table().terrain == (before[1].but(x=1, y=2, width=3, height=4), *before[2:])


def test_a_fighter_is_dropped_on_open_ground_but_not_in_a_wall(page):
    assert do(page, "drop", thing="token", id=5, x=80, y=10) is None
    assert "wall" in do(page, "drop", thing="token", id=5, x=45, y=5)
    assert (table().enemies[1].x, table().enemies[1].y) == (80, 10)


def test_terrain_is_drawn_moved_and_deleted(page):
    before = table().terrain
    page.pills(key=f"{KEY}.pen").set_value("heavy").run()
    do(page, "draw", x=5, y=6, width=7, height=8)
    do(page, "drop", id=len(before), x=10, y=6, width=7, height=2)
    assert table().terrain == (*before, Terrain(kind="heavy", x=10, y=6, width=7, height=2))
    do(page, "delete", id=len(before))
    do(page, "delete", id=len(before))
    assert table().terrain == before


def test_everything_can_be_typed(page):
    before = table().terrain
    page.number_input(key=f"{KEY}.table_width").set_value(120).run()
    page.button(key=f"{KEY}.add").click().run()
    page.number_input(key=f"{KEY}.x").set_value(100).run()
    page.number_input(key=f"{KEY}.height").set_value(4.5).run()
    page.selectbox(key=f"{KEY}.kind").set_value("wall").run()
    assert table().terrain[-1] == Terrain(kind="wall", x=100, y=30, width=2, height=4.5)
    page.button(key=f"{KEY}.delete").click().run()
    page.selectbox(key=f"{KEY}.selected").set_value("token 0").run()
    page.number_input(key=f"{KEY}.y").set_value(3).run()
    assert (table().width, table().terrain, table().party[0].y) == (120, before, 3)


def test_a_full_map_says_so(page, reference):
    fight = saved().cycles[0].large
    full = fight.but(map=table().but(terrain=table().terrain[:1] * MAX_TERRAIN))
    session.library().open(session.library().add(reference.with_fight(0, "large", full)))
    assert str(MAX_TERRAIN) in do(page, "draw", x=1, y=1)


def test_a_stale_tab_does_not_delete_some_other_piece(page):
    page.selectbox(key=f"{KEY}.selected").set_value("piece 0").run()
    fewer = saved().cycles[0].large.but(map=table().but(terrain=table().terrain[1:]))
    session.library().edit(session.library().open_id(), lambda newest: newest.with_fight(0, "large", fewer))
    page.button(key=f"{KEY}.delete").click().run()
    assert table() == fewer.map
    assert page.toast


def test_a_zone_is_drawn_named_and_deleted_around_an_absent_doll(page):
    def edit(path, value):
        library = session.library()
        library.edit(library.open_id(), lambda newest: with_value(newest, ("cycles", 0, *path), value))

    before = table()
    edit(("absent",), ["Hana"])
    page.pills(key=f"{KEY}.pen").set_value("zone").run()
    do(page, "draw", x=5, y=6, width=7, height=8)
    do(page, "draw", x=85, y=6)
    edit(("large", "objective"), {"kind": "reach", "zone": "Zone 2"})
    page.text_input(key=f"{KEY}.name").set_value("Zone 1").run()
    assert page.toast
    page.text_input(key=f"{KEY}.name").set_value("Vault")
    page.toggle(key=f"{KEY}.secret").set_value(True).run()
    assert table().zones[1] == Zone(name="Vault", x=78, y=6, width=12, height=12, secret=True)
    assert saved().cycles[0].large.objective.zone == "Vault"
    assert "Hana" not in page.selectbox(key=f"{KEY}.selected").options

    stamp = session.library().entries()[0].revision
    do(page, "delete", thing="zone", id=0, stamp=stamp)
    do(page, "delete", thing="zone", id=0, stamp=stamp)
    do(page, "drop", thing="zone", id=1, stamp=stamp, x=1, y=2, width=3, height=4)
    assert table().zones == (Zone(name="Vault", x=1, y=2, width=3, height=4, secret=True),)
    page.button(key=f"{KEY}.delete").click().run()
    assert (table(), saved().cycles[0].large.objective.zone) == (before, None)


def test_a_wall_is_traced_given_a_door_and_changed_by_its_fields(page):
    def revision():
        return session.library().entries()[0].revision

    before = revision()
    page.pills(key=f"{KEY}.pen").set_value("line").run()
    do(page, "trace", points=[(2, 2), (12, 2), (12, 12)])
    page.pills(key=f"{KEY}.pen").set_value("door").run()
    do(page, "trace", points=[(4, 2), (7, 2)])
    page.selectbox(key=f"{KEY}.door").set_value("open").run()
    do(page, "pick", thing="wall", id=1)
    do(page, "drop", thing="point", points=[(7, 2)], x=8, y=3)
    page.number_input(key=f"{KEY}.y").set_value(4).run()
    do(page, "delete", thing="point", points=[(12, 2)])
    do(page, "delete", thing="wall", id=0)
    assert table().walls == (Wall(points=[(8, 4), (12, 12)]), Wall(points=[(4, 2), (8, 4)], door="open"))
    assert revision() == before + 7
