"""Random, greedy, and a user's own callable."""

import json
import pickle
import random
import subprocess
import sys
from collections import Counter

import pytest
from bot_support import LADDER, finished, solo_mean
from support import BUNDLED, Scenes, snapshot

from clever_rules import Game, Move, SetupError
from clever_rules.bots import Bot, BotError, best_moves, load_bot, rank_moves, review
from clever_rules.table import Pad


@pytest.mark.parametrize("ruleset", BUNDLED)
def test_random_and_greedy_finish_every_game(ruleset):
    assert finished(ruleset, load_bot("random", ruleset), load_bot("greedy", ruleset)).winners


def test_greedy_beats_random():
    greedy, chance = (solo_mean("pretty-clever", load_bot(name, "pretty-clever"), 20) for name in ("greedy", "random"))
    assert greedy > chance + 20


def test_greedy_takes_the_most_points_at_once():
    game = Scenes("pretty-clever").active("orange 6, purple 4, white 2")
    assert str(load_bot("greedy", "pretty-clever")(game, 0)) == "orange in orange c1"
    assert [(str(move), score) for move, score in rank_moves(game, bot="greedy")[:2]] == [
        ("orange in orange c1", 6),
        ("purple in purple c1", 4),
    ]


def test_greedy_prefers_an_entry_without_points_to_a_pass():
    game = Game(LADDER, seed=1)
    assert {load_bot("greedy", LADDER, seed=seed)(game, 0).kind for seed in range(30)} == {"entry"}


def test_random_gives_each_move_the_same_chance():
    game = Game(LADDER, seed=1)
    counts = Counter(
        load_bot("random", game.ruleset, seed=seed)(game, 0) for seed in range(100 * len(game.legal_moves()))
    )
    assert set(counts) == set(game.legal_moves())
    assert all(60 < count < 140 for count in counts.values())


@pytest.mark.parametrize("name", ["random", "greedy"])
def test_a_bot_plays_alike_after_other_games_and_after_pickling(name):
    bot = load_bot(name, "clever-cubed", seed=3)
    first = finished("clever-cubed", bot).history
    finished("clever-cubed", bot, seed=1)
    assert finished("clever-cubed", bot).history == first
    assert finished("clever-cubed", pickle.loads(pickle.dumps(bot))).history == first


def test_a_bots_random_numbers_move_neither_the_dice_nor_pythons_own():
    before = random.getstate()
    games = [finished(LADDER, load_bot("random", LADDER, seed=seed)) for seed in range(2)]
    assert random.getstate() == before
    assert games[0].history != games[1].history
    for game in games:
        again = Game(LADDER, seed=0)
        for step in game.history:
            if step.move:
                again.play(step.move)
        assert again.history == game.history


def test_a_users_bot_sees_no_seed_and_no_future_dice_and_cannot_change_the_game():
    seen = []

    def peeker(game, player):
        seen.append(json.loads(game.to_json()).get("seed"))
        game.play("reroll")
        seen.append(game.dice_to_roll)
        return "PASS"

    game = Game(LADDER, seed=5)
    before = snapshot(game)
    assert load_bot(peeker, LADDER)(game, 0) is Move.parse("pass")
    assert seen == [None, ("red", "gray")]
    assert snapshot(game) == before


def test_a_users_subclass_of_bot_sees_no_seed_either():
    class Peeker(Bot):
        def _choose(self, game, player):
            assert json.loads(game.to_json()).get("seed") is None
            return game.legal_moves(player)[0]

    assert finished(LADDER, load_bot(Peeker(), LADDER)).is_over


def test_a_bot_that_raises_is_reported_with_the_seed():
    def broken(game, player):
        raise KeyError("oops")

    with pytest.raises(BotError, match=r"seed 1234.*broken.*KeyError.*oops") as caught:
        finished(LADDER, load_bot(broken, LADDER), seed=1234)
    assert isinstance(caught.value.__cause__, KeyError)


@pytest.mark.parametrize("answer", [None, 3, "nonsense!", "red in ladder c5", Move.parse("skip coin")])
def test_an_illegal_answer_is_reported_with_the_seed(answer):
    with pytest.raises(BotError, match=r"seed 77.*illegal move"):
        finished(LADDER, load_bot(lambda game, player: answer, LADDER), seed=77)


@pytest.mark.parametrize(
    ("bot", "message"),
    [("gredy", "greedy"), ("some/folder/that/is/missing.bot", "random, greedy and expert"), (7, "not int")],
)
def test_an_unknown_bot_is_refused_with_a_hint(bot, message):
    with pytest.raises(BotError, match=message):
        load_bot(bot, LADDER)


def test_a_bot_is_refused_for_too_many_players():
    with pytest.raises(SetupError, match="1 to 2 players"):
        load_bot("greedy", LADDER, players=3)


def test_a_finished_game_has_no_move_and_no_hint():
    bot = load_bot("greedy", LADDER)
    game = finished(LADDER, bot)
    assert rank_moves(game, bot=bot) == []
    with pytest.raises(BotError, match="no move to make"):
        bot(game, 0)


@pytest.mark.parametrize("name", ["random", "greedy", "expert"])
def test_a_bot_refuses_to_move_on_a_score_pad(name):
    with pytest.raises(BotError, match="score pad"):
        load_bot(name, "pretty-clever")(Pad("pretty-clever"), 0)


@pytest.mark.parametrize(
    "ask",
    [
        rank_moves,
        best_moves,
        review,
        lambda pad: rank_moves(pad, bot="greedy"),
        lambda pad: load_bot("expert", pad.ruleset).value(pad),
    ],
)
def test_a_score_pad_gets_no_estimates(ask):
    pad = Pad("pretty-clever")
    pad.play("mark as 3 in orange c1")
    with pytest.raises(BotError, match="score pad"):
        ask(pad)


def test_a_finished_score_pad_gets_no_review():
    pad = Pad("pretty-clever")
    pad.play("finish")
    with pytest.raises(BotError, match="score pad"):
        review(pad)


def test_a_users_own_bot_may_fill_a_score_pad():
    pad = Pad("pretty-clever")
    assert load_bot(lambda game, player: "finish", pad.ruleset)(pad, 0) is Move.parse("finish")


def test_random_cannot_rank_moves():
    with pytest.raises(BotError, match="rank moves"):
        rank_moves(Game(LADDER), bot="random")


def test_without_numpy_the_simple_bots_play_and_the_rest_names_the_extra():
    script = """
import sys
sys.modules["numpy"] = None
from clever_rules import Game
from clever_rules.bots import load_bot, train
for name in ("random", "greedy"):
    print(load_bot(name, "pretty-clever")(Game("pretty-clever"), 0).kind)
for call in (lambda: load_bot("expert", "pretty-clever"), lambda: train("pretty-clever", games=1)):
    try:
        call()
    except ImportError as error:
        print(error)
"""
    lines = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.splitlines()
    assert ["clever-rules[bots]" in line for line in lines] == [False, False, True, True]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"rounds": {"bonuses": ["reroll", "fox", "fox"]}, "bonuses": {"fox": {"scores": 3}}},
        {"extras": {"thrift": {"points": "unspent(extra_die)"}}},
        {"extras": {"time": {"points": "round"}}},
        {"extends": "qwixx"},
    ],
)
def test_greedy_counts_all_that_follows_a_move_before_the_next_roll(changes):
    game = Game({"name": "variant", "extends": "clever-cubed"} | changes, seed=1)
    while not game.is_over:
        ranked = rank_moves(game, bot="greedy")
        for move, score in ranked:
            tried = game.copy(manual_dice=True)
            tried.play(move)
            assert score == tried.score(0).total
        game.play(ranked[0].move)
