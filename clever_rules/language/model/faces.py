"""The faces of the dice.

Within the library a face is an integer, its *code*. That of a plain number is the number. The codes above the
ruleset's highest number stand for its named faces, and last for a face that shows 0, since the code 0 means that a die
shows nothing.
"""

from .pieces import Die, NamedFace
from .rules import Rules, title_of

Shown = int | str
"""A face as rulesets, rolls and views write it: a number or a name."""


def shown_faces(rules: Rules, die: Die) -> tuple[Shown, ...]:
    """What each face of a die shows."""
    if isinstance(die.faces, list):
        return tuple(die.faces)
    count = die.faces or rules.faces
    return tuple(range(1, count + 1))


def highest_face(rules: Rules, *dice: Die) -> int:
    """The highest number that some dice, by default all, can show or be changed to."""
    highest = rules.faces
    for die in dice or rules.dice.values():
        numbers = [face for face in shown_faces(rules, die) if isinstance(face, int)]
        highest = max([highest, *numbers])
    return highest


def coded_faces(rules: Rules) -> tuple[Shown, ...]:
    """The faces whose codes follow the highest number, in that order."""
    has_zero = any(0 in shown_faces(rules, die) for die in rules.dice.values())
    return (*rules.named_faces, 0) if has_zero else tuple(rules.named_faces)


def faces_by_code(rules: Rules) -> tuple[Shown, ...]:
    """What each code shows. This is the one way from a code to a face; the item for the code 0 means nothing."""
    return (*range(highest_face(rules) + 1), *coded_faces(rules))


def face_code(rules: Rules, face: Shown) -> int:
    """The code of a face that the ruleset has."""
    return faces_by_code(rules).index(face, 1)


def faces_of(rules: Rules, die: Die) -> tuple[int, ...]:
    """The code of each face of a die."""
    return tuple(
        face if isinstance(face, int) and face > 0 else face_code(rules, face) for face in shown_faces(rules, die)
    )


def number_on(face: Shown) -> int:
    """What a face counts as where a number is needed."""
    return face if isinstance(face, int) else 0


def face_title(rules: Rules, face: Shown) -> str:
    """A face in a player's words."""
    return str(face) if isinstance(face, int) else title_of(face, rules.named_faces[face])


def wild_faces(rules: Rules, die: Die) -> dict[str, NamedFace]:
    """The named faces of a die that are wild. A sound ruleset has at most one on each die."""
    named = {face: rules.named_faces.get(face) for face in shown_faces(rules, die) if isinstance(face, str)}
    return {name: face for name, face in named.items() if face and face.wild}
