"""Faces that are no numbers: what they are called, and the rules on them."""

from ..language.definition import Definition
from ..language.model import Die, Rules, Shown, face_title, shown_faces
from .english import a, capital, joined, listing, runs, sentence
from .nouns import gift_names
from .statements import Statement, with_note


def face_name(rules: Rules, face: Shown) -> str:
    """A face as what a die shows, as in "green", "a skull" or "a 6"."""
    title = face_title(rules, face)
    return title if is_color(rules, face) else a(title)


def is_color(rules: Rules, face: Shown) -> bool:
    return isinstance(face, str) and rules.named_faces[face].color is not None and not rules.named_faces[face].symbol


def faces_in_words(rules: Rules, die: Die) -> str:
    """As in "1 to 6", or "red, blue and joker"."""
    faces = shown_faces(rules, die)
    numbers = [face for face in faces if isinstance(face, int)]
    names = [face_title(rules, face) for face in faces if isinstance(face, str)]
    if len(set(numbers)) == len(numbers) and not names:
        return runs(numbers)
    return listing([*numbers, *names])


def named_face_rules(definition: Definition) -> list[Statement]:
    """What there is to know of each named face beyond its name."""
    rules = definition.rules
    statements = []
    for name, face in rules.named_faces.items():
        title = face_title(rules, name)
        path = ("named_faces", name)
        sentences = [f"On a die, {a(title)} is shown as “{face.symbol}”."] if face.symbol else []
        if face.wild:
            text = sentence(
                f"a die that shows {face_name(rules, name)} counts as any one of its other faces, as you choose"
            )
            if face.costs:
                text += (
                    f" For each such die that you use, you must spend {gift_names(rules, face.costs)}. "
                    "If you cannot, you cannot use that die."
                )
            rule = Statement(
                text, (path,), brief=text, without_it=f"No die can count as another face by showing {a(title)}."
            )
            statements.append(Statement(joined(*sentences, text, face.note or ""), brief=text, parts=(rule,)))
        elif sentences or face.note:
            statements.append(with_note(Statement(joined(*sentences), label=capital(title)), face.note))
    return statements
