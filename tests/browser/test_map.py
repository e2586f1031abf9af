"""The map on the plan and in the tracker, and the players' screen that follows it."""

import re

import pytest
from playwright.sync_api import expect

from rules.plan.plans import Terrain
from rules.plan.references import rename
from tests.browser.chromium import LAPTOP, frames_to, visit
from tests.browser.map_screen import MapScreen, on_a_map, start_fight
from tests.browser.server import ForkedServer
from tests.browser.tracker_screen import TrackerScreen
from tests.other_maps import two_rooms

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SECRET = "Sleeper"


@pytest.fixture(scope="module")
def server(simulator, tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("map") / "data") as server:
        yield server


def test_a_turn_by_mouse_and_keyboard(server, page, reference):
    start_fight(server, on_a_map(reference))
    table, tracker = MapScreen(visit(page, server.url + "/tracker")), TrackerScreen(page)
    expect(table.root.locator(".reach")).to_have_count(3)
    expect(table.root.locator(".band")).to_have_count(3)
    expect(table.token("Sentry 1").locator(".needed")).to_have_text("5+")
    box = table.root.bounding_box()
    assert box["y"] + box["height"] < LAPTOP["height"]

    table.carry((27, 26), (47, 26))
    expect(table.root.locator(".reading")).to_have_text(re.compile(r"(19\.9|20\.[01]) cm"))
    assert table.place_of("Hana") == (47, 26)
    table.drop()
    expect(table.status).to_contain_text("9 cm at most")
    assert table.place_of("Hana") == (27, 26)

    table.drag((27, 26), (35, 26))
    assert table.place_of("Hana") == (35, 26)
    expect(tracker.log).to_contain_text("Hana moves.")
    expect(table.root.locator(".reach")).to_have_count(2)

    table.click(35, 26)
    table.click(37.6, 26)
    expect(tracker.log).to_contain_text("Hana takes a step.")

    table.click(*table.place_of("Sentry 2"))
    expect(tracker.desk.locator("#target")).to_contain_text("Sentry 2")
    tracker.press("n")
    expect(tracker.up).to_have_text("Duri")

    table.token("Duri").focus()
    with table.answered():
        for key in ("Shift+ArrowRight", "ArrowUp", "Enter"):
            page.keyboard.press(key)
    assert table.place_of("Duri") == (32, 34)


def test_a_finger_drags_a_token(server, new_page, reference):
    start_fight(server, on_a_map(reference))
    table = MapScreen(
        visit(new_page(has_touch=True, viewport={"width": 820, "height": 1180}), server.url + "/tracker")
    )
    table.swipe((27, 26), (27, 5))
    assert table.place_of("Hana") == (27, 26)
    table.swipe((27, 26), (33, 29))
    assert table.place_of("Hana") == (33, 29)


def test_the_players_follow_the_gm_and_are_sent_no_secret(server, new_page, reference):
    scenario = on_a_map(rename(reference, "enemies", "Warden", SECRET).but(title=SECRET, notes=SECRET))
    fight = scenario.cycles[0].large.but(title=SECRET, notes=SECRET, briefing=SECRET)
    start_fight(server, scenario.with_fight(0, "large", fight), hidden=[SECRET, "Sentry 1"])
    phone = new_page(locale="ko-KR", **PHONE)
    frames = frames_to(phone)
    phone.goto(server.url + "/players")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Hana의 턴")
    gm = visit(new_page(), server.url + "/tracker")
    expect(TrackerScreen(gm).row("Sentry ?A")).to_contain_text("Hidden")

    MapScreen(gm).drag((27, 26), (35, 26))
    expect(MapScreen(phone).token("Hana")).to_have_attribute("data-x", re.compile(r"3(4\.9|5\.[01])"))
    TrackerScreen(gm).press("n " * 11)
    expect(TrackerScreen(gm).up).to_have_text(SECRET)
    expect(phone.locator(".banner")).to_contain_text("2라운드")
    expect(phone.locator(".order li")).to_have_count(10)
    assert phone.evaluate("document.querySelector('.stMain').scrollWidth") <= PHONE["viewport"]["width"]

    sent = b"".join(frames)
    assert b"Sentry 5" in sent
    assert SECRET.encode() not in sent
    assert b"Sentry 6" not in sent


def test_the_plan_draws_moves_resizes_and_deletes_terrain(server, page, reference):
    def saved():
        return server.saved().cycles[0].large.map

    server.store(on_a_map(reference))
    visit(page, server.url + "/plan").get_by_role("button", name="Edit the map").click()
    expect(page.get_by_role("button", name="Back to the plan")).to_be_visible()
    table, before = MapScreen(page), saved().terrain
    page.locator(".st-key-map-0-large-pen").get_by_text("Solid block").click()
    expect(table.status).to_contain_text("to draw a piece")
    table.drag((5, 5), (15, 10))
    table.drag((10, 7), (12, 17))
    table.drag((17, 20), (19, 30))
    assert saved().terrain == (*before, Terrain(kind="wall", x=7, y=15, width=12, height=15))

    table.drag((27, 26), (12, 20))
    expect(table.status).to_contain_text("cannot stand in a wall")
    assert table.place_of("Hana") == (27, 26)
    table.click(10, 20)
    with table.answered():
        page.keyboard.press("Delete")
    table.drag((27, 26), (12, 20))
    assert (saved().terrain, round(saved().party[0].x)) == (before, 12)


def test_an_imported_map_is_zoomed_traced_and_measured_by_finger_and_keyboard(server, new_page, reference):
    def saved():
        return server.saved().cycles[0].large.map

    server.store(on_a_map(reference))
    page = visit(new_page(has_touch=True), server.url + "/plan?map=large")
    table = MapScreen(page)
    page.get_by_role("button", name="Upload").click()
    export = {"name": "rooms.dd2vtt", "mimeType": "text/plain", "buffer": two_rooms()}
    page.locator("input[type=file]").set_input_files(export)
    expect(table.root.locator(".backdrop")).to_be_visible()
    page.locator(".st-key-map-0-large-pen").get_by_text("Wall", exact=True).click()
    expect(table.status).to_contain_text("each corner")

    before, width = saved().walls, table.width_px()
    table.pinch((18, 12), 1.5)
    assert table.width_px() == pytest.approx(1.5 * width, rel=0.02)
    with table.answered():
        for corner in ((18.2, 12.1), (22, 15), (22, 15)):
            page.touchscreen.tap(*table.pixel(*corner))
    with table.answered():
        for key in ("ArrowLeft", "ArrowRight", "Enter", "Shift+ArrowRight", "Enter", "Enter"):
            page.keyboard.press(key)
    *old, tapped, typed = saved().walls
    assert (tuple(old), tapped.points[0], typed.points[0]) == (before, (18, 12), tapped.points[1])
    assert typed.points[1] == pytest.approx((27, 15), abs=0.11)

    page.mouse.move(*table.pixel(18, 12))
    page.mouse.wheel(0, 120)
    page.mouse.wheel(0, 120)
    expect(table.root.get_by_role("button", name="Zoom out")).to_be_disabled()
    table.root.get_by_role("button", name="Measure").click()
    table.carry((1, 1), (31, 1))
    expect(table.root.locator(".reading")).to_have_text(re.compile(r"(29\.9|30\.[01]) cm"))
