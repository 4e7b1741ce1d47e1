"""Pictures of rulesets and games, each a self-contained SVG document."""

from collections.abc import Collection, Mapping
from typing import Literal

from ...engine.game import Game
from ...errors import CleverError
from ...language.faults import suggest
from ...language.layout import Data
from ...language.loading import Source, load_ruleset
from .areas import area_panel
from .cells import Filling
from .frame import action_panel, dice_panel, legend_panel, table_panel
from .icons import icons_of
from .page import MARGIN, PAPERS, Seat, document, sheet
from .panels import Panel


def sheet_svg(source: Source | Game, *, player: int = 0, paper: Literal["a4", "letter"] | None = None) -> str:
    """A score sheet as SVG: blank for a ruleset, or filled in for one player of a game.

    With `paper`, the picture is one page of that size, ready to print.
    """
    if paper not in (None, *PAPERS):
        raise CleverError(f"the paper must be {' or '.join(map(repr, PAPERS))}, not {paper!r}")
    layout, seat = _read(source, player)
    whose = f" of player {seat.player + 1}, with {seat.score.total} points" if seat else ""
    title = f"{layout['title']}: score sheet{whose}"
    return document(sheet(layout, seat, paper or "a4"), title, margin=MARGIN, paper=paper)


def area_svg(source: Source | Game, name: str, *, player: int = 0, highlight: Collection[str | int] = ()) -> str:
    """One area or action row. `highlight` holds the labels of cells to ring, or the numbers of spaces from 1."""
    layout, seat = _read(source, player)
    part, icons = _named(name, [*layout["areas"], *layout["actions"]]), icons_of(layout)
    if "spaces" in part:
        panel = action_panel(part, icons, seat.sheet if seat else None, highlight)
    else:
        filling = Filling(seat.sheet["areas"][name] if seat else {}, highlight)
        panel = area_panel(part, icons, filling, seat.score.areas[name] if seat else None, with_rules=False)
    return _alone(panel, f"{layout['title']}: {part['title']}")


def heat_svg(ruleset: Source, shares: Mapping[str, Mapping[str, float]], area: str) -> str:
    """One area, with a share from 0 to 1 shaded and printed in each cell. `shares` goes by area and cell label."""
    layout = load_ruleset(ruleset).layout()
    part = _named(area, layout["areas"])
    panel = area_panel(part, icons_of(layout), Filling(shares=shares.get(area, {})), None, with_rules=False)
    return _alone(panel, f"{layout['title']}: how often each cell of {part['title']} is filled")


def dice_svg(source: Source | Game) -> str:
    """A ruleset's dice, or those of a game where they lie."""
    layout, seat = _read(source, 0)
    if seat is None:
        return _alone(dice_panel(layout), "Dice: " + ", ".join(die["title"] for die in layout["dice"]))
    states = [(die["title"], seat.view["dice"][die["name"]]) for die in layout["dice"]]
    places = {"pool": "in the pool", "platter": "on the platter", "field": "on a die field"}
    told = [f"{title} {state['face'] or 'not rolled'} {places[state['place']]}" for title, state in states]
    return _alone(table_panel(layout, seat.view), "Dice: " + ", ".join(told))


def legend_svg(ruleset: Source) -> str:
    """The key to a ruleset's icons."""
    layout = load_ruleset(ruleset).layout()
    panel = legend_panel(layout, icons_of(layout), with_actions=True, with_rules=False)
    return _alone(panel, f"{layout['title']}: key to the icons")


def _read(source: Source | Game, player: int) -> tuple[Data, Seat | None]:
    if isinstance(source, Game):
        score = source.score(player)
        return source.ruleset.layout(), Seat(source.view(), player, score)
    return load_ruleset(source).layout(), None


def _named(name: str, parts: list[Data]) -> Data:
    for part in parts:
        if part["name"] == name:
            return part
    raise CleverError(f"the sheet has no '{name}'{suggest(name, [part['name'] for part in parts])}")


def _alone(panel: Panel, title: str) -> str:
    width = panel.least + 1
    return document(panel.draw(width, panel.height(width)), title)
