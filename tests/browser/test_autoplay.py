"""Eight enemies' turns, counted in the GM's inputs."""

from contextlib import closing

from playwright.sync_api import expect

from rules.core.codes import Side
from rules.core.state import is_doll
from rules.plan.abilities import Ability
from rules.plan.plans import Group
from rules.referee.commands import Proceed, SetDice, SetValue
from scenarios.storage.database import Database
from scenarios.storage.journal import Journal
from tests.browser.chromium import visit
from tests.browser.tracker_screen import TrackerScreen
from tests.scenarios.fights import current, record, start


def test_eight_enemies_take_one_input_and_one_undo(server, page, reference):
    bombs = [
        Ability(name=name, when="action", range=20, who="foes", radius=5, effect="blast") for name in "AB"
    ]
    party = [doll.but(abilities=("A", "B"), gear=("Supercharger",)) for doll in reference.party]
    reference = reference.but(abilities=bombs, party=party)
    fight = reference.cycles[0].small.but(
        enemies=(Group(name="Sentry", count=8),), distance=20, objective={"kind": "operate", "limit": 9}
    )
    with closing(Database(server.data_dir)) as database:
        journal = start(database, reference.with_fight(0, "large", fight), typed=())
        first = (SetValue(who=id, field="initiative", value=50 - id) for id in range(4, 12))
        record(journal, *first, Proceed(to_turns=True), SetDice(typed=(Side.PARTY,)))
        before = current(journal).state
        screen = TrackerScreen(visit(page, server.url + "/tracker"))
        expect(screen.desk.locator("#hint")).to_contain_text("Aimed fire")

        screen.press("Shift+J")
        inputs, answers = 1, 0
        while prompt := (state := current(Journal(database)).state).prompt:
            is_players = prompt.ask in ("die", "choice") and is_doll(state.fighter(prompt.who))
            inputs, answers = inputs + (not is_players), answers + is_players
            screen.press("3" if prompt.ask == "die" else "Enter")
        assert [one.turns_taken for one in state.battle.fighters[4:]] == [1] * 8
        assert is_doll(state.fighter(state.battle.current)) and answers > 0
        assert inputs == 1
        expect(screen.log.locator("#aloud")).to_contain_text("Sentry")
        assert screen.desk.evaluate("(desk) => desk.scrollHeight <= desk.clientHeight")  # on a laptop

        screen.press("z")
        assert current(Journal(database)).state == before
        expect(screen.desk.locator("#hint")).to_contain_text("Aimed fire")
