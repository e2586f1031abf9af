import io
import sqlite3
import zipfile
from contextlib import closing

import pytest

from rules.referee.commands import Proceed
from scenarios.storage.backup import BadBackup, NewerBackup, contents, look_into, make_backup, restore
from scenarios.storage.database import FILE_NAME, Database, SaveFailed
from scenarios.storage.journal import Journal
from scenarios.storage.library import Library
from scenarios.storage.preferences import Preferences
from tests.scenarios.fights import record, start


@pytest.fixture
def other(tmp_path, duel):
    with closing(Database(tmp_path / "다른 폴더")) as database:
        Library(database).add(duel)
        yield database


@pytest.fixture
def backup(database, library, reference):
    library.edit(library.add(reference), lambda scenario: scenario.but(title="중계소"))
    library.delete(library.add(reference.but(title="In the bin")))
    return make_backup(database)


def everything(database):
    """Each scenario with all of its revisions."""
    library = Library(database)
    return [
        (
            deleted,
            [library.load(entry.id, revision.number).scenario for revision in library.history(entry.id)],
        )
        for deleted in (False, True)
        for entry in library.entries(deleted=deleted)
    ]


def unpacked(backup):
    return zipfile.ZipFile(io.BytesIO(backup)).read(FILE_NAME)


def altered(backup, tmp_path, script):
    path = tmp_path / "altered.sqlite3"
    path.write_bytes(unpacked(backup))
    with closing(sqlite3.connect(path)) as sql:
        sql.executescript(script)
    return path.read_bytes()


def test_replacing_brings_everything_and_keeps_what_it_replaced(database, backup, other):
    before = everything(other)
    assert look_into(other, backup) == contents(database)
    kept = restore(other, backup, replace=True)
    assert everything(other) == everything(database)
    restore(other, kept.read_bytes(), replace=True)
    assert everything(other) == before


def test_adding_leaves_what_is_there(database, backup, other, duel):
    restore(other, unpacked(backup), replace=False)
    assert Library(other).load(1).scenario == duel
    assert all(scenario in everything(other) for scenario in everything(database))


@pytest.mark.parametrize("replace", [False, True])
def test_fights_come_back_with_their_scenarios(database, other, reference, duel, replace):
    played = record(start(database, reference), Proceed(to_turns=True))
    start(other, duel)
    restore(other, make_backup(database), replace=replace)
    [entry] = [entry for entry in Library(other).entries() if entry.title == reference.title]
    [fight] = Journal(other).fights(entry.id)
    restored = Journal(other).load(fight.mark.id)
    assert (restored.cursor, restored.state) == (1, played.state)
    assert contents(other).rows["fights"] == (1 if replace else 2)


def test_an_id_never_comes_to_mean_another_scenario(backup, other):
    restore(other, backup, replace=True)
    assert Library(other).entries()[0].id > 1


def test_this_computer_s_preferences_stay_out(database):
    Preferences(database).set("some.key", "a secret")
    assert b"a secret" not in unpacked(make_backup(database))


DAMAGE = {
    "empty": lambda backup, _: b"",
    "cut short": lambda backup, _: backup[:-40],
    "one byte changed": lambda backup, _: backup[:400] + bytes([backup[400] ^ 1]) + backup[401:],
    "bare and cut short": lambda backup, _: unpacked(backup)[:9000],
    "somebody else's": lambda backup, folder: altered(backup, folder, "PRAGMA user_version = 0"),
    "a table short": lambda backup, folder: altered(backup, folder, "DROP TABLE revisions"),
    "orphans": lambda backup, folder: altered(backup, folder, "DELETE FROM scenarios"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_backup_is_refused_untouched(backup, other, tmp_path, damage):
    before = everything(other)
    with pytest.raises(BadBackup):
        restore(other, DAMAGE[damage](backup, tmp_path), replace=True)
    assert everything(other) == before


def test_a_newer_backup_is_refused(backup, other, tmp_path):
    with pytest.raises(NewerBackup):
        restore(other, altered(backup, tmp_path, "PRAGMA user_version = 99"), replace=True)


def test_a_title_in_use_gets_a_number_when_it_comes_from_a_backup_or_the_bin(database, library, duel):
    first = library.add(duel.but(title="Duel"))
    restore(database, make_backup(database), replace=False)
    assert {entry.id == first: entry.title for entry in library.entries()} == {True: "Duel", False: "Duel 2"}
    library.delete(first)
    library.add(duel.but(title="Duel"))
    library.restore(first)
    assert library.load(first).scenario == duel.but(title="Duel 3")


def test_a_restore_that_fails_half_way_changes_nothing(backup, other):
    before = everything(other)
    with other.transaction() as sql:
        sql.execute("CREATE TRIGGER full BEFORE INSERT ON revisions BEGIN SELECT RAISE(ABORT, 'full'); END")
    with pytest.raises(SaveFailed):
        restore(other, backup, replace=True)
    assert everything(other) == before
