"""Reads the word after `for` in a move of a score pad, which joins all that the pad has to be told of an entry."""

import re
from collections.abc import Collection
from typing import NamedTuple

_JOINT = "_and_"
_WRITING = re.compile(r"writing_(minus_)?([0-9]+)")
_WITH_NUMBERS = re.compile(r"(.+?)(?:_[0-9]+)*_([0-9]+)")


class PadOption(NamedTuple):
    """`counts_as` is the die's number, where nothing else tells two outcomes apart."""

    way: str
    written: int | None
    won: list[str]
    counts_as: int | None


def read_option(option: str, ways: Collection[str], gifts: Collection[str]) -> PadOption:
    """The parts of an option such as `points_and_fox`, `writing_5` or `nothing`."""
    way, written, counts_as = "", None, None
    won = []
    for place, part in enumerate(_parts(option, {*ways, *gifts})):
        if part in ways and place == 0:
            way = part
        elif part in gifts:
            won.append(part)
        elif writing := _WRITING.fullmatch(part):
            written = -int(writing[2]) if writing[1] else int(writing[2])
        elif last := _WITH_NUMBERS.fullmatch(part):
            counts_as = int(last[2])
            without_number = part.removesuffix(f"_{last[2]}")
            if without_number in gifts:
                won.append(without_number)
            elif last[1] in gifts:
                won.append(last[1])
    return PadOption(way, written, won, counts_as)


def _parts(option: str, names: Collection[str]) -> list[str]:
    """The pieces between the joints. A name may have a joint in it too."""
    pieces = option.split(_JOINT)
    parts = []
    while pieces:
        lengths = range(len(pieces), 0, -1)
        length = next((length for length in lengths if _JOINT.join(pieces[:length]) in names), 1)
        parts.append(_JOINT.join(pieces[:length]))
        del pieces[:length]
    return parts
