"""Pictures of rulesets and games, each a self-contained SVG document."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple, Protocol, cast, runtime_checkable

from ...engine.game import Game
from ...engine.scoring import Score
from ...engine.view_types import SheetView, View
from ...errors import CleverError
from ...language.faults import suggest
from ...language.loading import Source, load_ruleset
from ...language.ruleset import Ruleset
from ...language.showing import one_line
from ...layout.data_types import Layout
from ...layout.index import index_of
from ...wording.english import counted
from .action_rows import action_panel
from .areas import area_panel
from .blanks import Form, Highlight, Overlay, PlayerState, Template
from .dice import dice_panel, lying_dice_panel
from .document import PAPERS, SHEET_MARGIN, bare_document, document, paper_document
from .drawing import Box
from .legend import legend_panel
from .phone.packed_sheet import packed_form
from .phone.packing import Size
from .races import standings_of
from .whole_sheet import all_panels, sheet_form

_PANEL_MARGIN = 1  # around a single panel, for the line of its frame
_PANEL_WIDTHS = range(280, 2001)
_WHERE_DICE_LIE = {
    "pool": "in the pool",
    "platter": "on the platter",
    "field": "on a die field",
    "aside": "set aside",
    "out": "out of the game",
}


class _Seating(NamedTuple):
    """What a game's sheet is drawn for: how many play, and whether their rounds are counted, as a pad's may not be."""

    players: int
    counts_rounds: bool

    @classmethod
    def of(cls, view: View) -> "_Seating":
        return cls(view["players"], view["rounds"] is not None)


class _Subject(NamedTuple):
    """What a picture shows: the sheet of a ruleset, for a game of some players or for none, and what is on it."""

    ruleset: Ruleset
    seating: _Seating | None
    overlay: Overlay


class _TitledForm(NamedTuple):
    title: str
    form: Form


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
    name: str = "",
    paper: Literal["a4", "letter", "any"] | None = None,
    compact: bool = False,
    highlight: Highlight | None = None,
    draft: Mapping[str, Any] | None = None,
) -> str:
    """A score sheet as SVG: blank for a ruleset, or filled in for one player of a game, who may have a `name`.

    With `paper`, the picture is one page of that size, ready to print; `any` fits both sizes.
    A `compact` one has no rule text and no dice.
    `highlight` holds the labels of cells and the numbers of spaces to ring, by area or action. `draft` is a sheet
    as in a view: the marks that it adds to the game's are drawn in pencil.
    """
    if paper not in (None, *PAPERS):
        raise CleverError(f"the paper must be 'a4', 'letter' or 'any', not {paper!r}")
    if not isinstance(name, str):
        raise CleverError(f"a player's name is text, not {type(name).__name__}")
    ruleset, seating, overlay = _subject(source, player, highlight, draft)
    title = f"{ruleset.title}: score sheet"
    if overlay.state:
        whose = one_line(name) or f"player {player + 1}"
        title += f" of {whose}, with {counted(overlay.state.score.total, 'point')}"
        overlay = replace(overlay, state=replace(overlay.state, name=one_line(name)))
    picture = _sheet_form(ruleset, seating, paper, compact).filled_in(overlay)
    if paper:
        return paper_document(picture, title, paper)
    return document(picture, title, margin=SHEET_MARGIN)


def compact_sheet(game: Played, player: int) -> Box:
    """A player's sheet without rule text and dice, as part of a larger picture."""
    ruleset, seating, overlay = _subject(game, player)
    return _sheet_form(ruleset, seating, None, True).filled_in(overlay)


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
    if width not in _PANEL_WIDTHS:
        least, most = _PANEL_WIDTHS[0], _PANEL_WIDTHS[-1]
        raise CleverError(f"the width must be a whole number from {least} to {most}, not {width!r}")
    ruleset, seating, overlay = _subject(source, player, highlight, draft)
    forms = _panel_forms(ruleset, seating, width - 2 * _PANEL_MARGIN)
    return {key: document(form.filled_in(overlay), title, margin=_PANEL_MARGIN) for key, (title, form) in forms.items()}


def phone_sheet_svg(game: Played, player: int, room: tuple[int, int], draft: Mapping[str, Any] | None = None) -> str:
    """A player's whole sheet, packed into a width and a height in pixels."""
    state = _player_state(game, player, draft)
    form = _packed_form(game.ruleset, _Seating.of(state.view), Size(*room))
    return bare_document(form.filled_in(Overlay(state)), f"{game.ruleset.title}: score sheet")


def area_svg(source: Source | Played, name: str, *, player: int = 0, highlight: Collection[str | int] = ()) -> str:
    """One area or action row. `highlight` holds the labels of cells to ring, or the numbers of spaces from 1."""
    ruleset, seating, overlay = _subject(source, player, {name: highlight})
    title, form = _area_or_action_form(ruleset, seating, name)
    return document(form.filled_in(overlay), f"{ruleset.title}: {title}")


def heat_svg(ruleset: Source, shares: Mapping[str, Mapping[str, float]], area: str) -> str:
    """One area, with a share from 0 to 1 shaded and printed in each cell. `shares` goes by area and cell label."""
    index = index_of(load_ruleset(ruleset))
    if area not in index.areas:
        raise _not_on_sheet(area, list(index.areas))
    template = Template(index.layout)
    panel = area_panel(template, index.areas[area], shares=shares.get(area, {}))
    picture = template.form(panel.draw_alone()).filled_in(Overlay())
    return document(picture, f"{index.layout['title']}: how often each cell of {panel.title} is filled")


def dice_svg(source: Source | Played) -> str:
    """A ruleset's dice, or those of a game where they lie."""
    ruleset, _, overlay = _subject(source, player=0)
    layout = index_of(ruleset).layout
    if overlay.state is None:
        titles = [die["title"] for die in layout["dice"]]
        return document(dice_panel(layout).draw_alone(), "Dice: " + ", ".join(titles))
    view = overlay.state.view
    descriptions = []
    for die in layout["dice"]:
        seen = view["dice"][die["name"]]
        showing = index_of(ruleset).showing(die["name"], seen["face"])
        if seen["face"] is None:
            showing += " not rolled"
        descriptions.append(f"{showing} {_WHERE_DICE_LIE[seen['place']]}")
    return document(lying_dice_panel(layout, view).draw_alone(), "Dice: " + ", ".join(descriptions))


def legend_svg(ruleset: Source) -> str:
    """The key to a ruleset's icons."""
    layout = index_of(load_ruleset(ruleset)).layout
    panel = legend_panel(Template(layout), stands_alone=True)
    return document(panel.draw_alone(), f"{layout['title']}: key to the icons")


def _subject(
    source: Source | Played, player: int, highlight: Highlight | None = None, draft: Mapping[str, Any] | None = None
) -> _Subject:
    """Checks the arguments that the pictures have in common."""
    highlight = highlight or {}
    if isinstance(source, Played):
        state = _player_state(source, player, draft)
        subject = _Subject(source.ruleset, _Seating.of(state.view), Overlay(state, highlight))
    elif draft is None:
        subject = _Subject(load_ruleset(source), None, Overlay(None, highlight))
    else:
        raise CleverError("a draft is drawn over a game's sheet, so it needs a game and not a ruleset")
    for name, highlighted in highlight.items():
        _check_highlight(subject.ruleset, name, highlighted)
    return subject


def _player_state(game: Played, player: int, draft: Mapping[str, Any] | None) -> PlayerState:
    score = game.score(player)  # first, since it checks the player
    view = cast(View, game.view())
    sheet = view["sheets"][player]
    standings = standings_of(game, view, player) if isinstance(game, Game) else {}
    return PlayerState(view, player, score, sheet, cast(SheetView, draft) if draft else sheet, standings)


def _check_highlight(ruleset: Ruleset, name: str, highlighted: Collection[str | int]) -> None:
    index = index_of(ruleset)
    known: list[str] | range
    if name in index.areas:
        kind = "cell"
        known = list(index.cells[name])
    elif name in index.actions:
        kind = "space"
        known = range(1, len(index.actions[name]["spaces"]) + 1)
    else:
        raise _not_on_sheet(name, [*index.areas, *index.actions])
    for cell_or_space in highlighted:
        if cell_or_space not in known:
            raise CleverError(f"'{name}' has no {kind} {cell_or_space!r} to highlight")


def _not_on_sheet(name: str, known: list[str]) -> CleverError:
    return CleverError(f"the sheet has no '{name}'{suggest(name, known)}")


def _layout(ruleset: Ruleset, seating: _Seating | None) -> Layout:
    """Rounds that nobody counts are left out, as are those of a game without a last round."""
    layout = index_of(ruleset).layout
    return layout if seating is None or seating.counts_rounds else {**layout, "open_ended": True}


# To arrange a sheet takes far longer than to fill it in, so its forms are kept.


@lru_cache(maxsize=32)
def _sheet_form(ruleset: Ruleset, seating: _Seating | None, paper: str | None, is_compact: bool) -> Form:
    return sheet_form(_layout(ruleset, seating), seating.players if seating else None, paper, is_compact=is_compact)


@lru_cache(maxsize=64)
def _packed_form(ruleset: Ruleset, seating: _Seating, room: Size) -> Form:
    return packed_form(_layout(ruleset, seating), seating.players, room)


@lru_cache(maxsize=64)
def _panel_forms(ruleset: Ruleset, seating: _Seating | None, width: int) -> dict[str, _TitledForm]:
    template = Template(_layout(ruleset, seating), seating.players if seating else None)
    panels = all_panels(template, width)
    return {key: _TitledForm(panel.title, template.form(panel.draw_alone(width))) for key, panel in panels.items()}


@lru_cache(maxsize=64)
def _area_or_action_form(ruleset: Ruleset, seating: _Seating | None, name: str) -> _TitledForm:
    index = index_of(ruleset)
    template = Template(index.layout, seating.players if seating else None)
    if name in index.areas:
        panel = area_panel(template, index.areas[name], is_discussed=True)
    else:
        panel = action_panel(template, index.actions[name])
    return _TitledForm(panel.title, template.form(panel.draw_alone()))
