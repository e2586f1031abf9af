"""Starts the server: checks what could go wrong, locks it if others can reach it, and says where it is."""

import io
import logging
import os
import secrets
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import click
import segno
import streamlit as st
from starlette.middleware import Middleware
from streamlit.web import cli

from pages.server import access, gate, loop, network, public, seats
from pages.server.access import Access
from pages.server.running import Note, Running
from pages.ui import session
from scenarios import log
from scenarios.cli.language import system_language, take_language
from scenarios.cli.terminal import FAILED, Stop, Terminal
from scenarios.forecasts import compiling
from scenarios.storage import automatic, whereabouts
from scenarios.storage.database import FOLDER_VARIABLE, DamagedFile, Database, StorageError, data_folder

# What `serve` wants done once the server listens. Streamlit builds the app itself, so it cannot be passed.
_when_listening: list[Callable[[], None]] = []
_log = logging.getLogger(__name__)


def serve(
    script: Path,
    port: int | None,
    data_dir: Path | None,
    open_browser: bool,
    lan: bool,
    host: str | None,
    public_url: str | None,
) -> None:
    """Returns when interrupted, or at once if the app is running already.

    Raises `Stop` if the address or the data folder will not do.
    """
    terminal = Terminal(take_language(sys.argv[1:], system_language())[0])
    if data_dir:
        os.environ[FOLDER_VARIABLE] = str(data_dir.expanduser().absolute())
    elif not os.environ.get(FOLDER_VARIABLE):
        whereabouts.leave_the_store()
        for file in whereabouts.left_in_the_store():
            terminal.tell("launch.left_in_store", path=file)
    log.start()
    with Running(data_folder()) as running:
        found = running.claim()
        if found and port in (None, found.port):  # another port is a wish for a second copy
            _check_options(found, lan, host, public_url)
            _rejoin(terminal, running, found, open_browser)
        else:
            access.current = plan_access(port, lan, host, public_url)
            _run(script, terminal, running, open_browser)


def _check_options(found: Note, lan: bool, host: str | None, public_url: str | None) -> None:
    """A launch that asks for nothing takes the app as it is."""
    if (
        ((lan or host) and found.host != _listens_on(lan, host))
        or (lan and not found.is_locked)
        or (public_url is not None and found.public_url != public.read(public_url).origin)
    ):
        raise Stop(FAILED, "launch.other_options", url=found.url)


def _rejoin(terminal: Terminal, running: Running, found: Note, open_browser: bool) -> None:
    terminal.tell("launch.already", url=found.url)
    if not found.is_locked:
        if open_browser:
            webbrowser.open(found.url)
    elif not open_browser:
        terminal.tell("launch.link_is_there")
    elif not running.knock():
        raise Stop(FAILED, "launch.link_is_there")


def _run(script: Path, terminal: Terminal, running: Running, open_browser: bool) -> None:
    granted = access.current

    def show() -> None:
        # On a thread, because some browsers keep the call waiting until they close.
        threading.Thread(target=webbrowser.open, args=(granted.gm_url(),), daemon=True).start()

    online = granted.public.origin if granted.public else None
    note = Note(granted.host, granted.port, granted.own_site, granted.key is not None, online)
    _when_listening.extend([partial(announce, terminal, granted), partial(running.publish, note, show)])
    try:
        Database(data_folder()).close()
    except DamagedFile as error:  # the GM's pages offer a restore
        _log.exception("The library cannot be opened")
        _when_listening.append(partial(terminal.tell, "launch.damaged", **error.values))
    except StorageError as error:
        _when_listening.clear()
        raise Stop(FAILED, error.code, **error.values) from error
    else:
        _when_listening.append(threading.Thread(target=back_up, args=(terminal,), daemon=True).start)
    if open_browser:
        _when_listening.append(show)
    if sys.platform == "win32":
        loop.use()
    options = [f"--server.address={granted.host}", f"--server.port={granted.port}"]
    with suppress(click.Abort):
        cli.main(["run", str(script), *options], standalone_mode=False)


def plan_access(port: int | None, lan: bool, host: str | None, public_url: str | None = None) -> Access:
    """With no port given, the first free one of the usual. Whatever others can reach is locked."""
    online = None if public_url is None else public.read(public_url)
    if online:
        # The proxy points at one port, and what has taken that may be an unlocked copy of the app.
        port = port or network.USUAL_PORTS[0]
    host = _listens_on(lan, host)
    ports = [port] if port else network.USUAL_PORTS
    try:
        free = next((each for each in ports if network.is_free(host, each)), None)
    except (OSError, TypeError) as error:  # a TypeError is a name that cannot be encoded
        raise Stop(FAILED, "launch.bad_host", host=host) from error
    if free is None:
        raise Stop(FAILED, "launch.port_taken", port=ports[0])
    locked = online or lan or not network.is_loopback(host)
    return Access(host, free, secrets.token_urlsafe(24) if locked else None, online)


def _listens_on(lan: bool, host: str | None) -> str:
    return (host or "").strip("[]") or (network.EVERY_ADDRESS if lan else network.LOOPBACK)


def announce(terminal: Terminal, granted: Access) -> None:
    if granted.key is None:
        terminal.tell("launch.running", url=granted.gm_url())
    else:
        if granted.public:
            terminal.tell("launch.online", url=granted.public.origin, own=granted.own_site)
            if not granted.public.is_secure:
                terminal.tell("launch.unencrypted")
        with suppress(StorageError):  # a damaged library is told of next
            _announce_players(terminal, granted)
        terminal.tell("launch.gm", url=granted.gm_url())
        if granted.public:
            terminal.tell("launch.gm_online", url=granted.gm_url(granted.public.origin))
    terminal.tell("launch.keep_open", folder=data_folder())


def _announce_players(terminal: Terminal, granted: Access) -> None:
    urls = granted.players_urls()
    for url in urls[:1]:
        terminal.tell("launch.players", url=url)
        _draw_qr_code(url)
    for url in urls[1:]:
        terminal.tell("launch.players_also", url=url)
    if not urls:
        terminal.tell("launch.withdrawn" if granted.public else "launch.no_network")


def back_up(terminal: Terminal) -> None:
    """The automatic backup. It says nothing unless it fails."""
    try:
        automatic.take(session.database())
    except StorageError as error:
        _log.exception("No automatic backup was taken")
        terminal.tell("launch.no_backup", reason=terminal.say(error.code, **error.values))


def _draw_qr_code(url: str) -> None:
    """In half blocks, or in coloured spaces on a console that has none."""
    drawing = io.StringIO()
    code = segno.make_qr(url)
    code.terminal(drawing, compact=True, border=2)
    try:
        drawing.getvalue().encode(sys.stderr.encoding)
    except UnicodeEncodeError:
        if sys.stderr.isatty():
            code.terminal(sys.stderr, border=2)
    else:
        print(drawing.getvalue(), file=sys.stderr)


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    log.start()
    compiling.start()
    for task in _when_listening:
        task()
    yield


MIDDLEWARE = [Middleware(gate.Gate, seats=seats.APP)]
