"""The print sheet: one self-contained HTML file, laid out for A4."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rules.plan.plans import FIGHT_SIZES, Cycle, FightSize, Scenario
from scenarios.exchange.players_copy import for_players
from scenarios.file import needs_version_2
from scenarios.forecasts.quick_forecasts import quick_forecasts
from scenarios.handouts.print_sheet.cards import doll_card
from scenarios.handouts.print_sheet.fights import fight_page
from scenarios.text import rulebook
from scenarios.text.catalogue import Language, say

_FORECAST_SECONDS = 30
# Paper is kept, so an uncompiled forecast gets more runs than one on screen.
_FORECAST_CARE = 4
# Nobody looks these up in the middle of a game.
_LEFT_OUT = ("world", "creation", "stats")


@cache
def templates() -> Environment:
    loader = FileSystemLoader(Path(__file__).parent)
    return Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )


def _in_use(scenario: Scenario, printed: Sequence[tuple[Cycle, FightSize]]) -> dict[str, bool]:
    """Which of our additions to the book the printed fights need the rules of."""
    fights = [cycle.fight(size) for cycle, size in printed]
    groups = (group for fight in fights for group in fight.enemies)
    return {
        "abilities": bool(scenario.abilities),
        "fighters": any(fight.allies for fight in fights) or any(map(needs_version_2, groups)),
        "objectives": any(needs_version_2(fight.objective) for fight in fights),
    }


def write_print_sheet(
    language: Language,
    scenario: Scenario,
    cycles: Sequence[int] | None = None,
    *,
    dolls: bool = True,
    rules: bool = True,
) -> bytes:
    """The fights of `cycles` (indexes; by default all), the dolls' cards, then the rules in force.

    With no cycle chosen it is the players' sheet, and holds nothing that their copy does not.
    """
    if cycles is not None and not cycles:
        scenario = for_players(scenario)
    chosen = range(len(scenario.cycles)) if cycles is None else cycles
    planned = [
        (index, size)
        for index in chosen
        for size in FIGHT_SIZES
        if scenario.cycles[index].fight(size).enemies
    ]
    wanted = dict.fromkeys(index for index, _ in planned if scenario.attending(scenario.cycles[index]).party)
    forecasts = quick_forecasts(scenario, wanted, _FORECAST_SECONDS, _FORECAST_CARE)
    left_out = {say(language, f"rulebook.{name}.number") for name in _LEFT_OUT}
    sections = [each for each in rulebook.sections(language, scenario.rulings) if each.number not in left_out]
    used = _in_use(scenario, [(scenario.cycles[index], size) for index, size in planned])
    used |= {"scenes": any(scenario.cycles[index].scenes for index in chosen), "record": False}
    sections += [each for name, each in rulebook.additions(language, scenario.rulings).items() if used[name]]
    # A doll who is in none of the printed cycles gets no card, and lends the others nothing.
    away = (
        set.intersection(*(set(scenario.cycles[index].absent) for index, _ in planned)) if planned else set()
    )
    table = scenario.but(party=[doll for doll in scenario.party if doll.name not in away])
    page = (
        templates()
        .get_template("sheet.html")
        .render(
            language=language,
            t=partial(say, language),
            title=scenario.title or say(language, "shell.untitled"),
            notes=scenario.notes,
            doll_notes={doll.name: doll.notes for doll in table.party if doll.notes},
            fights=[
                fight_page(language, scenario, index, size, forecasts.get(index)) for index, size in planned
            ],
            dolls=[doll_card(language, table, doll) for doll in table.party if dolls],
            preset=say(language, f"rulings.preset.{rulebook.preset_of(scenario.rulings)}"),
            sections=sections if rules else [],
        )
    )
    return page.encode()
