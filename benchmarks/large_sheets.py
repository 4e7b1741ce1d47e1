"""Prints how loading, a first game and memory grow with the sheet, as the table in docs/rulesets.md."""

import random
import tempfile
import time
import tracemalloc
from pathlib import Path

import yaml

from clever_rules import Game, load_ruleset

GAME = "clever-cubed"
RUNS = 3


def write_sheet(path: Path, copies: int) -> None:
    """The game with each of its areas several times."""
    data = yaml.safe_load(load_ruleset(GAME).to_yaml())
    for name, area in list(data["areas"].items()):
        for number in range(1, copies):
            data["areas"][f"{name}{number}"] = area
    path.write_text(load_ruleset(data).to_yaml(), encoding="utf-8")


def load_and_play(path: Path) -> tuple[float, float]:
    """The CPU seconds to load a ruleset, and to compile it and play a first game."""
    start = time.process_time()
    ruleset = load_ruleset(path)
    loaded = time.process_time()
    game = Game(ruleset, seed=1)
    chooser = random.Random(1)
    while not game.is_over:
        game.play(chooser.choice(game.legal_moves()))
    return loaded - start, time.process_time() - loaded


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for copies in (1, 10):
            path = Path(folder, f"sheet{copies}.yaml")
            write_sheet(path, copies)
            runs = [load_and_play(path) for _ in range(RUNS)]
            load = min(load for load, _play in runs)
            play = min(play for _load, play in runs)
            tracemalloc.start()
            load_and_play(path)
            _current, peak = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            print(f"{copies:>2} of each area: {load:.3f} s to load, {play:.3f} s to play, {peak / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
