"""The files that a study writes."""

import os
import stat
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from ..errors import SetupError
from ..files import check_writable, is_same_file, replacing
from .csv_rows import CsvRows, mark_rows_as_partial
from .lineups import Lineup
from .results import Comparison, Simulation, Sweep

Output = str | os.PathLike[str] | None


class Diverted(UserWarning):
    """A finished file could not take the place of `wanted`, and is `kept` under another name."""

    def __init__(self, wanted: Path, kept: Path) -> None:
        super().__init__(f"{wanted} could not be replaced, and may be open in another program; wrote {kept} instead")
        self.wanted = wanted
        self.kept = kept


class Outputs:
    """The drafts of a study's CSV and report, as far as they are wanted. `drafts` gives them their names on closing."""

    def __init__(self, csv: IO[str] | None, report: IO[str] | None, drafts: ExitStack) -> None:
        self._csv = csv
        self._report = report
        self._drafts = drafts
        self._is_csv_a_file = csv is not None and stat.S_ISREG(os.fstat(csv.fileno()).st_mode)  # and not a pipe

    def start_csv(self, lineups: Sequence[Lineup], prefixes: Sequence[str]) -> CsvRows | None:
        """Write the header. Returns what makes the other lines, if any are wanted."""
        if self._csv is None:
            return None
        rows = CsvRows(lineups, prefixes, can_be_marked=self._is_csv_a_file)
        self._csv.write(rows.header())
        return rows

    def add_csv_lines(self, lines: str) -> None:
        if self._csv:
            self._csv.write(lines)

    def finish(self, result: Simulation | Comparison | Sweep) -> None:
        """Complete the files, and put them in place."""
        if self._csv and self._is_csv_a_file and result.partial:
            self._csv.flush()
            with open(self._csv.name, "r+b") as draft:
                mark_rows_as_partial(draft)
        if self._report:
            self._report.write(result.to_html())
        self._drafts.close()


@contextmanager
def open_outputs(csv: Output, report: Output, inputs: Sequence[object]) -> Iterator[Outputs]:
    """The files to write, opened before any work is done. An error before `finish` leaves no trace of them.

    `inputs` are the study's other arguments. No output may overwrite a file that one of them names.
    """
    in_use = _files_among(inputs)
    for output in (csv, report):
        if output is None:
            continue
        path = Path(output)
        check_writable(path)
        if any(is_same_file(path, other) for other in in_use):
            raise SetupError(f"{path} is in use as another file of this study; choose another name")
        in_use.append(path)

    with ExitStack() as drafts:

        def draft_of(output: Output) -> IO[str] | None:
            if output is None:
                return None
            return drafts.enter_context(replacing(output, diverted=partial(_warn_diverted, output)))

        yield Outputs(draft_of(csv), draft_of(report), drafts)


def _files_among(arguments: Sequence[object]) -> list[Path]:
    """The files that some arguments name. An argument may be a list of names."""
    items: list[object] = []
    for argument in arguments:
        if isinstance(argument, list | tuple):
            items.extend(argument)
        else:
            items.append(argument)
    return [Path(item) for item in items if isinstance(item, str | os.PathLike) and os.path.isfile(item)]


def _warn_diverted(wanted: str | os.PathLike[str], kept: Path) -> None:
    warnings.warn(Diverted(Path(wanted), kept), stacklevel=1)
