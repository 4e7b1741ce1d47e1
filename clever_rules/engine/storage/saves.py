"""Saved games."""

import json
import re
from hashlib import sha256
from typing import Any, NamedTuple

from ...errors import CleverError, IllegalMove, SaveError
from ...language import limits
from ...language.faults import Fault
from ...language.loading import ruleset_from_text
from ...language.ruleset import Ruleset, text_of
from .. import fields, history
from ..compiler.program import program_of
from ..machine.state import State
from ..moves import Move
from ..refusals.given import checked_roll, option_for
from ..stepping import after_move, after_roll, opening
from .positions import read_position
from .views import view_of

FORMAT = 1
LARGEST = 8_000_000  # characters
MOST_STEPS = 100_000
_KEYS = ("format", "players", "manual_dice", "seed", "position", "steps", "ruleset", "checksum")


class Save(NamedTuple):
    ruleset: Ruleset
    state: State
    seed: int | None
    manual_dice: bool


def write(save: Save) -> str:
    """A save as JSON, with one step on each line."""
    data = _content(save.ruleset, save.state)
    head = {"format": FORMAT, "manual_dice": save.manual_dice, "checksum": _checksum(data)}
    if save.seed is not None:
        head["seed"] = str(save.seed)  # as text, since many JSON tools round long numbers
    steps = ",\n".join(f"  {json.dumps(step)}" for step in data.pop("steps"))
    lines = [f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in (head | data).items()]
    return f'{{\n{"".join(lines)} "steps": [\n{steps}\n ]\n}}\n'


def _content(ruleset: Ruleset, state: State) -> dict[str, Any]:
    """The ruleset is held as text and rolls as lists, since their order matters and tools reorder keys."""
    data: dict[str, Any] = {"players": state.players, "ruleset": text_of(ruleset)}
    if (start := view_of(history.line(state)[0])) != view_of(opening(state.program, state.players)):
        data["position"] = start
    data["steps"] = [
        {"roll": step.roll} if step.roll else {"player": step.player, "move": str(step.move)}
        for step in history.steps(state)
    ]
    return data


def _checksum(data: dict[str, Any]) -> str:
    if "position" in data:  # its numbers may have been put in quotes, which changes nothing
        data = data | {
            "position": json.loads(re.sub(r'"(0|-?[1-9][0-9]{0,9})"(?!:)', r"\1", json.dumps(data["position"])))
        }
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def read(text: str | bytes) -> Save:
    try:
        return _save(parse(text))
    except Fault as fault:
        raise SaveError(f"this save cannot be opened: {fault.message}") from None


def parse(text: str | bytes) -> object:
    if not isinstance(text, str | bytes | bytearray):
        raise Fault(f"a save is JSON text, not {type(text).__name__}")
    if len(text) > LARGEST:
        raise Fault(f"it is larger than {LARGEST:,} characters")
    try:
        if not isinstance(text, str):
            text = text.decode(json.detect_encoding(text))
        if not (text := text.removeprefix("\ufeff")).strip():
            raise Fault("it is empty")
        return json.loads(text, object_pairs_hook=_without_duplicates, parse_float=_whole_if_possible)
    except UnicodeDecodeError:
        raise Fault("it is not UTF-8 or UTF-16 text; save it as UTF-8") from None
    except json.JSONDecodeError as error:
        if text[error.pos : error.pos + 1] in ("“", "”"):
            raise Fault(f"line {error.lineno} has curly quotes; JSON needs straight ones") from None
        if re.fullmatch(r"[^{\n]{1,200}\.json", str(text)):
            raise Fault("this looks like a file's name; pass the file's contents") from None
        is_cut = str(text).lstrip().startswith("{") and (error.pos >= len(text.rstrip()) or "Unterminated" in error.msg)
        cause = "it is cut off" if is_cut else "it is not JSON, or is cut off"
        raise Fault(f"{cause} at line {error.lineno}, column {error.colno}") from None
    except (RecursionError, ValueError):
        raise Fault("it is nested too deeply, or holds a number that is too long") from None


def _whole_if_possible(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise Fault(f"the key {fields.quoted(key)} is given twice")
        data[key] = value
    return data


def _save(data: object) -> Save:
    if not isinstance(data, dict) or "format" not in data:
        raise Fault("it is not a saved game, since it has no format version")
    if "pad" in data:
        raise Fault("it is a score pad; open it with `clever-rules play --resume`, or with Pad.from_json")
    if (version := fields.number(data["format"], "format", 1, 10**9)) > FORMAT:
        raise Fault(f"it has format {version}, and this release reads up to {FORMAT}; upgrade clever-rules")
    data = fields.mapping(data, "a key of the save", _KEYS)
    if missing := [key for key in ("players", "ruleset", "steps") if key not in data]:
        raise Fault(f"it has no '{missing[0]}'")
    if not isinstance(data["ruleset"], str) or not isinstance(manual_dice := data.get("manual_dice", False), bool):
        raise Fault("'ruleset' must be text, and 'manual_dice' true or false")
    seed = None if data.get("seed") is None else fields.number(data["seed"], "seed", 1 - 2**256, 2**256 - 1)
    try:
        ruleset = ruleset_from_text(data["ruleset"])
        state = _replay(ruleset, data)
    except CleverError as error:
        raise SaveError(f"this save cannot be opened: {error}") from error
    content = _content(ruleset, state) | {key: data[key] for key in ("ruleset", "position") if key in data}
    if data.get("checksum") not in (None, _checksum(content)):
        raise Fault("it was edited after it was written; if you meant that, remove its 'checksum' line")
    return Save(ruleset, state, seed, manual_dice)


def _replay(ruleset: Ruleset, data: dict[str, Any]) -> State:
    program = program_of(ruleset)
    players = fields.number(data["players"], "players", 1, len(program.rounds))
    state = read_position(ruleset, data["position"], players) if "position" in data else opening(program, players)
    for count, item in enumerate(fields.items(data["steps"], "steps", MOST_STEPS), 1):
        step = fields.mapping(item, f"step {count}", ("roll", "player", "move"))
        try:
            state = _step(state, step)
        except (IllegalMove, Fault) as error:
            raise Fault(f"step {count}: {error}") from None
    return state


def _step(state: State, step: dict[str, Any]) -> State:
    if set(step) == {"roll"}:
        pairs = [fields.items(pair, "each die of a roll", 2) for pair in fields.items(step["roll"], "a roll", 100)]
        faces = [(*pair[:1], *(fields.number(face, "a face", 1, limits.FACES) for face in pair[1:])) for pair in pairs]
        return after_roll(state, checked_roll(state, faces))
    if set(step) != {"player", "move"}:
        raise Fault("a step has a roll, or else a player and a move")
    player = fields.number(step["player"], "player", 0, state.players - 1)
    return after_move(state, player, option_for(state, player, Move.parse(step["move"])), None)
