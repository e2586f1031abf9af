"""Where the data folder is, unless the user names one.

Whatever the Microsoft Store's Python writes under `AppData`, Windows keeps in that Python's own folder and
deletes with it. Such a library moves to the home folder, which every Python sees alike.
"""

import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

FILE_NAME = "everwinter.sqlite3"
IN_HOME = "Everwinter data"
_STORE = "PythonSoftwareFoundation.Python."


@cache
def usual_folder() -> Path:
    """The one that holds a library, else the one for a new library."""
    return next(iter(_libraries()), _at_home() if _is_store_python() else _system_folder())


def leave_the_store() -> None:
    """It is one rename, which Windows refuses while the library is open. The library then stays in use."""
    folder = usual_folder()
    if folder in _in_the_store() or (_is_store_python() and folder == _system_folder()):
        with suppress(OSError):
            _at_home().rmdir()  # only if it is empty
        with suppress(OSError):
            folder.rename(_at_home())
        usual_folder.cache_clear()


def left_in_the_store() -> list[Path]:
    """The files of further libraries, which go when their Python does."""
    return [folder / FILE_NAME for folder in _in_the_store() if folder != usual_folder()]


def _libraries() -> list[Path]:
    usual, hidden = [_system_folder()], _in_the_store()
    folders = [_at_home(), *(hidden + usual if _is_store_python() else usual + hidden)]
    return [folder for folder in folders if (folder / FILE_NAME).exists()]


def _in_the_store() -> list[Path]:
    """The last one written comes first."""
    packages = _system_folder().parent / "Packages"
    try:
        files = packages.glob(f"{_STORE}*/LocalCache/Local/Everwinter/{FILE_NAME}")
        return [file.parent for file in sorted(files, key=lambda file: -file.stat().st_mtime)]
    except OSError:
        return []


def _is_store_python() -> bool:
    return _STORE in sys.base_prefix


def _system_folder() -> Path:
    return user_data_path("Everwinter", appauthor=False)


def _at_home() -> Path:
    return Path.home() / IN_HOME
