"""Starts the server."""

import os
from pathlib import Path

from scenarios.storage.database import FOLDER_VARIABLE


def serve(
    script: Path, port: int | None, data_dir: Path | None, open_browser: bool, lan: bool, host: str | None
) -> None:
    from streamlit.web import cli

    if data_dir:
        os.environ[FOLDER_VARIABLE] = str(data_dir.resolve())
    cli.main(["run", str(script), f"--server.port={port or 8501}"], standalone_mode=False)
