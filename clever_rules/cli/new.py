"""`clever-rules new`: starts a variant."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from .terminal import plain


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The YAML file to write. It must not exist yet.")],
    extends: Annotated[
        str, typer.Option(metavar="RULESET", help="The ruleset to start from: a bundled name or a path.")
    ] = "clever-cubed",
) -> None:
    """Start a variant: write a small commented ruleset that extends another."""
    from ..lab.starter import new_variant

    new_variant(file, extends)
    print(plain(f"Wrote {file}. Edit it, then run: clever-rules check {shlex.quote(str(file))}"))
