"""A scenario's stored fights, read for `rules.campaign.sequel`."""

from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from rules.campaign.sequel import Outline, Played, Slot, carry_party, cycle_now, leading_to, outline
from rules.core.state import Battle, Fighter, is_doll
from rules.muster import muster
from rules.plan.plans import Cycle, Fight
from rules.referee.state import copy_fighter
from scenarios.storage.database import Damaged, StaleWrite, StorageError
from scenarios.storage.journal import Journal, Listed, Mark, Origin
from scenarios.storage.library import Library, Stored

# Years of weekly play. Each fight is parsed once, and little of it is kept.
_REMEMBERED = 512
# All that carries over. A doll who only lacks a fallen friend's aura is at full strength.
_strength = attrgetter("status", "wound", "medical_slots", "evasion_slots")


class Mustered(NamedTuple):
    """A fight as it would start now."""

    battle: Battle
    worn: tuple[tuple[Fighter, Fighter], ...] = ()  # each doll below full strength, and the same at full
    after: Listed | None = None  # the last fight that the party came through
    lost: Listed | None = None  # the last one that should count, but whose record is damaged


class Story:
    def __init__(self, library: Library, journal: Journal) -> None:
        self._library, self._journal = library, journal
        self._outline = lru_cache(maxsize=_REMEMBERED)(self._read_outline)
        self._party = lru_cache(maxsize=_REMEMBERED)(self._read_party)

    def slot_of(self, origin: Origin, now: Stored) -> Slot | None:
        """Cycles may have been added, moved or deleted since the fight started."""
        if origin.cycle is None or origin.size is None:
            return None
        cycles = self._outline(now.id, now.revision)
        then = self._outline(origin.scenario, origin.scenario_revision)
        return Slot(cycle_now(origin.cycle, then or cycles, cycles), origin.size)

    def played(self, now: Stored) -> dict[Played, Listed]:
        listed = self._journal.fights(now.id)
        return {Played(one.mark.id, self.slot_of(one.origin, now), one.phase): one for one in listed}

    def mustered(self, now: Stored, slot: Slot | None, fresh: bool, after: int | None) -> Mustered:
        scenario = now.scenario
        if slot and not 0 <= slot.cycle < len(scenario.cycles):
            raise StaleWrite
        cycle = scenario.cycles[slot.cycle] if slot else Cycle()
        battle = muster(scenario.attending(cycle), cycle.fight(slot.size) if slot else Fight())
        if fresh:
            return Mustered(battle)
        fights = self.played(now)
        earlier = leading_to(fights, slot, after)
        parties = {one.id: self._party(fights[one].mark, fights[one].started) for one in earlier}
        whole = [copy_fighter(doll) for doll in filter(is_doll, battle.fighters)]
        carry_party(battle, slot, earlier, parties.get, cycle.absent)
        return Mustered(
            battle,
            worn=tuple(
                (battle.fighters[doll.id], doll)
                for doll in whole
                if _strength(battle.fighters[doll.id]) != _strength(doll)
            ),
            after=next((fights[one] for one in reversed(earlier) if parties[one.id]), None),
            lost=next((fights[one] for one in reversed(earlier) if not parties[one.id]), None),
        )

    def _read_outline(self, scenario: int, revision: int) -> tuple[Outline, ...]:
        try:
            return outline(self._library.load(scenario, revision).scenario.cycles)
        except StorageError:
            return ()

    def _read_party(self, mark: Mark, _started: float) -> Battle | None:
        """None if it is damaged. The time is in the cache's key: a restored backup may use a mark again."""
        try:
            battle = self._journal.load(mark.id).state.battle
        except Damaged:
            return None
        return Battle(battle.rules, battle.set_up, list(filter(is_doll, battle.fighters)), [])
