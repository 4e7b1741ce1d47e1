"""Reads dice as a person types them: the faces of a real roll, and the dice of an action."""

import re
from collections.abc import Mapping, Sequence

from ...errors import IllegalMove
from ...language.faults import suggest
from ...language.sentences.english import counted, runs


def read_faces(text: str, dice: Mapping[str, Sequence[int]]) -> list[tuple[str, int]]:
    """Some or all of the `dice`, each with one of its faces, in the order typed. Raises `IllegalMove`.

    Bare faces go to the dice in order. A name, or the start of one, may stand before or after its face.
    """
    words = _words(text, list(dice))
    numbers = [word for word in words if _is_number(word)]
    if named := [word for word in words if word not in numbers]:
        chosen = [_die(word, list(dice), "to roll") for word in named]
        if len(chosen) != len(numbers):
            raise _refusal(f"give each die that you name one face, as in '{chosen[0]} {dice[chosen[0]][0]}'")
        if twice := [die for die in chosen if chosen.count(die) > 1]:
            raise _refusal(f"{twice[0]} is given twice")
    else:
        if max(map(max, dice.values())) < 10:
            numbers = [face for number in numbers for face in re.findall("-?[0-9]", number)]
        if not 1 <= len(numbers) <= len(dice):
            raise _refusal(f"type {counted(len(dice), 'face')}, not {len(numbers)}")
        chosen = list(dice)[: len(numbers)]
    for die, number in zip(chosen, numbers, strict=True):
        if len(number) > 3 or int(number) not in dice[die]:
            raise _refusal(f"{die} can show {runs(sorted(set(dice[die])), 'or')}, not {number[:20]}")
    return list(zip(chosen, map(int, numbers), strict=True))


def read_dice(text: str, shown: Mapping[str, int | None], colors: Mapping[str, str]) -> list[str]:
    """Dice by their names or by the faces `shown`, in the table's order. Raises `IllegalMove`."""
    words = _words(text, list(shown))
    chosen = [_die(word, list(shown), "to choose") for word in words if not _is_number(word)]
    numbers = [word for word in words if _is_number(word)]
    if max((face or 0 for face in shown.values()), default=0) < 10:
        numbers = list("".join(numbers))
    for number in numbers:
        showing = [die for die, face in shown.items() if str(face) == number]
        free = [die for die in showing if die not in chosen]
        if not free:
            raise _refusal(f"no {'further ' * bool(showing)}die shows {number[:20]}")
        if len({colors[die] for die in showing}) > 1 and numbers.count(number) < len(showing):
            raise _refusal(f"{number} could be {' or '.join(showing)}; name the die")
        chosen.append(free[0])
    if not chosen:
        raise _refusal("name the dice, or type their faces")
    return [die for die in shown if die in chosen]


def _words(text: str, dice: Sequence[str]) -> list[str]:
    names = "|".join(sorted(dice, key=len, reverse=True))
    return re.findall(rf"(?:{names})(?![a-z_])|[^\W\d]+|(?<![\w])-[0-9]+|[0-9]+", text.lower())


def _is_number(word: str) -> bool:
    return bool(re.fullmatch("-?[0-9]+", word))


def _die(word: str, dice: Sequence[str], purpose: str) -> str:
    fitting = [word] if word in dice else [die for die in dice if die.startswith(word)]
    if len(fitting) > 1:
        raise _refusal(f"'{word}' could be {' or '.join(fitting)}")
    if not fitting:
        raise _refusal(f"'{word[:40]}' is not among the dice {purpose}{suggest(word, dice)}")
    return fitting[0]


def _refusal(message: str) -> IllegalMove:
    return IllegalMove("bad_roll", message)
