"""The print sheet: one self-contained HTML file, laid out for A4."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rules.campaign.present import current_cycle, point_reached
from rules.campaign.progress import as_it_stands, point_to_plan_from
from rules.campaign.record import Campaign
from rules.forecast.staging import anyone_fights
from rules.plan.plans import FIGHT_SIZES, Cycle, FightSize, Scenario
from rules.plan.sheets import Doll
from scenarios.exchange.players_copy import for_players
from scenarios.file import needs_version_2
from scenarios.forecasts.quick_forecasts import quick_forecasts
from scenarios.handouts.emblems import embedding, likeness
from scenarios.handouts.print_sheet.cards import doll_card
from scenarios.handouts.print_sheet.leaves import leaves
from scenarios.handouts.standing import rested, spent
from scenarios.look import assets
from scenarios.reading.pictures import Picture
from scenarios.text import rulebook
from scenarios.text.catalogue import Language, say
from scenarios.text.record import POOLS
from scenarios.text.standing import departures

_FORECAST_SECONDS = 30
# Paper is kept, so an uncompiled forecast gets more runs than one on screen.
_FORECAST_CARE = 4
# Nobody looks these up in the middle of a game.
_LEFT_OUT = ("world", "creation", "stats")


@cache
def templates() -> Environment:
    loader = FileSystemLoader(Path(__file__).parent)
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.globals["look"] = assets.print_style
    return environment


def _in_use(scenario: Scenario, printed: Sequence[tuple[Cycle, FightSize]]) -> dict[str, bool]:
    """Which of our additions to the book the printed fights need the rules of."""
    fights = [cycle.fight(size) for cycle, size in printed]
    groups = (group for fight in fights for group in fight.enemies)
    return {
        "abilities": bool(scenario.abilities),
        "fighters": any(fight.allies for fight in fights) or any(map(needs_version_2, groups)),
        "maps": any(fight.map and fight.map.walls for fight in fights),
        "objectives": any(needs_version_2(fight.objective) for fight in fights),
    }


def _ticked(language: Language, scenario: Scenario, doll: Doll) -> dict[str, int]:
    return {say(language, POOLS[pool]): count for pool, count in spent(scenario, doll).items()}


def write_print_sheet(
    language: Language,
    scenario: Scenario,
    cycles: Sequence[int] | None = None,
    *,
    dolls: bool = True,
    rules: bool = True,
    campaign: Campaign | None = None,
    pictures: Callable[[str], Picture | None] | None = None,
) -> bytes:
    """The scenes and fights of `cycles` (indexes; by default all), the dolls' cards, then the rules in force.

    With no cycle chosen it is the players' sheet, and holds nothing that their copy does not.
    Given the `campaign` of this scenario, it is for the party as it stands, and says so. `pictures` finds
    one by its name.
    """
    chosen = range(len(scenario.cycles)) if cycles is None else cycles
    standing, said, group = dict.fromkeys(chosen, scenario), dict.fromkeys(chosen, ""), scenario
    if campaign and scenario.cycles:
        for index in chosen:
            point = point_to_plan_from(campaign, index)
            if differences := departures(language, campaign, point):
                standing[index], said[index] = as_it_stands(campaign, point), " ".join(differences)
        now = current_cycle(campaign)
        group = as_it_stands(
            campaign, point_reached(campaign, now if now in chosen or not chosen else chosen[0])
        )
    if cycles is not None and not cycles:
        scenario = group = for_players(group)
    planned = [
        (index, size)
        for index in chosen
        for size in FIGHT_SIZES
        if scenario.cycles[index].fight(size).enemies
    ]
    wanted = dict.fromkeys(
        index for index, _ in planned if anyone_fights(standing[index], standing[index].cycles[index])
    )
    forecasts = quick_forecasts(scenario, wanted, _FORECAST_SECONDS, _FORECAST_CARE, standing)
    left_out = {say(language, f"rulebook.{name}.number") for name in _LEFT_OUT}
    sections = [each for each in rulebook.sections(language, scenario.rulings) if each.number not in left_out]
    used = _in_use(scenario, [(scenario.cycles[index], size) for index, size in planned])
    used |= {"scenes": any(scenario.cycles[index].scenes for index in chosen), "record": False}
    sections += [each for name, each in rulebook.additions(language, scenario.rulings).items() if used[name]]
    # A doll who is in none of the printed cycles gets no card, and lends the others nothing.
    absent = [set(standing[index].cycles[index].absent) for index, _ in planned]
    away = set.intersection(*absent) if absent else set()
    worn = group.but(party=[doll for doll in group.party if doll.name not in away])
    table, embedded = rested(worn), embedding(pictures)
    page = (
        templates()
        .get_template("sheet.html")
        .render(
            language=language,
            t=partial(say, language),
            likeness=likeness,
            embedded=embedded,
            title=scenario.title or say(language, "shell.untitled"),
            notes=scenario.notes,
            doll_notes={doll.name: doll.notes for doll in table.party if doll.notes},
            leaves=[
                leaf
                for index in chosen
                for leaf in leaves(
                    language, scenario, index, standing[index], said[index], forecasts.get(index), embedded
                )
            ],
            dolls=[doll_card(language, table, doll) for doll in table.party if dolls],
            ticked=[_ticked(language, worn, doll) for doll in worn.party],
            preset=say(language, f"rulings.preset.{rulebook.preset_of(scenario.rulings)}"),
            sections=sections if rules else [],
        )
    )
    return page.encode()
