"""A server on loopback, and a visitor who talks to it as the page does."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from threading import Event, Thread

from clever_rules import Game
from clever_rules.web.address import address_of, listening
from clever_rules.web.catalog import Catalog
from clever_rules.web.room import Room
from clever_rules.web.server import Server

HERE, LINK, BOT = {"kind": "here"}, {"kind": "link"}, {"kind": "bot", "bot": "greedy"}


class Refused(Exception):
    def __init__(self, status, text):
        super().__init__(f"{status} {text}")
        self.status, self.text = status, text


class Site:
    """A running server. `opened` is the path that it announced."""

    def __init__(self, url, folder):
        self.port, self.opened = re.fullmatch(r"http://127\.0\.0\.1:(\d+)(/.*)", url).groups()
        self.url, self.folder = f"http://127.0.0.1:{self.port}", folder

    def request(self, path, body=None, **headers):
        """The status, the headers and the text of the answer."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(HTTPConnection("127.0.0.1", int(self.port), timeout=60)) as connection:
            method = "GET" if body is None else "POST"
            connection.request(method, path, body, {"content-type": "application/json"} | headers)
            response = connection.getresponse()
            return response.status, response.headers, response.read().decode()

    def post(self, path, message=None, **headers):
        status, _, text = self.request(path, json.dumps(message or {}), **headers)
        if status != 200:
            raise Refused(status, text)
        return json.loads(text)

    def table(self, *seats, game="clever-cubed", dice="rolled"):
        """The host of a new table."""
        return Guest(self, self.post("/api/tables", {"game": game, "seats": seats or [HERE], "dice": dice})["link"])


class Guest:
    def __init__(self, site, link):
        self.site = site
        self.name, self.secret = link.rpartition("/")[2].split("#")
        self.screen = None

    def post(self, route, **message):
        return self.site.post(f"/api/tables/{self.name}/{route}", message, authorization=f"Bearer {self.secret}")

    def look(self, **look):
        self.screen = self.post("look", **look)
        return self.screen

    def tap(self, **tap):
        """The prompt after a tap."""
        prompt = (self.screen or self.look())["prompt"]
        return self.look(decision=prompt["decision"], chosen=prompt["chosen"], tap=tap)["prompt"]

    def play(self, move=None):
        """Makes a move, or else the first one that is legal."""
        screen = self.look()
        move = str(move or self.saved().legal_moves(screen["player"])[0])
        self.screen = self.post("play", player=screen["player"], decision=screen["prompt"]["decision"], move=move)
        return self.screen

    def undo(self):
        screen = self.look()
        return self.post("undo", player=screen["player"], version=screen["version"])

    def until(self, holds):
        """The first screen for which something holds."""
        deadline = time.monotonic() + 60
        while not holds(screen := self.look()):
            assert time.monotonic() < deadline, screen
            self.post("news", version=screen["version"])
        return screen

    def invited(self):
        return [Guest(self.site, seat["link"]) for seat in self.post("invitations")["seats"]]

    def saved(self):
        return Game.from_json((self.site.folder / f"{self.name}.json").read_bytes())


class Threads:
    """Stands in for `Workers`, whose processes take a while to start and see no monkeypatch."""

    async def run(self, _lane, function, *arguments, **_order):
        return await asyncio.to_thread(function, *arguments)

    async def close(self):
        pass


@contextmanager
def serving(folder, *rulesets, resume=None, public=None, catalog=None, workers=None):
    """A server in a thread of this process."""
    urls, started = [], Event()
    with listening("127.0.0.1", 0) as listener:
        address = address_of("127.0.0.1", *listener.getsockname(), public)
        catalog = catalog or Catalog([str(ruleset) for ruleset in rulesets], workers=workers or Threads())
        room = Room(catalog, folder, pace=0)
        server = Server(room, address, lambda url: (urls.append(url), started.set()), resume)
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            assert started.wait(60)
            yield Site(urls[0], folder)
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def command(folder, *arguments, port=0, open_files=None):
    """`clever-rules serve` as a process, which is the site's `process`."""
    options = ["--port", str(port), "--games", folder, "--pace", "0"]
    line = [sys.executable, "-m", "clever_rules", "serve", *arguments, *options]
    if open_files:
        line = ["sh", "-c", f'ulimit -n {open_files} && exec "$@"', "sh", *line]
    # A test run in the background ignores Ctrl-C, and its children would too.
    heed = (lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) if os.name == "posix" else None
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        try:
            first = process.stdout.readline()
            assert first, process.stderr.read()
            site = Site(first.split()[-1], folder)
            site.process = process
            yield site
        finally:
            process.kill()
        assert process.stderr.read() == ""
