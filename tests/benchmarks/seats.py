"""The tracker with six seats open: `python -m tests.benchmarks.seats`.

A click is timed as in `tracker`, a second apart, so that every seat has redrawn between two. A seat's die is
timed from the tap to the frame after the GM's log has changed. The phones are tabs on this same machine.
"""

import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from rules.core.codes import Roll, Side
from rules.referee.commands import Call, Proceed, SetDice, SetValue
from scenarios.editing.layouts import lay_out
from scenarios.playing import Fights, Slot
from scenarios.storage.database import Database
from scenarios.storage.links import Links, Seat
from tests.benchmarks.tracker import bare_server, clicker
from tests.browser.chromium import LAPTOP, launch, visit
from tests.browser.server import Server
from tests.browser.test_seats import PHONE
from tests.samples import sample

CLICKS, WARM_UP, DICE = 30, 5, 15
WATCH_THE_LOG = """(log) => { window.shown = new Promise((done) => new MutationObserver(
    () => requestAnimationFrame(() => setTimeout(() => done(Date.now())))
).observe(log, { subtree: true, childList: true, characterData: true })); }"""


def six_dolls(on_map):
    scenario = sample("reference")
    twins = [doll.but(name=f"{doll.name} II", commander=False) for doll in scenario.party[:2]]
    scenario = scenario.but(party=(*scenario.party, *twins))
    fight = scenario.cycles[0].small
    return scenario.with_fight(
        0, "small", fight.but(map=lay_out("snowfield", scenario, fight) if on_map else None)
    )


class Table:
    def __init__(self, stack, browser, folder, on_map):
        database = stack.enter_context(closing(Database(folder)))
        self.fights = Fights(database)
        id = self.fights.library.add(six_dolls(on_map))
        self.fights.start(id, Slot(0, "small"), seed=1)
        self.play(SetDice(typed=()), Proceed(to_turns=True))
        self.url = stack.enter_context(Server(folder)).url
        group = self.fights.campaigns.mark(id).group
        self.phones = []
        for doll in self.fights.campaigns.load(id).identities.party:
            self.phones.append(browser.new_page(**PHONE))
            self.phones[-1].goto(f"{self.url}/seat/{Links(database).issue(Seat(id, group, doll))}")

    def play(self, *commands):
        for command in commands:
            self.fights.play(self.fights.running().mark, command)

    def time_a_die(self, gm):
        self.play(SetValue(who=0, field="wound", value=0), SetValue(who=0, field="failures", value=0))
        self.play(Call(roll=Roll.DEATH_SAVE, who=(0,)))
        visit(gm, self.url + "/tracker").wait_for_timeout(1000)
        gm.locator(".panel.log").evaluate(WATCH_THE_LOG)
        tapped = self.phones[0].locator(".pad button").last.evaluate("(face) => (face.click(), Date.now())")
        return gm.evaluate("window.shown") - tapped


def measure(browser, bare, table):
    cases = bare, clicker(browser, table.url + "/tracker", [".panel.desk", ".panel.log"])
    times = [], []
    for _ in range(WARM_UP + CLICKS):
        for click, taken in zip(cases, times, strict=True):
            taken.append(click())
        table.phones[0].wait_for_timeout(800)
    base, seated = (median(taken[WARM_UP:]) for taken in times)
    print(f"  a click: {seated:.0f} ms, {seated / base:.2f} times the bare page's {base:.0f} ms (under 3)")
    browser.contexts[-1].close()
    table.play(SetDice(typed=(Side.PARTY,)))
    gm = browser.new_page(viewport=LAPTOP)
    dice = [table.time_a_die(gm) for _ in range(DICE)]
    print(f"  a seat's die: {median(dice):.0f} ms, at worst {max(dice):.0f} (under 1,000)")
    for page in (gm, *table.phones):
        page.close()


def main():
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        browser = launch(stack.enter_context(sync_playwright()))
        bare = clicker(
            browser, stack.enter_context(bare_server(root / "bare")).url, ['[data-testid="stText"]']
        )
        for name, on_map in (("tape measure", False), ("map", True)):
            print(name)
            with ExitStack() as own:
                measure(browser, bare, Table(own, browser, root / name, on_map))


if __name__ == "__main__":
    main()
