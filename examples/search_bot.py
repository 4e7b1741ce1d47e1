"""A bot that searches over rolls: it tries each move, plays on with made-up dice, and keeps the best average."""

import random

from clever_rules import Game
from clever_rules.lab import simulate

FUTURES = 4  # made-up games for each move
DEPTH = 4  # random moves in each


def search_bot(game, player):
    rng = random.Random(game.decision_id(player))
    seeds = [rng.getrandbits(32) for _ in range(FUTURES)]  # every move meets the same futures

    def worth(move):
        total = 0
        for seed in seeds:
            future = game.copy(seed=seed)  # new dice, so the bot cannot peek at the real ones
            future.play(move, player)
            for _ in range(DEPTH):
                if not future.is_over:
                    future.play(rng.choice(future.legal_moves()))
            total += future.score(player).total
        return total

    return max(game.legal_moves(player), key=worth)


if __name__ == "__main__":
    game = Game("clever-cubed", seed=1)
    print("It opens with:", search_bot(game, 0))
    for name, bot in (("random", "random"), ("search", search_bot)):
        print(f"{name}: {simulate('clever-cubed', bot=bot, games=10, seed=1).mean:.0f} points on average")
