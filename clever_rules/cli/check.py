"""`clever-rules check`: reports the faults of rulesets."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

import typer
from rich.cells import cell_len
from rich.text import Text

from ..errors import Problem
from .terminal import console, plain, print_json

_JSON_FORMAT = 1
_CONTEXT = 100  # characters of a long source line that are shown on each side of the fault


def command(
    rulesets: Annotated[list[str], typer.Argument(metavar="RULESET...", help="Bundled names or paths.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the problems as JSON, for editors.")] = False,
) -> None:
    """Report every fault of some rulesets, and run their examples.

    Exits with 1 if there is an error, and with 0 if there are only warnings.
    """
    from ..authoring.checking import check_ruleset

    found: dict[Problem, None] = {}  # a fault of a shared parent is told once
    for source in dict.fromkeys(rulesets):
        problems = check_ruleset(source)
        if not as_json:
            _report(source, problems, [problem for problem in problems if problem not in found])
        found.update(dict.fromkeys(problems))
    if as_json:
        print_json({"format": _JSON_FORMAT, "problems": [asdict(problem) for problem in found]})
    if any(problem.severity == "error" for problem in found):
        raise typer.Exit(1)


def _report(source: str, problems: Sequence[Problem], untold: Sequence[Problem]) -> None:
    out = console()
    for problem in untold:
        out.print(Text(plain(problem), "bold"), soft_wrap=True)
        if problem.source_line.strip():
            out.print(_excerpt(problem), soft_wrap=True)
    counts = {kind: sum(problem.severity == kind for problem in problems) for kind in ("error", "warning")}
    summary = ", ".join(f"{count} {kind}{'s' * (count > 1)}" for kind, count in counts.items() if count)
    color = "red" if counts["error"] else "yellow" if problems else "green"
    out.print(Text.assemble(f"{plain(source)}: ", (summary or "ok", color)), soft_wrap=True)


def _excerpt(problem: Problem) -> Text:
    """The source line, with a caret under the fault."""
    line = plain(problem.source_line).rstrip()
    before, after = line[: problem.column - 1].ljust(problem.column - 1), line[problem.column - 1 :]
    before = before if len(before) <= _CONTEXT else f"...{before[-_CONTEXT:]}"
    after = after if len(after) <= _CONTEXT else f"{after[:_CONTEXT]}..."
    number = f"{problem.line:>5}"
    return Text.assemble(
        (f"{number} | ", "dim"),
        f"{before}{after}".rstrip() + "\n",
        (f"{' ' * len(number)} | ", "dim"),
        " " * cell_len(before),
        ("^", "bold red" if problem.severity == "error" else "bold yellow"),
    )
