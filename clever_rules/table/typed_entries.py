"""Reads an entry of several moves from one line, as in "red 3 H3 I3 J3". Its cells may stand in any order."""

from collections.abc import Iterator, Sequence

from ..engine.door import refusal
from ..engine.game import Game
from ..engine.moves import Move
from ..errors import IllegalMove
from ..language.ruleset import Ruleset
from ..layout.index import index_of
from ..wording.narration.moves import DONE
from ..wording.narration.refusals import TheCell
from .choice import Choice
from .open_entries import Moves, after_moves, is_entry_open, takes_dice
from .pad import Pad
from .parsing import MOST_WORDS, Parser
from .spellings import Words, cell_key, spellings_of, words_of

_MOST_OUTCOMES = 32  # of one line of cells on a pad

TypedCell = frozenset[str]
"""The cells that a typed name can stand for, each as its `cell_key`. Several areas may have a cell of that name."""


def read_entries(game: Game, player: int, text: str) -> list[Moves]:
    """The entries that a text can mean, each as its moves. Those that are whole go before those that are only begun.

    There are none unless it ends in cells, and says more than one move does. Raises `IllegalMove`.
    """
    words = words_of(text)
    if not _has_entries_of_several_moves(game.ruleset) or len(words) > MOST_WORDS:
        return []
    says_done = words[-1:] == (DONE,)
    opening, cells = _opening_and_cells(game.ruleset, words[:-1] if says_done else words)
    is_one_move = len(cells) == 1 and not opening and not says_done
    if not cells or is_one_move:
        return []
    if isinstance(game, Pad):
        return [] if opening else _marks_on_a_pad(game, cells)
    choice = Choice(game, player)
    if opening:
        choice = Parser(game, player, choice).parse(" ".join(opening))
    attempts = [_with_cells(game, player, first, cells) for first in _first_moves(game.ruleset, choice, cells)]
    if not any(is_entry_open(after_moves(game, moves[:1], player), player) for moves, _ in attempts):
        return []

    in_any_order = {frozenset(moves): moves for moves, cells_left in attempts if not cells_left}
    begun = list(in_any_order.values())
    if whole := [ended for moves in begun if (ended := _ended(game, player, moves))]:
        return whole
    has_named_dice = bool(opening) or is_entry_open(game, player)
    if begun and has_named_dice and not says_done:
        return begun
    if not has_named_dice:
        raise refusal("nothing_fits", "nothing that you can take now marks just these cells")
    moves, cells_left = min(attempts, key=lambda attempt: len(attempt[1]))
    raise _refusal_of(after_moves(game, moves, player), player, cells_left)


def _marks_on_a_pad(pad: Game, cells: Sequence[TypedCell], most: int = _MOST_OUTCOMES) -> list[Moves]:
    """A pad takes the cells of an entry as marks of their own, in an order in which each can be made.

    Where a mark has a question, such as who was first, there are moves for each answer that leaves another sheet.
    """
    if not cells:
        return [()]
    legal = pad.legal_moves()
    by_cell = {cell: [move for move in legal if cell_key(move.area, move.cell) in cell] for cell in cells}
    cell = min((cell for cell in cells if by_cell[cell]), key=lambda cell: len(by_cell[cell]), default=cells[0])
    answers = by_cell[cell]
    if not 0 < len(answers) <= most:
        area, label = min(cell).split()
        Choice(pad).narrow(area=area, cell=label)  # raises the pad's own reason, if it has one
        raise refusal("not_now", "{cell} has many answers; type these cells one by one", cell=TheCell(area, label))
    others = list(cells)
    others.remove(cell)
    by_sheet: dict[str, Moves] = {}
    for move in answers:
        for rest in _marks_on_a_pad(after_moves(pad, [move], 0), others, most // len(answers)):
            moves = (move, *rest)
            sheet = str(after_moves(pad, moves, 0).view()) if len(answers) > 1 else str(moves)
            by_sheet.setdefault(sheet, moves)
    return list(by_sheet.values())


def _has_entries_of_several_moves(ruleset: Ruleset) -> bool:
    index = index_of(ruleset)
    has_connected_cells = any(way["connected"] for area in index.areas.values() for way in area["ways"])
    return has_connected_cells or any(dice_sum["one_of_each"] for dice_sum in index.sums.values())


def _opening_and_cells(ruleset: Ruleset, words: Words) -> tuple[Words, list[TypedCell]]:
    """The cells that the last words name, and the words before those."""
    spellings = spellings_of(ruleset)
    for start in range(len(words)):
        for meaning in spellings.meanings(words[start:]):
            if meaning.aspect == "cell":
                opening, earlier_cells = _opening_and_cells(ruleset, words[:start])
                return opening, [*earlier_cells, meaning.values]
    return words, []


def _first_moves(ruleset: Ruleset, choice: Choice, cells: Sequence[TypedCell]) -> Iterator[Move]:
    """The moves that take dice for a sum, or that mark one of some cells."""
    for move in choice.moves:
        if takes_dice(ruleset, move) or any(cell_key(move.area, move.cell) in cell for cell in cells):
            yield move


def _with_cells(game: Game, player: int, first: Move, cells: Sequence[TypedCell]) -> tuple[Moves, list[TypedCell]]:
    """The moves that follow a first one for as long as one of some cells can be marked, and the cells that are left."""
    moves: Moves = ()
    left = list(cells)
    move: Move | None = first
    while move:
        moves += (move,)
        game = after_moves(game, [move], player)
        if named := next((cell for cell in left if cell_key(move.area, move.cell) in cell), None):
            left.remove(named)
        legal = game.legal_moves(player) if is_entry_open(game, player) else ()
        move = next((each for cell in left for each in legal if cell_key(each.area, each.cell) in cell), None)
    return moves, left


def _ended(game: Game, player: int, moves: Moves) -> Moves:
    """The moves with the pass that ends their entry, if it needs one. Empty where it needs further cells."""
    after = after_moves(game, moves, player)
    if not is_entry_open(after, player):
        return moves
    return next(((*moves, move) for move in after.legal_moves(player) if move.kind == "pass"), ())


def _refusal_of(game: Game, player: int, cells_left: Sequence[TypedCell]) -> IllegalMove:
    """Why an entry cannot go on with some cells, or else cannot end."""
    if not is_entry_open(game, player):
        return refusal("not_now", "these are more cells than the entry has")
    try:
        if cells_left:
            area, label = min(cells_left[0]).split()
            Choice(game, player).narrow(area=area, cell=label)
        else:
            Choice(game, player).narrow(source="pass")
    except IllegalMove as error:
        return error
    return refusal("not_now", "these cells make no entry")
