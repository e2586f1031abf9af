"""A GM's first minutes: the language, the library and the roster, in a real browser."""

from playwright.sync_api import expect

from tests.browser.chromium import settle, visit
from tests.samples import DATA

# Markdown, HTML and Streamlit's own shorthands, all in one name.
AWKWARD = "![x](/a.png) <b>*눈*</b> 1~3, 4~6 :red[a] :smile: $a$ a -> b -- www.a.example a@b.example"


def test_the_browser_picks_the_language_and_the_switch_outlasts_it(server, new_page, library):
    page = visit(new_page(locale="ko-KR"), f"{server.url}/players")
    expect(page.get_by_role("link", name="보관함")).to_have_count(0)
    assert library.is_new(), "the players' screen opened a scenario"
    visit(page, f"{server.url}/roster")
    assert server.saved().party[0].name != "Hana"
    page.get_by_text("EN", exact=True).click()
    page.get_by_role("link", name="Rulebook").click()
    expect(page.get_by_text("Rules in force")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Rules in force")).to_be_visible()
    expect(visit(page, server.url).get_by_role("link", name="Library")).to_be_visible()
    expect(visit(page, f"{server.url}/?lang=ko").get_by_role("link", name="보관함")).to_be_visible()
    assert server.get("/", Host="other.example").status == 403


def test_edits_are_saved_as_typed_and_survive_a_crash(server, page):
    visit(page, server.url).locator("input[type=file]").set_input_files(DATA / "reference.json")
    expect(page.get_by_role("heading", name="The Frozen Relay")).to_be_visible()
    page.get_by_role("link", name="Roster").click()
    settle(page)
    # No Enter: the click that follows must both commit the name and count itself.
    page.get_by_label("Name", exact=True).fill(AWKWARD)
    page.locator(".st-key-party-0-grace").get_by_text("5").click()
    expect(page.get_by_text("2 points too many")).to_be_visible()
    server.restart()
    visit(page, f"{server.url}/roster")
    assert (server.saved().party[0].name, server.saved().party[0].grace) == (AWKWARD, 5)
    shown = page.locator(".st-key-roster-party strong").first
    assert shown.inner_text().replace("\u2060", "") == AWKWARD
    assert shown.locator("*").count() == 0


def test_the_open_tab_stays_open_when_the_language_changes(server, page):
    visit(page, f"{server.url}/roster").get_by_role("tab", name="Weapons").click()
    settle(page)
    for language, tab in (("한국어", "무기"), ("EN", "Weapons")):
        page.get_by_text(language, exact=True).click()
        expect(page.get_by_role("tab", selected=True)).to_have_text(tab)
        expect(page.locator(".st-key-roster-weapons")).to_be_visible()
