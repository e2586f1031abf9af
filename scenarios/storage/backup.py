"""The whole library in one file: a zip around a copy of the database, so that damage shows in its checksum.

Nothing here names the tables that it copies, so a new table is backed up without a change. Restored rows
get ids that this library has never used, and references follow through the tables' foreign keys. So an id
never comes to mean something else to a cache or to a tab left open.
"""

import io
import shutil
import sqlite3
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from scenarios.storage.database import FILE_NAME, Damaged, Database, NewerFormat, SaveFailed, StorageError
from scenarios.storage.library import Library

MAX_MEGABYTES = 200
_MAX_UNPACKED = 10 * MAX_MEGABYTES * 2**20
_SQLITE = b"SQLite format 3\0"
# These belong to this computer, not to the library.
_LOCAL = "preferences"


class BadBackup(StorageError):
    code = "backup.damaged"


class NewerBackup(StorageError):
    code = "backup.newer"


@dataclass(frozen=True, slots=True)
class Contents:
    """`rows` counts each table's rows. `titles` are those of the scenarios that are not in the bin."""

    titles: tuple[str, ...]
    rows: dict[str, int]


def make_backup(database: Database) -> bytes:
    with TemporaryDirectory() as folder:
        copy = Path(folder) / FILE_NAME
        database.read("VACUUM INTO ?", (str(copy),))
        with closing(sqlite3.connect(copy, isolation_level=None)) as sql:
            sql.executescript(f"PRAGMA secure_delete = ON; DELETE FROM {_LOCAL}")
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(copy, FILE_NAME)
    return file.getvalue()


def contents(database: Database) -> Contents:
    titles = tuple(entry.title for entry in Library(database).entries())
    rows = {
        table: database.read(f"SELECT count(*) FROM {_quoted(table)}")[0][0] for table in _tables(database)
    }
    return Contents(titles, rows)


def look_into(database: Database, data: bytes) -> Contents:
    """What restoring `data` would bring. Raises `BadBackup` or `NewerBackup`."""
    with _opened(database, data) as backup:
        return contents(backup)


def restore(database: Database, data: bytes, *, replace: bool) -> Path | None:
    """Adds everything in a backup to the library, or else nothing.

    To `replace` the library, it first backs it up into the data folder, and returns that file.
    """
    with _opened(database, data) as backup:
        kept = _set_aside(database) if replace else None
        with database.transaction() as sql:
            sql.execute("PRAGMA defer_foreign_keys = ON")
            shifts = {table: _shifts(database, table) for table in _tables(database)}
            for table in shifts if replace else ():
                sql.execute(f"DELETE FROM {_quoted(table)}")
            for table, columns in shifts.items():
                names = ", ".join(map(_quoted, columns))
                shifted = ", ".join(
                    f"{_quoted(name)} + {by}" if by else _quoted(name) for name, by in columns.items()
                )
                rows = backup.read(f"SELECT {shifted} FROM {_quoted(table)}")
                marks = ", ".join("?" * len(columns))
                sql.executemany(f"INSERT INTO {_quoted(table)} ({names}) VALUES ({marks})", rows)
    return kept


def _set_aside(database: Database) -> Path:
    path = database.folder / time.strftime(f"before-restore-%Y%m%d-%H%M%S-{time.time_ns() % 10**6}.zip")
    try:
        path.write_bytes(make_backup(database))
    except OSError as error:
        raise SaveFailed(path=path, reason=error) from error
    return path


@contextmanager
def _opened(database: Database, data: bytes) -> Iterator[Database]:
    """The backup as a scratch database, brought up to date and checked."""
    with TemporaryDirectory() as folder:
        try:
            _unpack(data, Path(folder) / FILE_NAME)
            backup = Database(Path(folder))
        except NewerFormat:
            raise NewerBackup from None
        except (
            StorageError,
            OSError,
            EOFError,
            LookupError,
            RuntimeError,
            ValueError,
            zipfile.BadZipFile,
            zlib.error,
        ) as error:
            raise BadBackup from error
        with closing(backup):
            try:
                sound = backup.read("PRAGMA integrity_check")[0][0] == "ok"
                if (
                    not sound
                    or backup.read("PRAGMA foreign_key_check")
                    or _layout(backup) != _layout(database)
                ):
                    raise BadBackup
            except Damaged as error:
                raise BadBackup from error
            yield backup


def _unpack(data: bytes, path: Path) -> None:
    """Some browsers unzip what they download, so the bare database is a backup too."""
    if data.startswith(_SQLITE):
        path.write_bytes(data)
    else:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = archive.getinfo(FILE_NAME)
            if member.file_size > _MAX_UNPACKED or member.compress_type > zipfile.ZIP_DEFLATED:
                raise BadBackup
            with archive.open(member) as source, path.open("wb") as target:
                shutil.copyfileobj(source, target)
    with path.open("rb") as file:
        header = file.read(64)
    # With no format version it is somebody else's database, and would open as an empty library.
    if not header.startswith(_SQLITE) or not any(header[60:64]):
        raise BadBackup


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _tables(database: Database) -> list[str]:
    rows = database.read("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'")
    return [name for (name,) in rows if name != _LOCAL]


def _columns(database: Database, table: str) -> list[sqlite3.Row]:
    return database.read("SELECT name, type, pk FROM pragma_table_info(?)", (table,))


def _layout(database: Database) -> dict[str, set[str]]:
    return {table: {column["name"] for column in _columns(database, table)} for table in _tables(database)}


def _shifts(database: Database, table: str) -> dict[str, int]:
    """What to add to each column: the highest id ever given out, for an id or a reference to one."""
    return {column["name"]: _shift(database, table, column["name"]) for column in _columns(database, table)}


def _shift(database: Database, table: str, name: str, seen: tuple[tuple[str, str], ...] = ()) -> int:
    keys = 'SELECT "table", "to", seq FROM pragma_foreign_key_list(?) WHERE "from" = ?'
    for parent, target, position in database.read(keys, (table, name)):
        target = target or next(
            each["name"] for each in _columns(database, parent) if each["pk"] == position + 1
        )
        if (parent, target) not in seen:
            return _shift(database, parent, target, (*seen, (table, name)))
    primary = [
        (column["name"], column["type"].upper()) for column in _columns(database, table) if column["pk"]
    ]
    if primary != [(name, "INTEGER")]:
        return 0
    rows = database.read(f"SELECT max({_quoted(name)}) FROM {_quoted(table)}")
    rows += database.read("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,))
    return max(int(highest or 0) for (highest,) in rows)
