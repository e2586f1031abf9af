"""`everwinter odds`: the exact odds of every attack, both sides against each other."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Annotated

import typer

from rules.core.codes import Cover, Refusal, Side
from rules.core.state import Fighter
from rules.muster import equip
from rules.odds.harm import Wounds, mean, possible
from rules.odds.matchup import USUAL_DISTANCE, Conditions, Matchup, matchups
from rules.odds.trials import ally_names
from rules.plan.abilities import Ability
from rules.plan.limits import MAX_CM, MAX_ROUNDS
from rules.plan.plans import CoverName, Scenario
from rules.plan.references import Spelling
from scenarios.cli.names import pick_named
from scenarios.cli.terminal import BAD_CALL, AsJson, File, Stop, Terminal
from scenarios.reading.decoding import clean_line
from scenarios.text import rolls
from scenarios.text.influences import influence_lines

Row = tuple[Matchup, Wounds | Refusal]


def odds(
    context: typer.Context,
    file: File,
    attacker: Annotated[str | None, typer.Option(metavar="NAME", help="odds.command.attacker")] = None,
    target: Annotated[str | None, typer.Option(metavar="NAME", help="odds.command.target")] = None,
    distance: Annotated[
        float, typer.Option(metavar="CM", min=0, max=MAX_CM, help="odds.command.distance")
    ] = USUAL_DISTANCE,
    cover: Annotated[CoverName, typer.Option(metavar="none|light|heavy", help="odds.command.cover")] = "none",
    moved: Annotated[bool, typer.Option("--moved", help="odds.command.moved")] = False,
    mounted: Annotated[bool, typer.Option("--mounted", help="odds.command.mounted")] = False,
    as_json: AsJson = False,
    attacker_under: Annotated[
        list[str] | None, typer.Option(metavar="ABILITY", help="odds.command.attacker_under")
    ] = None,
    target_under: Annotated[
        list[str] | None, typer.Option(metavar="ABILITY", help="odds.command.target_under")
    ] = None,
    round: Annotated[int, typer.Option(metavar="N", min=1, max=MAX_ROUNDS, help="odds.command.round")] = 1,
) -> None:
    terminal: Terminal = context.obj
    if math.isnan(distance):
        raise Stop(BAD_CALL, "command.usage.invalid", parameter="--distance CM")
    scenario = terminal.load(file)
    everyone = [equip(scenario, sheet) for sheet in (*scenario.party, *scenario.enemies)]
    attackers, targets = (
        everyone if name is None else pick_named(name, everyone) for name in (attacker, target)
    )
    if attacker and target and len({fighter.side for fighter in (*attackers, *targets)}) == 1:
        attackers, targets = _with_an_ally(scenario, attackers[0], targets[0])
    conditions = Conditions(
        distance,
        Cover[cover.upper()],
        moved=moved,
        mounted=mounted,
        round=round,
        attacker_under=tuple(_modifying(scenario, name) for name in attacker_under or ()),
        target_under=tuple(_modifying(scenario, name) for name in target_under or ()),
    )
    rows = [(case, case.odds()) for case in matchups(scenario.rulings, attackers, targets, conditions)]
    if as_json:
        terminal.show_json([_as_json(*row) for row in rows])
    elif rows:
        words = [
            terminal.say("odds.command.heading", cm=distance, cover=terminal.say(f"terms.cover.{cover}"))
        ]
        words += [
            terminal.say(f"odds.command.{flag}") for flag in ("moved", "mounted") if getattr(conditions, flag)
        ]
        terminal.show(" ".join(words))
        _show_tables(terminal, rows)
    else:
        terminal.tell("odds.command.nothing")


def _with_an_ally(scenario: Scenario, attacker: Fighter, target: Fighter) -> list[list[Fighter]]:
    """Two enemies can meet if one of them fights for the party somewhere."""
    pair, allies = [[attacker], [target]], ally_names(scenario)
    for at, fighter in enumerate((attacker, target)):
        if fighter.side == Side.ENEMIES and fighter.name in allies:
            pair[at] = [equip(scenario, pick_named(fighter.name, scenario.enemies)[0], as_ally=True)]
            return pair
    raise Stop(BAD_CALL, "odds.command.same_side")


def _modifying(scenario: Scenario, name: str) -> Ability:
    known, name = (
        {each.name: each for each in scenario.abilities if each.effect == "modify"},
        clean_line(name),
    )
    if name in known:
        return known[name]
    hint = Spelling(known).hint(name)
    raise Stop(
        BAD_CALL, "odds.command.ability_misspelt" if hint else "odds.command.no_ability", name=name, **hint
    )


def _as_json(case: Matchup, result: Wounds | Refusal) -> dict[str, object]:
    names = {
        "attacker": case.attacker.name,
        "weapon": case.attacker.weapons[case.weapon].name,
        "action": case.kind.name.lower(),
        "target": case.target.name,
    }
    if isinstance(result, Refusal):
        return {**names, "refused": result.name.lower()}
    return {**names, "wounds": [str(share) for share in result]}


def _show_tables(terminal: Terminal, rows: Sequence[Row]) -> None:
    """A table an attacker. Refusals are too long for a cell, so they are footnotes."""
    notes = list(dict.fromkeys(result for _, result in rows if isinstance(result, Refusal)))
    keys = ("terms.weapon.weapon", "odds.action", "odds.target", "terms.roll.shot", "odds.mean", "odds.drops")
    head = [terminal.say(key) for key in (*keys, "odds.command.spread")]
    for _, own in groupby(rows, lambda row: id(row[0].attacker)):
        cases = list(own)
        terminal.show(f"\n{cases[0][0].attacker.name}")
        terminal.show_table([head, *(_cells(terminal, *row, notes) for row in cases)], left=4)
        allowed = (case for case, result in cases if not isinstance(result, Refusal))
        for line in dict.fromkeys(
            each for case in allowed for each in influence_lines(terminal.language, case)
        ):
            terminal.show(line)
    if notes:
        terminal.show()
    for number, refusal in enumerate(notes, 1):
        terminal.show(f"[{number}] {rolls.reason(terminal.language, refusal)}")


def _cells(terminal: Terminal, case: Matchup, result: Wounds | Refusal, notes: list[Refusal]) -> list[str]:
    language = terminal.language
    names = [
        case.attacker.weapons[case.weapon].name,
        rolls.action_name(language, case.kind),
        case.target.name,
    ]
    if isinstance(result, Refusal):
        return [*names, f"[{notes.index(result) + 1}]", "", "", ""]
    return [
        *names,
        ", ".join(rolls.faces(language, check) for check in case.steps().hits),
        f"{float(mean(result)):.2f}",
        rolls.percent(result[-1]),
        "  ".join(f"{lost}: {rolls.percent(share)}" for lost, share in possible(result).items()),
    ]
