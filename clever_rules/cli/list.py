"""`clever-rules list`: the bundled rulesets."""

from typing import Annotated

import typer
from rich.table import Table

from ..language.bundled import bundled_names, default_name
from ..language.loading import load_ruleset
from ..language.model import rounds_of
from ..language.ruleset import definition_of
from .terminal import console, print_json

_JSON_FORMAT = 1


def command(as_json: Annotated[bool, typer.Option("--json", help="Print them as JSON.")] = False) -> None:
    """List the bundled rulesets."""
    rows = [_described(name) for name in bundled_names()]
    if as_json:
        print_json({"format": _JSON_FORMAT, "rulesets": rows})
        return
    table = Table("name", "title", "players", "", box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for row in rows:
        remark = "the default" if row["is_default"] else f"extends {row['extends']}" if row["extends"] else ""
        table.add_row(str(row["name"]), str(row["title"]), f"1 to {row['most_players']}", remark)
    console().print(table)


def _described(name: str) -> dict[str, object]:
    ruleset = load_ruleset(name)
    definition = definition_of(ruleset)
    return {
        "name": name,
        "title": ruleset.title,
        "most_players": len(rounds_of(definition.rules)),
        "extends": definition.parent and definition.parent.rules.name,
        "is_default": name == default_name(),
    }
