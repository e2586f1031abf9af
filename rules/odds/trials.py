"""A fight's opening as the GM tries it out: as planned, or with other difficulties, shots and jammers."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.core.codes import Side
from rules.core.contact import plans_to_jam
from rules.core.dice import Check
from rules.core.state import Battle, Fighter, is_ambushed, is_standing
from rules.core.stealth import concealment_check, expose
from rules.muster import muster
from rules.odds.branching import chance
from rules.odds.opening import found_odds, one_of_each
from rules.plan.plans import Fight, Group, Scenario
from rules.plan.references import fights


@dataclass(frozen=True, slots=True)
class Trial:
    hiding: Side
    hide_difficulty: int
    spot_difficulty: int
    fired: int = 0  # the firing actions of each hider
    jamming: bool | None = None  # None while nobody could jam


class Hiding(NamedTuple):
    check: Check
    found: Fraction  # once it has hidden

    @property
    def unseen(self) -> Fraction:
        return chance(self.check) * (1 - self.found)


def roster_fight(scenario: Scenario, most: int) -> Fight:
    """One of each of the roster's first enemies."""
    return Fight(enemies=tuple(Group(name=enemy.name) for enemy in scenario.enemies[:most]))


def ally_names(scenario: Scenario) -> set[str]:
    """The enemies that fight for the party in some fight."""
    return {group.name for _, fight in fights(scenario) for group in fight.allies}


def kind_of(fighter: Fighter) -> tuple[Side, bool, str]:
    """Equal for copies of one sheet that fight on one side."""
    return fighter.side, fighter.is_ally, fighter.sheet


def kinds_present(battle: Battle) -> tuple[list[Fighter], list[Fighter]]:
    """The dolls and one of each ally, and one of each enemy: those who are there from the start."""
    present = {kind_of(one): one for one in one_of_each(battle) if is_standing(one)}.values()
    party, enemies = ([one for one in present if one.side == side] for side in (Side.PARTY, Side.ENEMIES))
    return party, enemies


def as_planned(scenario: Scenario, fight: Fight, hiding: Side) -> Trial:
    battle = muster(scenario, fight)
    can_jam = any(one.has_jammer and not is_ambushed(battle, one) for one in battle.fighters)
    jamming = _plans_jamming(battle) if can_jam else None
    return Trial(hiding, fight.hide_difficulty, fight.spot_difficulty, jamming=jamming)


def tried(scenario: Scenario, fight: Fight, trial: Trial) -> Battle:
    """The battle before its concealment rolls."""
    battle = muster(scenario, fight)
    set_up = battle.set_up
    set_up.hide_difficulty, set_up.spot_difficulty = trial.hide_difficulty, trial.spot_difficulty
    if trial.jamming is not None and trial.jamming != _plans_jamming(battle):
        set_up.party_jams = set_up.enemies_jam = trial.jamming
    for fighter in battle.fighters:
        for _ in range(trial.fired if fighter.side == trial.hiding else 0):
            expose(battle, fighter)
    return battle


def hiding_odds(battle: Battle, searched: Battle, hider: Fighter) -> Hiding:
    """`searched` is the battle `with_jammers_on`."""
    return Hiding(concealment_check(battle, hider), found_odds(searched, hider))


def _plans_jamming(battle: Battle) -> bool:
    return any(plans_to_jam(battle, one) for one in battle.fighters)
