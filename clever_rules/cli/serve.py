"""`clever-rules serve`: the browser table."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..extras import require
from .terminal import plain


def command(
    rulesets: Annotated[
        list[str] | None,
        typer.Argument(metavar="[RULESET]...", help="Games to offer first. A file is reloaded whenever you save it."),
    ] = None,
    port: Annotated[int, typer.Option(metavar="P", min=0, max=65535, help="With 0, any port that is free.")] = 8642,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. With 0.0.0.0, phones on your network can join.")
    ] = "127.0.0.1",
    public: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that others use, as behind a proxy or a tunnel.")
    ] = None,
    games: Annotated[Path, typer.Option(metavar="FOLDER", file_okay=False, help="Where games are kept.")] = Path(
        "clever-games"
    ),
    bot: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Offer a bot that you trained. Repeat it for more.")
    ] = None,
    pace: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=60, help="How long a bot waits before each move.")
    ] = 0.8,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Lay a table for a copy of a saved game, and print its link.")
    ] = None,
) -> None:
    """Play in a browser: at one screen, on several phones, against bots, or with real dice.

    It prints the address to open, and runs until Ctrl-C. Every move is saved.
    """
    require("web", "The browser table", "starlette", "uvicorn", "segno", "ifaddr", "markdown_it")
    from ..table import Keeper
    from ..web.address import address_of, listening
    from ..web.room import Room
    from ..web.server import Server
    from ..web.shelf import Shelf

    shelf, game = Shelf(rulesets or [], bot or []), Keeper.open(resume).game if resume else None
    with listening(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        address = address_of(host, bound, port, public)

        def announce(url: str) -> None:
            lines = [f"The table is at {url}"]
            lines += [f"Others reach it at {address.shared}/"] if address.shared not in (None, address.own) else []
            lines += [str(problem) for file in shelf.edited.values() if file.is_broken for problem in file.problems]
            print(plain("\n".join([*lines, f"Games are kept in {games}. Press Ctrl-C to stop."])), flush=True)

        sys.setswitchinterval(0.001)  # a request waits this long for a thinking bot, several times over
        Server(Room(shelf, games, pace), address, announce, game).run([listener])
