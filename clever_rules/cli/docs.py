"""The `docs` command."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from .terminal import plain


def command(
    rulesets: Annotated[list[str], typer.Argument(metavar="RULESET...", help="Bundled names or ruleset files.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write in. Your own files in it are safe.")],
) -> None:
    """Write rulebooks as Markdown and SVG, ready to become a site."""
    from ..render import write_rulebooks

    for page in write_rulebooks(rulesets, out):
        print(plain(f"Wrote {page}"))
    print(plain(f"To read them as a site: mkdocs serve -f {shlex.quote(str(out / 'mkdocs.yml'))}"))
