"""Plan, Library and Campaign, early and late in a campaign: `python -m tests.benchmarks.campaign`.

Both scenarios repeat one cycle, and are open at their last, whose small fight has been played. The long one
has 50 cycles and 100 played fights, one of them with no plan. The two take turns, and figures are medians of
processor time, with the shell and AppTest's own work. Forecasts are remembered by then, as the same cycle's.
"""

import os
import tempfile
import time
from statistics import median

from pages.ui import session
from rules.campaign.record import Noted
from rules.referee.commands import EndFight, SetValue
from scenarios.forecasts import compiling
from scenarios.storage.bookmarks import ChosenCycle
from scenarios.storage.database import FOLDER_VARIABLE
from tests.pages.driver import open_page
from tests.samples import sample

REPEATS = 21
SIZES = {"one cycle": (1, 1), "50 cycles": (50, 100)}


def played(cycles, count):
    """Stores a scenario with so many fights behind it, and returns its id."""
    fights, plan = session.fights(), sample("reference")
    cycle = plan.cycles[0]
    id = fights.library.add(plan.but(cycles=[cycle.but(title=f"Week {at + 1}") for at in range(cycles)]))
    for number in range(count):
        fight = fights.start(id, None if number == 0 < count - 1 else fights.due(id))
        fight = fights.play(fight.mark, SetValue(who=0, field="wound", value=2))
        fights.play(fight.mark, EndFight())
    assert fights.due(id) == (cycles - 1, "large")
    ChosenCycle(fights.library, session.preferences(), fights.library.load(id)).set(cycles - 1)
    return id


def nothing(id, number):
    pass


def an_edit(id, number):
    session.library().edit(id, lambda now: now.but(title=f"Draft {number}"))


def an_entry(id, number):
    session.campaigns().enter(id, Noted(night="2031-01-18", text=f"Note {number}"))


def measure(page, before, ids):
    """Each is drawn once before it is timed, as the other has had the caches."""
    tabs, times = {}, {id: [] for id in ids}
    for number in range(REPEATS):
        for id in ids:
            session.library().open(id)
            tabs[id] = tabs[id].run() if id in tabs else open_page(page)
            before(id, f"{page} {number}")
            start = time.process_time()
            tabs[id].run()
            times[id].append(time.process_time() - start)
            assert not tabs[id].exception
    short, long = (median(times[id]) * 1000 for id in ids)
    print(f"/{page:<8} after {before.__name__:<9}{short:7.1f} ms{long:7.1f} ms   ×{long / short:.2f}")


if __name__ == "__main__":
    compiling.load()
    with tempfile.TemporaryDirectory() as os.environ[FOLDER_VARIABLE]:
        ids = [played(*size) for size in SIZES.values()]
        print(" " * 26 + " ".join(SIZES))
        for page in ("plan", "library", "campaign"):
            for before in (nothing, an_edit, an_entry):
                measure(page, before, ids)
        session.database().close()
