"""The command line. Each command is the function `command` in the module of its name.

Little is imported until `main` has taken charge of Ctrl-C.
"""

from .process import run

TYPE_CHECKING = False  # importing `typing` for it would take time
if TYPE_CHECKING:
    import typer

COMMANDS = (
    "list",
    "play",
    "serve",
    "replay",
    "score",
    "review",
    "check",
    "new",
    "show",
    "docs",
    "sheet",
    "simulate",
    "compare",
    "train",
)


def build_app() -> "typer.Typer":
    """The application with all its commands. Each imports the engine only when it runs."""
    from .app import app_of

    return app_of(COMMANDS)


def main() -> None:
    """Exits with 0 when all is fine, 1 when the input has faults, 2 on wrong usage, and 130 on Ctrl-C."""
    run(build_app)
