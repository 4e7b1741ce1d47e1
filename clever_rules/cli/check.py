"""`clever-rules check`: reports the faults of rulesets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Final

import typer
from rich.cells import cell_len
from rich.text import Text

from ..errors import Problem
from .terminal import console, plain, print_json

_JSON_FORMAT = 1
_SEVERITIES: Final = ("error", "warning")
_CONTEXT = 100  # characters of a long source line that are shown on each side of the fault


def command(
    rulesets: Annotated[list[str], typer.Argument(metavar="RULESET...", help="Names or paths of rulesets.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the problems as JSON, for editors.")] = False,
) -> None:
    """Report every fault of some rulesets, and run their examples.

    Exits with 1 if there is an error, and with 0 if there are only warnings.
    """
    from ..authoring.checking import check_ruleset

    found: dict[Problem, None] = {}  # in order, and each once, though several rulesets may share a faulty parent
    for source in dict.fromkeys(rulesets):
        problems = check_ruleset(source)
        if not as_json:
            _print_problems([problem for problem in problems if problem not in found])
            _print_summary(source, problems)
        found.update(dict.fromkeys(problems))
    if as_json:
        print_json({"format": _JSON_FORMAT, "problems": [asdict(problem) for problem in found]})
    if any(problem.severity == "error" for problem in found):
        raise typer.Exit(1)


def _print_problems(problems: Sequence[Problem]) -> None:
    out = console()
    for problem in problems:
        out.print(Text(plain(problem), "bold"), soft_wrap=True)
        if problem.source_line.strip():
            out.print(_excerpt(problem), soft_wrap=True)


def _print_summary(source: str, problems: Sequence[Problem]) -> None:
    """One line that counts a ruleset's errors and warnings, in the color of the worst."""
    from ..wording.english import counted

    counts = Counter(problem.severity for problem in problems)
    summary = ", ".join(counted(counts[severity], severity) for severity in _SEVERITIES if counts[severity])
    if counts["error"]:
        verdict = Text(summary, "red")
    elif counts["warning"]:
        verdict = Text(summary, "yellow")
    else:
        verdict = Text("ok", "green")
    console().print(Text.assemble(f"{plain(source)}: ", verdict), soft_wrap=True)


def _excerpt(problem: Problem) -> Text:
    """The source line, with a caret under the fault."""
    line = plain(problem.source_line).rstrip()
    fault_index = problem.column - 1
    before = line[:fault_index].ljust(fault_index)
    after = line[fault_index:]
    if len(before) > _CONTEXT:
        before = f"...{before[-_CONTEXT:]}"
    if len(after) > _CONTEXT:
        after = f"{after[:_CONTEXT]}..."
    number = f"{problem.line:>5}"
    return Text.assemble(
        (f"{number} | ", "dim"),
        f"{before}{after}".rstrip() + "\n",
        (f"{' ' * len(number)} | ", "dim"),
        " " * cell_len(before),
        ("^", "bold red" if problem.severity == "error" else "bold yellow"),
    )
