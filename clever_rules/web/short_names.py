"""Names of three letters or so, by which the seats of a full table can be told apart on a phone."""

from collections.abc import Sequence

_LETTERS = 3


def short_names(names: Sequence[str]) -> list[str]:
    """A different one for each seat. Where several would be the same, the seat's number stands in for the rest."""
    shortened = [_shortened(name) for name in names]
    numbered = [
        short if shortened.count(short) == 1 else f"{short[: _LETTERS - 1]}{seat + 1}"
        for seat, short in enumerate(shortened)
    ]
    if len(set(numbered)) == len(numbered):
        return numbered
    return [f"{short[: _LETTERS - 1]}{seat + 1}" for seat, short in enumerate(shortened)]


def _shortened(name: str) -> str:
    """A name of several words keeps the start of its last, as "Ex3" for "Expert 3"."""
    first, *others = name.split() or [name]
    return first[: _LETTERS - 1] + others[-1][0] if others else first[:_LETTERS]
