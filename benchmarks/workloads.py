"""What `run.py` measures. It starts this file as a process, and sends it one call a line, as JSON.

Only the public interface is used, so that the same code measures any engine and any release.
"""

import gc
import json
import random
import sys
import time
import tracemalloc
from functools import cache
from itertools import count
from pathlib import Path

from clever_rules import Game, load_ruleset

BATCH = 0.1  # CPU seconds
seeds, chooser = count(), random.Random(0)  # so no game is played twice


def rate(work):
    """Operations a second over one batch. Each call of `work` returns how many it did."""
    done, start = 0, time.process_time()
    while (spent := time.process_time() - start) < BATCH:
        done += work()
    return done / spent


def random_game(ruleset, players):
    """Set up, play and score one game. Returns its number of decisions."""
    game, made = Game(ruleset, players, seed=next(seeds)), 0
    while not game.is_over:
        game.play(chooser.choice(game.legal_moves()))
        made += 1
    game.score(0)
    return made


def game_after(name, players, moves):
    game = Game(name, players, seed=next(seeds))
    for _ in range(moves):
        game.play(chooser.choice(game.legal_moves()))
    return game


def decisions(name, players):
    ruleset = load_ruleset(name)
    return rate(lambda: random_game(ruleset, players))


def games(name, players):
    ruleset = load_ruleset(name)
    return rate(lambda: random_game(ruleset, players) > 0)


def stretches(name, players, lengths):
    """Decisions a second in each of some stretches of games. Compiling the ruleset comes before the first."""
    ruleset, rates = load_ruleset(name), []
    Game(ruleset, players)
    for length in lengths:
        start = time.process_time()
        made = sum(random_game(ruleset, players) for _ in range(length))
        rates.append(made / (time.process_time() - start))
    return rates


def copies(name, moves):
    game = game_after(name, 4, moves)

    def work():
        for _ in range(5000):
            game.copy()
        return 5000

    return rate(work)


def looks_ahead(name):
    """A greedy bot's inner loop: copy, play and score each legal move."""

    def work():
        game, tried = Game(name, seed=next(seeds)), 0
        while not game.is_over:
            for move in (moves := game.legal_moves()):
                after = game.copy(manual_dice=True)
                after.play(move)
                after.score(0)
            tried += len(moves)
            game.play(chooser.choice(moves))
        return tried

    return rate(work)


def held_bytes(name, players):
    """What a copy holds of its own, and what each move adds to a game that is kept."""
    stretches(name, players, [100])  # moves are made once and shared, and should not count
    gc.collect()
    tracemalloc.start()
    kept = [game_after(name, players, 0) for _ in range(50)]
    at_start, made = tracemalloc.get_traced_memory()[0], 0
    for game in kept:
        while not game.is_over:
            game.play(chooser.choice(game.legal_moves()))
            made += 1
    played = tracemalloc.get_traced_memory()[0]
    kept += [kept[0].copy() for _ in range(1000)]
    copied = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return (copied - played) / 1000, (played - at_start) / made


def peak_megabytes(name, more_games):
    import resource

    stretches(name, 1, [more_games])
    if (status := Path("/proc/self/status")).exists():  # on Linux, `getrusage` counts the parent's peak too
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def large_save(name, times):
    """The save of a solo game on a sheet with each area several times, and its number of moves."""
    from large_sheets import write_sheet

    write_sheet(path := Path(f"{name}{times}.yaml"), times)
    game = game_after(path, 1, 0)
    while not game.is_over:
        game.play(chooser.choice(game.legal_moves()))
    return game.to_json(), sum(step.move is not None for step in game.history)


def seconds_to_open(save):
    Game("pretty-clever")  # the imports are not part of it
    start = time.process_time()
    Game.from_json(save)
    return time.process_time() - start


@cache
def environment(kind, name):
    import gymnasium

    from clever_rules import envs

    if kind == "solo":
        return gymnasium.make("clever_rules.envs:Clever-v0", ruleset=name)
    return envs.aec_env(name, 3) if kind == "agents" else envs.CleverVectorEnv(name, 256)


def any_of(mask):
    return chooser.choice(mask.nonzero()[0].tolist())


def solo_steps(name):
    env = environment("solo", name)

    def work():
        (_, info), is_over, made = env.reset(), False, 0
        while not is_over:
            _, _, is_over, _, info = env.step(any_of(info["action_mask"]))
            made += 1
        return made

    return rate(work)


def agent_steps(name):
    env = environment("agents", name)

    def work():
        env.reset()
        made = 0
        while not (seen := env.last())[2]:
            env.step(any_of(seen[0]["action_mask"]))
            made += 1
        return made

    return rate(work)


def vector_steps(name):
    """Only `step` is timed, since choosing for many games at once is the learner's work."""
    env, spent, made = environment("vector", name), 0.0, 0
    _, info = env.reset()
    for _ in range(80):
        actions = [any_of(mask) if mask.any() else 0 for mask in info["action_mask"]]
        start = time.process_time()
        *_, info = env.step(actions)
        spent, made = spent + time.process_time() - start, made + len(actions)
    return made / spent


if __name__ == "__main__":
    for line in sys.stdin:
        function, *arguments = json.loads(line)
        print(json.dumps(globals()[function](*arguments)), flush=True)
