"""Typed arrays. Where a module is compiled, these names become C arrays with checked bounds."""

from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    Bytes: TypeAlias = memoryview[int]
    Shorts: TypeAlias = memoryview[int]
    Ints: TypeAlias = memoryview[int]
    Longs: TypeAlias = memoryview[int]
    Floats: TypeAlias = memoryview[float]
else:
    Bytes = Shorts = Ints = Longs = Floats = memoryview

Single: TypeAlias = float
"""A 32-bit float, where it is compiled."""


def view(data: Any, code: str, start: int = 0, stop: int | None = None) -> Any:
    """Some bytes of a buffer as an array of `b` (Bytes), `h` (Shorts), `i` (Ints), `q` (Longs) or `f` (Floats)."""
    whole: Any = memoryview(data).cast("B")
    return whole[start:stop].cast(code)
