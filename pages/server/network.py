"""This machine's addresses and ports. Everything is read locally; nothing is asked of the network."""

import errno
import re
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
USUAL_PORTS = range(8501, 8601)
# Windows and macOS let one server have `0.0.0.0:8501` while another has `127.0.0.1:8501`.
SHARES_PORTS = sys.platform != "linux"

# Adapters of containers, virtual machines and tunnels, which a phone at the table cannot reach.
_VIRTUAL = re.compile(r"docker|^br-|veth|virtual|virbr|vmnet|vbox|hyper-v|^u?tun|^tap|^wg|vpn", re.IGNORECASE)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def is_wildcard(host: str) -> bool:
    return host in (EVERY_ADDRESS, "::")


def lan_addresses() -> list[str]:
    """The IPv4 addresses that others might reach, the likeliest first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_loopback(ip.ip) and not ip_address(ip.ip).is_link_local
    ]
    return list(dict.fromkeys(address for *_, address in sorted(found)))


def own_names() -> set[str]:
    """Everything that this machine may be called on its own network, in lower case."""
    name = socket.gethostname().lower()
    addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return {
        name,
        f"{name.partition('.')[0]}.local",
        *(ip if isinstance(ip, str) else ip[0] for ip in addresses),
    }


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_free(host: str, port: int) -> bool:
    """Raises `OSError` if `host` is not an address of this machine."""
    if not _can_bind(host, port):
        return False
    for rival in _rivals(host) if SHARES_PORTS else ():
        with suppress(OSError):  # an adapter that is down
            if not _can_bind(rival, port):
                return False
    return True


def _rivals(host: str) -> list[str]:
    """The other addresses on which a server would be sent our visitors, or lose its own to us."""
    if not is_wildcard(host):
        return ["::" if ":" in host else EVERY_ADDRESS]
    return [LOOPBACK, *lan_addresses(), *([EVERY_ADDRESS, "::1"] if ":" in host else [])]


def _can_bind(host: str, port: int) -> bool:
    """It never listens, or the firewall would ask."""
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
        if sys.platform != "win32":  # there it would allow a port that is in use
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError as error:
            # Windows answers "access denied" for the ports that it has reserved.
            if error.errno in (errno.EADDRINUSE, errno.EACCES):
                return False
            raise
    return True
