"""The Typer application."""

from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer


def app_of(commands: Iterable[str]) -> typer.Typer:
    """An application with the `command` of each of these modules."""
    app = typer.Typer(
        help="Play, check, document and study roll-and-write dice games whose rules are YAML.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_global_options)
    for name in commands:
        module = import_module(f".{name}", __package__)
        app.command(name)(module.command)
    return app


def _print_version(is_asked: bool) -> None:
    if not is_asked:
        return
    from importlib import metadata

    from ..compiled import IS_COMPILED

    try:
        version = metadata.version("clever-rules")
    except metadata.PackageNotFoundError:
        version = "(not installed)"
    engine = "compiled" if IS_COMPILED else "interpreted"
    print(f"clever-rules {version}, {engine}")
    raise typer.Exit


def _global_options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version, and how the engine runs."
        ),
    ] = False,
) -> None:
    """Declares the options that stand before any command. Their callbacks do the work."""
