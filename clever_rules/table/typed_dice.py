"""Reads dice as a person types them: the faces of a real roll, and the dice of an action."""

import math
import re
from collections.abc import Mapping, Sequence

from ..errors import IllegalMove
from ..language.faults import clip, closest
from ..language.model import Shown, shown_faces
from ..language.ruleset import Ruleset, definition_of
from ..layout.index import index_of
from ..layout.sheet_names import names_of
from ..wording.english import counted, listing, runs

_NUMBER = r"(?<!\w)-[0-9]+|[0-9]+"  # a hyphen right after a word is no minus
_WORD = r"[^\W\d]+|[★*]"
_FILLERS = ("and", "the", "die", "dice")


class DiceParser:
    """Knows a ruleset's dice by their names, their titles or the start of those. All methods raise `IllegalMove`."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._dice = index_of(ruleset).dice
        self._names = names_of(ruleset).dice
        self._rules = definition_of(ruleset).rules

    # A real roll

    def roll(self, text: str, due: Mapping[str, Sequence[Shown]]) -> list[tuple[str, Shown]]:
        """Some or all of the dice that are `due`, each with one of its faces, in the order typed.

        Bare faces go to the dice in order. A name may stand before or after its face.
        """
        words = self._words(text)
        faces = [word for word in words if _is_number(word) or self._is_face_and_no_die(word, due)]
        names = [word for word in words if word not in faces]
        if names:
            chosen = self._dice_to_roll(names, list(due))
            if len(chosen) != len(faces):
                example = f"{self._title(chosen[0])} {self._face(chosen[0], due[chosen[0]][0])}"
                raise _refusal(f"give each die that you name one face, as in '{example}'")
        else:
            faces = self._single_digits(faces, due)
            if not 1 <= len(faces) <= len(due):
                raise _refusal(f"type {counted(len(due), 'face')}, not {len(faces)}")
            chosen = list(due)[: len(faces)]
        return [(die, self._checked_face(die, face, due[die])) for die, face in zip(chosen, faces, strict=True)]

    def _is_face_and_no_die(self, word: str, due: Mapping[str, Sequence[Shown]]) -> bool:
        is_face = any(self._faces_meant(word, die, faces) for die, faces in due.items())
        return is_face and not any(word in self._spellings(die) for die in due)

    def _dice_to_roll(self, words: Sequence[str], due: Sequence[str]) -> list[str]:
        chosen: list[str] = []
        for word in words:
            meant = self._dice_meant(word, due, "to roll")
            unchosen = [die for die in meant if die not in chosen]
            if not unchosen:
                raise _refusal(f"{self._title(meant[0])} is given twice")
            chosen.append(unchosen[0])
        return chosen

    def _checked_face(self, die: str, word: str, faces: Sequence[Shown]) -> Shown:
        meant = self._faces_meant(word, die, faces)
        if len(meant) == 1:
            return meant[0]
        candidates = dict.fromkeys(meant or faces)
        in_order = sorted(candidates, key=lambda face: face if isinstance(face, int) else math.inf)
        texts = [self._face(die, face) for face in in_order]
        if meant:
            raise _refusal(f"'{word}' could be {listing(texts, 'or')}")
        numbers = [int(text) for text in texts if text.isdecimal()]
        possible = runs(numbers, "or") if len(numbers) == len(texts) else listing(texts, "or")
        raise _refusal(f"{self._title(die)} can show {possible}, not {clip(word)}")

    # The dice of an action

    def chosen(self, text: str, showing: Mapping[str, Shown | None]) -> list[str]:
        """Dice by their names or by the faces that they are `showing`. Of alike dice, the first are taken."""
        words = self._single_digits(self._words(text), _as_faces(showing))
        chosen: list[str] = []
        faces = []
        while words:
            word = words.pop(0)
            if _is_number(word) or self._is_face_and_no_die(word, _as_faces(showing)):
                faces.append(word)
            else:
                chosen.append(self._named_die(word, words, showing, chosen))
        for word in faces:
            chosen.append(self._die_with_face(word, faces.count(word), showing, chosen))
        return chosen

    def _named_die(
        self, word: str, later: list[str], showing: Mapping[str, Shown | None], chosen: Sequence[str]
    ) -> str:
        """A die may be typed as it is shown, with its face. That is then taken from the `later` words."""
        meant = self._dice_meant(word, list(showing), "to choose")
        unchosen = [die for die in meant if die not in chosen] or meant
        if later and self._names.kinds[meant[0]]:
            with_that_face = self._dice_showing(later[0], {die: showing[die] for die in unchosen})
            if with_that_face:
                later.pop(0)
                return with_that_face[0]
        if len({showing[die] for die in unchosen}) > 1:
            shown = [self._names.showing(die, showing[die]) for die in unchosen]
            raise _refusal(f"'{word}' could be {listing(shown, 'or')}")
        return unchosen[0]

    def _die_with_face(self, word: str, times: int, showing: Mapping[str, Shown | None], chosen: Sequence[str]) -> str:
        """The next die for a face that was typed some `times`."""
        with_that_face = self._dice_showing(word, showing)
        unchosen = [die for die in with_that_face if die not in chosen]
        if not unchosen:
            raise _refusal(f"{'no further die' if with_that_face else 'no die'} shows {clip(word)}")
        are_alike = len({self._dice[die]["color"] for die in with_that_face}) == 1
        if not are_alike and times < len(with_that_face):
            raise _refusal(f"{word} could be {listing(map(self._title, with_that_face), 'or')}; name the die")
        return unchosen[0]

    def _dice_showing(self, word: str, showing: Mapping[str, Shown | None]) -> list[str]:
        return [die for die, faces in _as_faces(showing).items() if self._faces_meant(word, die, faces)]

    # Words

    def is_die_or_face(self, word: str) -> bool:
        """Whether a word is, or starts, what a die or one of its faces is called."""
        for die, model in self._rules.dice.items():
            starts_a_name = any(spelling.startswith(word) for spelling in self._spellings(die))
            if starts_a_name or self._faces_meant(word, die, shown_faces(self._rules, model)):
                return True
        return False

    def _title(self, die: str) -> str:
        return self._names.title(die) if die in self._dice else "the draw"

    def _face(self, die: str, face: Shown) -> str:
        """A draw by lot counts as a die, whose faces are numbered."""
        return self._names.face(die, face) if die in self._dice else str(face)

    def _spellings(self, die: str) -> list[str]:
        return [die, self._title(die).lower(), self._names.kinds.get(die, "").lower()]

    def _spellings_of_face(self, name: str) -> list[str]:
        """A named face can be typed by its name, its title or its symbol, unless that is a number."""
        face = self._rules.named_faces[name]
        texts = [name, name.replace("_", " "), face.title, face.symbol]
        return [text.lower() for text in texts if text and not _is_number(text)]

    def _words(self, text: str) -> list[str]:
        """The names of dice, other words, and numbers. They need no spaces between them."""
        spellings = {spelling for die in self._dice for spelling in self._spellings(die) if spelling}
        spellings.update(spelling for face in self._rules.named_faces for spelling in self._spellings_of_face(face))
        known = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        words = re.findall(rf"(?:{known})(?![a-z_])|{_WORD}|{_NUMBER}", text.lower())
        return [word for word in words if word not in _FILLERS or word in spellings]

    def _single_digits(self, words: Sequence[str], dice: Mapping[str, Sequence[Shown]]) -> list[str]:
        """Where no face has two digits, "316" is three faces."""
        faces = [self._face(die, face) for die, faces in dice.items() for face in faces]
        if any(face.isdecimal() and len(face) > 1 for face in faces):
            return list(words)
        return [part for word in words for part in (re.findall("-?[0-9]", word) if _is_number(word) else [word])]

    def _faces_meant(self, word: str, die: str, faces: Sequence[Shown]) -> list[Shown]:
        """The faces that a word is, or else those whose names start with it. A star can be typed as its number."""
        texts = {face: self._face(die, face).lower() for face in faces}
        exact = [face for face, text in texts.items() if word == text or word in self._other_spellings(face, text)]
        if exact or _is_number(word):
            return exact
        return [face for face, text in texts.items() if text.startswith(word)]

    def _other_spellings(self, face: Shown, text: str) -> list[str]:
        if isinstance(face, str):
            return self._spellings_of_face(face)
        return ["*", str(face)] if text == "★" else []

    def _dice_meant(self, word: str, dice: Sequence[str], purpose: str) -> list[str]:
        """The die that a word names or starts to name, or else several dice of one kind."""
        if word in dice:
            return [word]
        meant = [die for die in dice if word in self._spellings(die)]
        meant = meant or [die for die in dice if any(spelling.startswith(word) for spelling in self._spellings(die))]
        if not meant:
            nearest = closest(word, [self._title(die).lower() for die in dice])
            advice = f"; did you mean '{nearest}'?" if nearest else ""
            raise _refusal(f"'{clip(word)}' is not among the dice {purpose}{advice}")
        if len({self._names.kinds.get(die) or die for die in meant}) > 1:
            raise _refusal(f"'{word}' could be {listing(map(self._title, meant), 'or')}")
        return meant


def _as_faces(showing: Mapping[str, Shown | None]) -> dict[str, list[Shown]]:
    return {die: [face] for die, face in showing.items() if face is not None}


def _is_number(word: str) -> bool:
    return re.fullmatch(_NUMBER, word) is not None


def _refusal(message: str) -> IllegalMove:
    return IllegalMove("bad_roll", message)
