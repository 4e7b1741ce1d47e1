"""How strong and how honest the bundled experts are: `python benchmarks/experts.py GAMES RULESET...`."""

import sys
import time
from itertools import count
from statistics import fmean, stdev

from clever_rules import Game, SetupError, load_ruleset
from clever_rules.bots import load_bot, rank_moves
from clever_rules.lab import simulate

MATCHES = 200
GAMES_THAT_OTHERS_CAN_END = ("qwixx", "qwinto")
LARGE_TABLE = 5
TAKEOVER_GAME = "clever-cubed"
TAKEOVER_ROUNDS = (2, 4, 6)


def margin(values):
    """Half the width of the 95% confidence interval of their mean."""
    return 1.96 * stdev(values) / len(values) ** 0.5


def finish(game, bots):
    """Play a game to its end, with a bot for each seat."""
    while not game.is_over:
        player = game.waiting_for[0]
        game.play(bots[player](game, player), player)
    return game


def strength_row(rules, games):
    """A row of the manual's table: the solo means of the three bots, the expert's time, and its wins over greedy."""
    random_mean = simulate(rules, "random", games=games, seed=1).mean
    greedy_mean = simulate(rules, "greedy", games=games, seed=1).mean
    expert = load_bot("expert", rules)
    start = time.process_time()
    totals = [finish(Game(rules, seed=seed), [expert]).score(0).total for seed in range(games)]
    milliseconds = 1000 * (time.process_time() - start) / games
    return (
        f"| `{rules.name}` | {games:,} | {random_mean:.0f} | {greedy_mean:.0f} "
        f"| {fmean(totals):.1f} ± {margin(totals):.1f} | {milliseconds:.0f} ms "
        f"| {wins_over_greedy(rules, expert, 2)} |"
    )


def wins_over_greedy(rules, expert, players):
    """How many of the matches the expert wins alone. It takes each seat in turn."""
    greedy = load_bot("greedy", rules)
    wins = 0
    for seed in range(MATCHES):
        expert_seat = seed % players
        bots = [greedy] * players
        bots[expert_seat] = expert
        if finish(Game(rules, players, seed=seed), bots).winners == (expert_seat,):
            wins += 1
    return wins


def openings(rules):
    """A game before its first roll, for each number of players that the rules allow."""
    for players in count(1):
        try:
            yield Game(rules, players, manual_dice=True)
        except SetupError:
            return


def seats_line(rules, opening, sheets):
    """Each seat's opening estimate, and what it then scores at a table of experts."""
    expert = load_bot("expert", rules)
    players = opening.players
    games = [finish(Game(rules, players, seed=seed), [expert] * players) for seed in range(sheets // players)]
    seats = []
    for seat in range(players):
        totals = [game.score(seat).total for game in games]
        seats.append(f"{expert.value(opening, seat):.1f} for {fmean(totals):.1f} ± {margin(totals):.1f}")
    return f"{players} players expect {', '.join(seats)}"


def takeover_error(rules, first_bot_name, takeover_round):
    """The expert's estimate less its result, when it takes over another bot's sheet at the start of a round."""
    expert = load_bot("expert", rules)
    first_bot = load_bot(first_bot_name, rules)
    errors = []
    for seed in range(MATCHES):
        game = Game(rules, seed=seed)
        while game.view()["round"] < takeover_round:
            game.play(first_bot(game, 0))
        estimate = rank_moves(game, bot=expert)[0].score
        errors.append(estimate - finish(game, [expert]).score(0).total)
    return f"{fmean(errors):+.1f} ± {margin(errors):.1f}"


def main(games, *names):
    for name in names:
        rules = load_ruleset(name)
        print(strength_row(rules, int(games)), flush=True)
        _solo, *tables = openings(rules)
        for opening in tables:
            print(seats_line(rules, opening, int(games) // 2), flush=True)
        if name in GAMES_THAT_OTHERS_CAN_END:
            wins = wins_over_greedy(rules, load_bot("expert", rules), LARGE_TABLE)
            print(f"{wins} wins in {MATCHES} games against {LARGE_TABLE - 1} greedy bots", flush=True)
        if name == TAKEOVER_GAME:
            for bot in ("greedy", "random"):
                errors = [takeover_error(rules, bot, number) for number in TAKEOVER_ROUNDS]
                print(f"| `{bot}` | {' | '.join(errors)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
