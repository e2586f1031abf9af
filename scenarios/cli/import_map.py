"""`everwinter import --as map`: a scenario with another tool's map as one fight's."""

from pathlib import Path

from rules.plan.plans import FightSize
from rules.plan.walls import count_segments
from scenarios.cli.simulating import cycle_index
from scenarios.cli.terminal import BAD_CALL, Stop, Terminal
from scenarios.editing.map_edits import absent_last, table_of
from scenarios.exchange.other_maps import (
    MAX_BYTES,
    SQUARE_CM,
    SQUARES_CM,
    keeps_tracing,
    read_map,
    with_other_map,
)


def import_map(
    terminal: Terminal,
    file: Path,
    into: Path | None,
    cycle: int,
    size: FightSize | None,
    square: float | None,
    out: Path | None,
) -> None:
    if into is None or size is None:
        missing = "--fight small|large" if into else "--into FILE"
        raise Stop(BAD_CALL, "command.usage.missing", parameter=missing)
    if square is not None and not SQUARES_CM[0] <= square <= SQUARES_CM[1]:
        raise Stop(BAD_CALL, "tracing.command.square", least=SQUARES_CM[0], most=SQUARES_CM[1])
    scenario = terminal.load(into)
    index = cycle_index(scenario, cycle)
    other = read_map(terminal.read(file, MAX_BYTES), square or SQUARE_CM, file.name)
    before = scenario.cycles[index].fight(size)
    fight = with_other_map(absent_last(scenario, scenario.cycles[index]), before, other)
    if other.picture:
        terminal.pictures[other.picture.name] = other.picture
    terminal.save(scenario.with_fight(index, size, fight), out)
    table = table_of(fight)
    doors = [wall for wall in table.walls if wall.door]
    segments = count_segments(table.walls) - count_segments(doors)
    terminal.tell("tracing.done", width=table.width, height=table.height, segments=segments, doors=len(doors))
    if not (other.has_scale or keeps_tracing(before, other)):
        terminal.tell("tracing.command.no_scale")
