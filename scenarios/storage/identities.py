"""The identities of each revision. Missing or damaged ones are worked out again from the history."""

from collections.abc import Callable
from contextlib import suppress

from rules.campaign.identity import LISTS, Identities, identify
from rules.plan.plans import Scenario
from scenarios.storage.database import Damaged, Database


class IdentityBook:
    """`read` gives a scenario at a revision, or raises `Damaged`."""

    def __init__(self, database: Database, read: Callable[[int, int], Scenario]) -> None:
        self._database, self._read = database, read

    def at(self, id: int, revision: int, scenario: Scenario) -> Identities:
        """`scenario` is that revision."""
        found = self._stored(id, revision)
        if found is None or not found.fit(scenario):
            self._work_out(id)
            found = self._stored(id, revision)
        if found is None or not found.fit(scenario):
            raise Damaged
        return found

    def issued(self, id: int) -> int:
        """The highest number that any revision has given out."""
        return max((known.issued for known in self._rows(id).values() if known), default=0)

    def write(self, id: int, revision: int, identities: Identities) -> None:
        if identities != self._stored(id, revision):
            with self._database.transaction() as sql:
                sql.execute(
                    "REPLACE INTO identities VALUES (?, ?, ?)", (id, revision, identities.model_dump_json())
                )

    def _stored(self, id: int, revision: int) -> Identities | None:
        rows = self._database.read(
            "SELECT numbers FROM identities WHERE scenario = ? AND since <= ? ORDER BY since DESC LIMIT 1",
            (id, revision),
        )
        return _parsed(rows[0]["numbers"]) if rows else None

    def _rows(self, id: int) -> dict[int, Identities | None]:
        rows = self._database.read("SELECT since, numbers FROM identities WHERE scenario = ?", (id,))
        return {since: _parsed(numbers) for since, numbers in rows}

    def _work_out(self, id: int) -> None:
        """Goes through the history. A revision that repeats an earlier one was an Undo or a restore."""
        with self._database.transaction():
            rows, before, known = self._rows(id), Scenario(), Identities()
            seen: dict[int, Identities] = {}
            is_sure = False  # that `known` was stored, and holds until the next row
            for number, changed in self._database.read(
                "SELECT number, changed FROM revisions WHERE scenario = ? ORDER BY number", (id,)
            ):
                if number in rows:
                    is_sure = rows[number] is not None
                elif seen and changed and not set(str(changed).split()).intersection(LISTS):
                    continue
                with suppress(Damaged):
                    scenario = self._read(id, number)
                    lists = hash(tuple(getattr(scenario, name) for name in LISTS))
                    stored = self._stored(id, number) if is_sure else None
                    if stored and stored.fit(scenario):
                        known = stored
                    else:
                        is_sure = False
                        earlier = seen.get(lists)
                        known = (
                            earlier.but(issued=known.issued) if earlier else identify(scenario, before, known)
                        )
                        self.write(id, number, known)
                    before, seen[lists] = scenario, known


def _parsed(numbers: str) -> Identities | None:
    try:
        return Identities.model_validate_json(numbers)
    except ValueError:
        return None
