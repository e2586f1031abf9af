"""What the players' screen shows large."""

from dataclasses import replace

import pytest

from pages.ui import session
from pages.ui.players import feed, moment
from pages.ui.players.panels import panels
from rules.core.codes import Act, Event, Outcome, Roll, Status
from rules.referee import commands as do
from rules.referee.entries import TOPICS, Entry, Note
from tests.scenarios.fights import record, start

HANA, DURI, FOE = 0, 1, 4
IN_ORDER = [do.SetValue(who=id, field="initiative", value=50 - id) for id in range(9)]


def line(what, who, whom=-1, **values):
    return Entry(TOPICS[type(what)], int(what), who, whom, **values)


MISS = (line(Act.AIMED, FOE, HANA), line(Roll.SHOT, FOE, HANA, face=1))
HIT = (
    line(Act.AIMED, FOE, HANA),
    line(Roll.SHOT, FOE, HANA, face=5, passed=True),
    line(Roll.PENETRATION, FOE, HANA, face=6, passed=True),
    line(Event.WOUNDED, HANA, amount=3),
    line(Event.DOWNED, HANA),
)
WALK = (line(Event.MOVED, FOE, amount=3),)


@pytest.fixture
def journal(reference):
    journal = start(session.database(), reference, "small")
    record(journal, *IN_ORDER)
    return journal


@pytest.fixture
def view(journal):
    """Hana is down, and Duri is up."""
    record(journal, do.Proceed(to_turns=True), do.NextTurn(), do.SetValue(who=HANA, field="wound", value=0))
    return feed.newest()


def shown(view, *log):
    return panels(replace(view, log=log), "en")


def test_the_spotlight_has_the_latest_deeds_dice_and_what_they_did(view):
    hit = shown(view, *MISS, *HIT).spotlight
    assert [f'data-face="{face}"' in hit for face in (1, 5, 6)] == [False, True, True]
    assert "Hana takes 3 wounds." in hit
    assert "The shot misses Hana.<" in shown(view, *HIT, *MISS).spotlight
    assert "data-face" not in shown(view, *WALK).spotlight


def test_the_dice_are_thrown_again_for_an_equal_deed_but_not_for_a_move(view):
    assert shown(view, *MISS, *WALK).spotlight == shown(view, *MISS).spotlight
    assert shown(view, *MISS, *MISS).spotlight != shown(view, *MISS).spotlight


def test_a_fall_stays_on_stage_until_a_doll_acts_or_she_is_up_again(view, journal):
    assert "Hana is down." in shown(view, *HIT, *MISS, *WALK).alarm
    assert "Hana" not in shown(view, *HIT, line(Act.OVERWATCH, DURI)).alarm
    record(journal, do.SetValue(who=HANA, field="wound", value=1))
    assert "Hana" not in shown(feed.newest(), *HIT).alarm


def test_the_end_clears_the_stage_until_a_doll_is_treated(view):
    ended = (*HIT, line(Note.ENDED, -1, amount=Outcome.WIN), line(Event.STABILISED, HANA))
    assert "Hana" not in shown(view, *ended).spotlight + shown(view, *ended).alarm
    treated = line(Roll.TREATMENT, DURI, HANA, face=2)
    assert 'data-face="2"' in shown(view, *ended, treated).spotlight


def test_who_is_next_passes_over_the_fallen_and_the_hidden_and_goes_round(view, journal):
    assert moment.up_next(view).token.name == "Sera"
    record(
        journal,
        *(do.SetValue(who=id, field="status", value=Status.DEAD) for id in (2, 3)),
        *(do.SetHidden(who=id, hidden=True) for id in range(FOE, 9)),
    )
    assert moment.up_next(feed.newest()) is None
    record(journal, do.SetValue(who=HANA, field="wound", value=1))
    assert moment.up_next(feed.newest()).token.name == "Hana"


def test_a_briefing_is_on_stage_from_the_gms_word_to_the_first_round(journal):
    before = feed.newest()
    record(journal, do.ShowBriefing(text="<b>Snow"))
    assert "&lt;b&gt;Snow" in panels(feed.newest(), "en").spotlight
    record(journal, do.ShowBriefing(text=""))
    assert feed.newest() == before
    record(journal, do.ShowBriefing(text="Snow"), do.Proceed(to_turns=True))
    assert feed.newest().briefing == ""
