"""The abilities and conditions that the players know of, and what those add to a roll."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace

from rules.core.ability_records import LASTING, NOT_BORNE, Condition, HeldAbility
from rules.core.codes import NOBODY, UNSET, Event, Roll, Side
from rules.core.conditions import is_meant_for
from rules.core.state import Fighter, is_in_play
from rules.muster.abilities import as_written
from rules.odds.sums import OWN_BOOSTS, TARGET_BOOSTS
from rules.plan.abilities import Ability, Modifiers
from rules.referee.entries import Entry, in_force
from rules.referee.knowledge import is_secret_condition
from rules.referee.public_log import is_witnessed
from rules.referee.state import State, party_sees

SOMEONE = "?"  # stands for the enemy that a call names


@dataclass(frozen=True, slots=True)
class Known:
    """An ability, without the GM's notes."""

    ability: Ability
    uses_left: int | None  # None with no limit, and on an enemy, who may have used it unseen


@dataclass(frozen=True, slots=True)
class Borne:
    """A condition or a standing effect."""

    name: str
    modifiers: Modifiers
    turns: int | None  # still to begin under it; None if it does not run out


def known_abilities(fighter: Fighter) -> tuple[Known, ...]:
    def known(held: HeldAbility) -> Known:
        is_counted = fighter.side == Side.PARTY and held.uses != UNSET
        ability = as_written(replace(held, notes="", enemy=held.enemy and SOMEONE))
        return Known(ability, max(held.uses - held.used, 0) if is_counted else None)

    return tuple(known(held) for held in fighter.abilities if not held.secret)


class Bearings:
    """Who is known to bear what. A condition is known with its cause: a known ability of someone in view."""

    def __init__(self, state: State, log: Iterable[Entry]) -> None:
        self._battle = battle = state.battle
        self._causes = [
            (carrier, held)
            for carrier in battle.fighters
            for held in carrier.abilities
            if held.condition != UNSET and not held.secret and party_sees(state, carrier)
        ]
        self._put_on: dict[tuple[int, int], list[Entry]] = {}  # by bearer and condition, while it lasts
        for entry in in_force(log) if battle.conditions else ():
            if entry.what is Event.CONDITION_ON:
                self._put_on.setdefault((entry.who, int(entry.amount)), []).append(entry)
            elif entry.what is Event.CONDITION_OFF:
                self._put_on.pop((entry.who, int(entry.amount)), None)

    def of(self, bearer: Fighter) -> tuple[Borne, ...]:
        """By name: the battle lists them as their carriers were mustered, seen or not."""
        found = (
            Borne(
                one.name, Modifiers.model_construct(**asdict(one.boosts)), None if turns == LASTING else turns
            )
            for one, turns in self._known(bearer)
        )
        return tuple(sorted(found, key=lambda borne: (borne.name, repr(borne))))

    def added_to(self, roll: Roll, who: int, whom: int) -> int:
        """As far as the players can work it out."""
        return sum(
            sign * getattr(condition.boosts, boosts[roll])
            for boosts, id, sign in ((OWN_BOOSTS, who, 1), (TARGET_BOOSTS, whom, -1))
            if roll in boosts and id != NOBODY
            for condition, _ in self._known(self._battle.fighters[id])
        )

    def _known(self, bearer: Fighter) -> Iterator[tuple[Condition, int]]:
        for index, turns in enumerate(bearer.bears if is_in_play(bearer) else ()):
            if turns != NOT_BORNE and self._is_known(bearer, index):
                yield self._battle.conditions[index], turns

    def _is_known(self, bearer: Fighter, index: int) -> bool:
        causes = [(carrier, held) for carrier, held in self._causes if held.condition == index]
        if self._battle.conditions[index].standing:
            return any(held.holds and is_meant_for(carrier, held, bearer) for carrier, held in causes)
        return any(
            is_witnessed(entry)
            or any(carrier.id == entry.whom for carrier, _ in causes)
            or (entry.whom == NOBODY and not is_secret_condition(self._battle, index))
            for entry in self._put_on.get((bearer.id, index), ())
        )
