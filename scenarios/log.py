"""The log file in the data folder. A module writes to it through `logging.getLogger(__name__)`."""

import logging
import threading
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from scenarios.storage.database import data_folder

FILE_NAME = "everwinter.log"
MAX_BYTES = 2**20
OLDER_FILES = 2
_LOGGERS = ("pages", "scenarios", "rules")
_starting = threading.Lock()


class _Handler(RotatingFileHandler):
    """Makes no file until there is something to say. Holds none open: Windows could not rotate it."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        super().emit(record)
        stream, self.stream = self.stream, None
        if stream:
            with suppress(OSError):
                stream.close()

    def handleError(self, record: logging.LogRecord) -> None:
        """A log that cannot be written must not add a traceback of its own."""


def log_file() -> Path:
    return data_folder().absolute() / FILE_NAME


def start() -> None:
    """Sends the three packages' logging to `log_file`. Call it again when the data folder changes."""
    handler = _Handler(
        log_file(), "a", MAX_BYTES, OLDER_FILES, encoding="utf-8", delay=True, errors="backslashreplace"
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    with _starting:
        for logger in map(logging.getLogger, _LOGGERS):
            logger.setLevel(logging.INFO)
            logger.handlers = [handler, *(each for each in logger.handlers if not isinstance(each, _Handler))]
