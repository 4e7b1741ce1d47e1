"""Decides which game an edit of the rules replays, and replays it. This runs in a worker."""

from typing import NamedTuple

from ..engine.game import Game
from ..table import Story
from .replaying import count_moves, digest_of_steps, replayed
from .seating import Edits, Replay, Seating
from .snapshots import FileRules, Snapshot, game_of, ruleset_of, snapshot_of, snapshot_of_save


class CarriedOver(NamedTuple):
    """A `game` under new rules. It has `left` of the moves that it `had`, and `reason` says why it goes no further."""

    game: Snapshot
    had: int
    left: int
    reason: str
    edits: Edits | None  # None if nothing had been played
    has_new_play: bool  # whether the game that it replaces is more than an earlier replay, and so has to be kept


def carried_over(present: Snapshot, seating: Seating, original: bytes | None, rules: FileRules) -> CarriedOver | None:
    """A table's game under new rules, or None for a finished one, which stays. Raises `CleverError`.

    Edits in a row all start from the `original`, the save from before the first of them, so that taking an edit back
    brings its moves back. The row ends when a person moves.
    """
    game = game_of(present)
    last_replay = _replay_that_stands(game, seating) if original else None
    is_mere_replay = last_replay is not None and last_replay.steps == len(game.history)
    if game.is_over and not is_mere_replay:
        return None
    start = snapshot_of_save(original) if original and last_replay else present
    old = game_of(start)
    new, reason = replayed(old, ruleset_of(rules))
    Story(new)  # scores every step, so it meets the faults that would keep the game from being shown

    edits = None
    if start.is_begun:
        # The seats file is written before the save. After a kill between the two, the last replay is still the game.
        replays = [replay for replay in (last_replay, _as_replay(new, len(new.history))) if replay is not None]
        edits = Edits(original=start.id, replays=replays)
    return CarriedOver(snapshot_of(new, rules), count_moves(old), count_moves(new), reason, edits, not is_mere_replay)


def _replay_that_stands(game: Game, seating: Seating) -> Replay | None:
    """The replay that a game still is, but for rolls and bots' moves since."""
    if seating.edits is None:
        return None
    for replay in reversed(seating.edits.replays):
        has_person_moved = any(step.player in seating.people for step in game.history[replay.steps :])
        if replay == _as_replay(game, replay.steps) and not has_person_moved:
            return replay
    return None


def _as_replay(game: Game, steps: int) -> Replay:
    return Replay(steps=steps, digest=digest_of_steps(game.ruleset, game.history[:steps]))
