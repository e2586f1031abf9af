"""Who gets in, against a real locked server."""

import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from pages.server.access import PUBLIC_PAGES
from pages.ui.shell import PAGES
from tests.browser.chromium import download, frames_to, settle, visit
from tests.browser.server import COMMAND, Server
from tests.samples import sample

SECRET = "Sleeper under the ice"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
# Runs the app with every outgoing connection and name look-up reported, and stopped before it is made.
WATCHED = f"""
import runpy, sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        if "127.0.0.1" not in repr(arguments[:1] if "get" in event else arguments[1:]):
            print("OUTGOING", event, arguments, file=sys.stderr, flush=True)
            raise OSError("stopped by the test")

sys.addaudithook(watch)
runpy.run_path({COMMAND[1]!r}, run_name="__main__")
"""


@pytest.fixture(scope="module")
def locked(simulator, tmp_path_factory):
    folder = tmp_path_factory.mktemp("locked") / "나의 겨울 자료"
    server = Server(folder, "--lan", "--host", "127.0.0.1", command=(sys.executable, "-c", WATCHED))
    server.store(sample("reference").but(title=SECRET, notes=SECRET))
    with server:
        yield server
    assert "OUTGOING" not in server.output


def cookie(server):
    return server.get(f"/?{urlsplit(server.gm_link).query}").headers["set-cookie"]


def test_a_gm_page_is_like_no_page_even_as_the_first_request(locked):
    hidden = [f"/{name}" for name in PAGES if name not in PUBLIC_PAGES]
    answers = {(each.status, each.body) for each in map(locked.get, [*hidden, "/nonsense"])}
    assert [status for status, _ in answers] == [404]
    assert [locked.get(f"/{name}").status for name in PUBLIC_PAGES] == [200, 200]


def test_the_terminal_shows_the_players_address_and_its_qr_code(locked):
    assert f"{locked.url}/players" in locked.output
    assert "█" in locked.output


def test_only_the_right_key_earns_the_cookie(locked):
    assert "HttpOnly" in cookie(locked)
    assert locked.get("/roster", Cookie=cookie(locked).partition(";")[0]).status == 200
    assert locked.get("/roster", Cookie=cookie(locked).partition("=")[0] + "=wrong").status == 404
    for key in ("", "wrong", "%EB%88%88"):
        assert "everwinter_gm" not in locked.get(f"/?key={key}").headers.get("set-cookie", "")


def test_foreign_hosts_and_origins_are_refused(locked):
    assert locked.get("/_stcore/stream", **UPGRADE).status == 101
    for headers in ({"Host": "other.example"}, {"Host": "x@localhost"}, {"Origin": "http://other.example"}):
        assert locked.get("/players", **headers).status == 403
        assert locked.get("/_stcore/stream", **UPGRADE, **headers).status == 403


def test_the_gm_sees_everything_and_players_cannot_fetch_the_gms_files(locked, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    visit(page, locked.gm_link)
    assert "key" not in page.url
    file = download(page, "Download")
    assert SECRET in file.path().read_text(encoding="utf-8")
    for path in (urlsplit(file.url).path, "/_stcore/metrics"):
        assert locked.get(path, Cookie=cookie(locked).partition(";")[0]).status == 200
        assert locked.get(path).status == 404
    assert locked.get("/_stcore/upload_file/a/b", "PUT").status == 404
    page.get_by_role("button", name="Players", exact=True).click()
    expect(page.get_by_alt_text("QR code of the address")).to_be_visible()
    assert [url for url in asked if not url.startswith((locked.url, "data:", "blob:"))] == []


def test_a_players_session_has_no_gm_pages_and_hears_no_secret(locked, page):
    frames = frames_to(page)
    visit(page, f"{locked.url}/rulebook")
    expect(page.get_by_text("Rules in force")).to_be_visible()
    # The browser's Back button asks the open session for a page, with no request for the gate to see.
    page.evaluate("history.pushState({}, '', '/roster'); dispatchEvent(new PopStateEvent('popstate'))")
    expect(page.get_by_text("Welcome to the table")).to_be_visible()
    settle(page)
    heard = b"".join(frames)
    assert b"Rules in force" in heard
    assert [word for word in (SECRET, "Warden", "Roster") if word.encode() in heard] == []
