"""A review splits a result into luck and skill, and names the costliest moves."""

import json

import pytest
from bot_support import LADDER, LADDER_BOT, finished
from support import Scenes
from typer.testing import CliRunner

from clever_rules import Game
from clever_rules.bots import BotError, load_bot, review
from clever_rules.cli import build_app


def test_opening_luck_and_skill_add_up_to_each_total():
    game = finished(LADDER, load_bot(LADDER_BOT, LADDER), load_bot("random", LADDER))
    before = game.to_json()
    strong, weak = players = review(game, LADDER_BOT).players
    assert [one.opening + one.luck + one.skill for one in players] == [game.score(seat).total for seat in (0, 1)]
    assert [one.total for one in players] == [game.score(seat).total for seat in (0, 1)]
    assert weak.skill < -10 < strong.skill <= 0
    assert game.to_json() == before


def test_a_mistake_names_its_step_and_a_better_move_and_the_costliest_comes_first():
    game = finished(LADDER, load_bot("random", LADDER))
    mistakes = review(game, LADDER_BOT).players[0].mistakes
    assert len(mistakes) > 1
    assert [one.cost for one in mistakes] == sorted((one.cost for one in mistakes), reverse=True)
    assert all(game.history[one.step].move == one.move != one.better for one in mistakes)


def test_passing_the_last_pick_costs_what_the_best_die_would_have_scored():
    dice = "orange 5, purple 2, yellow 1, white 6 on 1, blue 6 on 2, green 6 on 3"
    game = Scenes("pretty-clever").passive(dice, players=1, round=6)
    game.play("pass")
    [player] = review(game).players
    assert (player.opening, player.luck, player.skill, player.total) == (5, 0, -5, 0)
    assert [(one.round, str(one.better), one.cost) for one in player.mistakes] == [(6, "orange in orange c1", 5)]


def test_before_the_first_move_all_of_the_change_is_luck():
    game = Game(LADDER, seed=2)
    found = review(game, LADDER_BOT)
    [player] = found.players
    bot = load_bot(LADDER_BOT, LADDER)
    assert not found.is_over
    assert (player.skill, player.total) == (0, round(bot.value(game)))
    assert player.opening == round(bot.value(Game(LADDER, manual_dice=True)))


def test_a_bot_without_estimates_cannot_review():
    with pytest.raises(BotError, match="needs expert or a bot file"):
        review(Game(LADDER), "greedy")


def test_the_command_prints_the_figures_for_people_and_for_programs(tmp_path):
    game, save = finished(LADDER, load_bot("random", LADDER)), tmp_path / "game.json"
    save.write_text(game.to_json())
    words = ["review", str(save), "--bot", str(LADDER_BOT)]
    [player] = json.loads(CliRunner().invoke(build_app(), [*words, "--json"]).stdout)["players"]
    assert player["opening"] + player["luck"] + player["skill"] == player["total"] == game.score(0).total
    printed = CliRunner().invoke(build_app(), words).stdout
    assert "Luck" in printed
    assert player["mistakes"][0]["better"] == "gray in ladder c1"  # programs get the notation, and people words
    assert "Better  [gray 1] in the first ladder cell" in printed and " c1" not in printed
