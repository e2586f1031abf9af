"""Portraits and the pictures of maps, each kept once. Revisions and fights hold only their names."""

import json
import time
from collections.abc import Iterable, Mapping

from rules.plan.pictures import picture_names
from rules.plan.plans import Scenario
from scenarios.reading.pictures import Picture
from scenarios.storage.database import Database

# Another copy of the app may be about to save the revision that names a new one.
_SPARED_SECONDS = 24 * 3600


class Pictures:
    """Methods raise a `StorageError` when they fail, and then change nothing."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, picture: Picture) -> str:
        """Returns its name."""
        with self._database.transaction() as sql:
            row = (picture.name, time.time(), picture.width, picture.height, picture.data)
            sql.execute("INSERT OR REPLACE INTO pictures VALUES (?, ?, ?, ?, ?)", row)
        return row[0]

    def get(self, name: str) -> Picture | None:
        rows = self._database.read("SELECT data, width, height FROM pictures WHERE name = ?", (name,))
        return Picture(*rows[0]) if rows else None

    def held(self, names: Iterable[str]) -> frozenset[str]:
        """Those that are here. No picture is read."""
        if not (wanted := list(names)):
            return frozenset()
        query = "SELECT name FROM pictures WHERE name IN (SELECT value FROM json_each(?))"
        return frozenset(name for (name,) in self._database.read(query, (json.dumps(wanted),)))

    def add_for(self, scenario: Scenario, pictures: Mapping[str, Picture]) -> None:
        """Only those that the scenario names."""
        with self._database.transaction():
            for name in pictures.keys() & picture_names(scenario):
                self.add(pictures[name])

    def size_of(self, names: Iterable[str]) -> int:
        """In bytes, all together."""
        query = "SELECT total(length(data)) FROM pictures WHERE name IN (SELECT value FROM json_each(?))"
        return int(self._database.read(query, (json.dumps(list(names)),))[0][0])

    def were_used_by(self, id: int) -> bool:
        return bool(self._database.read("SELECT 1 FROM picture_uses WHERE scenario = ? LIMIT 1", (id,)))

    def note_uses(self, id: int, scenario: Scenario) -> None:
        with self._database.transaction() as sql:
            uses = ((id, name) for name in picture_names(scenario))
            sql.executemany("INSERT INTO picture_uses VALUES (?, ?)", uses)

    def sweep(self) -> None:
        """Drops those that no revision has named. The bin and every fight rest on revisions."""
        unused = "FROM pictures WHERE name NOT IN (SELECT picture FROM picture_uses) AND added < ?"
        before = (time.time() - _SPARED_SECONDS,)
        if self._database.read(f"SELECT 1 {unused} LIMIT 1", before):
            with self._database.transaction() as sql:
                sql.execute(f"DELETE {unused}", before)
