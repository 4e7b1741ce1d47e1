"""`clever-rules score`: checks and scores a finished paper sheet."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .terminal import plain, print_json

if TYPE_CHECKING:
    from ..errors import Problem
    from ..language.ruleset import Ruleset
    from ..table.paper_sheet import Verdict
    from ..table.paper_sheet_values import Flaw

_JSON_FORMAT = 1


def command(
    ruleset: Annotated[str, typer.Argument(metavar="RULESET", help="A ruleset's name or a path.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="YAML or JSON, with the marks under `areas`.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the score or the faults as JSON.")] = False,
) -> None:
    """Check and score a finished paper sheet.

    It works out the bonuses from the marks, and says what they leave open. A sheet that breaks the rules exits with 1.
    """
    from ..language.loading import load_ruleset

    rules = load_ruleset(ruleset)
    verdict, problems = _judge_file(rules, file)
    if as_json:
        print_json(_as_json(rules, verdict, problems))
    elif problems:
        _print_problems(problems)
    else:
        _print_score(rules, verdict)
    raise typer.Exit(1 if problems else 0)


def _judge_file(rules: "Ruleset", file: Path) -> "tuple[Verdict, list[Problem]]":
    """The verdict, and for each of its flaws a problem that has the line."""
    from ..table.paper_sheet import Verdict, judge_sheet
    from ..table.paper_sheet_file import PaperFile
    from ..table.paper_sheet_values import Flaw

    paper = PaperFile(file)
    if paper.problems:
        return Verdict([Flaw(problem.message) for problem in paper.problems]), paper.problems
    verdict = judge_sheet(rules, paper.data)
    return verdict, [paper.problem(flaw) for flaw in verdict.flaws]


def _print_problems(problems: "list[Problem]") -> None:
    in_reading_order = sorted(problems, key=lambda problem: (problem.line, problem.column))
    print(plain("\n".join(map(str, in_reading_order))), file=sys.stderr)


def _print_score(rules: "Ruleset", verdict: "Verdict") -> None:
    from ..render.text.look import look_of
    from .table.console import Screen, lines_of
    from .table.score_table import score_table

    assert verdict.score is not None  # a verdict without flaws has one
    screen = Screen()
    look = look_of(rules)
    title = lines_of(look.layout["title"])[0].plain
    screen.show(score_table(look, title, [verdict.score], [""], screen.size.columns, verdict.bonuses))
    for doubt in verdict.doubts:
        screen.show(lines_of(f"Open: {doubt.message}"))


def _as_json(rules: "Ruleset", verdict: "Verdict", problems: "list[Problem]") -> dict[str, Any]:
    score = verdict.score
    return {
        "format": _JSON_FORMAT,
        "ruleset": rules.name,
        "total": score.total if score else None,
        "areas": score.areas if score else {},
        "extras": score.extras if score else {},
        "bonuses": verdict.bonuses,
        "open": [asdict(doubt) for doubt in verdict.doubts],
        "faults": [_fault_as_json(flaw, problem) for flaw, problem in zip(verdict.flaws, problems, strict=True)],
    }


def _fault_as_json(flaw: "Flaw", problem: "Problem") -> dict[str, Any]:
    return {
        "message": flaw.message,
        "area": flaw.area,
        "cell": flaw.cell,
        "code": flaw.code,
        "rule": flaw.rule,
        "line": problem.line,
    }
