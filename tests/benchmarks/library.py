"""Saving, listing and redrawing, at the usual size and far beyond: `python -m tests.benchmarks.library`.

Figures are medians of processor time. A page's figure includes the shell and AppTest's own work.
"""

import os
import tempfile
import time
from statistics import median

from pages.ui import session
from rules.plan.sheets import Enemy, Gear
from scenarios.storage.database import FOLDER_VARIABLE
from tests.pages.driver import open_page
from tests.samples import sample


def report(name, work):
    times = []
    for _ in range(15):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    print(f"  {name:<24}{median(times) * 1000:8.1f} ms")


def measure(title, scenario, copies):
    print(title)
    with tempfile.TemporaryDirectory() as os.environ[FOLDER_VARIABLE]:
        library = session.library()
        with session.database().transaction():
            for _ in range(copies):
                id = library.add(scenario)
        report("find the open scenario", lambda: library.load(library.open_id()))
        report("save an edit", lambda: library.edit(id, lambda now: now.but(funds=(now.funds or 0) + 1)))
        report("list the library", library.entries)
        for page in ("library", "roster", "rulebook"):
            report(f"redraw /{page}", open_page(page).run)
        session.database().close()


if __name__ == "__main__":
    usual = sample("reference")
    large = usual.but(
        cycles=usual.cycles * 50,
        enemies=[*usual.enemies, *(Enemy(name=f"Unit {number}") for number in range(200))],
        gear=[*usual.gear, *(Gear(name=f"Part {number}") for number in range(200))],
    )
    measure("One scenario of one cycle", usual, 1)
    measure("200 scenarios, each of 50 cycles, 200 enemies and 200 items", large, 200)
