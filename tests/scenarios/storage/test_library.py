from contextlib import closing

import pytest

from scenarios.file import BadFile, write_scenario
from scenarios.storage import library as library_module
from scenarios.storage.database import Damaged, Database, SaveFailed, StaleWrite
from scenarios.storage.library import WHOLE_EVERY, Library


def retitle(library, id, title):
    return library.edit(id, lambda scenario: scenario.but(title=title))


def test_every_revision_survives_a_restart_in_little_room(library, database, data_dir, reference):
    id = library.add(reference)
    versions = [reference]
    for number in range(2 * WHOLE_EVERY + 3):
        change = {"title": "눈" * (number % 7)} if number % 2 else {"funds": number}
        versions.append(versions[-1].but(**change))
        library.edit(id, lambda _: versions[-1])
    with closing(Database(data_dir)) as reopened:
        again = Library(reopened)
        assert [again.load(id, each.number).scenario for each in again.history(id)] == versions[::-1]
    [(size,)] = database.read("SELECT sum(length(middle)) FROM revisions")
    assert size < 2 * len(write_scenario(reference))


def test_history_names_what_changed_and_skips_what_did_not(library, reference):
    id = library.add(reference)
    assert not retitle(library, id, reference.title)
    library.edit(id, lambda scenario: scenario.but(funds=3, cycles=()))
    assert [each.changed for each in library.history(id)] == [("funds", "cycles"), ()]


def test_history_tells_scenes_and_rewards_from_the_rest_of_a_cycle(library, reference):
    id = library.add(reference)
    for change in ({"scenes": [{"title": "Gate"}]}, {"title": "One", "rewards": {"funds": 2}}):
        library.edit(id, lambda now, change=change: now.with_cycle(0, now.cycles[0].but(**change)))
    assert [each.changed for each in library.history(id)] == [("cycles", "rewards"), ("scenes",), ()]


def test_undo_walks_back_through_the_edits_in_force(library, reference):
    id = library.add(reference)

    def undo():
        library.undo(id, library.load(id).revision)
        return library.load(id).scenario.title

    retitle(library, id, "one")
    retitle(library, id, "two")
    assert undo() == "one"
    retitle(library, id, "three")
    assert [undo(), undo()] == ["one", reference.title]
    assert library.load(id).undo_to is None
    library.revert(id, 3)
    assert library.load(id).scenario.title == "two"


def test_undo_from_a_stale_screen_is_refused(library, reference):
    id = library.add(reference)
    retitle(library, id, "seen")
    retitle(library, id, "unseen")
    with pytest.raises(StaleWrite):
        library.undo(id, seen=2)


def test_an_edit_that_breaks_a_reference_is_refused(library, reference):
    id = library.add(reference)
    with pytest.raises(BadFile):
        library.edit(id, lambda scenario: scenario.but(weapons=()))
    assert library.load(id).scenario == reference


def test_a_failed_save_is_not_remembered(library, database, reference):
    id = library.add(reference)
    with pytest.raises(SaveFailed), database.transaction() as sql:
        retitle(library, id, "lost")
        assert library.load(id).scenario.title == "lost"
        sql.execute("INSERT INTO nowhere VALUES (1)")
    retitle(library, id, "kept")
    assert library.load(id).scenario.title == "kept"


def test_the_bin_gives_a_scenario_back(library, reference, duel):
    first, second = library.add(reference), library.add(duel)
    library.open(first)
    library.delete(first)
    assert [entry.id for entry in library.entries(deleted=True)] == [first]
    assert library.open_id() == second
    library.restore(first)
    assert library.load(first).scenario == reference
    assert len(library.entries()) == 2


def test_a_damaged_revision_hides_nothing_else_and_can_be_mended(library, database, reference, duel):
    hurt, whole = library.add(reference), library.add(duel)
    retitle(library, hurt, "damaged")
    with database.transaction() as sql:
        sql.execute("UPDATE revisions SET middle = x'00ff' WHERE number = 2")
    library = Library(database)
    with pytest.raises(Damaged):
        library.load(hurt)
    assert (len(library.entries()), library.load(whole).scenario) == (2, duel)
    library.revert(hurt, 1)
    assert library.load(hurt).scenario == reference


def test_listing_parses_nothing_and_loading_parses_once(library, reference, monkeypatch):
    id = library.add(reference)
    parsed = []
    monkeypatch.setattr(library_module, "read_saved", parsed.append)
    [entry] = library.entries()
    assert (entry.title, entry.dolls, entry.cycles, parsed) == (reference.title, 4, 1, [])
    assert library.load(id) is library.load(id)
    assert len(parsed) == 1


def test_a_scenario_taken_in_is_opened_under_a_title_of_its_own(library, duel):
    titles = [library.add_and_open(duel.but(title=title)) for title in ("Dawn", "Dawn", "", "")]
    assert titles == ["Dawn", "Dawn 2", "", ""]
    assert library.open_id() == max(entry.id for entry in library.entries())


def test_only_a_library_that_never_held_a_scenario_gets_a_first(library, duel, reference):
    library.add_if_new(lambda: duel)
    library.delete(library.open_id())
    library.add_if_new(lambda: reference)
    assert [entry.title for entry in (*library.entries(), *library.entries(deleted=True))] == [duel.title]
