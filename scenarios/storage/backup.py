"""The whole library in one file: a zip around a copy of the database, so that damage shows in its checksum.

Everything passes through files on disk, so memory stays level whatever the size. A backup is checked when
it is written just as when it is read, so one that was written restores.
"""

import io
import os
import shutil
import sqlite3
import threading
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import IO

from scenarios.storage import aside, tables
from scenarios.storage.database import (
    FILE_NAME,
    Damaged,
    DamagedFile,
    Database,
    NewerFormat,
    SaveFailed,
    StorageError,
)
from scenarios.storage.library import Library

# Of an upload, which Streamlit holds in memory. A file on disk has no limit.
MAX_MEGABYTES = 200
_SQLITE = b"SQLite format 3\0"
_PIECE = 2**20
# Held while a second connection reads the library, because its file cannot be moved meanwhile.
_reading = threading.RLock()

# A backup's bytes, its path, or a file that can seek.
Source = bytes | Path | IO[bytes]


class BadBackup(StorageError):
    code = "backup.damaged"


class NewerBackup(StorageError):
    code = "backup.newer"


class NoScratch(StorageError):
    """The system's temporary folder will not take a copy of the library."""

    code = "backup.no_scratch"


@dataclass(frozen=True, slots=True)
class Contents:
    """`rows` counts each table's rows. `titles` are those of the scenarios that are not in the bin."""

    titles: tuple[str, ...]
    rows: dict[str, int]


def make_backup(database: Database) -> bytes:
    """For a download. `copied` and `save` hold nothing in memory."""
    with copied(database) as copy, io.BytesIO() as file:
        pack(copy, file)
        return file.getvalue()


@contextmanager
def copied(database: Database) -> Iterator[Path]:
    """A sound copy of the library, ready to `pack` or `save`. Raises `DamagedFile` if there can be none."""
    with _scratch() as folder:
        try:
            with _reading:
                whole = tables.snapshot(database.path, folder / FILE_NAME)
        except sqlite3.Error as error:
            raise NoScratch(path=folder.parent, reason=error) from error
        if not whole:
            database.damaged = True
            raise DamagedFile(path=database.path)
        yield folder / FILE_NAME


def pack(copy: Path, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(copy, FILE_NAME)


def save(copy: Path, path: Path) -> None:
    """Packs it into `path`, whole or not at all. Raises `OSError`."""
    draft = path.with_name(f".{tables.SCRATCH}{os.getpid()}")
    try:
        with draft.open("wb") as file:
            pack(copy, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def check(database: Database) -> None:
    """Reads the whole library, and raises `DamagedFile` unless it is sound."""
    try:
        with _reading:
            database.damaged = not tables.is_sound(database.path)
    except sqlite3.Error as error:
        raise SaveFailed(path=database.path, reason=error) from error
    if database.damaged:
        raise DamagedFile(path=database.path)


def contents(database: Database) -> Contents:
    return Contents(tuple(entry.title for entry in Library(database).entries()), tables.row_counts(database))


def look_into(database: Database | None, data: Source) -> Contents:
    """What restoring `data` would bring, to any library. Raises `BadBackup` or `NewerBackup`."""
    with _opened(data) as backup:
        return contents(backup)


def restore(database: Database, data: Source, *, replace: bool) -> Path | None:
    """Adds everything in a backup to the library, or else nothing.

    To `replace` the library, it first backs it up into the data folder, and returns that file. A damaged
    library can only be replaced: its file is moved aside, and that is the file returned.
    """
    with _opened(data) as backup:
        return _restore(database, backup, replace)


def restore_folder(folder: Path, data: Source, *, replace: bool) -> tuple[Contents, Path | None]:
    """`restore` for a library that is not open, and may be too damaged to open. Also gives what came in."""
    with _opened(data) as backup, _reading:
        try:
            database = Database(folder)
        except DamagedFile:
            if not replace:
                raise
            return contents(backup), _rebuild(folder, backup, None)
        with closing(database):
            return contents(backup), _restore(database, backup, replace)


def empty_backup() -> bytes:
    """What replaces a damaged library that has no backup."""
    with _scratch() as folder, closing(Database(folder)) as database:
        return make_backup(database)


def _restore(database: Database, backup: Database, replace: bool) -> Path | None:
    with _reading:
        try:
            check(database)
            if tables.layout(backup) != tables.layout(database):
                raise BadBackup
            with database.transaction():  # so that no edit falls between the two
                kept = _keep(database) if replace else None
                with nullcontext() if replace else Library(database).taking_in():
                    tables.copy_rows(backup, database, replace=replace)
        except DamagedFile:
            if not replace:
                raise
            return _rebuild(database.folder, backup, database)
    return kept


def _keep(database: Database) -> Path:
    path = aside.dated(database.folder, "before-restore", ".zip")
    with copied(database) as copy:
        try:
            save(copy, path)
        except OSError as error:
            raise SaveFailed(path=path, reason=error) from error
    return path


def _rebuild(folder: Path, backup: Database, database: Database | None) -> Path:
    """The new file is finished, on the same disk, before the damaged one is touched."""
    try:
        with TemporaryDirectory(prefix=f".{tables.SCRATCH}", dir=folder, ignore_cleanup_errors=True) as draft:
            with closing(Database(Path(draft))) as new:
                if tables.layout(backup) != tables.layout(new):
                    raise BadBackup
                if database:
                    # Screens remember its ids, and it may not say which it gave out. The clock is past them.
                    tables.skip_ids(new, time.time_ns() // 10**6)
                tables.copy_rows(backup, new, replace=False)
                new.read("PRAGMA journal_mode = DELETE")  # unlike closing, this fails aloud on a full disk
            with database.released() if database else nullcontext():
                return aside.exchange(folder / FILE_NAME, new.path)
    except (OSError, Damaged) as error:
        raise SaveFailed(path=folder, reason=error.__cause__ or error) from error


@contextmanager
def _scratch() -> Iterator[Path]:
    try:
        folder = tables.scratch()
    except OSError as error:
        raise NoScratch(path=error.filename or "", reason=error) from error
    with folder:
        yield Path(folder.name)


@contextmanager
def _opened(data: Source) -> Iterator[Database]:
    """The backup as a scratch database, brought up to date and checked."""
    with _scratch() as folder:
        _unpack(data, folder / FILE_NAME)
        try:
            backup = Database(folder, scratch=True)
        except NewerFormat:
            raise NewerBackup from None
        except StorageError as error:
            raise BadBackup from error
        with closing(backup):
            if not tables.is_sound(backup.path):
                raise BadBackup
            yield backup


def _unpack(data: Source, path: Path) -> None:
    try:
        with path.open("wb") as target:
            for piece in _pieces(data):
                target.write(piece)
    except OSError as error:
        raise NoScratch(path=path.parents[1], reason=error) from error
    with path.open("rb") as file:
        header = file.read(64)
    # With no format version it is somebody else's database, and would open as an empty library.
    if not header.startswith(_SQLITE) or not any(header[60:64]):
        raise BadBackup


def _pieces(data: Source) -> Iterator[bytes]:
    """Of the database inside. Some browsers unzip what they download, so a bare one is a backup too."""
    try:
        with _as_file(data) as file:
            file.seek(0)
            bare = file.read(len(_SQLITE)) == _SQLITE
            file.seek(0)
            with nullcontext(file) if bare else _member(file) as source:
                piece = source.read(_PIECE)
                if not piece.startswith(_SQLITE):
                    raise BadBackup
                while piece:
                    yield piece
                    piece = source.read(_PIECE)
    except (
        OSError,
        EOFError,
        LookupError,
        RuntimeError,
        ValueError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise BadBackup from error


@contextmanager
def _as_file(data: Source) -> Iterator[IO[bytes]]:
    if isinstance(data, Path):
        with data.open("rb") as file:
            yield file
    else:
        yield io.BytesIO(data) if isinstance(data, bytes | bytearray) else data


@contextmanager
def _member(file: IO[bytes]) -> Iterator[IO[bytes]]:
    with zipfile.ZipFile(file) as archive:
        member = archive.getinfo(FILE_NAME)
        if member.compress_type > zipfile.ZIP_DEFLATED:
            raise BadBackup
        # The only limit is the disk's, and it is met before the disk is filled.
        if member.file_size > shutil.disk_usage(gettempdir()).free:
            raise NoScratch(path=gettempdir(), reason=f"{member.file_size // 2**20:,} MB")
        with archive.open(member) as source:
            yield source
