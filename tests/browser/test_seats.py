"""A player's phone and the GM's laptop, on a locked app."""

import json
from contextlib import closing

from playwright.sync_api import expect

from pages.server.seats import MESSAGES, MOST_BYTES
from rules.referee import commands as do
from scenarios.editing.layouts import lay_out
from scenarios.playing import Fights, Slot
from scenarios.storage.database import Database
from tests.browser.chromium import visit
from tests.browser.server import ForkedServer
from tests.browser.tracker_screen import BETWEEN_CLICKS_MS, TrackerScreen

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
OPENS = """(path) => new Promise((done) => Object.assign(new WebSocket(`ws://${location.host}${path}`),
    {onmessage: () => done(true), onclose: () => done(false)}))"""
REPEATS = """([url, body, times]) => Promise.all(
    [...Array(times)].map(async () => (await fetch(url, {method: "POST", body})).status))"""


def tap(phone, name):
    phone.wait_for_timeout(BETWEEN_CLICKS_MS)
    phone.locator("#dock").get_by_role("button", name=name).first.dblclick()
    expect(phone.locator("body")).not_to_have_class("sending")


def test_a_seat_from_its_link_to_its_withdrawal(new_page, simulator, data_dir, reference):
    small = reference.cycles[0].small
    scenario = reference.with_fight(0, "small", small.but(map=lay_out("snowfield", reference, small)))
    with (
        ForkedServer(data_dir, "--lan", "--host", "127.0.0.1") as server,
        closing(Database(data_dir)) as database,
    ):
        server.store(scenario)
        fights = Fights(database)
        fights.start(fights.library.open_id(), Slot(0, "small"), seed=1)
        gm, phone = new_page(), new_page(**PHONE)
        gm.request.get(server.gm_link, max_redirects=0)
        screen = TrackerScreen(visit(gm, server.url + "/tracker"))
        gm.get_by_role("button", name="Players").click()
        gm.get_by_text("A seat for each player").click()
        gm.get_by_text("Players also act and move").click()
        gm.get_by_role("button", name="Hana · no link").click()
        phone.goto(link := gm.get_by_test_id("stCode").filter(has_text="/seat/").inner_text().strip())
        expect(gm.get_by_title("Hana: connected")).to_be_visible()
        assert not phone.evaluate(OPENS, "/seat/gm")

        tap(phone, "6")
        expect(screen.log).to_contain_text("Initiative: 6. [entered by Hana's player]")
        expect(phone.locator("#dock")).to_contain_text("rolls detection")  # the second tap gave no second die
        for command in (do.SetDice(typed=()), do.Reorder(who=0, place=0), do.Proceed(to_turns=True)):
            fights.play(fights.running().mark, command)
        expect(phone.locator("h1")).to_contain_text("Your turn")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        assert phone.get_by_role("button", name="End turn").bounding_box()["y"] > 560

        before = fights.running().state.fighter(0).x
        phone.locator(".ew-map").tap(position={"x": 30, "y": 100})
        expect(phone.locator(".spot")).to_be_attached()
        tap(phone, "Step")
        expect(screen.log).to_contain_text("Hana covers 3 cm")
        assert fights.running().state.fighter(0).x < before

        phone.locator(".ew-map").tap(position={"x": 30, "y": 100})
        expect(phone.locator(".spot")).to_be_attached()
        fights.play(fights.running().mark, do.NextTurn())
        expect(phone.locator("h1")).not_to_contain_text("Your turn")
        fights.undo(fights.running().mark)
        expect(phone.locator("h1")).to_contain_text("Your turn")
        expect(phone.locator(".spot")).not_to_be_attached()  # a pick lasts one turn, whoever ends it

        server.kill()
        expect(phone.get_by_text("Connection lost")).to_be_visible()
        server.start()
        expect(phone.get_by_text("Connection lost")).to_be_hidden()
        tap(phone, "End turn")
        expect(phone.locator("h1")).not_to_contain_text("Your turn")

        mark, stale = fights.running().mark, json.dumps({"say": "end_turn", "token": "old"})
        bodies = ["x" * (MOST_BYTES + 1), '{"say": "die", "token": "", "face": 7}', stale]
        assert [phone.request.post(link + "/say", data=body).status for body in bodies] == [413, 400, 409]
        assert set(phone.evaluate(REPEATS, [link + "/say", stale, 6 * MESSAGES[0]])) == {409, 429}
        assert fights.running().mark == mark

        gm.request.get(server.gm_link, max_redirects=0)
        visit(gm, server.url + "/tracker").get_by_role("button", name="Players").click()
        gm.get_by_text("A seat for each player").click()
        gm.get_by_role("button", name="Hana · connected").click()
        gm.get_by_role("button", name="Withdraw the link").click()
        expect(phone.locator("body")).to_contain_text("Ask the GM for a new one", use_inner_text=True)
        assert "Hana" not in phone.locator("body").inner_text()
        assert phone.request.post(link + "/say", data=stale).status == 404
