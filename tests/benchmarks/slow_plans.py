"""Slow plans against the reference: `python -m tests.benchmarks.slow_plans [--browser]`.

`check` is timed as a whole process, the cases taking turns. The other work is timed from cold, in processor
time. With `--browser`, Plan is timed in Chromium from the click on its link to its first forecast.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import psutil
from playwright.sync_api import sync_playwright

from rules.advice import advise
from scenarios.forecasts import compiling, forecasting
from tests.browser.chromium import LAPTOP, launch, visit
from tests.browser.server import COMMAND, Server
from tests.samples import DATA, sample

CASES = ("reference", "slow/boss-8-5-40-10", "slow/forty_walls", "slow/walled_table")


def check(name):
    """Processor time and time on the clock."""

    def clocks():
        times = psutil.Process().cpu_times()
        return times.children_user + times.children_system, perf_counter()

    before = clocks()
    subprocess.run([*COMMAND, "check", DATA / f"{name}.json"], check=True, capture_output=True)
    return [end - start for start, end in zip(before, clocks(), strict=True)]


def timed(work, *arguments):
    began = process_time()
    return work(*arguments), process_time() - began


def in_process(plan):
    _, advice = timed(advise, plan)
    forecast, first = timed(forecasting.forecast, plan, 0)
    cells, grid = timed(forecasting.grid, plan, 0, "large", 0, "toughness")
    (ruled, _), readings = timed(forecasting.readings, plan, 0, 1)
    _, balancer = timed(forecasting.balanced, plan, 0, "large", "fair")
    return (
        f"advice {advice:.2f} s, forecast {first:.2f} s ({forecast.runs} runs), "
        f"grid {grid:.1f} s ({cells[0].forecast.runs}), readings {readings:.1f} s ({ruled.runs}), "
        f"balancer {balancer:.1f} s"
    )


def first_forecast(browser, plan):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder, "data"))
        server.store(plan)
        with server, browser.new_page(viewport=LAPTOP, locale="en-GB") as page:
            visit(page, server.url + "/roster")
            page.wait_for_timeout(3000)  # the simulator loads
            began = perf_counter()
            page.get_by_role("link", name="Plan", exact=True).click()
            page.get_by_text("wounds lost").first.wait_for()
            return perf_counter() - began


def main(*flags):
    assert compiling.load()
    turns = [[check(name) for name in CASES] for _ in range(3)]
    for at, name in enumerate(CASES):
        processor, clock = (median(turn[at][kind] for turn in turns) for kind in (0, 1))
        ratio = median(turn[at][0] / turn[0][0] for turn in turns)
        print(f"{name}\n  check: {processor:.2f} s, {ratio:.2f} of the reference; {clock:.2f} s on the clock")
        print(f"  {in_process(sample(name))}", flush=True)
    if "--browser" in flags:
        with sync_playwright() as playwright:
            browser = launch(playwright)
            for name in CASES:
                print(f"{name}: first forecast on Plan after {first_forecast(browser, sample(name)):.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
