"""One app for each data folder: a second launch finds the first.

The first holds a lock, which the system frees however it ends, and notes where it listens. A locked
app's key is never written down: the second launch leaves a file that asks it to open the browser itself.
"""

import json
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from pages.server import network

FOLDER = "running"
START_SECONDS = 90.0
ANSWER_SECONDS = 10.0
_LOOK_SECONDS = 0.25


@dataclass(frozen=True, slots=True)
class Note:
    """`url` is where this machine finds the app. It holds no secret."""

    host: str
    port: int
    url: str
    is_locked: bool
    public_url: str | None


class Running:
    """A claim on a data folder, given up at the end of the block."""

    def __init__(self, data_folder: Path) -> None:
        folder = data_folder / FOLDER
        self._note, self._knock = folder / "address.json", folder / "open-browser"
        self._lock = FileLock(folder / "lock", thread_local=False)
        self._ended = threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        if self._lock.is_locked:
            self._tidy()
            self._lock.release()

    def claim(self) -> Note | None:
        """The app that has this folder already, once it listens. None if this launch is to go on."""
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline:
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                if note := self._read():
                    return note
                time.sleep(_LOOK_SECONDS)
            except (OSError, NotImplementedError):  # opening the library says what is wrong with the folder
                break
            else:
                self._tidy()
                break
        return None

    def publish(self, note: Note, open_browser: Callable[[], None]) -> None:
        """Call it once the app listens."""
        if self._lock.is_locked:
            with suppress(OSError):
                self._note.write_text(json.dumps(asdict(note)), encoding="utf-8")
            threading.Thread(target=self._answer, args=(open_browser,), daemon=True).start()

    def knock(self) -> bool:
        """Has the running app open the browser. False if it did not answer."""
        deadline = time.monotonic() + ANSWER_SECONDS
        with suppress(OSError):
            self._knock.touch()
            while time.monotonic() < deadline:
                if not self._knock.exists():
                    return True
                time.sleep(_LOOK_SECONDS)
            self._knock.unlink()
        return False

    def _answer(self, open_browser: Callable[[], None]) -> None:
        while not self._ended.wait(_LOOK_SECONDS):
            with suppress(OSError):
                self._knock.unlink()
                open_browser()

    def _read(self) -> Note | None:
        try:
            note = Note(**json.loads(self._note.read_bytes()))
            return None if network.is_free(note.host, note.port) else note
        except (OSError, ValueError, TypeError):  # not written yet, or half written
            return None

    def _tidy(self) -> None:
        for file in (self._note, self._knock):
            with suppress(OSError):
                file.unlink()
