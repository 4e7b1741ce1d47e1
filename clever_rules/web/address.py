"""Where the server listens, and the host names that it answers to."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from ..errors import CleverError
from .adapters import current_adapters, reachable_adapters

_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_BACKLOG = 2048  # connections that may wait to be accepted


class SharedUrl(NamedTuple):
    """A URL for other devices, with the name of its network `adapter` if the server listens on all of them."""

    url: str
    adapter: str = ""


@dataclass(frozen=True)
class Address:
    """A server that was asked to listen on `host`, and whose socket is `bound` to an IP address.

    `public` is the origin of a proxy or a tunnel in front of it. The machine's own addresses are looked up each time,
    since a network can give it new ones.
    """

    host: str
    bound: str
    port: int
    public: str | None

    @property
    def own(self) -> str:
        """The URL for a browser on this machine."""
        if self._is_on_all_adapters:
            return _url("::1" if _is_ipv6(self.bound) else "127.0.0.1", self.port)
        return _url(self.host, self.port)

    @property
    def is_shared(self) -> bool:
        """Whether other devices can connect."""
        return self.public is not None or not ip_address(self.bound).is_loopback

    def shared_urls(self) -> list[SharedUrl]:
        """The URLs for other devices, with the likeliest first. This may run a command of the system."""
        if self.public is not None:
            return [SharedUrl(self.public)]
        if not self.is_shared:
            return []
        if not self._is_on_all_adapters:
            return [SharedUrl(self.own)]
        urls = [SharedUrl(_url(str(address), self.port), name) for name, address in reachable_adapters()]
        return urls or [SharedUrl(_url(socket.gethostname().lower(), self.port))]

    def admits_host(self, host: str) -> bool:
        """Whether a Host header names this server.

        Any other name can be another site's, pointed at this machine so that its pages may read our answers.
        """
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            return False
        if not name or "@" in host:
            return False
        if name in (*_LOOPBACK_NAMES, self.host.lower(), self.bound):
            return True
        if self.public is not None and name == urlsplit(self.public).hostname:
            return True
        return self._is_on_all_adapters and _is_this_machine(name)

    def admits_origin(self, origin: str, host: str) -> bool:
        """Whether an Origin header says that a request comes from this server's own page."""
        return origin.lower() in (f"http://{host.lower()}", self.public)

    @property
    def _is_on_all_adapters(self) -> bool:
        return ip_address(self.bound).is_unspecified


def address_of(host: str, bound: str, port: int, public: str | None = None) -> Address:
    """A server's `Address`, with `public` as the user typed it. Raises `CleverError`."""
    return Address(host, bound, port, None if public is None else _public_origin(public))


def listening(host: str, port: int) -> socket.socket:
    """A socket that listens there. Raises `CleverError`."""
    family = socket.AF_INET6 if _is_ipv6(host) else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        message = f"cannot listen on {_url(host, port)}: {_reason_of(error)}; try another --port or --host"
        raise CleverError(message) from None
    # Connections inherit this option. Without it, each answer waits for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _reason_of(error: Exception) -> str:
    """The system's words for an error, without the address that Python adds to them in brackets."""
    text = getattr(error, "strerror", None) or str(error)
    reason, _, _ = text.partition(" (")
    return reason.lower()


def _is_this_machine(name: str) -> bool:
    """Whether a host name is the machine's own, or is an address that it has now."""
    try:
        address = ip_address(name)
    except ValueError:
        full_name = socket.gethostname().lower()
        short_name, _, _ = full_name.partition(".")
        return name in (full_name, short_name, f"{short_name}.local")
    return any(adapter.address == address for adapter in current_adapters())


def _is_ipv6(host: str) -> bool:
    return ":" in host


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if _is_ipv6(host) else f"http://{host}:{port}"


def _public_origin(public: str) -> str:
    """The value of --public, as a browser writes it in an Origin header. Raises `CleverError`."""
    try:
        url = urlsplit(public.lower())
        if _is_origin(url):
            host_and_port = url.netloc.removesuffix(f":{_DEFAULT_PORTS[url.scheme]}")
            return f"{url.scheme}://{host_and_port}"
    except ValueError:  # from a malformed host or port
        pass
    raise CleverError(f"--public takes an address without a path, such as https://dice.example.org, not {public!r}")


def _is_origin(url: SplitResult) -> bool:
    """Whether a URL is just a scheme, a host and perhaps a port."""
    if url.scheme not in _DEFAULT_PORTS or not url.hostname or url.port == 0:
        return False
    return url.path in ("", "/") and not url.query and not url.username
