"""A few basic calls on the path of every move. Compiled modules get them from `building/primitives.h` instead."""

from hashlib import blake2b
from typing import Any

_WORD_BYTES = 8
_WORD_VALUES = 1 << 64
_STIRRER = 0x9E3779B97F4A7C15  # 2 ** 64 divided by the golden ratio


def digest_of(text: bytes) -> bytes:
    """The BLAKE2b digest of 64 bytes."""
    return blake2b(text).digest()


def frozen(data: bytearray) -> bytes:
    """A copy that cannot be changed."""
    return bytes(data)


def overwrite(data: bytearray, source: bytes | bytearray) -> None:
    """Fill a bytearray from a source of the same length."""
    data[:] = source


def roomy_list(room: int) -> list[Any]:
    """An empty list that is expected to grow to about some length."""
    return []


def trailing_zeros(number: int) -> int:
    """How many bits stand below a number's lowest one that is set, or 0 if none is."""
    return (number & -number).bit_length() - 1 if number else 0


def with_numbers(text: bytes, a: int, b: int, c: int, d: int) -> bytes:
    """A text, and four numbers from 0 up that each follow a space."""
    return b"%b %d %d %d %d" % (text, a, b, c, d)


def stirred(number: int, data: bytearray, start: int, stop: int) -> int:
    """A quick hash of a number from 0 up and of some bytes, in 63 bits. It is for random choices, and hides nothing."""
    if not 0 <= start <= stop <= len(data):
        raise IndexError("these bytes are out of range")
    for first in range(start, stop, _WORD_BYTES):
        word = int.from_bytes(data[first : min(first + _WORD_BYTES, stop)], "little")
        number = (number ^ word) * _STIRRER % _WORD_VALUES
        number ^= number >> 32
    return number * _STIRRER % _WORD_VALUES >> 1
