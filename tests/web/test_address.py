"""Which address the links name. The adapters and the routes are mocks, and only loopback is listened on."""

from types import SimpleNamespace

import ifaddr
import pytest

from clever_rules.cli.serve import _lines_for_others
from clever_rules.web import adapters
from clever_rules.web.address import address_of
from clever_rules.web.invitations import Invite, invitations

LINUX_ROUTES = """\
Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
eth0\t00000000\t0101A8C0\t0003\t0\t0\t1000\t00000000\t0\t0\t0
tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
virbr0\t007AA8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
"""
WINDOWS_ROUTES = """\
Aktive Routen:
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0      192.168.1.1      192.168.1.9    281
          0.0.0.0          0.0.0.0   Auf Verbindung         10.0.0.7     35
    192.168.122.0    255.255.255.0   Auf Verbindung    192.168.122.1      5
Ständige Routen:
          0.0.0.0          0.0.0.0      192.168.1.1  Standard
"""
MAC_ROUTE = "   route to: default\ndestination: default\n    gateway: 10.0.0.1\n  interface: wlan0\n"


@pytest.fixture(autouse=True)
def machine(monkeypatch):
    """A machine whose `addresses`, `system` and `routes` a test may change."""
    addresses = {
        "lo": "127.0.0.1",
        "virbr0": "192.168.122.1",
        "docker0": "172.17.0.1",
        "eth0": "192.168.1.9",
        "eth1": "169.254.3.4",
        "wlan0": "10.0.0.7",
        "wlan1": ("2001:db8::7", 0, 0),
    }
    machine = SimpleNamespace(addresses=addresses, system="linux", routes=LINUX_ROUTES)

    def get_adapters():
        return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in machine.addresses.items()]

    def routes(*_):
        if machine.routes is None:
            raise FileNotFoundError
        return machine.routes

    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    monkeypatch.setattr(adapters, "_system", lambda: machine.system)
    monkeypatch.setattr(adapters, "_file_text", routes)
    monkeypatch.setattr(adapters, "_command_output", routes)
    monkeypatch.setattr("socket.gethostname", lambda: "Attic.lan")
    return machine


EVERYWHERE = address_of("0.0.0.0", "0.0.0.0", 8000)


def link(address=EVERYWHERE, wanted=""):
    (seat,) = invitations(address, Invite(address=wanted), {"Ben": "/table/t#s"})["seats"]
    return seat["link"]


@pytest.mark.parametrize(
    ("system", "routes"),
    [("linux", LINUX_ROUTES), ("win32", WINDOWS_ROUTES), ("darwin", MAC_ROUTE)],
    ids=["linux", "windows", "macos"],
)
def test_the_default_route_s_address_comes_first_and_virtual_ones_last(machine, system, routes):
    machine.system, machine.routes = system, routes
    assert _lines_for_others(EVERYWHERE) == [
        "Others reach it at http://10.0.0.7:8000/",
        "  or, on the network of eth0, at http://192.168.1.9:8000/",
        "  or, on the network of virbr0, at http://192.168.122.1:8000/",
        "  or, on the network of docker0, at http://172.17.0.1:8000/",
    ]
    assert link() == "http://10.0.0.7:8000/table/t#s"


@pytest.mark.parametrize("routes", [None, "", "a heading\nand no table"])
@pytest.mark.parametrize("virtual", ["vboxnet0", "br-3f2a", "VirtualBox Host-Only Ethernet Adapter"])
def test_without_a_default_route_a_real_adapter_comes_first(machine, routes, virtual):
    machine.addresses, machine.routes = {virtual: "192.168.56.1", "wlan0": "10.0.0.7"}, routes
    assert link() == "http://10.0.0.7:8000/table/t#s"


def test_the_host_may_choose_another_of_the_machine_s_addresses_but_no_foreign_one():
    assert link(wanted="http://192.168.1.9:8000") == "http://192.168.1.9:8000/table/t#s"
    assert link(wanted="http://other.example") == "http://10.0.0.7:8000/table/t#s"


def test_a_new_address_is_answered_and_goes_into_the_links(machine):
    assert EVERYWHERE.admits_host("10.0.0.7:8000") and not EVERYWHERE.admits_host("10.0.0.8:8000")
    machine.addresses["wlan0"] = "10.0.0.8"
    assert EVERYWHERE.admits_host("10.0.0.8:8000") and not EVERYWHERE.admits_host("10.0.0.7:8000")
    assert link() == "http://10.0.0.8:8000/table/t#s"


@pytest.mark.parametrize("host", ["attic", "attic.lan", "ATTIC.local:8000", "[2001:db8:0::7]:8000", "169.254.3.4"])
def test_the_machine_s_names_are_answered_only_on_all_adapters(host):
    assert address_of("::", "::", 8000).admits_host(host)
    assert not address_of("127.0.0.1", "127.0.0.1", 8000).admits_host(host)


def test_without_a_network_the_links_name_the_machine(machine):
    machine.addresses = {"lo": "127.0.0.1"}
    assert link() == "http://attic.lan:8000/table/t#s"


def test_a_server_on_one_address_names_that_one():
    assert link(address_of("192.168.1.9", "192.168.1.9", 8000)) == "http://192.168.1.9:8000/table/t#s"
    assert link(address_of("localhost", "127.0.0.1", 8000)) == "http://localhost:8000/table/t#s"
