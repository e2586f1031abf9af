"""A game night in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import download, visit
from tests.browser.tracker_screen import TrackerScreen
from tests.rules.core.able import has, written_out
from tests.rules.play import cast, doll, enemy


def evening():
    """Two drones in the open; then an ambush by a gunner who jams."""
    scenario = cast(
        Hana=doll("Rifle", "Medical kit", precision=4, grace=4),
        Duri=doll("Rifle", "Supercharger", precision=4, grace=4, wound=2),
        Drone=enemy("Rifle", precision=4),
        Gunner=enemy("Machine gun", "Jammer", precision=5),
    )
    small = {"title": "Patrol", "enemies": [{"name": "Drone", "count": 2}], "distance": 20}
    large = {"enemies": [{"name": "Gunner"}], "ambush": "enemies", "hide_difficulty": 2, "spot_difficulty": 3}
    return scenario.but(cycles=[{"small": small, "large": large}])


def start(server, page, scenario, size="small"):
    server.store(scenario)
    visit(page, server.url + "/tracker")
    page.get_by_role("button", name=f"Start the {size} fight").click()
    screen = TrackerScreen(page)
    screen.wait()
    return screen


def wounds(screen, name):
    return screen.row(name).get_by_role("img")


def test_both_fights_of_a_cycle_with_typed_dice(server, page):
    screen = start(server, page, evening())
    screen.press("g")
    screen.choose("Both sides")
    screen.press("Escape 2 1 6 5 Enter Enter")
    expect(screen.up).to_have_text("Drone 1")

    # A burst: Duri evades the first shot, and the second gets through.
    screen.aim_at("Duri")
    expect(screen.action("aimed")).to_contain_text("needs 3+")
    screen.click(screen.action("aimed"))
    screen.press("5")
    screen.choose("Evade")
    screen.press("4 4")
    expect(screen.log).to_contain_text("Duri evades.")

    server.restart()
    visit(page, server.url + "/tracker")
    expect(screen.desk).to_contain_text("shot 2 of 2")
    screen.choose("Take the hit")
    screen.press("6 n")

    # Duri goes down. A slip of the finger is undone on the way.
    screen.aim_at("Duri")
    screen.press("a 1")
    expect(screen.log).to_contain_text("The shot misses Duri")
    screen.click(screen.bar.get_by_role("button", name="Undo"))
    expect(screen.log).not_to_contain_text("The shot misses Duri")
    screen.press("6 Enter 1 6 Enter n")
    expect(screen.row("Duri")).to_contain_text("Down · failed 0/3")

    # Hana runs over, stabilises her, and then heals her.
    screen.aim_at("Duri")
    expect(screen.action("stabilise")).to_contain_text("Not adjacent")
    screen.choose("Next to it")
    screen.press("m b 2")
    expect(screen.row("Duri")).to_contain_text("Stable")
    screen.press("h 2 n")
    expect(screen.up).to_have_text("Duri")

    # One burst drops both drones.
    screen.press("a 6 6")
    screen.choose("Drone 2")
    screen.press("Enter 6 6")
    expect(screen.desk).to_contain_text("No enemy is left to resist.")
    screen.press("Enter")
    expect(screen.desk).to_contain_text("to win")
    screen.choose("Hana heals")
    screen.press("1")
    screen.choose("Start the large fight")
    expect(wounds(screen, "Duri")).to_have_accessible_name("Wound 1/2")
    expect(screen.row("Hana")).to_contain_text("Medical 1/3")

    # The ambush: only Hana finds the gunner, and the jammer keeps her from telling Duri.
    screen.press("5 6 1 Enter")
    expect(screen.desk).to_contain_text("The party is ambushed.")
    screen.press("6 Enter Enter 6 1 Enter")
    expect(screen.row("Gunner")).to_contain_text("Hidden from Duri")
    expect(screen.action("aimed")).to_contain_text("Not detected")
    screen.press("n a 6 6 Enter")
    expect(screen.desk.get_by_role("heading")).to_have_text("The party wins")

    log = download(page, re.compile("Log$"))
    assert "Gunner dies." in log.path().read_text(encoding="utf-8-sig")


def test_a_double_click_acts_once_and_the_turn_fits_the_window(server, page, reference):
    screen = start(server, page, reference, "large")
    screen.press("6 5 4 3")
    screen.choose("All as planned")
    screen.press("Shift+Space")
    page.wait_for_timeout(500)
    screen.desk.get_by_role("button", name="End turn").dblclick(delay=120)
    screen.wait()
    expect(screen.log.locator(".turn")).to_have_count(2)
    screen.press("d Minus 5 Enter")  # a complaint must leave the layout alone
    expect(page.get_by_test_id("stToast")).to_contain_text("-5")
    for box in (screen.desk, screen.order, page.get_by_test_id("stMain")):
        assert box.evaluate("box => box.scrollHeight - box.clientHeight") <= 1


def test_enter_is_the_screens_key_after_a_click_in_the_header(server, page, reference):
    screen = start(server, page, reference)
    page.get_by_role("link", name="Tracker").click()
    screen.press("6 5 4 3 Enter")
    expect(screen.log).to_contain_text("Drone 5 has initiative")


def test_a_chain_is_ticked_resumed_and_skipped(server, page):
    grenade = {"when": "action", "range": 20, "who": "foes", "radius": 5, "effect": "wound"}
    spite = {"when": "falls", "who": "other", "effect": "wound", "die_at_least": 1, "notes": "It lashes out."}
    given = {"Hana": has(doll(), Grenade=grenade), "Imp": has(enemy(), Spite=spite), "Pup": enemy()}
    screen = start(server, page, cast(**written_out({**given, "Rat": enemy(cognition=0)})), "large")
    screen.press("g")
    screen.choose("Both sides")
    screen.press("Escape 6 3 2 1 Enter Enter Shift+Digit1 s")
    expect(screen.desk.get_by_label("Rat")).to_be_checked()
    screen.press("Enter")
    expect(screen.log).to_contain_text("Grenade, around Imp, catches Rat.")
    expect(wounds(screen, "Hana")).to_have_attribute("aria-label", "Wound 2/3")

    visit(page, server.url + "/tracker")
    expect(screen.desk).to_contain_text("It lashes out.")
    screen.press("i")
    expect(wounds(screen, "Hana")).to_have_attribute("aria-label", "Wound 3/3")
    expect(screen.row("Rat")).to_contain_text("Dead")
