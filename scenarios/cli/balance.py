"""`everwinter balance`: the scenario with one fight tuned to a grade."""

import math
from typing import TYPE_CHECKING, Annotated

import typer

from rules.forecast.grades import GRADES, Grade
from rules.plan.plans import FightSize, Scenario
from scenarios.cli.simulating import CycleNumber, cycle_index, prepare, show_progress
from scenarios.cli.terminal import FAILED, File, Out, Stop, Terminal
from scenarios.file import write_scenario
from scenarios.text.fights import line_up
from scenarios.text.figures import share

if TYPE_CHECKING:
    from rules.forecast.balancer import Proposal

# A command may take longer than a screen.
_PATIENCE = 3


def balance(
    context: typer.Context,
    file: File,
    size: Annotated[FightSize, typer.Option("--fight", metavar="small|large", help="forecast.command.fight")],
    difficulty: Annotated[Grade, typer.Option(metavar="|".join(GRADES), help="forecast.command.difficulty")],
    cycle: CycleNumber = 1,
    out: Out = None,
) -> None:
    terminal: Terminal = context.obj
    scenario = terminal.load(file)
    index = cycle_index(scenario, cycle)

    from rules.forecast.budget import TooSlow
    from scenarios.forecasts.forecasting import balanced

    prepare(terminal, math.inf)
    try:
        found = balanced(scenario, index, size, difficulty, show_progress, _PATIENCE)
    except TooSlow:
        raise Stop(FAILED, "forecast.engine.too_slow") from None
    if found.obstacle:
        if found.nearest:
            _describe(terminal, scenario, "nearest", found.nearest)
        raise Stop(FAILED, f"plan.balance.obstacle.{found.obstacle}")
    best, *others = found.proposals
    terminal.write(write_scenario(scenario.with_fight(index, size, best.fight)), out)
    _describe(terminal, scenario, "used", best)
    if not best.is_well_inside:
        terminal.tell("plan.balance.at_edge")
    for proposal in others:
        _describe(terminal, scenario, "also", proposal)


def _describe(terminal: Terminal, scenario: Scenario, role: str, proposal: "Proposal") -> None:
    fight = proposal.forecast
    terminal.tell(
        f"forecast.command.{role}", line_up="; ".join(line_up(terminal.language, scenario, proposal.fight))
    )
    figures = terminal.say(
        "forecast.command.figures",
        grade=terminal.say(f"terms.grade.{fight.grade}"),
        win=share(terminal.language, fight.win, fight.runs),
        wounds=fight.wounds_taken,
        full=fight.full_wounds,
    )
    terminal.complain(f"  {figures}")
