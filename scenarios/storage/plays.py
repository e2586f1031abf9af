"""Keeps each fight's entry in step with the journal, whoever wrote to that.

Fights that have no entry, as those of the first release, are given one.
"""

from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Row

from pydantic import TypeAdapter

from rules.campaign.counting import toll_of
from rules.campaign.progress import FIGHT_PARTS, known_cycle
from rules.campaign.record import Campaign, Fought, Known, Toll
from rules.core.state import Battle, is_doll
from rules.referee.state import Phase
from scenarios.storage.database import Damaged, Database, StaleWrite, StorageError
from scenarios.storage.journal import Journal
from scenarios.storage.library import Library
from scenarios.storage.records import Records, Standing, read_entry

# A fighter's id and sheet, and the doll's identity.
_DOLLS = TypeAdapter(list[tuple[int, str, int]])
_PLAYS = (
    "SELECT fights.*, plays.*, record, body, time FROM fights"
    " LEFT JOIN plays ON fight = fights.id LEFT JOIN entries ON entries.id = entry"
)


class Plays:
    def __init__(self, database: Database, library: Library, journal: Journal) -> None:
        self._database, self._library, self._journal = database, library, journal
        self._records = Records(database)

    def catch_up(self, scenario: int) -> None:
        """One query, unless a fight has moved."""
        behind = (
            "SELECT id FROM fights LEFT JOIN plays ON fight = id"
            " WHERE scenario = ? AND (followed IS NOT revision OR binned IS NOT deleted) ORDER BY id"
        )
        if self._database.read(behind, (scenario,)):
            with self._database.transaction():
                dead: set[int] = set()
                for (fight,) in self._database.read(behind, (scenario,)):
                    if (row := self._row(fight))["entry"] is None:
                        self._adopt(row, dead)
                    else:
                        self._follow(row)

    def add(self, fight: int, group: int, standing: Standing, revived: Sequence[Known] = ()) -> None:
        with self._database.transaction() as sql:
            row = self._row(fight)
            entry = self._records.add(group, self._heading(row).but(revived=revived), _started(row), standing)
            sql.execute("INSERT INTO plays (fight, entry) VALUES (?, ?)", (fight, entry))
            self._follow(self._row(fight))

    def mend(self, fight: int) -> None:
        """Writes its entry again."""
        with self._database.transaction():
            self._follow(self._row(fight))

    def find(self, fight: int) -> tuple[int, int, int]:
        """Its scenario, its group and its entry."""
        self.catch_up(self._row(fight)["scenario"])
        row = self._row(fight)
        return row["scenario"], row["record"], row["entry"]

    def dolls(self, fight: int) -> dict[int, int]:
        """The identity of each fighter that is a doll of the plan."""
        self.find(fight)
        return {fighter: identity for (fighter, _), identity in _dolls(self._row(fight)).items()}

    def tolls(self, fight: int, battle: Battle) -> tuple[Toll, ...]:
        """Of the fight at any of its steps."""
        row = self._row(fight)
        return self._tolls(row, battle, _dolls(row))

    def _row(self, fight: int) -> Row:
        rows = self._database.read(f"{_PLAYS} WHERE fights.id = ?", (fight,))
        if not rows:
            raise StaleWrite
        return rows[0]

    def _adopt(self, row: Row, dead: set[int]) -> None:
        """The latest play counts. A doll who had died and yet fought on in the plan was brought back."""
        group = self._records.mark(row["scenario"]).group
        self.add(row["id"], group, Standing.ASIDE)
        row = self._row(row["id"])
        self._records.set_standing(group, row["entry"], Standing.IN_FORCE)
        if entry := _entry(row):
            revived = [toll.doll for toll in entry.tolls if toll.doll.id in dead and not toll.is_dead]
            if revived and entry.cycle:
                self._records.rewrite(group, entry.id, entry.but(revived=revived), as_latest=False)
            dead.update(toll.doll.id for toll in entry.tolls if toll.is_dead and row["begun"])

    def _follow(self, row: Row) -> None:
        stored, dolls = _entry(row), _dolls(row)
        entry, is_lost = stored or self._heading(row), False
        try:
            state = self._journal.load(row["id"]).state
            is_begun, is_over = state.phase >= Phase.TURNS, state.phase == Phase.OVER
            entry = entry.but(outcome=state.outcome, tolls=self._tolls(row, state.battle, dolls))
        except Damaged:
            is_over, is_lost = row["phase"] == Phase.OVER, True
            is_begun = is_over or row["phase"] == Phase.TURNS
        entry = entry.but(is_over=is_over)
        is_begun = is_begun and not row["deleted"]
        if (entry, is_begun, is_lost) != (stored, row["begun"], row["lost"]):
            as_latest = entry != stored and not row["settled"]
            self._records.rewrite(row["record"], row["entry"], entry, as_latest=as_latest)
        known = _DOLLS.dump_json([(*fighter, identity) for fighter, identity in dolls.items()]).decode()
        with self._database.transaction() as sql:
            sql.execute(
                "UPDATE plays SET dolls = ?, followed = ?, binned = ?, begun = ?, settled = settled OR ?,"
                " lost = ? WHERE fight = ?",
                (known, row["revision"], row["deleted"], is_begun, is_over, is_lost, row["id"]),
            )

    def _tolls(self, row: Row, battle: Battle, dolls: dict[tuple[int, str], int]) -> tuple[Toll, ...]:
        """Adds to `dolls` those who are new to it. Of two copies of one doll, the first is the doll."""
        fighters = list(filter(is_doll, battle.fighters))
        if new := [one for one in fighters if (one.id, one.sheet) not in dolls]:
            # A latecomer is from the plan as it is now.
            plans = self._plans(row) if dolls else reversed(self._plans(row))
            ids = {
                doll.name: id
                for plan, identities, _ in plans
                for doll, id in zip(plan.party, identities.party, strict=True)
            }
            dolls.update({(one.id, one.sheet): ids[one.sheet] for one in new if one.sheet in ids})
        tolls: dict[int, Toll] = {}
        for one in fighters:
            if (id := dolls.get((one.id, one.sheet))) and id not in tolls:
                tolls[id] = toll_of(Known(id=id, name=one.sheet), one)
        return tuple(tolls.values())

    def _heading(self, row: Row) -> Fought:
        entry = Fought(fight=row["id"], title=str(row["title"]), is_over=False)
        for campaign in self._plans(row) if row["size"] in FIGHT_PARTS else ():
            if row["cycle"] in range(len(campaign.plan.cycles)):
                return entry.but(cycle=known_cycle(campaign, row["cycle"]), part=FIGHT_PARTS[row["size"]])
        return entry

    def _plans(self, row: Row) -> list[Campaign]:
        """The plan as the fight began and as it is now, if they can be read."""
        plans = []
        for revision in (row["scenario_revision"], None):
            with suppress(StorageError):
                stored = self._library.load(row["scenario"], revision)
                plans.append(Campaign(stored.scenario, self._library.identities(stored)))
        return plans


def _started(row: Row) -> float:
    return row["started"] if isinstance(row["started"], float) else 0.0


def _entry(row: Row) -> Fought | None:
    entry = read_entry(row["body"], row["entry"], row["time"], row["id"])
    return entry if isinstance(entry, Fought) else None


def _dolls(row: Row) -> dict[tuple[int, str], int]:
    try:
        return {(fighter, sheet): id for fighter, sheet, id in _DOLLS.validate_json(row["dolls"])}
    except ValueError:
        return {}
