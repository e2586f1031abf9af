"""Starting a fight from the open scenario. Call these from a callback, then go to the Tracker page."""

import secrets
from contextlib import suppress
from typing import NamedTuple

import streamlit as st

from pages.ui import session
from pages.ui.tracker import story, titles
from pages.ui.tracker.fight import journal
from pages.ui.words import t
from rules.campaign.sequel import Slot, carry_party, leading_to
from rules.core.state import Battle
from rules.muster import muster
from rules.plan.plans import Fight, FightSize
from rules.referee import begin
from scenarios.storage.database import Damaged, StaleWrite
from scenarios.storage.journal import Listed, Origin
from scenarios.storage.library import Stored

# Set while the viewer looks at the list of fights instead of the running one.
BROWSING = "tracker.browsing"


class Mustered(NamedTuple):
    battle: Battle
    after: Listed | None = None  # the last fight that the party came through
    lost: Listed | None = None  # the last one that should count, but whose record is damaged


def newest() -> Stored:
    """The scenario on screen as it is now: the GM may have tuned the next fight in another tab."""
    return session.library().load(session.stored().id)


def start_planned(cycle_index: int, size: FightSize, *, fresh: bool = False) -> bool:
    """False, with a message, if it failed. See `mustered` for the state of the party."""
    with session.failures_shown():
        start_next(cycle_index, size, fresh=fresh)
        return True
    return False


def start_next(cycle_index: int, size: FightSize, *, fresh: bool = False, after: int | None = None) -> None:
    """Raises a `StorageError` if it fails."""
    opened = newest()
    if cycle_index >= len(opened.scenario.cycles):
        raise StaleWrite
    title = opened.scenario.cycles[cycle_index].fight(size).title
    origin = Origin(opened.id, opened.revision, cycle_index, size, title)
    _start(origin, mustered(opened, Slot(cycle_index, size), fresh=fresh, after=after))


def start_unplanned(*, fresh: bool = False) -> None:
    """The party alone; the GM adds the enemies."""
    with session.failures_shown():
        opened = newest()
        _start(Origin(opened.id, opened.revision), mustered(opened, None, fresh=fresh))


def mustered(opened: Stored, slot: Slot | None, *, fresh: bool = False, after: int | None = None) -> Mustered:
    """Unless `fresh`, the party is as earlier fights left it. `after` is the id of one that must count."""
    scenario = opened.scenario
    battle = muster(scenario, scenario.cycles[slot.cycle].fight(slot.size) if slot else Fight())
    if fresh:
        return Mustered(battle)
    fights = {one.mark.id: one for one in journal().fights(opened.id)}
    earlier = leading_to(story.played(list(fights.values()), opened), slot, after)
    parties = {one.id: story.party_of(fights[one.id]) for one in earlier}
    carry_party(battle, slot, earlier, parties.get)
    read, lost = ([fights[id] for id, party in parties.items() if bool(party) == ok] for ok in (True, False))
    return Mustered(battle, read[-1] if read else None, lost[-1] if lost else None)


def _start(origin: Origin, party: Mustered) -> None:
    """The table's habits go on from the last fight. A second click keeps the untouched fight."""
    state, running = begin(party.battle, secrets.randbits(60)), journal().running()
    st.session_state[BROWSING] = False
    if running is not None:
        with suppress(Damaged):
            last = journal().load(running.id)
            if last.origin == origin and last.cursor == 0 and last.state.battle == state.battle:
                return
            state.typed, state.shows_enemy_wounds = last.state.typed, last.state.shows_enemy_wounds
    journal().start(origin, state)
    if party.lost:
        session.complain(t("tracker.lobby.cannot_carry", title=titles.title_of(party.lost.origin)))
