"""The addresses of pictures. A name always means the same bytes, so a browser fetches each once."""

from collections.abc import Callable
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from pages.ui import session
from scenarios.reading.pictures import MEDIA_TYPE
from scenarios.storage.database import StorageError

_KEPT = {"Cache-Control": "private, max-age=31536000, immutable", "X-Content-Type-Options": "nosniff"}


async def answer(find: Callable[[], bytes | None]) -> Response:
    """A picture that may not be seen gets the same answer as one that is not there."""
    with suppress(StorageError):
        if data := await run_in_threadpool(find):
            return Response(data, headers=_KEPT, media_type=MEDIA_TYPE)
    return Response(status_code=404, headers={"Cache-Control": "no-store"})


def for_gm(name: str) -> bytes | None:
    picture = session.library().pictures.get(name)
    return picture.data if picture else None
