"""Several players at once, stale moves, undo and copies."""

import copy
import gc
import pickle
import random
from itertools import permutations

import pytest
from support import BUNDLED, Scenes, eager_move, marks, pass_until, played, refused, roll, sheet, snapshot

from clever_rules import Game

cubed = Scenes("clever-cubed")


def at_round_4(players, **options):
    game = Game("clever-cubed", players, **options)
    pass_until(game, lambda game: game.view()["round"] == 4)
    return game


# Several players at once


@pytest.mark.parametrize("name", BUNDLED)
def test_the_order_in_which_players_answer_changes_nothing(name):
    def whole_game(order):
        game, choosers = Game(name, 3, seed=5), [random.Random(player) for player in range(3)]
        while not game.is_over:
            player = min(game.waiting_for, key=order.index)
            game.play(eager_move(game, choosers[player], player), player)
        return snapshot(game)

    first, *others = map(whole_game, permutations(range(3)))
    assert all(other == first for other in others)


def test_no_player_means_the_first_who_is_waited_for():
    game = cubed.passive(players=3, pink=[1])
    assert game.legal_moves() == game.legal_moves(1) != game.legal_moves(2)
    game.play("pass")
    assert game.waiting_for == (2,)


def test_a_decision_id_outlasts_the_other_players_moves():
    game = cubed.passive(players=3)
    decision = game.decision_id(2)
    game.play("pink in pink c1", 1)
    game.play("pink in pink c1", 2, expect=decision)
    assert marks(game, "pink", 2) == {"c1": 1}


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.parametrize("players", [1, 3])
def test_no_decision_id_comes_twice_in_a_game(name, players):
    game, chooser, seen = Game(name, players, seed=2), random.Random(2), set()
    while not game.is_over:
        player = game.waiting_for[-1]
        assert game.decision_id(player) not in seen
        seen.add(game.decision_id(player))
        game.play(eager_move(game, chooser, player), player)


def test_a_move_sent_twice_is_stale_even_where_it_would_be_legal_again():
    game = Game("clever-cubed", manual_dice=True)
    roll(game)
    decision = game.decision_id(0)
    game.play("pass", expect=decision)
    roll(game)
    assert refused(game, game.play, "pass", expect=decision).code == "stale"


def test_a_move_meant_for_another_player_or_for_an_undone_line_is_stale():
    game = cubed.passive(players=3, extra_die=1)
    assert refused(game, game.play, "pass", 2, expect=game.decision_id(1)).code == "stale"
    game.play("pink in pink c1", 1)
    decision = game.decision_id(1)
    game.undo()
    game.play("brown in brown c1", 1)
    assert refused(game, game.play, "pass", 1, expect=decision).code == "stale"


# Undo


@pytest.mark.parametrize("manual_dice", [False, True])
def test_a_whole_game_can_be_taken_back_and_no_further(manual_dice):
    game = Game("twice-as-clever", 2, seed=4, manual_dice=manual_dice)
    start = snapshot(game), game.history
    played(game)
    for _ in [step for step in game.history if step.move or manual_dice]:
        game.undo()
    assert (snapshot(game), game.history) == start
    assert refused(game, game.undo).code == refused(game, game.undo, 0).code == "cannot_undo"


REOPENINGS = {
    "itself": lambda game: game,
    "a save": lambda game: Game.from_json(game.to_json()),
    "a save without its seed": lambda game: Game.from_json(game.to_json(include_seed=False)),
    "a copy with a new seed": lambda game: game.copy(seed=99),
}


@pytest.mark.parametrize("reopened", REOPENINGS)
@pytest.mark.parametrize("carried", [copy.copy, lambda game: pickle.loads(pickle.dumps(game))], ids=["copy", "pickle"])
def test_after_an_undo_the_same_move_meets_the_same_dice(reopened, carried):
    original = Game("clever-cubed", seed=1)
    moves = ["reroll", "pass", "pass", "pass"]
    for move in moves:
        original.play(move)
    game = REOPENINGS[reopened](original.copy())
    for _ in moves:
        game.undo()
    game = carried(game)
    for move in moves:
        game.play(move)
    assert game.history == original.history


def test_undoing_for_one_player_leaves_the_others_moves():
    game = cubed.passive(players=4)
    game.play("pink in pink c1", 1)
    game.play("brown in brown c1", 3)
    game.undo(1)
    assert (game.waiting_for, marks(game, "pink", 1), marks(game, "brown", 3)) == ((1, 2), {}, {"c1": "cross"})
    assert list(map(str, game.history)) == ["player 3: brown in brown c1"]
    assert snapshot(Game.from_json(game.to_json())) == snapshot(game)
    assert refused(game, game.undo, 2).code == "cannot_undo"


def test_undoing_for_one_player_takes_back_one_link_of_a_chain():
    game = cubed.passive(players=3, pink=[1, 1], extra_die=1)
    game.play("pink in pink c3 for bonus", 1)
    game.play("blue_bonus as 6 in blue c6", 1)
    game.play("pass", 2)
    game.undo(1)
    assert (game.waiting_for, sheet(game, 1)["decision"], marks(game, "blue", 1)) == ((1,), "bonus", {"c7": 7})


def test_a_round_bonus_can_be_taken_back_until_the_first_roll():
    game = at_round_4(2, manual_dice=True)
    for player in (0, 1):
        game.play("black_bonus in brown c1", player)
    game.undo(0)
    assert (game.waiting_for, game.dice_to_roll, marks(game, "brown", 1)) == ((0,), (), {"c1": "cross"})


def test_a_player_cannot_undo_once_dice_were_rolled():
    game = at_round_4(2, seed=1)
    for player in (0, 1):
        game.play("black_bonus in brown c1", player)
    assert all("rolled" in str(refused(game, game.undo, player)) for player in (0, 1))


def test_a_player_cannot_undo_once_the_dice_were_served():
    game = cubed.active("pink 6", players=2)
    game.play("pink in pink c1")
    assert "served" in str(refused(game, game.undo, 0))
    game.undo()
    assert game.waiting_for == (0,)


def test_undoing_for_one_player_never_takes_back_anothers_round_bonus():
    game = cubed.passive(round=3, active=1, sheets=[{}, {}])
    game.play("pink in pink c1", 0)
    game.play("black_bonus in brown c1", 1)
    assert refused(game, game.undo, 0).code == "cannot_undo"


# Copies


def test_a_copy_is_independent_and_meets_the_same_dice():
    game = played(Game("clever-cubed", 2, seed=1), 20)
    before, twin = snapshot(game), game.copy()
    played(twin)
    assert snapshot(game) == before
    assert played(game).history == twin.history


def test_a_copy_with_a_seed_keeps_the_past_and_rolls_that_seeds_future():
    game = played(Game("clever-cubed", 2, seed=1), 20)
    assert (snapshot(game.copy(seed=2)), game.copy(seed=2).history) == (snapshot(game), game.history)
    ends = [played(game.copy(seed=seed)).history for seed in (None, 1, 0, 0, 3)]
    assert ends[0] == ends[1] != ends[2] == ends[3] != ends[4]


def test_a_copy_with_a_seed_does_not_meet_the_dice_that_were_undone():
    game = Game("clever-cubed", seed=1)
    seen = tuple(game.play("pass"))
    game.undo()
    assert game.copy(seed=2).play("pass") != seen


def test_a_copy_with_manual_dice_stops_at_each_roll_and_holds_no_seed():
    game = Game("clever-cubed", seed=987654321).copy(manual_dice=True)
    game.play("pass")
    assert (len(game.dice_to_roll), game.waiting_for, game.legal_moves()) == (6, (), ())
    assert "987654321" not in game.to_json()
    assert game.copy().dice_to_roll == game.dice_to_roll
    assert game.copy(seed=1).waiting_for == (0,)


def test_what_a_game_hands_out_is_the_callers_own():
    game = played(Game("clever-cubed", seed=1), 20)
    before = copy.deepcopy(snapshot(game))
    view = game.view()
    for part in (view["dice"]["white"], *view["sheets"][0]["areas"].values(), game.score(0).areas):
        part.clear()
    assert snapshot(game) == before


def test_a_very_long_game_can_be_copied_pickled_and_dropped():
    long = {"name": "long", "extends": "pretty-clever", "rounds": {"by_players": [50] * 6}}
    game = played(Game(long, 6, seed=1))
    assert len(game.history) > 2000
    assert pickle.loads(pickle.dumps(copy.deepcopy(game))).history == game.history
    del game
    gc.collect()
