from playwright.sync_api import expect

from rules.plan.references import names
from tests.browser.chromium import settle, visit

ROW_HEIGHT = 33


def upload(page, text):
    file = {"name": "적.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)


def tick(page, row, clicks=1):
    """The rows are painted on a canvas."""
    grid = page.get_by_test_id("stDataFrame")
    grid.scroll_into_view_if_needed()
    box = grid.bounding_box()
    page.mouse.click(box["x"] + 35, box["y"] + ROW_HEIGHT * (row + 0.5), click_count=clicks, delay=40)


def test_ticks_belong_to_their_row_and_their_upload(server, page, duel):
    server.store(duel)
    visit(page, server.url + "/share")
    page.get_by_role("tab", name="Spreadsheets").click()
    expect(page.get_by_text("Import a CSV")).to_be_visible()
    upload(page, "name,w,t\nRat,1,2\nBat,3,4\nCat,1,1")
    expect(page.get_by_text("3 of 3 rows")).to_be_visible()
    settle(page)
    tick(page, 1)
    expect(page.get_by_text("2 of 3 rows")).to_be_visible()

    upload(page, "name,w,t\nDrone,1,2\nHauler,3,4\nTotal,4,6\nHound,2,2")
    expect(page.get_by_text("row 4: Passed over")).to_be_visible()
    expect(page.get_by_text("3 of 4 rows")).to_be_visible()
    settle(page)
    tick(page, 3)
    expect(page.get_by_text("4 of 4 rows")).to_be_visible()
    tick(page, 2)
    expect(page.get_by_text("Drone, Total, Hound")).to_be_visible()
    page.get_by_role("button", name="Add to").dblclick()
    expect(page.get_by_text("You will see a preview first")).to_be_visible()
    assert names(server.saved(), "enemies") == ["Sentry", "Warden", "Drone", "Total", "Hound"]
