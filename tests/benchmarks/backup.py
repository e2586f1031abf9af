"""Memory and time of backups, at two sizes: `python -m tests.benchmarks.backup [MEGABYTES]`.

Each call is a process of its own; the figures are its peak resident memory and its processor time, so this
needs Linux. The library is one played fight over and over. It also times how long a write stays out of the
one file, and the refusal of a 100 MB scenario or sheet.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from rules.referee.commands import NextTurn, Proceed
from scenarios.exchange.code import read_shared
from scenarios.reading.bad_file import BadFile
from scenarios.spreadsheets.sheet_import import read_sheet
from scenarios.storage.database import FILE_NAME, Database
from scenarios.storage.library import Library
from tests.browser.server import COMMAND
from tests.samples import sample
from tests.scenarios import damage
from tests.scenarios.fights import record, start

AUTOMATIC = (
    "from scenarios.storage import automatic, database as d; automatic.take(d.Database(d.data_folder()))"
)


def fill(folder, megabytes):
    with closing(Database(folder)) as database:
        record(start(database, sample("reference"), typed=()), Proceed(to_turns=True), *[NextTurn()] * 100)
        with database.transaction() as sql:
            while sql.execute("PRAGMA page_count").fetchone()[0] * damage.PAGE < megabytes * 2**20:
                columns = (
                    "scenario, scenario_revision, title, started, revision, cursor, round, phase, outcome"
                )
                id = sql.execute(
                    f"INSERT INTO fights ({columns}) SELECT {columns} FROM fights LIMIT 1"
                ).lastrowid
                sql.execute(
                    "INSERT INTO steps SELECT ?, number, command, entries, state FROM steps WHERE fight = 1",
                    (id,),
                )


def report(name, folder, *command):
    child = subprocess.Popen(
        command, env={**os.environ, "EVERWINTER_DATA_DIR": str(folder)}, stderr=subprocess.DEVNULL
    )
    _, status, used = os.wait4(child.pid, 0)
    assert status == 0, name
    print(f"  {name:<32}{used.ru_maxrss / 1024:6.0f} MB {used.ru_utime + used.ru_stime:6.1f} s")


def measure(megabytes):
    with tempfile.TemporaryDirectory() as scratch:
        folder, other, file = Path(scratch, "data"), Path(scratch, "other"), Path(scratch, "backup.zip")
        fill(folder, megabytes)
        print(f"A library of {megabytes} MB")
        report("backup", folder, *COMMAND, "backup", "-o", file)
        report("the automatic backup", folder, sys.executable, "-c", AUTOMATIC)
        report("the same, nothing changed", folder, sys.executable, "-c", AUTOMATIC)
        report("restore", other, *COMMAND, "restore", file)
        report("restore --replace", other, *COMMAND, "restore", file, "--replace")
        damage.bad_page("steps")(other / FILE_NAME)
        report("the same, over a damaged file", other, *COMMAND, "restore", file, "--replace")
        print(f"  The backup is {file.stat().st_size / 2**20:.0f} MB.")


def settling():
    with tempfile.TemporaryDirectory() as scratch, closing(Database(Path(scratch))) as database:
        waits = []
        for _ in range(5):
            Library(database).add(sample("reference"))
            began = time.monotonic()
            while Path(f"{database.path}-wal").stat().st_size:
                time.sleep(0.005)
            waits.append(time.monotonic() - began)
    print(f"From a write until the one file is whole: at most {max(waits):.2f} s")


def refusing():
    times, armoury = [], sample("reference")
    for start_of_file in (b"{", b"PK\3\4", b"name,grace\n"):
        data = start_of_file + b" " * 100 * 2**20
        for read in (read_shared, lambda data: read_sheet(data, "enemies", armoury)):
            began = time.process_time()
            with suppress(BadFile):
                read(data)
            times.append(time.process_time() - began)
    print(f"Refusing a 100 MB scenario or sheet: at most {max(times) * 1000:.1f} ms")


if __name__ == "__main__":
    largest = int(sys.argv[1]) if sys.argv[1:] else 400
    measure(largest // 10)
    measure(largest)
    settling()
    refusing()
