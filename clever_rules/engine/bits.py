# cython: inline
"""Small sets held as one integer, with a bit for each member. Members are numbered from 0 to 30."""

from .primitives import trailing_zeros


def bit(index: int) -> int:
    """The set that holds just one member."""
    return 1 << index


def has_bit(bits: int, index: int) -> bool:
    return bits >> index & 1 == 1


def with_bit(bits: int, index: int) -> int:
    return bits | 1 << index


def without_bit(bits: int, index: int) -> int:
    return bits & ~(1 << index)


def first_bits(count: int) -> int:
    """The set of the members from 0 up to, but not including, `count`."""
    return (1 << count) - 1


def lowest_bit(bits: int) -> int:
    """The set that holds just the lowest member of a set."""
    return bits & -bits


def without_lowest_bit(bits: int) -> int:
    return bits & bits - 1


def count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


def without_bits(bits: int, others: int) -> int:
    return bits & ~others


def lowest_member(bits: int) -> int:
    """The number of the lowest member of a set that is not empty."""
    return trailing_zeros(bits)


def next_subset(subset: int, bits: int) -> int:
    """The subset of `bits` that follows another in rising order. The first follows 0, and 0 follows the last."""
    return (subset - bits) & bits
