"""`clever-rules replay`: checks a saved game, tells it and scores it."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .terminal import print_json

if TYPE_CHECKING:
    from ..engine.game import Game
    from .table.story import Story, Told

_JSON_FORMAT = 1


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the steps and scores as JSON.")] = False,
) -> None:
    """Check a saved game, tell it move by move and score it."""
    from .table.keeping import open_save
    from .table.scores import seat_names
    from .table.screen import Screen
    from .table.story import Story
    from .table.telling import whole_story

    game, _ = open_save(file)
    story = Story(game, seat_names(game.players))
    if as_json:
        print_json(_report(game, story))
    else:
        screen = Screen()
        screen.show(whole_story(game, story, screen.size.columns, tinted=screen.is_tinted))


def _report(game: "Game", story: "Story") -> dict[str, Any]:
    return {
        "format": _JSON_FORMAT,
        "ruleset": game.ruleset.name,
        "players": game.players,
        "is_over": game.is_over,
        "winners": game.winners,
        "scores": [asdict(game.score(player)) for player in range(game.players)],
        "start": story.start,
        "steps": [_step(told) for told in story.told],
    }


def _step(told: "Told") -> dict[str, Any]:
    step = told.step
    done = {"roll": step.roll} if step.roll else {"player": step.player, "move": str(step.move), "total": told.total}
    events = [{key: value for key, value in asdict(event).items() if value is not None} for event in told.events]
    return {"round": told.round, **done, "events": events}
