"""Bots, training, reviews, studies and probes take any ruleset, whichever parts of the language it combines."""

import pytest
from generated_rulesets import generated

from clever_rules import Game, load_ruleset
from clever_rules.bots import best_moves, review, train
from clever_rules.lab import simulate


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_a_trained_bot_plays_a_generated_ruleset_and_finds_no_fault_in_its_own_hints(seed):
    rules = load_ruleset(generated(seed))
    bot = train(rules, games=2, players=2)
    game = Game(rules, 2, seed=seed)
    while not game.is_over:
        player = game.waiting_for[0]
        game.play(best_moves(game, player, bot)[0].move, player)
    for player in review(game, bot).players:
        assert (player.skill, player.total) == (0, game.score(player.player).total)
    study = simulate(rules, [bot, "greedy"], games=2)
    assert sum(standing.wins.mean for standing in study.bots) == pytest.approx(1)
    assert "Diagnosis" in study.to_html()
