"""Small settings that outlive a refresh and a restart."""

import json
from typing import Any

from scenarios.storage.database import Database


class Preferences:
    """Values are anything that JSON can hold. Name them `area.thing`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str, default: Any = None) -> Any:
        """The stored value; `default` if there is none or it cannot be read."""
        rows = self._database.read("SELECT value FROM preferences WHERE name = ?", (name,))
        try:
            return json.loads(rows[0]["value"]) if rows else default
        except ValueError:
            return default

    def set(self, name: str, value: object) -> None:
        with self._database.transaction() as sql:
            sql.execute("REPLACE INTO preferences VALUES (?, ?)", (name, json.dumps(value)))
