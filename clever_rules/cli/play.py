"""`clever-rules play`: a game in the terminal."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    ruleset: Annotated[
        str | None, typer.Argument(metavar="RULESET", help="A bundled name or a path. `list` marks the default.")
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many play, bots included. By default, you and the bots.")
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Seat a bot: random, greedy, expert or a bot file. Repeat it for more."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="The same seed gives the same dice.")] = None,
    manual_dice: Annotated[bool, typer.Option("--manual-dice", help="Roll real dice and type their faces.")] = False,
    pad: Annotated[bool, typer.Option("--pad", help="Keep only your own sheet, at a real table: no dice.")] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the game in this new file after every move.")
    ] = None,
    resume: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Go on with a saved game, and keep it there unless --save is given."),
    ] = None,
) -> None:
    """Play in the terminal: alone, with others at one keyboard, or against bots.

    Type help during the game. A game that you leave unfinished is saved.
    """
    from ..bots import load_bot
    from ..engine.game import Game
    from ..language.bundled import default_name
    from ..table import Keeper, Pad
    from .table.scores import seat_names
    from .table.screen import Screen, lines_of
    from .table.session import Session
    from .table.sitting import sit

    wanted = bot or []
    if resume and (ruleset is not None or players is not None or seed is not None or manual_dice or pad):
        raise typer.BadParameter("a saved game has its own ruleset, players and dice", param_hint="--resume")
    if manual_dice and seed is not None:
        raise typer.BadParameter("real dice take no seed", param_hint="--seed")
    if pad and (players is not None or seed is not None or manual_dice):
        raise typer.BadParameter("a pad is one sheet, with no dice", param_hint="--pad")
    if resume:
        keeper = Keeper.open(resume)
        game = keeper.game
    else:
        count = len(wanted) + 1 if players is None else players
        source = default_name() if ruleset is None else ruleset
        game = Pad(source) if pad else Game(source, count, seed=seed, manual_dice=manual_dice)
        keeper = Keeper(game)
    if wanted and isinstance(game, Pad):
        raise typer.BadParameter("no bot can play a pad", param_hint="--bot")
    if len(wanted) > game.players:
        raise typer.BadParameter(f"{len(wanted)} bots are too many for a game of {game.players}", param_hint="--bot")
    seats = enumerate(wanted, game.players - len(wanted))
    bots = {seat: load_bot(name, game.ruleset, players=game.players, seed=seat) for seat, name in seats}
    session = Session(keeper, Screen(), seat_names(game.players, [Path(name).stem for name in wanted]), bots)
    for seat, loaded in bots.items():
        session.notice += lines_of(f"Player {seat + 1} is the bot {loaded.description}.")
    if resume and game.players > 1 and not bots and not game.is_over:
        session.notice += lines_of("People play all seats. If a bot was playing, quit and add --bot.")
    if save:
        session.recovery.name(save)
    sit(session, wanted)
