"""How strong and how honest the bundled experts are: `python benchmarks/experts.py GAMES RULESET...`."""

import sys
import time
from statistics import fmean, stdev

from clever_rules import Game, load_ruleset
from clever_rules.bots import load_bot, rank_moves
from clever_rules.lab import simulate

MATCHES = 200
TAKEOVERS = "clever-cubed", (2, 4, 6)


def interval(values):
    return f"{fmean(values):+.1f} ± {1.96 * stdev(values) / len(values) ** 0.5:.1f}"


def finish(game, bots):
    while not game.is_over:
        player = game.waiting_for[0]
        game.play(bots[player](game, player), player)
    return game


def strength(rules, games):
    """A row of the manual's table."""
    weak = [simulate(rules, bot, games=games, seed=1).mean for bot in ("random", "greedy")]
    expert, greedy = load_bot("expert", rules), load_bot("greedy", rules)
    began = time.process_time()
    totals = [finish(Game(rules, seed=seed), [expert]).score(0).total for seed in range(games)]
    spent = 1000 * (time.process_time() - began) / games
    seatings = [expert, greedy], [greedy, expert]
    wins = sum(finish(Game(rules, 2, seed=seed), seatings[seed % 2]).winners == (seed % 2,) for seed in range(MATCHES))
    mean = interval(totals).removeprefix("+")
    return f"| `{rules.name}` | {games:,} | {weak[0]:.0f} | {weak[1]:.0f} | {mean} | {spent:.0f} ms | {wins} |"


def error(rules, before, round_):
    """The expert's estimate less its result, when it takes over another bot's sheet at the start of a round."""
    expert, other, errors = load_bot("expert", rules), load_bot(before, rules), []
    for seed in range(MATCHES):
        game = Game(rules, seed=seed)
        while game.view()["round"] < round_:
            game.play(other(game, 0))
        estimate = rank_moves(game, bot=expert)[0].score
        errors.append(estimate - finish(game, [expert]).score(0).total)
    return interval(errors)


if __name__ == "__main__":
    for name in sys.argv[2:]:
        ruleset = load_ruleset(name)
        print(strength(ruleset, int(sys.argv[1])), flush=True)
        for bot in ("greedy", "random") if name == TAKEOVERS[0] else ():
            print(f"| `{bot}` |", *(f"{error(ruleset, bot, round_)} |" for round_ in TAKEOVERS[1]), flush=True)
