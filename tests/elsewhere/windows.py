"""What goes wrong only on Windows. `.ci/elsewhere` runs it under Wine, with no C++ runtime installed."""

import socket
import struct
from contextlib import ExitStack

import pytest

from pages.server import loop
from rules.forecast import engine
from tests.browser.server import Server


def test_the_simulator_compiles_and_agrees_with_plain_python(compiled, duel, monkeypatch):
    fast = engine.forecast_cycle(duel, 0, runs=200)
    monkeypatch.setattr(engine, "_compiled", None)
    assert engine.forecast_cycle(duel, 0, runs=200) == fast


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("windows") / "나의 자료")
    yield server.start(patience=300)
    server.kill()


def test_dropped_connections_do_not_end_the_server(server):
    for sent in [b"", b"GET /_stcore/health HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"] * 30:
        with socket.create_connection(("127.0.0.1", server.port)) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("hh", 1, 0))
            phone.sendall(sent)
    assert server.get("/_stcore/health").status == 200
    assert "Traceback" not in server.output


def test_nor_do_more_connections_than_one_select_takes(server):
    with ExitStack() as stack:
        for _ in range(loop.MOST_SOCKETS + 20):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert [server.get("/_stcore/health").status for _ in range(3)] == [200] * 3
