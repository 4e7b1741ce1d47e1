"""Tells a game step by step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ...engine.events import Event, Step
from ...engine.game import Game
from ...engine.moves import Move
from ...language.sentences.english import counted
from ...render.text.look import Data, Look, look_of
from ...render.text.spans import Line, Span, bold, dim, joined

_LOSSES = {"row_full": " (its row is full)", "no_entry": " (it fits nowhere)"}


class Outcome(NamedTuple):
    """What a move does: its own events, those that `follow` once the turn has moved on, and the points gained."""

    events: list[Event]
    follow: list[Event]
    gain: int


def outcome_of(game: Game, move: Move, player: int) -> Outcome:
    """Play a move."""
    before = game.score(player).total
    events = list(game.play(move, player))
    own = list(takewhile(lambda event: event.kind not in ("round", "turn", "served", "over"), events))
    return Outcome(own, events[len(own) :], game.score(player).total - before)


def prizes(look: Look, events: Sequence[Event], *, brief: bool = False) -> list[Line]:
    """What some events win and lose, as phrases. `brief` ones have icons without titles."""
    phrases = []
    won = [str(event.name) for event in events if event.kind == "won"]
    if gifts := [name for name in won if name in look.gifts]:
        phrases.append([Span("wins "), *(look.icons(gifts) if brief else gift_list(look, gifts))])
    if dice := [[look.die(name)] for name in won if name not in look.gifts]:
        named = [Span(counted(len(dice), "die"))] if brief or len(dice) > 2 else joined(dice, " ")
        phrases.append([Span("may also enter "), *named])
    for event in events:
        if event.kind == "lost" and event.reason != "skipped":
            verb, name = Span("misses " if event.reason == "forfeited" else "loses "), str(event.name)
            told = [*look.gift(name), Span(_LOSSES.get(str(event.reason), ""))]
            phrases.append([verb, *(look.gift(name)[:1] if brief else told)])
    return phrases


def gift_list(look: Look, names: Sequence[str]) -> Line:
    counts = Counter(names)
    return joined(([*look.gift(name), Span(f" ×{count}" * (count > 1))] for name, count in counts.items()), " and ")


def points(gain: int) -> Line:
    return [bold(f"{gain:+}"), Span(" pt" if abs(gain) == 1 else " pts")]


class Told(NamedTuple):
    """A step, in the `round` in which it was taken, with all its events, and its mover's total after it."""

    step: Step
    round: int
    events: list[Event]
    total: int | None
    lines: list[Line]

    @property
    def news(self) -> list[Line]:
        """Its lines without the asides on rolls and turns, which a player sees on the table."""
        return [line for line in self.lines if line[0].weight != "dim"]


class Story:
    """Plays a game again from its `start` to tell it. `names` are the players'."""

    def __init__(self, game: Game, names: Sequence[str]) -> None:
        self.look, self.names = look_of(game.ruleset), names
        self.told: list[Told] = []
        self._again = game.copy(manual_dice=True)
        for _ in game.history:
            self._again.undo()
        self.start = self._again.view()
        self.follow(game)

    def follow(self, game: Game) -> None:
        """Catch up with the game, which may have gone on or back."""
        history = game.history
        while tuple(told.step for told in self.told) != history[: len(self.told)]:
            self.told.pop()
            self._again.undo()
        self.told += map(self._tell, history[len(self.told) :])

    def round_line(self, number: int) -> Line:
        given = gift_list(self.look, self.look.layout["rounds"][number - 1]["gives"])
        return [bold(f"Round {number}"), Span(" brings " if given else " begins"), *given]

    def _tell(self, step: Step) -> Told:
        view = self._again.view()
        if step.move is None or step.player is None:
            events = list(self._again.roll(step.roll or ()))
            dice = joined(([self.look.die(die, face)] for die, face in step.roll or ()), " ")
            title = "Passive roll" if view["phase"] == "passive" else f"Roll {view['roll']}"
            return Told(step, view["round"], events, None, [[dim(f"{title}: "), *dice]])
        outcome = outcome_of(self._again, step.move, step.player)
        own = [event for event in outcome.events if event.player == step.player]
        phrases = [self._deed(step.move, own, view, step.player), *prizes(self.look, own)]
        if outcome.gain:
            phrases.append(points(outcome.gain))
        lines = [[*self._who(step.player), *joined(phrases, ", ")], *self._sequel(outcome.follow)]
        total = self._again.score(step.player).total
        return Told(step, view["round"], outcome.events + outcome.follow, total, lines)

    def _who(self, player: int) -> Line:
        return [Span(f"{self.names[player]}: ")] if len(self.names) > 1 else []

    def _deed(self, move: Move, events: list[Event], view: Data, player: int) -> Line:
        source = self.look.source(move.source, view) if move.source else []
        if move.action:
            return [Span("spends "), *self.look.gift(move.action), *([Span(" on "), *source] if source else [])]
        if move.kind == "skip":
            return [Span("skips "), *source]
        if move.kind == "pass":
            task = view["sheets"][player]["task"]
            return [Span({"extra_die": "takes no extra die", "return_die": "returns no die"}.get(task, "takes no die"))]
        marked = next(event for event in events if event.kind == "marked")
        verb = {"cross": "crosses", "circle": "circles"}.get(str(marked.mark), f"writes {marked.mark} in")
        number = "" if move.number is None else f" as {move.number}"
        line = [*source, Span(f"{number} {verb} "), self.look.area(str(move.area))]
        line.append(Span(f" {' '.join(marked.cells or ())}"))
        return [*line, Span(" using "), *gift_list(self.look, move.using)] if move.using else line

    def _sequel(self, events: list[Event]) -> Iterator[Line]:
        for event in events:
            if event.kind == "round":
                yield self.round_line(event.number or 0)
            elif event.kind == "turn" and len(self.names) > 1:
                yield [dim(f"Active player: {self.names[event.player or 0]}")]
            elif event.kind == "lost" or (event.kind == "won" and event.cause != "round"):
                yield [*self._who(event.player or 0), *prizes(self.look, [event])[0]]
