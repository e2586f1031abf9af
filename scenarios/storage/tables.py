"""Checks and copies whole tables, a row at a time.

Nothing here names the tables that it copies, so a new table is backed up without a change. Restored rows
get ids that the library has never used, and references follow through the tables' foreign keys. So an id
never comes to mean something else to a cache or to a tab left open.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from scenarios.storage.database import Database, is_damage

SCRATCH = "everwinter-scratch-"
# These belong to this computer, not to the library.
_LOCAL = "preferences"
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"

_Read = Callable[..., list[Any]]


def scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix=SCRATCH, ignore_cleanup_errors=True)


def row_counts(database: Database) -> dict[str, int]:
    return {
        table: database.read(f"SELECT count(*) FROM {_quoted(table)}")[0][0] for table in _tables(database)
    }


def layout(database: Database) -> dict[str, set[str]]:
    """The columns of each table."""
    return _layout(database.read)


def is_sound(path: Path) -> bool:
    """Whether every page, reference and table of a database is in order. Raises `sqlite3.Error`.

    It reads the whole file, on a connection of its own so that the screens need not wait.
    """
    with closing(sqlite3.connect(path)) as sql:
        sql.text_factory = lambda text: text.decode(errors="replace")
        try:
            found = _layout(lambda *query: sql.execute(*query).fetchall())
            return (
                all(found.get(table, set()) >= columns for table, columns in _usual_layout().items())
                and sql.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
                and not sql.execute("PRAGMA foreign_key_check").fetchone()
            )
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if _is_misshapen(error):
                return False
            raise


def snapshot(library: Path, copy: Path) -> bool:
    """Copies the library at one moment, while others go on writing. False if it is too damaged for that.

    The same rows give the same bytes. Indexes and preferences are not read, so damage there is no obstacle.
    """
    with closing(sqlite3.connect(copy, isolation_level=None)) as sql:
        try:
            sql.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            sql.execute("ATTACH ? AS library", (str(library),))
            sql.execute("BEGIN")
            [(version,)] = sql.execute("PRAGMA library.user_version").fetchall()
            sql.execute(f"PRAGMA main.user_version = {version}")
            parts = "SELECT type, name, sql FROM library.sqlite_master WHERE name NOT GLOB 'sqlite_*'"
            for kind, name, statement in sql.execute(f"{parts} ORDER BY type != 'table', name").fetchall():
                sql.execute(statement)
                if kind == "table" and name != _LOCAL:
                    table = _quoted(name)
                    # With no WHERE, SQLite would copy the indexes as they are.
                    sql.execute(f"INSERT INTO main.{table} SELECT * FROM library.{table} NOT INDEXED WHERE 1")
            sql.execute("COMMIT")
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if _is_misshapen(error):
                return False
            raise
    return is_sound(copy)


def copy_rows(source: Database, target: Database, *, replace: bool) -> None:
    """All of them, or none. The two have the same layout."""
    with target.transaction() as sql:
        sql.execute("PRAGMA defer_foreign_keys = ON")
        shifts = {
            table: {name: _shift(source, target, table, name) for name in sorted(columns)}
            for table, columns in layout(target).items()
            if table != _LOCAL
        }
        for table in shifts if replace else ():
            sql.execute(f"DELETE FROM {_quoted(table)}")
        for table, columns in shifts.items():
            names = ", ".join(map(_quoted, columns))
            shifted = ", ".join(
                f"{_quoted(name)} + {by}" if by else _quoted(name) for name, by in columns.items()
            )
            marks = ", ".join("?" * len(columns))
            rows = source.stream(f"SELECT {shifted} FROM {_quoted(table)}")
            with closing(rows):
                sql.executemany(f"INSERT INTO {_quoted(table)} ({names}) VALUES ({marks})", rows)


def skip_ids(database: Database, highest: int) -> None:
    """Makes a new database give out only ids above `highest`."""
    with database.transaction() as sql:
        sql.execute(
            "INSERT INTO sqlite_sequence SELECT name, ? FROM sqlite_master"
            " WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'",
            (highest,),
        )


def _is_misshapen(error: Exception) -> bool:
    """Damage that SQLite takes for a wrong statement or a wrong row counts too."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    wrong = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_TOOBIG)
    return is_damage(error) or code in wrong


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _tables(database: Database) -> list[str]:
    return [name for (name,) in database.read(_TABLES) if name != _LOCAL]


def _layout(read: _Read) -> dict[str, set[str]]:
    return {
        table: {name for (name,) in read("SELECT name FROM pragma_table_info(?)", (table,))}
        for (table,) in read(_TABLES)
    }


@cache
def _usual_layout() -> dict[str, set[str]]:
    with scratch() as folder, closing(Database(Path(folder))) as new:
        return layout(new)


def _columns(database: Database, table: str) -> list[sqlite3.Row]:
    return database.read("SELECT name, type, pk FROM pragma_table_info(?)", (table,))


def _shift(
    source: Database, target: Database, table: str, name: str, seen: tuple[tuple[str, str], ...] = ()
) -> int:
    """What to add to an id or a reference to one, so that the lowest follows the highest ever given out."""
    keys = 'SELECT "table", "to", seq FROM pragma_foreign_key_list(?) WHERE "from" = ?'
    for parent, column, position in target.read(keys, (table, name)):
        column = column or next(
            each["name"] for each in _columns(target, parent) if each["pk"] == position + 1
        )
        if (parent, column) not in seen:
            return _shift(source, target, parent, column, (*seen, (table, name)))
    primary = [(each["name"], each["type"].upper()) for each in _columns(target, table) if each["pk"]]
    if primary != [(name, "INTEGER")]:
        return 0
    rows = target.read(f"SELECT max({_quoted(name)}) FROM {_quoted(table)}")
    rows += target.read("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,))
    [(lowest,)] = source.read(f"SELECT coalesce(min({_quoted(name)}), 1) FROM {_quoted(table)}")
    return max(int(highest or 0) for (highest,) in rows) + 1 - int(lowest)
