"""The SQLite file in the data folder: its transactions, its format and its errors.

The format is the scripts in `schema/`. Every file named `N-anything.sql` belongs to version N, so an area
adds its tables with a file of its own. A released script never changes: a later version alters the tables.
"""

import os
import sqlite3
import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import ClassVar

from scenarios.storage import whereabouts

FOLDER_VARIABLE = "EVERWINTER_DATA_DIR"
FILE_NAME = whereabouts.FILE_NAME
BACKUPS = "backups"
SCHEMA = Path(__file__).with_name("schema")
# How long a write may stay in the `-wal` file alone.
SETTLE_SECONDS = 0.5
_PATIENCE_MS = 5000
# Held while a file is exchanged, or opening it would make an empty library in the gap.
opening = threading.RLock()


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


class DamagedFile(CannotOpen, SaveFailed, Damaged):
    """The file itself is damaged, not one record. Opening, writing and reading may each find that out."""

    code = "storage.damaged_file"


def is_damage(error: Exception) -> bool:
    """Whether SQLite blames the file's contents, and not the disk, a lock or a permission."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return (
        code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or isinstance(error, UnicodeDecodeError)  # its complaint quotes the damage
        or str(error) == "unsupported file format"
    )


def data_folder() -> Path:
    """Where this user's data lives: the folder in `EVERWINTER_DATA_DIR`, or the system's usual place."""
    return Path(os.environ.get(FOLDER_VARIABLE) or whereabouts.usual_folder())


class Database:
    """One connection, safe to share between threads. Opening it brings the file up to date.

    An older file is copied first, unless it is a `scratch` copy itself. `damaged` turns true once the
    file is known to be.
    """

    def __init__(self, folder: Path, schema: Path = SCHEMA, *, scratch: bool = False) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self.damaged = False
        self._schema = schema
        self._scratch = scratch
        self._lock = threading.RLock()
        self._settling: threading.Timer | None = None
        self._open()

    def close(self) -> None:
        with self._lock:
            if self._settling:
                self._settling.cancel()
                self._settling = None
            self._connection.close()

    @contextmanager
    def released(self) -> Iterator[None]:
        """Lets go of the file, and afterwards opens whichever is in its place. Other threads wait."""
        with self._lock:
            self.close()
            try:
                yield
            except BaseException:
                with suppress(StorageError):  # the first failure is the one to tell
                    self._open()
                raise
            self._open()
            self.damaged = False

    def read(self, sql: str, parameters: Sequence[object] = ()) -> list[sqlite3.Row]:
        """The rows of one query; columns go by name or position. Raises `Damaged`."""
        with self._lock:
            try:
                return self._connection.execute(sql, parameters).fetchall()
            except (sqlite3.Error, UnicodeDecodeError) as error:
                raise self._blame(error, Damaged()) from error

    def version(self) -> tuple[int, ...]:
        """Changes with every write, also one by another process. Cheap to poll."""
        return tuple(self.read("SELECT total_changes(), data_version FROM pragma_data_version")[0])

    def stream(self, sql: str) -> Generator[sqlite3.Row]:
        """`read`, a row at a time. Other threads wait until the last is taken."""
        with self._lock:
            try:
                yield from self._connection.execute(sql)
            except sqlite3.Error as error:
                raise self._blame(error, Damaged()) from error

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
            raise self._blame(error, SaveFailed(path=self.path, reason=error)) from error

    def _blame(self, error: Exception, otherwise: StorageError) -> StorageError:
        if not is_damage(error):
            return otherwise
        self.damaged = True
        return DamagedFile(path=self.path, reason=error)

    def _open(self) -> None:
        try:
            with opening, self._lock:
                self.folder.mkdir(parents=True, exist_ok=True)
                if self._was_emptied():
                    raise DamagedFile(path=self.path, reason="0 bytes")
                self._connection = sqlite3.connect(
                    self.path, _PATIENCE_MS / 1000, isolation_level=None, check_same_thread=False
                )
                try:
                    self._prepare(self._schema)
                except BaseException:
                    self.close()
                    raise
        except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
            raise self._blame(error, CannotOpen(path=self.path, reason=error)) from error

    def _was_emptied(self) -> bool:
        """SQLite would take a file cut to nothing for a new one, and delete the `-wal` beside it."""
        if not self.path.is_file() or self.path.stat().st_size:
            return False
        return Path(f"{self.path}-wal").exists() or any((self.folder / BACKUPS).glob("*.zip"))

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
            self._settle_soon()

    def _settle_soon(self, *, again: bool = False) -> None:
        if self._settling is None:
            self._settling = threading.Timer(SETTLE_SECONDS, self._settle)
            self._settling.daemon = again  # an exit waits for one try
            with suppress(RuntimeError):  # no thread starts once Python is exiting
                self._settling.start()

    def _settle(self) -> None:
        """Moves the `-wal` into the one file, because closing the window skips every clean-up."""
        with self._lock, suppress(sqlite3.Error):
            if self._settling is not threading.current_thread():
                return
            self._settling = None
            # A backup may be reading. Waiting for it here would hold up the GM's clicks.
            self._connection.execute("PRAGMA busy_timeout = 0")
            try:
                [(busy, *_)] = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            finally:
                self._connection.execute(f"PRAGMA busy_timeout = {_PATIENCE_MS}")
            if busy:
                self._settle_soon(again=True)

    def _version(self) -> int:
        return int(self._connection.execute("PRAGMA user_version").fetchone()[0])

    def _prepare(self, schema: Path) -> None:
        scripts = sorted((int(file.name.partition("-")[0]), file) for file in schema.glob("*.sql"))
        newest = scripts[-1][0]
        found = self._version()
        if found > newest:
            raise NewerFormat(path=self.path)
        if 0 < found < newest and not self._scratch:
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
            if found == newest:
                self._connection.rollback()  # merely opening a file leaves its bytes alone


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
