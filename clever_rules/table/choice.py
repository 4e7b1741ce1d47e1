"""A player's legal moves, narrowed part by part until one is left."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import cast

from ..engine.door import state_of, sum_on_table
from ..engine.game import Game
from ..engine.moves import Move
from ..errors import IllegalMove
from ..language.layout_index import index_of
from ..language.sentences.english import listing
from .parts import PARTS, Part, Parts, notation_of, parts_of
from .phrases import Phrases
from .previews import asked
from .questions import QUESTIONS, first_question
from .sentence import Sentence, said

_FOR_BONUSES: tuple[Part, ...] = ("source", "area", "cell", "option", "number")
_FOR_SUMS: tuple[Part, ...] = ("source", "area", "cell", "number", "option")
_ABSENT = {"number": "as it lies", "using": "with no action", "option": "the usual way"}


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
        self._game, self._player = game.copy(manual_dice=True), asked(game, player)
        self._index, self._view = index_of(game.ruleset), game.view()
        self._legal = self._left = {move: parts_of(move) for move in game.legal_moves(self._player)}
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
        sources = {move.source if move.area else None for move in self._left}
        order = PARTS
        if not sources & {None, *self._index.dice}:
            order = _FOR_BONUSES if sources <= self._index.bonuses.keys() else _FOR_SUMS
        return tuple(part for part in order if len({parts[part] for parts in self._left.values()}) > 1)

    @property
    def part(self) -> Part | None:
        """The first of the `open_parts`."""
        return next(iter(self.open_parts), None)

    @property
    def question(self) -> str:
        """What to ask the player for that part."""
        part = self.part
        if part is None or part == "source" or not self._chosen:
            return first_question(self._game.ruleset, self._view, self._player)
        return "Which dice?" if part == "target" and any(move.dice[1:] for move in self._left) else QUESTIONS[part]

    @property
    def cells(self) -> dict[str, dict[str, tuple[Move, ...]]]:
        """For each area, the cells that can still be marked, each with the moves that mark it."""
        found: dict[str, dict[str, tuple[Move, ...]]] = {}
        for move in self._left:
            if move.area and move.cell:
                cells = found.setdefault(move.area, {})
                for cell in self._index.region(move.area, move.cell):
                    cells[cell] = (*cells.get(cell, ()), move)
        return found

    def options(self, part: Part | None = None) -> tuple[Option, ...]:
        """The values that a part can still take. None means the next `part`, or else the source."""
        part = part or self.part or "source"
        groups: dict[str, list[Move]] = {}
        for move, parts in self._left.items():
            groups.setdefault(parts[part], []).append(move)
        phrases, options = Phrases(self._game.ruleset), []
        for value, moves in groups.items():
            label = phrases.parts(moves[0], [part], self._view) or said(_ABSENT.get(part, "nothing more"))
            dice = tuple(word.name or "" for word in label.words if word.kind == "die")
            if part == "source" and value in self._index.sums:
                added, numbers = sum_on_table(state_of(self._game), self._player, value)
                label, dice = said(label, f" {listing(numbers, 'or')}"), tuple(added)
            options.append(Option(value, label, dice, tuple(moves)))
        return tuple(options)

    def narrow(self, **parts: str) -> "Choice":
        """The choice with more parts chosen. Where no move is left, it raises the game's own `IllegalMove`."""
        for part, value in parts.items():
            if part not in PARTS or not isinstance(value, str):
                raise IllegalMove("bad_notation", f"the parts of a move are texts, named {', '.join(PARTS)}")
        narrowed = copy(self)
        narrowed._chosen = chosen = {**self._chosen, **cast(Parts, parts)}
        narrowed._left = {move: has for move, has in self._legal.items() if self._fits(has, chosen)}
        if chosen and not narrowed._left:
            move = narrowed._accepted()
            narrowed._left = {move: parts_of(move)}
        return narrowed

    def _fits(self, has: Parts, chosen: Parts) -> bool:
        """Any cell of a region stands for it."""
        return all(
            has[part] == value or (part == "cell" and value in self._index.region(has["area"], has["cell"]))
            for part, value in chosen.items()
        )

    def _accepted(self) -> Move:
        """Puts what was chosen to the game, which accepts more than it lists, and knows why it refuses."""
        refusals: dict[str, IllegalMove] = {}
        for notation in self._guesses():
            try:
                self._game.copy().play(notation, self._player)
            except IllegalMove as error:
                refusals.setdefault(str(error), error)
            else:
                if self._fits(parts_of(move := Move.parse(notation)), self._chosen):
                    return move
        first = next(iter(refusals.values()), None)
        if first and len(refusals) == 1 and ("cell" in self._chosen or first.code not in _OF_A_CELL):
            raise first
        raise IllegalMove(first.code if first else "not_now", self._nothing_fits())

    def _nothing_fits(self) -> str:
        chosen, areas = self._chosen, self._index.areas
        area = areas[chosen["area"]]["title"] if chosen.get("area") in areas else chosen.get("area", "")
        place = f"{area} {self._index.cell_title(chosen.get('area', ''), chosen.get('cell', ''))}".strip()
        if source := chosen.get("source"):
            name = f"the {self._index.title(source)} die" if source in self._index.dice else self._index.title(source)
            return f"{name} fits nowhere {f'in {place}' if place else 'on your sheet'} now"
        return f"nothing that you can take now fits {place or 'that'}"

    def _guesses(self) -> Iterator[str]:
        """What was chosen as whole moves, with the other parts taken from the legal moves that are most like it."""
        chosen = self._chosen
        entries = [has for has in self._legal.values() if has["area"]]
        others = [has["source"] for has in self._legal.values() if not has["area"]]
        sources = [chosen["source"]] if "source" in chosen else dict.fromkeys(has["source"] for has in entries)
        for source in sources or ["pass"]:
            if chosen.get("target") or source in ("pass", "skip", *self._index.actions, *others):
                yield notation_of({**chosen, "source": source})
                continue
            area = chosen.get("area") or self._first_area(source)
            wanted: Parts = {"source": source, "area": area, "number": "", **chosen}
            like = max(entries, key=lambda has: [has[part] == wanted[part] for part in wanted], default=None)
            guess: dict[Part, str] = {"area": area, "cell": next(iter(self._index.cells.get(area, ["c1"])))}
            if like and (like["source"] == source or not like["number"]):
                guess |= {"using": like["using"], "number": like["number"]}
            if like and like["area"] == area:
                guess |= {"cell": like["cell"], "option": like["option"]}
            yield notation_of({**guess, **chosen, "source": source})

    def _first_area(self, source: str) -> str:
        known = self._index.dice.get(source) or self._index.sums.get(source) or self._index.bonuses.get(source)
        return next(iter(known["enters"] if known and known["enters"] else self._index.areas))


_OF_A_CELL = ("wrong_number", "wrong_option", "cell_filled", "cell_closed", "out_of_order", "requirement")
