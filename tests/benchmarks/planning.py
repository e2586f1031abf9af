"""The Plan page in Chromium, from a fresh install on: `python -m tests.benchmarks.planning [EDITS|beside]`.

An edit is timed from the click on a wound tier to the frame that has new figures and the grade that then
stays. Each edit gives a plan that the server has not lately forecast. `beside` takes turns with the first
release.
"""

import sys
import tempfile
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import psutil
from playwright.sync_api import expect, sync_playwright

from scenarios.forecasts import compiling
from tests.benchmarks.first_release import COMMIT, ROOT, first_release, python_in
from tests.browser.chromium import LAPTOP, launch, settle, visit
from tests.browser.server import Server

HEADLINE = ".st-key-headline-large"
# Each release writes its own library: the first cannot open today's.
STORE = """
import sys
from tests.browser.server import Server
from tests.samples import sample
server, notes = Server(sys.argv[1]), sys.argv[2:]
if notes:
    server.edit(lambda scenario: scenario.but(cycles=[scenario.cycles[0].but(notes=notes[0])]))
else:
    server.store(sample("reference"))
"""
# Gives the times until the grade, and until the last change to the figures.
TIME_AN_EDIT = """(button, part) => new Promise((done) => {
    const grade = () => part.querySelector(".stMarkdownBadge")?.textContent;
    const read = () => [grade(), part.textContent.match(/win .*/)?.[0]];
    const start = performance.now(), [, old] = read(), times = [];
    let shown = [];
    const observer = new MutationObserver(() => {
        const now = read(), changed = now.map((text, at) => text !== shown[at]);
        if (!now[1] || (now[1] === old && !shown.length)) return;
        shown = now;
        requestAnimationFrame(() => setTimeout(() => {
            changed.forEach((is, at) => is && (times[at] = performance.now() - start));
        }));
    });
    observer.observe(part, { subtree: true, childList: true, characterData: true });
    const poll = setInterval(() => {
        if (times.length < 2 || !document.querySelector('[data-test-script-state="notRunning"]')) return;
        clearInterval(poll);
        observer.disconnect();
        setTimeout(() => done(times), 50);
    }, 100);
    button.click();
})"""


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


def store(release, server, *notes):
    assert python_in(release, "-c", STORE, server.data_dir, *notes).wait() == 0


def edits(page, server, release=ROOT):
    """The time of each edit, for ever. After each round of tiers the plan's notes change, unseen."""
    for number in count():
        if number % 4 == 0:
            store(release, server, str(number))
        tier = page.get_by_role("radiogroup", name="Warden: Wound").get_by_role("radio").nth(1 + number % 4)
        page.locator('.stApp[data-test-script-state="notRunning"]').wait_for(state="attached")
        yield tier.evaluate(TIME_AN_EDIT, page.locator(HEADLINE).element_handle())


def report(name, times):
    grade, figures = map(median, zip(*times, strict=True))
    print(f"{name}: median {grade:.0f} ms to its grade, {figures:.0f} ms to its last figures")
    return grade


def beside(total=40):
    old = first_release()
    for folder, module in ((old, "scenarios.compiling"), (ROOT, compiling.__name__)):
        assert python_in(folder, "-m", module).wait() == 0
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        first = Server(
            Path(folder, "old"), command=(sys.executable, old / "app.py"), env={"PYTHONPATH": str(old)}
        )
        browser, turns = launch(playwright), []
        with first, Server(Path(folder, "new")) as today:
            for server, release in ((first, old), (today, ROOT)):
                store(release, server)
                page = browser.new_page(viewport=LAPTOP, locale="en-GB")
                turns.append(edits(visit(page, server.url + "/plan"), server, release))
            times = [[next(turn) for turn in turns] for _ in range(total + 4)][4:]
    then, now = map(report, (COMMIT, "today"), zip(*times, strict=True))
    print(f"{now / then:.2f} of the time")


def main(total=1000):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        cache = Path(folder, "cache")
        server = Server(Path(folder, "data"), env={compiling.CACHE_VARIABLE: str(cache)})
        store(ROOT, server)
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
            report("an edit", times)


if __name__ == "__main__":
    beside() if sys.argv[1:] == ["beside"] else main(*map(int, sys.argv[1:]))
