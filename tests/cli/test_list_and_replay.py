"""The commands `list` and `replay`."""

import json
import re

import pytest
from support import BUNDLED, SAMPLES, Scenes, played

from clever_rules import Game, SaveError

CUBED = Scenes("clever-cubed")


def short_game():
    game = CUBED.active("brown 5", brown={"c1": "cross"})
    game.play("brown in brown c2")
    game.roll(dict.fromkeys(game.dice_to_roll, 2))
    return game


def holds(data, frozen):
    """Whether data still has all that a frozen sample has. It may have grown."""
    if isinstance(frozen, dict):
        return all(key in data and holds(data[key], value) for key, value in frozen.items())
    if isinstance(frozen, list):
        return len(data) == len(frozen) and all(map(holds, data, frozen))
    return data == frozen


@pytest.mark.parametrize("columns", ["40", "79", "200"])
def test_list_names_every_bundled_ruleset_and_the_default(run, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", columns)
    lines = run("list").output.splitlines()[1:]
    assert [line.split()[0] for line in lines] == BUNDLED
    assert [line.split()[0] for line in lines if "default" in line] == ["clever-cubed"]


def test_the_json_of_list_keeps_its_form(run):
    data, frozen = json.loads(run("list", "--json").output), json.loads((SAMPLES / "list-1.json").read_text())
    names = [ruleset["name"] for ruleset in frozen["rulesets"]]
    assert holds(data | {"rulesets": [row for row in data["rulesets"] if row["name"] in names]}, frozen)


@pytest.mark.parametrize("name", BUNDLED)
def test_replay_tells_every_step_and_scores_the_game(run, folder, name):
    game = played(Game(name, 2, seed=3))
    (folder / "game.json").write_text(game.to_json())
    shown = run("replay", "game.json").output
    moves = [step.move for step in game.history if step.move]
    takings = [move for move in moves if move.action == "pair"]  # in Noch mal!, each stands for an entry's moves
    assert len(re.findall(r"^  Player \d ", shown, re.M)) >= len(takings or moves)
    assert len(re.findall(r"^  (?:Roll|Reroll|Roll \d of \d): ", shown, re.M)) == sum(
        bool(step.roll) for step in game.history
    )
    assert re.findall(r"^Round (\d+)", shown, re.M) == [str(n) for n in range(1, game.view()["round"] + 1)]
    assert re.search(rf"Total +{game.score(0).total} +{game.score(1).total}\n", shown)
    assert f"{'Shared win' if game.winners[1:] else 'Winner'}: Player {game.winners[0] + 1}" in shown
    assert max(map(len, shown.splitlines())) <= 100


def test_replay_takes_an_unfinished_game_that_began_from_a_position(run, folder):
    (folder / "game.json").write_text(short_game().to_json())
    shown = run("replay", "game.json").output
    assert "It starts from a position in round 5" in shown and "The game is unfinished" in shown
    assert "You cross the first brown 5 with [brown 5], win an # any-number action, +3 pts" in shown
    assert re.search(r"Total +5\n", shown) and "Rating" not in shown


def test_the_json_of_replay_keeps_its_form(run, folder):
    (folder / "game.json").write_text(short_game().to_json())
    data = json.loads(run("replay", "game.json", "--json").output)
    assert holds(data, json.loads((SAMPLES / "replay-1.json").read_text()))
    assert data["scores"][0]["total"] == data["steps"][0]["total"] == 5


@pytest.mark.parametrize("command", [["replay"], ["play", "--resume"]])
def test_a_damaged_save_is_refused_by_name_and_left_alone(run, folder, command):
    (folder / "cut.json").write_text(text := short_game().to_json()[:-20])
    error = run(*command, "cut.json").exception
    assert isinstance(error, SaveError) and str(error).startswith("cut.json: ") and "cut off" in str(error)
    assert [path.read_text() for path in folder.iterdir()] == [text]
