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
    from .table.console import Screen
    from .table.score_table import seat_names
    from .table.transcript import transcript

    keeper = Keeper.open(file)
    game = keeper.game
    names = seat_names(game.players, keeper.bots)
    story = Story(game, names)
    if as_json:
        print_json(_replay_data(game, story))
    else:
        screen = Screen()
        screen.show(transcript(game, story, names, screen))


def _replay_data(game: "Game", story: "Story") -> Any:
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
            "steps": [_step_data(told) for told in story.told],
        }
    )


def _step_data(told: "Told") -> dict[str, Any]:
    step = told.step
    if step.roll:
        return {"round": told.round, "roll": step.roll, "events": told.events}
    return {
        "round": told.round,
        "player": step.player,
        "move": str(step.move),
        "total": told.total,
        "events": told.events,
    }
