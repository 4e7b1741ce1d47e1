"""`clever-rules sheet`: draws a score sheet."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer

from .terminal import plain


class Paper(StrEnum):
    """The values of `--paper`."""

    A4 = "a4"
    LETTER = "letter"
    ANY = "any"
    NONE = "none"


_SIZES: dict[Paper, Literal["a4", "letter", "any"]] = {Paper.A4: "a4", Paper.LETTER: "letter", Paper.ANY: "any"}


def command(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The SVG file to write.")],
    ruleset: Annotated[
        str | None, typer.Argument(metavar="RULESET", help="For a blank sheet: a name or a path.")
    ] = None,
    game: Annotated[Path | None, typer.Option(metavar="FILE", help="Fill the sheet in from this saved game.")] = None,
    player: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="With --game: whose sheet, from 1.  [default: 1]")
    ] = None,
    paper: Annotated[
        Paper, typer.Option(case_sensitive=False, help="The page to fit: any fits both, and none gives just a picture.")
    ] = Paper.A4,
) -> None:
    """Draw a score sheet as SVG: blank, to print, or filled in from a saved game."""
    from ..files import write_whole
    from ..render.sheet import sheet_svg
    from ..table import Keeper
    from ..wording.english import counted

    if out.suffix.lower() != ".svg":
        raise typer.BadParameter("the name must end in .svg; for a PDF, print it from a browser", param_hint="--out")
    if ruleset is not None and game is not None:
        raise typer.BadParameter("a saved game holds its own ruleset, so leave out RULESET", param_hint="--game")
    if game is None and player is not None:
        raise typer.BadParameter("it needs --game, because a blank sheet is the same for all", param_hint="--player")
    saved = Keeper.open(game).game if game else None
    source = saved or ruleset
    if source is None:
        raise typer.BadParameter("name a ruleset, or a saved game with --game", param_hint="RULESET")
    if saved and player and player > saved.players:
        raise typer.BadParameter(f"this game has {counted(saved.players, 'player')}", param_hint="--player")
    seat = player - 1 if player else 0
    write_whole(out, sheet_svg(source, player=seat, paper=_SIZES.get(paper)))
    print(plain(f"Wrote {out}. Open it in a browser to see or print it."))
