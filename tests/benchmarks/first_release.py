"""The first release, exported from git, for benchmarks that compare with it."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

COMMIT = "50a068b"
ROOT = Path(__file__).parents[2]


def first_release():
    """Its folder. The export is kept, so that its simulator compiles only once."""
    folder = Path(tempfile.gettempdir()) / f"everwinter-{COMMIT}"
    if not (folder / "tests").exists():
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=True)
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
    return folder


def python_in(folder, *arguments, **pipes):
    """A Python process that imports the project from `folder`."""
    environment = {**os.environ, "PYTHONPATH": str(folder)}
    return subprocess.Popen([sys.executable, *arguments], cwd=folder, env=environment, text=True, **pipes)
