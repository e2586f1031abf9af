"""`everwinter forecast`: a cycle played many times."""

import math
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from rules.plan.limits import MAX_RUNS, MAX_SEED
from rules.plan.plans import FIGHT_SIZES, FightSize, Scenario
from scenarios.cli.simulating import CycleNumber, cycle_index, prepare, show_progress
from scenarios.cli.terminal import FAILED, AsJson, File, Stop, Terminal
from scenarios.text.figures import defeat_words, fight_figures, left_out_words, share

if TYPE_CHECKING:
    from rules.forecast.left_out import LeftOut
    from rules.forecast.scene_figures import SceneFigures
    from rules.forecast.summary import FightForecast, Forecast

_KEYS = ("win", "loss", "unfinished", "rounds", "wounds_taken", "any_down", "any_death", "disaster", "grade")
# Processor time: for the usual runs, and for uncompiled ones before loading or compiling is the quicker way.
_USUAL_SECONDS, _UNCOMPILED_SECONDS = 20, 120
_LOADING_SECONDS, _COMPILING_SECONDS = 2, 40


def forecast(
    context: typer.Context,
    file: File,
    cycle: CycleNumber = 1,
    runs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=MAX_RUNS, help="forecast.command.runs")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=MAX_SEED, help="forecast.command.seed")
    ] = None,
    as_json: AsJson = False,
) -> None:
    terminal: Terminal = context.obj
    scenario = terminal.load(file)
    index = cycle_index(scenario, cycle)

    from rules.forecast.engine import DEFAULT_SEED
    from rules.forecast.left_out import left_out
    from rules.forecast.scene_figures import scene_figures

    seed = DEFAULT_SEED if seed is None else seed
    for size in FIGHT_SIZES:
        if not scenario.cycles[index].fight(size).enemies:
            terminal.tell("forecast.command.empty_fight", fight=terminal.say(f"terms.fight.{size}"))
    result = _play(terminal, scenario, index, runs, seed)
    omissions = {size: left_out(scenario, scenario.cycles[index], size) for size in FIGHT_SIZES}
    scenes = scene_figures(scenario, scenario.cycles[index], result)
    if as_json:
        fights: dict[str, object] = {
            size: _fight_json(result.fight(size), omissions[size]) for size in FIGHT_SIZES
        }
        whole = {"runs": result.runs, "seed": seed, "win": result.win}
        terminal.show_json({**whole, **fights, "scenes": list(map(_scene_json, scenes))})
    else:
        _show(terminal, result, omissions)
        _show_scenes(terminal, scenes)


def _play(terminal: Terminal, scenario: Scenario, index: int, asked: int | None, seed: int) -> "Forecast":
    """Runs that were asked for are all played. The usual number grows near a border, and is cut if slow."""
    from rules.forecast.budget import TooSlow
    from rules.forecast.engine import DEFAULT_RUNS, forecast_cycle, is_compiled
    from rules.forecast.settling import is_open, settle
    from rules.forecast.staging import stage_cycle
    from scenarios.forecasts import compiling
    from scenarios.forecasts.forecasting import head_counts

    runs = asked or DEFAULT_RUNS

    def play(seconds: float | None) -> "Forecast":
        if asked:
            return forecast_cycle(scenario, index, runs, seed, show_progress, seconds=seconds)
        stage = stage_cycle(scenario, scenario.cycles[index])
        (settled,) = settle([stage], runs, seed, show_progress, seconds=seconds)
        show_progress(1)
        return settled

    prepare(terminal, runs * sum(count**2 + 20 for count in head_counts(scenario, scenario.cycles[index])))
    if not is_compiled() and compiling.has_numba() and not compiling.failure():
        # The head count promised a short job, but walls and long fights can make it a long one.
        with suppress(TooSlow):
            result = play(seconds=_LOADING_SECONDS if compiling.is_cached() else _COMPILING_SECONDS)
            if result.runs >= runs and not is_open(result):
                return result
        prepare(terminal, math.inf)
    try:
        result = play(seconds=None if asked else _USUAL_SECONDS if is_compiled() else _UNCOMPILED_SECONDS)
    except TooSlow:
        raise Stop(FAILED, "forecast.engine.too_slow") from None
    if result.runs < runs:
        terminal.tell("forecast.command.fewer_runs", runs=result.runs, usual=runs)
    return result


def _fight_json(fight: "FightForecast | None", omissions: list["LeftOut"]) -> dict[str, object]:
    """A fight that no run reached has no figures."""
    return {
        "runs": fight.runs if fight else 0,
        **{key: getattr(fight, key, None) for key in _KEYS},
        "grade_set_by": fight and fight.cause,
        "grade_neighbour": fight and fight.verdict.neighbour,
        "lost_by": fight and fight.lost_by,
        "left_out": [each._asdict() for each in omissions],
    }


def _scene_json(figures: "SceneFigures") -> dict[str, object]:
    return {
        "index": figures.place,
        "title": figures.scene.title,
        "at": figures.scene.at,
        "chance": str(figures.chance),
        "passed": figures.passed,
        "runs": figures.runs,
    }


def _show_scenes(terminal: Terminal, scenes: list["SceneFigures"]) -> None:
    from scenarios.text.scene_figures import scene_row

    if not scenes:
        return
    rows, columns = (
        [scene_row(terminal.language, each) for each in scenes],
        ("title", "at", "chance", "passed"),
    )
    terminal.show()
    head = [terminal.say(f"forecast.scenes.{column}") for column in columns]
    terminal.show_table([head, *([row[column] for column in columns] for row in rows)])
    terminal.show()
    for row in rows:
        terminal.show(f"{row['title']} · {' '.join(row['follows'].splitlines())}")


def _show(terminal: Terminal, result: "Forecast", omissions: dict[FightSize, list["LeftOut"]]) -> None:
    from rules.forecast.summary import margin

    language = terminal.language
    columns = {size: fight_figures(language, fight) for size in FIGHT_SIZES if (fight := result.fight(size))}
    rows = [[name, *(figures[name] for figures in columns.values())] for name in columns["small"]]
    terminal.show_table([["", *(terminal.say(f"terms.fight.{size}") for size in columns)], *rows])
    terminal.show()
    for size in columns:
        fight = result.fight(size)
        for line in filter(
            None, (fight and defeat_words(language, fight), left_out_words(language, omissions[size]))
        ):
            terminal.show(f"{terminal.say(f'terms.fight.{size}')} · {line}")
    if result.large is None:
        terminal.show(terminal.say("forecast.never_reached"))
    win, error = share(language, result.win, result.runs), 100 * margin(result.win, result.runs)
    terminal.show(
        terminal.say("forecast.command.whole", win=win, margin=error, runs=result.runs, seed=result.seed)
    )
