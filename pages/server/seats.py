"""The seats' addresses. They are plain pages outside Streamlit, which would cost a session for each phone.

A page asks for its parts when its socket says that they have changed, and posts what its player enters.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from cachetools import LRUCache
from pydantic import TypeAdapter, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from pages.server import access, pictures, switchboard
from pages.server.switchboard import Line
from pages.ui import session
from pages.ui.seat import page
from pages.ui.words import language_of
from rules.seats.messages import Declined, Message, Pick
from scenarios.storage.database import StorageError
from scenarios.storage.links import Seat
from scenarios.text import rolls
from scenarios.text.catalogue import Language, say

MOST_BYTES = 512
# For each seat: so many requests at once, and then so many a second.
MESSAGES, VIEWS, PICTURES = (10, 3.0), (40, 15.0), (250, 15.0)
HEARTBEAT_SECONDS = 8
_POLICY_VIOLATION = 1008
_PRIVATE = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}
_MESSAGE: TypeAdapter[Message] = TypeAdapter(Message)
_allowances: LRUCache[tuple[Seat, tuple[int, float]], tuple[float, float]] = LRUCache(1024)


class _TurnedAway(Exception):
    def __init__(self, status: int, key: str) -> None:
        super().__init__(key)
        self.status, self.key = status, key


def _spend(seat: Seat, limit: tuple[int, float]) -> None:
    (burst, rate), now = limit, time.monotonic()
    left, then = _allowances.get((seat, limit), (burst, now))
    left = min(left + (now - then) * rate, burst)
    _allowances[seat, limit] = (left - 1 if left >= 1 else left), now
    if left < 1:
        raise _TurnedAway(429, "seat.refused.too_fast")


async def _seat(connection: Request | WebSocket, limit: tuple[int, float]) -> Seat:
    seat = await run_in_threadpool(lambda: access.links().seat(connection.path_params["token"]))
    if seat is None:
        raise _TurnedAway(404, "seat.refused.no_link")
    _spend(seat, limit)
    return seat


def _route(path: str, answer: Callable[[Request, Language], Awaitable[Response]], method: str) -> Route:
    async def endpoint(request: Request) -> Response:
        spoken = language_of(
            request.query_params.get("lang") or request.headers.get("accept-language", "")[:2]
        )
        try:
            response = await answer(request, spoken)
        except (_TurnedAway, StorageError) as error:
            # A storage error's own wording names the GM's files.
            away = error if isinstance(error, _TurnedAway) else _TurnedAway(503, "seat.refused.trouble")
            notice = say(spoken, away.key)
            body = {"notice": notice, "parts": page.notice(notice)}
            response = JSONResponse(body, away.status)
            if not path:
                response = HTMLResponse(page.whole(page.notice(notice), spoken), away.status)
        for header, value in _PRIVATE.items():
            response.headers.setdefault(header, value)
        return response

    return Route(f"{access.SEATS}{{token}}{path}", endpoint, methods=[method])


async def _parts(request: Request, spoken: Language) -> page.Parts:
    seat = await _seat(request, VIEWS)
    try:
        pick = Pick.model_validate_json(request.query_params.get("pick", "{}")[:MOST_BYTES])
    except ValidationError:
        pick = Pick()
    return await run_in_threadpool(lambda: page.parts(switchboard.sight(seat, pick), spoken))


async def _page(request: Request, spoken: Language) -> Response:
    if name := request.query_params.get("picture"):
        seat = await _seat(request, PICTURES)
        return await pictures.answer(lambda: pictures.for_seat(seat, name))
    return HTMLResponse(page.whole(await _parts(request, spoken), spoken))


async def _view(request: Request, spoken: Language) -> Response:
    return JSONResponse({"parts": await _parts(request, spoken)})


async def _read(request: Request) -> Message:
    body = b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > MOST_BYTES:
                raise _TurnedAway(413, "seat.refused.too_long")
        return _MESSAGE.validate_json(body)
    except (ValidationError, ClientDisconnect) as error:
        raise _TurnedAway(400, "seat.refused.unreadable") from error


async def _say(request: Request, spoken: Language) -> Response:
    seat = await _seat(request, MESSAGES)
    refused = await run_in_threadpool(session.seats().send, seat, await _read(request))
    if refused is None:
        switchboard.current.played()
        return JSONResponse({})
    words = (
        say(spoken, f"seat.refused.{refused}")
        if isinstance(refused, Declined)
        else rolls.reason(spoken, refused)
    )
    return JSONResponse({"notice": words}, 409)


async def _keep(socket: WebSocket, line: Line, news: Callable[[bool], object]) -> None:
    """The socket only speaks: whatever comes from the other end closes it."""

    async def listen() -> None:
        await socket.receive()
        line.cut()

    await socket.accept()
    listening = asyncio.create_task(listen())
    with switchboard.current.connected(line), suppress(WebSocketDisconnect, RuntimeError, OSError):
        while not line.is_cut:
            is_news = line.news.is_set()
            line.news.clear()
            await socket.send_json(news(is_news))
            with suppress(TimeoutError):
                await asyncio.wait_for(line.news.wait(), HEARTBEAT_SECONDS)
        await socket.close()
    listening.cancel()


async def _seat_socket(socket: WebSocket) -> None:
    try:
        seat = await _seat(socket, VIEWS)
    except (_TurnedAway, StorageError):
        await socket.close(_POLICY_VIOLATION)
        return
    await _keep(socket, Line(seat, socket.path_params["token"]), lambda is_news: {"changed": is_news})


async def _gm_socket(socket: WebSocket) -> None:
    def news(_: bool) -> object:
        board = switchboard.current
        return {"plays": board.plays, "present": [*board.present()], "waiting": [*session.seats().waiting()]}

    if access.current.admits(socket.cookies):
        await _keep(socket, Line(), news)
    else:
        await socket.close(_POLICY_VIOLATION)


APP = Starlette(
    routes=[
        WebSocketRoute(f"{access.SEATS}gm", _gm_socket),
        _route("", _page, "GET"),
        _route("/view", _view, "GET"),
        _route("/say", _say, "POST"),
        WebSocketRoute(f"{access.SEATS}{{token}}/news", _seat_socket),
    ]
)
