import pytest

from pages.ui import session
from pages.ui.players import feed
from rules.core.codes import Roll
from rules.referee.commands import Call, EndFight, Proceed, Rename, SetValue
from tests.pages.driver import open_page, text_of
from tests.scenarios.fights import record, start


@pytest.fixture
def journal(reference):
    journal = start(session.database(), reference, "small")
    record(
        journal,
        *(SetValue(who=id, field="initiative", value=50 - id) for id in range(9)),
        Proceed(to_turns=True),
    )
    return journal


def html_of(page):
    return "".join(element.proto.body for element in page.get("html"))


def test_with_no_fight_it_says_what_will_happen(reference):
    assert "once the GM starts one" in text_of(open_page("players", reference))


def test_each_viewer_reads_the_roll_in_their_own_language(journal):
    record(journal, SetValue(who=1, field="wound", value=0), Call(roll=Roll.DEATH_SAVE, who=(1,)))
    english, korean = (html_of(open_page("players", language=language)) for language in ("en", "ko"))
    assert all(words in english for words in ("Duri rolls a death save", "needs 1 to 3", "Failed saves 0/3"))
    assert "데스 세이브 실패 0/3" in korean


def test_names_stay_text_and_the_end_is_shown(journal):
    record(journal, Rename(who=0, name="<img src=x>"), EndFight())
    html = html_of(open_page("players"))
    assert "&lt;img src=x&gt;" in html and "<img src" not in html
    assert "The fight is broken off" in html


def test_the_view_is_built_once_a_revision(journal):
    first = feed.newest()
    assert feed.newest() is first
    record(journal, SetValue(who=0, field="wound", value=1))
    assert feed.newest().order[0].token.wounds == (1, 3)


def test_the_screen_leaves_a_fight_whose_scenario_is_closed_or_binned(journal, duel):
    library = session.library()
    fought = library.open_id()
    library.open(other := library.add(duel))
    assert feed.newest() is None
    library.open(fought)
    assert feed.newest().round == 1
    library.delete(other)
    library.delete(fought)
    assert feed.newest() is None
    library.restore(fought)
    assert feed.newest().round == 1


@pytest.mark.parametrize("stored", ["1 · Large", [1], 1.5, 10**30])
def test_a_harmed_preference_means_that_no_fight_is_running(journal, stored):
    session.preferences().set("journal.running", stored)
    assert journal.running() is None
