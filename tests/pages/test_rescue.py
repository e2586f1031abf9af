"""What is left of the app when the library is damaged, or a part of the header fails."""

import tomllib
from contextlib import closing

import pytest
from streamlit.testing.v1 import AppTest

from app import ROOT
from pages.server import access
from pages.ui import session, shell, words
from scenarios import log
from scenarios.reading import bad_file
from scenarios.storage import automatic
from scenarios.storage.backup import MAX_MEGABYTES
from scenarios.storage.database import FILE_NAME, Database
from tests.pages.driver import ENTRY, name_of, open_page, saved, text_of
from tests.pages.test_share import Tab
from tests.scenarios import damage
from tests.scenarios.fights import start


@pytest.fixture
def good(data_dir, reference):
    with closing(Database(data_dir)) as database:
        start(database, reference)
        return automatic.take(database)


def button(page, ending):
    [found] = [each for each in page.button if name_of(each).endswith(ending)]
    return found


@pytest.mark.parametrize("kind", ["not a database", "a bad page of scenarios"])
def test_the_rescue_screen_restores_an_automatic_backup(good, data_dir, reference, kind):
    damage.KINDS[kind](data_dir / FILE_NAME)
    page = open_page("plan")
    assert "cannot be opened" in text_of(page)
    page.selectbox[0].set_value(str(good)).run()
    button(page, ".restore").click().run()
    assert "The damaged file is kept" in text_of(page)
    assert (saved(), len(page.exception)) == (reference, 0)


def test_the_rescue_screen_takes_an_upload(good, data_dir, reference):
    damage.KINDS["cut short"](data_dir / FILE_NAME)
    page = open_page("library", language="ko")
    page.file_uploader[0].set_value(("backup.zip", good.read_bytes(), "application/zip")).run()
    button(page, ".restore").click().run()
    assert saved() == reference


def test_with_no_backup_the_gm_can_start_again_but_not_over_a_restored_library(good, data_dir):
    damage.KINDS["not a database"](data_dir / FILE_NAME)
    page, stale = open_page("library"), open_page("library")
    button(page, ".empty").click().run()
    assert "A new library is ready" in text_of(page)
    before = session.library().entries()
    button(stale, ".empty").click().run()
    assert session.library().entries() == before
    assert len(list(data_dir.glob("damaged-*"))) == 1


def test_players_are_offered_no_rescue(good, data_dir, monkeypatch):
    damage.KINDS["not a database"](data_dir / FILE_NAME)
    monkeypatch.setattr(access, "is_gm", lambda: False)
    page = AppTest.from_file(str(ENTRY), default_timeout=60).run()
    assert "Welcome" in text_of(page)
    assert not page.file_uploader and str(data_dir) not in text_of(page)


def test_the_backup_tab_replaces_a_library_with_one_bad_table(good, data_dir, reference):
    damage.bad_page("fights")(data_dir / FILE_NAME)
    tab = Tab("backup", None)
    assert "Automatic backups are paused" in tab.upload(good.read_bytes())
    assert "The damaged file is kept" in tab.press(".restore")
    assert "1 scenario, 1 fight" in tab.run()


def test_a_failure_in_the_header_leaves_undo_and_the_page(reference, monkeypatch):
    page = open_page("rulebook", reference)
    session.library().edit(session.library().open_id(), lambda scenario: scenario.but(title="Changed"))
    monkeypatch.setattr(shell, "md", lambda _: 1 / 0)
    monkeypatch.setattr(words, "switch", lambda: 1 / 0)
    page.run().button(key="shell.undo").click().run()
    assert saved() == reference
    assert str(log.log_file()) in text_of(page) and "Initiative" in text_of(page)
    assert "ZeroDivisionError" in log.log_file().read_text("utf-8")


def test_the_server_takes_the_backups_that_the_page_promises():
    settings = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert settings["server"]["maxUploadSize"] >= MAX_MEGABYTES


@pytest.mark.parametrize("name", ["receive", "sheets"])
def test_other_uploads_keep_their_small_limit(duel, name):
    said = Tab(name, duel, "ko").upload(b"{" + b" " * bad_file.MAX_BYTES)
    assert f"{bad_file.MAX_MEGABYTES}MB" in said.replace(" ", "")
