"""`clever-rules score`: checks and scores a finished paper sheet."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .terminal import plain, print_json

if TYPE_CHECKING:
    from ..errors import Problem
    from ..table.paper import Verdict

_JSON_FORMAT = 1


def command(
    ruleset: Annotated[str, typer.Argument(metavar="RULESET", help="A bundled name or a path.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="YAML or JSON, with `areas` as in a position.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the score or the faults as JSON.")] = False,
) -> None:
    """Check and score a finished paper sheet.

    It works out the bonuses from the marks, and says what they leave open. A sheet that breaks the rules exits with 1.
    """
    from ..language.loading import load_ruleset
    from ..render.text.look import look_of
    from ..table.paper import Flaw, Verdict, judge_sheet
    from ..table.paper_file import PaperFile
    from .table.scores import score_table
    from .table.screen import Screen, lines_of

    rules, paper = load_ruleset(ruleset), PaperFile(file)
    if paper.problems:
        verdict = Verdict([Flaw(problem.message) for problem in paper.problems])
    else:
        verdict = judge_sheet(rules, paper.data)
    problems = paper.problems or [paper.problem(flaw) for flaw in verdict.flaws]
    if as_json:
        print_json({"format": _JSON_FORMAT, "ruleset": rules.name, **_report(verdict, problems)})
    elif verdict.score:
        screen, look = Screen(), look_of(rules)
        title = lines_of(look.layout["title"])[0].plain
        screen.show(score_table(look, title, [verdict.score], [""], screen.size.columns, verdict.bonuses))
        screen.show(text for doubt in verdict.doubts for text in lines_of(f"Open: {doubt.message}"))
    else:
        print(plain("\n".join(map(str, sorted(problems, key=lambda p: (p.line, p.column))))), file=sys.stderr)
    raise typer.Exit(1 if problems else 0)


def _report(verdict: "Verdict", problems: "list[Problem]") -> dict[str, Any]:
    score = verdict.score
    return {
        "total": score and score.total,
        "areas": score.areas if score else {},
        "extras": score.extras if score else {},
        "bonuses": verdict.bonuses,
        "open": [asdict(doubt) for doubt in verdict.doubts],
        "faults": [
            {key: value for key, value in asdict(flaw).items() if key != "path"} | {"line": problem.line}
            for flaw, problem in zip(verdict.flaws, problems, strict=True)
        ],
    }
