"""Entries that take several moves: one for the dice, and one for each cell.

The page pencils such an entry in move by move, and sends it whole. So nobody else sees half of one, and until then the
player can change its dice and its cells freely. The moves so far are the part `begun` of what is chosen.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..engine.game import Game
from ..engine.moves import PASS, Move
from ..errors import IllegalMove, RulesetError
from ..table import Sentence
from ..table.open_entries import is_entry_open
from ..table.phrases import Phrases
from ..table.sentence import listed
from .messages import Chosen, Tap
from .offer import Offer
from .selection import Selection, select
from .taps import chosen_after

_SEPARATOR = "; "
_MOST_POSITIONS_SEARCHED = 64  # for the only way to finish an entry


def notation_of(moves: Iterable[Move]) -> str:
    return _SEPARATOR.join(map(str, moves))


def moves_in(notation: str) -> list[Move]:
    """Raises `IllegalMove`."""
    return [Move.parse(text) for text in notation.split(_SEPARATOR.strip())]


def play_whole(game: Game, notation: str, player: int, decision_id: str) -> None:
    """Make a move, or those of one entry. Raises `IllegalMove`, perhaps after some of them are made."""
    first, *others = moves_in(notation)
    game.play(first, player, expect=decision_id)
    for move in others:
        if not is_entry_open(game, player):
            raise IllegalMove("not_now", "only the moves of one entry can be made at once")
        game.play(move, player)


def label_of(offer: Offer, moves: Sequence[Move]) -> Sentence:
    """One move as a player would announce it, or else the dice and all the cells of an entry."""
    entries = [move for move in moves if move.area]
    if len(moves) == 1 or not entries:
        return offer.narrator.move(moves[0], offer.view, offer.player)
    phrases = Phrases(offer.game.ruleset)
    what = phrases.parts(moves[0], ["source" if moves[0].area else "target"], offer.view)
    how = phrases.parts(entries[0], ["number", "option", "using"], offer.view)
    cells = phrases.cells(entries[0].area or "", [entry.cell or "" for entry in entries])
    return listed([listed([what, how], " "), cells], ": ")


class Progress(NamedTuple):
    """The `offer` after the moves that are pencilled in, and the `parts` and the `selection` of the next one."""

    offer: Offer
    parts: Chosen
    selection: Selection

    @property
    def moves(self) -> list[Move]:
        """All that are pencilled in."""
        last = self.selection.move
        return [*self.offer.earlier, last] if last else list(self.offer.earlier)


def progress_of(first: Offer, chosen: Chosen) -> Progress:
    """How far some chosen parts lead. Moves that leave no choice are pencilled in too. Raises `IllegalMove`."""
    offer = _after_all(first, moves_in(chosen["begun"]) if chosen.get("begun") else [])
    parts: Chosen = {part: value for part, value in chosen.items() if part != "begun"}
    selection = select(offer, parts)
    while selection.move and offer.leaves_open(selection.move):
        parts = {}
        if selection.place and not selection.move.area:  # the cell was tapped before its dice
            parts = {"area": selection.place[0], "cell": selection.place[1]}
        offer = offer.after(selection.move)
        selection = select(offer, parts)
    if offer.open_entry and not selection.place and (rest := _only_way_to_finish(offer)):
        offer = _after_all(offer, rest[:-1])
        parts = {"area": rest[-1].area or "", "cell": rest[-1].cell or ""}
        selection = select(offer, parts)
    return Progress(offer, parts, selection)


def _after_all(offer: Offer, moves: Iterable[Move]) -> Offer:
    for move in moves:
        if not offer.leaves_open(move):
            raise IllegalMove("not_now", "that is no part of an entry")
        offer = offer.after(move)
    return offer


def _only_way_to_finish(offer: Offer) -> list[Move]:
    """The rest of an open entry, if it marks the same cells in whichever order. Otherwise nothing."""
    way: list[Move] = []
    seen: set[frozenset[Move]] = set()
    unexplored: list[tuple[Game, list[Move]]] = [(offer.game, [])]
    while unexplored:
        game, made = unexplored.pop()
        if frozenset(made) in seen:
            continue
        seen.add(frozenset(made))
        if PASS in made or len(seen) > _MOST_POSITIONS_SEARCHED or (way and not set(made) <= set(way)):
            return []
        if not is_entry_open(game, offer.player):
            way = way or made
            continue
        for move in game.legal_moves(offer.player):
            after = game.copy(manual_dice=True)
            try:
                after.play(move, offer.player)
            except RulesetError:  # a tap on that cell tells of the fault
                return []
            unexplored.append((after, [*made, move]))
    return way


def chosen_next(tap: Tap, progress: Progress) -> Chosen:
    """What is chosen after a tap, which may be meant for the next move of an entry or for an earlier one."""
    offer = progress.offer
    first = offer.first
    if tap.move is not None:
        *earlier, last = moves_in(tap.move)
        offer = _after_all(first, earlier)
        return _begun(earlier) | chosen_after(Tap(move=str(last)), offer, {})
    if not offer.earlier:
        return chosen_after(tap, offer, progress.parts)
    if tap.area is not None and tap.cell is not None:
        return _after_cell(progress, tap.area, tap.cell)
    is_answer = tap.part in [detail.part for detail in progress.selection.details]
    if is_answer or tap.action in offer.actions_for_entries:
        return _begun(offer.earlier) | chosen_after(tap, offer, progress.parts)
    return chosen_after(tap, first, _means_of(offer.earlier[0]))


def _after_cell(progress: Progress, area: str, cell: str) -> Chosen:
    """A pencilled cell is taken back, with those after it. One that cannot follow may start the entry anew."""
    offer = progress.offer
    moves = progress.moves
    places = [(move.area, move.cell) for move in moves]
    has_several_cells = sum(move.area is not None for move in moves) + len(offer.open_cells) > 1
    if (area, cell) in places and has_several_cells:
        return _begun(moves[: places.index((area, cell))]) or _means_of(moves[0])
    tap = Tap(area=area, cell=cell)
    going_on = _begun(offer.earlier) | chosen_after(tap, offer, progress.parts)
    if cell in offer.choice.cells.get(area, ()):
        return going_on
    anew = chosen_after(tap, offer.first, _means_of(moves[0]))
    try:
        new_moves = progress_of(offer.first, anew).moves
    except IllegalMove:
        return going_on
    has_same_dice = bool(new_moves) and new_moves[0].dice == moves[0].dice
    return anew if has_same_dice else going_on


def _begun(moves: Sequence[Move]) -> Chosen:
    return {"begun": notation_of(moves)} if moves else {}


def _means_of(first_move: Move) -> Chosen:
    """The parts that choose what an entry is made with, and no cell."""
    if first_move.action:
        return {"source": first_move.action, "target": " ".join(first_move.dice)}
    return {"source": first_move.source or ""}
