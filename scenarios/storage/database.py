"""The SQLite file in the data folder: its transactions, its format and its errors.

The format is the scripts in `schema/`. Every file named `N-anything.sql` belongs to version N, so an area
adds its tables with a file of its own. A released script never changes: a later version alters the tables.
"""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import ClassVar

from platformdirs import user_data_path

FOLDER_VARIABLE = "EVERWINTER_DATA_DIR"
FILE_NAME = "everwinter.sqlite3"
SCHEMA = Path(__file__).with_name("schema")


class StorageError(Exception):
    """`code` is a catalogue key, to be worded with `values`. Nothing stored has changed."""

    code: ClassVar[str]

    def __init__(self, **values: object) -> None:
        super().__init__(values)
        self.values = values


class CannotOpen(StorageError):
    code = "storage.cannot_open"


class NewerFormat(StorageError):
    code = "storage.newer_format"


class SaveFailed(StorageError):
    code = "storage.save_failed"


class StaleWrite(StorageError):
    """The record changed after the screen that asked for this write was drawn."""

    code = "storage.stale_write"


class Damaged(StorageError):
    code = "storage.damaged"


def data_folder() -> Path:
    """Where this user's data lives: the folder in `EVERWINTER_DATA_DIR`, or the system's usual place."""
    return Path(os.environ.get(FOLDER_VARIABLE) or user_data_path("Everwinter", appauthor=False))


class Database:
    """One connection, safe to share between threads. Opening it brings the file up to date."""

    def __init__(self, folder: Path, schema: Path = SCHEMA) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self._lock = threading.RLock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            try:
                self._prepare(schema)
            except BaseException:
                self.close()
                raise
        except (OSError, sqlite3.Error) as error:
            raise CannotOpen(path=self.path, reason=error) from error

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def read(self, sql: str, parameters: Sequence[object] = ()) -> list[sqlite3.Row]:
        """The rows of one query; columns go by name or position. Raises `Damaged`."""
        with self._lock:
            try:
                return self._connection.execute(sql, parameters).fetchall()
            except sqlite3.Error as error:
                raise Damaged from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Everything in the block is stored, or nothing. Raises `SaveFailed`.

        No other writer runs meanwhile, so a `read` inside it can check a revision. Nested, it joins
        the outer transaction.
        """
        try:
            with self._atomic():
                yield self._connection
        except sqlite3.Error as error:
            raise SaveFailed(path=self.path, reason=error) from error

    @contextmanager
    def _atomic(self) -> Iterator[None]:
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._connection.commit()
            finally:
                self._connection.rollback()

    def _version(self) -> int:
        return int(self._connection.execute("PRAGMA user_version").fetchone()[0])

    def _prepare(self, schema: Path) -> None:
        scripts = sorted((int(file.name.partition("-")[0]), file) for file in schema.glob("*.sql"))
        newest = scripts[-1][0]
        found = self._version()
        if found > newest:
            raise NewerFormat(path=self.path)
        if 0 < found < newest:
            with closing(sqlite3.connect(self.path.with_suffix(f".version-{found}.backup"))) as backup:
                self._connection.backup(backup)
        self._connection.row_factory = sqlite3.Row
        # One bad byte in a title must not hide the whole list.
        self._connection.text_factory = lambda text: text.decode(errors="replace")
        self._connection.execute("PRAGMA journal_mode = WAL")
        self._connection.execute("PRAGMA foreign_keys = ON")
        with self._atomic():
            found = self._version()  # another copy of the app may have been quicker
            for version, file in scripts:
                if version > found:
                    for statement in _statements(file):
                        self._connection.execute(statement)
            # Written even when unchanged, so that a read-only file is refused now and not at the first edit.
            self._connection.execute(f"PRAGMA user_version = {newest}")


def _statements(script: Path) -> Iterator[str]:
    """One at a time, because `executescript` would commit the open transaction."""
    statement = ""
    for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    if statement.strip():
        yield statement
