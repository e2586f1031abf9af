"""The backups that the app takes by itself at launch, and the list of all that lie in the data folder."""

import shutil
import time
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import gettempdir
from typing import Literal

from scenarios.storage import aside, backup, tables
from scenarios.storage.database import BACKUPS, FILE_NAME, Damaged, Database, SaveFailed
from scenarios.storage.library import Library

KEPT = 5
_ABANDONED_SECONDS = 24 * 3600

Kind = Literal["automatic", "before_restore", "other"]


class DamagedScenario(Damaged):
    code = "backup.damaged_scenario"


@dataclass(frozen=True, slots=True)
class OnDisk:
    """`saved` is in seconds since the epoch, and `size` in bytes."""

    path: Path
    kind: Kind
    saved: float
    size: int


def on_disk(folder: Path) -> list[OnDisk]:
    """Newest first. `other` is a backup that the GM put in the backups folder."""
    kinds: dict[Path, Kind] = dict.fromkeys(folder.glob("before-restore-*.zip"), "before_restore")
    for path in (*folder.glob(f"{BACKUPS}/*.zip"), *folder.glob(f"{BACKUPS}/*.sqlite3")):
        kinds[path] = "automatic" if path.match("automatic-*.zip") else "other"
    found = []
    for path, kind in kinds.items():
        with suppress(OSError):  # rotated away just now
            facts = path.stat()
            found.append(OnDisk(path, kind, facts.st_mtime, facts.st_size))
    return sorted(found, key=lambda each: (each.saved, each.path.stem), reverse=True)


def take(database: Database) -> Path | None:
    """Backs the library up, unless it is empty or as it was last time, and drops the oldest backups.

    Raises `Damaged` if the file or a scenario is, and then leaves the backups as they are.
    """
    _sweep(database.folder)
    backup.check(database)
    Library(database).pictures.sweep()
    if Library(database).is_new():
        return None
    older = [each for each in on_disk(database.folder) if each.kind == "automatic"]
    with backup.copied(database) as copy:
        if older and _holds(older[0].path, copy):
            return None
        _read_scenarios(database)
        path = aside.dated(database.folder / BACKUPS, "automatic", ".zip")
        try:
            path.parent.mkdir(exist_ok=True)
            backup.save(copy, path)
            size = path.stat().st_size
        except OSError as error:
            raise SaveFailed(path=path, reason=error) from error
    # A library only grows. If it has shrunk, it was lost or replaced, and the largest backup is what is left.
    largest = max([size, *(each.size for each in older[: KEPT - 1])])
    for each in sorted(older[KEPT - 1 :], key=lambda each: -each.size):
        if each.size <= largest:
            with suppress(OSError):
                each.path.unlink()
        largest = max(largest, each.size)
    return path


def _holds(path: Path, copy: Path) -> bool:
    """Read to the end, so that a backup which has itself gone bad is taken again."""
    with (
        suppress(OSError, EOFError, LookupError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error),
        zipfile.ZipFile(path) as archive,
        archive.open(FILE_NAME) as old,
        copy.open("rb") as new,
    ):
        while (piece := new.read(2**20)) == old.read(2**20):
            if not piece:
                return True
    return False


def _read_scenarios(database: Database) -> None:
    """SQLite's own check does not see damage inside a record."""
    library = Library(database)
    for entry in library.entries():
        try:
            library.load(entry.id)
        except Damaged as error:
            raise DamagedScenario(title=entry.title) from error


def _sweep(folder: Path) -> None:
    """Removes the half-made copies that a closed window left behind."""
    drafts = [*folder.glob(f".{tables.SCRATCH}*"), *folder.glob(f"{BACKUPS}/.{tables.SCRATCH}*")]
    for path in (*drafts, *Path(gettempdir()).glob(f"{tables.SCRATCH}*")):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
