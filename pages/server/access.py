"""Who gets in. A locked app shows the GM's pages only to a browser that holds this launch's key.

There are two guards. The `gate` stands before every HTTP request and WebSocket; `is_gm` and `is_invited`
decide which pages a session has, because a session can ask for any page without making another request.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st

from pages.server import network
from pages.server.public import Public
from pages.ui import session
from scenarios.storage.database import StorageError
from scenarios.storage.links import PLAYERS, Links

PUBLIC_PAGES = ("players", "rulebook")
SEATS = "/seat/"
# Marks the GM's link that goes round the proxy. See `gate._is_encrypted`.
DIRECT = "direct"


@dataclass(frozen=True, slots=True)
class Access:
    """Where the app listens. With no `key` it is unlocked, and serves this machine alone.

    With a `public` address it is online: always locked, and the players need a link too.
    """

    host: str = network.LOOPBACK
    port: int = network.USUAL_PORTS[0]
    key: str | None = None
    public: Public | None = None

    # Browsers share cookies between ports, and two copies of the app have two keys.
    @property
    def cookie(self) -> str:
        return f"everwinter_gm_{self.port}"

    @property
    def players_cookie(self) -> str:
        return f"everwinter_players_{self.port}"

    @property
    def own_site(self) -> str:
        """Where this machine finds the app."""
        return network.url(network.LOOPBACK if network.is_wildcard(self.host) else self.host, self.port)

    def is_key(self, offered: str | None) -> bool:
        return self.key is not None and secrets.compare_digest((offered or "").encode(), self.key.encode())

    def admits(self, cookies: Mapping[str, str]) -> bool:
        return self.key is None or self.is_key(cookies.get(self.cookie))

    def invites(self, cookies: Mapping[str, str]) -> bool:
        """To the `PUBLIC_PAGES`."""
        return not self.public or self.admits(cookies) or is_players_link(cookies.get(self.players_cookie))

    def answers_to(self, name: str) -> bool:
        """This machine's own. Any other is how a web page would reach the app by pointing its domain here."""
        if network.is_loopback(name) or name == self.host.lower():
            return True
        return self.key is not None and name in network.own_names()

    def gm_url(self, site: str | None = None) -> str:
        """Opens the GM's pages, on this machine unless given one of the `sites`."""
        if not self.key:
            return site or self.own_site
        mark = f"&{DIRECT}=1" if not site and self.public and self.public.is_secure else ""
        return f"{site or self.own_site}/?key={self.key}{mark}"

    def sites(self) -> list[str]:
        """Where other devices find the app, the likeliest first. Empty if this machine is on no network."""
        if self.public:
            return [self.public.origin]
        hosts = network.lan_addresses() if network.is_wildcard(self.host) else [self.host]
        return [network.url(host, self.port) for host in hosts]

    def outside(self, path: str) -> str:
        """The link to hand out for a path. If nobody else can reach the app, it opens on this machine."""
        return next(iter(self.sites()), self.own_site) + path

    def players_urls(self) -> list[str]:
        """One for each of the `sites`. Online, none while the link is withdrawn. Raises `StorageError`."""
        if not self.public:
            return [f"{site}/players" for site in self.sites()]
        token = links().issue(PLAYERS)
        return [self.outside(f"/players?link={token}")] if token else []


# Replaced once, at launch.
current = Access()


def links() -> Links:
    return Links(session.database())


def is_players_link(token: str | None) -> bool:
    try:
        return bool(token) and links().holder(token) == PLAYERS
    except StorageError:
        return False


def is_gm() -> bool:
    """Whether the viewer may see the GM's pages."""
    return current.admits(st.context.cookies)


def is_invited() -> bool:
    """Whether the viewer may see anything. Online, that ends when the players' link is withdrawn."""
    return not current.public or current.invites(st.context.cookies)
