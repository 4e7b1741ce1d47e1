"""A player's legal moves, narrowed part by part until one is left."""

from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import dataclass, replace

from ..engine.door import state_of, sum_on_table
from ..engine.game import Game
from ..engine.moves import Move
from ..errors import IllegalMove
from ..layout.index import index_of
from ..layout.sheet_names import names_of
from ..wording.english import listing
from .open_entries import without_look_alikes
from .pad import Pad, lists_only_some, moves_in_cell
from .pad_races import race_question
from .pad_wording import detail_question
from .parts import PARTS, Part, Parts, has_parts, parts_of
from .phrases import Phrases
from .previews import player_or_default
from .questions import QUESTIONS, first_question
from .sentence import Sentence, said
from .unlisted_moves import find_unlisted_move

# A die's number decides where it can go, so `PARTS` has the number early. For bonuses and sums the place comes first.
_ORDER_FOR_BONUSES: tuple[Part, ...] = ("source", "area", "cell", "option", "number")
_ORDER_FOR_SUMS: tuple[Part, ...] = ("source", "area", "cell", "number", "option")

_LABELS_OF_ABSENT_PARTS = {"number": "unchanged", "using": "with no action", "option": "the usual way"}


@dataclass(frozen=True, slots=True)
class Option:
    """One `value` that a part can take, with the `moves` that it leaves, and the `dice` that it names."""

    value: str
    label: Sentence
    dice: tuple[str, ...]
    moves: tuple[Move, ...]


class Choice:
    """The decision that a player faces, as far as it is made. It never changes, and never changes the game.

    Its parts are `source` (the first word of a move), `target` (the rest of a move that makes no entry), `number`,
    `using`, `area`, `cell` and `option`. Their values are text, and "" stands for a part that a move lacks.
    """

    def __init__(self, game: Game, player: int | None = None) -> None:
        self._game = game.copy(manual_dice=True)
        self._player = player_or_default(game, player)
        self._index = index_of(game.ruleset)
        self._view = game.view()
        moves = without_look_alikes(game.ruleset, self._view, game.legal_moves(self._player))
        self._legal = {move: parts_of(move) for move in moves}
        self._left = self._legal  # those that have the chosen parts
        self._chosen: Parts = {}

    @property
    def chosen(self) -> dict[Part, str]:
        """What `narrow` was given so far."""
        return dict(self._chosen)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The legal moves that are left."""
        return tuple(self._left)

    @property
    def move(self) -> Move | None:
        """The move, once only one is left."""
        return self.moves[0] if len(self._left) == 1 else None

    @property
    def open_parts(self) -> tuple[Part, ...]:
        """The parts in which the moves still differ, in a good order to ask for them."""
        return tuple(part for part in self._asking_order() if self._moves_differ_in(part))

    @property
    def part(self) -> Part | None:
        """The first of the `open_parts`."""
        return next(iter(self.open_parts), None)

    @property
    def question(self) -> str:
        """What to ask the player for that part."""
        part = self.part
        if part is None or part == "source" or not self._chosen:
            return first_question(self._game.ruleset, self._view, self._player, self._legal)
        if isinstance(self._game, Pad):
            return detail_question(self._game, self.moves, part)
        if part == "target" and any(len(move.dice) > 1 for move in self._left):
            return "Which dice?"
        return QUESTIONS[part]

    @property
    def cells(self) -> dict[str, dict[str, tuple[Move, ...]]]:
        """For each area, the cells that can still be marked, each with the moves that mark it."""
        areas: dict[str, dict[str, tuple[Move, ...]]] = {}
        for move in self._left:
            if move.area and move.cell:
                cells = areas.setdefault(move.area, {})
                for cell in self._index.region(move.area, move.cell):
                    cells[cell] = (*cells.get(cell, ()), move)
        return areas

    def options(self, part: Part | None = None) -> tuple[Option, ...]:
        """The values that a part can still take. None means the next `part`, or else the source."""
        part = part or self.part or "source"
        moves_by_value: dict[str, list[Move]] = {}
        for move, parts in self._left.items():
            moves_by_value.setdefault(parts[part], []).append(move)
        options = [self._option(part, value, tuple(moves)) for value, moves in moves_by_value.items()]
        if part == "option" and isinstance(self._game, Pad) and (question := race_question(self._game, self.moves)):
            return tuple(replace(option, label=said(question.answers[option.value])) for option in options)
        return tuple(options)

    def narrow(self, **parts: str) -> "Choice":
        """The choice with more parts chosen. Where no move is left, it raises the game's own `IllegalMove`."""
        chosen = {**self._chosen, **_normalized(parts)}
        candidates = self._candidates_for(chosen)
        left = {move: its_parts for move, its_parts in candidates.items() if has_parts(its_parts, chosen, self._index)}
        if chosen and not left:
            move = find_unlisted_move(self._game, self._player, chosen)
            left = {move: parts_of(move)}
        narrowed = copy(self)
        narrowed._chosen = chosen
        narrowed._left = left
        return narrowed

    def _candidates_for(self, chosen: Parts) -> dict[Move, dict[Part, str]]:
        """The legal moves. A pad with a very large sheet lists all numbers of a cell only once that is chosen."""
        game = self._game
        if isinstance(game, Pad) and "area" in chosen and "cell" in chosen and lists_only_some(game):
            first_cell = self._index.region(chosen["area"], chosen["cell"])[0]
            return {move: parts_of(move) for move in moves_in_cell(game, chosen["area"], first_cell)}
        return self._legal

    def _asking_order(self) -> tuple[Part, ...]:
        if any(not move.area or move.source in self._index.dice for move in self._left):
            return PARTS
        if all(move.source in self._index.bonuses for move in self._left):
            return _ORDER_FOR_BONUSES
        return _ORDER_FOR_SUMS

    def _moves_differ_in(self, part: Part) -> bool:
        values = {parts[part] for parts in self._left.values()}
        return len(values) > 1

    def _option(self, part: Part, value: str, moves: tuple[Move, ...]) -> Option:
        label = Phrases(self._game.ruleset).parts(moves[0], [part], self._view, self._player)
        if not label and part == "number" and len({move.source for move in moves}) == 1:
            label = self._label_of_unchanged(moves[0].source or "")
        if not label:
            label = said(_LABELS_OF_ABSENT_PARTS.get(part, "nothing more"))
        if part == "source" and value in self._index.sums and self._index.sums[value]["one_of_each"]:
            return self._option_of_taking(value, label, moves)
        if part == "source" and value in self._index.sums:
            added_dice, numbers = sum_on_table(state_of(self._game), self._player, value)
            return Option(value, said(label, f" {listing(numbers, 'or')}"), tuple(added_dice), moves)
        named_dice = tuple(word.name or "" for word in label.words if word.kind == "die")
        return Option(value, label, named_dice, moves)

    def _label_of_unchanged(self, source: str) -> Sentence:
        """Beside "as 3" and "as 5", a die's own number is "as 4, unchanged". Empty for any other source."""
        face = self._view["dice"][source]["face"] if source in self._view["dice"] else None
        if face is None:
            return said()
        return said(f"as {names_of(self._game.ruleset).dice.face(source, face)}, unchanged")

    def _option_of_taking(self, dice_sum: str, label: Sentence, moves: tuple[Move, ...]) -> Option:
        """The option of a sum whose dice are taken first. Once they are, its label shows them."""
        sheet = self._view["sheets"][self._player]
        if "open_entry" not in sheet:
            return Option(dice_sum, label, (), moves)
        taken = sheet["open_entry"]["dice"]
        return Option(dice_sum, Phrases(self._game.ruleset).dice(taken, self._view), tuple(taken), moves)


def _normalized(given: Mapping[str, object]) -> dict[Part, str]:
    """A caller's parts in lower case and with single spaces, as `Move.parse` reads them. Raises `IllegalMove`."""
    parts: dict[Part, str] = {}
    for part, value in given.items():
        if part not in PARTS or not isinstance(value, str):
            raise IllegalMove("bad_notation", f"the parts of a move are texts, named {', '.join(PARTS)}")
        parts[part] = " ".join(value.lower().split())
    return parts


def among(choice: Choice, moves: Collection[Move]) -> Choice:
    """A choice with only some of its moves, such as those in one row, which no value of a part stands for."""
    smaller = copy(choice)
    smaller._left = {move: parts for move, parts in choice._left.items() if move in moves}
    smaller._legal = smaller._left
    return smaller
