"""`clever-rules play`: a game in the terminal."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ..engine.game import Game


def command(
    ruleset: Annotated[
        str | None, typer.Argument(metavar="RULESET", help="A ruleset's name or a path. `list` marks the default.")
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
    no_bots: Annotated[bool, typer.Option("--no-bots", help="With --resume: people take the bots' seats.")] = False,
) -> None:
    """Play in the terminal: alone, with others at one keyboard, or against bots.

    Type help during the game. A game that you leave unfinished is saved.
    """
    from ..bots.loading import BOT_NAMES, load_bot
    from ..table import Keeper, Pad
    from .table.console import Screen
    from .table.leaving import run_and_keep
    from .table.score_table import seat_names
    from .table.session import Session

    sets_up_game = ruleset is not None or players is not None or seed is not None or manual_dice or pad
    if resume and sets_up_game:
        raise typer.BadParameter("a saved game has its own ruleset, players and dice", param_hint="--resume")
    if manual_dice and seed is not None:
        raise typer.BadParameter("real dice take no seed", param_hint="--seed")
    if pad and (players is not None or seed is not None or manual_dice):
        raise typer.BadParameter("a pad is one sheet, with no dice", param_hint="--pad")
    if no_bots and (bot or not resume):
        raise typer.BadParameter("it goes with --resume, and without --bot", param_hint="--no-bots")

    bot_names = bot or []
    if resume:
        keeper = Keeper.open(resume)
        if not bot and not no_bots:
            bot_names = _remembered_bots(keeper.bots)
    else:
        seats = len(bot_names) + 1 if players is None else players
        keeper = Keeper(_new_game(ruleset, seats, seed, manual_dice, pad))
    game = keeper.game
    if bot_names and isinstance(game, Pad):
        raise typer.BadParameter("no bot can play a pad", param_hint="--bot")
    if len(bot_names) > game.players:
        raise typer.BadParameter(f"{len(bot_names)} bots are too many for a game of {game.players}", param_hint="--bot")

    first_bot_seat = game.players - len(bot_names)
    bots = {
        seat: load_bot(name, game.ruleset, players=game.players, seed=seat)
        for seat, name in enumerate(bot_names, first_bot_seat)
    }
    keeper.bots = tuple(name if name in BOT_NAMES else os.path.abspath(name) for name in bot_names)
    names = seat_names(game.players, bot_names)
    session = Session(keeper, Screen(), names, bots)
    for seat, loaded in bots.items():
        session.add_notice(f"Seat {seat + 1} is played by the bot {loaded.description}.")
    if resume and game.players > 1 and not bots and not game.is_over:
        session.add_notice("People play all seats. To seat a bot, quit and add --bot.")
    if save:
        session.recovery.keep_for_good(save)
    run_and_keep(session)


def _remembered_bots(bots: Sequence[str]) -> list[str]:
    """The bots that a save names. It may come from a stranger, so each is a bundled one or a plain file."""
    from ..bots.loading import BOT_NAMES
    from ..errors import SaveError

    for name in bots:
        if name not in BOT_NAMES and not os.path.isfile(name):
            raise SaveError(f"this game was played against {name!r}, which is gone; add --bot NAME, or --no-bots")
    return list(bots)


def _new_game(ruleset: str | None, players: int, seed: int | None, manual_dice: bool, is_pad: bool) -> "Game":
    from ..engine.game import Game
    from ..language.bundled import default_name
    from ..table import Pad

    source = default_name() if ruleset is None else ruleset
    if is_pad:
        return Pad(source)
    return Game(source, players, seed=seed, manual_dice=manual_dice)
