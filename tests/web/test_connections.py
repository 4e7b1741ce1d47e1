"""No silent connection holds up a table or Ctrl-C. All of them are on loopback."""

import json
import os
import signal
import socket
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest
from web_support import command, serving

from clever_rules.web import connections

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and limits of open files")

JSON = {"content-type": "application/json"}
POST = b"POST /api/bots HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\ncontent-length: 50\r\n\r\n"
GET = b"GET /static/table.js HTTP/1.1\r\nhost: localhost\r\n\r\n"
SILENCES = {
    "nothing": b"",
    "half a head": POST[:30],
    "half a body": POST + b"{",
    "half a second request": GET + POST[:30],
}


@pytest.fixture
def connect():
    """Opens a connection to a site, and sends it some bytes."""

    def connect(site, sent=b""):
        client = stack.enter_context(socket.create_connection(("127.0.0.1", int(site.port)), timeout=30))
        client.sendall(sent)
        return client

    with ExitStack() as stack:
        yield connect


@pytest.fixture
def impatient(monkeypatch):
    for name in ("FIRST_REQUEST_SECONDS", "NEXT_REQUEST_SECONDS"):
        monkeypatch.setattr(connections, name, 0.3)
    monkeypatch.setattr(connections, "_SWEEP_SECONDS", 0.05)


def read_until_closed(client):
    with suppress(ConnectionError):
        while client.recv(65536):
            pass


def waiting_for_news(host):
    """A connection whose request the server has begun to answer."""
    version = host.look()["version"]
    waiting = HTTPConnection("127.0.0.1", int(host.site.port), timeout=30)
    headers = JSON | {"authorization": f"Bearer {host.secret}"}
    waiting.request("POST", f"/api/tables/{host.name}/news", json.dumps({"version": version}), headers)
    host.look()
    return closing(waiting)


def test_each_kind_of_silence_times_out_but_a_wait_for_news_does_not(tmp_path, connect, impatient):
    with serving(tmp_path) as site, waiting_for_news(host := site.table()) as waiting:
        for client in [connect(site, sent) for sent in SILENCES.values()]:
            read_until_closed(client)
        version = host.play()["version"]
        assert json.load(waiting.getresponse()) == {"version": version}


def test_a_request_that_trickles_in_times_out(tmp_path, connect, impatient):
    with serving(tmp_path) as site:
        client = connect(site, b"GET /")
        client.settimeout(0.05)
        with pytest.raises(ConnectionError):
            for _ in range(600):
                client.sendall(b"a")
                with suppress(TimeoutError):
                    client.recv(1)


@pytest.mark.parametrize("sent", SILENCES.values(), ids=SILENCES)
def test_a_full_server_closes_silent_connections_for_those_who_speak(tmp_path, connect, monkeypatch, sent):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 20)
    monkeypatch.setattr(connections, "FIRST_REQUEST_SECONDS", 600)
    with serving(tmp_path) as site, waiting_for_news(host := site.table()) as waiting:
        first, *_ = [connect(site, sent) for _ in range(60)]
        version = host.play()["version"]
        assert json.load(waiting.getresponse()) == {"version": version}
        read_until_closed(first)


def test_a_server_that_is_full_of_waits_for_news_still_takes_a_move(tmp_path, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 8)
    with serving(tmp_path) as site, ExitStack() as stack:
        host = site.table()
        for _ in range(12):
            stack.enter_context(waiting_for_news(host))
        host.play()
        assert any(step.move for step in host.saved().history)


@posix
@pytest.mark.slow
def test_with_few_open_files_moves_are_saved_and_nothing_is_logged(tmp_path, connect):
    with command(tmp_path, open_files=128) as site:
        for _ in range(200):
            connect(site)
        host = site.table()
        host.play()
        assert any(step.move for step in host.saved().history)


@posix
@pytest.mark.slow
def test_ctrl_c_waits_for_no_silent_connection(tmp_path, connect):
    """uvicorn would give up on them after some seconds, and say so on standard error, which `command` forbids."""
    with command(tmp_path) as site:
        for sent in SILENCES.values():
            connect(site, sent)
        never_reads = connect(site, GET * 2000)
        never_reads.recv(1)
        with waiting_for_news(site.table()):
            site.process.send_signal(signal.SIGINT)
            assert site.process.wait(60) == 130
