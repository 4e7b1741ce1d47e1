"""This machine's network adapters, and which of them other devices most likely reach. Nothing is sent to learn that."""

import re
import subprocess
import sys
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import NamedTuple

import ifaddr

# What containers, virtual machines and tunnels call their adapters.
_VIRTUAL_NAME = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lxc|lxd|podman|cni|vbox|vmnet|vnic|u?tun|tap|wg|zt|tailscale)|virtual|vmware",
    re.IGNORECASE,
)
_HOME_NETWORK_PREFIX = "192.168."
_ANYWHERE = "0.0.0.0"
_ANYWHERE_IN_HEX = "00000000"
_COMMAND_SECONDS = 3


class Adapter(NamedTuple):
    """An adapter's name, and one of its addresses."""

    name: str
    address: IPv4Address | IPv6Address


def current_adapters() -> list[Adapter]:
    """All addresses that the machine has now."""
    try:
        found = ifaddr.get_adapters()
    except OSError:
        return []
    adapters = []
    for adapter in found:
        for entry in adapter.ips:
            text = entry.ip if isinstance(entry.ip, str) else entry.ip[0]  # ifaddr gives an IPv6 address as a tuple
            adapters.append(Adapter(adapter.nice_name, ip_address(text)))
    return adapters


def reachable_adapters() -> list[Adapter]:
    """Those with an IPv4 address that other devices may reach. The default route's is first, and virtual ones last."""
    default_route = _default_route()

    def rank(adapter: Adapter) -> tuple[bool, bool, bool]:
        has_default_route = default_route in (adapter.name, str(adapter.address))
        is_virtual = _VIRTUAL_NAME.search(adapter.name) is not None
        is_at_home = str(adapter.address).startswith(_HOME_NETWORK_PREFIX)
        return not has_default_route, is_virtual, not is_at_home

    adapters = []
    for adapter in current_adapters():
        address = adapter.address
        if address.version == 4 and not address.is_loopback and not address.is_link_local:
            adapters.append(adapter)
    return sorted(adapters, key=rank)


def _default_route() -> str | None:
    """The name or the address of the default route's adapter. None if there is none, or the system does not tell."""
    system = _system()
    try:
        if system == "linux":
            return _default_route_on_linux(_file_text("/proc/net/route"))
        if system == "win32":
            return _default_route_on_windows(_command_output("route", "print", "-4"))
        return _default_route_on_bsd(_command_output("/sbin/route", "-n", "get", "default"))
    except (OSError, ValueError, subprocess.SubprocessError):
        return None


def _default_route_on_linux(table: str) -> str | None:
    routes = []
    for row in table.splitlines()[1:]:
        name, destination, _gateway, _flags, _references, _uses, metric, mask, *_ = row.split()
        if destination == mask == _ANYWHERE_IN_HEX:
            routes.append((int(metric), name))
    return _cheapest(routes)


def _default_route_on_windows(table: str) -> str | None:
    """The headings are in the user's language, and so is a gateway such as "On-link", which can be several words."""
    routes = []
    for row in table.splitlines():
        match row.split():
            case [destination, mask, _, *_, address, metric] if destination == mask == _ANYWHERE and metric.isdigit():
                routes.append((int(metric), address))
    return _cheapest(routes)


def _default_route_on_bsd(description: str) -> str | None:
    """This is also macOS's form."""
    found = re.search(r"^\s*interface: (\S+)", description, re.MULTILINE)
    return found[1] if found else None


def _cheapest(routes: list[tuple[int, str]]) -> str | None:
    """The adapter of the route with the lowest metric."""
    if not routes:
        return None
    _metric, adapter = min(routes)
    return adapter


def _system() -> str:
    return sys.platform


def _file_text(path: str) -> str:
    return Path(path).read_text(encoding="utf-8", errors="replace")


def _command_output(*words: str) -> str:
    result = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, timeout=_COMMAND_SECONDS)
    return result.stdout.decode(errors="replace")
