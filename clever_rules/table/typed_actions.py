"""Reads the moves that name dice: "reroll 3 5", "keep 3 3", and "yellow 5" where dice are taken for a sum."""

from collections.abc import Collection, Sequence

from ..engine.door import refusal
from ..engine.game import Game
from ..engine.moves import Move
from ..errors import IllegalMove
from ..language.ruleset import definition_of
from ..layout.index import index_of
from ..layout.sheet_names import names_of
from ..wording.narration.refusals import DieShowing, Several
from .choice import Choice, among
from .questions import step_of
from .spellings import Words, words_of
from .typed_dice import DiceParser


class DiceMoveParser:
    """Narrows a `choice` by the dice that some words name. All methods raise `IllegalMove`."""

    def __init__(self, game: Game, choice: Choice) -> None:
        self._ruleset = game.ruleset
        self._rules = definition_of(game.ruleset).rules
        self._dice = index_of(game.ruleset).dice
        self._choice = choice
        self._view = game.view()

    # Actions

    def action(self, source: str, words: Words) -> Choice:
        """An action on the dice that the words name. They may end in "as 4"."""
        choice = self._choice.narrow(source=source)
        if len(words) > 2 and words[-2] == "as":
            choice = choice.narrow(number=words[-1])
            words = words[:-2]
        nameable = _dice_named_in(choice)
        preferred = sorted(self._dice, key=lambda die: die not in nameable)
        return self._with_target(choice, self._read_dice(words, preferred))

    def keeping(self, words: Words) -> Choice:
        """The reroll of all the dice but those that the words name."""
        step = step_of(self._ruleset, self._view["phase"])
        may_keep_all = step is not None and step.step.keep
        choice = self._choice.narrow(source="roll" if may_keep_all else self._reroll_action())
        nameable = _dice_named_in(choice)
        preferred = sorted(self._dice, key=lambda die: die in nameable)
        if not words:
            raise IllegalMove("bad_notation", "say which dice you keep, by their faces; or keep none")
        kept = [] if words in (("none",), ("nothing",)) else self._read_dice(words, preferred)
        if not nameable.issubset(kept):
            return self._with_target(choice, nameable.difference(kept))
        if may_keep_all:
            return self._choice.narrow(source="pass")
        raise IllegalMove("bad_notation", "that leaves no die to roll; say where the dice go instead")

    def _reroll_action(self) -> str:
        """One that leaves a choice of dice, and if possible one that is on offer."""
        rerolls = [
            name
            for name, action in self._rules.actions.items()
            if action.does == "reroll" and action.choose not in (None, "all")
        ]
        if not rerolls:
            raise IllegalMove("not_now", "this game has no reroll that lets you keep dice")
        on_offer = [name for name in rerolls if any(move.action == name for move in self._choice.moves)]
        return (on_offer or rerolls)[0]

    def _read_dice(self, words: Words, preferred: Sequence[str]) -> list[str]:
        if words == ("all",) and "all" not in self._dice:
            return list(preferred)
        showing = {die: self._view["dice"][die]["face"] for die in preferred}
        return DiceParser(self._ruleset).chosen(" ".join(words), showing)

    def _with_target(self, choice: Choice, dice: Collection[str]) -> Choice:
        return choice.narrow(target=self._as_target(dice))

    def _as_target(self, dice: Collection[str]) -> str:
        """Some dice as a part of a move, which names them in the ruleset's order."""
        return " ".join(die for die in self._dice if die in dice)

    # Taking dice for a sum

    def listed_takings(self, sums: Collection[str], words: Words) -> Choice | None:
        """The legal moves that take dice for one of some sums, and of whose dice the words name some or all."""
        for is_whole in (True, False):  # the start of a word counts only where no whole word does
            moves = [
                move
                for move in self._choice.moves
                if move.action in sums and self._are_among(words, move.dice, is_whole=is_whole)
            ]
            if moves:
                return among(self._choice, self._those_named_in_order(words, moves))
        return None

    def _those_named_in_order(self, words: Words, moves: Sequence[Move]) -> Sequence[Move]:
        """Where words fit several moves, as "2 5" may, those count whose dice stand in the same order."""
        names = names_of(self._ruleset).dice
        faces = self._view["dice"]
        in_order = [
            move
            for move in moves
            if words == words_of(" ".join(names.showing(die, faces[die]["face"]) for die in move.dice))
        ]
        return in_order or moves

    def _are_among(self, words: Words, dice: Sequence[str], *, is_whole: bool) -> bool:
        """Whether the words name different ones of some dice, and nothing else."""
        if not words:
            return True
        for die in dice:
            others = [other for other in dice if other != die]
            for spelling in self._spellings(die):
                typed, rest = words[: len(spelling)], words[len(spelling) :]
                is_meant = typed == spelling or (not is_whole and _is_start_of(typed, spelling))
                if is_meant and self._are_among(rest, others, is_whole=is_whole):
                    return True
        return False

    def _spellings(self, die: str) -> list[Words]:
        """A die by its face, with or without what it is called, or by its name alone."""
        names = names_of(self._ruleset).dice
        face = self._view["dice"][die]["face"]
        face_text = "" if face is None else names.face(die, face)
        titles = ["", names.kinds[die], names.title(die)]
        texts = [*(f"{title} {face_text}" for title in titles), names.title(die), die]
        return list(filter(None, dict.fromkeys(map(words_of, texts))))

    def starts_with_a_die(self, words: Words) -> bool:
        """Whether the first word is a die or a face, be it on the table or not."""
        return DiceParser(self._ruleset).is_die_or_face(words[0])

    def unlisted_taking(self, dice_sum: str, words: Words) -> Choice:
        """The game may accept dice that are like listed ones. Otherwise it says why they cannot be taken."""
        dice = self._read_dice(words, list(self._dice))
        faces = {die: face for die in dice if (face := self._view["dice"][die]["face"]) is not None}
        are_too_few = len(dice) < len(self._rules.sums[dice_sum].one_of_each or ())
        if are_too_few and len(faces) == len(dice):
            shown = Several([DieShowing(die, face) for die, face in faces.items()], "and")
            raise refusal("nothing_fits", "you can make no entry with {dice}", dice=shown)
        return self._choice.narrow(source=dice_sum, target=self._as_target(dice))


def _is_start_of(typed: Words, spelling: Words) -> bool:
    """Whether each word starts the one in its place. A number has to be whole."""
    if len(typed) != len(spelling):
        return False
    return all(
        word == whole or (word.isalpha() and whole.startswith(word))
        for word, whole in zip(typed, spelling, strict=True)
    )


def _dice_named_in(choice: Choice) -> set[str]:
    return {die for move in choice.moves for die in move.dice}
