"""`clever-rules replay`: checks a saved game, tells it and scores it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .terminal import print_json

if TYPE_CHECKING:
    from ..engine.game import Game
    from ..table import Story, Told

_JSON_FORMAT = 1


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the steps and scores as JSON.")] = False,
) -> None:
    """Check a saved game, tell it move by move and score it."""
    from ..table import Keeper, Story
    from .table.scores import seat_names
    from .table.screen import Screen
    from .table.telling import whole_story

    game = Keeper.open(file).game
    names = seat_names(game.players)
    story = Story(game, names)
    if as_json:
        print_json(_report(game, story))
    else:
        screen = Screen()
        screen.show(whole_story(game, story, names, screen))


def _report(game: "Game", story: "Story") -> Any:
    from ..table import as_data

    return as_data(
        {
            "format": _JSON_FORMAT,
            "ruleset": game.ruleset.name,
            "players": game.players,
            "is_over": game.is_over,
            "winners": game.winners,
            "scores": [game.score(player) for player in range(game.players)],
            "start": story.start,
            "steps": [_step(told) for told in story.told],
        }
    )


def _step(told: "Told") -> dict[str, Any]:
    step = told.step
    done = {"roll": step.roll} if step.roll else {"player": step.player, "move": str(step.move), "total": told.total}
    return {"round": told.round, **done, "events": told.events}
