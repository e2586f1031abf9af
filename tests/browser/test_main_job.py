"""From a file to an attack, and from an empty cycle to a tuned one, in Chromium."""

import re

from playwright.sync_api import expect

from rules.plan.plans import Cycle
from tests.browser.chromium import settle, visit
from tests.browser.tracker_screen import TrackerScreen
from tests.samples import DATA


def win_chance(headline):
    return float(re.search(r"([\d.]+)%", headline.inner_text())[1])


def do_the_main_job(page, url):
    visit(page, url)
    page.locator("input[type=file]").set_input_files(DATA / "reference.json")
    page.get_by_role("button", name="Add as a new scenario").click()
    expect(page.locator(".st-key-shell-title")).to_have_text("The Frozen Relay")
    page.get_by_role("link", name="Plan", exact=True).click()

    large, headline = page.locator(".st-key-plan-large"), page.locator(".st-key-headline-large")
    expect(headline).to_contain_text("wounds lost")
    expect(headline).not_to_contain_text("Getting faster")
    settle(page)
    before = win_chance(headline)
    large.get_by_role("radiogroup", name="Sentry: Wound").get_by_role("radio", name="2").click()
    expect(headline).not_to_contain_text(f"win {before}%")
    settle(page)
    assert win_chance(headline) < before - 5

    large.get_by_role("button", name="Start fight").click()
    screen = TrackerScreen(page)
    screen.wait()
    screen.press("g")
    screen.choose("Both sides")
    screen.press("Escape 6 1 1 1 " + "1 " * 8 + "Enter")  # initiative: Hana is first
    screen.press("6 " * 8 + "Enter Enter")  # every enemy hides, and the Warden jams
    expect(screen.row("Sentry ?A")).to_contain_text("Hidden")
    screen.press("6 1 1 1 Enter")  # detection: only Hana finds them
    expect(screen.up).to_have_text("Hana")
    screen.aim_at("Sentry 1")
    expect(screen.action("aimed")).to_contain_text("needs 5+")
    screen.click(screen.action("aimed"))
    screen.press("5 6")
    expect(screen.row("Sentry 1").get_by_role("img")).to_have_accessible_name("Wound 1/2")


def test_upload_raise_a_tier_start_the_large_fight_and_attack(server, page):
    do_the_main_job(page, server.url)


def test_the_balancer_fills_a_fight_a_cell_changes_it_and_both_are_undone(server, page, reference):
    server.store(empty := reference.but(cycles=[Cycle()]))
    visit(page, server.url + "/plan")
    small, headline = page.locator(".st-key-plan-small"), page.locator(".st-key-headline-small")
    small.get_by_role("button", name="Fill this fight").click()
    page.get_by_role("button", name="Use this line-up").first.click()
    expect(headline).to_contain_text("Easy")

    small.get_by_role("button", name="Tier grid").click()
    page.locator('[class*="st-key-cell-"][class*="-4-5"] button').click()
    expect(headline).to_contain_text("Deadly")
    group = server.saved().cycles[0].small.enemies[0]
    assert (group.wound, group.toughness) == (5, 4)

    for then in ("Easy", "No enemies yet"):
        settle(page)
        page.get_by_role("button", name="Undo").click(delay=200)  # not as a double click
        expect(headline).to_contain_text(then)
    assert server.saved() == empty

    settle(page)
    page.get_by_role("button", name="Balance the cycle").click()
    page.get_by_role("button", name="Use both line-ups").click()
    expect(headline).to_contain_text("Easy")
    expect(page.locator(".st-key-headline-large")).to_contain_text("Fair")
    settle(page)
    page.get_by_role("button", name="Undo").click(delay=200)
    expect(headline).to_contain_text("No enemies yet")
    assert server.saved() == empty


def test_the_set_up_stays_open_through_the_edits_that_its_heading_sums_up(server, page, reference):
    server.store(reference)
    small = visit(page, server.url + "/plan").locator(".st-key-plan-small")
    small.get_by_text("Set-up").click()
    for choice, summary in (("Heavy", "party in heavy cover"), ("Light", "party in light cover")):
        small.get_by_role("radiogroup", name="The party's cover").get_by_role("radio", name=choice).click()
        expect(small.locator("summary").first).to_contain_text(summary)
        settle(page)
    small.get_by_text("Set-up").click()
    expect(small.get_by_label("Opening distance")).to_have_count(0)
