"""A GM who double-clicks everything in the tracker and its list of fights."""

from contextlib import closing

from playwright.sync_api import expect

from rules.referee.state import Phase
from scenarios.storage.database import Database
from scenarios.storage.journal import Journal
from tests.browser.chromium import settle, visit
from tests.browser.tracker_screen import BETWEEN_CLICKS_MS, TrackerScreen
from tests.scenarios.fights import current


def twice(page, control, between):
    """The second click lands on the same spot once `between` returns, whatever is there by then."""
    page.wait_for_timeout(BETWEEN_CLICKS_MS)
    control.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        between()
    settle(page)


def test_each_double_click_acts_once(server, page, duel):
    server.store(duel)
    visit(page, server.url + "/tracker")
    screen = TrackerScreen(page)

    def button(name):
        return page.get_by_role("button", name=name).first

    with closing(Database(server.data_dir)) as database:
        journal = Journal(database)
        twice(page, button("Start the small fight"), screen.wait)
        assert (len(journal.fights(1)), current(journal).cursor) == (1, 0)
        twice(page, button("End the fight"), screen.wait)
        assert current(journal).cursor == 0
        twice(page, button("The party wins"), screen.wait)
        assert (current(journal).cursor, current(journal).state.phase) == (1, Phase.OVER)
        settle(page)
        twice(page, button("Start the large fight"), screen.wait)
        assert (len(journal.fights(1)), current(journal).cursor) == (2, 0)

        button("All fights").click()
        twice(page, button("Start with no plan"), lambda: page.wait_for_timeout(40))
        screen.wait()
        assert (len(journal.fights(1)), current(journal).cursor) == (3, 0)

        button("All fights").click()
        twice(page, button("Delete"), expect(page.get_by_text("Deleted fights")).to_be_visible)
        assert len(journal.fights(1)) == 2
