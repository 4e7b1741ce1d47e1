"""`clever-rules review`: where a saved game was won and lost."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Column, Table

from .terminal import console, plain, print_json, progress

if TYPE_CHECKING:
    from ..bots import Mistake, Review

_MEANING = (
    "Opening is what the bot expects at the start. Skill is what the moves gave up against the bot's own. "
    "Luck is the rest, mostly the dice."
)


def command(
    file: Annotated[Path, typer.Argument(metavar="SAVE", help="A saved game.")],
    bot: Annotated[str, typer.Option("--bot", metavar="BOT", help="Who judges: expert or a bot file.")] = "expert",
    moves: Annotated[int, typer.Option(min=0, metavar="N", help="How many costly moves to show for each player.")] = 5,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures and all costly moves as JSON.")] = False,
) -> None:
    """Split a saved game's result into luck and skill, and list the costliest moves with better ones."""
    from ..bots import review
    from ..errors import SaveError
    from ..table import Keeper, Pad
    from .table.scores import seat_names

    game = Keeper.open(file).game
    if isinstance(game, Pad):
        raise SaveError(f"{file} is a score pad, which holds no dice to judge the moves by")
    with progress("Reviewing", 1) as advance:
        found = review(game, bot, lambda done: advance(done, ""))
    if as_json:
        print_json(found.as_json())
        return
    names, screen = seat_names(game.players), console()
    screen.print(plain(f"Judged by {found.bot}.\n"), _figures(found, names), f"\n{_MEANING}")
    for name, player in zip(names, found.players, strict=True):
        if not player.mistakes:
            screen.print(f"\n{name}: no move cost as much as a point.")
        elif moves:
            screen.print(f"\n{name}: the costliest moves", _mistakes(player.mistakes[:moves]))


def _figures(found: "Review", names: list[str]) -> Table:
    titles = "Opening", "Luck", "Skill", "Total" if found.is_over else "Total to expect"
    table = Table("", *(Column(title, justify="right") for title in titles), box=None, pad_edge=False)
    for name, player in zip(names, found.players, strict=True):
        table.add_row(name, str(player.opening), f"{player.luck:+}", str(player.skill), str(player.total))
    return table


def _mistakes(mistakes: "tuple[Mistake, ...]") -> Table:
    numbers = [Column(title, justify="right") for title in ("Cost", "Round")]
    table = Table(*numbers, "Played", "Better", box=None, pad_edge=False)
    for mistake in mistakes:
        table.add_row(str(mistake.cost), str(mistake.round), str(mistake.move), str(mistake.better))
    return table
