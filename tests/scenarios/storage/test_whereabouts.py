"""The Store's Python, as the folders that Windows' documentation says it leaves."""

import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from scenarios.storage import whereabouts
from scenarios.storage.database import FILE_NAME, FOLDER_VARIABLE, Database, data_folder
from scenarios.storage.library import Library

PACKAGE = "PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0"


@pytest.fixture
def places(tmp_path, monkeypatch):
    local = tmp_path / "AppData" / "Local"
    monkeypatch.delenv(FOLDER_VARIABLE)
    monkeypatch.setattr(whereabouts, "user_data_path", lambda name, **_: local / name)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    whereabouts.usual_folder.cache_clear()
    yield SimpleNamespace(
        usual=local / "Everwinter",
        store=local / "Packages" / PACKAGE / "LocalCache" / "Local" / "Everwinter",
        home=tmp_path / "Everwinter data",
    )
    whereabouts.usual_folder.cache_clear()


def keep(folder, scenario):
    with closing(Database(folder)) as database:
        Library(database).add(scenario)


def titles():
    with closing(Database(data_folder())) as database:
        return [entry.title for entry in Library(database).entries()]


@pytest.mark.parametrize(
    ("store_python", "has", "opens", "ends_in"),
    [
        (False, [], [], "usual"),
        (False, ["usual"], ["usual"], "usual"),
        (False, ["store"], ["store"], "home"),
        (False, ["usual", "store"], ["usual"], "usual"),
        (False, ["usual", "home"], ["home"], "home"),
        (True, [], [], "home"),
        (True, ["usual"], ["usual"], "home"),
        (True, ["store"], ["store"], "home"),
        (True, ["usual", "store"], ["store"], "home"),
        (True, ["store", "home"], ["home"], "home"),
    ],
)
def test_a_library_is_found_and_never_stays_where_it_would_vanish(
    places, monkeypatch, duel, store_python, has, opens, ends_in
):
    monkeypatch.setattr(sys, "base_prefix", f"C:/WindowsApps/{PACKAGE}" if store_python else "C:/Python")
    for place in has:
        keep(getattr(places, place), duel.but(title=place))
    assert titles() == opens
    whereabouts.leave_the_store()
    assert (data_folder(), titles()) == (getattr(places, ends_in), opens)
    is_left = "store" in has and opens != ["store"]
    assert whereabouts.left_in_the_store() == [places.store / FILE_NAME] * is_left


def test_a_library_that_cannot_be_moved_stays_in_use(places, duel):
    keep(places.store, duel)
    places.home.mkdir()
    (places.home / "notes.txt").touch()
    whereabouts.leave_the_store()
    assert (data_folder(), titles()) == (places.store, [duel.title])
