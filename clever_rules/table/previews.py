"""What a move would do, found by making it on a copy of the game that cannot roll."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from ..engine.events import Event
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.view_types import SheetView
from ..layout.index import Index, index_of, skipped_cells
from ..wording.english import counted
from .phrases import Phrases, points
from .sentence import Sentence, listed, said

_EVENTS_THAT_MOVE_PLAY_ON = ("round", "turn", "served", "over")


@dataclass(frozen=True, slots=True)
class Preview:
    """What a move does: its `events` until play moves on, the `points` gained, and the player's `sheet` after it.

    `is_final` says that dice are rolled next. `summary` is a phrase such as "writes 5, wins reroll, +5 pts".
    """

    move: Move
    player: int
    events: tuple[Event, ...]
    points: int
    sheet: SheetView
    is_final: bool
    summary: Sentence


def preview(game: Game, move: Move | str, player: int | None = None) -> Preview:
    """What a move would write, win and score. It tells nothing of dice to come. Raises `IllegalMove`."""
    player = player_or_default(game, player)
    if not isinstance(move, Move):
        move = Move.parse(move)
    return preview_of_all(game, [move], player)


def preview_of_all(game: Game, moves: Sequence[Move], player: int) -> Preview:
    """The same for the moves of one entry. Its `move` is the last of them."""
    move = moves[-1]
    after = game.copy(manual_dice=True)
    events = immediate_events([event for each in moves for event in after.play(each, player)])
    gain = after.score(player).total - game.score(player).total
    sheet = after.view()["sheets"][player]
    summary = _summary(game, move, _events_of(player, events), sheet, gain)
    return Preview(move, player, events, gain, sheet, is_final=bool(after.dice_to_roll), summary=summary)


def brief_summary(game: Game, previewed: Preview) -> Sentence:
    """The summary of a preview without "writes 5", where "+5 pts" says as much."""
    events = _events_of(previewed.player, previewed.events)
    summary = _summary(game, previewed.move, events, previewed.sheet, previewed.points, is_brief=True)
    return summary or previewed.summary


def gains_and_skips(game: Game, previewed: Preview) -> tuple[Sentence, str]:
    """The summary of a preview in two parts, of which the second is as in "skips 3 cells", or empty."""
    events = _events_of(previewed.player, previewed.events)
    gains = _summary(game, previewed.move, events, previewed.sheet, previewed.points, tells_skips=False)
    return gains, _skipping(index_of(game.ruleset), previewed.move, events, previewed.sheet)


def combined_summary(phrases: Phrases, previews: Sequence[Preview]) -> Sentence:
    """One summary for any number of moves: what they all bring, or else the best that they can."""
    if not previews:
        return said()
    if len(previews) == 1:
        return previews[0].summary
    return listed([_possible_prizes(phrases, previews), _possible_points(previews)])


def player_or_default(game: Game, player: int | None) -> int:
    """The given player, or for None the one that `Game.play` would move for."""
    if player is not None:
        game.legal_moves(player)  # checks the player
        return operator.index(player)
    return game.waiting_for[0] if game.waiting_for else 0


def immediate_events(events: Sequence[Event]) -> tuple[Event, ...]:
    """The events that a move itself causes, up to where play moves on."""
    return tuple(takewhile(lambda event: event.kind not in _EVENTS_THAT_MOVE_PLAY_ON, events))


def _events_of(player: int, events: Sequence[Event]) -> list[Event]:
    return [event for event in events if event.player == player]


def _summary(
    game: Game,
    move: Move,
    events: Sequence[Event],
    sheet_after: SheetView,
    gain: int,
    *,
    is_brief: bool = False,
    tells_skips: bool = True,
) -> Sentence:
    """What a move marks, wins, skips and scores, from the events of its player."""
    index = index_of(game.ruleset)
    changes = [event for event in events if event.kind in ("marked", "closed")]
    if is_brief and changes and changes[0].mark == gain:
        del changes[0]
    marks = _sheet_changes(index, changes)
    # That `skip` loses its bonus goes without saying.
    phrases = Phrases(game.ruleset)
    prizes = phrases.prizes([event for event in events if event.reason != "skipped"], None)
    skipping = _skipping(index, move, events, sheet_after) if tells_skips else ""
    return listed([*marks, phrases.spent_besides(move, events), *prizes, skipping, points(gain)])


def _sheet_changes(index: Index, events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        if event.kind == "marked":
            yield _mark_phrase(index, event)
        elif event.kind == "closed":
            yield f"closes {index.areas[event.area or '']['title']}"


def _mark_phrase(index: Index, event: Event) -> str:
    """What goes on the sheet. It is empty for the single cross of a die or a bonus, which needs no words."""
    cells = event.cells or ()
    if isinstance(event.mark, int):
        return f"writes {event.mark}"
    if len(cells) > 1:
        return f"{len(cells)} cells"
    printed = index.cells[event.area or ""][cells[0]]["printed"]
    if event.mark == "circle":
        return "circles the cell" if printed is None else f"circles the {printed}"
    if event.name in index.dice or event.name in index.bonuses:
        return ""
    # No die shows the number that a sum crosses, so it is worth saying.
    return "" if printed is None else f"crosses the {printed}"


def _skipping(index: Index, move: Move, events: Sequence[Event], sheet_after: SheetView) -> str:
    skipped = _count_skipped_cells(index, move, events, sheet_after)
    return f"skips {counted(skipped, 'cell')}" if skipped else ""


def _count_skipped_cells(index: Index, move: Move, events: Sequence[Event], sheet_after: SheetView) -> int:
    """How many empty cells an entry jumps over, and so loses."""
    if not move.area:
        return 0
    area = index.areas[move.area]
    marked_after = set(sheet_after["areas"].get(move.area, {}))
    marked_before = set(marked_after)
    for event in events:
        marked_before.difference_update(event.cells or ())
    return len(skipped_cells(area, marked_after) - skipped_cells(area, marked_before))


def _possible_prizes(phrases: Phrases, previews: Sequence[Preview]) -> Sentence:
    """What all the moves win alike, or else each action and bonus that one of them can win."""
    different_prizes = set()
    names_won: list[str] = []
    for previewed in previews:
        events = _events_of(previewed.player, previewed.events)
        different_prizes.add(listed(phrases.prizes(events, None)))
        names_won += [event.name or "" for event in events if event.kind == "won"]
    if len(different_prizes) == 1:
        return different_prizes.pop()
    words = [phrases.thing(name) for name in dict.fromkeys(names_won)]
    gifts = [word for word in words if word.kind == "gift"]
    return said("can win ", listed(gifts, " ")) if gifts else said()


def _possible_points(previews: Sequence[Preview]) -> Sentence:
    gains = {previewed.points for previewed in previews}
    best = max(gains)
    if len(gains) > 1 and best != 0:
        return said("up to ", points(best))
    return points(best)
