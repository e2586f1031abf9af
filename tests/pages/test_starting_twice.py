"""A second launch on one data folder. The first is a claim and a socket; `installs.py` has two real ones."""

import socket
import threading
import webbrowser
from contextlib import ExitStack

import pytest

from app import serve
from pages.server import access, launch, running
from pages.server.running import Note, Running
from scenarios.cli import call


@pytest.fixture(autouse=True)
def happened(monkeypatch):
    events = []
    monkeypatch.setattr(access, "current", access.current)
    monkeypatch.setattr(running, "_LOOK_SECONDS", 0.005)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr(webbrowser, "open", events.append)
    monkeypatch.setattr(launch, "_run", lambda *_: events.append("a new server"))
    return events


@pytest.fixture
def first(data_dir, happened):
    """Its folder is claimed. Call it when it is to listen."""
    with ExitStack() as stack:
        claim = stack.enter_context(Running(data_dir))
        assert claim.claim() is None
        port = stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]

        def listen(is_locked=False, public_url=None):
            note = Note("127.0.0.1", port, f"http://127.0.0.1:{port}", is_locked, public_url)
            claim.publish(note, lambda: (happened.append("the first opens its link"), listen.answered.set()))
            return note

        listen.claim, listen.answered = claim, threading.Event()
        yield listen


def start(*flags):
    return call(flags, serve)


def test_it_opens_the_running_app(first, happened, capsys):
    note = first()
    assert (start(), start("--port", str(note.port)), start("--no-browser")) == (0, 0, 0)
    assert happened == [note.url] * 2
    assert capsys.readouterr().err == f"Everwinter is already running at {note.url}\n" * 3


def test_it_waits_for_one_that_is_still_starting(first, happened):
    threading.Timer(0.1, first).start()
    assert start() == 0
    assert [event[:17] for event in happened] == ["http://127.0.0.1:"]


def test_a_locked_app_opens_the_browser_itself(first, happened):
    first(is_locked=True, public_url="https://table.test")
    assert start("--no-browser") == 0 and not happened
    assert start("--public-url", "https://table.test/") == 0
    assert first.answered.wait(10)
    assert happened == ["the first opens its link"]


def test_a_locked_app_that_does_not_answer_is_a_message(first, monkeypatch, capsys):
    monkeypatch.setattr(Running, "_answer", lambda *_: None)
    monkeypatch.setattr(running, "ANSWER_SECONDS", 0.02)
    first(is_locked=True)
    assert start() == 1
    assert "GM's link in the window" in capsys.readouterr().err


@pytest.mark.parametrize(
    "flags", ["--lan", "--lan --host 127.0.0.1", "--host 127.0.0.2", "--public-url https://table.test"]
)
def test_options_that_the_running_app_lacks_are_not_passed_over(first, happened, capsys, flags):
    first()
    assert start(*flags.split()) == 1 and not happened
    assert "with other options" in capsys.readouterr().err


def test_another_folder_or_port_is_another_app(first, happened, tmp_path, monkeypatch):
    port = first().port
    monkeypatch.setattr(launch, "plan_access", lambda *_: access.current)
    assert (start("--port", str(port - 1)), start("--data-dir", str(tmp_path / "other"))) == (0, 0)
    assert happened == ["a new server"] * 2


def test_what_a_killed_app_left_is_no_obstacle(first, happened):
    first()
    first.claim._lock.release()  # as the system does, and the port is now another program's
    assert start() == 0
    assert happened == ["a new server"]
