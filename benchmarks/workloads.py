"""What `run.py` measures. It starts this file as a process, and sends it one call a line, as JSON.

Only the public interface is used, so that the same code measures any engine and any release.
"""

import gc
import json
import random
import re
import sys
import time
import tracemalloc
from functools import cache
from itertools import count
from pathlib import Path

from clever_rules import Game, load_ruleset

BATCH = 0.1  # CPU seconds
MEGABYTE = 2**20
seeds = count()  # so that no game is played twice
chooser = random.Random(0)


def rate(work):
    """Operations a second over one batch. Each call of `work` returns how many it did."""
    done = 0
    start = time.process_time()
    while (spent := time.process_time() - start) < BATCH:
        done += work()
    return done / spent


def new_game(ruleset, players):
    return Game(ruleset, players, seed=next(seeds))


def play_to_end(game):
    """Make random moves. Returns their number."""
    moves = 0
    while not game.is_over:
        game.play(chooser.choice(game.legal_moves()))
        moves += 1
    return moves


def random_game(ruleset, players):
    """Set up, play and score one game. Returns its number of decisions."""
    game = new_game(ruleset, players)
    decisions = play_to_end(game)
    game.score(0)
    return decisions


def decision_rate(name, players):
    ruleset = load_ruleset(name)
    return rate(lambda: random_game(ruleset, players))


def game_rate(name, players):
    ruleset = load_ruleset(name)

    def work():
        random_game(ruleset, players)
        return 1

    return rate(work)


def rates_in_stretches(name, players, lengths):
    """Decisions a second in each of some stretches of games. Compiling the ruleset comes before the first."""
    ruleset = load_ruleset(name)
    Game(ruleset, players)
    rates = []
    for length in lengths:
        start = time.process_time()
        decisions = sum(random_game(ruleset, players) for _ in range(length))
        rates.append(decisions / (time.process_time() - start))
    return rates


def copy_rate(name, moves):
    """Copies a second of a game of four, after some moves."""
    game = new_game(name, 4)
    for _ in range(moves):
        game.play(chooser.choice(game.legal_moves()))
    copies = 5000

    def work():
        for _ in range(copies):
            game.copy()
        return copies

    return rate(work)


def look_ahead_rate(name):
    """A greedy bot's inner loop: copy, play and score each legal move."""

    def work():
        game = new_game(name, 1)
        tried = 0
        while not game.is_over:
            moves = game.legal_moves()
            for move in moves:
                after = game.copy(manual_dice=True)
                after.play(move)
                after.score(0)
            tried += len(moves)
            game.play(chooser.choice(moves))
        return tried

    return rate(work)


def traced_bytes():
    current, _peak = tracemalloc.get_traced_memory()
    return current


def held_bytes(name, players):
    """What a "copy" holds of its own, and what the "state" after each move adds to a game that is kept."""
    rates_in_stretches(name, players, [100])  # moves are made once and shared, and should not count
    copies = 1000
    gc.collect()
    tracemalloc.start()
    kept = [new_game(name, players) for _ in range(50)]
    at_start = traced_bytes()
    moves = sum(play_to_end(game) for game in kept)
    after_playing = traced_bytes()
    kept += [kept[0].copy() for _ in range(copies)]
    after_copying = traced_bytes()
    tracemalloc.stop()
    return {"copy": (after_copying - after_playing) / copies, "state": (after_playing - at_start) / moves}


def peak_megabytes(name, more_games):
    """The most memory that this process has held, after some more games."""
    import resource

    rates_in_stretches(name, 1, [more_games])
    status = Path("/proc/self/status")
    if status.exists():  # on Linux, `getrusage` counts the parent's peak too
        kilobytes = int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1])
        return 1024 * kilobytes / MEGABYTE
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MEGABYTE


def large_save(name, copies):
    """The save of a solo game on a sheet with each area several times, and its number of moves."""
    from large_sheets import write_sheet

    path = Path(f"{name}{copies}.yaml")
    write_sheet(path, copies)
    game = new_game(path, 1)
    moves = play_to_end(game)
    return game.to_json(), moves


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
    if kind == "agents":
        return envs.aec_env(name, 3)
    return envs.CleverVectorEnv(name, 256)


def random_action(mask):
    (legal,) = mask.nonzero()
    return chooser.choice(legal.tolist())


def solo_step_rate(name):
    env = environment("solo", name)

    def work():
        _observation, info = env.reset()
        steps = 0
        is_over = False
        while not is_over:
            _observation, _reward, is_over, _is_truncated, info = env.step(random_action(info["action_mask"]))
            steps += 1
        return steps

    return rate(work)


def agent_step_rate(name):
    env = environment("agents", name)

    def work():
        env.reset()
        steps = 0
        while True:
            observation, _reward, is_over, _is_truncated, _info = env.last()
            if is_over:
                return steps
            env.step(random_action(observation["action_mask"]))
            steps += 1

    return rate(work)


def vector_step_rate(name):
    """Only `step` is timed, since choosing for many games at once is the learner's work."""
    env = environment("vector", name)
    _observations, info = env.reset()
    spent = 0.0
    steps = 0
    for _ in range(80):
        actions = [random_action(mask) if mask.any() else 0 for mask in info["action_mask"]]
        start = time.process_time()
        *_, info = env.step(actions)
        spent += time.process_time() - start
        steps += len(actions)
    return steps / spent


def batch_step_rate(name, games, jobs):
    """Steps a second by the wall clock, since several processes may be at work. Only `step` is timed."""
    import numpy as np

    from clever_rules import envs

    env = envs.CleverVectorEnv(name, games) if jobs == 1 else envs.CleverAsyncVectorEnv(name, games, jobs=jobs)
    generator = np.random.default_rng(1)
    _observations, info = env.reset(seed=1)
    times = []
    for _ in range(80):
        masks = info["action_mask"]
        actions = (generator.random(masks.shape, np.float32) * masks).argmax(axis=1)
        start = time.perf_counter()
        *_, info = env.step(actions)
        times.append(time.perf_counter() - start)
    env.close()
    warm_times = times[20:]
    return games * len(warm_times) / sum(warm_times)


if __name__ == "__main__":
    for line in sys.stdin:
        function, *arguments = json.loads(line)
        print(json.dumps(globals()[function](*arguments)), flush=True)
