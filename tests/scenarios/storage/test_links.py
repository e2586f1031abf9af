import io
import zipfile
from contextlib import closing

import pytest

from scenarios.storage import backup
from scenarios.storage.database import FILE_NAME, Database
from scenarios.storage.links import PLAYERS, Links, Seat
from scenarios.storage.preferences import Preferences

SEAT = Seat(scenario=1, group=2, doll=3)


@pytest.fixture
def links(database):
    return Links(database)


def test_a_link_opens_only_its_own_and_outlives_a_restart(links, data_dir):
    holders = [PLAYERS, SEAT, Seat(1, 2, 4), Seat(1, 5, 3), Seat(6, 2, 3)]
    tokens = [links.issue(holder) for holder in holders]
    with closing(Database(data_dir)) as reopened:
        later = Links(reopened)
        assert [later.issue(holder) for holder in holders] == tokens
        assert [later.holder(token) for token in tokens] == holders
        assert [later.seat(token) for token in tokens[:2]] == [None, SEAT]
        assert later.seats(1, 2) == {3: tokens[1], 4: tokens[2]}


@pytest.mark.parametrize("holder", [PLAYERS, SEAT])
def test_a_withdrawn_link_stays_so_until_it_is_renewed(links, holder):
    first, other = links.issue(holder), links.issue(Seat(9, 9, 9))
    second = links.renew(holder)
    assert (links.holder(first), links.holder(second)) == (None, holder)
    links.withdraw(holder)
    assert (links.holder(second), links.issue(holder), links.token(holder)) == (None, None, None)
    assert links.seats(1, 2) == {}
    assert links.holder(links.renew(holder)) == holder
    assert links.seat(other) == Seat(9, 9, 9)


def test_nothing_but_the_whole_token_opens(links):
    token = links.issue(SEAT)
    links.withdraw(PLAYERS)
    guesses = [None, "", "None", token[:-1], token + "=", "눈", "\ud800"]
    assert [guess for guess in guesses if links.holder(guess)] == []


@pytest.mark.parametrize("stored", [7, [["players", ""]], [["players", "a"]], [[[1, 2], "a" * 22]]])
def test_damaged_links_open_nothing_and_can_be_made_again(database, links, stored):
    Preferences(database).set("links.tokens", stored)
    assert [links.holder(guess) for guess in ("", "a", "a" * 22)] == [None] * 3
    assert links.holder(links.issue(PLAYERS)) == PLAYERS


def test_a_backup_holds_no_link_and_a_restore_revives_none(database, library, duel, links):
    library.add(duel)
    tokens = [links.issue(PLAYERS), links.issue(SEAT)]
    made = backup.make_backup(database)
    inside = zipfile.ZipFile(io.BytesIO(made)).read(FILE_NAME)
    assert [text.encode() in inside for text in (duel.title, *tokens)] == [True, False, False]
    links.withdraw(SEAT)
    backup.restore(database, made, replace=True)
    assert [links.holder(token) for token in tokens] == [PLAYERS, None]
