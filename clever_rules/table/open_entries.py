"""Entries that take several moves: one for their dice, and one for each cell. To a player they are one."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..engine.events import Event, Step
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.view_types import SheetView, View
from ..language.ruleset import Ruleset
from ..layout.index import index_of
from ..layout.sheet_names import names_of

Moves = tuple[Move, ...]
"""The moves of one entry, in an order in which they can be made."""

_MOST_POSITIONS_SEARCHED = 200  # for the ways to finish an entry


class WholeEntry(NamedTuple):
    """An entry as if one `move` had made it, with the `dice` that were taken for it."""

    move: Move
    dice: Sequence[str]
    events: Sequence[Event]


def is_entry_open(game: Game, player: int) -> bool:
    """Whether a player has begun an entry, and has to go on with it."""
    return "open_entry" in game.view()["sheets"][player]


def takes_dice(ruleset: Ruleset, move: Move) -> bool:
    """Whether a move begins an entry by taking the dice of a sum."""
    return move.action in index_of(ruleset).sums


def without_look_alikes(ruleset: Ruleset, view: View, moves: Iterable[Move]) -> list[Move]:
    """Of the moves that take dice which a player cannot tell apart, only the first.

    The game lists them all where a rule can tell the dice apart, as when one of them leaves a solo game.
    """
    kinds = names_of(ruleset).dice.kinds
    by_looks: dict[object, Move] = {}
    for move in moves:
        if takes_dice(ruleset, move):
            dice = sorted(repr((kinds[die], view["dice"][die])) for die in move.dice)
            by_looks.setdefault((move.action, *dice), move)
        else:
            by_looks[move] = move
    return list(by_looks.values())


def ends_an_entry(move: Move, view: View, player: int | None) -> bool:
    """Whether a move is the pass that says an entry has all its cells. For None, the first who is asked makes it."""
    seats = view["waiting_for"][:1] if player is None else [player]
    return move.kind == "pass" and any("open_entry" in view["sheets"][seat] for seat in seats)


def after_moves(game: Game, moves: Iterable[Move], player: int) -> Game:
    """A copy of a game, which cannot roll, after some moves of a player."""
    later = game.copy(manual_dice=True)
    for move in moves:
        later.play(move, player)
    return later


def finished(game: Game, first: Move, player: int, choose: Callable[[Game, int], Move]) -> list[Move]:
    """A move, and those with which `choose` finishes the entry that it begins."""
    game = game.copy(manual_dice=True)
    moves = [first]
    game.play(first, player)
    while is_entry_open(game, player):
        moves.append(choose(game.copy(), player))
        game.play(moves[-1], player)
    return moves


def played_entry(earlier: Game, steps: Sequence[Step]) -> Moves:
    """The first move of some `steps` that were played from the `earlier` game, and the rest of its entry."""
    player = steps[0].player or 0
    position = earlier.copy(manual_dice=True)
    moves: Moves = ()
    for step in steps:
        if step.move and step.player == player:
            moves += (step.move,)
            position.play(step.move, player)
            if not is_entry_open(position, player):
                break
    return moves


def ways_to_finish(game: Game, player: int) -> list[Moves] | None:
    """Each way to finish the entry that a player has begun, in one order of its moves. None if they are very many."""
    found: list[Moves] = []
    seen: set[frozenset[Move]] = set()
    waiting: list[tuple[Moves, Game]] = [((), game)]
    while waiting:
        moves, position = waiting.pop(0)
        for move in position.legal_moves(player):
            longer = (*moves, move)
            if frozenset(longer) in seen:
                continue
            seen.add(frozenset(longer))
            later = after_moves(position, [move], player)
            if is_entry_open(later, player):
                waiting.append((longer, later))
            else:
                found.append(longer)
        if len(seen) > _MOST_POSITIONS_SEARCHED:
            return None
    return found


def before_entry(game: Game, player: int) -> Game:
    """A copy of a game from before the entry that a player has begun, as far back as its history goes."""
    earlier = game.copy(manual_dice=True)
    while earlier.history and is_entry_open(earlier, player):
        earlier.undo()
    return earlier


def whole_entry(last_move: Move, events: Sequence[Event], sheet: SheetView) -> WholeEntry:
    """The open entry of a sheet, once a last move with some `events` has ended it."""
    begun = sheet["open_entry"]
    area, cells = begun["area"], begun["cells"]
    if area is None:
        return WholeEntry(last_move, begun["dice"], events)
    all_cells = (*cells, last_move.cell) if last_move.cell else tuple(cells)
    marked = Event(kind="marked", name=begun["source"], area=area, cells=all_cells, mark=sheet["areas"][area][cells[0]])
    others = [event for event in events if event.kind != "marked"]
    return WholeEntry(Move.parse(begun["moves"][-1]), begun["dice"], [marked, *others])
