"""Plays many tables at once against `clever-rules serve` on loopback, and counts the moves that it lost.

Needs `pip install ".[web]"`. Each table has two people on their own links and a bot. The people tap and wait for news
as the page does. One more visitor keeps a heavy request under way all the time. Halfway through, the server is killed
and started again. In the end each save must hold every move that was acknowledged, in order, and none twice. Exits
with 1 if one does not.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from threading import Event
from typing import Any
from urllib.parse import urlsplit

from clever_rules import Game

SEATS = [{"kind": "link"}, {"kind": "link"}, {"kind": "bot", "bot": "greedy"}]
TIME_LIMIT = 900  # seconds for the whole run
MOVES_BEFORE_KILL = 20  # for each person, which is about half a game
PHONE = {"room_width": 390, "room_height": 520}  # the pixels into which a page has the whole sheet packed
QUICK = 0.1  # seconds, within which a tap should be answered
HEAVY_RULES = """
extends: clever-cubed
areas:
  field: {color: "#888888", rows: 40, columns: 90, score: {crosses: {points: marks}}}
"""

Data = dict[str, Any]
waits: dict[str, list[float]] = defaultdict(list)  # the seconds that each request took, by its kind
deadline = time.monotonic() + TIME_LIMIT


class Server:
    """A process of `clever-rules serve`. It takes any free port at first, and the same one after a restart."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.port = 0
        self.heavy_file = Path(folder, "heavy.yaml")
        self.heavy_file.write_text(HEAVY_RULES)
        self.start()

    def start(self) -> None:
        options = ["--port", str(self.port), "--games", self.folder]
        command = [sys.executable, "-m", "clever_rules", "serve", str(self.heavy_file), *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        address = self.process.stdout.readline().split()[-1]
        self.port = urlsplit(address).port

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()


class Browser:
    """A connection to the table that a link leads to, or without a link to the lobby."""

    def __init__(self, server: Server, link: str = "") -> None:
        address = urlsplit(link)
        self.table = address.path.rpartition("/")[2]
        self.path = f"/api/tables/{self.table}" if link else "/api"
        self.headers = {"content-type": "application/json", "authorization": f"Bearer {address.fragment}"}
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=60)

    def post(self, route: str, kind: str = "", **message: object) -> Data:
        """Sends the same again until it is answered. A move that was made meanwhile is then refused as stale."""
        kind = kind or ("tap" if message.get("tap") else route)
        while time.monotonic() < deadline:
            try:
                start = time.perf_counter()
                self.connection.request("POST", f"{self.path}/{route}", json.dumps(message).encode(), self.headers)
                answer: Data = json.load(self.connection.getresponse())
                waits[kind].append(time.perf_counter() - start)
                return answer
            except (OSError, HTTPException):
                self.connection.close()
                time.sleep(1)
        raise TimeoutError(f"the games took more than {TIME_LIMIT} seconds")


class Person(Browser):
    """Plays one seat by tapping, with a mean `pause` before each tap."""

    def __init__(self, server: Server, link: str, pause: float, seed: int) -> None:
        super().__init__(server, link)
        self.pause = pause
        self.random = random.Random(seed)
        self.moves: list[str] = []
        self.resent = 0  # moves that were made before the kill, and sent again after it
        self.known: Data = PHONE  # the page's room, and what it has already and need not be sent again

    def play(self) -> None:
        screen = self.look()
        while not screen["result"]:
            prompt = screen["prompt"]
            if not prompt:
                self.post("news", version=screen["version"])
                screen = self.look()
                continue
            time.sleep(self.random.uniform(0, 2 * self.pause))
            if prompt["move"]:
                screen = self.confirm(prompt, screen["player"])
            else:
                screen = self.look(decision=prompt["decision"], chosen=prompt["chosen"], tap=self.next_tap(prompt))
        self.player = screen["player"]

    def confirm(self, prompt: Data, player: int) -> Data:
        """Make the move that the taps have led to. Returns the next screen."""
        move = prompt["move"]["notation"]
        answer = self.post("play", player=player, decision=prompt["decision"], move=move, look=self.known)
        assert answer.get("code") in (None, "stale"), answer
        self.moves.append(move)
        if "code" in answer:
            self.resent += 1
            return self.look()
        self.remember(answer)
        return answer

    def next_tap(self, prompt: Data) -> Data:
        if prompt["rows"]:
            row = prompt["rows"][-1]
            return {"part": row["part"], "value": row["options"][0]["value"]}
        if prompt["cells"]:
            cell = self.random.choice(prompt["cells"])
            return {"area": cell["area"], "cell": cell["cell"]}
        return {"part": "source", "value": prompt["sources"][-1]["value"]}

    def look(self, **look: object) -> Data:
        screen = self.post("look", **look, **self.known)
        self.remember(screen)
        return screen

    def remember(self, screen: Data) -> None:
        self.known = PHONE | {
            "pieces": {piece["key"]: piece["digest"] for piece in screen["pieces"]},
            "telling": screen["story"]["telling"],
        }

    def are_moves_saved(self, folder: str) -> bool:
        """Whether the table's save is a finished game with just the moves that this person made."""
        game = Game.from_json(Path(folder, f"{self.table}.json").read_bytes())
        saved = [str(step.move) for step in game.history if step.player == self.player]
        return game.is_over and saved == self.moves


def seat_people(server: Server, tables: int, pause: float) -> list[Person]:
    people: list[Person] = []
    for _ in range(tables):
        table = Browser(server).post("tables", game="clever-cubed", seats=SEATS)
        host = Browser(server, table["link"])
        for seat in host.post("invitations")["seats"]:
            people.append(Person(server, seat["link"], pause, seed=len(people)))
    return people


def keep_a_heavy_request_under_way(server: Server, is_done: Event) -> None:
    """At a table with a huge sheet, ask for hints and make the first of those moves, again and again."""
    table = Browser(server).post("tables", game=server.heavy_file.name, seats=[{"kind": "here"}])
    visitor = Browser(server, table["link"])
    while not is_done.is_set():
        hints = visitor.post("hints", "heavy", player=0)
        move = hints["moves"][0]["notation"]
        screen = visitor.post("play", "heavy", player=0, decision=hints["decision"], move=move)
        if screen.get("code") or screen["result"]:
            visitor.post("again", "heavy", version=visitor.post("news", version="")["version"])


def play_with_a_restart(server: Server, people: list[Person], pool: ThreadPoolExecutor) -> None:
    is_done = Event()
    heavy = pool.submit(keep_a_heavy_request_under_way, server, is_done)
    playing = [pool.submit(person.play) for person in people]
    try:
        while len(waits["play"]) < MOVES_BEFORE_KILL * len(people) and not any(future.done() for future in playing):
            time.sleep(0.1)
        server.kill()
        server.start()
        for future in playing:
            future.result()
    finally:
        is_done.set()
    heavy.result()


def print_speed(seconds: float) -> None:
    for kind, title in (("tap", "a tap"), ("play", "a saved move")):
        percentiles = dict(enumerate(statistics.quantiles(waits[kind], n=100), 1))
        shares = [f"{percent}% within {1000 * percentiles[percent]:.0f} ms" for percent in (50, 95, 99)]
        print(f"{title}: {', '.join(shares)}")
    quick_taps = sum(wait <= QUICK for wait in waits["tap"])
    print(f"taps answered within {1000 * QUICK:.0f} ms: {quick_taps / len(waits['tap']):.1%}")
    heavy = waits["heavy"]
    print(f"{len(heavy)} heavy requests, of up to {max(heavy):.1f} s, were under way for {sum(heavy):.0f} s")
    print(f"{sum(len(times) for times in waits.values()) / seconds:.0f} requests a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--pause", type=float, default=1, help="the mean seconds between a person's taps")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2 * options.tables + 1) as pool:
        server = Server(folder)
        start = time.perf_counter()
        try:
            people = seat_people(server, options.tables, options.pause)
            play_with_a_restart(server, people, pool)
        finally:
            server.kill()
        seconds = time.perf_counter() - start
        wrong_saves = sum(not person.are_moves_saved(folder) for person in people)
    print(f"{options.tables} tables, {sum(len(person.moves) for person in people):,} moves by people, {seconds:.0f} s")
    print(f"seats whose save lacks a move or has one too many: {wrong_saves}")
    print(f"moves that were sent twice over the kill, and made once: {sum(person.resent for person in people)}")
    print_speed(seconds)
    sys.exit(1 if wrong_saves else 0)


if __name__ == "__main__":
    main()
