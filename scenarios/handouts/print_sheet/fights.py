"""What goes on a fight's pages."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from rules.core.codes import Effect, Side
from rules.core.contact import plans_to_jam
from rules.core.objectives import operate_check
from rules.core.opening import plans_to_hide
from rules.core.state import Battle, Fighter, is_doll
from rules.forecast.left_out import left_out
from rules.forecast.summary import Forecast, margin
from rules.maps.board import board_of
from rules.maps.likenesses import Likenesses
from rules.muster import muster
from rules.muster.abilities import abilities_of
from rules.plan.plans import Fight, FightSize, Group, Scenario
from rules.plan.sheets import Character, Doll
from rules.plan.underway import is_over
from scenarios.handouts.map_svg import board_svg
from scenarios.handouts.print_sheet.abilities import AbilityLine, lines_of, use_boxes
from scenarios.handouts.print_sheet.against import Able, short
from scenarios.handouts.print_sheet.cards import Card, Tally, enemy_card
from scenarios.handouts.standing import count_the_waiting, counting, holds_steady
from scenarios.text.catalogue import Language, say
from scenarios.text.fights import objective_sentences
from scenarios.text.figures import cause_words, defeat_words, grade_words, left_out_words, share
from scenarios.text.problems import field_label, place
from scenarios.text.rolls import signed


class Untold(NamedTuple):
    """What a doll's card keeps from its player."""

    name: str
    abilities: list[AbilityLine]
    boxes: dict[str, int]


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
    device: Tally | None = None
    untold: list[Untold] = field(default_factory=list)


def fight_page(
    language: Language,
    scenario: Scenario,
    index: int,
    size: FightSize,
    forecast: Forecast | None,
    embedded: Callable[[str], str] = lambda _: "",
) -> FightPage:
    cycle = scenario.cycles[index]
    fight, present = cycle.fight(size), scenario.attending(cycle)
    battle = muster(counting(present, holds_steady), fight)
    count_the_waiting(battle)
    opens_the_cycle = size == "small" or not cycle.small.enemies
    figures, basis = _forecast(language, forecast, size)
    if figures:
        basis = f"{basis} {left_out_words(language, left_out(scenario, cycle, size))}".strip()
    elif is_over(cycle, size):
        basis = say(language, "forecast.played")
    elif scenario.party and not present.party:
        basis = say(language, "forecast.all_absent")
    setup = dict(_setup(language, fight, battle))
    if cycle.absent:
        setup["absent"] = ", ".join(cycle.absent)
    likenesses = Likenesses.of(scenario, fight).addressed(embedded)
    return FightPage(
        cycle=place(language, ("cycles", index), scenario),
        title=": ".join(filter(None, (say(language, f"terms.fight.{size}"), fight.title))),
        setup={field_label(language, key): value for key, value in setup.items()},
        figures=figures,
        basis=basis,
        briefing=fight.briefing,
        cycle_notes=cycle.notes if opens_the_cycle else "",
        notes=fight.notes,
        map=Markup(board_svg(likenesses.board(board_of(battle)), language))
        if fight.map
        else None,  # it escapes its own text
        cards=list(_cards(language, present, fight, battle)),
        device=_device(language, fight, battle),
        untold=[each for doll in present.party if (each := _untold(language, present, doll)).abilities],
    )


def _cards(language: Language, scenario: Scenario, fight: Fight, battle: Battle) -> Iterator[Card]:
    """Each group of enemies, then each of allies."""
    sheets = {enemy.name: enemy for enemy in scenario.enemies}
    dolls, others = battle.fighters[: len(scenario.party)], battle.fighters[len(scenario.party) :]
    groups = [list(copies) for _, copies in groupby(others, lambda fighter: (fighter.is_ally, fighter.group))]

    def able(fighter: Fighter, sheet: Character) -> Able:
        return Able(fighter, abilities_of(scenario, sheet, is_foe=fighter.side == Side.ENEMIES))

    party = [*map(able, dolls, scenario.party)]
    party += [able(first, sheets[first.sheet]) for first, *_ in groups if first.is_ally]
    for group, copies in zip((*fight.enemies, *fight.allies), groups, strict=True):
        first, sheet = copies[0], sheets[group.name]
        card = enemy_card(language, battle, sheet, copies, able(first, sheet).abilities, party)
        if first.is_ally:
            card.tags.insert(
                0, say(language, "print.group.ward" if first.is_protected else "print.group.ally")
            )
        card.facts[:0] = _own_fields(language, fight, group)
        yield card


def _own_fields(language: Language, fight: Fight, group: Group) -> Iterator[str]:
    """Where a group differs from its side."""
    word = partial(say, language)
    if group.label:
        yield word("print.group.label", label=group.label)
    if group.hides is not None:
        yield word("print.group.hides" if group.hides else "print.group.shows")
    if fight.map is None and group.distance is not None:
        yield word("print.group.distance", cm=group.distance)
    if fight.map is None and group.cover:
        yield word("print.group.cover", cover=word(f"terms.cover.{group.cover}"))


def _device(language: Language, fight: Fight, battle: Battle) -> Tally | None:
    """The die that each doll needs to operate it, and a box for each success."""
    if fight.objective.kind != "operate":
        return None
    dolls = filter(is_doll, battle.fighters)
    needs = ", ".join(f"{doll.name} {short(language, operate_check(battle, doll))}" for doll in dolls)
    return Tally(needs, {field_label(language, "successes"): fight.objective.successes})


def _untold(language: Language, scenario: Scenario, doll: Doll) -> Untold:
    held = abilities_of(scenario, doll, is_foe=False)
    untold = [one for one in held if one.secret or one.enemy or (one.effect == Effect.NOTE and one.notes)]
    return Untold(
        doll.name, lines_of(language, untold), use_boxes(language, (one for one in held if one.secret))
    )


def _setup(language: Language, fight: Fight, battle: Battle) -> Iterator[tuple[str, str]]:
    """By field. What is at its default goes unsaid, and a map stands for distance and cover."""
    word = partial(say, language)
    yield "objective", " ".join(objective_sentences(language, fight))
    if fight.map is None:
        yield "distance", word("terms.unit.cm", cm=f"{fight.distance:g}")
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
    start = "rest" if forecast.is_half_played else size
    basis = word(f"print.forecast.{start}", runs=fight.runs, margin=margin(fight.win, fight.runs), both=both)
    labelled = {word(f"print.forecast.{key}"): value for key, value in figures.items()}
    return labelled, ". ".join(
        filter(None, (cause_words(language, fight), defeat_words(language, fight), basis))
    )
