"""The frozen samples of a ruleset with named faces and entries of several cells: a save, a position and a pad."""

import json

from support import SAMPLES, moves, sheet, totals

from clever_rules import Game
from clever_rules.table import Pad


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8"))


def saved():
    return Game.from_json((SAMPLES / "save-1-faces.json").read_bytes())


def test_the_save_and_the_position_still_open_in_the_middle_of_an_entry():
    position = sample("position-1-faces")
    for game in (saved(), Game.from_position(saved().ruleset, position)):
        legal = [sorted(moves(game, player=player)) for player in range(3)]
        assert {"totals": totals(game), "legal_moves": legal} == sample("save-1-faces-outcomes")
        assert sheet(game, 2)["open_entry"]["cells"] == ["r4c13"]
        assert {key: game.view()[key] for key in position} == position


def test_the_saves_seed_still_gives_its_named_faces():
    history, game = saved().history, Game(saved().ruleset, 3, seed=int(sample("save-1-faces")["seed"]))
    for step in history:
        if step.move:
            game.play(step.move, step.player)
    assert game.history == history


def test_the_pad_still_opens_with_its_first_award_and_its_spent_joker():
    score = Pad.from_json((SAMPLES / "pad-1-faces.json").read_bytes()).score(0)
    assert (score.areas["grid"], score.extras["middle_first"], score.extras["jokers_left"]) == (-2 * 14, 1, 7)
