"""`clever-rules docs`: writes rulebooks."""

import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from ..extras import install_command
from ..shell import command_line
from .terminal import plain


def command(
    rulesets: Annotated[list[str], typer.Argument(metavar="RULESET...", help="Names or files of rulesets.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write in. Your own files in it are safe.")],
) -> None:
    """Write rulebooks as Markdown and SVG, ready to become a site."""
    from ..render import write_rulebooks

    for page in write_rulebooks(rulesets, out):
        print(plain(f"Wrote {page}"))
    is_on_path = shutil.which("mkdocs") is not None
    mkdocs = ["mkdocs"] if is_on_path else [sys.executable, "-m", "mkdocs"]
    print(plain(f"To read them as a site: {command_line(*mkdocs, 'serve', '-f', out / 'mkdocs.yml')}"))
    if not is_on_path and not find_spec("mkdocs"):
        print(plain(f"That needs MkDocs: {install_command('docs')}"))
