"""The players' seats: what each is shown of whatever is on the table, and its messages played."""

import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from rules.campaign.party import Member, Presence, party_at
from rules.campaign.progress import next_step
from rules.campaign.public_scene import PublicScene
from rules.campaign.sitting import Asked
from rules.core.codes import NOBODY, Refusal
from rules.muster import equip
from rules.referee import NotPlayed
from rules.referee.entries import Entry
from rules.referee.player_view import PlayerView
from rules.referee.state import Phase
from rules.seats.judge import Accepted, judge
from rules.seats.known import KnownFight, known_fight, overlooked
from rules.seats.messages import Declined, Die, Message, Pick
from rules.seats.view import SeatView, Sheet, seat_view, sheet_of
from scenarios.playing.fights import Fights
from scenarios.playing.likenesses import SEAT_ADDRESS, addresses_in
from scenarios.storage.database import Database, StaleWrite
from scenarios.storage.journal import Mark, Saved
from scenarios.storage.links import Links, Seat
from scenarios.storage.preferences import Preferences
from scenarios.storage.records import RecordMark

_TAKE_TURNS = "seats.take_turns"
# The GM's step may land between a message being judged and being stored.
_TRIES = 3


@dataclass(frozen=True, slots=True)
class Sight:
    """All that a seat's page is given."""

    sheet: Sheet
    gear: tuple[str, ...]
    purse: float | None
    presence: Presence
    table: PlayerView | None = None
    fight: SeatView | None = None  # if its doll is in that
    scene: PublicScene | None = None
    scene_die: Asked | None = None
    takes_turns: bool = False
    has_sent: bool = False  # something that is not played yet
    portrait: str = ""  # its address

    def pictures(self) -> set[str]:
        """The addresses that this seat may fetch now."""
        return {self.portrait, *(addresses_in(self.table) if self.table else ())} - {""}


class _Latest(NamedTuple):
    """What the seats share of one revision of a fight."""

    mark: Mark
    log: list[Entry]
    known: dict[frozenset[int], KnownFight]  # by whom a doll overlooks


class Seats:
    """Threads may share it. Whatever raises a `StorageError` changes nothing."""

    def __init__(self, database: Database, fights: Fights) -> None:
        self.links = Links(database)
        self._fights, self._preferences = fights, Preferences(database)
        self._lock = threading.RLock()
        self._early: dict[Seat, Message] = {}
        self._party = lru_cache(maxsize=4)(self._read_party)
        self._latest: _Latest | None = None

    @property
    def takes_turns(self) -> bool:
        """Whether the GM lets players act and move, beside giving their dice and choices."""
        return self._preferences.read(_TAKE_TURNS, bool, False)

    def let_take_turns(self, allowed: bool) -> None:
        self._preferences.set(_TAKE_TURNS, allowed)

    def waiting(self) -> frozenset[Seat]:
        """Those whose message waits for the GM to finish something hidden."""
        return frozenset(self._early.copy())

    def sight(self, seat: Seat, pick: Pick) -> Sight | None:
        """None while the GM has another group or scenario on the table, or the doll is not in the plan."""
        with self._lock:
            if (sight := self._at_rest(seat)) is None:
                return None
            scenes, gallery = self._fights.scenes, self._fights.gallery
            sight = replace(sight, portrait=gallery.address(sight.portrait, SEAT_ADDRESS))
            if scenes.staged(seat.scenario):
                die = scenes.asked(seat.scenario, seat.doll)
                return replace(sight, scene=scenes.public(seat.scenario), scene_die=die)
            if (fight := self._fights.running(seat.scenario)) is None:
                return sight
            known, doll = self._as_known(fight, seat)
            table = gallery.for_players(replace(known.view, asked=None), fight.origin, SEAT_ADDRESS)
            is_past = fight.state.phase == Phase.OVER and not fight.state.pending
            if doll == NOBODY or (is_past and self._fights.campaigns.counts(fight.mark.id)):
                return replace(sight, table=table)
            view = seat_view(known, doll, pick)
            if view.question and view.question.is_distance and not self.takes_turns:
                view = replace(view, question=None)
            return replace(
                sight,
                sheet=view.sheet,
                presence=Presence.HERE,
                table=table,
                fight=view,
                takes_turns=self.takes_turns,
                has_sent=seat in self._early,
            )

    def send(self, seat: Seat, message: Message) -> Declined | Refusal | None:
        """Why not, or None if it is accepted."""
        with self._lock:
            if seat in self._early:
                return Declined.LATE
            for _ in range(_TRIES):
                with suppress(StaleWrite):
                    return self._play(seat, message)
            return Declined.LATE

    def catch_up(self) -> bool:
        """Plays the early messages whose moment has come, and drops those that it has passed by.

        Call it after every change. True if any waits no longer.
        """
        with self._lock:
            early, self._early = self._early, {}
            for seat, message in early.items():
                if self.links.token(seat):
                    self.send(seat, message)
            return self._early != early

    def _play(self, seat: Seat, message: Message) -> Declined | Refusal | None:
        if self._at_rest(seat) is None:
            return Declined.LATE
        if self._fights.scenes.staged(seat.scenario):
            if not isinstance(message, Die):
                return Declined.LATE
            self._fights.scenes.roll_from_seat(seat.scenario, seat.doll, message.token, message.face)
            return None
        if (fight := self._fights.running(seat.scenario)) is None:
            return Declined.LATE
        known, doll = self._as_known(fight, seat)
        if doll == NOBODY:
            return Declined.LATE
        verdict = judge(known, doll, message, takes_turns=self.takes_turns)
        if not isinstance(verdict, Accepted):
            return verdict
        if verdict.is_early:
            self._early[seat] = message
            return None
        try:
            self._fights.play(fight.mark, verdict.command)
        except NotPlayed:  # its reason may be a secret
            return Declined.LATE
        return None

    def _at_rest(self, seat: Seat) -> Sight | None:
        """Its portrait is still a name."""
        library = self._fights.library
        if library.open_id() != seat.scenario:
            return None
        mark = self._fights.campaigns.mark(seat.scenario)
        party = self._party(seat.scenario, library.load(seat.scenario).revision, mark)
        return party.get(seat.doll) if mark.group == seat.group else None

    def _read_party(self, scenario: int, _revision: int, _mark: RecordMark) -> dict[int, Sight]:
        campaign = self._fights.campaigns.load(scenario)
        ahead = next_step(campaign)

        def sight(member: Member) -> Sight:
            has_purse = campaign.plan.funds is not None or member.purse != 0
            sheet = sheet_of(equip(campaign.plan, member.sheet))
            purse = member.purse if has_purse else None
            return Sight(
                sheet, member.sheet.gear, purse, member.presence, portrait=member.sheet.portrait or ""
            )

        return {one.known.id: sight(one) for one in party_at(campaign, ahead and ahead.point).members}

    def _as_known(self, fight: Saved, seat: Seat) -> tuple[KnownFight, int]:
        """With the id of the seat's doll as a fighter, or NOBODY."""
        dolls = self._fights.campaigns.dolls_in(fight.mark.id)
        doll = next((id for id, identity in dolls.items() if identity == seat.doll), NOBODY)
        if self._latest is None or self._latest.mark != fight.mark:
            self._latest = _Latest(fight.mark, self._fights.journal.log(fight), {})
        mark, log, known = self._latest
        if (unseen := overlooked(fight.state, doll)) not in known:
            known[unseen] = known_fight(fight.state, log, unseen, salt=str(mark.id))
        return known[unseen], doll
