"""Fixtures for every test."""

import gc

import pytest

from scenarios.forecasts import compiling
from scenarios.storage.database import FOLDER_VARIABLE, Database
from scenarios.storage.library import Library
from tests.samples import sample


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """A scratch data folder, so that no test can reach the user's own."""
    folder = tmp_path / "data"
    monkeypatch.setenv(FOLDER_VARIABLE, str(folder))
    return folder


@pytest.fixture
def database(data_dir):
    database = Database(data_dir)
    yield database
    database.close()


@pytest.fixture
def library(database):
    return Library(database)


@pytest.fixture
def reference():
    return sample("reference")


@pytest.fixture
def duel():
    return sample("duel")


@pytest.fixture(scope="session")
def compiled():
    """The compiled simulator. The first use after a change to the rules takes a minute."""
    if not compiling.has_numba():
        pytest.skip("Numba has no build for this computer")
    assert compiling.load()


def pytest_collection_finish():
    """Every module is loaded by now. Each full collection would walk all their objects again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)
