"""A damaged library comes back, by the command or in a running app; and the automatic backups."""

import io
import random
import shutil
import sqlite3
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from scenarios.storage import automatic
from scenarios.storage import database as storage
from scenarios.storage.aside import InUse
from scenarios.storage.backup import BadBackup, contents, look_into, make_backup, restore, restore_folder
from scenarios.storage.database import BACKUPS, FILE_NAME, Damaged, DamagedFile, Database
from scenarios.storage.journal import Journal
from scenarios.storage.library import Library
from scenarios.storage.preferences import Preferences
from tests.samples import DATA
from tests.scenarios import damage
from tests.scenarios.command import everwinter
from tests.scenarios.fights import start


@pytest.fixture
def good(data_dir, tmp_path, reference):
    """A backup of the closed library in `data_dir`, which has one scenario and one fight."""
    with closing(Database(data_dir)) as database:
        start(database, reference)
    assert everwinter("backup", "-o", tmp_path / "백업.zip")[0] == 0
    return tmp_path / "백업.zip"


def held(folder):
    with closing(Database(folder)) as database:
        found = contents(database)
    return len(found.titles), found.rows["fights"]


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_command_moves_a_library_to_another_folder(good, data_dir, tmp_path):
    other = tmp_path / "다른 폴더"
    assert "1 scenario and 1 fight" in everwinter("restore", good, "--data-dir", other)[2]
    assert everwinter("--data-dir", other, "restore", good)[0] == 0
    assert (held(other), held(data_dir)) == ((2, 2), (1, 1))
    assert "before-restore" in everwinter("restore", good, "--replace", "--data-dir", other)[2]
    assert held(other) == (1, 1)


def test_a_backup_passes_through_pipes(good, data_dir, monkeypatch):
    code, out, _ = everwinter("backup", "-o", "-", encoding="latin-1")
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(out.encode("latin-1"))))
    assert (code, everwinter("restore", "-")[0], held(data_dir)) == (0, 0, (2, 2))


@pytest.mark.parametrize(
    ("call", "code", "message"),
    [
        ("backup", 2, "-o OUT"),
        ("backup -o a.zip --data-dir nowhere", 1, "no library"),
        ("backup -o nowhere/a.zip", 1, "no such file or folder"),
        ("backup -o data", 1, "Cannot write"),
        (f"backup -o data/{FILE_NAME}", 2, "never changed"),
        ("restore nothing.zip --replace", 1, "no such file or folder"),
        ("restore text.zip --replace --data-dir nowhere", 1, "not an Everwinter backup"),
    ],
)
def test_a_wrong_call_says_why_and_changes_nothing(good, tmp_path, monkeypatch, call, code, message):
    monkeypatch.chdir(tmp_path)
    Path("text.zip").write_text("A shopping list.")
    before = files(tmp_path)
    result = everwinter(*call.split())
    assert (result[0], files(tmp_path)) == (code, before)
    assert message in result[2]


@pytest.mark.parametrize("name", ["backup-version-1.zip", "fights-version-1.sqlite3"])
def test_a_backup_of_the_first_release_restores(database, library, name):
    assert everwinter("restore", DATA / name, "--replace")[0] == 0
    journal = Journal(database)
    fights = [fight for entry in library.entries() for fight in journal.fights(entry.id)]
    assert len(fights) == look_into(database, DATA / name).rows["fights"] > 0
    assert all(journal.load(fight.mark.id).state for fight in fights)


def test_restoring_again_and_again_does_not_run_out_of_ids(database, library, duel):
    library.add(duel)
    for _ in range(4):
        restore(database, make_backup(database), replace=True)
    assert library.entries()[0].id == 5


@pytest.mark.parametrize("kind", damage.KINDS)
def test_a_damaged_library_is_moved_aside_and_replaced(good, data_dir, kind):
    damage.KINDS[kind](data_dir / FILE_NAME)
    spoilt = (data_dir / FILE_NAME).read_bytes()
    code, _, said = everwinter("restore", good)
    assert code == 1 and "--replace" in said
    code, _, said = everwinter("restore", good, "--replace")
    [kept] = data_dir.glob("damaged-*.sqlite3")
    assert (code, kept.read_bytes(), held(data_dir)) == (0, spoilt, (1, 1))
    assert str(kept) in said


def test_random_damage_never_stops_a_restore_or_makes_a_backup_that_fails(good, data_dir, tmp_path):
    whole, chance = (data_dir / FILE_NAME).read_bytes(), random.Random(10)
    for number in range(12):
        spoilt, folder = bytearray(whole), tmp_path / str(number)
        at = chance.choice([100, *range(damage.PAGE, len(whole), damage.PAGE)]) + chance.choice(
            [0, 3, 8, 3900]
        )
        spoilt[at : at + 24] = chance.randbytes(24)
        folder.mkdir()
        (folder / FILE_NAME).write_bytes(spoilt)
        with suppress(DamagedFile), closing(Database(folder)) as database:
            look_into(database, make_backup(database))
        assert restore_folder(folder, good, replace=True)[1].exists()
        assert held(folder) == (1, 1)


def test_a_bad_backup_leaves_a_damaged_library_where_it_is(good, data_dir):
    damage.KINDS["cut short"](data_dir / FILE_NAME)
    before = files(data_dir)
    with pytest.raises(BadBackup):
        restore_folder(data_dir, good.read_bytes()[:-40], replace=True)
    assert files(data_dir) == before


def test_a_newer_library_is_not_taken_for_a_damaged_one(good, data_dir):
    damage.script("PRAGMA user_version = 99")(data_dir / FILE_NAME)
    before = files(data_dir)
    code, _, said = everwinter("restore", good, "--replace")
    assert (code, files(data_dir)) == (1, before)
    assert "newer Everwinter" in said


def test_the_wal_of_an_emptied_file_goes_aside_with_it(good, data_dir):
    (data_dir / FILE_NAME).write_bytes(b"")
    for ending in ("-wal", "-shm"):
        (data_dir / f"{FILE_NAME}{ending}").write_text("the latest work")
    kept = restore_folder(data_dir, good, replace=True)[1]
    assert Path(f"{kept}-wal").read_text() == "the latest work"
    assert held(data_dir) == (1, 1)


@pytest.mark.parametrize("part", ["preferences", "sqlite_autoindex_steps_1"])
def test_damage_outside_the_records_does_not_stop_a_backup(good, data_dir, tmp_path, part):
    damage.bad_page(part)(data_dir / FILE_NAME)
    assert everwinter("backup", "-o", tmp_path / "saved.zip")[0] == 0
    assert look_into(None, tmp_path / "saved.zip") == look_into(None, good)


def test_a_library_that_cannot_be_backed_up_does_not_overwrite_an_older_backup(good, data_dir):
    damage.bad_page("steps")(data_dir / FILE_NAME)
    before = good.read_bytes()
    code, _, said = everwinter("backup", "-o", good)
    assert (code, good.read_bytes()) == (1, before)
    assert "damaged" in said


def test_an_open_database_carries_on_in_the_new_file_with_new_ids(good, data_dir, reference, duel):
    damage.bad_page("steps")(data_dir / FILE_NAME)
    with closing(Database(data_dir)) as database:
        library = Library(database)
        assert restore(database, good, replace=True).name.startswith("damaged-")
        [entry] = library.entries()
        assert (library.load(entry.id).scenario, database.damaged) == (reference, False)
        assert min(entry.id, Journal(database).fights(entry.id)[0].mark.id) > 1
        library.add(duel)
    assert held(data_dir) == (2, 1)


def test_a_file_is_not_moved_from_under_a_running_app(good, data_dir):
    damage.bad_page("steps")(data_dir / FILE_NAME)
    with closing(Database(data_dir)):
        code, _, said = everwinter("restore", good, "--replace")
    assert (code, list(data_dir.glob("damaged-*"))) == (1, [])
    assert "open in another Everwinter" in said


def test_a_file_that_windows_will_not_move_stays_open(good, data_dir, monkeypatch):
    def refuse(path, target, rename=Path.rename):
        if Path(target) == data_dir / FILE_NAME and path.name == FILE_NAME:
            error = PermissionError()
            error.winerror = 32
            raise error
        return rename(path, target)

    damage.bad_page("steps")(data_dir / FILE_NAME)
    monkeypatch.setattr(Path, "rename", refuse)
    with closing(Database(data_dir)) as database:
        with pytest.raises(InUse):
            restore(database, good, replace=True)
        assert len(Library(database).entries()) == 1
    assert [path.name for path in data_dir.iterdir()] == [FILE_NAME]


def becomes_whole(database, folder, rows):
    """Whether a copy of the one file comes to hold so many scenarios, with the database still open."""
    deadline = time.monotonic() + 20
    while Path(f"{database.path}-wal").stat().st_size and time.monotonic() < deadline:
        time.sleep(0.01)
    folder.mkdir()
    shutil.copy(database.path, folder)
    return held(folder) == (rows, 0)


def test_the_one_file_is_soon_whole_by_itself(database, library, duel, tmp_path):
    library.add(duel)
    assert storage.SETTLE_SECONDS <= 1
    assert becomes_whole(database, tmp_path / "copy", 1)


def test_a_reader_only_puts_that_off(data_dir, duel, tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "SETTLE_SECONDS", 0.01)
    with closing(Database(data_dir)) as database, closing(sqlite3.connect(database.path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM scenarios")
        Library(database).add(duel)
        time.sleep(0.1)
        reader.rollback()
        assert becomes_whole(database, tmp_path / "copy", 1)


def test_an_automatic_backup_is_taken_only_when_the_library_has_changed(database, library, duel):
    assert automatic.take(database) is None
    library.add(duel)
    first = automatic.take(database)
    Preferences(database).set("some.key", 1)
    assert automatic.take(database) is None
    first.write_bytes(first.read_bytes()[:-40])
    assert look_into(database, automatic.take(database)) == contents(database)


def test_the_oldest_automatic_backups_go_and_no_other_file(database, library, duel, data_dir):
    (data_dir / BACKUPS).mkdir()
    (data_dir / BACKUPS / "mine.zip").touch()
    taken = [library.add(duel) and automatic.take(database) for _ in range(automatic.KEPT + 2)]
    listed = automatic.on_disk(data_dir)
    assert [each.path for each in listed[:-1]] == taken[:1:-1]
    assert listed[-1].kind == "other"


def test_a_library_that_starts_again_does_not_push_out_the_last_full_backup(good, data_dir, duel):
    with closing(Database(data_dir)) as database:
        full = automatic.take(database)
    (data_dir / FILE_NAME).unlink()
    with closing(Database(data_dir)) as database:
        for _ in range(automatic.KEPT + 2):
            Library(database).add(duel)
            automatic.take(database)
    assert full.exists()
    assert len(automatic.on_disk(data_dir)) == automatic.KEPT + 1


SUBTLE = {
    "emptied": lambda path: path.write_bytes(b""),
    "a bad record": damage.script("UPDATE revisions SET middle = x'00'"),
}


@pytest.mark.parametrize("kind", damage.KINDS | SUBTLE)
def test_a_damaged_library_leaves_the_automatic_backups_alone(good, data_dir, kind):
    with closing(Database(data_dir)) as database:
        automatic.take(database)
    before = files(data_dir / BACKUPS)
    (damage.KINDS | SUBTLE)[kind](data_dir / FILE_NAME)
    with pytest.raises(Damaged), closing(Database(data_dir)) as database:
        automatic.take(database)
    assert files(data_dir / BACKUPS) == before
