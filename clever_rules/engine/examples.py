"""Plays the examples inside a ruleset, which test its rules and illustrate its rulebook."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ..errors import IllegalMove, RulesetError, SetupError
from ..language import limits
from ..language.faults import Path, suggest
from ..language.model import Example, ExampleStep, faces_of
from ..language.ruleset import Ruleset, definition_of
from .events import Event
from .game import Game, state_of
from .machine.expressions import term_score
from .machine.state import borrow, sit

_POSITION_DEPTH = 4  # down to one area of one sheet


class Outcome(NamedTuple):
    """What came of one step: its `events`, or else its `refusal`. `game` is the position after it."""

    step: ExampleStep
    player: int
    events: tuple[Event, ...]
    refusal: IllegalMove | None
    game: Game


class Scene(NamedTuple):
    """An example as played. `player` is the last one to move, whose score the example states."""

    example: Example
    before: Game
    outcomes: tuple[Outcome, ...]
    after: Game
    player: int


class _Mismatch(Exception):
    """A part of an example that does not hold, by its path inside the example."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


def play_example(ruleset: Ruleset, example: str) -> Scene:
    """Play the example of that name. Raises `RulesetError`, located at the first part that does not hold."""
    definition = definition_of(ruleset)
    model = definition.rules.examples[example]
    try:
        return _play(ruleset, model)
    except _Mismatch as mismatch:
        path = mismatch.path
        if path == ("position",):
            path += _culprit(ruleset, model)
        raise RulesetError(
            [definition.locate(("examples", example, *path), f"example '{example}': {mismatch}", 0)]
        ) from None


def applicable_examples(ruleset: Ruleset) -> Iterator[str]:
    """The names of a ruleset's own examples, and of the inherited ones that its changes have not overturned."""
    definition = definition_of(ruleset)
    inherited = definition.parent.rules.examples if definition.parent else {}
    for name, example in definition.rules.examples.items():
        if example != inherited.get(name) or not _is_overturned(ruleset, example):
            yield name


def _is_overturned(ruleset: Ruleset, example: Example) -> bool:
    try:
        _play(ruleset, example)
    except _Mismatch:
        return True
    except RulesetError:
        pass  # a fault of the rules themselves, which whoever plays the example should hear of
    return False


def _play(ruleset: Ruleset, example: Example) -> Scene:
    definition = definition_of(ruleset)
    subjects = [*definition.rules.areas, *definition.rules.actions, *(placed.name for placed in definition.steps)]
    if example.about not in subjects:
        raise _Mismatch(
            f"there is no area, action or step named '{example.about}'{suggest(example.about, subjects)}", "about"
        )
    try:
        before = _start(ruleset, example, example.position)
    except SetupError as error:
        raise _Mismatch(str(error), "position") from None
    game, player, outcomes = before.copy(), 0, []
    for index, step in enumerate(example.steps):
        if step.roll is None:
            player = step.player if step.player is not None else (game.waiting_for or (player,))[0]
        try:
            outcomes.append(_step(game, step, player))
        except _Mismatch as mismatch:
            raise _Mismatch(str(mismatch), "steps", index, *mismatch.path) from None
    score = game.score(player)
    points = score.areas | score.extras | {"total": score.total}
    for name, expected in example.score.items():
        if name not in points:
            raise _Mismatch(f"nothing named '{name}' scores points{suggest(name, points)}", "score", name)
        if points[name] != expected:
            found = f"the total is {points[name]}" if name == "total" else f"{name} scores {points[name]}"
            parts = score.areas | score.extras if name == "total" else _term_points(game, player, name)
            sources = ", ".join(f"{part}: {worth}" for part, worth in parts.items())
            raise _Mismatch(f"{found}, not {expected}" + f" ({sources})" * bool(parts), "score", name)
    return Scene(example, before, tuple(outcomes), game, player)


def _term_points(game: Game, player: int, name: str) -> dict[str, int]:
    """The points of each score term of an area."""
    m = borrow(state_of(game))
    sit(m, player)
    return {term.name: term_score(m, term) for area in m.program.areas if area.name == name for term in area.terms}


def _start(ruleset: Ruleset, example: Example, position: dict[str, Any]) -> Game:
    """Dice that the position leaves out show their lowest face, unless players choose which dice to roll."""
    dice, definition = position.get("dice"), definition_of(ruleset)
    are_chosen = any(placed.step.ask and placed.step.roll for placed in definition.steps)
    if isinstance(dice, Mapping) and not (are_chosen or (example.steps and example.steps[0].roll is not None)):
        named, rules = {str(name).strip().lower() for name in dice}, definition.rules
        others = {name: min(faces_of(rules, die)) for name, die in rules.dice.items() if name not in named}
        position = position | {"dice": {**dice, **others}}
    return Game.from_position(ruleset, position, manual_dice=True)


def _culprit(ruleset: Ruleset, example: Example) -> Path:
    """The innermost part of a refused position without which it would fit."""

    def fits_without(path: Path) -> bool:
        try:
            _start(ruleset, example, _without(example.position, path))
        except (SetupError, RulesetError):
            return False
        return True

    path: Path = ()
    part: Any = example.position
    while len(path) < _POSITION_DEPTH and isinstance(part, dict | list) and len(part) <= limits.AREAS:
        keys = list(part) if isinstance(part, dict) else range(len(part))
        key = next((key for key in reversed(keys) if fits_without((*path, key))), None)
        if key is None:
            break
        path, part = (*path, key), part[key]
    return path


def _without(part: Any, path: Path) -> Any:
    key, rest = path[0], path[1:]
    part = part.copy()
    if rest or isinstance(part, list):
        part[key] = _without(part[key], rest) if rest else None
    else:
        del part[key]
    return part


def _step(game: Game, step: ExampleStep, player: int) -> Outcome:
    if step.refused is not None:
        return Outcome(step, player, (), _refusal(game, step.refused, step.by, player), game.copy())
    try:
        if step.roll is None:
            events = tuple(game.play(step.play or "", player))
        else:
            others = {name: min(faces) for name, faces in game.faces_to_roll.items() if name not in step.roll}
            events = tuple(game.roll(others | step.roll))
    except IllegalMove as error:
        what, field = (f"'{step.play}'", "play") if step.roll is None else ("this roll", "roll")
        raise _Mismatch(f"{what} is refused: {error}", field) from None
    won = [str(event.name) for event in events if event.kind == "won" and event.cause != "round"]
    if step.wins is not None and Counter(won) != Counter(step.wins):
        raise _Mismatch(f"the move wins {_listed(won)}, but should win {_listed(step.wins)}", "wins")
    return Outcome(step, player, events, None, game.copy())


def _refusal(game: Game, move: str, by: str | None, player: int) -> IllegalMove:
    try:
        game.copy().play(move, player)
    except IllegalMove as error:
        # A slip of the pen is refused too, but it shows no rule.
        is_slip = error.code in ("bad_notation", "unknown_name", "no_such_cell", "no_such_player", "roll_due")
        if error.code == "no_such_player" or (is_slip and by != error.code):
            raise _Mismatch(f"'{move}' tests no rule: {error}", "refused") from None
        if by not in (None, error.rule, error.code):
            raise _Mismatch(f"'{move}' is refused by {error.rule or error.code}, not by {by}: {error}", "by") from None
        return error
    raise _Mismatch(f"'{move}' should be refused, but the rules allow it", "refused")


def _listed(names: Iterable[str]) -> str:
    return " and ".join(names) or "nothing"
