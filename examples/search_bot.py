"""A bot for any game: an expectimax search that goes as deep as its budget allows, and from there plays at random."""

from itertools import islice
from statistics import fmean

from clever_rules import Game
from clever_rules.bots import playouts
from clever_rules.lab import simulate

BUDGET = 200  # random games for each legal move
LEAST = 30  # a position is split into its branches only if each gets this many


def after_move(game, move, player):
    future = game.copy(manual_dice=True)  # it stops at each roll, so the bot cannot peek at the real dice
    future.play(move, player)
    return future


def after_roll(game, roll):
    future = game.copy()
    future.roll(roll)
    return future


def search_bot(game, player):
    known = {}  # other orders of moves often lead to the same position

    def value(position, budget, seed):
        """The total that the player can expect. Moves share a seed, so that they are compared on the same luck."""
        key = position.key()
        if key in known:
            return known[key]
        most_branches = budget // LEAST
        rolls = list(islice(position.chance_outcomes(), most_branches + 1))
        moves = position.legal_moves(player)
        if 0 < len(rolls) <= most_branches:
            known[key] = sum(
                chance * value(after_roll(position, roll), budget // len(rolls), seed + index)
                for index, (roll, chance) in enumerate(rolls)
            )
        elif 0 < len(moves) <= most_branches:
            known[key] = max(value(after_move(position, move, player), budget // len(moves), seed) for move in moves)
        else:
            known[key] = fmean(totals[player] for totals in playouts(position, budget, seed))
        return known[key]

    seed = game.decision_id(player)
    return max(game.legal_moves(player), key=lambda move: value(after_move(game, move, player), BUDGET, seed))


if __name__ == "__main__":
    print("It opens with:", search_bot(Game("clever-cubed", seed=1), 0))
    for name, bot in (("greedy", "greedy"), ("search", search_bot)):
        print(f"{name}: {simulate('qwixx', bot=bot, games=4, seed=1).mean:.0f} points on average in Qwixx")
