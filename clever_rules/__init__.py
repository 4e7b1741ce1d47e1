"""A rules engine for roll-and-write dice games, in which the rules are data."""

from . import compiled as compiled  # it has to choose before the engine is imported
from . import old_names as old_names  # it has to be in place before a pickle asks for a module

# The names load on first use, so that the command line starts at once and can answer Ctrl-C from its first moment.
TYPE_CHECKING = False  # type checkers take it for the one in `typing`, which is slow to import
if TYPE_CHECKING:
    from .public import *  # noqa: F403
else:

    def _may_be_public(name: str) -> bool:
        """Whether it takes the public names to look one up. That is not so for a private name or a submodule."""
        from importlib.util import find_spec

        if name == "__all__":
            return True
        if not name.isidentifier() or name.startswith("_"):
            return False
        return find_spec(f"{__name__}.{name}") is None

    def __getattr__(name: str) -> object:
        if _may_be_public(name):
            from . import public

            for public_name in ("__all__", *public.__all__):
                globals()[public_name] = getattr(public, public_name)
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__getattr__("__all__"), *globals()})
