"""Plays the examples inside a ruleset, which test its rules and illustrate its rulebook."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..errors import IllegalMove, RulesetError, SetupError
from ..language import limits
from ..language.faults import Path, suggest
from ..language.model import Example, ExampleStep, Shown, shown_faces
from ..language.ruleset import Ruleset, definition_of
from .events import Event
from .game import Game, state_of
from .machine.expressions import term_score
from .machine.state import borrow_machine, select_seat

_POSITION_DEPTH = 4  # down to one area of one sheet
_SLIPS = ("bad_notation", "unknown_name", "no_such_cell", "roll_due")
"""Refusals that come of a slip of the pen. They show no rule, unless an example asks for one by its code."""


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
            path += _path_to_blame(ruleset, model)
        problem = definition.locate(("examples", example, *path), f"example '{example}': {mismatch}", 0)
        raise RulesetError([problem]) from None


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
    _check_subject(ruleset, example)
    try:
        before = _start(ruleset, example, example.position)
    except SetupError as error:
        raise _Mismatch(str(error), "position") from None
    game = before.copy()
    player = 0
    outcomes = []
    for index, step in enumerate(example.steps):
        player = _player_of(step, game, player)
        try:
            outcomes.append(_play_step(game, step, player))
        except _Mismatch as mismatch:
            raise _Mismatch(str(mismatch), "steps", index, *mismatch.path) from None
    _check_score(game, player, example.score, ("score",))
    for other, points in example.scores.items():
        if other >= game.players:
            raise _Mismatch(f"there is no player {other} in this game; they count from 0", "scores", other)
        _check_score(game, other, points, ("scores", other))
    return Scene(example, before, tuple(outcomes), game, player)


def _check_subject(ruleset: Ruleset, example: Example) -> None:
    definition = definition_of(ruleset)
    steps = [placed.name for placed in definition.steps]
    subjects = [*definition.rules.areas, *definition.rules.actions, *steps]
    if example.about not in subjects:
        hint = suggest(example.about, subjects)
        raise _Mismatch(f"there is no area, action or step named '{example.about}'{hint}", "about")


def _player_of(step: ExampleStep, game: Game, last_player: int) -> int:
    """Who makes a move: the player that it names, or else the first who is waited for. A roll changes nothing."""
    if step.roll is not None:
        return last_player
    if step.player is not None:
        return step.player
    return game.waiting_for[0] if game.waiting_for else last_player


def _check_score(game: Game, player: int, expected_points: Mapping[str, int], path: Path) -> None:
    score = game.score(player)
    points = score.areas | score.extras | {"total": score.total}
    for name, expected in expected_points.items():
        if name not in points:
            raise _Mismatch(f"nothing named '{name}' scores points{suggest(name, points)}", *path, name)
        if points[name] == expected:
            continue
        if name == "total":
            message = f"the total is {points[name]}, not {expected}"
            parts = score.areas | score.extras
        else:
            message = f"{name} scores {points[name]}, not {expected}"
            parts = _term_points(game, player, name)
        if parts:
            listing = ", ".join(f"{part}: {worth}" for part, worth in parts.items())
            message += f" ({listing})"
        if game.is_over:
            message += "; the game has ended, and no step follows an end"
        raise _Mismatch(message, *path, name)


def _term_points(game: Game, player: int, name: str) -> dict[str, int]:
    """The points of each score term of an area. An extra has none."""
    machine = borrow_machine(state_of(game))
    select_seat(machine, player)
    for area in machine.program.areas:
        if area.name == name:
            return {term.name: term_score(machine, term) for term in area.terms}
    return {}


def _start(ruleset: Ruleset, example: Example, position: dict[str, Any]) -> Game:
    """The game at a position. Dice that it leaves out show their lowest face.

    They stay unrolled if the example starts with a roll, or if players choose which dice to roll.
    """
    definition = definition_of(ruleset)
    rules = definition.rules
    dice = position.get("dice")
    are_chosen = any(placed.step.ask and placed.step.roll and not placed.step.keep for placed in definition.steps)
    starts_with_roll = bool(example.steps) and example.steps[0].roll is not None
    if are_chosen or starts_with_roll:
        return Game.from_position(ruleset, position, manual_dice=True)
    lowest = {name: _first_face(shown_faces(rules, die)) for name, die in rules.dice.items()}
    if isinstance(dice, Mapping):
        named = {str(name).strip().lower() for name in dice}
        others = {name: face for name, face in lowest.items() if name not in named}
        return Game.from_position(ruleset, position | {"dice": {**dice, **others}}, manual_dice=True)
    try:
        return Game.from_position(ruleset, position, manual_dice=True)  # before a roll, where the position allows that
    except SetupError:
        if dice is not None:
            raise
        return Game.from_position(ruleset, position | {"dice": lowest}, manual_dice=True)


def _first_face(faces: Sequence[Shown]) -> Shown:
    """The lowest number among some faces, or else the first of them."""
    return min((face for face in faces if isinstance(face, int)), default=faces[0])


def _path_to_blame(ruleset: Ruleset, example: Example) -> Path:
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
        path = (*path, key)
        part = part[key]
    return path


def _without(data: Any, path: Path) -> Any:
    """A copy of some data without the part at a path. In a list it becomes None, so the others keep their places."""
    key, *rest = path
    data = data.copy()
    if rest:
        data[key] = _without(data[key], tuple(rest))
    elif isinstance(data, list):
        data[int(key)] = None
    else:
        del data[key]
    return data


def _play_step(game: Game, step: ExampleStep, player: int) -> Outcome:
    if step.refused is not None:
        return Outcome(step, player, (), _expect_refusal(game, step.refused, step.by, player), game.copy())
    events = _play_move(game, step.play or "", player) if step.roll is None else _roll(game, step.roll)
    if step.wins is not None:
        _check_wins(events, step.wins)
    return Outcome(step, player, events, None, game.copy())


def _check_wins(events: Sequence[Event], expected: Sequence[str]) -> None:
    """What a step gives several `times` may be listed that often, or else once."""
    once: Counter[str] = Counter()
    each_time: Counter[str] = Counter()
    for event in events:
        if event.kind == "won" and event.cause != "round":
            once[str(event.name)] += 1
            each_time[str(event.name)] += event.number or 1
    if Counter(expected) not in (once, each_time):
        won = each_time if each_time.total() <= limits.GIFTS else once
        raise _Mismatch(f"the move wins {_joined(won.elements())}, but should win {_joined(expected)}", "wins")


def _play_move(game: Game, move: str, player: int) -> tuple[Event, ...]:
    try:
        return tuple(game.play(move, player))
    except IllegalMove as error:
        raise _Mismatch(f"'{move}' is refused: {error}", "play") from None


def _roll(game: Game, faces: dict[str, Shown]) -> tuple[Event, ...]:
    """Dice that the example leaves out fall on their lowest face."""
    others = {name: _first_face(possible) for name, possible in game.faces_to_roll.items() if name not in faces}
    try:
        return tuple(game.roll(others | faces))
    except IllegalMove as error:
        raise _Mismatch(f"this roll is refused: {error}", "roll") from None


def _expect_refusal(game: Game, move: str, by: str | None, player: int) -> IllegalMove:
    """The refusal of a move. `by` names the rule or the code that has to refuse it."""
    try:
        game.copy().play(move, player)
    except IllegalMove as error:
        is_unmeant_slip = error.code in _SLIPS and by != error.code
        if is_unmeant_slip or error.code == "no_such_player":
            raise _Mismatch(f"'{move}' tests no rule: {error}", "refused") from None
        if by not in (None, error.rule, error.code):
            raise _Mismatch(f"'{move}' is refused by {error.rule or error.code}, not by {by}: {error}", "by") from None
        return error
    phase = game.view()["phase"]
    raise _Mismatch(f"'{move}' should be refused, but the rules allow it in the phase '{phase}'", "refused")


def _joined(names: Iterable[str]) -> str:
    return " and ".join(names) or "nothing"
