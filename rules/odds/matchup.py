"""One attacker, weapon and target in a given situation, apart from any fight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from rules.core.ability_records import Condition, HeldAbility
from rules.core.action_table import is_hostile, uses_gun
from rules.core.attack_rolls import evasion_check, penetration_check
from rules.core.attacks import shot_refusal
from rules.core.codes import NOBODY, Act, Cover, Refusal
from rules.core.conditions import update_standing
from rules.core.dice import Check
from rules.core.hits import may_evade
from rules.core.legality import refusal
from rules.core.state import Action, Battle, Fighter
from rules.core.turns import ready
from rules.core.weapons import RANGE_BANDS, damage, is_gun
from rules.muster import assemble
from rules.odds.branching import apart
from rules.odds.harm import Wounds, attacks_with, hit_checks, times_a_turn, volley_at, wound_odds
from rules.odds.standing import as_it_weakens, in_force, set_off_by_attack, switch_on
from rules.odds.sums import by_name
from rules.plan.abilities import Ability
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
    round: int = 1
    # Abilities whose modifiers count, whether or not they would hold.
    attacker_under: tuple[Ability, ...] = ()
    target_under: tuple[Ability, ...] = ()


class Steps(NamedTuple):
    """The rolls of an attack. The evasion is the target's next one, if it has a slot."""

    hits: list[Check]
    evasion: Check | None
    penetration: Check
    damage: int
    times_a_turn: int


class Influences(NamedTuple):
    """The abilities that bear on an attack."""

    on_attacker: list[Condition]
    on_target: list[Condition]
    later: list[HeldAbility]  # they begin between shots, as the target loses wounds
    left_out: list[HeldAbility]  # the attack may set them off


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
        attacker = replace(
            apart(self.attacker), moved=given.moved, mounted=given.mounted, one_off=given.one_off
        )
        target = replace(
            apart(self.target),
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
        battle.round = given.round
        update_standing(battle)
        switch_on(battle, [attacker], given.attacker_under)
        switch_on(battle, [target], given.target_under)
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
            [by_name(battle, check) for check in hit_checks(battle, attacker, action)],
            by_name(battle, evasion_check(battle, target, attacker, weapon)) if may_evade(target) else None,
            by_name(battle, penetration_check(battle, attacker, weapon, target)),
            damage(attacker, weapon),
            times_a_turn(battle.rules, attacker, self.kind),
        )

    def boosts(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The attacker's and the target's that this attack reads."""
        own, others = (("shot",), ("cover",)) if uses_gun(self.kind) else (("melee",), ())
        evasion = ("evasion",) if may_evade(self.target) else ()
        return (*own, "penetration", "damage", "points"), (*others, *evasion, "toughness")

    def influences(self) -> Influences:
        battle, attacker, action = self.stage()
        target = battle.fighters[action.target]
        on_attacker, on_target = (
            in_force(battle, one, boosts)
            for one, boosts in zip((attacker, target), self.boosts(), strict=True)
        )
        later = []
        if len(hit_checks(battle, attacker, action)) > 1 or self.conditions.whole_turn:
            rolls = volley_at(battle, attacker, action, target)
            for ability, striker, weakened in as_it_weakens(battle, attacker, target):
                before, rolls = rolls, volley_at(battle, striker, action, weakened)
                later += [ability] if rolls != before else []
        return Influences(on_attacker, on_target, later, set_off_by_attack(attacker, target))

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
