"""Prints the engine's speed and memory, beside OpenSpiel's C++ backgammon, as ratios from one run.

Needs `pip install ".[envs]" open_spiel`. Each ratio is the median over batches that alternate between its two sides,
and each batch plays seeds that were not played before.
"""

import argparse
import gc
import os
import random
import resource
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import count
from multiprocessing import get_context

from clever_rules import Game, load_ruleset

GAMES = ("clever-cubed", "pretty-clever", "twice-as-clever", "clever-4ever")
FLAGSHIP = GAMES[0]
BATCHES = 9
DECISIONS = 15_000  # in a batch

Batch = Callable[[], int]
"""Does some work, and returns how many operations that was."""

seeds, rng = count(), random.Random(0)


def rates(*batches: Batch) -> list[tuple[float, float]]:
    """For each batch: its operations a second, and its ratio to the first."""
    rounds = []
    for _ in range(BATCHES):
        row = []
        for batch in batches:
            start = time.process_time()
            row.append(batch() / (time.process_time() - start))
        rounds.append([(rate, rate / row[0]) for rate in row])
    return [
        (statistics.median(r for r, _ in side), statistics.median(r for _, r in side))
        for side in zip(*rounds, strict=True)
    ]


def play(name: str, players: int, decisions: int = DECISIONS) -> int:
    ruleset, made = load_ruleset(name), 0
    while made < decisions:
        game = Game(ruleset, players, seed=next(seeds))
        while not game.is_over:
            game.play(rng.choice(game.legal_moves()))
            made += 1
        game.score(0)
    return made


def play_backgammon(backgammon) -> int:
    made = 0
    while made < DECISIONS:
        state = backgammon.new_initial_state()
        while not state.is_terminal():
            made += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
    return made


def step(env) -> int:
    made = 0
    while made < DECISIONS:
        (_, info), is_over = env.reset(), False
        while not is_over:
            _, _, is_over, _, info = env.step(rng.choice(info["action_mask"].nonzero()[0].tolist()))
            made += 1
    return made


def step_agents(env) -> int:
    made = 0
    while made < DECISIONS:
        env.reset()
        while not (seen := env.last())[2]:
            env.step(rng.choice(seen[0]["action_mask"].nonzero()[0].tolist()))
            made += 1
    return made


def game_after(moves: int, players: int = 4) -> Game:
    game = Game(FLAGSHIP, players, seed=next(seeds))
    for _ in range(moves):
        game.play(rng.choice(game.legal_moves()))
    return game


def repeat(function: Callable[[], object], times: int = 50_000) -> int:
    for _ in range(times):
        function()
    return times


def look_ahead() -> int:
    """A greedy bot's inner loop: copy, play and score each legal move."""
    tried = 0
    while tried < DECISIONS:
        game = Game(FLAGSHIP, seed=next(seeds))
        while not game.is_over:
            for move in (moves := game.legal_moves()):
                after = game.copy(manual_dice=True)
                after.play(move)
                after.score(0)
            tried += len(moves)
            game.play(rng.choice(moves))
    return tried


def show_play(backgammon) -> None:
    print("Random play, decisions a second")
    for players in (1, 4):
        *games, other = rates(*(partial(play, name, players) for name in GAMES), partial(play_backgammon, backgammon))
        for name, (rate, ratio) in zip(GAMES, games, strict=True):
            print(f"  {name}, {players} playing: {rate:,.0f} ({ratio:.2f} of {FLAGSHIP})")
        print(f"  OpenSpiel backgammon: {other[0]:,.0f} ({FLAGSHIP} runs at {1 / other[1]:.2f} times that)")


def show_copies(backgammon) -> None:
    state = backgammon.new_initial_state()
    for _ in range(60):
        state.apply_action(rng.choice(state.legal_actions()))
    sides = {
        "OpenSpiel clone(), 60 actions in": partial(repeat, state.clone),
        "copy(), at the start": partial(repeat, game_after(0).copy),
        "copy(), 80 moves in": partial(repeat, game_after(80).copy),
        "copy, play and score": look_ahead,
    }
    print("Microseconds")
    for name, (rate, ratio) in zip(sides, rates(*sides.values()), strict=True):
        print(f"  {name}: {1e6 / rate:.2f} ({1 / ratio:.2f} of a clone)")


def show_environments() -> None:
    import gymnasium

    from clever_rules.envs import aec_env

    print("Environment steps, as a share of the bare engine's rate")
    for name in GAMES:
        solo = rates(partial(play, name, 1), partial(step, gymnasium.make("clever_rules.envs:Clever-v0", ruleset=name)))
        several = rates(partial(play, name, 3), partial(step_agents, aec_env(name, 3)))
        print(f"  {name}: Gymnasium {solo[1][1]:.2f}, PettingZoo with three players {several[1][1]:.2f}")


def show_start() -> None:
    compiled = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as after any usual install

    def seconds(code: str) -> float:
        timed = f"import time; start = time.process_time(); {code}; print(time.process_time() - start)"
        return float(subprocess.check_output([sys.executable, "-c", timed], env=compiled))

    loading = f"import clever_rules; clever_rules.load_ruleset({FLAGSHIP!r})"
    pairs = [(seconds(loading), seconds("import yaml, jsonschema, pydantic")) for _ in range(BATCHES)]
    ratio = statistics.median(ours / theirs for ours, theirs in pairs)
    milliseconds = 1000 * statistics.median(ours for ours, _ in pairs)
    print(f"Import and load: {milliseconds:.0f} ms ({ratio:.2f} of importing PyYAML, jsonschema and pydantic)")


def show_copy_size() -> None:
    game, held = game_after(50), []
    move = game.legal_moves()[0]
    game.copy().play(move)
    gc.collect()
    tracemalloc.start()
    held += [game.copy() for _ in range(1000)]
    fresh = tracemalloc.get_traced_memory()[0]
    for copy in held:
        copy.play(move)
    moved = tracemalloc.get_traced_memory()[0]
    print(f"Bytes in a mid-game copy: {fresh / 1000:.0f}, and {moved / 1000:.0f} after a move")
    tracemalloc.stop()


def show_memory(games: int) -> None:
    peaks = []
    for _ in range(8):
        for _ in range(games // 8):
            play(FLAGSHIP, 1, decisions=1)
        peaks.append(
            resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        )
    print(f"Peak megabytes after each eighth of {games:,} games:", *(f"{peak:.0f}" for peak in peaks), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200_000, help="how many games the memory test plays")
    games = parser.parse_args().games
    apart = get_context("spawn").Process(target=show_memory, args=(games,))  # so that its peak is its own
    apart.start()
    apart.join()

    import pyspiel

    backgammon = pyspiel.load_game("backgammon")
    show_play(backgammon)
    show_copies(backgammon)
    show_copy_size()
    show_start()
    show_environments()


if __name__ == "__main__":
    main()
