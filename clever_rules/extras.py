"""Optional dependencies."""

from importlib.util import find_spec


class MissingExtra(ImportError):
    """An optional dependency is not installed. The message says what to install."""


def require(extra: str, purpose: str, *modules: str) -> None:
    """See that the modules of an extra can be imported."""
    for module in modules:
        if find_spec(module) is None:
            raise MissingExtra(
                f"{purpose} needs {module}, which comes with the extra clever-rules[{extra}]. "
                f'In a clone of the project, run: pip install ".[{extra}]"',
                name=module,
            )
