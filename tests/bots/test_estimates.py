"""What a trained bot expects: of moves, of rolls to come, and of weak sheets."""

from itertools import product
from statistics import fmean, stdev

import numpy as np
import pytest
from bot_support import CLIMB, CLIMB_BOT, LADDER, LADDER_BOT
from support import Scenes, played

from clever_rules import Game, IllegalMove, load_ruleset
from clever_rules.bots import load_bot, rank_moves, traits
from clever_rules.bots.gauges import read
from clever_rules.bots.hands import hands_of
from clever_rules.bots.inputs import inputs_of
from clever_rules.bots.layers import Layers, add, run
from clever_rules.bots.network import Network
from clever_rules.bots.rolls import judge
from clever_rules.bots.search import Effort, Search
from clever_rules.engine.door import borrow, program_of, state_of

SIX = (0, (1, 2, 3, 4, 5, 6))


def mean_over_rolls(bot, game):
    rolls = [dict(zip(game.faces_to_roll, faces, strict=True)) for faces in product(*game.faces_to_roll.values())]
    after = [game.copy() for _ in rolls]
    for position, roll in zip(after, rolls, strict=True):
        position.roll(roll)
    return fmean(bot.value(position) for position in after)


@pytest.mark.parametrize("layers", [(), (7,), (16, 8), (5, 4, 3)])
def test_updating_the_first_layer_in_place_gives_what_the_whole_network_does(layers):
    game = Game("clever-cubed", seed=1)
    inputs = inputs_of(game.ruleset, 40)
    network, reader = Network((len(inputs.names), *layers, 1), 40), inputs.reader()
    network.weights[:] = np.random.default_rng(1).normal(0, 0.3, network.weights.shape)
    quick, rows = Layers(network, inputs.scales), {}
    for step in range(300):
        game = Game(game.ruleset, seed=step) if game.is_over else played(game, steps=1, seed=step)
        read(reader, borrow(state_of(game)), 0)
        rows[add(quick, reader)] = list(reader.row)[: len(inputs.names)]
    run(quick)
    whole = network.forward(np.array(list(rows.values())) * inputs.scales)[-1][:, 0]
    assert [quick.results[index] for index in rows] == pytest.approx(whole.tolist(), abs=1e-3)


def test_five_alike_dice_fall_in_252_ways_and_three_rolls_make_them_all_equal_once_in_22_turns():
    hands = hands_of((SIX,) * 5, (1, 2, 3, 4, 5))
    all_equal = np.array([len(set(hand)) == 1 for hand in hands.hands], float)
    assert len(hands.hands) == 252
    assert hands.chances((0,) * 5) @ hands.with_rerolls(all_equal, 2) == pytest.approx(2_783_176 / 6**10)


def test_a_face_that_a_die_has_twice_is_twice_as_likely():
    hands = hands_of(((0, (1, 2, 2)),), (1,))
    assert dict(zip(hands.hands, hands.chances((0,)), strict=True)) == pytest.approx({(1,): 1 / 3, (2,): 2 / 3})


def test_too_many_hands_are_not_weighed():
    assert hands_of(tuple((die, SIX[1]) for die in range(6)), (1,)) is None


def test_a_free_reroll_is_worth_the_mean_of_its_outcomes():
    bot, game = load_bot(CLIMB_BOT, CLIMB), Game(CLIMB, manual_dice=True)
    assert bot.value(game) == pytest.approx(mean_over_rolls(bot, game), abs=1e-3)
    game.roll({"one": 1, "two": 3})
    ranked = {str(move): score for move, score in rank_moves(game, bot=bot)}
    for move in ("reroll one", "reroll two", "reroll one two"):
        trial = game.copy()
        trial.play(move)
        assert ranked[move] == pytest.approx(mean_over_rolls(bot, trial), abs=1e-3)


def test_with_a_roll_due_the_value_is_near_the_mean_of_the_rolls():
    bot, game = load_bot(LADDER_BOT, LADDER), Game(LADDER, manual_dice=True)
    assert bot.value(game) == pytest.approx(mean_over_rolls(bot, game), abs=4)


def test_a_player_who_waits_has_a_value_and_one_who_is_asked_has_that_of_the_best_move():
    bot, game = load_bot("expert", "pretty-clever"), Game("pretty-clever", 2, seed=1)
    assert bot.value(game, 0) == rank_moves(game, 0)[0].score
    assert bot.value(game, 1) == pytest.approx(bot.value(game, 0), rel=0.2)
    with pytest.raises(IllegalMove):
        bot.value(game, 2)


def test_no_estimate_lies_below_the_points_that_cannot_be_lost():
    inputs = inputs_of(load_ruleset(LADDER), 10)
    network = Network((len(inputs.names), 1), 10)
    network.weights[-1] = -5
    game = Scenes(LADDER).active(round=1, ladder=[1, 2, 3])
    search = Search(inputs, network, 1)
    moves = judge(search, state_of(game), 0, Effort(0, 0, 0, 0, False))
    assert min(move.estimate for move in moves) == game.score(0).total == 30


@pytest.mark.parametrize(
    ("name", "losses"),
    [("clever-cubed", traits.NEVER), ("yahtzee", traits.NEVER), ("twice-as-clever", traits.BY_BONUSES)]
    + [(name, traits.AT_ANY_TIME) for name in ("qwixx", "qwinto")],
)
def test_points_can_be_lost_only_where_rules_force_it(name, losses):
    assert traits.losses(program_of(load_ruleset(name))) == losses


@pytest.mark.slow
@pytest.mark.parametrize("before", ["greedy", "random"])
@pytest.mark.parametrize("round_", [2, 4, 6])
def test_the_expert_foresees_its_result_when_it_takes_over_a_weak_sheet(before, round_):
    rules, errors = load_ruleset("clever-cubed"), []
    expert, weak = load_bot("expert", rules), load_bot(before, rules)
    for seed in range(60):
        game = Game(rules, seed=seed)
        while game.view()["round"] < round_:
            game.play(weak(game, 0))
        ranked = rank_moves(game)
        assert ranked[-1].score >= game.score(0).total
        while not game.is_over:
            game.play(expert(game, 0))
        errors.append(ranked[0].score - game.score(0).total)
    assert abs(fmean(errors)) < 8 + 2 * stdev(errors) / len(errors) ** 0.5
