"""Checks that an optional dependency is there, and says how to install it if not."""

import re
import sys
from importlib.util import find_spec
from pathlib import Path

from .shell import command_line


class MissingExtra(ImportError):
    """An optional dependency is not installed. The message says what to install."""


def require(extra: str, purpose: str, *modules: str) -> None:
    """Raise `MissingExtra` unless the modules of an extra can be imported. `purpose` says what needs them."""
    for module in modules:
        if find_spec(module) is None:
            raise MissingExtra(
                f"{purpose} needs {module}, which comes with the extra clever-rules[{extra}]. "
                f"To install it, run: {install_command(extra)}",
                name=module,
            )


def install_command(extra: str) -> str:
    """The command that adds an extra to the environment that runs now, whichever tool made it."""
    environment = Path(sys.prefix)
    requirements = _requirements(extra)
    if (environment / "pipx_metadata.json").exists():
        return command_line("pipx", "inject", environment.name, *requirements)
    if _is_made_by_uv(environment):
        return command_line("uv", "pip", "install", "--python", sys.executable, *requirements)
    return command_line(sys.executable, "-m", "pip", "install", *requirements)


def _is_made_by_uv(environment: Path) -> bool:
    settings = environment / "pyvenv.cfg"
    return settings.is_file() and re.search(rb"^uv *=", settings.read_bytes(), re.MULTILINE) is not None


def _requirements(extra: str) -> list[str]:
    """The extra's own packages, which can be installed without the project's source at hand.

    If they are not known, it is the extra of the clone from which this runs.
    """
    from importlib import metadata

    try:
        lines = metadata.requires("clever-rules") or []
    except metadata.PackageNotFoundError:  # run from a clone that is not installed
        lines = []
    requirements = []
    for line in lines:  # such as: numpy>=2.0; extra == 'bots'
        requirement, _, marker = line.partition(";")
        if re.search(f"""extra *== *['"]{extra}['"]""", marker):
            requirements.append(requirement.strip())
    clone = Path(__file__).parents[1]
    return requirements or [f"{clone}[{extra}]"]
