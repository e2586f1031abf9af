"""`everwinter check`: a file's errors, and advice about its plans."""

import typer

from rules.plan.plans import Scenario
from rules.plan.problems import Problem
from scenarios.cli.simulating import say_if_failed
from scenarios.cli.terminal import FAILED, AsJson, File, Stop, Terminal
from scenarios.file import BadFile
from scenarios.text.problems import cause, json_path, locate

# How long the advice may spend on forecasts, to compare each cycle's two fights.
FORECAST_SECONDS = 5


def check(context: typer.Context, file: File, as_json: AsJson = False) -> None:
    terminal: Terminal = context.obj
    scenario: Scenario | None = None
    errors: list[Problem] = []
    advice: list[Problem] = []
    try:
        opened = terminal.open(file)
        scenario, advice = opened.scenario, opened.missing()
    except BadFile as refusal:
        errors = refusal.problems
    advice += _advice(terminal, scenario) if scenario else []
    found = {
        "errors": [_finding(terminal, problem, scenario) for problem in errors],
        "advice": [_finding(terminal, problem, scenario) for problem in advice],
    }
    if as_json:
        terminal.show_json({"ok": not errors, **found})
    else:
        for kind, findings in found.items():
            for finding in findings:
                parts = (terminal.say(f"command.check.{kind}"), finding["place"], finding["message"])
                terminal.show(": ".join(filter(None, parts)))
        if not errors:
            terminal.show(terminal.say("command.check.passed", path=file, count=len(advice)))
    if errors:
        raise Stop(FAILED, "command.check.failed", path=file, count=len(errors))


def _advice(terminal: Terminal, scenario: Scenario) -> list[Problem]:
    from scenarios.exchange.review import review  # loads the rules, which a bad file never needs
    from scenarios.forecasts.quick_forecasts import quick_forecasts

    pairs = [
        at
        for at, cycle in enumerate(scenario.cycles)
        if scenario.attending(cycle).party and cycle.small.enemies and cycle.large.enemies
    ]
    forecasts = quick_forecasts(scenario, pairs, FORECAST_SECONDS)
    say_if_failed(terminal)
    if len(forecasts) < len(pairs):
        terminal.tell("command.check.not_compared", count=len(pairs) - len(forecasts))
    return review(scenario, forecasts)


def _finding(terminal: Terminal, problem: Problem, scenario: Scenario | None) -> dict[str, str]:
    path = json_path(problem.path)
    place = locate(terminal.language, problem, scenario)
    return {
        "code": problem.code,
        "path": path,
        "place": f"{place} ({path})" if scenario and path else place,
        "message": cause(terminal.language, problem),
    }
