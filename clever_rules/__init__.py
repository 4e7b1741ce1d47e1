"""A rules engine for roll-and-write dice games, in which the rules are data."""

from . import compiled as compiled  # it has to choose before the engine is imported

# The names load on first use, so that the command line starts at once and can answer Ctrl-C from its first moment.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from .public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        from importlib.util import find_spec

        if name == "__all__" or (name.isidentifier() and name[0] != "_" and not find_spec(f"{__name__}.{name}")):
            from . import public

            globals().update({each: getattr(public, each) for each in ("__all__", *public.__all__)})
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__getattr__("__all__"), *globals()})
