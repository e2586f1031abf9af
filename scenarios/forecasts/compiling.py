"""Gets the compiled simulator ready without making anything wait for it.

The first compile of a release runs in a child process and fills a cache in the user's cache folder.
Run as a module, this file is that child. Damaged machine code would crash the process that loads it, so the
mark of a finished compile holds a checksum of the cache, and a cache that does not match is thrown away.
"""

import contextlib
import hashlib
import importlib.metadata
import importlib.util
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
import threading
import time
from functools import cache
from pathlib import Path
from typing import Literal

import platformdirs
from filelock import FileLock

from rules.forecast import engine
from rules.forecast.sources import fingerprint
from scenarios.forecasts import cpp_runtime

CACHE_VARIABLE = "EVERWINTER_CACHE_DIR"
KEEP_OLD_DAYS = 30
_CHILD_MINUTES = 30
_REASON_LENGTH = 300
_ROOT = Path(__file__).parents[2]

Status = Literal["compiled", "compiling", "uncompiled"]

_starting = threading.Lock()
_loader: threading.Thread | None = None
_failure: str | None = None
_log = logging.getLogger(__name__)


def has_numba() -> bool:
    return importlib.util.find_spec("numba") is not None


def status() -> Status:
    if engine.is_compiled():
        return "compiled"
    return "compiling" if _loader is not None and _loader.is_alive() else "uncompiled"


def failure() -> str | None:
    """Why compiling failed, in Python's or the system's own words. None if it has not."""
    return _failure


def is_cached() -> bool:
    """Whether `load` will take a second, not a minute."""
    try:
        return has_numba() and (_folder() / "ready").read_bytes() == _checksum()
    except OSError:
        return False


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
    if engine.is_compiled() or _failure or not has_numba():
        return engine.is_compiled()
    try:
        # Numba reads this when it is imported. Its default is beside the source, which may be read-only.
        os.environ["NUMBA_CACHE_DIR"] = str(_folder())
        with FileLock(_folder() / "lock"):  # two launches share one compile
            _discard_if_damaged()
            cpp_runtime.provide(_folder().parent)
            try:
                engine.use_compiled()
            except Exception:
                _discard()  # whatever went wrong, the next launch starts afresh
                raise
            _mark_ready()
    except Exception as error:  # Numba and LLVM raise all kinds
        _fail(f"{type(error).__name__}: {error}", error)
    return engine.is_compiled()


def _compile_and_load() -> None:
    try:
        if not is_cached():
            with FileLock(_folder() / "lock"):
                _discard_if_damaged()  # here, where there is a log
            _compile_in_child()
    except (OSError, subprocess.SubprocessError) as error:
        _fail(f"{type(error).__name__}: {error}", error)
    load()


def _compile_in_child() -> None:
    """Compiling holds the GIL, so in this process it would slow every page."""
    child = subprocess.run(
        [sys.executable, "-m", __name__],
        cwd=_ROOT,
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=_CHILD_MINUTES * 60,
    )
    if child.returncode:
        # A child that crashed or was killed gave no reason, but its last words may hold one.
        last_words = child.stderr.strip().rpartition("\n")[2]
        _fail(child.stdout.strip() or f"exit code {child.returncode} {last_words}", detail=child.stderr)


def _fail(reason: str, error: Exception | None = None, detail: str = "") -> None:
    global _failure
    _failure = textwrap.shorten(reason, _REASON_LENGTH, placeholder=" …")
    _log.error("The simulator could not be compiled: %s", f"{_failure}\n{detail}".strip(), exc_info=error)


def _checksum() -> bytes:
    """Of the names and contents of Numba's index and data files."""
    digest = hashlib.sha256()
    for file in sorted(_folder().rglob("*.nb[ic]")):
        digest.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest().encode()


def _mark_ready() -> None:
    """Also after a load: on another processor Numba adds to the cache."""
    if not is_cached():
        try:
            (draft := _folder() / "ready.part").write_bytes(_checksum())
            draft.replace(_folder() / "ready")
        except OSError:
            _log.warning("The compiled simulator could not be kept in %s", _folder(), exc_info=True)


def _contents() -> list[Path]:
    return [path for path in _folder().iterdir() if path.name not in ("lock", "used")]


def _discard_if_damaged() -> None:
    if _contents() and not is_cached():
        _log.warning("The simulator's cache in %s is damaged or unfinished; compiling again", _folder())
        _discard()


def _discard() -> None:
    for path in _contents():
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


@cache
def _folder() -> Path:
    """One folder for each build: all that would make Numba compile again is in its name."""
    build = fingerprint(), sys.version, importlib.metadata.version("numba")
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
    if not load():
        print(_failure or "Numba is not installed")
        sys.exit(1)
    with contextlib.suppress(OSError):  # another launch may be tidying too
        _forget_old_builds()
