"""Reads the faces of real dice as a person types them."""

import re
from collections.abc import Sequence

from ...errors import IllegalMove
from ...language.faults import suggest


def read_faces(text: str, dice: Sequence[str], faces: int) -> list[tuple[str, int]]:
    """Some or all of `dice` with their faces, in the order typed. Raises `IllegalMove`.

    Bare faces go to the dice in order. A name, or the start of one, may stand before or after its face.
    """
    names = "|".join(sorted(dice, key=len, reverse=True))
    words = re.findall(rf"(?:{names})(?![a-z_])|[^\W\d]+|(?<![\w])-[0-9]+|[0-9]+", text.lower())
    numbers = [word for word in words if re.fullmatch("-?[0-9]+", word)]
    if named := [word for word in words if word not in numbers]:
        chosen = [_die(word, dice) for word in named]
        if len(chosen) != len(numbers):
            raise _refusal(f"give each die that you name one face, as in '{dice[0]} 1'")
        if twice := [die for die in chosen if chosen.count(die) > 1]:
            raise _refusal(f"{twice[0]} is given twice")
    else:
        if faces < 10:
            numbers = [face for number in numbers for face in re.findall("-?[0-9]", number)]
        if not 1 <= len(numbers) <= len(dice):
            wanted = f"{len(dice)} faces" if len(dice) > 1 else "1 face"
            raise _refusal(f"type {wanted}, not {len(numbers)}")
        chosen = list(dice[: len(numbers)])
    for die, number in zip(chosen, numbers, strict=True):
        if len(number) > 3 or not 1 <= int(number) <= faces:
            raise _refusal(f"{die} must show a face from 1 to {faces}, not {number[:20]}")
    return list(zip(chosen, map(int, numbers), strict=True))


def _die(word: str, dice: Sequence[str]) -> str:
    fitting = [word] if word in dice else [die for die in dice if die.startswith(word)]
    if len(fitting) > 1:
        raise _refusal(f"'{word}' could be {' or '.join(fitting)}")
    if not fitting:
        raise _refusal(f"'{word[:40]}' is not among the dice to roll{suggest(word, dice)}")
    return fitting[0]


def _refusal(message: str) -> IllegalMove:
    return IllegalMove("bad_roll", message)
