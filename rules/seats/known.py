"""A fight as one doll knows it. Every other module here reads this, and never the fight itself."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256

from rules.core.codes import NOBODY, Goal, Status
from rules.core.contact import is_jammed
from rules.core.dice import Check
from rules.core.objectives import has_place
from rules.core.stealth import has_detected
from rules.maps.covering import as_supposed
from rules.maps.lettering import tags
from rules.referee.entries import Entry, Hand, NamedCheck
from rules.referee.naming import public_names
from rules.referee.player_view import PlayerView, known_need, past_hidden_turns, player_view
from rules.referee.public_abilities import Bearings
from rules.referee.state import Ask, State, party_sees


@dataclass(frozen=True)
class KnownFight:
    """Dolls that overlook the same enemies can share one."""

    state: State  # with those veiled
    log: tuple[Entry, ...]
    ids: tuple[int, ...]  # the true id of each id of the view
    view: PlayerView
    salt: str  # tells this fight's tokens from another's

    @cached_property
    def shown(self) -> State:
        """Past any turns of the unseen."""
        return past_hidden_turns(self.state)[0]

    @cached_property
    def supposed(self) -> State:
        """With no unseen fighter, secret place or covered ground: no offer or refusal may rest on one."""
        state = self.shown.copy()
        state.battle = as_supposed(state.battle, state.covers)
        for fighter in state.battle.fighters:
            if not party_sees(self.shown, fighter):
                fighter.status = Status.ABSENT
        if has_place(state.battle.set_up) and self.view.mission and self.view.mission.zone == "":
            state.battle.set_up.goal = Goal.DEFEAT_ALL
        return state

    @cached_property
    def _bearings(self) -> Bearings:
        return Bearings(self.shown, self.log)

    def need(self, check: NamedCheck) -> Check:
        return known_need(self.shown, check, self._bearings)

    def public_id(self, id: int) -> int:
        return self.ids.index(id) if id in self.ids else NOBODY

    def true_id(self, public: int) -> int:
        """NOBODY unless it is in view now."""
        return self.ids[public] if any(seen.token.id == public for seen in self.view.order) else NOBODY

    def is_waiting_openly(self) -> bool:
        """Stopped at a question that the table knows of. Whom an area catches may be a secret."""
        prompt = self.state.prompt
        if self.view.asked or prompt is None:
            return self.view.asked is not None
        is_seen = (
            id == NOBODY or party_sees(self.state, self.state.fighter(id)) for id in (prompt.who, prompt.whom)
        )
        return all(is_seen) and prompt.ask != Ask.CAUGHT and not (prompt.ability and prompt.secret)

    def token(self, doll: int, *question: object) -> str:
        """Names a question by what the seat has seen and sent. A count of steps would tell of hidden ones."""
        sent = sum(entry.who == doll and entry.hand != Hand.GM for entry in self.log)
        return digest(self.salt, self.view.names, self.view.round, self.view.log, sent, question)


def digest(*values: object) -> str:
    return sha256(repr(values).encode()).hexdigest()[:12]


def overlooked(state: State, doll: int) -> frozenset[int]:
    """The enemies that others have detected, and cannot tell this doll of through a jammer (§1-4)."""
    if doll == NOBODY or not is_jammed(state.battle, observer := state.fighter(doll)):
        return frozenset()
    return frozenset(one.id for one in state.battle.fighters if not has_detected(observer, one))


def known_fight(
    state: State, log: Iterable[Entry], unseen: frozenset[int] = frozenset(), salt: str = ""
) -> KnownFight:
    """`log` is the whole fight's. Those in view keep the names that the rest of the table uses."""
    table = public_names(state)
    names = {id: name for id, name in table.items() if id not in unseen}
    if unseen:
        first_seen = [id for id in state.first_seen if id not in unseen]
        state = replace(state, veiled=[*state.veiled, *unseen], first_seen=first_seen)
    lines = tuple(_unwitnessed(entry, unseen) if unseen & {entry.who, entry.whom} else entry for entry in log)
    return KnownFight(
        state, lines, tuple(names), player_view(state, lines, names, tags(table.values())), salt
    )


def _unwitnessed(entry: Entry, unseen: frozenset[int]) -> Entry:
    return replace(
        entry,
        who_seen=entry.who_seen and entry.who not in unseen,
        whom_seen=entry.whom_seen and entry.whom not in unseen,
    )
