"""Uses an installed wheel that has no extras, from outside the checkout."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import clever_rules
from clever_rules import Game

assert "site-packages" in clever_rules.__file__
assert find_spec("numpy") is None
assert (Path(clever_rules.__file__).parent / "py.typed").is_file()
assert len(list((Path(clever_rules.__file__).parent / "bots" / "experts").iterdir())) >= 4

game = Game("clever-cubed", players=2, seed=7)
while not game.is_over:
    game.play(game.legal_moves()[0])
assert game.winners
Path("game.json").write_text(game.to_json())


def run(command: str, status: int = 0) -> str:
    done = subprocess.run(
        [Path(sys.executable).with_name("clever-rules"), *command.split()], capture_output=True, text=True
    )
    assert done.returncode == status, (command, done.stdout, done.stderr)
    assert "Traceback" not in done.stderr, done.stderr
    return done.stdout + done.stderr


assert "twice-as-clever" in run("list")
run("replay game.json")
run("new mine.yaml --extends clever-4ever")
run("check mine.yaml")
run("docs mine.yaml --out book")
run("sheet mine.yaml --out sheet.svg")
run("simulate mine.yaml --bot greedy --games 5 --report report.html")
assert "[bots]" in run("simulate clever-cubed --bot expert --games 1", status=1)
assert "[bots]" in run("train clever-cubed --minutes 1 --out my.bot", status=1)
print("The wheel works.")
