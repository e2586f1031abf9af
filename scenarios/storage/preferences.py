"""Small settings that outlive a refresh and a restart."""

import json
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import Field, JsonValue, TypeAdapter

from scenarios.storage.database import Damaged, Database

_Value = TypeVar("_Value")
_adapter = cache(TypeAdapter)

# The number of a row or of an entry in a list. SQLite refuses a larger one.
Number = Annotated[int, Field(ge=0, lt=2**63)]


class Preferences:
    """Values are anything that JSON can hold. Name them `area.thing`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, name: str, kind: Any, default: _Value) -> _Value:
        """The stored value if it is a `kind`, any type that pydantic knows. Otherwise `default`."""
        try:
            rows = self._database.read("SELECT value FROM preferences WHERE name = ?", (name,))
            return _adapter(kind).validate_json(rows[0]["value"], strict=True) if rows else default
        except (ValueError, Damaged):
            return default

    def get(self, name: str, default: Any = None) -> Any:
        """Whatever is stored, of any type. The app itself uses `read`."""
        return self.read(name, JsonValue, default)

    def set(self, name: str, value: object) -> None:
        with self._database.transaction() as sql:
            sql.execute("REPLACE INTO preferences VALUES (?, ?)", (name, json.dumps(value)))
