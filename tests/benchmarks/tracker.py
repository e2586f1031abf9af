"""Click to paint on the Tracker page, beside a bare Streamlit page: `python -m tests.benchmarks.tracker`.

Each figure is the median time from a click on End turn to the frame after the page last changed for it. The
cases take turns, so that other work on the machine weighs on them alike. In the last, the click plays eight
enemies' turns, and is then undone.
"""

import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from rules.plan.plans import Group
from rules.referee.commands import NextTurn, Proceed, SetValue
from scenarios.storage.database import Database
from tests.browser.chromium import LAPTOP, launch
from tests.browser.server import COMMAND, Server
from tests.browser.tracker_screen import TrackerScreen
from tests.samples import sample
from tests.scenarios.fights import record, start

CLICKS, WARM_UP = 40, 5
PAUSE_MS = 300  # the page clicked before may still be fetching its suggestion
BARE_PAGE = """
import streamlit as st

def count():
    st.session_state.clicks = st.session_state.get("clicks", 0) + 1

def page():
    st.button("End turn", on_click=count)
    st.text(st.session_state.get("clicks", 0))

st.navigation([st.Page(page), st.Page(lambda: None, title="Other", url_path="other")], position="top").run()
"""
# Takes the flags that `Server` passes. From the project's folder, it has the app's own Streamlit settings.
BARE_LAUNCH = """
import sys
from streamlit.web import cli
cli.main(["run", sys.argv[1], "--server.port", sys.argv[sys.argv.index("--port") + 1]])
"""
TIME_A_CLICK = """(button, watched) => new Promise((done) => {
    const start = performance.now(), waiting = new Set(watched);
    for (const part of watched) {
        const observer = new MutationObserver(() => {
            observer.disconnect();
            waiting.delete(part);
            if (!waiting.size) requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
        });
        observer.observe(part, { subtree: true, childList: true, characterData: true });
    }
    button.click();
})"""


def fight_server(folder, fighters, steps):
    scenario = sample("reference")
    fight = scenario.cycles[0].large
    sentries = Group(name="Sentry", count=fighters - len(scenario.party) - 2)
    scenario = scenario.with_fight(0, "large", fight.but(enemies=(sentries, *fight.enemies[1:])))
    with closing(Database(folder)) as database, database.transaction():
        record(start(database, scenario, typed=()), Proceed(to_turns=True), *[NextTurn()] * steps)
    return Server(folder)


def run_server(folder):
    """Eight enemies are about to act in a row, and the app rolls the party's dice too."""
    scenario = sample("reference")
    party = [doll.but(gear=()) for doll in scenario.party]  # with no supercharger, nobody is asked to evade
    scenario = scenario.but(party=party)
    fight = scenario.cycles[0].small.but(
        enemies=(Group(name="Sentry", count=6), Group(name="Hauler", count=2))
    )
    first = (SetValue(who=len(party) + at, field="initiative", value=50 - at) for at in range(8))
    with closing(Database(folder)) as database, database.transaction():
        journal = start(database, scenario.with_fight(0, "large", fight), typed=())
        record(journal, *first, Proceed(to_turns=True))
    return Server(folder)


def bare_server(folder):
    script = folder.with_suffix(".py")
    script.write_text(BARE_PAGE, encoding="utf-8")
    return Server(
        folder, command=(sys.executable, "-c", BARE_LAUNCH, str(script)), cwd=Path(COMMAND[1]).parent
    )


def clicker(browser, address, watched):
    page = browser.new_page(viewport=LAPTOP, locale="en-GB")
    page.set_default_timeout(120_000)
    page.goto(address)
    button = page.get_by_role("button", name="End turn").element_handle()
    parts = [page.locator(selector) for selector in watched]

    def click():
        page.wait_for_timeout(PAUSE_MS)
        return button.evaluate(TIME_A_CLICK, [part.element_handle() for part in parts])

    return click


def runner(browser, address):
    screen = TrackerScreen(page := browser.new_page(viewport=LAPTOP, locale="en-GB"))
    page.set_default_timeout(120_000)
    page.goto(address)

    def click():
        button = page.get_by_role("button", name="Until a doll is up").element_handle()
        page.wait_for_timeout(PAUSE_MS)
        taken = button.evaluate(TIME_A_CLICK, [screen.desk.element_handle(), screen.log.element_handle()])
        screen.wait()
        assert screen.desk.locator("#who .party-mark").count(), "the run stopped before a doll's turn"
        screen.press("z")
        page.wait_for_function(
            "(hint) => hint.textContent", arg=screen.desk.locator("#hint").element_handle()
        )
        return taken

    return click


def main():
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        browser = launch(stack.enter_context(sync_playwright()))
        bare = stack.enter_context(bare_server(root / "bare"))
        cases = {"bare page": clicker(browser, bare.url, ['[data-testid="stText"]'])}
        for fighters, steps in ((12, 0), (120, 0), (12, 2000)):
            server = stack.enter_context(fight_server(root / f"{fighters}-{steps}", fighters, steps))
            name = f"{fighters} fighters" + (f", step {steps}" if steps else "")
            cases[name] = clicker(browser, server.url + "/tracker", [".panel.desk", ".panel.log"])
        server = stack.enter_context(run_server(root / "run"))
        cases["eight enemies' turns"] = runner(browser, server.url + "/tracker")
        times = {name: [] for name in cases}
        for _ in range(WARM_UP + CLICKS):
            for name, click in cases.items():
                times[name].append(click())

    bare, usual, *harder, run = ((name, median(taken[WARM_UP:])) for name, taken in times.items())
    print(f"{bare[0]:<24}{bare[1]:6.0f} ms")
    for (name, taken), (base, against), most in [
        (usual, bare, 3),
        *((case, usual, 2) for case in harder),
        (run, usual, 3),
    ]:
        print(f"{name:<24}{taken:6.0f} ms  {taken / against:.2f} times {base} (at most {most})")


if __name__ == "__main__":
    main()
