"""The guard before every HTTP request and WebSocket.

It goes by `Host`, `Origin` and what the browser holds. The client's address and forwarded headers prove
nothing: a tunnel arrives from loopback, and anyone can write a header.
"""

from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from pages.server import access, network, pictures
from scenarios.look import assets
from scenarios.playing.likenesses import GM_ADDRESS, PLAYERS_ADDRESS
from scenarios.text.catalogue import LANGUAGES, say

# All that a browser needs to show a public page. Downloads, uploads and metrics are not among it.
_GUESTS_PATHS = {"", *access.PUBLIC_PAGES, "_stcore/stream"}
# These hold nothing of the table's.
_OPEN_PATHS = {"favicon.png", "manifest.json", "_stcore/health", "_stcore/host-config"}
_OPEN_FOLDERS = ("static/", "_stcore/bidi-components/")
_DIRECT_COOKIE = f"everwinter_{access.DIRECT}"
_DAY = 24 * 3600


class Gate:
    """ASGI middleware: refuses foreign hosts and origins, trades links for cookies, hides the rest.

    Whatever is under `access.SEATS` goes to `seats`, path and all, and never to Streamlit. That app checks
    its own links.
    """

    def __init__(self, app: ASGIApp, seats: ASGIApp | None = None) -> None:
        self._app = app
        self._seats = seats

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        if _is_foreign(request):
            await _refusal(request, 403, "launch.foreign")(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                _guard(request, MutableHeaders(scope=message))
            await send(message)

        answer = await self._answer(request)
        await answer(_as_addressed(request), receive, send_guarded)

    async def _answer(self, request: HTTPConnection) -> ASGIApp:
        current = access.current
        if request.scope["path"].startswith(access.SEATS):
            return self._seats or _refusal(request, 404, "launch.not_found")
        if request.scope["type"] == "http" and (art := assets.files().get(request.scope["path"])):
            return Response(art[0], media_type=art[1], headers={"Cache-Control": f"max-age={_DAY}"})
        path = request.scope["path"].removeprefix("/").removesuffix("/")
        if request.scope["type"] == "http" and (welcome := await _trade_link(request, path)):
            return welcome
        name = _picture(request, PLAYERS_ADDRESS)
        is_invited = bool(name) and await run_in_threadpool(current.invites, request.cookies)
        if is_invited:
            return await pictures.answer(lambda: pictures.for_players(name))
        if current.admits(request.cookies):
            if name := _picture(request, GM_ADDRESS):
                return await pictures.answer(lambda: pictures.for_gm(name))
            return self._app
        if request.scope.get("method", "GET") in ("GET", "HEAD"):
            if path in _OPEN_PATHS or (path.startswith(_OPEN_FOLDERS) and ".." not in path):
                return self._app
            if path in _GUESTS_PATHS:
                # On a thread, because the database may be busy.
                invited = not current.public or await run_in_threadpool(current.invites, request.cookies)
                return self._app if invited else _refusal(request, 403, "launch.needs_link")
        return _refusal(request, 404, "launch.not_found")


def _picture(request: HTTPConnection, folder: str) -> str:
    """The name of the one that is asked for from that folder, if any is."""
    path: str = request.scope["path"]
    return (
        path.removeprefix(folder) if request.scope.get("method") == "GET" and path.startswith(folder) else ""
    )


async def _trade_link(request: HTTPConnection, path: str) -> Response | None:
    current, query = access.current, request.query_params
    if not path and current.key and current.is_key(query.get("key")):
        cookies, days = {current.cookie: current.key}, 7
        if access.DIRECT in query:
            cookies[_DIRECT_COOKIE] = "1"
    elif (
        path == "players"
        and current.public
        and await run_in_threadpool(access.is_players_link, query.get("link"))
    ):
        cookies, days = {current.players_cookie: query["link"]}, 365
    else:
        return None
    # Redirected, so that the secret does not stay in the address bar for the table or a stream to read.
    language = query.get("lang")
    response = RedirectResponse(f"/{path}?lang={language}" if language in LANGUAGES else f"/{path}", 303)
    response.headers["Cache-Control"] = "no-store"
    for name, value in cookies.items():
        response.set_cookie(name, value, max_age=days * _DAY, httponly=True, samesite="lax")
    return response


def _origins(host: str) -> set[str]:
    """Those from which a request with this `Host` may come. None, if the app does not answer to it."""
    try:
        address = urlsplit(f"//{host}")
        name, port = (address.hostname or "").rstrip("."), address.port
    except ValueError:
        return set()
    if not name or address.netloc != host or "@" in host:
        return set()
    current, public = access.current, access.current.public
    # A proxy may drop the port, and the public name may be this machine's too.
    if public and name == public.name and not (port == current.port and current.answers_to(name)):
        return {public.origin}
    if not current.answers_to(name):
        return set()
    # Some proxies put this machine's address in place of the public one.
    return {f"http://{host}", public.origin} if public else {f"http://{host}"}


def _is_foreign(request: HTTPConnection) -> bool:
    # An unlocked app that someone started on an outside address, with `streamlit run`, stays shut.
    if access.current.key is None and not network.is_loopback(request.scope["server"][0]):
        return True
    allowed = _origins(request.headers.get("host", ""))
    # Left to Streamlit, an unknown origin would set off a look-up of this machine's public address.
    return not allowed or ("origin" in request.headers and request.headers["origin"] not in allowed)


def _as_addressed(request: HTTPConnection) -> Scope:
    """With the `Host` that the browser sent, whatever a proxy made of it. Streamlit holds it to `Origin`."""
    public = access.current.public
    if not public or request.headers.get("origin") != public.origin:
        return request.scope
    others = [header for header in request.scope["headers"] if header[0] != b"host"]
    return {**request.scope, "headers": [(b"host", public.host.encode()), *others]}


def _is_encrypted(request: HTTPConnection) -> bool:
    """Whether the browser came by the public HTTPS address.

    Where a proxy rewrites `Host`, that looks just like a visit from this machine, whose browser may drop a
    `Secure` cookie. So it is assumed, unless the browser was given the GM's direct link.
    """
    public = access.current.public
    if not public or not public.is_secure:
        return False
    is_direct = access.DIRECT in request.query_params or _DIRECT_COOKIE in request.cookies
    return not is_direct or _origins(request.headers["host"]) == {public.origin}


def _guard(request: HTTPConnection, headers: MutableHeaders) -> None:
    """The browser itself then refuses to load anything from elsewhere, or to be framed by another site."""
    origins = sorted(_origins(request.headers["host"]))
    sockets = " ".join(origin.replace("http", "ws", 1) for origin in origins)
    sources = f"'self' {sockets} data: blob: 'unsafe-inline' 'unsafe-eval'"
    headers["Content-Security-Policy"] = f"default-src {sources}; frame-ancestors 'self'"
    headers["Referrer-Policy"] = "same-origin"
    if _is_encrypted(request):
        cookies = headers.getlist("set-cookie")
        del headers["set-cookie"]
        for cookie in cookies:
            headers.append("set-cookie", cookie if "; secure" in cookie.lower() else f"{cookie}; Secure")


def _refusal(request: HTTPConnection, status: int, key: str) -> ASGIApp:
    if request.scope["type"] != "http":
        return WebSocketClose(1008)
    return PlainTextResponse("\n\n".join(say(language, key) for language in LANGUAGES), status)
