"""The Plan page in Chromium, from a fresh install on: `python -m tests.benchmarks.planning [EDITS]`.

An edit is timed from the click on a wound tier to the frame after the fight's new forecast is in the page.
Each edit gives a plan that the server has not lately forecast.
"""

import sys
import tempfile
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import psutil
from playwright.sync_api import expect, sync_playwright

from scenarios.editing.paths import with_value
from scenarios.forecasts.compiling import CACHE_VARIABLE
from tests.benchmarks.tracker import TIME_A_CLICK
from tests.browser.chromium import LAPTOP, launch, settle, visit
from tests.browser.server import Server
from tests.samples import sample

HEADLINE = ".st-key-headline-large"
# Waits for new figures, not for the placeholder that is drawn before them.
TIME_AN_EDIT = TIME_A_CLICK.replace(
    "const observer = new MutationObserver(() => {",
    """const figures = () => part.textContent.match(/win .*/)?.[0], old = figures();
    const observer = new MutationObserver(() => {
        if (!figures() || figures() === old) return;""",
)


def while_compiling(page, server, cache):
    began = perf_counter()
    page.goto(server.url + "/forecast")
    expect(page.get_by_text("wounds lost").first).to_be_visible(timeout=60_000)
    print(f"first forecast, from opening the page: {perf_counter() - began:.1f} s")
    settle(page)
    waits = []
    for name, sign in [("Rulebook", ".st-key-rulebook-text"), ("Roster", ".st-key-roster-figures")] * 3:
        start = perf_counter()
        page.get_by_role("link", name=name, exact=True).click()
        page.locator(sign).first.wait_for()
        waits.append(perf_counter() - start)
    assert not list(cache.glob("*/ready")), "the compile ended too soon to be measured"
    print(f"changing page meanwhile: median {median(waits):.2f} s, slowest {max(waits):.2f} s")
    while not list(cache.glob("*/ready")):
        sleep(0.2)
    print(f"compiled after {perf_counter() - began:.0f} s")


def edits(page, server):
    """The time of each edit, for ever. After each round of tiers the plan's notes change, unseen."""
    for number in count():
        if number % 4 == 0:
            server.edit(lambda s, n=number: with_value(s, ("cycles", 0, "notes"), str(n)))
        tier = page.get_by_role("radiogroup", name="Warden: Wound").get_by_role("radio").nth(1 + number % 4)
        page.locator('.stApp[data-test-script-state="notRunning"]').wait_for(state="attached")
        yield tier.evaluate(TIME_AN_EDIT, [page.locator(HEADLINE).element_handle()])


def main(total=1000):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        cache = Path(folder, "cache")
        server = Server(Path(folder, "data"), env={CACHE_VARIABLE: str(cache)})
        server.store(sample("reference"))
        page = launch(playwright).new_page(viewport=LAPTOP, locale="en-GB")
        with server:
            while_compiling(page, server, cache)
            sleep(3)
            visit(page, server.url + "/plan")
            times, process = [], psutil.Process(server.process.pid)
            for number, taken in zip(range(1, total + 1), edits(page, server), strict=False):
                times.append(taken)
                if number % (total // 5) == 0:
                    print(f"after {number} edits: {process.memory_info().rss / 1e6:.0f} MB", flush=True)
            print(f"an edit to its forecast on screen: median {median(times):.0f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
