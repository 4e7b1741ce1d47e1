"""Carries a game over to changed rules."""

import json

from ..engine.game import Game
from ..errors import CleverError
from ..language.ruleset import Ruleset
from ..table import Pad


def moves_in(game: Game) -> int:
    return sum(step.move is not None for step in game.history)


def blank_like(game: Game, ruleset: Ruleset, *, manual_dice: bool) -> Game:
    return Pad(ruleset) if isinstance(game, Pad) else Game(ruleset, game.players, manual_dice=manual_dice)


def replayed(game: Game, ruleset: Ruleset) -> tuple[Game, str]:
    """The game under other rules as far as it is legal, and why it goes no further. Raises `SetupError`.

    The dice fall as they did. One that the old game did not roll at that point takes its face from the same seed.
    """
    seed = int(kept) if (kept := json.loads(game.to_json()).get("seed")) else None
    again, reason = blank_like(game, ruleset, manual_dice=True), ""
    for step in game.history:
        try:
            if step.move:
                while again.dice_to_roll and seed is not None:
                    again.roll(_next_roll(again, seed))
                again.play(step.move, step.player)
            elif due := again.dice_to_roll:
                faces = {die: face for die, face in step.roll or () if die in due}
                fresh = _next_roll(again, seed) if seed is not None and len(faces) < len(due) else ()
                again.roll([*faces.items(), *(pair for pair in fresh if pair[0] not in faces)])
        except CleverError as error:
            reason = f"“{step.move}” is refused: {error}" if step.move else f"A roll does not fit: {error}"
            break
    return again if seed is None else again.copy(seed=seed), reason.rstrip(".")


def _next_roll(game: Game, seed: int) -> tuple[tuple[str, int], ...]:
    return game.copy(seed=seed).history[len(game.history)].roll or ()
