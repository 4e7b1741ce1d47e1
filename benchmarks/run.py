"""Measures speed and memory, and prints the figures of docs/speed.md. It needs the compiled engine, on Linux or macOS.

Each engine runs in a process of its own, one at a time, and their batches alternate. The first release is taken from
git's history, and left out where there is none.
"""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from clever_rules import load_ruleset
from clever_rules.compiled import IS_COMPILED

ROOT = Path(__file__).resolve().parents[1]
PAGE, HEADING = ROOT / "docs" / "speed.md", "## Figures\n"
RELEASE = "429584c"
GAMES = ("clever-cubed", "pretty-clever", "twice-as-clever", "clever-4ever", "qwixx", "qwinto", "yahtzee")
FLAGSHIP = GAMES[0]
ROUNDS, STARTS = 7, 3  # batches of each side, and fresh processes


class Engine:
    """A process of workloads.py. Calling it calls a function there."""

    def __init__(self, folder: str, **variables: str) -> None:
        self.folder, self.variables = folder, variables
        self.environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "OMP_NUM_THREADS": "1"} | variables

    def __enter__(self) -> "Engine":
        command, pipe = [sys.executable, ROOT / "benchmarks" / "workloads.py"], subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=self.folder, env=self.environment)
        return self

    def __exit__(self, *error: object) -> None:
        self.process.communicate()

    def __call__(self, *call: object):
        self.process.stdin.write(f"{json.dumps(call)}\n".encode())
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline() or sys.exit(f"the workload {call[0]} failed"))

    def fresh(self) -> "Engine":
        return Engine(self.folder, **self.variables)

    def once(self, *call: object):
        with self.fresh() as engine:
            return engine(*call)

    def seconds(self, code: str) -> float:
        """The CPU time of some code in a new Python."""
        timed = f"import time; start = time.process_time(); {code}; print(time.process_time() - start)"
        return float(subprocess.check_output([sys.executable, "-c", timed], cwd=self.folder, env=self.environment))


def compared(sides: Iterable[Callable[[], float]], rounds: int = ROUNDS) -> list[tuple[float, float]]:
    """For each side: the median of its figure, and of its ratio to the first side's in the same round."""
    sides = list(sides)
    rows = [[side() for side in sides] for _ in range(rounds)]
    return [(median(row[n] for row in rows), median(row[n] / row[0] for row in rows)) for n in range(len(sides))]


def table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    head = list(head)
    lines = [f"| {' | '.join(cells)} |" for cells in (head, *rows)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def rough(number: float) -> str:
    """To three digits."""
    return f"{float(f'{number:.3g}'):,g}" if number < 1e5 else f"{float(f'{number:.3g}'):,.0f}"


def play(engines: dict[str, Engine]) -> Iterator[str]:
    yield "### Random play"
    columns = []
    for players in (1, 4):
        for name, engine in engines.items():
            engine("stretches", FLAGSHIP, players, [(10 if name == "Interpreted" else 600) // players])
        found = compared(partial(engine, "decisions", FLAGSHIP, players) for engine in engines.values())
        columns += [[rough(rate) for rate, _ in found], [f"{1 / ratio:.1f}" for _, ratio in found]]
    head = ("Engine", "Solo", "Compiled is this many times as fast", "Four players", "Times as fast")
    yield f"Decisions a second in {load_ruleset(FLAGSHIP).title}."
    yield table(head, zip(engines, *columns, strict=True))


def each_game(engine: Engine) -> Iterator[str]:
    yield "### Each game"
    solo, four = (compared(partial(engine, "decisions", name, players) for name in GAMES) for players in (1, 4))
    whole = compared((partial(engine, "games", name, 1) for name in GAMES), STARTS)
    rows = [
        (load_ruleset(name).title, f"{one[1]:.2f}", f"{several[1]:.2f}", rough(games[0]))
        for name, one, several, games in zip(GAMES, solo, four, whole, strict=True)
    ]
    yield f"Decisions a second, as a share of the rate in {rows[0][0]}."
    yield table(("Game", "Solo", "Four players", "Solo games a second"), rows)


def first_games(engines: dict[str, Engine]) -> Iterator[str]:
    yield "### First games"
    yield "The rate of a new process in its first solo games, as a share of its rate in games 501 to 1,000."
    rows = []
    for name in [name for name in engines if name != "Interpreted"]:
        runs = [engines[name].once("stretches", FLAGSHIP, 1, [1, 9, 90, 400, 500]) for _ in range(STARTS)]
        rows.append([name, *(f"{median(run[n] / run[-1] for run in runs):.2f}" for n in range(4))])
    yield table(("Engine", "Game 1", "2 to 10", "11 to 100", "101 to 500"), rows)


def search(engines: dict[str, Engine]) -> Iterator[str]:
    yield "### Copies and states"
    calls = {
        "`copy()` at the start": ("copies", FLAGSHIP, 0),
        "`copy()` 80 moves in": ("copies", FLAGSHIP, 80),
        "`copy`, `play` and `score` together": ("looks_ahead", FLAGSHIP),
    }
    rows = []
    for label, call in calls.items():
        found = compared((partial(engine, *call) for engine in engines.values()), STARTS)
        rows.append([label, *(f"{rough(1e6 / rate)} µs" for rate, _ in found)])
    measured = [name for name in engines if name != "Interpreted"]  # tracing its memory would take minutes
    solo, four = ({name: engines[name]("held_bytes", FLAGSHIP, players) for name in measured} for players in (1, 4))
    for label, sizes, index in (("A copy", solo, 0), ("A state, solo", solo, 1), ("A state, four players", four, 1)):
        rows.append([label, *(f"{sizes[name][index]:,.0f} bytes" if name in sizes else "" for name in engines)])
    yield table(("", *engines), rows)


def memory(engine: Engine, games: int) -> Iterator[str]:
    yield "### Memory"
    marks = [0, games // 100, games // 10, games // 2, games]
    with engine.fresh() as apart:
        peaks = [apart("peak_megabytes", FLAGSHIP, marks[n] - marks[n - 1]) for n in range(1, len(marks))]
    head = ["Solo games played", *(f"{mark:,}" for mark in marks[1:])]
    yield table(head, [["Peak of the process", *(f"{peak:.1f} MB" for peak in peaks)]])


def loading(engines: dict[str, Engine]) -> Iterator[str]:
    yield "### Loading"
    load = f"import clever_rules; ruleset = clever_rules.load_ruleset({FLAGSHIP!r})"
    rows = []
    for label, code in (("Import and load", load), ("And a first `Game`", f"{load}; clever_rules.Game(ruleset)")):
        found = compared((partial(engine.seconds, code) for engine in engines.values()), STARTS)
        rows.append([label, *(f"{1000 * seconds:.0f} ms ({ratio:.2f})" for seconds, ratio in found)])
    yield table(("In a new process", *engines), rows)
    engine = engines["Compiled"]
    saves = [engine("large_save", FLAGSHIP, times) for times in (1, 10)]
    found = compared((partial(engine.once, "seconds_to_open", text) for text, _ in saves), STARTS)
    rows = [
        (label, str(moves), f"{1000 * seconds:.0f} ms ({ratio:.1f})")
        for label, (_, moves), (seconds, ratio) in zip(("As printed", "Each area ten times"), saves, found, strict=True)
    ]
    yield "Opening a save includes checking and compiling the ruleset in it."
    yield table(("Sheet", "Moves", "`Game.from_json`"), rows)


def environments(engine: Engine) -> Iterator[str]:
    yield "### Learning environments"
    yield f"Steps a second in {load_ruleset(FLAGSHIP).title}, and their share of random play's rate through `Game`."
    rows = []
    for label, workload, players in (
        ("Gymnasium", "solo_steps", 1),
        ("PettingZoo, three players", "agent_steps", 3),
        ("`CleverVectorEnv`, 256 games", "vector_steps", 1),
    ):
        sides = partial(engine, "decisions", FLAGSHIP, players), partial(engine, workload, FLAGSHIP)
        rate, share = compared(sides, STARTS)[1]
        rows.append((label, rough(rate), f"{share:.2f}"))
    yield table(("Environment", "Steps", "Share"), rows)


def unpack_release(folder: Path) -> bool:
    try:
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE], stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return False
    folder.mkdir()
    subprocess.run(["tar", "-xC", folder], input=archive, check=True)
    return True


def processor() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return named[1].replace("(R)", "") if named else platform.machine()


def figures(games: int) -> Iterator[str]:
    yield f"Python {platform.python_version()} on {platform.system()}, on one core of this processor: {processor()}."
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        engines = {name: Engine(folder, CLEVER_RULES_ENGINE=name.lower()) for name in ("Compiled", "Interpreted")}
        if unpack_release(release := Path(folder, "release")):
            engines["First release"] = Engine(folder, PYTHONPATH=str(release))
        compiled, *_ = [stack.enter_context(engine) for engine in engines.values()]
        yield from play(engines)
        yield from each_game(compiled)
        yield from first_games(engines)
        yield from search(engines)
        yield from memory(compiled, games)
        yield from loading(engines)
        if find_spec("gymnasium") and find_spec("pettingzoo"):
            yield from environments(compiled)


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
        PAGE.write_text(PAGE.read_text(encoding="utf-8").partition(HEADING)[0] + HEADING + text, encoding="utf-8")


if __name__ == "__main__":
    main()
