"""Who gets in. A locked app shows the GM's pages only to a browser that holds this launch's key.

There are two guards. `Gate` stands before every HTTP request and WebSocket; `is_gm` decides which pages a
session has, because a session can ask for any page without making another request.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from pages.ui import network
from scenarios.text.catalogue import LANGUAGES, say

PUBLIC_PAGES = ("players", "rulebook")

# All that a browser needs to show a public page. Downloads, uploads and metrics are not among it.
_PUBLIC_PATHS = {
    "",
    *PUBLIC_PAGES,
    "favicon.png",
    "manifest.json",
    "_stcore/health",
    "_stcore/host-config",
    "_stcore/stream",
}
_PUBLIC_FOLDERS = ("static/", "_stcore/bidi-components/")


@dataclass(frozen=True, slots=True)
class Access:
    """Where the app listens. With no `key` it is unlocked, and serves this machine alone."""

    host: str = network.LOOPBACK
    port: int = network.USUAL_PORTS[0]
    key: str | None = None

    @property
    def cookie(self) -> str:
        # Browsers share cookies between ports, and two copies of the app have two keys.
        return f"everwinter_gm_{self.port}"

    def is_key(self, offered: str | None) -> bool:
        return self.key is not None and secrets.compare_digest((offered or "").encode(), self.key.encode())

    def admits(self, cookies: Mapping[str, str]) -> bool:
        return self.key is None or self.is_key(cookies.get(self.cookie))

    def answers_to(self, name: str) -> bool:
        """Any other name is how a web page would reach the app by pointing its own domain here."""
        if network.is_loopback(name) or name == self.host.lower():
            return True
        return self.key is not None and name in network.own_names()

    def gm_url(self, site: str | None = None) -> str:
        """Opens the GM's pages, on this machine unless given one of the `sites`."""
        site = site or network.url(
            network.LOOPBACK if network.is_wildcard(self.host) else self.host, self.port
        )
        return f"{site}/?key={self.key}" if self.key else site

    def sites(self) -> list[str]:
        """Where other devices find the app, the likeliest first. Empty if this machine is on no network."""
        hosts = network.lan_addresses() if network.is_wildcard(self.host) else [self.host]
        return [network.url(host, self.port) for host in hosts]


# Replaced once, at launch.
current = Access()


def is_gm() -> bool:
    """Whether the viewer may see the GM's pages."""
    return current.admits(st.context.cookies)


class Gate:
    """ASGI middleware: refuses foreign hosts and origins, trades the key for a cookie, hides the rest."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        answer = _own_answer(request)
        if answer is not None:
            await (answer if scope["type"] == "http" else WebSocketClose(1008))(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_safety_headers(request.headers["host"]))
            await send(message)

        await self._app(scope, receive, send_guarded)


def _own_answer(request: HTTPConnection) -> Response | None:
    """None lets the request through to Streamlit."""
    if _is_foreign(request):
        return _refusal(403, "launch.foreign")
    path = request.scope["path"].removeprefix("/").removesuffix("/")
    if not path and current.key and current.is_key(request.query_params.get("key")):
        # Redirected, so that the key does not stay in the address bar for the table to read.
        language = request.query_params.get("lang")
        response = RedirectResponse(f"/?lang={language}" if language in LANGUAGES else "/", 303)
        response.set_cookie(current.cookie, current.key, max_age=7 * 24 * 3600, httponly=True, samesite="lax")
        return response
    is_public = path in _PUBLIC_PATHS or (path.startswith(_PUBLIC_FOLDERS) and ".." not in path)
    if (is_public and request.scope.get("method", "GET") in ("GET", "HEAD")) or current.admits(
        request.cookies
    ):
        return None
    return _refusal(404, "launch.not_found")


def _is_foreign(request: HTTPConnection) -> bool:
    host = request.headers.get("host", "")
    try:
        address = urlsplit(f"//{host}")
        name, _ = address.hostname, address.port  # reading the port checks it
    except ValueError:
        return True
    if not name or address.netloc != host or "@" in host or not current.answers_to(name.rstrip(".")):
        return True
    # An unlocked app that someone started on an outside address, with `streamlit run`, stays shut.
    if current.key is None and not network.is_loopback(request.scope["server"][0]):
        return True
    # Left to Streamlit, an unknown origin would set off a look-up of this machine's public address.
    return request.headers.get("origin", f"http://{host}") != f"http://{host}"


def _refusal(status: int, key: str) -> Response:
    return PlainTextResponse("\n\n".join(say(language, key) for language in LANGUAGES), status)


def _safety_headers(host: str) -> dict[str, str]:
    """The browser itself then refuses to load anything from elsewhere, or to be framed by another site."""
    sources = f"'self' ws://{host} data: blob: 'unsafe-inline' 'unsafe-eval'"
    return {
        "Content-Security-Policy": f"default-src {sources}; frame-ancestors 'self'",
        "Referrer-Policy": "same-origin",
    }
