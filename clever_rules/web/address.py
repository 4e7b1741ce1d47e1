"""Where the server listens, and the names that it answers to."""

import socket
from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from ..errors import CleverError

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True)
class Address:
    """`own` is for a browser on this machine. `shared` is for other devices, and None if they cannot connect."""

    own: str
    shared: str | None
    names: frozenset[str]

    def admits_host(self, host: str) -> bool:
        """A name that is not ours can be another site's, pointed at this machine to read its answers."""
        try:
            return "@" not in host and urlsplit(f"//{host}").hostname in self.names
        except ValueError:
            return False

    def admits_origin(self, origin: str, host: str) -> bool:
        return origin.lower() in (f"http://{host.lower()}", self.shared)


def address_of(host: str, bound: str, port: int, public: str | None = None) -> Address:
    """The address of a server that was asked to listen on `host`, and whose socket is `bound` to an IP address."""
    names, own, shared = {*_LOOPBACK, host.lower(), bound}, _url(host, port), None
    if ip_address(bound).is_unspecified:
        machine, reachable = socket.gethostname().lower(), list(_network_addresses())
        names = {*_LOOPBACK, machine, f"{machine}.local", *reachable}
        own = _url("::1" if ":" in bound else "127.0.0.1", port)
        shared = _url(reachable[0] if reachable else machine, port)
    elif not ip_address(bound).is_loopback:
        shared = own
    if public is not None:
        shared = _origin(public)
        names.add(urlsplit(shared).hostname or "")
    return Address(own, shared, frozenset(names))


def listening(host: str, port: int) -> socket.socket:
    try:
        is_v6 = ":" in host
        family = socket.AF_INET6 if is_v6 else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=512, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        reason = (getattr(error, "strerror", None) or str(error)).partition(" (")[0].lower()
        raise CleverError(f"cannot listen on {_url(host, port)}: {reason}; try another --port or --host") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it; answers wait 40 ms without
    return listener


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _origin(public: str) -> str:
    try:
        parts = urlsplit(public.lower())
        is_plain = parts.port != 0 and parts.path in ("", "/") and not (parts.query or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and is_plain:
            return f"{parts.scheme}://{parts.netloc.removesuffix(':443' if parts.scheme == 'https' else ':80')}"
    except ValueError:
        pass
    raise CleverError(f"--public takes an address without a path, such as https://dice.example.org, not {public!r}")


def _network_addresses() -> Iterator[str]:
    """This machine's IPv4 addresses, with those of a home network first."""
    found = [ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    yield from sorted(usable, key=lambda address: not address.startswith("192.168."))
