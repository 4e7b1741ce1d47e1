"""Optional dependencies."""

import re
import sys
from importlib.util import find_spec
from pathlib import Path

from .shell import command_line


class MissingExtra(ImportError):
    """An optional dependency is not installed. The message says what to install."""


def require(extra: str, purpose: str, *modules: str) -> None:
    """See that the modules of an extra can be imported."""
    for module in modules:
        if find_spec(module) is None:
            raise MissingExtra(
                f"{purpose} needs {module}, which comes with the extra clever-rules[{extra}]. "
                f"To install it, run: {install_command(extra)}",
                name=module,
            )


def install_command(extra: str) -> str:
    """The command that adds an extra to the environment that runs now, whichever tool made it."""
    home, needed = Path(sys.prefix), _requirements(extra)
    if (home / "pipx_metadata.json").exists():
        return command_line("pipx", "inject", home.name, *needed)
    settings = home / "pyvenv.cfg"
    if settings.is_file() and re.search(rb"^uv *=", settings.read_bytes(), re.MULTILINE):
        return command_line("uv", "pip", "install", "--python", sys.executable, *needed)
    return command_line(sys.executable, "-m", "pip", "install", *needed)


def _requirements(extra: str) -> list[str]:
    """The extra's own packages, which can be installed without the project's source at hand."""
    from importlib import metadata

    try:
        lines = metadata.requires("clever-rules") or []
    except metadata.PackageNotFoundError:  # run from a clone that is not installed
        lines = []
    marked = [line.partition(";") for line in lines]
    found = [needed.strip() for needed, _, marker in marked if re.search(f"""extra *== *['"]{extra}['"]""", marker)]
    return found or [f"{Path(__file__).parents[1]}[{extra}]"]
