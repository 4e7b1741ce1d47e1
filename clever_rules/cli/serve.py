"""`clever-rules serve`: the browser table."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..extras import require
from .terminal import plain

if TYPE_CHECKING:
    from ..web.address import Address

_GAMES = Path("clever-games")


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
    games: Annotated[Path, typer.Option(metavar="FOLDER", file_okay=False, help="Where games are kept.")] = _GAMES,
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
    require(
        "web", "The browser table", "starlette", "uvicorn", "segno", "ifaddr", "markdown_it", "filelock", "watchfiles"
    )
    from ..table import Keeper
    from ..web.address import address_of, listening
    from ..web.catalog import Catalog
    from ..web.room import Room
    from ..web.server import Server

    catalog = Catalog(rulesets or [], bot or [])
    game = Keeper.open(resume).game if resume else None
    with listening(host, port) as listener:
        bound_host, bound_port, *_ipv6_fields = listener.getsockname()
        address = address_of(host, bound_host, bound_port, public)

        def announce(url: str) -> None:
            lines = [f"The table is at {url}", *_lines_for_others(address)]
            for file in catalog.watched.values():
                if file.is_broken:
                    lines += [str(problem) for problem in file.problems]
            lines.append(f"Games are kept in {games}. Press Ctrl-C to stop.")
            print(plain("\n".join(lines)), flush=True)

        gc.freeze()  # so that garbage collection, which holds up all requests, skips what is loaded by now
        Server(Room(catalog, games, pace), address, announce, game).run([listener])


def _lines_for_others(address: "Address") -> list[str]:
    """Where other devices reach the server, unless that is the address that the host opens too."""
    shared_urls = [shared for shared in address.shared_urls() if shared.url != address.own]
    if not shared_urls:
        return []
    likeliest, *others = shared_urls
    lines = [f"Others reach it at {likeliest.url}/"]
    for shared in others:
        lines.append(f"  or, on the network of {shared.adapter}, at {shared.url}/")
    return lines
