"""Uses an installed wheel that has no extras, from outside the checkout. Its argument names the engine to expect."""

import os
import subprocess
import sys
import sysconfig
import tempfile
from importlib.util import find_spec
from pathlib import Path

import clever_rules
from clever_rules import Game

installed, source = Path(clever_rules.__file__).parent, Path(__file__).resolve().parents[1] / "clever_rules"
assert "site-packages" in installed.parts
assert find_spec("numpy") is None
for pattern in ("py.typed", "bots/experts/*", "web/static/*", "lab/report/*.css", "render/rulebook/theme/*"):
    shipped, wanted = ({file.name for file in folder.glob(pattern)} for folder in (installed, source))
    assert shipped == wanted != set(), (pattern, wanted - shipped)

scratch = tempfile.TemporaryDirectory()
os.chdir(scratch.name)

game = Game("clever-cubed", players=2, seed=7)
while not game.is_over:
    game.play(game.legal_moves()[0])
assert game.winners
Path("game.json").write_text(game.to_json())


def run(command: str, status: int = 0) -> str:
    program = Path(sysconfig.get_path("scripts"), "clever-rules")
    done = subprocess.run([program, *command.split()], capture_output=True, text=True)
    assert done.returncode == status, (command, done.stdout, done.stderr)
    assert "Traceback" not in done.stderr, done.stderr
    return done.stdout + done.stderr


assert run("--version").split()[-1] == sys.argv[1]
assert "twice-as-clever" in run("list")
run("replay game.json")
run("new mine.yaml --extends clever-4ever")
run("check mine.yaml")
run("docs mine.yaml --out book")
run("sheet mine.yaml --out sheet.svg")
run("simulate mine.yaml --bot greedy --games 5 --report report.html")
assert "[bots]" in run("simulate clever-cubed --bot expert --games 1", status=1)
assert "[bots]" in run("train clever-cubed --minutes 1 --out my.bot", status=1)
assert "[web]" in run("serve --port 0", status=1)
os.chdir(installed)  # Windows cannot remove the folder that a program is in
print(f"The wheel works, {sys.argv[1]}.")
