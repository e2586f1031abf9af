"""The `everwinter` command. Each subcommand has a module of its own."""

from collections.abc import Callable
from pathlib import Path

import typer

# Takes the port, the data folder, whether to open a browser, whether to serve the LAN, and the host.
Serve = Callable[[int | None, Path | None, bool, bool, str | None], None]


def run(serve: Serve) -> None:
    """Runs the command line. With no subcommand, `serve` starts the app."""

    def start(
        port: int | None = None,
        data_dir: Path | None = None,
        browser: bool = True,
        lan: bool = False,
        host: str | None = None,
    ) -> None:
        serve(port, data_dir, browser, lan, host)

    typer.run(start)
