"""Seats at a stored table, and the words on their pages."""

import re
from dataclasses import replace

import pytest

from pages.ui.seat.page import parts
from rules.campaign.progress import Step
from rules.campaign.record import Part
from rules.campaign.sitting import Show
from rules.core.codes import Act, Side
from rules.referee import commands as do
from rules.seats.messages import Declined, Die, Do, EndTurn, Pick
from scenarios.playing import Fights, Slot
from scenarios.playing.seats import Seats
from scenarios.storage.links import Seat
from scenarios.text.catalogue import LANGUAGES
from tests.campaign import fight, plan
from tests.rules.campaign.test_attempt import BY_ALL


class Evening:
    def __init__(self, database):
        self.fights = Fights(database)
        self.seats = Seats(database, self.fights)
        first = plan().cycles[0].but(scenes=[{**BY_ALL, "passed": {}}])
        self.id = self.fights.library.add(plan().with_cycle(0, first))
        group, ids = self.fights.campaigns.mark(self.id).group, self.fights.campaigns.load(self.id).identities
        self.ara, self.bo = (Seat(self.id, group, doll) for doll in ids.party)
        self.seats.links.issue(self.ara)
        self.seats.let_take_turns(True)

    def play(self, *commands):
        for command in commands:
            self.fights.play(self.fights.running().mark, command)

    def begin(self, *order):
        """Fighter 6 is the hidden sniper."""
        self.fights.start(self.id, Slot(0, "small"), seed=1)
        self.play(do.SetHidden(who=6, hidden=True), do.SetDice(typed=()))
        self.play(*(do.SetValue(who=who, field="initiative", value=40 - at) for at, who in enumerate(order)))
        self.play(do.Proceed(to_turns=True), do.SetDice(typed=(Side.PARTY,)))

    def sight(self, seat=None):
        return self.seats.sight(seat or self.ara, Pick())

    def page(self, language="en"):
        return "".join(parts(self.sight(), language).values())


@pytest.fixture
def evening(database):
    return Evening(database)


def test_between_fights_a_seat_follows_the_record_through_a_rename(evening):
    fight(evening.fights, evening.id, 0, "small", wounds={0: 1})
    renamed = lambda now: now.but(party=[now.party[1], now.party[0].but(name="<i>Aria")])  # noqa: E731
    evening.fights.library.edit(evening.id, renamed)
    sight = evening.sight()
    assert (sight.sheet.name, sight.sheet.wounds[0], sight.gear, sight.purse) == ("<i>Aria", 1, ("Kit",), 70)
    assert "&lt;i&gt;Aria" in evening.page() and "<i>" not in evening.page()


def test_a_large_purse_is_written_out_in_full(evening):
    sight = replace(evening.sight(), purse=1_234_567.5)
    assert "1,234,567.5" in parts(sight, "en")["sheet"]


def test_a_seat_is_idle_while_another_group_or_scenario_is_on_the_table(evening):
    evening.begin(0)
    message = EndTurn(token=evening.sight().fight.turn.token)
    evening.fights.campaigns.add_group(evening.id, "Tuesday")
    evening.begin(0)
    assert (evening.sight(), evening.seats.send(evening.ara, message)) == (None, Declined.LATE)
    evening.fights.campaigns.choose_group(evening.id, evening.ara.group)
    assert evening.sight().fight.turn.token == message.token
    evening.fights.library.open(evening.fights.library.add(plan()))
    assert (evening.sight(), evening.seats.send(evening.ara, message)) == (None, Declined.LATE)


def test_a_medic_finds_a_wounded_friend_among_the_targets(evening):
    evening.begin(0)

    def targets():
        return re.findall(r'target&#34;: (\d+)}" aria-pressed', parts(evening.sight(), "en")["dock"])

    assert "2" in targets() and "1" not in targets()
    evening.play(do.SetValue(who=1, field="wound", value=0))
    assert "1" in targets()


def test_a_die_for_one_fight_does_not_count_in_the_next(evening):
    evening.fights.start(evening.id, Slot(0, "small"), seed=1)
    late = Die(token=evening.sight().fight.question.token, face=6)
    evening.fights.start(evening.id, Slot(0, "large"), seed=1)
    assert evening.seats.send(evening.ara, late) == Declined.LATE


@pytest.mark.parametrize("meanwhile", ["nothing", "wounded", "withdrawn"])
def test_a_move_waits_for_a_hidden_turn_and_is_dropped_if_things_have_changed(evening, meanwhile):
    evening.begin(6, 0)
    message = Do(token=evening.sight().fight.turn.token, kind=Act.OVERWATCH)
    assert evening.seats.send(evening.ara, message) is None
    assert evening.seats.send(evening.ara, message) == Declined.LATE
    assert (evening.seats.catch_up(), evening.sight().has_sent) == (False, True)
    if meanwhile == "wounded":
        evening.play(do.PutOn(who=0, name="Dazed"))
    elif meanwhile == "withdrawn":
        evening.seats.links.withdraw(evening.ara)
    evening.play(do.NextTurn())
    assert (evening.seats.catch_up(), evening.seats.waiting()) == (True, set())
    assert evening.fights.running().state.fighter(0).overwatch_shots == (meanwhile == "nothing")


def test_a_player_rolls_a_scenes_check_once_the_gm_shows_it(evening):
    evening.fights.scenes.open(evening.id, Step(0, Part.BEFORE, 0))
    evening.fights.scenes.play(evening.id, Show(parts=()))
    assert evening.sight().scene_die is None
    evening.fights.scenes.play(evening.id, Show(parts=("check", "result")))
    die = Die(token=evening.sight().scene_die.token, face=5)
    assert die.token in evening.page() and "asleep" not in evening.page()
    assert evening.seats.send(evening.bo, die) == Declined.LATE
    assert [evening.seats.send(evening.ara, die) for _ in range(2)] == [None, Declined.LATE]
    assert [one.face for one in evening.sight(evening.bo).scene.rollers] == [5, None]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_page_of_an_evening_holds_a_secret_or_another_link(evening, language):
    other, pages = evening.seats.links.issue(evening.bo), [evening.page(language)]
    evening.begin(0, 6, 4, 1)
    for command in (do.NextTurn(), do.NextTurn(), do.NextTurn(), do.EndFight()):
        pages.append(evening.page(language))
        evening.play(command)
    whole = "".join([*pages, evening.page(language)])
    assert all(name in whole for name in ("Tall shape", "Drone 2", "Steady", "end_turn"))
    assert not re.findall(f"Secret.{{9}}|{re.escape(other)}", whole)
