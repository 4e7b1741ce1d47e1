"""A few basic calls on the path of every move. Compiled modules get them from `building/primitives.h` instead."""

from collections.abc import Callable
from hashlib import blake2b
from typing import Any


def digest_of(text: bytes) -> bytes:
    """The BLAKE2b digest of 64 bytes."""
    return blake2b(text).digest()


def roomy_list(room: int) -> list[Any]:
    """An empty list that is expected to grow to about some length."""
    return []


def blank_tuple(length: int) -> Any:
    """A tuple in the making. Give it each item once with `fill_in`, and then have it `sealed`."""
    return [None] * length


fill_in: Callable[[Any, int, Any], None] = list.__setitem__
sealed: Callable[[Any], tuple[Any, ...]] = tuple
