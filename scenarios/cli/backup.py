"""`everwinter backup` and `everwinter restore`: the whole library, of any size."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Annotated

import typer

from scenarios.cli.terminal import BAD_CALL, FAILED, Stop, Terminal
from scenarios.storage.backup import copied, pack, restore_folder, save
from scenarios.storage.database import FILE_NAME, DamagedFile, Database, StorageError, data_folder

DataDir = Annotated[Path | None, typer.Option(metavar="DIR", readable=False, help="command.option.data_dir")]


def backup(
    context: typer.Context,
    out: Annotated[
        Path, typer.Option("-o", "--out", metavar="OUT", readable=False, help="command.option.backup_out")
    ],
    data_dir: DataDir = None,
) -> None:
    terminal: Terminal = context.obj
    folder = _folder(context, data_dir)
    try:
        if not (folder / FILE_NAME).exists():
            raise Stop(FAILED, "command.backup.no_library", folder=folder)
        if out.exists() and any(out.samefile(each) for each in folder.glob(f"{FILE_NAME}*")):
            raise Stop(BAD_CALL, "command.overwrites_input", path=out)
        with closing(Database(folder)) as database, copied(database) as copy:
            if str(out) == "-":
                pack(copy, sys.stdout.buffer)
                return
            _write(copy, out)
    except StorageError as error:
        raise Stop(FAILED, error.code, **error.values) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Stop(FAILED, "command.cannot_write", path=out, reason=terminal.reason(error)) from error
    terminal.tell("command.written", path=out)


def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", readable=False, help="command.option.backup_file")],
    replace: Annotated[bool, typer.Option("--replace", help="command.option.replace")] = False,
    data_dir: DataDir = None,
) -> None:
    terminal: Terminal = context.obj
    folder = _folder(context, data_dir)
    try:
        with _seekable(file) as source:
            found, kept = restore_folder(folder, source, replace=replace)
    except DamagedFile as error:
        raise Stop(FAILED, "command.backup.needs_replace", **error.values) from error
    except StorageError as error:
        raise Stop(FAILED, error.code, **error.values) from error
    except OSError as error:
        raise Stop(FAILED, "command.backup.cannot_read", path=file, reason=terminal.reason(error)) from error
    terminal.tell(
        "command.backup.restored", scenarios=len(found.titles), fights=found.rows["fights"], folder=folder
    )
    if kept:
        terminal.tell("backup.kept" if kept.suffix == ".zip" else "backup.kept_damaged", path=kept)


def _folder(context: typer.Context, data_dir: Path | None) -> Path:
    """`--data-dir` before the subcommand counts too, or the wrong library would be replaced."""
    given = data_dir or context.find_root().params.get("data_dir")
    return Path(given).expanduser().absolute() if given else data_folder()


def _write(copy: Path, out: Path) -> None:
    if out.exists() and not out.is_file():  # a device or a pipe
        with out.open("wb") as file:
            pack(copy, file)
        return
    if out.exists():
        out.open("ab").close()  # a rename would ignore that the file is read-only
    save(copy, out.resolve())


@contextmanager
def _seekable(file: Path) -> Iterator[IO[bytes]]:
    """A zip is read from its end, so what comes through a pipe goes to disk first."""
    if str(file) != "-" and file.is_file():
        with file.open("rb") as source:
            yield source
        return
    with TemporaryFile() as copy:
        if str(file) == "-":
            shutil.copyfileobj(sys.stdin.buffer, copy)
        else:
            with file.open("rb") as source:
                shutil.copyfileobj(source, copy)
        yield copy
