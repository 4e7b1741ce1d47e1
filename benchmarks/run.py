"""Measures speed and memory, and prints the figures of docs/speed.md. It needs the compiled engine, on Linux or macOS.

Each engine runs in a process of its own, one at a time, and their batches alternate.
"""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

from clever_rules import load_ruleset
from clever_rules.compiled import IS_COMPILED

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "speed.md"
HEADING = "## Figures\n"  # all of the page after it is replaced
GAMES = ("clever-cubed", "pretty-clever", "twice-as-clever", "clever-4ever", "qwixx", "qwinto", "yahtzee", "noch-mal")
FLAGSHIP = GAMES[0]
ROUNDS = 7  # batches of each side of a comparison
FEW_ROUNDS = 3  # where a batch is slow, or needs a new process


class Engine:
    """A process of workloads.py, with some environment variables. It runs while its `with` block does."""

    def __init__(self, folder: str, **variables: str) -> None:
        self.folder = folder
        self.variables = variables
        self.environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "OMP_NUM_THREADS": "1"} | variables

    def __enter__(self) -> "Engine":
        command = [sys.executable, ROOT / "benchmarks" / "workloads.py"]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=self.folder, env=self.environment
        )
        return self

    def __exit__(self, *error: object) -> None:
        self.process.communicate()

    def call(self, workload: str, *arguments: object):
        """The result of a function of workloads.py."""
        self.process.stdin.write(f"{json.dumps([workload, *arguments])}\n".encode())
        self.process.stdin.flush()
        answer = self.process.stdout.readline()
        if not answer:
            sys.exit(f"the workload {workload} failed")
        return json.loads(answer)

    def fresh(self) -> "Engine":
        return Engine(self.folder, **self.variables)

    def call_in_new_process(self, workload: str, *arguments: object):
        with self.fresh() as engine:
            return engine.call(workload, *arguments)

    def seconds_to_run(self, code: str) -> float:
        """The CPU time of some code in a new Python."""
        timed = f"import time; start = time.process_time(); {code}; print(time.process_time() - start)"
        return float(subprocess.check_output([sys.executable, "-c", timed], cwd=self.folder, env=self.environment))


class Measured(NamedTuple):
    """The median of a figure, and the median of its ratio to the first side's in the same round."""

    value: float
    ratio: float


def measure_in_turns(sides: Iterable[Callable[[], float]], rounds: int = ROUNDS) -> list[Measured]:
    """Call each side once a round, so that a busy machine slows them all alike."""
    sides = list(sides)
    values = [[] for _ in sides]
    ratios = [[] for _ in sides]
    for _ in range(rounds):
        results = [side() for side in sides]
        for index, result in enumerate(results):
            values[index].append(result)
            ratios[index].append(result / results[0])
    return [Measured(median(values[index]), median(ratios[index])) for index in range(len(sides))]


def markdown_table(headings: Sequence[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [f"| {' | '.join(headings)} |", "|---" * len(headings) + "|"]
    lines += [f"| {' | '.join(cells)} |" for cells in rows]
    return "\n".join(lines)


def three_digits(number: float) -> str:
    rounded = float(f"{number:.3g}")
    return f"{rounded:,g}" if number < 1e5 else f"{rounded:,.0f}"


def without_interpreted(engines: dict[str, Engine]) -> dict[str, Engine]:
    """For what would take the interpreted engine minutes."""
    return {name: engine for name, engine in engines.items() if name != "Interpreted"}


# Each section yields its blocks of Markdown.


def random_play_section(engines: dict[str, Engine]) -> Iterator[str]:
    yield "### Random play"
    rows = [[name] for name in engines]
    for players in (1, 4):
        for name, engine in engines.items():
            warm_up_sheets = 10 if name == "Interpreted" else 600
            engine.call("rates_in_stretches", FLAGSHIP, players, [warm_up_sheets // players])
        rates = measure_in_turns(partial(each.call, "decision_rate", FLAGSHIP, players) for each in engines.values())
        for row, rate in zip(rows, rates, strict=True):
            row += [three_digits(rate.value), f"{1 / rate.ratio:.1f}"]
    yield f"Decisions a second in {load_ruleset(FLAGSHIP).title}."
    yield markdown_table(
        ("Engine", "Solo", "Compiled is this many times as fast", "Four players", "Times as fast"), rows
    )


def each_game_section(engine: Engine) -> Iterator[str]:
    yield "### Each game"
    solo_rates = measure_in_turns(partial(engine.call, "decision_rate", name, 1) for name in GAMES)
    rates_of_four = measure_in_turns(partial(engine.call, "decision_rate", name, 4) for name in GAMES)
    game_rates = measure_in_turns((partial(engine.call, "game_rate", name, 1) for name in GAMES), FEW_ROUNDS)
    rows = []
    for name, solo, four, games in zip(GAMES, solo_rates, rates_of_four, game_rates, strict=True):
        rows.append([load_ruleset(name).title, f"{solo.ratio:.2f}", f"{four.ratio:.2f}", three_digits(games.value)])
    yield f"Decisions a second, as a share of the rate in {load_ruleset(FLAGSHIP).title}."
    yield markdown_table(("Game", "Solo", "Four players", "Solo games a second"), rows)


def first_games_section(engines: dict[str, Engine]) -> Iterator[str]:
    yield "### First games"
    yield "The rate of a new process in its first solo games, as a share of its rate in games 501 to 1,000."
    first_stretches = {"Game 1": 1, "2 to 10": 9, "11 to 100": 90, "101 to 500": 400}
    lengths = [*first_stretches.values(), 500]
    rows = []
    for name, engine in without_interpreted(engines).items():
        runs = [engine.call_in_new_process("rates_in_stretches", FLAGSHIP, 1, lengths) for _ in range(FEW_ROUNDS)]
        row = [name]
        for stretch in range(len(first_stretches)):
            share = median(rates[stretch] / rates[-1] for rates in runs)
            row.append(f"{share:.2f}")
        rows.append(row)
    yield markdown_table(("Engine", *first_stretches), rows)


def copies_section(engines: dict[str, Engine]) -> Iterator[str]:
    yield "### Copies and states"
    calls = {
        "`copy()` at the start": ("copy_rate", FLAGSHIP, 0),
        "`copy()` 80 moves in": ("copy_rate", FLAGSHIP, 80),
        "`copy`, `play` and `score` together": ("look_ahead_rate", FLAGSHIP),
    }
    rows = []
    for label, call in calls.items():
        rates = measure_in_turns((partial(engine.call, *call) for engine in engines.values()), FEW_ROUNDS)
        rows.append([label, *(f"{three_digits(1e6 / rate.value)} µs" for rate in rates)])

    traced = without_interpreted(engines)
    solo = {name: engine.call("held_bytes", FLAGSHIP, 1) for name, engine in traced.items()}
    four = {name: engine.call("held_bytes", FLAGSHIP, 4) for name, engine in traced.items()}
    for label, sizes, kind in (
        ("A copy", solo, "copy"),
        ("A state, solo", solo, "state"),
        ("A state, four players", four, "state"),
    ):
        rows.append([label, *(f"{sizes[name][kind]:,.0f} bytes" if name in traced else "" for name in engines)])
    yield markdown_table(("", *engines), rows)


def memory_section(engine: Engine, games: int) -> Iterator[str]:
    yield "### Memory"
    totals = [games // 100, games // 10, games // 2, games]
    row = ["Peak of the process"]
    with engine.fresh() as new_process:
        for played, total in pairwise([0, *totals]):
            peak = new_process.call("peak_megabytes", FLAGSHIP, total - played)
            row.append(f"{peak:.1f} MB")
    yield markdown_table(["Solo games played", *(f"{total:,}" for total in totals)], [row])


def loading_section(engines: dict[str, Engine]) -> Iterator[str]:
    yield "### Loading"
    load = f"import clever_rules; ruleset = clever_rules.load_ruleset({FLAGSHIP!r})"
    rows = []
    for label, code in (("Import and load", load), ("And a first `Game`", f"{load}; clever_rules.Game(ruleset)")):
        times = measure_in_turns((partial(engine.seconds_to_run, code) for engine in engines.values()), FEW_ROUNDS)
        rows.append([label, *(f"{1000 * seconds.value:.0f} ms ({seconds.ratio:.2f})" for seconds in times)])
    yield markdown_table(("In a new process", *engines), rows)
    yield "Opening a save includes checking and compiling the ruleset in it."
    yield saves_table(engines["Compiled"])


def saves_table(engine: Engine) -> str:
    rows, sides = [], []
    for label, copies in (("As printed", 1), ("Each area ten times", 10)):
        save, moves = engine.call("large_save", FLAGSHIP, copies)
        rows.append([label, str(moves)])
        sides.append(partial(engine.call_in_new_process, "seconds_to_open", save))
    for row, seconds in zip(rows, measure_in_turns(sides, FEW_ROUNDS), strict=True):
        row.append(f"{1000 * seconds.value:.0f} ms ({seconds.ratio:.1f})")
    return markdown_table(("Sheet", "Moves", "`Game.from_json`"), rows)


def environments_section(engine: Engine) -> Iterator[str]:
    yield "### Learning environments"
    yield f"Steps a second in {load_ruleset(FLAGSHIP).title}, and their share of random play's rate through `Game`."
    rows = []
    for label, workload, players in (
        ("Gymnasium", "solo_step_rate", 1),
        ("PettingZoo, three players", "agent_step_rate", 3),
        ("`CleverVectorEnv`, 256 games", "vector_step_rate", 1),
    ):
        through_game = partial(engine.call, "decision_rate", FLAGSHIP, players)
        through_environment = partial(engine.call, workload, FLAGSHIP)
        _decisions, steps = measure_in_turns([through_game, through_environment], FEW_ROUNDS)
        rows.append((label, three_digits(steps.value), f"{steps.ratio:.2f}"))
    yield markdown_table(("Environment", "Steps", "Share"), rows)
    if (cores := os.cpu_count() or 1) > 1:
        yield f"`CleverAsyncVectorEnv` on {cores} cores beside `CleverVectorEnv` on one, by the wall clock."
        yield cores_table(engine, cores)


def cores_table(engine: Engine, cores: int) -> str:
    rows = []
    for games in (64, 256, 2048):
        sides = [partial(engine.call, "batch_step_rate", FLAGSHIP, games, jobs) for jobs in (1, cores)]
        _alone, shared = measure_in_turns(sides, FEW_ROUNDS)
        rows.append((f"{games:,}", three_digits(shared.value), f"{shared.ratio:.2f}"))
    return markdown_table(("Games", "Steps a second", "Times as fast"), rows)


def processor() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return named[1].replace("(R)", "") if named else platform.machine()


def figures(games: int) -> Iterator[str]:
    yield f"Python {platform.python_version()} on {platform.system()}, on one core of this processor: {processor()}."
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        engines = {name: Engine(folder, CLEVER_RULES_ENGINE=name.lower()) for name in ("Compiled", "Interpreted")}
        for engine in engines.values():
            stack.enter_context(engine)
        compiled = engines["Compiled"]
        yield from random_play_section(engines)
        yield from each_game_section(compiled)
        yield from first_games_section(engines)
        yield from copies_section(engines)
        yield from memory_section(compiled, games)
        yield from loading_section(engines)
        if find_spec("gymnasium") and find_spec("pettingzoo"):
            yield from environments_section(compiled)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200_000, help="how many games the memory test plays")
    parser.add_argument("--write", action="store_true", help="also put the figures into docs/speed.md")
    options = parser.parse_args()
    if options.games < 100:
        parser.error("--games must be at least 100")
    if not IS_COMPILED:
        sys.exit("This needs the compiled engine; see docs/installing.md.")
    text = ""
    for block in figures(options.games):
        print(block, end="\n\n", flush=True)
        text += f"\n{block}\n"
    if options.write:
        introduction, _, _old_figures = PAGE.read_text(encoding="utf-8").partition(HEADING)
        PAGE.write_text(introduction + HEADING + text, encoding="utf-8")


if __name__ == "__main__":
    main()
