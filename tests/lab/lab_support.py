"""Tiny games whose figures can be worked out on paper, and bots that worker processes can import."""

import csv
import os
import subprocess
import sys
from pathlib import Path


def one_die(name="one-die", write="number", area=None, **changes):
    """One die, rolled once a turn, in one round. A solo player enters two rolls; of two players, each enters one."""
    row = {"color": "#cc3333", "columns": 3, "ways": {"write": {"along": "c1..c3", "write": write}}}
    return {
        "name": name,
        "dice": {"red": {"color": "#cc3333", "enters": "any"}},
        "rounds": {"by_players": [1, 1, 1]},
        "turn": {"rolls": 1, "to_platter": "other.face < die.face", "solo": {"platter": 1}},
        "areas": {"row": row | {"score": {"sum": {"points": "total"}}} | (area or {})},
    } | changes


def enters(game, player):
    moves = game.legal_moves(player)
    return next((move for move in moves if move.kind == "entry"), moves[-1])


def passes(game, player):
    return "pass"


def fails_on_a_six(game, player):
    if game.view()["dice"]["red"]["face"] == 6:
        raise KeyError("six")
    return enters(game, player)


def cheats(game, player):
    return "red in row c3"


class KillsItsWorker:
    """Plays like `enters`, but the first worker to meet a six dies on the spot."""

    __name__ = "enters"

    def __init__(self, marker):
        self.marker = marker

    def __call__(self, game, player):
        if game.view()["dice"]["red"]["face"] == 6 and not self.marker.exists():
            self.marker.touch()
            os._exit(9)
        return enters(game, player)


class DiesOnceTold:
    """Plays like `enters`, but ends its process once a file exists."""

    __name__ = "enters"

    def __init__(self, marker):
        self.marker = marker

    def __call__(self, game, player):
        if self.marker.exists():
            os._exit(9)
        return enters(game, player)


def read_rows(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def command_line(*words):
    return [sys.executable, "-m", "clever_rules", *map(str, words)]


def run(folder: Path, *words):
    return subprocess.run(command_line(*words), cwd=folder, capture_output=True, text=True, check=False)
