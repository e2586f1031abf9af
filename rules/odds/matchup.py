"""One attacker, weapon and target in a given situation, apart from any fight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from rules.core.action_table import is_hostile, uses_gun
from rules.core.attack_rolls import evasion_check, penetration_check
from rules.core.attacks import shot_refusal
from rules.core.codes import NOBODY, Act, Cover, Refusal
from rules.core.dice import Check
from rules.core.hits import may_evade
from rules.core.legality import refusal
from rules.core.state import Action, Battle, Fighter
from rules.core.turns import ready
from rules.core.weapons import RANGE_BANDS, damage, is_gun
from rules.muster import assemble
from rules.odds.harm import Wounds, attacks_with, hit_checks, times_a_turn, wound_odds
from rules.plan.rulings import Rulings

USUAL_DISTANCE = 10.0


@dataclass(frozen=True, slots=True)
class Conditions:
    """Everything about an attack that is not on a sheet. Melee is always adjacent."""

    distance: float = USUAL_DISTANCE
    cover: Cover = Cover.NONE
    visibility: int = 0
    weather: int = 0
    moved: bool = False
    mounted: bool = False
    suppressed: bool = False
    one_off: int = 0
    evade_difficulty: int = 0
    full_evasion: bool = False
    slots_spent: int = 0
    earlier_evasions: int = 0
    whole_turn: bool = False  # the attack is repeated for as long as the points last


class Steps(NamedTuple):
    """The rolls of an attack. The evasion is the target's next one, if it has a slot."""

    hits: list[Check]
    evasion: Check | None
    penetration: Check
    damage: int
    times_a_turn: int


class Band(NamedTuple):
    """The odds from just past `start` up to and including `end`, in cm."""

    start: float
    end: float
    odds: Wounds | Refusal


@dataclass(frozen=True, slots=True)
class Matchup:
    """`attacker` and `target` are on opposite sides, as `equip` gives them; `weapon` is an index."""

    rulings: Rulings
    attacker: Fighter
    weapon: int
    kind: Act
    target: Fighter
    conditions: Conditions = Conditions()

    def stage(self) -> tuple[Battle, Fighter, Action]:
        """A battle of copies of the two, at the start of the attacker's turn; the attacker; its action."""
        given = self.conditions
        attacker = replace(self.attacker, moved=given.moved, mounted=given.mounted, one_off=given.one_off)
        target = replace(
            self.target,
            cover=given.cover,
            full_evasion=given.full_evasion,
            evasion_slots=max(self.target.evasion_slots - given.slots_spent, 0),
            evasions=given.earlier_evasions,
        )
        battle = assemble(self.rulings, (attacker, target))
        battle.set_up.distance = given.distance if uses_gun(self.kind) else 0.0
        battle.set_up.visibility, battle.set_up.weather = given.visibility, given.weather
        battle.set_up.evade_difficulty = given.evade_difficulty
        attacker.suppressed_by = target.id if given.suppressed else NOBODY
        ready(battle, attacker)
        return battle, attacker, Action(self.kind, target.id, self.weapon)

    def odds(self) -> Wounds | Refusal:
        """The wounds that it takes, or why the rules refuse it."""
        battle, attacker, action = self.stage()
        refused = refusal(battle, attacker, action)
        if refused == Refusal.ALLOWED and not is_hostile(self.kind):  # its shot comes on a later turn
            gun, target = attacker.weapons[self.weapon], battle.fighters[action.target]
            refused = shot_refusal(battle, attacker, gun, target)
        if refused != Refusal.ALLOWED:
            return refused
        times = times_a_turn(battle.rules, attacker, self.kind) if self.conditions.whole_turn else 1
        return wound_odds(battle, attacker, action, times)

    def steps(self) -> Steps:
        battle, attacker, action = self.stage()
        weapon, target = attacker.weapons[self.weapon], battle.fighters[action.target]
        return Steps(
            hit_checks(battle, attacker, action),
            evasion_check(battle, target, attacker, weapon) if may_evade(target) else None,
            penetration_check(battle, attacker, weapon, target),
            damage(attacker, weapon),
            times_a_turn(battle.rules, attacker, self.kind),
        )

    def at(self, distance: float) -> "Matchup":
        return replace(self, conditions=replace(self.conditions, distance=distance))

    def by_distance(self) -> list[Band]:
        """From adjacent to the end of a gun's range, split wherever the odds change. Empty for melee."""
        gun = self.attacker.weapons[self.weapon]
        if not is_gun(gun):
            return []
        ends = {min(self.rulings.adjacent_cm, gun.range), *(gun.range * share for share in RANGE_BANDS)}
        bands: list[Band] = []
        for start, end in pairwise([0.0, *sorted(ends)]):
            odds = self.at(end).odds()
            joined = bands and bands[-1].odds == odds
            bands.append(Band(bands.pop().start if joined else start, end, odds))
        return bands

    def against(self, wound: int | None, toughness: int | None) -> "Matchup":
        """The target at other tiers; None leaves one as it is."""
        wound = wound or self.target.max_wound
        toughness = self.target.toughness if toughness is None else toughness
        return replace(self, target=replace(self.target, max_wound=wound, wound=wound, toughness=toughness))

    def by_tier(self, wounds: Sequence[int], toughnesses: Sequence[int]) -> list[list[Wounds | Refusal]]:
        """A row for each wound and a column for each toughness that the target might have instead."""
        return [[self.against(wound, toughness).odds() for toughness in toughnesses] for wound in wounds]


def matchups(
    rulings: Rulings, attackers: Sequence[Fighter], targets: Sequence[Fighter], conditions: Conditions
) -> Iterator[Matchup]:
    """Every attack of every carried weapon, against every target on the other side."""
    for attacker in attackers:
        for index, weapon in enumerate(attacker.weapons):
            for kind in () if weapon.unarmed else attacks_with(weapon):
                for target in targets:
                    if target.side != attacker.side:
                        yield Matchup(rulings, attacker, index, kind, target, conditions)
