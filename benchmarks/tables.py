"""Plays many tables at once against `clever-rules serve` on loopback, and counts the moves that it lost.

Needs `pip install ".[web]"`. Each table has two people on their own links and a bot. The people tap and wait for news
as the page does. Halfway through, the server is killed and started again. In the end each save must hold every move
that was acknowledged, in order, and none twice. Exits with 1 if one does not.
"""

import argparse
import json
import os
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
from typing import Any

from clever_rules import Game

SEATS = [{"kind": "link"}, {"kind": "link"}, {"kind": "bot", "bot": "greedy"}]
LONGEST = 900  # seconds for the whole run

Data = dict[str, Any]
waits: dict[str, list[float]] = defaultdict(list)
deadline = time.monotonic() + LONGEST


class Server:
    def __init__(self, folder: str) -> None:
        self.folder, self.port = folder, 0
        self.start()

    def start(self) -> None:
        options = ["--port", str(self.port), "--games", self.folder]
        command = [sys.executable, "-m", "clever_rules", "serve", *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.port = int(self.process.stdout.readline().strip("/\n").rpartition(":")[2])

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()


class Browser:
    def __init__(self, server: Server, link: str | None = None) -> None:
        self.name, _, secret = (link or "").rpartition("/")[2].partition("#")
        self.path = f"/api/tables/{self.name}" if link else "/api"
        self.headers = {"content-type": "application/json", "authorization": f"Bearer {secret}"}
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=60)

    def post(self, route: str, **message: object) -> Data:
        """Sends the same again until it is answered. A move that was made meanwhile is then refused as stale."""
        while time.monotonic() < deadline:
            try:
                start = time.perf_counter()
                self.connection.request("POST", f"{self.path}/{route}", json.dumps(message).encode(), self.headers)
                answer: Data = json.load(self.connection.getresponse())
                waits["tap" if message.get("tap") else route].append(time.perf_counter() - start)
                return answer
            except (OSError, HTTPException):
                self.connection.close()
                time.sleep(1)
        raise TimeoutError(f"the games took more than {LONGEST} seconds")


class Person(Browser):
    def __init__(self, server: Server, link: str, pause: float, seed: int) -> None:
        super().__init__(server, link)
        self.pause, self.random = pause, random.Random(seed)
        self.moves: list[str] = []
        self.resent = 0
        self.known: Data = {}

    def play(self) -> None:
        screen = self.look()
        while not screen["result"]:
            if not (prompt := screen["prompt"]):
                self.post("news", version=screen["version"])
                screen = self.look()
                continue
            time.sleep(self.random.uniform(0, 2 * self.pause))
            if not prompt["move"]:
                screen = self.look(decision=prompt["decision"], chosen=prompt["chosen"], tap=self.tap(prompt))
                continue
            move = prompt["move"]["notation"]
            answer = self.post("play", player=screen["player"], decision=prompt["decision"], move=move, look=self.known)
            assert answer.get("code") in (None, "stale"), answer
            self.moves.append(move)
            self.resent += "code" in answer
            screen = self.look() if "code" in answer else self.noted(answer)
        self.player = screen["player"]

    def tap(self, prompt: Data) -> Data:
        if prompt["rows"]:
            return {"part": prompt["rows"][-1]["part"], "value": prompt["rows"][-1]["options"][0]["value"]}
        if prompt["cells"]:
            cell = self.random.choice(prompt["cells"])
            return {"area": cell["area"], "cell": cell["cell"]}
        return {"part": "source", "value": prompt["sources"][-1]["value"]}

    def look(self, **look: object) -> Data:
        return self.noted(self.post("look", **look, **self.known))

    def noted(self, screen: Data) -> Data:
        story, pieces = screen["story"], {piece["key"]: piece["digest"] for piece in screen["pieces"]}
        self.known = {"pieces": pieces, "telling": story["telling"], "told": story["first"] + len(story["told"])}
        return screen

    def is_in(self, folder: str) -> bool:
        game = Game.from_json(Path(folder, f"{self.name}.json").read_bytes())
        return game.is_over and [str(step.move) for step in game.history if step.player == self.player] == self.moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--pause", type=float, default=1, help="the mean seconds between a person's taps")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2 * options.tables) as pool:
        server, start, people = Server(folder), time.perf_counter(), list[Person]()
        try:
            for _ in range(options.tables):
                host = Browser(server, Browser(server).post("tables", game="clever-cubed", seats=SEATS)["link"])
                for seat in host.post("invitations")["seats"]:
                    people.append(Person(server, seat["link"], options.pause, len(people)))
            playing = [pool.submit(person.play) for person in people]
            while len(waits["play"]) < 20 * len(people) and not any(each.done() for each in playing):
                time.sleep(0.1)
            server.kill()
            server.start()
            for each in playing:
                each.result()
        finally:
            server.kill()
        seconds, wrong = time.perf_counter() - start, sum(not person.is_in(folder) for person in people)
    print(f"{options.tables} tables, {sum(len(person.moves) for person in people):,} moves by people, {seconds:.0f} s")
    print(f"seats whose save lacks a move or has one too many: {wrong}")
    print(f"moves that were sent twice over the kill, and made once: {sum(person.resent for person in people)}")
    for kind, title in (("tap", "a tap"), ("play", "a saved move")):
        marks = statistics.quantiles(waits[kind], n=100)
        print(f"{title}: " + ", ".join(f"{share}% within {1000 * marks[share - 1]:.0f} ms" for share in (50, 95, 99)))
    used, requests = os.times(), sum(map(len, waits.values()))
    cost = 1000 * (used.children_user + used.children_system) / requests
    print(f"{requests / seconds:.0f} requests a second, at {cost:.1f} ms of the server's CPU each, bots included")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
