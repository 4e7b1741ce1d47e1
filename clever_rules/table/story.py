"""Tells a game step by step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..engine.events import Event, Step
from ..engine.game import Game
from .phrases import Phrases
from .previews import own_events
from .questions import roll_title
from .sentence import Sentence, said


@dataclass(frozen=True, slots=True)
class Told:
    """A step, in the `round` in which it was taken, with all its events, and its mover's `total` after it."""

    step: Step
    round: int
    events: tuple[Event, ...]
    total: int | None
    sentences: tuple[Sentence, ...]


class Story:
    """A game's history in sentences. `told` has an item for each step, and `start` is the view before the first."""

    def __init__(self, game: Game, names: Sequence[str] = ()) -> None:
        self._phrases = Phrases(game.ruleset, names)
        self._again = game.copy(manual_dice=True)
        for _ in game.history:
            self._again.undo()
        self.start = self._again.view()
        self.told: list[Told] = []
        self.follow(game)

    def follow(self, game: Game) -> None:
        """Catch up with the game, which may have gone on or back."""
        history = game.history
        pairs = enumerate(zip(self.told, history, strict=False))
        same = next((index for index, (told, step) in pairs if told.step != step), len(history))
        while len(self.told) > same:
            self.told.pop()
            self._again.undo()
        self.told += map(self._tell, history[len(self.told) :])

    def _tell(self, step: Step) -> Told:
        game, player = self._again, step.player
        view = game.view()
        if step.move is None or player is None:
            events = tuple(game.roll(step.roll or ()))
            title = roll_title(game.ruleset, view)
            rolled = said(f"{title}: ", self._phrases.roll(step.roll or ()), tone="aside")
            return Told(step, view["round"], events, None, (rolled, *self._sequel(events)))
        before = game.score(player).total
        events, total = tuple(game.play(step.move, player)), game.score(player).total
        first = own_events(events)
        own = [event for event in first if event.player == player and event.kind != "closed"]
        rest = [*(event for event in first if event not in own), *events[len(first) :]]
        deed = self._phrases.deed(step.move, player, own, view, total - before)
        return Told(step, view["round"], events, total, (deed, *self._sequel(rest)))

    def _sequel(self, events: Sequence[Event]) -> Iterator[Sentence]:
        sentences = []
        for event in events:
            is_prize = event.kind == "lost" or (event.kind == "won" and event.cause != "round")
            is_news = event.kind in ("round", "closed") or event.place == "out" or (event.kind == "over" and event.name)
            if is_prize or is_news or (event.kind == "turn" and self._again.players > 1):
                sentences.append(self._phrases.event(event))
        return iter(dict.fromkeys(sentences))  # an area may close for all players at once
