"""Nothing is lost: undo, restarts, stale tabs, full disks, damage and crashes."""

import multiprocessing
import random
import time
from contextlib import closing, suppress

import pytest

from rules.core.codes import Act, Choice, Side
from rules.core.state import Action
from rules.referee import play
from rules.referee.commands import Answer, NextTurn, Proceed, SetValue, Take
from scenarios.storage.database import Damaged, Database, SaveFailed, StaleWrite
from scenarios.storage.journal import Journal
from tests.rules.play import cast, doll, enemy
from tests.scenarios.fights import current, record, start, write_until_killed


def answers(*values):
    return [Answer(value=value) for value in values]


@pytest.fixture
def journal(database):
    """Hana is on overwatch, and the drone is up."""
    scenario = cast(hana=doll("Rifle", precision=5), drone=enemy("Rifle", "Supercharger", wound=2))
    journal = start(database, scenario, typed=tuple(Side))
    record(
        journal,
        Proceed(to_turns=True),
        *answers(6, 1),
        Take(action=Action(Act.OVERWATCH, weapon=0)),
        NextTurn(),
    )
    return journal


def test_stepping_back_restores_spent_reactions(journal):
    before = current(journal)
    after = record(journal, Take(action=Action(Act.STEP, 0, gap=7)), *answers(1, 6, 1, 6))
    hana, drone = after.state.battle.fighters
    assert (hana.overwatch_shots, drone.evasion_slots, drone.evasions) == (0, 1, 1)
    for _ in range(5):
        journal.undo(journal.running())
    assert current(journal).state == before.state
    assert journal.log(current(journal)) == journal.log(before)
    for _ in range(5):
        journal.redo(journal.running())
    assert current(journal).state == after.state


def test_a_restart_resumes_in_the_middle_of_an_attack(journal, data_dir):
    before = record(journal, Take(action=Action(Act.STEP, 0, gap=7)), *answers(1, 6))
    with closing(Database(data_dir)) as reopened:
        after = current(Journal(reopened))
    assert after == before
    assert after.state.prompt.choice == Choice.EVADE
    assert play(after.state, Answer(value=1)) == play(before.state, Answer(value=1))


def test_cancel_takes_back_the_whole_command(journal):
    before = current(journal)
    journal.cancel(record(journal, Take(action=Action(Act.STEP, 0, gap=7)), *answers(1, 6)).mark)
    assert current(journal).state == before.state


def test_undoing_and_asking_the_app_again_gives_the_same_die(journal):
    record(journal, Take(action=Action(Act.AIMED, 0, 0)))
    first = record(journal, Answer())
    journal.undo(first.mark)
    assert record(journal, Answer()).step == first.step


def test_a_new_step_drops_what_could_be_redone(journal, database):
    journal.undo(journal.running())
    assert current(journal).redo is not None
    record(journal, SetValue(who=0, field="wound", value=1))
    assert current(Journal(database)).redo is None


def test_a_stale_tab_changes_nothing_even_after_undo_and_redo(journal):
    stale = current(journal)
    journal.undo(stale.mark)
    journal.redo(journal.running())
    newest = journal.running()
    with pytest.raises(StaleWrite):
        journal.record(stale.mark, NextTurn(), play(stale.state, NextTurn()))
    with pytest.raises(StaleWrite):
        journal.undo(stale.mark)
    assert journal.running() == newest


@pytest.mark.parametrize("pragma", ["query_only = ON", "max_page_count = 1"])
def test_a_read_only_or_full_disk_is_reported_and_loses_nothing(journal, database, pragma):
    database.read(f"PRAGMA {pragma}")
    with pytest.raises(SaveFailed):
        for _ in range(100):  # the last page may have room for a few
            kept = current(journal)
            record(journal, NextTurn())
    assert current(journal) == current(Journal(database)) == kept


@pytest.mark.parametrize("column", ["state", "entries"])
def test_one_damaged_step_hides_nothing_else(journal, database, column):
    newest = current(journal)
    with database.transaction() as sql:
        sql.execute(
            f"UPDATE steps SET {column} = x'00ff' WHERE number IN (?, ?)", (newest.cursor, newest.cursor - 2)
        )
    journal = Journal(database)
    with pytest.raises(Damaged):
        current(journal)
    assert [one.mark for one in journal.fights(newest.origin.scenario)] == [newest.mark]
    journal.undo(newest.mark)
    assert journal.log(current(journal))[-1].what is Act.OVERWATCH
    journal.undo(journal.running())
    assert current(journal).cursor == newest.cursor - 3


def test_a_deleted_fight_stops_running_and_can_be_restored(journal):
    saved = current(journal)
    journal.set_deleted(saved.mark.id, True)
    assert (journal.running(), journal.fights(saved.origin.scenario)) == (None, [])
    journal.set_deleted(saved.mark.id, False)
    assert current(journal) == saved


@pytest.mark.skipif(
    "forkserver" not in multiprocessing.get_all_start_methods(), reason="too slow without fork"
)
def test_a_process_killed_in_mid_write_leaves_the_old_or_the_new_step(data_dir, reference):
    with closing(Database(data_dir)) as database:
        start(database, reference)
    context, chance = multiprocessing.get_context("forkserver"), random.Random(3)
    context.set_forkserver_preload(["pytest", write_until_killed.__module__])
    for _ in range(50):
        ours, theirs = context.Pipe(duplex=False)
        writer = context.Process(target=write_until_killed, args=(data_dir, theirs))
        writer.start()
        theirs.close()
        writing = ours.recv()
        time.sleep(chance.uniform(0, 0.004))
        writer.kill()
        writer.join()
        with ours, suppress(EOFError):
            while True:
                writing = ours.recv()
        with closing(Database(data_dir)) as database:
            saved = current(journal := Journal(database))
            assert saved.cursor in (writing - 1, writing)
            assert saved.state.battle.fighters[0].exposure == saved.cursor % 100
            assert (len(journal.log(saved)), saved.redo) == (saved.cursor, None)
            assert database.read("PRAGMA integrity_check")[0][0] == "ok"
