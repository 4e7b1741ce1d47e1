"""Carries a game over to changed rules."""

import json
from collections.abc import Sequence

from ..engine.events import Step
from ..engine.game import Game
from ..errors import CleverError
from ..language.ruleset import Ruleset, text_of
from ..layout.data_types import Face
from ..table import Pad
from .fragments import digest

Roll = Sequence[tuple[str, Face]]


def count_moves(game: Game) -> int:
    """The steps of a game that are not rolls."""
    return sum(step.move is not None for step in game.history)


def digest_of_steps(ruleset: Ruleset, steps: Sequence[Step]) -> str:
    """Stands for some steps under some rules."""
    lines = [f"{step.player} {step.move} {step.roll}" for step in steps]
    return digest("\n".join([text_of(ruleset), *lines]))


def new_game_like(game: Game, ruleset: Ruleset, *, manual_dice: bool) -> Game:
    """A new game for as many players, or a new pad for a pad."""
    if isinstance(game, Pad):
        return Pad(ruleset)
    return Game(ruleset, game.players, manual_dice=manual_dice)


def replayed(game: Game, ruleset: Ruleset) -> tuple[Game, str]:
    """The game under other rules as far as it is legal, and why it goes no further, or "". Raises `SetupError`.

    The dice fall as they did. One that the old game did not roll at that point takes its face from the same seed.
    """
    save = json.loads(game.to_json())  # only there does a game give away its seed, and the position it began at
    seed = int(save["seed"]) if save.get("seed") else None
    if "position" in save:
        replay = Game.from_position(ruleset, save["position"] | {"ruleset": ruleset.name}, manual_dice=True)
    else:
        replay = new_game_like(game, ruleset, manual_dice=True)
    reason = ""
    for step in game.history:
        try:
            _replay_step(replay, step, seed)
        except CleverError as error:
            reason = f"“{step.move}” is refused: {error}" if step.move else f"A roll does not fit: {error}"
            break
    if seed is not None:
        replay = replay.copy(seed=seed)  # from here on it rolls for itself again
    return replay, reason.rstrip(".")


def _replay_step(replay: Game, step: Step, seed: int | None) -> None:
    """Take a step of the old game. The new rules may have rolls that the old ones lack, and lack some that they had."""
    if step.move:
        while replay.dice_to_roll and seed is not None:
            replay.roll(_seeded_roll(replay, seed))
        replay.play(step.move, step.player)
    elif replay.dice_to_roll:
        replay.roll(_adapted_roll(replay, step.roll or (), seed))


def _adapted_roll(replay: Game, old_roll: Roll, seed: int | None) -> Roll:
    """The old faces of the dice that are due, and faces from the seed for any others."""
    due = replay.dice_to_roll
    faces = {die: face for die, face in old_roll if die in due}
    if seed is not None and len(faces) < len(due):
        for die, face in _seeded_roll(replay, seed):
            faces.setdefault(die, face)
    return list(faces.items())


def _seeded_roll(game: Game, seed: int) -> Roll:
    """The roll that is due, as a game with this seed makes it."""
    next_step = game.copy(seed=seed).history[len(game.history)]
    return next_step.roll or ()
