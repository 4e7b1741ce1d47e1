"""What `simulate` and `compare` print: progress, warnings, the result, and what is left after an early end."""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from .terminal import mention_slow_engine, plain, print_json, progress_bar

if TYPE_CHECKING:
    from ..lab import Comparison, Simulation, Sweep


@contextmanager
def reporting_early_end(as_json: bool, written: list[Path], bots_folder: Path | None = None) -> Iterator[None]:
    """After Ctrl-C or a lost worker, print what the games so far show, and where the training so far is."""
    from ..lab.workers import WorkersLost

    try:
        yield
    except (KeyboardInterrupt, WorkersLost) as stop:
        remarks = []
        result = getattr(stop, "result", None)
        if result is not None:
            print_result(result, as_json, written)
            sys.stdout.flush()
            if result.partial and result.games == result.partial.games_asked:
                remarks.append("Stopped before the probe had ended, so the result is partial.")
            elif result.partial:
                remarks.append(f"Stopped after {result.games:,} games, so the result is partial.")
        if bots_folder and bots_folder.is_dir():
            remarks.append(f"The training so far is in {bots_folder}; run the same command to go on.")
        if remarks:
            print(plain(" ".join(remarks)), file=sys.stderr)
        raise


@contextmanager
def study_progress() -> Iterator[Callable[[str, int, int], None]]:
    """Show a progress bar. Yields the `progress` argument for a study."""
    mention_slow_engine()
    with progress_bar("Study") as advance:

        def report(stage: str, done: int, games: int) -> None:
            advance(done / games, f"{stage}: {done:,} of {games:,} games")

        yield report


@contextmanager
def written_files(*wanted: Path | None) -> Iterator[list[Path]]:
    """The files that a study writes, by the names that they have after the block. Each warning is one line."""
    from ..lab.outputs import Diverted

    written = [path for path in wanted if path]

    def show_warning(warning: Warning | str, *_: object) -> None:
        print(plain(warning), file=sys.stderr)
        if isinstance(warning, Diverted) and warning.wanted in written:
            written[written.index(warning.wanted)] = warning.kept

    with warnings.catch_warnings():
        warnings.simplefilter("always", Diverted)
        warnings.showwarning = show_warning  # type: ignore[assignment]
        yield written


def print_result(result: "Simulation | Comparison | Sweep", as_json: bool, written: list[Path]) -> None:
    if as_json:
        print_json(result.to_dict())
        return
    print(plain(result))
    if written:
        print(plain(f"\nWrote {' and '.join(map(str, written))}"))
