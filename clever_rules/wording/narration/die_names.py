"""What players call a die at the table."""

from ...language.model import Rules, Shown, face_title, shown_faces, title_of
from ..dice import are_nameless, shared_kind
from ..english import joined, ordinal


class DieNames:
    """Dice that are alike go by their kind, as in "white 4", or by the face alone where that tells the kind."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.kinds = {name: _kind(rules, name) for name in rules.dice}
        self._telling_faces = _faces_that_tell_the_kind(rules, self.kinds)

    def title(self, name: str) -> str:
        """A die without its face, as in "white" or "second die"."""
        dice = self._rules.dice
        if self.kinds[name]:
            return title_of(name, dice[name])
        return "die" if len(dice) == 1 else f"{ordinal(list(dice).index(name) + 1)} die"

    def showing(self, name: str, face: Shown | None) -> str:
        """A die with its face, if it has one."""
        if face is None:
            return self.title(name)
        if self.goes_by(face):
            return self.face(name, face)
        return joined(self.kinds[name], self.face(name, face))

    def goes_by(self, face: Shown) -> bool:
        """Whether a face alone names the die that shows it, as "red" does among dice with colors and numbers."""
        return face in self._telling_faces

    def face(self, name: str, face: Shown) -> str:
        return "★" if face == self._rules.dice[name].wild else face_title(self._rules, face)


def _faces_that_tell_the_kind(rules: Rules, kinds: dict[str, str]) -> set[Shown]:
    """Where each kind of die has faces of its own, such as colors or numbers: all but the wild ones."""
    if not rules.named_faces:
        return set()
    kind_by_face: dict[Shown, str] = {}
    for name, die in rules.dice.items():
        for face in shown_faces(rules, die):
            is_wild = rules.named_faces[face].wild if isinstance(face, str) else face == die.wild
            if not is_wild and kind_by_face.setdefault(face, kinds[name]) != kinds[name]:
                return set()
    return set(kind_by_face)


def _kind(rules: Rules, name: str) -> str:
    """As in "white", also for the second of two white dice. Empty if all dice are alike."""
    if are_nameless(rules):
        return ""
    untitled = {other: die.model_copy(update={"title": None, "leaves": None}) for other, die in rules.dice.items()}
    alike = [other for other, die in untitled.items() if die == untitled[name]]
    return shared_kind(rules, alike) or title_of(name, rules.dice[name])
