"""The ways in which a library's file goes bad. Each takes the path of a closed database."""

import sqlite3
from contextlib import closing

PAGE = 4096


def bad_page(name):
    """Spoils the first page of one table or index."""

    def spoil(path):
        with closing(sqlite3.connect(path)) as sql:
            [(page,)] = sql.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (name,))
        with path.open("r+b") as file:
            file.seek((page - 1) * PAGE)
            file.write(b"\xa5" * PAGE)

    return spoil


def script(text):
    def spoil(path):
        with closing(sqlite3.connect(path)) as sql:
            sql.executescript(text)

    return spoil


KINDS = {
    "not a database": lambda path: path.write_text("A shopping list. " * 500),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: 3 * PAGE + 100]),
    "a bad list of tables": lambda path: path.write_bytes(
        path.read_bytes().replace(b"CREATE TABLE steps", b"CREATE \xff\xfeBLE steps")
    ),
    "a bad page of scenarios": bad_page("scenarios"),
    "a bad page of revisions": bad_page("revisions"),
    "a bad page of steps": bad_page("steps"),
    "a bad page of preferences": bad_page("preferences"),
    "a table gone": script("DROP TABLE steps"),
    "orphans": script("DELETE FROM scenarios WHERE id = 1"),
}
