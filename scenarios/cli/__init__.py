"""The `everwinter` command.

A subcommand is a function in a module of its own, listed in `SUBCOMMANDS`. It takes a `typer.Context`,
whose `obj` is the `Terminal`, and the `help` of each of its options is a catalogue key. It imports what
is slow to load only when it runs.
"""

import logging
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from scenarios import log
from scenarios.cli import backup, balance, check, export, forecast, import_sheet, odds, usage
from scenarios.cli.language import system_language, take_language
from scenarios.cli.terminal import BAD_CALL, FAILED, Stop, Terminal
from scenarios.file import BadFile

# Takes the port, the data folder, whether to open a browser, whether to serve the LAN, and the host.
# It is given `public_url` only by a call that has one, so one written without that still works.
Serve = Callable[..., None]

SUBCOMMANDS: dict[str, Callable[..., None]] = {
    "check": check.check,
    "odds": odds.odds,
    "forecast": forecast.forecast,
    "balance": balance.balance,
    "import": import_sheet.import_sheet,
    "export": export.export,
    "backup": backup.backup,
    "restore": backup.restore,
}


def run(serve: Serve) -> None:
    """Runs the command line and exits. With no subcommand, `serve` starts the app."""
    sys.exit(call(sys.argv[1:], serve))


def call(arguments: Sequence[str], serve: Serve) -> int:
    """Runs one call and returns its exit code. Whatever goes wrong becomes a message."""
    terminal = Terminal(system_language())
    try:
        log.start()
        terminal.language, arguments = take_language(arguments, terminal.language)
        return _dispatch(terminal, arguments, serve)
    except Stop as stop:
        terminal.tell(stop.key, **stop.values)
        return stop.exit_code
    except BadFile as refusal:
        terminal.report(refusal.problems)
    except BrokenPipeError:
        # The reader has gone. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if os.environ.get("EVERWINTER_DEBUG"):
            raise
        logging.getLogger(__name__).exception("The command failed")
        terminal.tell("command.unexpected", reason=f"{type(error).__name__}: {error}")
    return FAILED


def _dispatch(terminal: Terminal, arguments: Sequence[str], serve: Serve) -> int:
    root: Any = typer.main.get_command(_app(serve))
    name = arguments[0] if arguments and not arguments[0].startswith("-") else None
    if name is not None and name not in SUBCOMMANDS:
        terminal.complain(usage.unknown_subcommand(terminal, name, root))
        return BAD_CALL
    if "--help" in arguments or "-h" in arguments:
        usage.show_help(terminal, root, name)
        return 0
    try:
        code = root.main(list(arguments), "everwinter", standalone_mode=False, obj=terminal)
    except typer.TyperException as error:
        terminal.complain(usage.explain(terminal, error, root, name))
        return BAD_CALL
    return int(code or 0)


def _app(serve: Serve) -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback(invoke_without_command=True, help="command.about.everwinter")
    def start(
        context: typer.Context,
        port: Annotated[
            int | None, typer.Option(metavar="N", min=1, max=65535, help="command.option.port")
        ] = None,
        data_dir: Annotated[Path | None, typer.Option(metavar="DIR", help="command.option.data_dir")] = None,
        no_browser: Annotated[bool, typer.Option("--no-browser", help="command.option.no_browser")] = False,
        lan: Annotated[bool, typer.Option("--lan", help="command.option.lan")] = False,
        host: Annotated[str | None, typer.Option(metavar="ADDRESS", help="command.option.host")] = None,
        public_url: Annotated[
            str | None, typer.Option(metavar="URL", help="command.option.public_url")
        ] = None,
    ) -> None:
        if context.invoked_subcommand is None:
            online = {} if public_url is None else {"public_url": public_url}
            serve(port, data_dir, not no_browser, lan, host, **online)

    for name, function in SUBCOMMANDS.items():
        app.command(name, help=f"command.about.{name}")(function)
    return app
