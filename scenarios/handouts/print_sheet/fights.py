"""What goes on a fight's pages."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from markupsafe import Markup

from rules.core.codes import Side
from rules.core.contact import plans_to_jam
from rules.core.opening import plans_to_hide
from rules.core.state import Battle
from rules.forecast.summary import Forecast, margin
from rules.muster import muster
from rules.plan.plans import Fight, FightSize, Scenario
from scenarios.handouts.map_svg import map_svg
from scenarios.handouts.print_sheet.cards import Card, enemy_card
from scenarios.text.catalogue import Language, say
from scenarios.text.figures import cause_words, grade_words, share
from scenarios.text.problems import field_label, place
from scenarios.text.rolls import signed


@dataclass(frozen=True, slots=True)
class FightPage:
    cycle: str
    title: str
    setup: dict[str, str]
    figures: dict[str, str]
    basis: str
    briefing: str
    cycle_notes: str
    notes: str
    map: Markup | None
    cards: list[Card]


def fight_page(
    language: Language, scenario: Scenario, index: int, size: FightSize, forecast: Forecast | None
) -> FightPage:
    cycle = scenario.cycles[index]
    fight = cycle.fight(size)
    battle = muster(scenario, fight)
    sheets = {enemy.name: enemy for enemy in scenario.enemies}
    enemies = (fighter for fighter in battle.fighters if fighter.side == Side.ENEMIES)
    groups = [list(copies) for _, copies in groupby(enemies, lambda fighter: fighter.group)]
    opens_the_cycle = size == "small" or not cycle.small.enemies
    figures, basis = _forecast(language, forecast, size)
    return FightPage(
        cycle=place(language, ("cycles", index), scenario),
        title=": ".join(filter(None, (say(language, f"terms.fight.{size}"), fight.title))),
        setup={field_label(language, key): value for key, value in _setup(language, fight, battle)},
        figures=figures,
        basis=basis,
        briefing=fight.briefing,
        cycle_notes=cycle.notes if opens_the_cycle else "",
        notes=fight.notes,
        map=Markup(map_svg(battle, language)) if fight.map else None,  # it escapes its own text
        cards=[enemy_card(language, battle, sheets[copies[0].sheet], copies) for copies in groups],
    )


def _setup(language: Language, fight: Fight, battle: Battle) -> Iterator[tuple[str, str]]:
    """By field. What is at its default goes unsaid, and a map stands for distance and cover."""
    word, goal = partial(say, language), fight.objective
    yield "objective", word(f"print.objective.{goal.kind}", target=goal.target, rounds=goal.rounds)
    if fight.map is None:
        yield "distance", f"{fight.distance:g} cm"
        yield (
            "cover",
            word("print.cover", **{side: word(f"terms.cover.{level}") for side, level in fight.cover}),
        )
    if fight.ambush != "none":
        yield "ambush", word(f"print.ambush.{fight.ambush}")
    for key, plans_to in (("hiding", plans_to_hide), ("jamming", plans_to_jam)):
        if sides := sorted({fighter.side for fighter in battle.fighters if plans_to(battle, fighter)}):
            yield key, ", ".join(word(f"terms.side.{side.name.lower()}") for side in sides)
    for key in ("visibility", "weather", "hide_difficulty", "spot_difficulty", "evade_difficulty"):
        if amount := getattr(fight, key):
            yield key, signed(amount)


def _forecast(language: Language, forecast: Forecast | None, size: FightSize) -> tuple[dict[str, str], str]:
    """The figures by label, and what they rest on."""
    word = partial(say, language)
    if forecast is None:
        return {}, word("print.forecast.missing")
    fight = forecast.fight(size)
    if fight is None:
        return {}, word("print.forecast.never_reached")
    figures = {
        "grade": grade_words(language, fight.verdict),
        "win": share(language, fight.win, fight.runs),
        "rounds": f"{fight.rounds:.1f}",
        "wounds": f"{fight.wounds_taken:.1f} / {fight.full_wounds}",
        "down": share(language, fight.any_down, fight.runs),
        "death": share(language, fight.any_death, fight.runs),
        "disaster": share(language, fight.disaster, fight.runs),
    }
    both = share(language, forecast.win, forecast.runs)
    basis = word(f"print.forecast.{size}", runs=fight.runs, margin=margin(fight.win, fight.runs), both=both)
    labelled = {word(f"print.forecast.{key}"): value for key, value in figures.items()}
    return labelled, f"{cause_words(language, fight)}. {basis}"
