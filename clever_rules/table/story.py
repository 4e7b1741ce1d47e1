"""Tells a game step by step."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..engine.events import Event, Step
from ..engine.game import Game
from ..engine.moves import Move
from .open_entries import before_entry, is_entry_open
from .pad import without_corrections
from .phrases import Phrases
from .previews import immediate_events
from .questions import roll_title
from .sentence import Sentence, said


@dataclass(frozen=True, slots=True)
class Told:
    """A step, in the `round` in which it was taken, with all its events, and its mover's `total` after it.

    An entry that takes several moves is told with the last of them. The others have no `sentences`.
    """

    step: Step
    round: int
    events: tuple[Event, ...]
    total: int | None
    sentences: tuple[Sentence, ...]


class Story:
    """A game's history in sentences. `told` has an item for each step, and `start` is the view before the first.

    `skip` leaves out that many steps at the beginning, which saves time where they have been told before.
    """

    _skip = 0  # a pickle of release 1.1 has none

    def __init__(self, game: Game, names: Sequence[str] = (), *, skip: int = 0) -> None:
        self._skip = skip
        self._phrases = Phrases(game.ruleset, names)
        self._again = without_corrections(game)  # the game played again, as far as it is told
        history = game.history[skip:]
        for _ in history:
            self._again.undo()
        self.start = self._again.view()
        self.told: list[Told] = []
        self._tell(history)

    def follow(self, game: Game) -> None:
        """Catch up with the game, which may have gone on or back."""
        history = game.history[self._skip :]
        still_true = self._steps_shared_with(history)
        while len(self.told) > still_true:
            self.told.pop()
            self._again.undo()
        self._tell(history[still_true:])

    def _tell(self, steps: Sequence[Step]) -> None:
        for step in steps:
            if step.move is None or step.player is None:
                self.told.append(self._tell_roll(step))
            else:
                self.told.append(self._tell_move(step, step.move, step.player))

    def _steps_shared_with(self, history: Sequence[Step]) -> int:
        """How many of the first steps of a history are told already."""
        shared = 0
        for told, step in zip(self.told, history, strict=False):
            if told.step != step:
                break
            shared += 1
        return shared

    def _tell_roll(self, step: Step) -> Told:
        game = self._again
        view = game.view()
        roll = step.roll or ()
        events = tuple(game.roll(roll))
        rolled = said(f"{roll_title(game.ruleset, view)}: ", self._phrases.roll(roll), tone="aside")
        return Told(step, view["round"], events, None, (rolled, *self._news(events)))

    def _tell_move(self, step: Step, move: Move, player: int) -> Told:
        game = self._again
        view = game.view()
        before = game.copy()
        events = tuple(game.play(move, player))
        total = game.score(player).total
        if is_entry_open(game, player):
            return Told(step, view["round"], events, total, ())

        if "open_entry" in view["sheets"][player]:
            before = before_entry(before, player)
        total_before = before.score(player).total
        immediate = immediate_events(events)
        later = events[len(immediate) :]
        movers = [event for event in immediate if event.player == player and event.kind != "closed"]
        others = [event for event in immediate if event not in movers]
        made = self._phrases.move_made(move, player, movers, view, total - total_before)
        return Told(step, view["round"], events, total, (made, *self._news([*others, *later])))

    def _news(self, events: Sequence[Event]) -> list[Sentence]:
        """The events that get a sentence of their own. None comes twice, as an area may close for all at once."""
        sentences = (self._phrases.event(event) for event in events if self._is_news(event))
        return list(dict.fromkeys(sentences))

    def _is_news(self, event: Event) -> bool:
        match event.kind:
            case "lost" | "round" | "closed":
                return True
            case "won":
                return event.cause != "round"  # the round's heading tells that
            case "moved":
                return event.place == "out"
            case "over":
                return bool(event.name)
            case "turn":
                return self._again.players > 1
        return False
