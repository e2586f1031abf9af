"""Who can fetch which picture, through the gate. No socket is opened."""

import asyncio
import re
from types import SimpleNamespace

import pytest
from starlette.datastructures import Headers

from pages.server import access, public, seats
from pages.server.access import Access
from pages.server.gate import Gate
from pages.ui import session
from pages.ui.players import feed
from pages.ui.players.panels import panels
from rules.plan.references import rename
from rules.referee import commands as do
from scenarios.editing.paths import with_value
from scenarios.handouts.emblems import likeness
from scenarios.handouts.map_svg import board_svg
from scenarios.playing import Slot
from scenarios.playing.likenesses import PLAYERS_ADDRESS
from scenarios.storage.links import PLAYERS, Seat
from tests.pictures import colour_at, plain
from tests.rules.play import cast, doll, enemy

COLOURS = {
    "hana": "red",
    "drone": "blue",
    "sniper": "yellow",
    "titan": "cyan",
    "reserve": "magenta",
    "map": "lime",
    "other map": "white",
}
MODES = {
    "local": Access(),
    "lan": Access(key="key"),
    "online": Access(key="key", public=public.read("https://table.test")),
}


def get(address, cookie=""):
    got = SimpleNamespace(body=b"")

    async def send(message):
        if message["type"] == "http.response.start":
            got.status, got.headers = message["status"], Headers(raw=message["headers"])
        got.body += message.get("body", b"")

    path, _, query = address.partition("?")
    headers = Headers({"host": f"127.0.0.1:{access.current.port}", "cookie": cookie}).raw
    scope = {
        "type": "http",
        "method": "GET",
        "path": path,
        "query_string": query.encode(),
        "headers": headers,
    }
    asyncio.run(Gate(None, seats.APP)({**scope, "server": ("127.0.0.1", 0)}, None, send))
    return got


class Table:
    """The sniper is hidden, the titan is labelled, and the reserve waits."""

    def __init__(self, zones=()):
        self.fights, library = session.fights(), session.library()
        self.names = names = {what: library.pictures.add(plain(colour)) for what, colour in COLOURS.items()}
        scenario = cast(
            hana=doll(portrait=names["hana"]),
            **{name: enemy(portrait=names[name]) for name in ("drone", "sniper", "titan", "reserve")},
            groups={"titan": {"label": "shape"}, "reserve": {"on_call": True}},
            map={"image": names["map"], "zones": zones},
            spot_difficulty=20,
        )
        self.id = library.add(
            with_value(scenario, ("cycles", 0, "small", "map"), {"image": names["other map"]})
        )
        self.fight = self.fights.start(self.id, Slot(0, "large"), seed=1)
        self.do(do.SetDice(typed=()), do.SetHidden(who=2, hidden=True), do.Proceed(to_turns=True))
        campaigns = self.fights.campaigns
        seat = Seat(self.id, campaigns.mark(self.id).group, campaigns.load(self.id).identities.party[0])
        self.seat = f"/seat/{access.links().issue(seat)}"
        self.cookie = f"{access.current.players_cookie}={access.links().issue(PLAYERS)}"

    def do(self, *commands):
        for command in commands:
            self.fight = self.fights.play(self.fight.mark, command)

    def fetched(self, folder, cookie=""):
        return {what for what, name in self.names.items() if get(folder + name, cookie).status == 200}

    def public(self):
        """What the players' screen can fetch. A seat can fetch the same, and its page names no other."""
        shown, page = self.fetched(PLAYERS_ADDRESS, self.cookie), get(self.seat).body.decode()
        assert self.fetched(f"{self.seat}?picture=") == shown
        assert {what for what, name in self.names.items() if name in page} == shown
        return shown


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    monkeypatch.setattr(seats, "_spend", lambda *_: None)


@pytest.mark.parametrize("mode", MODES)
def test_players_can_fetch_only_what_they_see_now(mode, monkeypatch):
    monkeypatch.setattr(access, "current", MODES[mode])
    table = Table()
    assert table.public() == {"hana", "drone", "map"}
    table.do(do.SetHidden(who=2, hidden=False), do.RevealName(who=3), do.SetHidden(who=1, hidden=True))
    assert table.public() == {"hana", "sniper", "titan", "map"}
    assert bool(table.fetched(PLAYERS_ADDRESS)) == (mode != "online")
    assert bool(table.fetched("/pictures/", table.cookie)) == (mode == "local")
    assert table.fetched("/pictures/", f"{access.current.cookie}=key") == COLOURS.keys()
    assert table.fetched("/seat/wrong?picture=") == set()
    table.fights.journal.close()
    assert (table.fetched(PLAYERS_ADDRESS, table.cookie), table.fetched(f"{table.seat}?picture=")) == (
        set(),
        {"hana"},
    )


def test_a_picture_is_cached_for_good_and_a_refusal_never():
    table = Table()
    for folder in (PLAYERS_ADDRESS, f"{table.seat}?picture="):
        shown, secret, unknown = (get(folder + table.names.get(what, "0")) for what in ("hana", "titan", ""))
        assert "immutable" in shown.headers["cache-control"] and colour_at(shown.body) == (1, 0, 0)
        assert (secret.headers["cache-control"], vars(secret)) == ("no-store", vars(unknown))


def test_a_label_has_an_emblem_of_its_own():
    Table()
    order = panels(feed.newest(), "en").order
    assert likeness(False, "shape") in order and likeness(False, "titan") not in order
    assert "titan" not in repr(feed.newest())


def test_a_new_portrait_reaches_a_running_fight_and_a_renamed_sheet_keeps_its_own():
    table = Table()
    library, names = session.library(), table.names
    library.edit(table.id, lambda now: rename(now, "enemies", "drone", "wasp"))
    library.edit(table.id, lambda now: with_value(now, ("party", 0, "portrait"), names["reserve"]))
    assert table.public() == {"reserve", "drone", "map"}


def test_what_is_covered_is_not_sent():
    table = Table([{"name": "Yard", "x": 45, "y": 0, "width": 100, "height": 100, "covered": True}])
    [address] = re.findall(r'"backdrop" href="(.+?)"', board_svg(feed.newest().board, "en"))
    picture = get(address).body
    assert (colour_at(picture, across=0.2), colour_at(picture, across=0.6)) == ((0, 1, 0), (0, 0, 0))
    assert table.public() == {"hana"}
    table.do(do.Uncover(zone="Yard"))
    assert table.public() == {"hana", "drone", "map"}
