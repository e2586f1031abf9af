"""The server's event loop on Windows.

The default one there stops listening for good when a phone drops a connection that was not yet accepted
(python/cpython issue 93821).
"""

import asyncio
import errno
import selectors
import time
from collections.abc import Collection
from typing import Any

from streamlit.web.server.starlette import starlette_server

# Windows' `select` raises on more, which would end the loop.
MOST_SOCKETS = 512
_NAP_SECONDS = 0.005


class _Selector(selectors.SelectSelector):
    def _select(self, reads: Collection[int], writes: Collection[int], _: Any, timeout: float | None) -> Any:
        select = super()._select  # type: ignore[misc]
        if max(len(reads), len(writes)) <= MOST_SOCKETS:
            return select(reads, writes, [], timeout)
        reads, writes = list(reads), list(writes)
        readable, writable = [], []
        for at in range(0, max(len(reads), len(writes)), MOST_SOCKETS):
            ready = select(reads[at : at + MOST_SOCKETS], writes[at : at + MOST_SOCKETS], [], 0)
            readable += ready[0]
            writable += ready[1]
        if not readable and not writable and timeout != 0:
            time.sleep(_NAP_SECONDS)
        return readable, writable, []


def new() -> asyncio.AbstractEventLoop:
    loop = asyncio.SelectorEventLoop(_Selector())
    loop.set_exception_handler(_report)
    return loop


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A visitor who has gone is no reason for a traceback in the GM's window."""
    error = context.get("exception")
    if not isinstance(error, OSError) or error.errno not in (errno.ENOTCONN, errno.ECONNRESET):
        loop.default_exception_handler(context)


def use() -> None:
    """Streamlit has no option for it."""
    usual = starlette_server._get_uvicorn_config_kwargs
    starlette_server._get_uvicorn_config_kwargs = lambda: {**usual(), "loop": f"{__name__}:new"}
