"""The links that the GM hands out: one to the players' screen, and one to each doll's seat.

They are kept among the preferences, which outlive a restart and are in no backup. Never log a token.
"""

import secrets
from typing import Annotated, Final, Literal, NamedTuple

from pydantic import Field

from scenarios.storage.database import Database
from scenarios.storage.preferences import Preferences


class Seat(NamedTuple):
    """The ids of a scenario and of a group that plays it, and a doll's identity."""

    scenario: int
    group: int
    doll: int


PLAYERS: Final = "players"
Holder = Seat | Literal["players"]

_NAME = "links.tokens"
_TOKEN_BYTES = 16
# With no token, the link was withdrawn. A short one is damage, and must not let a guess in.
_Stored = list[tuple[Holder, Annotated[str, Field(pattern=r"^[\w-]{22,}$")] | None]]


class Links:
    """A holder has at most one link. If they cannot be read, none opens. Writes raise `SaveFailed`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._preferences = Preferences(database)

    def token(self, holder: Holder) -> str | None:
        """None if it never had a link, or that was withdrawn."""
        return self._all().get(holder)

    def issue(self, holder: Holder) -> str | None:
        """`token`, after making the holder's first link. A withdrawn one stays so until it is renewed."""
        with self._database.transaction():
            known = self._all()
            return known[holder] if holder in known else self.renew(holder)

    def renew(self, holder: Holder) -> str:
        """A new link, which withdraws the one before."""
        token = secrets.token_urlsafe(_TOKEN_BYTES)
        self._set(holder, token)
        return token

    def withdraw(self, holder: Holder) -> None:
        self._set(holder, None)

    def holder(self, offered: str | None) -> Holder | None:
        """Whose link this is. The time taken says nothing about how near a guess came."""
        guess = (offered or "").encode(errors="replace")
        found = [
            holder
            for holder, token in self._all().items()
            if token and secrets.compare_digest(guess, token.encode())
        ]
        return found[0] if found else None

    def seat(self, offered: str | None) -> Seat | None:
        """The seat that a link opens. Its scenario, group or doll may have been deleted since."""
        holder = self.holder(offered)
        return holder if isinstance(holder, Seat) else None

    def seats(self, scenario: int, group: int) -> dict[int, str]:
        """A group's tokens in force, by doll."""
        return {
            holder.doll: token
            for holder, token in self._all().items()
            if token and isinstance(holder, Seat) and (holder.scenario, holder.group) == (scenario, group)
        }

    def any_seat(self) -> bool:
        return any(token and isinstance(holder, Seat) for holder, token in self._all().items())

    def _all(self) -> dict[Holder, str | None]:
        nothing: _Stored = []
        return dict(self._preferences.read(_NAME, _Stored, nothing))

    def _set(self, holder: Holder, token: str | None) -> None:
        with self._database.transaction():
            self._preferences.set(_NAME, list({**self._all(), holder: token}.items()))
