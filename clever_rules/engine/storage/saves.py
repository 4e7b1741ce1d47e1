"""Saved games. A save holds the ruleset and every step, and is opened by playing them again."""

import json
import re
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from ...errors import CleverError, IllegalMove, SaveError
from ...language import limits
from ...language.faults import Fault
from ...language.loading import ruleset_from_text
from ...language.ruleset import Ruleset, text_of
from .. import fields, history
from ..compiler.compile import program_of
from ..events import Step
from ..luck import SEED_BITS
from ..machine.state import State
from ..moves import Move
from ..refusals.given import checked_roll, option_for
from ..stepping import after_move, after_roll, opening
from .json_text import LARGEST as LARGEST
from .json_text import MOST_STEPS, check_can_be_opened, check_format, parse
from .positions import read_position
from .views import view_of

FORMAT = 1
_MOST_PAIRS = 100  # in one roll
_HIGHEST_SEED = 2**SEED_BITS - 1
_CHECKSUM_DIGITS = 16
_KEYS = ("format", "players", "manual_dice", "seed", "position", "steps", "ruleset", "checksum", "bots")
_QUOTED_NUMBER = re.compile(r'"(0|-?[1-9][0-9]{0,9})"(?!:)')  # a value, and not a key


class Save(NamedTuple):
    ruleset: Ruleset
    state: State
    seed: int | None
    manual_dice: bool


def write(save: Save) -> str:
    """A save as JSON, with one step on each line. Raises `SaveError` for one that could not be opened again."""
    content = _content(save.ruleset, save.state)
    head = {"format": FORMAT, "manual_dice": save.manual_dice, "checksum": _checksum(content)}
    if save.seed is not None:
        head["seed"] = str(save.seed)  # as text, since many JSON tools round long numbers
    steps = [f"  {json.dumps(step)}" for step in content.pop("steps")]
    lines = [f" {json.dumps(key)}: {json.dumps(value)}," for key, value in (head | content).items()]
    text = "\n".join(["{", *lines, ' "steps": [', ",\n".join(steps), " ]", "}", ""])
    check_can_be_opened(text, len(steps))
    return text


def with_bots(text: str, bots: Sequence[str]) -> str:
    """A save that also names the bots in its last seats. They are no part of the game, nor of its checksum."""
    return text.replace("{\n", f'{{\n "bots": {json.dumps(list(bots))},\n', 1) if bots else text


def bots_of(text: str | bytes) -> tuple[str, ...]:
    """The bots that a save names. It has to be one that `read` accepts."""
    return _checked_bots(_checked_keys(parse(text)))


def _checked_bots(data: dict[str, Any]) -> tuple[str, ...]:
    players = fields.number(data["players"], "players", 1, limits.PLAYERS)
    bots = fields.items(data.get("bots", []), "bots", players)
    if not all(isinstance(bot, str) and bot for bot in bots):
        raise Fault("'bots' must list the names of bots")
    return tuple(bots)


def _content(ruleset: Ruleset, state: State) -> dict[str, Any]:
    """What the checksum covers. The ruleset is text and rolls are lists, since order matters and tools reorder keys."""
    content: dict[str, Any] = {"players": state.players, "ruleset": text_of(ruleset)}
    start = view_of(history.states_up_to(state)[0])
    if start != view_of(opening(state.program, state.players)):
        content["position"] = start
    content["steps"] = [_step_as_data(step) for step in history.steps(state)]
    return content


def _step_as_data(step: Step) -> dict[str, Any]:
    if step.roll:
        return {"roll": step.roll}
    return {"player": step.player, "move": str(step.move)}


def _checksum(content: dict[str, Any]) -> str:
    if "position" in content:  # its numbers may have been put in quotes, which changes nothing
        unquoted = _QUOTED_NUMBER.sub(r"\1", json.dumps(content["position"]))
        content = content | {"position": json.loads(unquoted)}
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:_CHECKSUM_DIGITS]


def read(text: str | bytes) -> Save:
    """Open a save, checking each of its steps. Raises `SaveError`."""
    try:
        return _read_save(_checked_keys(parse(text)))
    except Fault as fault:
        raise SaveError(f"this save cannot be opened: {fault.message}") from None


def _checked_keys(parsed: object) -> dict[str, Any]:
    if not isinstance(parsed, dict) or "format" not in parsed:
        raise Fault("it is not a saved game, since it has no format version")
    if "pad" in parsed:
        raise Fault("it is a score pad; open it with `clever-rules play --resume`, or with Pad.from_json")
    check_format(parsed["format"], FORMAT)
    data = fields.mapping(parsed, "a key of the save", _KEYS)
    for key in ("players", "ruleset", "steps"):
        if key not in data:
            raise Fault(f"it has no '{key}'")
    return data


def _read_save(data: dict[str, Any]) -> Save:
    manual_dice = data.get("manual_dice", False)
    if not isinstance(data["ruleset"], str) or not isinstance(manual_dice, bool):
        raise Fault("'ruleset' must be text, and 'manual_dice' true or false")
    seed = None
    if data.get("seed") is not None:
        seed = fields.number(data["seed"], "seed", -_HIGHEST_SEED, _HIGHEST_SEED)
    try:
        ruleset = ruleset_from_text(data["ruleset"])
        state = _replay(ruleset, data)
    except CleverError as error:
        raise SaveError(f"this save cannot be opened: {error}") from error
    # Another release may write these two otherwise, so the checksum is taken of them as they are given.
    as_given = {key: data[key] for key in ("ruleset", "position") if key in data}
    if data.get("checksum") not in (None, _checksum(_content(ruleset, state) | as_given)):
        raise Fault("it was edited after it was written; if you meant that, remove its 'checksum' line")
    _checked_bots(data)
    return Save(ruleset, state, seed, manual_dice)


def _replay(ruleset: Ruleset, data: dict[str, Any]) -> State:
    program = program_of(ruleset)
    players = fields.number(data["players"], "players", 1, len(program.rounds))
    state = read_position(ruleset, data["position"], players) if "position" in data else opening(program, players)
    for count, item in enumerate(fields.items(data["steps"], "steps", MOST_STEPS), start=1):
        step = fields.mapping(item, f"step {count}", ("roll", "player", "move"))
        try:
            state = _after_step(state, step)
        except (IllegalMove, Fault) as error:
            raise Fault(f"step {count}: {error}") from None
    return state


def _after_step(state: State, step: dict[str, Any]) -> State:
    if set(step) == {"roll"}:
        return after_roll(state, checked_roll(state, _read_roll(step["roll"])))
    if set(step) != {"player", "move"}:
        raise Fault("a step has a roll, or else a player and a move")
    player = fields.number(step["player"], "player", 0, state.players - 1)
    legal_move = option_for(state, player, Move.parse(step["move"]))
    return after_move(state, player, legal_move, None)


def _read_roll(given: object) -> list[list[Any]]:
    """Pairs of a name and a face. One that is too short is left for `checked_roll` to refuse."""
    pairs = [fields.items(pair, "each die of a roll", 2) for pair in fields.items(given, "a roll", _MOST_PAIRS)]
    for pair in pairs:
        if len(pair) == 2:
            face = pair.pop()
            is_name = isinstance(face, str) and face[:1].isalpha()
            pair.append(face if is_name else fields.number(face, "a face", 0, limits.FACES))
    return pairs
