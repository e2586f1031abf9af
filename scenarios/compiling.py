"""Gets the compiled simulator ready without making anything wait for it.

The first compile of a release runs in a child process and fills a cache in the user's cache folder.
Run as a module, this file is that child.
"""

import hashlib
import importlib.metadata
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from functools import cache
from pathlib import Path
from typing import Literal

import platformdirs
from filelock import FileLock

from rules.forecast import engine
from rules.forecast.sources import fingerprint

CACHE_VARIABLE = "EVERWINTER_CACHE_DIR"
KEEP_OLD_DAYS = 30
_ROOT = Path(__file__).parents[1]

Status = Literal["compiled", "compiling", "uncompiled"]

_starting = threading.Lock()
_loader: threading.Thread | None = None


def has_numba() -> bool:
    return importlib.util.find_spec("numba") is not None


def status() -> Status:
    if engine.is_compiled():
        return "compiled"
    return "compiling" if _loader is not None and _loader.is_alive() else "uncompiled"


def is_cached() -> bool:
    """Whether `load` will take a second, not a minute."""
    return has_numba() and (_folder() / "ready").exists()


def start() -> None:
    """Compile and load in the background, once. It returns at once."""
    global _loader
    with _starting:
        if _loader is None and has_numba():
            _loader = threading.Thread(target=_compile_and_load, name="simulator", daemon=True)
            _loader.start()


def settle() -> None:
    """Wait for a background load that only has to read the cache."""
    if _loader is not None and _loader.is_alive() and is_cached():
        _loader.join(timeout=4)


def load() -> bool:
    """Compile in this process if need be, and wait for it. False where Numba is missing or does not work."""
    if engine.is_compiled() or not has_numba():
        return engine.is_compiled()
    folder = _folder()
    # Numba reads this when it is imported. Its default is beside the source, which may be read-only.
    os.environ["NUMBA_CACHE_DIR"] = str(folder)
    try:
        with FileLock(folder / "lock"):  # two launches share one compile
            engine.use_compiled()
            (folder / "ready").touch()
    except (ImportError, OSError):
        pass
    return engine.is_compiled()


def _compile_and_load() -> None:
    if not is_cached():
        # Compiling holds the GIL, so in this process it would slow every page.
        quiet = subprocess.DEVNULL
        subprocess.run([sys.executable, "-m", __name__], cwd=_ROOT, stdin=quiet, stdout=quiet, stderr=quiet)
    if is_cached():
        load()


@cache
def _folder() -> Path:
    """One folder for each build: all that would make Numba compile again is in its name."""
    entry = _ROOT / "rules" / "forecast" / "compiled.py"
    build = (
        fingerprint(),
        str(entry),
        entry.stat().st_mtime,
        sys.version,
        importlib.metadata.version("numba"),
    )
    name = f"simulator-{hashlib.sha256(repr(build).encode()).hexdigest()[:16]}"
    folder = Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_path("Everwinter", False)) / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "used").touch()
    except OSError:
        os.environ[CACHE_VARIABLE] = tempfile.mkdtemp(prefix="everwinter-")  # the child must find it too
        return _folder.__wrapped__()
    return folder


def _forget_old_builds() -> None:
    for used in _folder().parent.glob("simulator-*/used"):
        if time.time() - used.stat().st_mtime > KEEP_OLD_DAYS * 86_400:
            shutil.rmtree(used.parent, ignore_errors=True)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(5)
    load()
    _forget_old_builds()
