"""The first release, from git, for benchmarks that take turns with it."""

import io
import subprocess
import tarfile
import tempfile
from pathlib import Path

RELEASE = "50a068b"


def released():
    """In a folder that stays, because Numba's cache goes by the path."""
    folder = Path(tempfile.gettempdir(), f"everwinter-{RELEASE}")
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parents[2])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder
