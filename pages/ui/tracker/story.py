"""The open scenario's fights so far, read for `rules.campaign.sequel`."""

from functools import lru_cache

from pages.ui import session
from pages.ui.tracker.fight import journal
from rules.campaign.sequel import Outline, Played, Slot, cycle_now, outline
from rules.core.state import Battle, is_doll
from scenarios.storage.database import Damaged, StorageError
from scenarios.storage.journal import Journal, Listed, Mark, Origin
from scenarios.storage.library import Library, Stored

# Years of weekly play. Each fight is parsed once, and little of it is kept.
_REMEMBERED = 512


def slot_of(origin: Origin, now: Stored) -> Slot | None:
    """Cycles may have been added, moved or deleted since the fight started."""
    if origin.cycle is None or origin.size is None:
        return None
    cycles = _outline(session.library(), now.id, now.revision)
    then = _outline(session.library(), origin.scenario, origin.scenario_revision)
    return Slot(cycle_now(origin.cycle, then or cycles, cycles), origin.size)


def played(fights: list[Listed], now: Stored) -> list[Played]:
    return [Played(one.mark.id, slot_of(one.origin, now), one.phase) for one in fights]


def party_of(fight: Listed) -> Battle | None:
    """None if the record is damaged."""
    return _party(journal(), fight.mark, fight.started)


@lru_cache(maxsize=_REMEMBERED)
def _outline(library: Library, scenario: int, revision: int) -> tuple[Outline, ...]:
    try:
        return outline(library.load(scenario, revision).scenario.cycles)
    except StorageError:
        return ()


@lru_cache(maxsize=_REMEMBERED)
def _party(fights: Journal, mark: Mark, _started: float) -> Battle | None:
    """The time is in the cache's key because a restored backup may use the same mark again."""
    try:
        battle = fights.load(mark.id).state.battle
    except Damaged:
        return None
    return Battle(battle.rules, battle.set_up, [one for one in battle.fighters if is_doll(one)], [])
