"""The addresses of pictures. A name always means the same bytes, so a browser fetches each once."""

from collections.abc import Callable
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from pages.server import switchboard
from pages.ui import session
from pages.ui.players import feed
from rules.referee.player_view import PlayerView
from rules.seats.messages import Pick
from scenarios.playing.likenesses import PLAYERS_ADDRESS, SEAT_ADDRESS, addresses_in
from scenarios.reading.bad_file import BadFile
from scenarios.reading.pictures import MEDIA_TYPE
from scenarios.storage.database import StorageError
from scenarios.storage.links import Seat

_KEPT = {"Cache-Control": "private, max-age=31536000, immutable", "X-Content-Type-Options": "nosniff"}


async def answer(find: Callable[[], bytes | None]) -> Response:
    """A picture that may not be seen gets the same answer as one that is not there."""
    with suppress(StorageError, BadFile):
        if data := await run_in_threadpool(find):
            return Response(data, headers=_KEPT, media_type=MEDIA_TYPE)
    return Response(status_code=404, headers={"Cache-Control": "no-store"})


def for_gm(name: str) -> bytes | None:
    return session.gallery().read(name)


def for_players(name: str) -> bytes | None:
    """Only one that their screen shows now, also in the GM's own browser."""
    view = feed.newest()
    is_shown = isinstance(view, PlayerView) and PLAYERS_ADDRESS + name in addresses_in(view)
    return session.gallery().read(name) if is_shown else None


def for_seat(seat: Seat, name: str) -> bytes | None:
    sight = switchboard.sight(seat, Pick())
    return session.gallery().read(name) if sight and SEAT_ADDRESS + name in sight.pictures() else None
