"""Rolls made with no fight running: who rolls against whom, and what each of them needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.core.codes import Difficulty, Roll
from rules.core.contact import senses
from rules.core.dice import Check
from rules.core.non_combat import cognition_check, non_combat_check
from rules.core.state import Battle, Fighter
from rules.core.stealth import concealment_check, detection_check, expose
from rules.core.turns import ready
from rules.muster import assemble, equip
from rules.odds.standing import switch_on_for_side
from rules.odds.sums import by_name
from rules.plan.abilities import Ability
from rules.plan.plans import Scenario
from rules.plan.sheets import Doll, Enemy, StatName

# The stats that the book gives a use outside combat.
CHECKED_STATS: tuple[StatName, ...] = ("cognition", "precision", "brute")


@dataclass(frozen=True, slots=True)
class Occasion:
    """`environment` makes detection or concealment harder; `fired` counts the hiders' firing actions."""

    roll: Roll
    stat: StatName = "cognition"
    difficulty: int = Difficulty.NORMAL
    one_off: int = 0
    environment: int = 0
    fired: int = 0
    jammed: bool = False
    # Abilities whose modifiers count, whether or not they would hold.
    rollers_under: tuple[Ability, ...] = ()
    rivals_under: tuple[Ability, ...] = ()
    tag: str = ""  # tells apart two occasions for the same roll


@dataclass(frozen=True, slots=True)
class Gathering:
    occasion: Occasion
    battle: Battle
    rollers: list[Fighter]
    rivals: list[Fighter]

    def checks(self, roller: Fighter) -> list[Check]:
        """What its one die must pass: a check for each hider in detection, and none in initiative."""
        return [by_name(self.battle, check) for check in self._checks(roller)]

    def _checks(self, roller: Fighter) -> list[Check]:
        given = self.occasion
        if given.roll == Roll.DETECTION:
            return [detection_check(self.battle, roller, hider) for hider in self.rivals]
        if given.roll == Roll.CONCEALMENT:
            return [concealment_check(self._watched(), roller)]
        if given.roll == Roll.INITIATIVE:
            return []
        return [stat_check(self.battle, roller, given.stat, given.difficulty)]

    def _watched(self) -> Battle:
        """Only the rivals are looking: a commander who is not among them just lends its bonus."""
        allies = [fighter for fighter in self.battle.fighters if fighter.side == self.rollers[0].side]
        looking = [replace(one, cognition=senses(self.battle, one), commander=False) for one in self.rivals]
        return replace(self.battle, fighters=[*allies, *looking])


def stat_check(battle: Battle, fighter: Fighter, stat: StatName, difficulty: int) -> Check:
    if stat == "cognition":
        return cognition_check(battle, fighter, difficulty)
    return non_combat_check(fighter, getattr(fighter, stat), difficulty)


def gather(
    scenario: Scenario, occasion: Occasion, rollers: Sequence[Doll | Enemy], rivals: Sequence[Doll | Enemy]
) -> Gathering:
    """`rivals` are of the other side. The party's commander helps its dolls, whether it is named or not.

    Only those who are named bring their abilities.
    """
    ours, theirs = ([equip(scenario, sheet) for sheet in sheets] for sheets in (rollers, rivals))
    present = (*rollers, *rivals)
    party = scenario.party if any(sheet in scenario.party for sheet in present) else ()
    leaders = [
        replace(equip(scenario, doll), abilities=[])
        for doll in party
        if doll.commander and doll not in present
    ]
    battle = assemble(scenario.rulings, [*ours, *theirs, *leaders])
    switch_on_for_side(battle, ours, occasion.rollers_under)
    switch_on_for_side(battle, theirs, occasion.rivals_under)
    battle.set_up.hide_difficulty = battle.set_up.spot_difficulty = occasion.environment
    for fighter in battle.fighters:
        fighter.out_of_contact = occasion.jammed
    for fighter in ours:
        fighter.one_off = occasion.one_off
    for hider in theirs if occasion.roll == Roll.DETECTION else ours:
        for _ in range(occasion.fired):
            expose(battle, hider)
    return Gathering(occasion, battle, ours, theirs)


def against_a_stranger(scenario: Scenario, sheet: Doll | Enemy) -> tuple[Battle, Fighter, Fighter]:
    """A character at the start of its turn, and an opponent with nothing but the usual stats."""
    stranger = (Enemy if isinstance(sheet, Doll) else Doll)(name="?")
    met = gather(scenario, Occasion(Roll.NON_COMBAT), [sheet], [stranger])
    ready(met.battle, met.rollers[0])
    return met.battle, met.rollers[0], met.rivals[0]
