"""What a move would do, found by making it on a copy that cannot roll."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from ..engine.events import Event
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.view_types import SheetView
from ..language.layout_index import Index, index_of, skipped_cells
from ..language.sentences.english import counted
from .phrases import Phrases, points
from .sentence import Phrase, Sentence, listed, said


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
    player = asked(game, player)
    move = move if isinstance(move, Move) else Move.parse(move)
    after = game.copy(manual_dice=True)
    events = own_events(after.play(move, player))
    gain = after.score(player).total - game.score(player).total
    sheet = after.view()["sheets"][player]
    own = [event for event in events if event.player == player]
    prizes = Phrases(game.ruleset).prizes([event for event in own if event.reason != "skipped"], None)
    marked = sheet["areas"].get(move.area or "", {})
    summary = listed([*_marks(index_of(game.ruleset), own), *prizes, _skipped(game, move, own, marked), points(gain)])
    return Preview(move, player, events, gain, sheet, bool(after.dice_to_roll), summary)


def prospect(phrases: Phrases, previews: Sequence[Preview]) -> Sentence:
    """What one move brings, or else the best that several can."""
    if len(previews) < 2:
        return previews[0].summary if previews else said()
    own = [[event for event in seen.events if event.player == seen.player] for seen in previews]
    prizes = {listed(phrases.prizes(events, None)) for events in own}
    won = [event.name or "" for events in own for event in events if event.kind == "won"]
    gifts = listed((word for word in map(phrases.thing, dict.fromkeys(won)) if word.kind == "gift"), " ")
    wins = prizes.pop() if len(prizes) == 1 else said("can win " * bool(gifts), gifts)
    gains = {seen.points for seen in previews}
    return listed([wins, said("up to " * (len(gains) > 1 and max(gains) != 0), points(max(gains)))])


def asked(game: Game, player: int | None) -> int:
    """The player that `Game.play` takes None for."""
    return next(iter(game.waiting_for), 0) if player is None else player


def own_events(events: Sequence[Event]) -> tuple[Event, ...]:
    """The events of a step until play moves on."""
    return tuple(takewhile(lambda event: event.kind not in ("round", "turn", "served", "over"), events))


def _marks(index: Index, events: Sequence[Event]) -> Iterator[Phrase]:
    """What goes on the sheet, unless it is just a die's one cross."""
    for event in events:
        cells = event.cells or ()
        if event.kind == "marked" and isinstance(event.mark, int):
            yield f"writes {event.mark}"
        elif event.kind == "marked" and len(cells) > 1:
            yield f"{len(cells)} cells"
        elif event.kind == "marked" and event.mark == "circle":
            yield "circles"
        elif event.kind == "marked" and event.name not in (*index.dice, *index.bonuses):  # no die shows that number
            printed = index.cells[event.area or ""][cells[0]]["printed"]
            yield "" if printed is None else f"crosses the {printed}"
        elif event.kind == "closed":
            yield f"closes {index.areas[event.area or '']['title']}"


def _skipped(game: Game, move: Move, events: Sequence[Event], marked: Collection[str]) -> str:
    if not move.area:
        return ""
    area = index_of(game.ruleset).areas[move.area]
    before = set(marked).difference(*(event.cells or () for event in events))
    lost = len(skipped_cells(area, marked) - skipped_cells(area, before))
    return f"skips {counted(lost, 'cell')}" if lost else ""
