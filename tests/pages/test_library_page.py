import pytest

from pages.ui import session
from scenarios.examples import examples
from scenarios.file import write_scenario
from scenarios.storage.library import Library
from scenarios.text.catalogue import LANGUAGES
from tests.pages.driver import open_page, saved, text_of


def click(page, key):
    page.button(key=key).click().run()
    assert not page.exception


def titles(**which):
    return sorted(entry.title for entry in session.library().entries(**which))


def upload(page, data):
    page.file_uploader[0].set_value(("scenario.json", data, "application/json")).run()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_first_launch_opens_an_example_with_its_forecast_a_click_away(language):
    page = open_page("library", language=language)
    assert saved() == examples(language)[0]
    assert page.button(key="library.go.forecast").proto.type == "primary"


def test_a_new_scenario_leads_to_its_empty_roster():
    page = open_page("library", language="ko")
    page.text_input(key="library.new_title").set_value(" 첫눈 ")
    click(page, "library.create")
    assert (saved().title, saved().weapons[0].name) == ("첫눈", "권총")
    assert page.button(key="roster.ready_party")


def test_rename_duplicate_open_delete_and_restore(reference):
    page = open_page("library", reference)
    page.text_input(key="title").set_value("Relay").run()
    click(page, "library.duplicate.1")
    assert saved() == reference.but(title="Relay 2")
    click(page, "library.open.1")
    click(page, "library.delete")
    assert (titles(), titles(deleted=True), saved().title) == (["Relay 2"], ["Relay"], "Relay 2")
    click(page, "library.restore.1")
    assert titles() == ["Relay", "Relay 2"]


def test_with_everything_deleted_each_page_says_what_to_do(reference):
    page = open_page("library", reference)
    click(page, "library.delete")
    assert "The library is empty" in text_of(page)
    assert "No scenario is open" in text_of(open_page("roster"))
    assert "As written" in text_of(open_page("rulebook"))


def test_an_upload_is_previewed_then_added_once_and_opened(reference, duel):
    page = open_page("library", reference)
    upload(page, write_scenario(duel))
    assert "Two duels" in text_of(page)
    assert (saved(), len(titles())) == (reference, 1)
    page.button(key="library.upload.0.take").click().run().run()
    assert (saved(), len(titles())) == (duel, 2)


def test_a_bad_upload_names_place_and_cause_and_changes_nothing(reference):
    page = open_page("library", reference)
    upload(page, write_scenario(reference).replace(b'"count": 5', b'"count": 0'))
    assert "cycles[0].small.enemies[0].count" in text_of(page)
    assert "at least 1" in text_of(page)
    assert (saved(), len(titles())) == (reference, 1)


def test_history_mends_a_damaged_scenario(library, database, reference):
    library.edit(library.add(reference), lambda scenario: scenario.but(funds=1))
    with database.transaction() as sql:
        sql.execute("UPDATE revisions SET middle = x'00' WHERE number = 2")
    page = open_page("library")
    assert "damaged" in text_of(page)
    page.session_state["library.history"] = True
    click(page.run(), "library.revert.1")
    assert Library(database).load(1).scenario == reference


def test_a_long_library_is_paged_and_searched(library, database, duel):
    with database.transaction():
        for number in range(200):
            library.add(duel.but(title=f"Night {number}"))
    page = open_page("library")
    assert len(page.button) < 30
    page.text_input(key="library.others.search").set_value("night 42").run()
    click(page, "library.open.43")
    assert saved().title == "Night 42"


def test_a_failed_save_is_shown(reference):
    page = open_page("library", reference)
    session.database().read("PRAGMA query_only = ON")
    page.text_input(key="title").set_value("Lost").run()
    assert "could not be saved" in text_of(page)
    assert page.text_input(key="title").value == reference.title
