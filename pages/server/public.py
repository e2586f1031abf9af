"""The address at which a reverse proxy or a tunnel offers the app. It is only read, never looked up."""

import re
from dataclasses import dataclass
from ipaddress import IPv6Address
from urllib.parse import urlsplit

from pages.server import network
from scenarios.cli.terminal import BAD_CALL, Stop

_USUAL_PORTS = {"http": 80, "https": 443}
_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*")


@dataclass(frozen=True, slots=True)
class Public:
    """Spelt as a browser sends it: in lower case and ASCII, and with no `port` if that is the usual one."""

    scheme: str
    name: str
    port: int | None = None

    @property
    def is_secure(self) -> bool:
        return self.scheme == "https"

    @property
    def host(self) -> str:
        name = f"[{self.name}]" if ":" in self.name else self.name
        return f"{name}:{self.port}" if self.port else name

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}"


def read(url: str) -> Public:
    """Raises `Stop` with what is wrong."""
    if not url.strip().lower().startswith(("http://", "https://")):
        raise Stop(BAD_CALL, "launch.public.no_scheme", url=url)
    try:
        parts = urlsplit(url.strip())
        port, name = parts.port, _in_ascii(parts.hostname or "")
    except ValueError as error:
        raise Stop(BAD_CALL, "launch.public.bad_host", url=url) from error
    if port == 0 or network.is_wildcard(name):
        raise Stop(BAD_CALL, "launch.public.bad_host", url=url)
    public = Public(parts.scheme, name, None if port == _USUAL_PORTS[parts.scheme] else port)
    if parts.path.strip("/"):
        raise Stop(BAD_CALL, "launch.public.path", path=parts.path, site=public.origin)
    if parts.query or parts.fragment or "@" in parts.netloc:
        raise Stop(BAD_CALL, "launch.public.extra", site=public.origin)
    return public


def _in_ascii(name: str) -> str:
    if ":" in name and "%" not in name:
        return IPv6Address(name).compressed
    name = name.removesuffix(".").encode("idna").decode().lower()
    if not _NAME.fullmatch(name):
        raise ValueError(name)
    return name
