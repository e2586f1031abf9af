"""The `everwinter` command, and the Streamlit app that it serves."""

import sys
from pathlib import Path

# The tree installs as one folder; this is what lets its code say `import rules`.
ROOT = Path(__file__).resolve().parent
if str(ROOT) not in sys.path:
    sys.path.insert(0, str(ROOT))


def ui() -> None:
    """Draws the page that a viewer asked for."""
    from pages.ui import shell

    shell.draw()


def serve(
    port: int | None,
    data_dir: Path | None,
    open_browser: bool,
    lan: bool,
    host: str | None,
    public_url: str | None = None,
) -> None:
    """Runs the app until it is interrupted."""
    from pages.server import launch

    launch.serve(ROOT / "app.py", port, data_dir, open_browser, lan, host, public_url)


def main() -> None:
    from scenarios import cli

    cli.run(serve)


if __name__ == "__main__":
    main()
elif __name__ == "app":
    # Streamlit imports this file as `app`. The command knows it as `everwinter.app`, so its
    # subcommands never wait for Streamlit to load.
    import streamlit as st

    from pages.server import launch
    from pages.ui import shell

    app = st.App(
        ui, lifespan=launch.lifespan, middleware=launch.MIDDLEWARE, on_script_error=shell.show_failure
    )
