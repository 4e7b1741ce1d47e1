"""The scripts in examples/ run as a user would run them, but for the training one, which needs minutes and PyTorch."""

import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"
SAYS = {
    "host_a_game.py": ["refused (stale)", "open again: True", "Winners: ("],
    "real_dice.py": ["No: purple c2 does not take the 3", "'blue': 1, 'green': 0, 'orange': 3, 'purple': 3"],
    "search_bot.py": ["It opens with:", "search: "],
    "puzzle.py": ["From 75 points to", "using extra_die"],
    "balance_study.py": ["The variant scores", "points higher", "balance.html"],
}


def test_every_script_is_run():
    assert {path.name for path in EXAMPLES.glob("*.py")} == {*SAYS, "train_ppo.py"}


@pytest.mark.parametrize("name", SAYS)
def test_it_runs(name, tmp_path):
    output = subprocess.check_output([sys.executable, EXAMPLES / name], cwd=tmp_path, text=True)
    assert [text for text in SAYS[name] if text not in output] == []
