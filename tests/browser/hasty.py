"""A GM who does not wait for the screen, and a record of what the scenario should be after each act."""

import time
from contextlib import closing

from scenarios.editing.paths import with_value
from scenarios.storage.database import Database
from scenarios.storage.library import Library
from tests.browser.chromium import settle, visit

# Holds back what the server sends by `window.lag` ms, so that clicks fall on a screen that is out of date.
LAG = """
window.lag = 0;
let due = 0;
const listen = WebSocket.prototype.addEventListener;
WebSocket.prototype.addEventListener = function (name, listener, ...more) {
  const late = (event) => {
    due = Math.max(due, performance.now() + window.lag);
    const at = due;
    window.waiting = (window.waiting ?? Promise.resolve()).then(async () => {
      if (at > performance.now()) await new Promise((done) => setTimeout(done, at - performance.now()));
      listener(event);
    });
  };
  listen.call(this, name, name === "message" ? late : listener, ...more);
};
"""
SLOW_MS = 350


class HastyGM:
    """On a `slow` line the browser's own guard is off too, which leaves the server alone with the clicks."""

    def __init__(self, server, page, scenario, dice, slow):
        self.server, self.page, self.dice, self.slow = server, page, dice, slow
        self.plan, self.revision = scenario, 1
        server.store(scenario)
        page.add_init_script(LAG + ("window.everwinterGuard = true;" if slow else ""))

    def visit(self, address):
        visit(self.page, self.server.url + address)

    def hurry(self):
        self.page.evaluate(f"window.lag = {SLOW_MS if self.slow else 0}")

    def point_at(self, target):
        target.click(trial=True)
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, target):
        """Calmly."""
        target.click()
        settle(self.page)

    def double_click(self, target):
        point = self.point_at(target)
        self.hurry()
        self.page.mouse.click(*point)
        self.page.wait_for_timeout(self.dice.randint(40, 160))
        self.page.mouse.click(*point)

    def type(self, field, text):
        """With no Enter."""
        field.click()
        self.hurry()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text)

    def type_and_click(self, field, text, target):
        point = self.point_at(target)
        self.type(field, text)
        self.page.mouse.click(*point, delay=self.dice.choice([0, 30, 90]))

    def tab_through(self, field, *texts):
        self.type(field, texts[0])
        for text in texts[1:]:
            self.page.keyboard.press("Tab")
            self.page.wait_for_timeout(self.dice.randint(0, 120))
            self.page.keyboard.press("Control+a")
            self.page.keyboard.type(text)
        self.page.keyboard.press("Tab")

    def library(self, read):
        with closing(Database(self.server.data_dir)) as database:
            return read(Library(database))

    def calm_down(self):
        self.page.wait_for_timeout(SLOW_MS + 150)
        self.page.evaluate("window.lag = 0")
        settle(self.page)

    def has_made(self, *changes):
        """Each change is a function of the scenario, or a path and a value. Each must be one revision."""
        for change in changes:
            self.plan = change(self.plan) if callable(change) else with_value(self.plan, *change)
        self.revision += len(changes)

        def stored():
            return self.library(lambda library: library.load(library.open_id()))

        deadline = time.monotonic() + 20
        while stored().revision < self.revision and time.monotonic() < deadline:
            self.page.wait_for_timeout(50)
        self.calm_down()
        assert stored().scenario == self.plan
        assert stored().revision == self.revision
        assert not self.page.get_by_test_id("stToast").filter(has_text="another tab").count()
