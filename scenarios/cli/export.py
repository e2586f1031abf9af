"""`everwinter export`: a scenario in another form."""

from typing import Annotated, Literal

import typer

from rules.plan.limits import MAX_CYCLES
from rules.plan.pictures import picture_names
from rules.plan.plans import Scenario
from rules.plan.references import Spelling, names
from rules.plan.sheets import Doll, Enemy
from scenarios.cli.names import pick_named
from scenarios.cli.terminal import BAD_CALL, File, Out, Stop, Terminal
from scenarios.exchange.code import write_code
from scenarios.exchange.players_copy import Item, for_players
from scenarios.handouts.cocofolia import secrets_of, write_cocofolia
from scenarios.handouts.guises import Guise, guises
from scenarios.handouts.scene_piece import has_scene_piece, write_scene_piece
from scenarios.reading.decoding import clean_line
from scenarios.spreadsheets.columns import SheetList
from scenarios.spreadsheets.sheet_export import write_csv

Form = Literal["json", "html", "csv", "cocofolia", "code", "players"]


def export(
    context: typer.Context,
    file: File,
    form: Annotated[
        Form, typer.Option("--as", metavar="json|html|csv|cocofolia|code|players", help="command.option.form")
    ],
    list_name: Annotated[
        SheetList | None,
        typer.Option("--list", metavar="enemies|weapons|party|abilities", help="command.option.list"),
    ] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="print.command.name")] = None,
    cycle: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=MAX_CYCLES, help="print.command.cycle")
    ] = None,
    out: Out = None,
    players: Annotated[bool, typer.Option("--players", help="print.command.players")] = False,
    include: Annotated[
        list[str] | None, typer.Option("--include", metavar="NAME", help="print.command.include")
    ] = None,
) -> None:
    terminal: Terminal = context.obj
    for option, given, forms in (
        ("--list", list_name, ("csv", "cocofolia")),
        ("--name", name, ("cocofolia",)),
        ("--cycle", cycle, ("html", "cocofolia")),
        ("--players", players, ("html", "code", "players")),
    ):
        if given and form not in forms:
            raise Stop(BAD_CALL, "command.usage.only_with", option=option, other=f"--as {'|'.join(forms)}")
    if cycle and (name or list_name):
        raise Stop(BAD_CALL, "print.command.one_piece")
    if form == "cocofolia" and not (name or cycle):
        raise Stop(BAD_CALL, "command.usage.missing", parameter="--name NAME")
    players = players or form == "players"
    if include and (not players or form == "html"):
        other = "--as players, --as code --players"
        raise Stop(BAD_CALL, "command.usage.only_with", option="--include", other=other)
    if players and cycle:
        raise Stop(BAD_CALL, "print.command.no_fights")
    scenario = terminal.load(file)
    if cycle and cycle > len(scenario.cycles):
        raise Stop(BAD_CALL, "print.command.no_cycle", number=cycle, count=len(scenario.cycles))
    if players:
        scenario = for_players(scenario, _items(scenario, include or []))
    match form:
        case "json" | "players":
            terminal.save(scenario, out)
            return
        case "csv":
            data = write_csv(terminal.language, scenario, list_name or "enemies")
        case "html":
            data = _print_sheet(terminal, scenario, cycle)
        case "cocofolia" if cycle:
            if not has_scene_piece(scenario.cycles[cycle - 1]):
                raise Stop(BAD_CALL, "print.command.no_scenes", number=cycle)
            data = f"{write_scene_piece(terminal.language, scenario, cycle - 1)}\n".encode()
        case "cocofolia":
            sheet, label = _guise(scenario, name or "", list_name)
            data = f"{write_cocofolia(terminal.language, scenario, sheet, label)}\n".encode()
            for line in secrets_of(terminal.language, scenario, sheet):
                terminal.complain(line)
        case "code":
            data = f"{write_code(scenario)}\n".encode()
            if picture_names(scenario):
                terminal.tell("pictures.not_in_code")
    terminal.write(data, out)


def _guise(scenario: Scenario, name: str, list_name: SheetList | None) -> Guise:
    """A character's own name comes before a group's label."""
    party = scenario.party if list_name in (None, "party") else ()
    enemies = scenario.enemies if list_name in (None, "enemies") else ()
    sheets: list[Doll | Enemy] = [*party, *enemies]
    labelled = [each for each in guises(scenario) if enemies and each.label == clean_line(name)]
    if labelled and labelled[0].label and all(sheet.name != labelled[0].label for sheet in sheets):
        return labelled[0]
    return Guise(pick_named(name, sheets)[0])


def _items(scenario: Scenario, wanted: list[str]) -> list[Item]:
    armoury = [(list_name, name) for list_name in ("weapons", "gear") for name in names(scenario, list_name)]
    known, wanted = [name for _, name in armoury], [clean_line(name) for name in wanted]
    for name in wanted:
        if name not in known:
            hint = Spelling(known).hint(name)
            raise Stop(BAD_CALL, f"print.command.{'misspelt_item' if hint else 'no_item'}", name=name, **hint)
    return [item for item in armoury if item[1] in wanted]


def _print_sheet(terminal: Terminal, scenario: Scenario, cycle: int | None) -> bytes:
    from scenarios.handouts.print_sheet import write_print_sheet  # loads the simulator

    return write_print_sheet(
        terminal.language, scenario, [cycle - 1] if cycle else None, pictures=terminal.pictures.get
    )
