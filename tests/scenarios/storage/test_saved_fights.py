"""A database saved by version 1.0 must open for ever. Never regenerate the file: add another beside it."""

import io
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from rules.campaign.record import Part
from rules.core.codes import Outcome, Roll, Status
from rules.core.state import is_doll
from rules.plan.references import rename
from rules.referee.commands import Answer, EndFight
from rules.referee.state import Phase
from scenarios.editing.planning import with_cycle_moved
from scenarios.playing import Fights
from scenarios.storage.backup import look_into, make_backup, restore
from scenarios.storage.database import FILE_NAME, Database
from scenarios.storage.journal import Journal
from scenarios.storage.library import Library
from scenarios.text.narration import transcript
from tests.samples import DATA, sample
from tests.scenarios.fights import current, record
from tests.scenarios.playing.group import LARGE, LAST, NEXT, SMALL, Group, wounds_in


@pytest.fixture
def old(data_dir):
    data_dir.mkdir()
    shutil.copyfile(DATA / "fights-version-1.sqlite3", data_dir / FILE_NAME)
    with closing(Database(data_dir)) as database:
        yield database


def format_of(file):
    with closing(sqlite3.connect(file)) as sql:
        return sql.execute("PRAGMA user_version").fetchone()[0]


def test_it_becomes_a_format_that_version_1_refuses_and_a_copy_is_kept(old, tmp_path):
    backup = zipfile.ZipFile(io.BytesIO(make_backup(old))).extract(FILE_NAME, tmp_path)
    kept = old.folder / "everwinter.version-1.backup"
    assert [format_of(file) for file in (old.path, backup, kept)] == [2, 2, 1]
    assert look_into(None, kept).titles == ("The Frozen Relay",)


def test_its_history_goes_on_into_abilities_and_back(old):
    library = Library(old)
    before = library.load(library.open_id())
    library.edit(before.id, lambda _: sample("version-2"))
    assert Library(old).load(before.id).scenario == sample("version-2")
    assert "abilities" in library.history(before.id)[0].changed
    library.undo(before.id, before.revision + 1)
    assert Library(old).load(before.id).scenario == before.scenario


def test_its_finished_fight_reads_as_it_did_at_every_step(old):
    journal, library = Journal(old), Library(old)
    assert library.load(library.open_id()).scenario.title == "The Frozen Relay"
    small = journal.load(journal.fights(library.open_id())[1].mark.id)
    fighters = small.state.battle.fighters
    assert (small.state.phase, small.state.outcome, fighters[4].status) == (
        Phase.OVER,
        Outcome.WIN,
        Status.DEAD,
    )
    log = transcript("en", journal.log(small), [one.name for one in fighters])
    assert "The GM adds Drone 6." in log and "Duri regains 1 wound." in log
    for cursor in reversed(range(small.cursor)):
        journal.undo(journal.load(small.mark.id).mark)
        assert journal.load(small.mark.id).cursor == cursor


def test_its_running_fight_goes_on_from_the_middle_of_a_burst_on_a_map(old):
    journal = Journal(old)
    saved = current(journal)
    prompt, battle = saved.state.prompt, saved.state.battle
    assert (prompt.roll, prompt.shot, prompt.checks[0].lowest) == (Roll.SHOT, 2, 5)
    assert (battle.fighters[1].wound, battle.fighters[11].wound) == (1, 3)
    assert battle.waypoints and saved.redo
    assert record(journal, Answer(value=5), Answer(value=6)).state.battle.fighters[11].wound == 2


def test_its_fights_become_the_record_and_the_half_played_one_plays_on(old):
    fights = Fights(old)
    id, running = fights.library.open_id(), fights.running()
    small, large = fights.campaigns.load(id).record
    assert (small.part, small.outcome, large.part, large.is_over) == (
        Part.SMALL,
        Outcome.WIN,
        Part.LARGE,
        False,
    )
    began = fights.journal.opening(running.mark.id)[1].battle
    assert wounds_in(fights.preview(id, fights.due(id)).battle) == wounds_in(began)
    ended = fights.play(fights.cancel(running.mark).mark, EndFight())
    large = Fights(old).campaigns.load(id).record[1]
    lost = [one.max_wound - one.wound for one in ended.state.battle.fighters if is_doll(one)]
    assert large.is_over and [toll.wear.wounds for toll in large.tolls] == lost and any(lost)


@pytest.mark.parametrize("replace", [False, True])
def test_its_backup_brings_its_fights_into_the_record(database, replace):
    own = Group(database)
    own.play(SMALL, hana=1)
    restore(database, DATA / "backup-version-1.zip", replace=replace)
    came = [entry.id for entry in own.library.entries() if entry.id != own.id]
    fought = {entry.fight for id in came for entry in own.campaigns.load(id).record}
    assert fought and fought == {one.mark.id for id in came for one in own.fights.journal.fights(id)}
    assert replace or own.wounds(LARGE)["hana"] == 1


def test_a_history_with_no_identities_is_read_as_the_first_release_counted_it(database):
    group = Group(database)
    group.play(SMALL, hana=2)
    group.play(SMALL, dead=["duri", "sera"], hana=1)
    group.edit(rename, "party", "hana", "neo")
    group.edit(with_cycle_moved, 0, 2)
    group.fights.journal.set_deleted(group.play(SMALL, dead=["neo"]).mark.id, True)
    group.play(NEXT, dead=["duri"], start={"fresh": True})
    with database.transaction() as sql:
        for table in ("plays", "entries", "identities"):
            sql.execute(f"DELETE FROM {table}")
    group = Group(database, group.id)
    assert (group.wounds(LAST), group.wounds(SMALL)) == ({"neo": 1, "sera": 0}, {"neo": 3, "sera": 3})
