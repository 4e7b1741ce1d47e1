"""The compiled engine gives what its sources give, and is left aside once they have changed."""

import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT

from clever_rules.compiled import IS_COMPILED

needs_build = pytest.mark.skipif(not IS_COMPILED, reason="the engine is not compiled")

GAMES = """
from generated_rulesets import generated
from small_game import rolled, small
from support import BUNDLED, VARIANTS, played

from clever_rules import Game, RulesetError

for seed, source in enumerate([*BUNDLED, *VARIANTS, *map(generated, range(20))]):
    game = played(Game(source, 1 + seed % 2, seed=seed), seed=seed)
    print(*game.history, game.view(), game.decision_id(0), [game.score(player) for player in range(game.players)])
for x in (-1000000, -7, 0, 7, 1000000):
    for y in (-1000, -999, -2, 0, 3, 1000, 1001):
        for form in ("X // Y", "X % Y", "X * Y", "X * Y + X * Y + X * Y", "half(X) - abs(Y)"):
            points = form.replace("X", f"(round - 1 + {x})").replace("Y", f"(seat - 1 + {y})")
            try:
                game = rolled(small(str({"extras": {"e": {"points": points}}})))
                print("sum", x, y, form, game.score(0).total, sep=",")
            except RulesetError as error:
                print(error.problems[0].message)
"""
LONG_HISTORY = """
import threading
from small_game import small
from clever_rules import Game

steps = ", ".join(f"s{index}: {{ask: everyone, enter: pool}}" for index in range(8))
ruleset = small("{players: 12, rounds: {count: 50}}", f"loop: {{repeat: 2, steps: {{{steps}}}}}")

def play_and_free():
    game, count = Game(ruleset, 12, seed=1), 0
    while count < 100_000:
        game.play("pass")
        count += 1
    del game
    print(count)

threading.stack_size(512 * 1024)
threading.Thread(target=play_and_free).start()
"""


def run(code, engine, folder=ROOT):
    env = os.environ | {"CLEVER_RULES_ENGINE": engine, "PYTHONPATH": str(ROOT / "tests")}
    return subprocess.run([sys.executable, "-c", code], env=env, cwd=folder, capture_output=True, text=True)


@pytest.mark.slow
@needs_build
def test_compiled_and_interpreted_give_the_same_games_and_the_same_arithmetic_as_python():
    compiled, interpreted = run(GAMES, "compiled"), run(GAMES, "interpreted")
    assert (compiled.stderr, interpreted.stderr) == ("", "")
    assert compiled.stdout.splitlines() == interpreted.stdout.splitlines()
    sums = [line.split(",")[1:] for line in compiled.stdout.splitlines() if line.startswith("sum,")]
    for x, y, form, result in sums:
        assert int(result) == eval(form, {"X": int(x), "Y": int(y), "half": lambda number: -(-number // 2)})
    assert len(sums) == 5 * 7 * 5 - 5 * 2 - 2 * 2  # but for division by zero, and products past a billion


@pytest.mark.slow
def test_a_history_of_100_000_states_is_freed_without_a_crash_on_a_small_stack():
    done = run(LONG_HISTORY, "compiled" if IS_COMPILED else "interpreted")
    assert (done.returncode, done.stdout, done.stderr) == (0, "100000\n", "")


@pytest.mark.slow
@needs_build
@pytest.mark.parametrize("edited", ["engine/machine/steps.py", "language/limits.py"])
def test_a_build_is_left_aside_once_one_of_its_sources_is_edited(tmp_path, edited):
    shutil.copytree(ROOT / "clever_rules", tmp_path / "clever_rules")
    shutil.copytree(ROOT / "building", tmp_path / "building")
    code = "import clever_rules.compiled as c, clever_rules.engine.stepping as s; print(c.IS_COMPILED, s.__file__[-3:])"
    assert run(code, "", tmp_path).stdout.startswith("True")
    with (tmp_path / "clever_rules" / edited).open("a", encoding="utf-8") as file:
        file.write("\n")
    stale, demanded = run(code, "", tmp_path), run(code, "compiled", tmp_path)
    assert (stale.stdout, f"before {edited} changed" in stale.stderr) == ("False .py\n", True)
    assert (demanded.returncode, f"before {edited} changed" in demanded.stderr) == (1, True)
