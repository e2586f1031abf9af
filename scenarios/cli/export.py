"""`everwinter export`: a scenario in another form."""

from typing import Annotated, Literal

import typer

from scenarios.cli.terminal import BAD_CALL, File, Out, Stop, Terminal
from scenarios.exchange.code import write_code
from scenarios.exchange.columns import SheetList
from scenarios.exchange.players_copy import for_players
from scenarios.exchange.sheet_export import write_csv
from scenarios.file import write_scenario

Form = Literal["json", "csv", "code", "players"]


def export(
    context: typer.Context,
    file: File,
    form: Annotated[Form, typer.Option("--as", metavar="json|csv|code|players", help="command.option.form")],
    list_name: Annotated[
        SheetList | None, typer.Option("--list", metavar="enemies|weapons|party", help="command.option.list")
    ] = None,
    out: Out = None,
) -> None:
    terminal: Terminal = context.obj
    if list_name and form != "csv":
        raise Stop(BAD_CALL, "command.usage.only_with", option="--list", other="--as csv")
    scenario = terminal.load(file)
    match form:
        case "json":
            data = write_scenario(scenario)
        case "csv":
            data = write_csv(terminal.language, scenario, list_name or "enemies")
        case "code":
            data = f"{write_code(scenario)}\n".encode()
        case "players":
            data = write_scenario(for_players(scenario))
    terminal.write(data, out)
