"""Tells each seat when what it is shown has changed, and the GM's page who is there and when one has played.

A seat hears nothing of a step that leaves its view as it was: the timing would give a hidden turn away.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache

from starlette.concurrency import run_in_threadpool

from pages.ui import session
from rules.seats.messages import Pick
from scenarios.playing.seats import Seats, Sight
from scenarios.storage.database import StorageError
from scenarios.storage.links import Seat

POLL_SECONDS = 0.1
# Seats redraw no sooner than this after the GM's step, so that the GM's own click is drawn first.
GM_FIRST_SECONDS = 0.15
MOST_LINES = 4  # to one seat: a phone that slept leaves a dead one behind
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Line:
    """An open socket: a seat's or, with no `seat`, the GM's."""

    seat: Seat | None = None
    token: str = ""
    news: asyncio.Event = field(default_factory=asyncio.Event)
    shown: object = None
    is_cut: bool = False

    def cut(self) -> None:
        self.is_cut = True
        self.news.set()


def sight(seat: Seat, pick: Pick) -> Sight | None:
    """Made once for the switchboard and for the page that it alerts. Raises `StorageError`."""
    seats = session.seats()
    return _sight(seats, session.database().version(), seat in seats.waiting(), seat, pick)


@lru_cache(maxsize=32)
def _sight(seats: Seats, _version: object, _is_waiting: bool, seat: Seat, pick: Pick) -> Sight | None:
    return seats.sight(seat, pick)


class Switchboard:
    """`plays` and `present` may be read from any thread. The rest belongs to the server's event loop."""

    def __init__(self) -> None:
        self.plays = 0  # how often a seat has changed the table
        self._lines: tuple[Line, ...] = ()
        self._watching: asyncio.Task[None] | None = None
        self._woken = asyncio.Event()

    def present(self) -> frozenset[Seat]:
        return frozenset(line.seat for line in self._lines if line.seat)

    @contextmanager
    def connected(self, line: Line) -> Iterator[None]:
        for old in [one for one in self._lines if line.seat and one.seat == line.seat][: 1 - MOST_LINES]:
            old.cut()
        self._lines += (line,)
        self._wake()
        try:
            yield
        finally:
            self._lines = tuple(one for one in self._lines if one is not line)
            self._tell_gm()

    def played(self) -> None:
        self.plays += 1
        self._wake()

    def _tell_gm(self) -> None:
        for line in self._lines:
            if line.seat is None:
                line.news.set()

    def _wake(self) -> None:
        self._tell_gm()
        if self._watching is None or self._watching.done():
            self._woken = asyncio.Event()
            self._watching = asyncio.create_task(self._watch())
        self._woken.set()

    async def _watch(self) -> None:
        seen: object = None
        while self._lines or session.seats().waiting():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), POLL_SECONDS)
            version = await run_in_threadpool(_version)
            if version == seen and not self._woken.is_set():
                continue
            if not self._woken.is_set() and not session.seats().waiting():
                await asyncio.sleep(GM_FIRST_SECONDS)
            self._woken.clear()
            try:
                seen = await self._look_again()
            except Exception:  # the seats must outlive a fight that cannot be shown
                _log.exception("The seats could not follow the table")
                seen = version

    async def _look_again(self) -> object:
        version = await run_in_threadpool(_version)
        if await run_in_threadpool(_catch_up):
            self.played()
        for line in self._lines:
            if line.seat:
                is_linked, shown = await run_in_threadpool(_look, line.token)
                if not is_linked:
                    line.cut()
                elif shown != line.shown:
                    line.shown = shown
                    line.news.set()
        return version


def _version() -> object:
    with suppress(StorageError):
        return session.database().version()
    return None


def _catch_up() -> bool:
    with suppress(StorageError):
        return session.seats().catch_up()
    return False


def _look(token: str) -> tuple[bool, Sight | None]:
    """Whether the link still holds, and what it shows."""
    with suppress(StorageError):
        seat = session.seats().links.seat(token)
        return seat is not None, seat and sight(seat, Pick())
    return True, None


current = Switchboard()
