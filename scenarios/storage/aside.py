"""Puts a new database file in the place of a damaged one, which is moved aside and never deleted."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from scenarios.storage.database import SaveFailed, StorageError, opening

# The companions hold the latest work. Left behind, they would also be played into the new file.
_ENDINGS = ("", "-wal", "-shm", "-journal")
_OPEN_ELSEWHERE = 32  # Windows' ERROR_SHARING_VIOLATION


class InUse(StorageError):
    code = "storage.in_use"


def dated(folder: Path, name: str, suffix: str) -> Path:
    """A path that is not taken."""
    stem = f"{name}-{time.strftime('%Y%m%d-%H%M%S')}"
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def exchange(damaged: Path, new: Path) -> Path:
    """Returns where the damaged file went. If it fails, every file is back where it was."""
    aside = dated(damaged.parent, "damaged", damaged.suffix)
    moved: list[tuple[Path, Path]] = []
    with opening:
        if _is_held(damaged):
            raise InUse(path=damaged)
        try:
            for ending in _ENDINGS:
                if (file := Path(f"{damaged}{ending}")).exists():
                    moved.append((file, file.rename(f"{aside}{ending}")))
            new.rename(damaged)
        except OSError as error:
            for file, went in moved:
                with suppress(OSError):
                    went.rename(file)
            if getattr(error, "winerror", None) == _OPEN_ELSEWHERE:
                raise InUse(path=damaged) from error
            raise SaveFailed(path=damaged, reason=error) from error
    return aside


def _is_held(path: Path) -> bool:
    """Outside Windows an open file can be moved, and another Everwinter would go on saving into it."""
    if not path.exists() or not path.stat().st_size:  # beside an empty file, SQLite deletes the `-wal`
        return False
    try:
        with closing(sqlite3.connect(path, timeout=0.5)) as sql:
            sql.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA user_version")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
    return False
