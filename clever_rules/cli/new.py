"""`clever-rules new`: starts a variant."""

from pathlib import Path
from typing import Annotated

import typer

from ..shell import command_line
from .terminal import plain


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The YAML file to write. It must not exist yet.")],
    extends: Annotated[
        str | None,
        typer.Option(metavar="RULESET", help="Its parent: a name or a path. `list` marks the default."),
    ] = None,
) -> None:
    """Start a variant: write a small commented ruleset that extends another."""
    from ..authoring.starter import new_variant

    new_variant(file, extends)
    print(plain(f"Wrote {file}. Edit it, then run: {command_line('clever-rules', 'check', file)}"))
