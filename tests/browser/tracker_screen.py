"""The Tracker page as a GM works it, for browser tests and benchmarks."""

from playwright.sync_api import expect

# A little longer than the screen takes two clicks on one spot for a double click.
BETWEEN_CLICKS_MS = 420


class TrackerScreen:
    def __init__(self, page):
        self.page = page
        self.bar, self.order, self.desk, self.log = (
            page.locator(f".panel.{place}") for place in ("bar", "order", "desk", "log")
        )

    def wait(self):
        """Until every click and key has been answered and drawn."""
        expect(self.log).to_be_visible()
        self.page.wait_for_function("window.everwinterTracker.out === null")

    def press(self, keys):
        """Keys separated by spaces, as fast as they can be typed."""
        for key in keys.split():
            self.page.keyboard.press(key)
        self.wait()

    def click(self, control):
        since = "performance.now() - (window.everwinterTracker.lastClick?.at ?? -Infinity)"
        self.page.wait_for_function(f"{since} > {BETWEEN_CLICKS_MS}")
        control.click()
        self.wait()

    def choose(self, label):
        self.click(self.desk.get_by_role("button", name=label).first)

    def row(self, name):
        return self.order.locator("li", has=self.page.get_by_text(name, exact=True))

    def aim_at(self, name):
        self.click(self.row(name).locator(".fighter"))

    def action(self, kind):
        return self.desk.locator(f'[data-action="{kind}"]')

    @property
    def up(self):
        return self.order.locator("[aria-current] b")
