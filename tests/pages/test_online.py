"""`--public-url`, and the gate with stand-ins behind it. No socket is opened."""

import asyncio
from types import SimpleNamespace

import pytest
from starlette.datastructures import Headers
from starlette.responses import Response

from app import serve
from pages.server import access, network, public
from pages.server.access import Access
from pages.server.gate import Gate
from pages.server.launch import announce, plan_access
from scenarios.cli import call
from scenarios.cli.terminal import Stop, Terminal
from scenarios.storage.links import PLAYERS, Seat

SITE = "https://table.test:8443"
OWN = "127.0.0.1:8501"
# As a proxy may pass it on: whole, without its port, or replaced.
HOSTS = ["table.test:8443", "table.test", OWN, "localhost:8501"]
GM = "everwinter_gm_8501=key"


@pytest.fixture(autouse=True)
def _online(monkeypatch):
    monkeypatch.setattr(access, "current", Access("127.0.0.1", 8501, "key", public.read(SITE)))


def ask(address, host=HOSTS[0], kind="http", **headers):
    """`reached` is the app behind the gate that got the request, with the `Host` that it saw."""
    got = SimpleNamespace(reached=None, host=None, status=None, headers=None)

    def behind(name):
        async def app(scope, receive, send):
            got.reached, got.host = name, Headers(scope=scope)["host"]
            await Response(headers={"set-cookie": "theirs=1"})({**scope, "type": "http"}, receive, send)

        return app

    async def send(message):
        if message["type"] == "http.response.start":
            got.status, got.headers = message["status"], Headers(raw=message["headers"])

    path, _, query = address.partition("?")
    raw = Headers({"host": host, **{name.replace("_", "-"): text for name, text in headers.items()}}).raw
    scope = {
        "type": kind,
        "path": path,
        "query_string": query.encode(),
        "headers": raw,
        "server": ("127.0.0.1", 8501),
    }
    asyncio.run(Gate(behind("streamlit"), behind("seats"))(scope, None, send))
    return got


def players_cookie():
    return ask(access.current.players_urls()[0].removeprefix(SITE)).headers["set-cookie"].partition(";")[0]


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        (" HTTPS://Table.Test:443/ ", "https://table.test"),
        ("http://table.test.:443", "http://table.test:443"),
        ("https://한국.test", "https://xn--3e0b707e.test"),
        ("https://[0:0::1]:8443", "https://[::1]:8443"),
    ],
)
def test_the_address_is_spelt_as_a_browser_will_send_it(given, origin):
    assert public.read(given).origin == origin


@pytest.mark.parametrize(
    ("given", "said"),
    [
        *(
            (url, "must begin with https://")
            for url in ("", "table.test", "table.test:80", "ftp://table.test")
        ),
        *(
            (f"https://{host}", "needs a host's name")
            for host in ("", "a b", "a;b", "a..b", "*.test", "a:0", "a:99999", "a:x", "[::1", "0.0.0.0")
        ),
        ("https://table.test/winter", "cannot have a path (/winter)"),
        *(
            (f"https://{rest}", "Use https://a.test")
            for rest in ("me:pw@a.test", "a.test/?key=1", "a.test#top")
        ),
    ],
)
def test_a_bad_address_is_a_message(given, said, capsys):
    assert call(["--public-url", given, "--no-browser", "--lang", "en"], serve) == 2
    assert said in capsys.readouterr().err


def test_a_serve_written_for_the_first_release_is_still_called():
    calls = []
    assert call(["--lan"], lambda port, folder, browser, lan, host: calls.append(lan)) == 0
    assert calls == [True]


def test_online_is_locked_on_loopback_and_never_moves_to_another_port(monkeypatch):
    monkeypatch.setattr(network, "is_free", lambda _, port: port != 8501)
    planned = plan_access(9000, False, None, SITE)
    assert (planned.host, planned.admits({}), planned.sites()) == ("127.0.0.1", False, [SITE])
    with pytest.raises(Stop, match="port_taken"):
        plan_access(None, False, None, SITE)


def test_the_terminal_gives_the_links_and_revives_no_withdrawn_one(capsys):
    announce(Terminal("en"), access.current)
    said = capsys.readouterr().err
    assert f"{SITE}/players?link={access.links().token(PLAYERS)}\n" in said
    assert f"{SITE}/?key=key\n" in said
    assert f"http://{OWN}/?key=key" in said
    assert "plain HTTP" not in said
    access.links().withdraw(PLAYERS)
    announce(Terminal("en"), Access(key="key", public=public.read("http://table.test")))
    said = capsys.readouterr().err
    assert ("link=" in said, "is withdrawn" in said, "plain HTTP" in said) == (False, True, True)


@pytest.mark.parametrize("host", HOSTS)
def test_without_a_link_no_page_opens_wherever_the_request_claims_to_be_from(host):
    claims = {"x_forwarded_for": "127.0.0.1", "x_forwarded_host": OWN, "cookie": "everwinter_direct=1"}
    paths = ("/", "/players", "/players?link=wrong", "/rulebook", "/roster", "/media/a")
    assert [ask(path, host, **claims).status for path in paths] == [403, 403, 403, 403, 404, 404]
    assert ask("/_stcore/stream", host, "websocket", origin=SITE, **claims).reached is None


@pytest.mark.parametrize("host", HOSTS)
def test_the_players_link_opens_their_pages_until_it_is_renewed(host):
    cookie = players_cookie()
    assert [ask(path, host, cookie=cookie).status for path in ("/players", "/rulebook", "/roster")] == [
        200,
        200,
        404,
    ]
    assert ask("/_stcore/stream", host, "websocket", origin=SITE, cookie=cookie).host == "table.test:8443"
    access.links().renew(PLAYERS)
    assert ask("/players", host, cookie=cookie).status == 403
    assert ask("/_stcore/stream", host, "websocket", origin=SITE, cookie=cookie).reached is None
    assert ask("/players", host, cookie=players_cookie()).status == 200


@pytest.mark.parametrize("host", HOSTS)
def test_every_cookie_is_secure_and_the_socket_is_allowed(host):
    for address in ("/?key=key", access.current.players_urls()[0].removeprefix(SITE), "/seat/a", "/roster"):
        headers = ask(address, host, cookie=GM).headers
        assert headers["set-cookie"].endswith("; Secure")
        assert " wss://table.test:8443 " in headers["content-security-policy"]


def test_only_the_gms_direct_link_on_this_machine_earns_cookies_for_plain_http():
    link = access.current.gm_url().removeprefix(f"http://{OWN}")
    cookies = ask(link, OWN).headers.getlist("set-cookie")
    later = ask("/roster", OWN, cookie="; ".join(cookie.partition(";")[0] for cookie in cookies))
    assert later.reached == "streamlit"
    assert "Secure" not in "".join([*cookies, later.headers["set-cookie"]])
    assert "Secure" in ask(link).headers["set-cookie"]


@pytest.mark.parametrize("path", ["/roster", "/seat/a"])
@pytest.mark.parametrize("kind", ["http", "websocket"])
def test_other_hosts_and_origins_are_refused_even_with_the_key(path, kind):
    assert ask(path, kind=kind, origin=SITE, cookie=GM).reached
    for host in ("other.test", "a.table.test:8443", "me@table.test", ""):
        assert ask(path, host, kind, cookie=GM, x_forwarded_host=HOSTS[0]).reached is None
    for origin in ("https://other.test", "http://table.test:8443", "https://table.test", "null", ""):
        assert [host for host in HOSTS if ask(path, host, kind, origin=origin, cookie=GM).reached] == []


def test_a_seats_link_opens_nothing_of_streamlits():
    token = access.links().issue(Seat(1, 1, 1))
    cookie = f"everwinter_gm_8501={token}; everwinter_players_8501={token}"
    for address in (f"/?key={token}", f"/players?link={token}", "/roster", "/_stcore/stream", "/seats"):
        assert ask(address, cookie=cookie).status in (403, 404)
    assert {ask(path).reached for path in (f"/seat/{token}", "/seat/../roster", "/seat/_stcore/stream")} == {
        "seats"
    }
