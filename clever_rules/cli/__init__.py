"""The command line. Each command is the function `command` in the module of its name."""

import io
import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from ..errors import CleverError
from ..extras import MissingExtra
from .terminal import plain

COMMANDS = ("list", "play", "replay", "check", "new", "show", "docs", "sheet", "simulate", "compare", "train")


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Play, check, document and study roll-and-write dice games whose rules are YAML.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(lambda: None)
    for name in COMMANDS:
        if find_spec(f"{__name__}.{name}"):
            app.command(name)(import_module(f".{name}", __name__).command)
    return app


def main() -> None:
    """Exits with 0 when all is fine, 1 when the input has faults, and 2 on wrong usage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        build_app()(prog_name="clever-rules")
    except (CleverError, MissingExtra) as error:
        sys.exit(plain(error))
    except OSError as error:
        sys.exit(plain(f"{error.filename}: {error.strerror}" if error.filename else error))
