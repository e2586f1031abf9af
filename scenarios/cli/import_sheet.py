"""`everwinter import`: a scenario with the rows of a sheet added, or a map."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from rules.plan.limits import MAX_NAME
from rules.plan.plans import FightSize, Scenario
from scenarios.cli.terminal import BAD_CALL, Out, Stop, Terminal
from scenarios.exchange.merge import Settlement, merge
from scenarios.file import BadFile
from scenarios.reading.decoding import clean_line
from scenarios.spreadsheets.columns import SheetList
from scenarios.spreadsheets.sheet_import import Sheet, read_sheet
from scenarios.starter import new_scenario
from scenarios.text.catalogue import LANGUAGES, Language


def import_sheet(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="SHEET|MAP", readable=False, help="command.option.sheet")],
    list_name: Annotated[
        Literal[SheetList, "map"],
        typer.Option("--as", metavar="enemies|weapons|party|abilities|map", help="command.option.rows"),
    ],
    into: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help="command.option.into")
    ] = None,
    keep: Annotated[
        Settlement | None, typer.Option(metavar="both|mine|theirs", help="command.option.keep")
    ] = None,
    tab: Annotated[str | None, typer.Option(metavar="NAME", help="sheet.option.tab")] = None,
    skip_unknown: Annotated[bool, typer.Option("--skip-unknown", help="command.option.skip_unknown")] = False,
    out: Out = None,
    take: Annotated[list[str] | None, typer.Option(metavar="ROWS", help="sheet.option.take")] = None,
    leave: Annotated[list[str] | None, typer.Option(metavar="ROWS", help="sheet.option.leave")] = None,
    cycle: Annotated[int | None, typer.Option(metavar="N", min=1, help="tracing.command.cycle")] = None,
    fight: Annotated[
        FightSize | None, typer.Option(metavar="small|large", help="tracing.command.fight")
    ] = None,
    square: Annotated[float | None, typer.Option(metavar="CM", help="tracing.command.square_help")] = None,
) -> None:
    terminal: Terminal = context.obj
    of_maps = {"--cycle": cycle, "--fight": fight, "--square": square}
    of_sheets = {
        "--keep": keep,
        "--tab": tab,
        "--skip-unknown": skip_unknown or None,
        "--take": take,
        "--leave": leave,
    }
    strays, other = (of_sheets, "enemies|weapons|party|abilities") if list_name == "map" else (of_maps, "map")
    for option, value in strays.items():
        if value is not None:
            raise Stop(BAD_CALL, "command.usage.only_with", option=option, other=f"--as {other}")
    if list_name == "map":
        from scenarios.cli.import_map import import_map

        import_map(terminal, file, into, cycle or 1, fight, square, out)
        return
    mine = terminal.load(into) if into else None
    read = partial(
        read_sheet,
        terminal.read(file),
        list_name,
        tab=tab,
        skip_unknown=skip_unknown,
        take=_rows(take),
        leave=_rows(leave),
    )
    if mine:
        sheet = read(mine)
        merged = merge(mine, sheet.as_scenario(), otherwise=keep or "both", fields=sheet.fields_by_name)
    else:
        title = clean_line(file.stem.encode(errors="replace").decode())[:MAX_NAME]
        starter, sheet = _on_starter(read, terminal.language, title)
        merged = merge(starter, sheet.as_scenario(), otherwise=keep or "theirs")
    terminal.save(merged.checked(), out)
    terminal.report((*sheet.remarks, *merged.remarks))
    for clash in merged.clashes:
        terminal.tell(f"command.import.{clash.settlement}", name=clash.key[1], new_name=clash.new_name)
    terminal.tell(
        "command.import.done", rows=len(sheet.entries), added=sum(key[0] == list_name for key in merged.added)
    )


def _rows(lists: list[str] | None) -> list[str]:
    return ",".join(lists or ()).upper().replace(",", " ").split()


def _on_starter(read: Callable[[Scenario], Sheet], language: Language, title: str) -> tuple[Scenario, Sheet]:
    """The sheet may name the starter armoury's items in either language."""
    starters = {each: new_scenario(each, title).but(party=(), enemies=(), cycles=()) for each in LANGUAGES}
    own = starters.pop(language)
    try:
        return own, read(own)
    except BadFile as refusal:
        if any(problem.code.startswith("problem.unknown.") for problem in refusal.problems):
            for other in starters.values():
                with suppress(BadFile):
                    return other, read(other)
        raise
