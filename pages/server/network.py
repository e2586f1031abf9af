"""This machine's addresses and ports. Everything is read locally; nothing is asked of the network."""

import errno
import re
import socket
from ipaddress import ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
USUAL_PORTS = range(8501, 8601)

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
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        # Windows answers "access denied" for the ports that it has reserved.
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            return False
        raise
    return True
