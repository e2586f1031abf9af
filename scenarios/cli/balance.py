"""`everwinter balance`: the scenario with one fight, or both, tuned to a grade."""

import math
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from rules.forecast.grades import GRADES, Grade
from rules.plan.plans import FightSize, Scenario
from scenarios.cli.simulating import CycleNumber, cycle_index, prepare, show_progress
from scenarios.cli.terminal import BAD_CALL, FAILED, File, Out, Stop, Terminal
from scenarios.text.fights import beyond_tiers, line_up
from scenarios.text.figures import cause_words, defeat_words, grade_words, left_out_words, share

if TYPE_CHECKING:
    from rules.forecast.balancer import Proposal

# A command may take longer than a screen.
_PATIENCE = 3


def balance(
    context: typer.Context,
    file: File,
    size: Annotated[
        Literal["small", "large", "both"],
        typer.Option("--fight", metavar="small|large|both", help="forecast.command.fight"),
    ],
    difficulty: Annotated[str, typer.Option(metavar="GRADE[,GRADE]", help="forecast.command.difficulty")],
    cycle: CycleNumber = 1,
    out: Out = None,
) -> None:
    terminal: Terminal = context.obj
    grades = _grades(difficulty, both=size == "both")
    scenario = terminal.load(file)
    index = cycle_index(scenario, cycle)

    from rules.forecast.budget import TooSlow

    prepare(terminal, math.inf)
    try:
        if size == "both":
            _tune_both(terminal, scenario, index, (grades[0], grades[1]), out)
        else:
            _tune_one(terminal, scenario, index, size, grades[0], out)
    except TooSlow:
        raise Stop(FAILED, "forecast.engine.too_slow") from None


def _grades(text: str, *, both: bool) -> list[Grade]:
    words = [word.strip() for word in text.split(",")]
    grades = [grade for word in words for grade in GRADES if grade == word]
    if not len(grades) == len(words) == (2 if both else 1):
        key = "two_grades" if both else "one_grade"
        raise Stop(BAD_CALL, f"forecast.command.{key}", given=text, grades="|".join(GRADES))
    return grades


def _tune_one(
    terminal: Terminal, scenario: Scenario, index: int, size: FightSize, grade: Grade, out: Out
) -> None:
    from rules.forecast.balancer import OF_THE_CYCLE
    from rules.forecast.cycle_balancer import grades_around
    from scenarios.forecasts.forecasting import balanced, forecast

    found = balanced(scenario, index, size, grade, show_progress, _PATIENCE)
    if found.obstacle:
        if found.nearest:
            _describe(terminal, scenario, "nearest", found.nearest)
        if found.obstacle not in OF_THE_CYCLE:
            raise Stop(FAILED, f"plan.balance.obstacle.{found.obstacle}")
        terminal.tell(f"plan.balance.obstacle.{found.obstacle}")
        grades = grades_around(scenario.cycles[index], forecast(scenario, index), size, grade)
        raise Stop(FAILED, "forecast.command.try_both", grades=",".join(grades))
    best, *others = found.proposals
    tuned = scenario.with_fight(index, size, best.fight)
    terminal.save(tuned, out)
    _describe(terminal, scenario, "used", best)
    _say_left_out(terminal, tuned, index, size)
    if not best.is_well_inside:
        terminal.tell("plan.balance.at_edge")
    for proposal in others:
        _describe(terminal, scenario, "also", proposal)


def _tune_both(
    terminal: Terminal, scenario: Scenario, index: int, grades: tuple[Grade, Grade], out: Out
) -> None:
    from scenarios.forecasts.forecasting import balanced_cycle

    found, cycle = balanced_cycle(scenario, index, grades, show_progress, _PATIENCE), scenario.cycles[index]
    tuned = scenario.with_cycle(index, found.applied_to(cycle))
    if not found.obstacle:
        terminal.save(tuned, out)
    for size, proposal in found.fights().items():
        terminal.complain(terminal.say(f"terms.fight.{size}"))
        _describe(terminal, scenario, "nearest" if found.obstacle else "used", proposal)
        _say_left_out(terminal, tuned, index, size)
        for line in beyond_tiers(terminal.language, cycle.fight(size), proposal.fight):
            terminal.complain(f"  {line}")
        if not (found.obstacle or proposal.is_well_inside):
            terminal.complain(f"  {terminal.say('plan.balance.at_edge')}")
    if found.obstacle:
        raise Stop(FAILED, f"plan.balance.obstacle.{found.obstacle}")


def _describe(terminal: Terminal, scenario: Scenario, role: str, proposal: "Proposal") -> None:
    fight = proposal.forecast
    terminal.tell(
        f"forecast.command.{role}", line_up="; ".join(line_up(terminal.language, scenario, proposal.fight))
    )
    figures = terminal.say(
        "forecast.command.figures",
        grade=grade_words(terminal.language, fight.verdict),
        win=share(terminal.language, fight.win, fight.runs),
        wounds=fight.wounds_taken,
        full=fight.full_wounds,
    )
    terminal.complain(f"  {figures}. {cause_words(terminal.language, fight)}.")
    if defeats := defeat_words(terminal.language, fight):
        terminal.complain(f"  {defeats}")


def _say_left_out(terminal: Terminal, scenario: Scenario, index: int, size: FightSize) -> None:
    from rules.forecast.left_out import left_out

    if omissions := left_out(scenario, scenario.cycles[index], size):
        terminal.complain(f"  {left_out_words(terminal.language, omissions)}")
