"""A drop on the map, and what players' screens cost the GM: `python -m tests.benchmarks.battle_map`.

The fight is 4 against 8 on the ruined street, and for a last drop among 287 segments of wall.
Times are taken in the page, from the drop or click to the frame after the last panel is redrawn.
The players' tabs run on this machine too, and share its cores.
"""

import random
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks.tracker import TIME_A_CLICK
from tests.browser.chromium import LAPTOP, launch, visit
from tests.browser.map_screen import MapScreen, on_a_map, start_fight
from tests.browser.server import Server
from tests.browser.tracker_screen import TrackerScreen
from tests.samples import sample
from tests.walled_maps import in_rooms

SAMPLES = 12
TABS = 8
PHONE = {"width": 390, "height": 844}
# Stand-ins for the button that the stopwatch clicks.
LET_GO = '(map) => ({ click: () => map.dispatchEvent(new PointerEvent("pointerup", { isPrimary: true })) })'
WATCH = f"(screen) => {{ window.lag = ({TIME_A_CLICK})({{ click() {{}} }}, [screen]); }}"


def timed(control, tracker):
    watched = (tracker.desk, tracker.log, tracker.page.locator(".map .window"))
    return control.evaluate(TIME_A_CLICK, [part.element_handle() for part in watched])


def drops(table, tracker, start=(27, 26), end=(34, 26)):
    for _ in range(SAMPLES):
        table.carry(start, end)
        yield timed(table.root.locator(".window").evaluate_handle(LET_GO), tracker)
        table.page.mouse.up()
        tracker.press("z")


def clicks(tracker, follower=None, count=SAMPLES):
    """The GM's times and the follower's lags. Pauses vary, so that clicks meet the polling at every phase."""
    pauses, times, lags = random.Random(1), [], []
    for _ in range(count):
        button = tracker.desk.locator('[data-key="N"]').element_handle()
        if follower:
            follower.locator(".st-key-players").evaluate(WATCH)
        times.append(timed(button, tracker))
        if follower:
            lags.append(follower.evaluate("window.lag"))
        time.sleep(pauses.uniform(0.6, 1.2))
    return times, lags


@contextmanager
def players(browser, server, count):
    """Yields the first of so many players' tabs."""
    phones = [visit(browser.new_page(viewport=PHONE), server.url + "/players") for _ in range(count)]
    time.sleep(2)
    yield phones[0]
    for phone in phones:
        phone.close()


def measure(browser, server):
    page = visit(browser.new_page(viewport=LAPTOP), server.url + "/tracker")
    tracker = TrackerScreen(page)
    print(f"a drop with 12 tokens: {median(drops(MapScreen(page), tracker)):.0f} ms (goal: about 150)")
    with players(browser, server, 1) as phone:
        lags = clicks(tracker, phone)[1]
    print(f"a players' screen follows in {median(lags):.0f} ms, at worst {max(lags):.0f} (goal: 1,000)")
    # Before and after, so that a change in the machine's load falls on both cases.
    alone = clicks(tracker)[0]
    with players(browser, server, TABS) as phone:
        crowded, lags = clicks(tracker, phone, 2 * SAMPLES)
        idle = psutil.Process(server.process.pid).cpu_percent(5)
    alone, crowded = median(alone + clicks(tracker)[0]), median(crowded)
    print(f"the GM's click: {alone:.0f} ms alone, {crowded:.0f} ms with {TABS} tabs")
    print(f"that is {crowded / alone:.2f} times as long (at most 1.5)")
    print(f"{TABS} tabs follow in {median(lags):.0f} ms, and idle they take {idle:.0f}% of a server core")


def among_walls():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server:
        start_fight(server, scenario := in_rooms(on_a_map(sample("reference"))))
        first = scenario.cycles[0].large.map.party[0]
        with sync_playwright() as playwright:
            page = visit(launch(playwright).new_page(viewport=LAPTOP), server.url + "/tracker")
            times = drops(MapScreen(page), TrackerScreen(page), (first.x, first.y), (32, 27))
            print(f"a drop among walls: {median(times):.0f} ms (goal: about 150)")


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server:
        start_fight(server, on_a_map(sample("reference")))
        with sync_playwright() as playwright:
            measure(launch(playwright), server)
    among_walls()


if __name__ == "__main__":
    main()
