"""`clever-rules review`: where a saved game was won and lost."""

from pathlib import Path
from typing import Annotated

import typer

from .terminal import console, print_json


def command(
    file: Annotated[Path, typer.Argument(metavar="SAVE", help="A saved game.")],
    bot: Annotated[str, typer.Option("--bot", metavar="BOT", help="Who judges: expert or a bot file.")] = "expert",
    moves: Annotated[int, typer.Option(min=0, metavar="N", help="How many costly moves to show for each player.")] = 5,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures and all costly moves as JSON.")] = False,
) -> None:
    """Split a saved game's result into luck and skill, and list the costliest moves with better ones."""
    from ..errors import SaveError
    from ..table import Keeper, Pad
    from .table.review_page import review_page, review_with_progress
    from .table.score_table import seat_names

    keeper = Keeper.open(file)
    game = keeper.game
    if isinstance(game, Pad):
        raise SaveError(f"{file} is a score pad, which holds no dice to judge the moves by")
    result = review_with_progress(game, bot)
    if as_json:
        print_json(result.as_json())
    else:
        console().print(review_page(game, result, seat_names(game.players, keeper.bots), moves, bot))
