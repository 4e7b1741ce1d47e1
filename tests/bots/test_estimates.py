"""What a trained bot expects: of moves, of rolls to come, and of weak sheets."""

from itertools import product
from statistics import fmean, stdev

import pytest
from bot_support import CLIMB, CLIMB_BOT, LADDER, LADDER_BOT, finished
from support import BUNDLED, ROOT, Scenes

from clever_rules import Game, IllegalMove, load_ruleset
from clever_rules.bots import load_bot, rank_moves
from clever_rules.bots.features.inputs import inputs_of
from clever_rules.bots.network import Network
from clever_rules.bots.reroll_search import estimate_moves
from clever_rules.bots.search import Effort, Search
from clever_rules.engine.door import state_of


def mean_over_rolls(bot, game):
    rolls = [dict(zip(game.faces_to_roll, faces, strict=True)) for faces in product(*game.faces_to_roll.values())]
    after = [game.copy() for _ in rolls]
    for position, roll in zip(after, rolls, strict=True):
        position.roll(roll)
    return fmean(bot.value(position) for position in after)


def test_a_free_reroll_is_worth_the_mean_of_its_outcomes():
    bot, game = load_bot(CLIMB_BOT, CLIMB), Game(CLIMB, manual_dice=True)
    assert bot.value(game) == pytest.approx(mean_over_rolls(bot, game), abs=1e-3)
    game.roll({"one": 1, "two": 3})
    ranked = {str(move): score for move, score in rank_moves(game, bot=bot)}
    for move in ("reroll one", "reroll two", "reroll one two"):
        trial = game.copy()
        trial.play(move)
        assert ranked[move] == pytest.approx(mean_over_rolls(bot, trial), abs=1e-3)


def test_where_dice_are_kept_for_good_a_reroll_is_worth_the_mean_of_its_outcomes():
    rules = load_ruleset(ROOT / "examples" / "variants" / "kept-for-good.yaml")
    bot, game = load_bot("expert", rules), Game(rules, manual_dice=True)
    game.roll(dict(zip(game.faces_to_roll, [6, 6, 6, 1, 2], strict=True)))
    best, estimate = rank_moves(game, bot=bot)[0]
    game.play(best)
    assert len(game.faces_to_roll) == 2
    assert estimate == pytest.approx(mean_over_rolls(bot, game), abs=1e-2)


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
    moves = estimate_moves(search, state_of(game), 0, Effort(0, 0, 0, 0, False))
    assert min(move.estimate for move in moves) == game.score(0).total == 30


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


@pytest.mark.parametrize("name", BUNDLED)
def test_at_two_players_the_expert_expects_about_as_much_of_either_seat(name):
    expert, opening = load_bot("expert", name), Game(name, 2, manual_dice=True)
    assert expert.value(opening, 1) == pytest.approx(expert.value(opening, 0), rel=0.06)  # each may be 3% off


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("name", BUNDLED)
def test_each_seats_opening_estimate_is_what_it_then_scores(name, players, request):
    if (name, players) == ("clever-4ever", 4):
        request.applymarker(pytest.mark.xfail(reason="this expert still expects up to 6% too much; see docs/bots.md"))
    rules = load_ruleset(name)
    expert, opening = load_bot("expert", rules), Game(rules, players, manual_dice=True)
    games = [finished(rules, *[expert] * players, seed=seed) for seed in range(40)]
    for seat in range(players):
        totals = [game.score(seat).total for game in games]
        luck = 2 * stdev(totals) / len(totals) ** 0.5
        assert abs(expert.value(opening, seat) - fmean(totals)) < max(0.03 * fmean(totals), 3) + luck
