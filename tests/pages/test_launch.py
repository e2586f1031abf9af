import asyncio
import socket
import subprocess
import sys
import tomllib
from importlib.metadata import version
from types import SimpleNamespace

import ifaddr
import pytest
import uvicorn
from streamlit import config
from streamlit.testing.v1 import AppTest
from streamlit.web.server.starlette import starlette_server

from app import ROOT, serve
from pages.server import access, loop, network
from pages.server.access import Access
from pages.server.launch import back_up, plan_access
from scenarios.cli import call
from scenarios.cli.terminal import Terminal
from scenarios.storage import automatic
from tests.samples import DATA


@pytest.fixture(autouse=True)
def _restore_access(monkeypatch):
    monkeypatch.setattr(access, "current", access.current)


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


@pytest.mark.parametrize(
    ("lan", "host", "listens", "locked"),
    [
        (False, None, "127.0.0.1", False),
        (False, "localhost", "localhost", False),
        (False, "[::1]", "::1", False),
        (True, None, "0.0.0.0", True),
        (True, "127.0.0.1", "127.0.0.1", True),
        (False, "0.0.0.0", "0.0.0.0", True),
        (False, "table.example", "table.example", True),
    ],
)
def test_anything_that_others_can_reach_is_locked(monkeypatch, lan, host, listens, locked):
    monkeypatch.setattr(network, "is_free", lambda *_: True)
    planned = plan_access(None, lan, host)
    assert (planned.host, planned.key is not None) == (listens, locked)


def test_with_no_port_given_a_taken_one_is_passed_over(monkeypatch, taken_port):
    monkeypatch.setattr(network, "USUAL_PORTS", range(taken_port, taken_port + 50))
    assert plan_access(None, False, None).port > taken_port


@pytest.mark.parametrize(("ours", "theirs"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")])
def test_where_two_servers_may_share_a_port_the_other_address_counts(monkeypatch, ours, theirs):
    monkeypatch.setattr(network, "SHARES_PORTS", True)
    monkeypatch.setattr(network, "_can_bind", lambda *address: address != (theirs, 8501))
    assert [network.is_free(ours, port) for port in (8501, 8502)] == [False, True]


def test_a_port_that_is_taken_on_loopback_is_not_free_for_the_lan(taken_port):
    assert not network.is_free("0.0.0.0", taken_port)


def test_windows_is_given_a_loop_that_takes_more_sockets_than_one_select(monkeypatch):
    monkeypatch.setattr(
        starlette_server, "_get_uvicorn_config_kwargs", starlette_server._get_uvicorn_config_kwargs
    )
    monkeypatch.setattr(loop, "MOST_SOCKETS", 2)
    loop.use()
    settings = uvicorn.Config(None, log_config=None, **starlette_server._get_uvicorn_config_kwargs())

    async def echo():
        ends = [[await asyncio.open_connection(sock=end) for end in socket.socketpair()] for _ in range(3)]
        for number, ((_, writer), _) in enumerate(ends):
            writer.write(b"%d" % number)
        heard = [await asyncio.wait_for(reader.read(1), 10) for _, (reader, _) in ends]
        for pair in ends:
            for _, writer in pair:
                writer.close()
        return heard

    assert settings.get_loop_factory() is loop.new
    with asyncio.Runner(loop_factory=loop.new) as runner:
        assert runner.run(echo()) == [b"0", b"1", b"2"]


def test_a_port_in_use_is_a_message(taken_port, capsys):
    assert call(["--port", str(taken_port), "--no-browser", "--lang", "ko"], serve) == 1
    assert f"{taken_port}번 포트" in capsys.readouterr().err


def test_a_data_folder_that_cannot_be_made_is_a_message(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert call(["--data-dir", str(tmp_path / "file" / "자료"), "--no-browser", "--lang", "en"], serve) == 1
    assert "cannot keep its data in" in capsys.readouterr().err


def test_the_automatic_backup_speaks_only_when_it_fails(database, library, duel, capsys):
    library.add(duel)
    back_up(Terminal("en"))
    assert (len(automatic.on_disk(database.folder)), capsys.readouterr().err) == (1, "")
    with database.transaction() as sql:
        sql.execute("UPDATE revisions SET middle = x'00'")
    back_up(Terminal("en"))
    assert f"“{duel.title}” is damaged" in capsys.readouterr().err


def test_the_players_address_is_read_from_the_likeliest_interface(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "VirtualBox Host-Only Adapter": "192.168.56.1",
        "eth0": "169.254.7.7",
        "wlan0": "10.1.2.3",
        "wlan1": ("fe80::1", 0, 3),
    }
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    locked = Access("0.0.0.0", 8501, "key")
    assert locked.sites() == ["http://10.1.2.3:8501", "http://192.168.56.1:8501"]
    assert locked.gm_url() == "http://127.0.0.1:8501/?key=key"
    assert [locked.answers_to(name) for name in ("10.1.2.3", "10.1.2.4")] == [True, False]
    assert not Access().answers_to("10.1.2.3")


def test_an_install_gets_the_streamlit_that_is_tested():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert f"streamlit=={version('streamlit')}" in project["dependencies"]


def test_streamlit_still_has_every_option_that_we_set():
    """Some are hidden, and an unknown one would be ignored."""
    settings = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    ours = {f"{section}.{name}" for section in settings.keys() - {"theme"} for name in settings[section]}
    assert "runner.postScriptGC" in ours
    assert ours <= config.get_config_options().keys()


@pytest.mark.parametrize("gm", [True, False])
def test_only_the_gm_is_shown_the_detail_of_a_failure(monkeypatch, gm):
    def failing_page():
        from pages.ui.shell import show_failure

        show_failure(KeyError("a hidden enemy"))

    monkeypatch.setattr(access, "is_gm", lambda: gm)
    page = AppTest.from_function(failing_page, default_timeout=60).run()
    assert "Something went wrong" in page.error[0].value
    assert ["hidden enemy" in each.message for each in page.exception] == [True] * gm


def test_subcommands_do_not_load_streamlit():
    command = [sys.executable, "-X", "importtime", ROOT / "app.py", "check", DATA / "duel.json"]
    assert b"streamlit" not in subprocess.run(command, capture_output=True, check=True).stderr
