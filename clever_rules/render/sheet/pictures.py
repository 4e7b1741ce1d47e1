"""Pictures of rulesets and games, each a self-contained SVG document."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, Literal, Protocol, runtime_checkable

from ...engine.scoring import Score
from ...errors import CleverError
from ...language.faults import suggest
from ...language.layout_types import Data
from ...language.loading import Source, load_ruleset
from ...language.ruleset import Ruleset
from .areas import area_panel
from .blanks import Filling, Form, Highlight, Press, Seat
from .dice import dice_panel, lying, lying_panel
from .frame import action_panel, legend_panel
from .page import MARGIN, PAPERS, document, panels, sheet

_EDGE = 1  # around a single panel, for the line of its frame
_WIDTHS = range(280, 2001)


@runtime_checkable
class Played(Protocol):
    """A game, or anything else that keeps sheets as a game does."""

    @property
    def ruleset(self) -> Ruleset: ...

    def view(self) -> Mapping[str, Any]: ...

    def score(self, player: int, /) -> Score: ...


def sheet_svg(
    source: Source | Played,
    *,
    player: int = 0,
    paper: Literal["a4", "letter", "any"] | None = None,
    compact: bool = False,
    highlight: Highlight | None = None,
    draft: Mapping[str, Any] | None = None,
) -> str:
    """A score sheet as SVG: blank for a ruleset, or filled in for one player of a game.

    With `paper`, the picture is one page of that size, ready to print; `any` fits both sizes.
    A `compact` one has no rule text and no dice.
    `highlight` holds the labels of cells and the numbers of spaces to ring, by area or action. `draft` is a sheet
    as in a view: the marks that it adds to the game's are drawn in pencil.
    """
    if paper not in (None, *PAPERS):
        raise CleverError(f"the paper must be 'a4', 'letter' or 'any', not {paper!r}")
    ruleset, players, filling = read(source, player, highlight, draft)
    whose = f" of player {player + 1}, with {filling.seat.score.total} points" if filling.seat else ""
    picture = sheet_form(ruleset, players, paper, compact)(filling)
    return document(picture, f"{ruleset.title}: score sheet{whose}", margin=MARGIN, paper=paper)


def sheet_panels(
    source: Source | Played,
    *,
    player: int = 0,
    width: int = 360,
    highlight: Highlight | None = None,
    draft: Mapping[str, Any] | None = None,
) -> dict[str, str]:
    """The parts of a sheet without rule text, each as an SVG of one `width`, for an app to arrange.

    The keys are `rounds`, `dice`, `area:NAME` for each area, `notes:NAME` for what an area shares with later ones,
    `actions`, `tallies`, `totals` and `legend`, where the game has them.
    The other arguments are those of `sheet_svg`.
    """
    if width not in _WIDTHS:
        raise CleverError(f"the width must be a whole number from {_WIDTHS[0]} to {_WIDTHS[-1]}, not {width!r}")
    ruleset, players, filling = read(source, player, highlight, draft)
    forms = _panel_forms(ruleset, players, width - 2 * _EDGE)
    return {key: document(form(filling), title, margin=_EDGE) for key, (title, form) in forms.items()}


def area_svg(source: Source | Played, name: str, *, player: int = 0, highlight: Collection[str | int] = ()) -> str:
    """One area or action row. `highlight` holds the labels of cells to ring, or the numbers of spaces from 1."""
    ruleset, players, filling = read(source, player, {name: highlight})
    title, form = _part_form(ruleset, players, name)
    return document(form(filling), f"{ruleset.title}: {title}")


def heat_svg(ruleset: Source, shares: Mapping[str, Mapping[str, float]], area: str) -> str:
    """One area, with a share from 0 to 1 shaded and printed in each cell. `shares` goes by area and cell label."""
    press = _press(load_ruleset(ruleset))
    part = _named(area, press.layout["areas"])
    picture = press.form(area_panel(press, part, shares=shares.get(area, {})).alone())(Filling())
    return document(picture, f"{press.layout['title']}: how often each cell of {part['title']} is filled")


def dice_svg(source: Source | Played) -> str:
    """A ruleset's dice, or those of a game where they lie."""
    ruleset, _, filling = read(source, 0)
    layout = _layout(ruleset)
    if filling.seat is None:
        return document(dice_panel(layout).alone(), "Dice: " + ", ".join(die["title"] for die in layout["dice"]))
    view = filling.seat.view
    states = [(die["title"], view["dice"][die["name"]]) for die in layout["dice"]]
    places = {"pool": "in the pool", "platter": "on the platter", "field": "on a die field"}
    places |= {"aside": "set aside", "out": "out of the game"}
    told = [f"{title} {state['face'] or 'not rolled'} {places[state['place']]}" for title, state in states]
    return document(lying_panel(layout, lying(layout, view)).alone(), "Dice: " + ", ".join(told))


def legend_svg(ruleset: Source) -> str:
    """The key to a ruleset's icons."""
    press = _press(load_ruleset(ruleset))
    return document(legend_panel(press, is_apart=True).alone(), f"{press.layout['title']}: key to the icons")


def read(
    source: Source | Played, player: int, highlight: Highlight | None = None, draft: Mapping[str, Any] | None = None
) -> tuple[Ruleset, int | None, Filling]:
    """What is printed, for how many players, and what is drawn over it."""
    if isinstance(source, Played):
        score, view = source.score(player), dict(source.view())
        ruleset, seat = source.ruleset, Seat(view, player, score, dict(draft or view["sheets"][player]))
    elif draft is None:
        ruleset, seat = load_ruleset(source), None
    else:
        raise CleverError("a draft is drawn over a game's sheet, so it needs a game and not a ruleset")
    layout = _layout(ruleset)
    for name, lit in (highlight or {}).items():
        part = _named(name, [*layout["areas"], *layout["actions"]])
        known = [cell["label"] for cell in part["cells"]] if "cells" in part else range(1, len(part["spaces"]) + 1)
        if unknown := [each for each in lit if each not in known]:
            raise CleverError(f"'{name}' has no {'cell' if 'cells' in part else 'space'} {unknown[0]!r} to highlight")
    return ruleset, seat.view["players"] if seat else None, Filling(seat, highlight or {})


@lru_cache(maxsize=32)
def _layout(ruleset: Ruleset) -> Data:
    return dict(ruleset.layout())


def _press(ruleset: Ruleset, players: int | None = None) -> Press:
    return Press(_layout(ruleset), players)


@lru_cache(maxsize=32)
def sheet_form(ruleset: Ruleset, players: int | None, paper: str | None, is_compact: bool) -> Form:
    return sheet(_layout(ruleset), players, paper, is_compact=is_compact)


@lru_cache(maxsize=64)
def _panel_forms(ruleset: Ruleset, players: int | None, width: int) -> dict[str, tuple[str, Form]]:
    press = _press(ruleset, players)
    return {key: (panel.title, press.form(panel.alone(width))) for key, panel in panels(press, width).items()}


@lru_cache(maxsize=64)
def _part_form(ruleset: Ruleset, players: int | None, name: str) -> tuple[str, Form]:
    press = _press(ruleset, players)
    part = _named(name, [*press.layout["areas"], *press.layout["actions"]])
    panel = area_panel(press, part, is_discussed=True) if "cells" in part else action_panel(press, part)
    return part["title"], press.form(panel.alone())


def _named(name: str, parts: list[Data]) -> Data:
    for part in parts:
        if part["name"] == name:
            return part
    raise CleverError(f"the sheet has no '{name}'{suggest(name, [part['name'] for part in parts])}")
