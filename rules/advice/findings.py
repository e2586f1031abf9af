"""A cycle as the advice sees it, and the merging of many cases into one remark."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple, Protocol, Self

from rules.advice.calls import called_in
from rules.advice.swings import Swing, swings_of
from rules.core.codes import Effect, Layout, Side, Tactic
from rules.core.state import Arm, Battle, Fighter, Rules, is_doll
from rules.core.weapons import is_gun
from rules.maps.ground import place_list
from rules.muster import muster, rules_of
from rules.odds.opening import one_of_each
from rules.plan.plans import FIGHT_SIZES, Cycle, Fight, Scenario
from rules.plan.problems import Path, Problem
from rules.plan.references import names
from rules.plan.underway import is_over

MOST_NAMED = 4


class FightFigures(Protocol):
    @property
    def runs(self) -> int: ...
    @property
    def win(self) -> float: ...
    @property
    def wounds_taken(self) -> float: ...


class CycleFigures(Protocol):
    """As much of a forecast as the advice needs."""

    @property
    def small(self) -> FightFigures: ...
    @property
    def large(self) -> FightFigures | None: ...


class Entrant(NamedTuple):
    """A doll, or the first copy of a group of enemies or allies, in one fight."""

    battle: Battle
    fighter: Fighter
    fight_path: Path
    foes: Sequence[Fighter] = ()  # one of each kind
    party: Sequence[str] = ()  # every doll's name, the absent too
    swings: Mapping[int, Swing] = {}
    called: Container[str] = ()
    cycle: Cycle = Cycle()

    @property
    def path(self) -> Path:
        """Where the file holds it."""
        if is_doll(self.fighter):
            return ("party", self.party.index(self.name) if self.party else self.fighter.id)
        return (*self.fight_path, place_list(self.fighter), self.fighter.group)

    @property
    def first_round(self) -> int:
        """The earliest in which it can be there. A call may bring it in at any time."""
        return 1 if self.fighter.on_call or self.name in self.called else self.fighter.arrives

    @property
    def at_best(self) -> Fighter:
        """With all the help that abilities can give it."""
        return self.swings[self.fighter.id].best if self.swings else self.fighter

    @property
    def weak_foes(self) -> Sequence[Fighter]:
        """With all the harm that abilities can do to their figures."""
        return [self.swings[foe.id].worst for foe in self.foes] if self.swings else self.foes

    @property
    def copies(self) -> list[Fighter]:
        """Only a map gives copies places that differ much."""
        one = self.fighter
        if is_doll(one) or self.battle.set_up.layout != Layout.MAP:
            return [one]
        return [other for other in self.battle.fighters if (other.side, other.group) == (one.side, one.group)]

    @property
    def is_meant_to_attack(self) -> bool:
        """Not if it is unarmed, and an ally or one who fights by its abilities."""
        is_able = any(ability.effect != Effect.NOTE for ability in self.fighter.abilities)
        return len(self.fighter.weapons) > 1 or not (self.fighter.is_ally or is_able)

    @property
    def name(self) -> str:
        return self.fighter.sheet

    @property
    def guns(self) -> list[Arm]:
        return [weapon for weapon in self.fighter.weapons if is_gun(weapon)]

    @property
    def blades(self) -> list[Arm]:
        """Its melee weapons; its bare hands if it has no weapon at all."""
        *carried, hands = self.fighter.weapons
        return [weapon for weapon in carried if not is_gun(weapon)] if carried else [hands]

    @property
    def lives_by_melee(self) -> bool:
        return not self.guns or (self.fighter.tactic == Tactic.RUSH and bool(self.blades))

    def holding(self, weapons: Iterable[Arm]) -> str:
        """Such as: Hauler (Claw)."""
        names = ", ".join(dict.fromkeys(weapon.name for weapon in weapons if weapon.name))
        return f"{self.name} ({names})" if names else self.name


@dataclass(frozen=True, slots=True)
class Plan:
    """The mustered fights of a cycle that have enemies. With none, the party on its own."""

    path: Path
    rules: Rules
    battles: dict[Path, Battle]
    entrants: list[Entrant]
    forecast: CycleFigures | None
    abilities: Sequence[str] = ()  # their names, as the file lists them

    @classmethod
    def of(cls, scenario: Scenario, index: int | None = None, forecast: CycleFigures | None = None) -> Self:
        path: Path = () if index is None else ("cycles", index)
        cycle = Cycle() if index is None else scenario.cycles[index]
        fights = {size: cycle.fight(size) for size in FIGHT_SIZES if not is_over(cycle, size)}
        party = names(scenario, "party")
        scenario = scenario.attending(cycle)
        battles: dict[Path, Battle] = {
            (*path, size): muster(scenario, fight) for size, fight in fights.items() if fight.enemies
        }
        entrants = []
        for place, battle in (battles or {path: muster(scenario, Fight())}).items():
            kinds = one_of_each(battle)
            foes = {side: [other for other in kinds if other.side != side] for side in Side}
            shared = party, swings_of(battle, kinds), called_in(battle), cycle
            entrants += [Entrant(battle, each, place, foes[each.side], *shared) for each in kinds]
        return cls(
            path, rules_of(scenario.rulings), battles, entrants, forecast, names(scenario, "abilities")
        )

    def side(self, side: Side) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.fighter.side == side]


class Case(NamedTuple):
    """One fighter whom a point touches: where to mend it, who it is, and against whom."""

    path: Path
    who: str
    against: Sequence[str] = ()


def remark(plan: Plan, code: str, cases: Sequence[Case], **values: object) -> Problem | None:
    """One problem for all the cases, at the place that they share. `{fighters}` lists them."""
    if not cases:
        return None
    against: dict[str, list[str]] = {}
    for case in cases:
        against.setdefault(case.who, []).extend(case.against)
    named = (f"{who} → {listed(whom)}" if whom else who for who, whom in against.items())
    steps = zip(*(case.path for case in cases), strict=False)
    shared = tuple(step[0] for step in takewhile(lambda step: len(set(step)) == 1, steps))
    if len(shared) > len(plan.path) and shared[-1] in ("enemies", "allies"):
        shared = shared[:-1]
    fighters = listed(named, "; " if any(against.values()) else ", ")
    return Problem(f"advice.{code}", shared or plan.path, {"fighters": fighters, **values})


def fight_term(path: Path) -> dict[str, str]:
    """The value that names a fight within a remark, since the Plan shows advice with no place before it."""
    return {"fight_term": f"advice.fight.{path[-1]}"}


def listed(names: Iterable[str], between: str = ", ") -> str:
    """Each name once. A long list ends in how many more there are: … (+3)."""
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - MOST_NAMED
    return between.join(distinct[:MOST_NAMED]) + (f" … (+{more})" if more > 0 else "")
