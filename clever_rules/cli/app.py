"""The Typer application."""

from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer


def app_of(commands: Iterable[str]) -> typer.Typer:
    app = typer.Typer(
        help="Play, check, document and study roll-and-write dice games whose rules are YAML.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_options)
    for name in commands:
        if find_spec(f"{__package__}.{name}"):
            app.command(name)(import_module(f".{name}", __package__).command)
    return app


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib import metadata

        from ..compiled import IS_COMPILED

        try:
            version = metadata.version("clever-rules")
        except metadata.PackageNotFoundError:
            version = "(not installed)"
        print(f"clever-rules {version}, {'compiled' if IS_COMPILED else 'interpreted'}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version, and how the engine runs."
        ),
    ] = False,
) -> None:
    pass
