"""A few basic calls on the path of every move. Compiled modules get them from `building/primitives.h` instead."""

from hashlib import blake2b
from typing import Any


def digest_of(text: bytes) -> bytes:
    """The BLAKE2b digest of 64 bytes."""
    return blake2b(text).digest()


def frozen(data: bytearray) -> bytes:
    return bytes(data)


def overwrite(data: bytearray, source: bytes | bytearray) -> None:
    """Fill a bytearray from a source of the same length."""
    data[:] = source


def roomy_list(room: int) -> list[Any]:
    """An empty list that is expected to grow to about some length."""
    return []


def spelled(text: bytes, a: int, b: int, c: int, d: int) -> bytes:
    """A text, and four numbers from 0 up that each follow a space."""
    return b"%b %d %d %d %d" % (text, a, b, c, d)
