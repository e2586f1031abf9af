"""The planning screens on a tablet, held either way."""

from playwright.sync_api import expect

from tests.browser.chromium import settle, visit


def test_counts_can_be_tapped_and_no_figure_is_out_of_view(server, new_page, reference):
    server.store(reference)
    page = visit(new_page(viewport={"width": 1180, "height": 820}, has_touch=True), f"{server.url}/plan")
    expect(page.locator(".st-key-groups-large").get_by_test_id("stNumberInputStepUp")).to_have_count(6)

    page.set_viewport_size({"width": 820, "height": 1180})
    visit(page, f"{server.url}/forecast")
    for tab, heading in (("Who is at risk", "Dies"), ("What if", "Wounds, large")):
        page.get_by_role("tab", name=tab).click()
        settle(page)
        expect(page.get_by_role("columnheader", name=heading).last).to_be_in_viewport(ratio=0.99)
