"""What the tests of bots share."""

import json
from statistics import fmean

from support import SAMPLES

from clever_rules import Game, load_ruleset

LADDER = SAMPLES / "bot-1.yaml"
LADDER_BOT = SAMPLES / "bot-1.bot"
CLIMB = SAMPLES / "bot-2.yaml"
CLIMB_BOT = SAMPLES / "bot-2.bot"


def finished(ruleset, *bots, seed=0):
    """A whole game with a bot in each seat."""
    game = Game(ruleset, len(bots), seed=seed)
    while not game.is_over:
        player = game.waiting_for[0]
        game.play(bots[player](game, player), player)
    return game


def solo_mean(ruleset, bot, games):
    return fmean(finished(ruleset, bot, seed=seed).score(0).total for seed in range(games))


def variant(parent, **changes):
    return {"name": "variant", "extends": parent} | changes


def ladder_variant(folder, **changes):
    path = folder / "variant.yaml"
    (folder / "ladder.yaml").write_bytes(LADDER.read_bytes())
    path.write_text(json.dumps(variant("ladder.yaml", **changes)))
    return load_ruleset(path)
