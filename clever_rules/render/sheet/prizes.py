"""What an area prints beside its cells: rewards and points, each with the cells that win it."""

from collections.abc import Mapping
from typing import NamedTuple

from ...layout.awards import award_names
from ...layout.data_types import AreaLayout, CellLayout, PartLayout, Place, RewardLayout, TermLayout
from ...layout.index import skipped_cells
from .blanks import Overlay, PlayerState, Template
from .drawing import FAINT, GLOW, PEN, SLATE, Box, polyline, row, tag
from .icons import Icons, pennant
from .lettering import CAPTION_SIZE, label, signed
from .races import RaceKey

_FADED = 0.35  # an opacity


class Prize(NamedTuple):
    """A reward, or the points for some cells."""

    cells: list[CellLayout]  # in reading order
    place: Place
    tokens: list[Box]  # its icons, or the pennant with its points
    needs: str  # what it takes, in words, unless that is any mark in each of the cells
    is_points: bool
    group: str | None  # the group to which a row or column is cut down
    is_sum: bool = False  # whether its points are the numbers in its cells, added up or taken away
    is_race: bool = False  # whether its tokens are what the first to complete it wins, and what later ones do

    def labels(self) -> list[str]:
        return [cell["label"] for cell in self.cells]

    def needs_captions(self, color: str = FAINT) -> list[Box]:
        """What it takes as a caption, or nothing if that goes without saying."""
        if not self.needs:
            return []
        return [label(self.needs, CAPTION_SIZE, color, bold=True)]


def prizes_of(area: AreaLayout, template: Template) -> list[Prize]:
    """The rewards, then the points that belong to a place."""
    cells = {cell["label"]: cell for cell in area["cells"]}
    has_circles = any(way["mark"] == "circle" for way in area["ways"])
    prizes = []
    for number, reward in enumerate(area["rewards"]):
        needs = _needs_text(reward)
        if reward["counts"] == "crosses" and has_circles:
            needs = f"{needs} crossed".strip()
        own_cells = _in_reading_order(reward["cells"], cells)
        place, group = _place_and_group(area, reward["place"], own_cells)
        if reward["race"]:
            tokens = _race_tokens(template, reward, (area["name"], number))
        else:
            tokens = [_fading(template, token, area, reward) for token in _reward_tokens(reward, template.icons)]
        prizes.append(Prize(own_cells, place, tokens, needs, is_points=False, group=group, is_race=reward["race"]))
    for term in area["score"]:
        for part in term["parts"]:
            points = _points_text(term, part, is_whole_area=len(part["cells"]) == len(cells))
            if points is None:
                continue
            own_cells = _in_reading_order(part["cells"], cells)
            place, group = _place_and_group(area, part["place"], own_cells)
            if term["kind"] == "difference" and part["needs"] is not None and template.is_for_game:
                tokens = [_difference_pennant(template, area, points, part["cells"])]
            else:
                tokens = [pennant(points, area["color"])]
            is_sum = term["kind"] in ("sum", "negative_sum")
            prizes.append(Prize(own_cells, place, tokens, _needs_text(part), True, group, is_sum))
    return prizes


def _in_reading_order(labels: list[str], cells: Mapping[str, CellLayout]) -> list[CellLayout]:
    return sorted((cells[cell_label] for cell_label in labels), key=lambda cell: (cell["row"], cell["column"]))


def _needs_text(prize: RewardLayout | PartLayout) -> str:
    """Such as "2 of 5", where it takes fewer than all of the cells."""
    needs = prize["needs"] or 0
    cell_count = len(prize["cells"])
    return f"{needs} of {cell_count}" if 0 < needs < cell_count else ""


def _place_and_group(area: AreaLayout, place: Place, cells: list[CellLayout]) -> tuple[Place, str | None]:
    """A prize for part of a row or column stands at its end only if a group shows which cells count."""
    if place != "row" and place != "column":
        return place, None
    labels = {cell["label"] for cell in cells}
    whole_line = {cell["label"] for cell in area["cells"] if cell[place] == cells[0][place]}
    if labels == whole_line:
        return place, None
    for group in area["groups"]:
        if whole_line.intersection(group["cells"]) == labels:
            return place, group["name"]
    return "group", None


def _reward_tokens(reward: RewardLayout, icons: Icons) -> list[Box]:
    tokens = [icons[gift] for gift in reward["gives"]]
    if reward["otherwise"]:
        tokens.append(label("or", CAPTION_SIZE, FAINT))
        tokens += [icons[gift] for gift in reward["otherwise"]]
    return tokens


def _fading(template: Template, token: Box, area: AreaLayout, reward: RewardLayout) -> Box:
    """In a game, a reward's token fades once it is no longer to be had, whether it was won or missed."""
    if not template.is_for_game:
        return token
    faded = tag("g", token.svg, opacity=_FADED, data_part="settled")

    def fill(overlay: Overlay) -> str:
        return faded if _is_settled(area, reward, _marks_in(area, overlay)) else token.svg

    return Box(token.width, token.height, template.blank(fill))


def _marks_in(area: AreaLayout, overlay: Overlay) -> Mapping[str, int | str]:
    return overlay.state.sheet["areas"].get(area["name"], {}) if overlay.state else {}


def _is_settled(area: AreaLayout, reward: RewardLayout, marks: Mapping[str, int | str]) -> bool:
    """Whether a reward has all the marks that it takes, or too many of its cells were skipped."""
    counted = [cell for cell in reward["cells"] if cell in marks]
    if reward["counts"] == "crosses":
        counted = [cell for cell in counted if marks[cell] != "circle"]
    not_skipped = set(reward["cells"]) - skipped_cells(area, marks)
    return len(counted) >= reward["needs"] or len(not_skipped) < reward["needs"]


def _race_tokens(template: Template, reward: RewardLayout, race: RaceKey) -> list[Box]:
    """What a player has won is circled, and the first prize is crossed out once it is gone."""
    first = row([template.icons[gift] for gift in reward["gives"]], gap=1)
    later = row([template.icons[gift] for gift in reward["otherwise"]], gap=1)
    if not reward["otherwise"] and award_names(template.layout).issuperset(reward["gives"]):
        later = pennant("0", SLATE)
    crossed_out = _crossed_out(first)
    tokens = [_marked(template, race, first, {"first": _circled(first), "later": crossed_out, "too late": crossed_out})]
    if later.svg:
        tokens.append(_marked(template, race, later, {"later": _circled(later)}))
    return tokens


def _marked(template: Template, race: RaceKey, token: Box, marks: Mapping[str, str]) -> Box:
    """A token with a blank for the mark that goes with a player's standing."""

    def fill(state: PlayerState) -> str:
        return marks.get(state.standings.get(race, ""), "")

    return Box(token.width, token.height, token.svg + template.game_blank(fill))


def _difference_pennant(template: Template, area: AreaLayout, formula: str, labels: list[str]) -> Box:
    """A blank for a pennant that shows its formula, and the result once all its cells hold numbers."""
    printed = pennant(formula, area["color"])

    def fill(overlay: Overlay) -> str:
        marks = _marks_in(area, overlay)
        numbers = [mark for cell_label in labels if isinstance(mark := marks.get(cell_label), int)]
        if len(numbers) < len(labels):
            return printed.svg
        return pennant(formula, area["color"], result=signed(numbers[0] - numbers[-1])).svg

    return Box(printed.width, printed.height, template.blank(fill))


def _circled(token: Box) -> str:
    bounds = {"x": -1, "y": -1, "width": token.width + 2, "height": token.height + 1, "rx": token.height / 2}
    return tag("rect", **bounds, fill=GLOW, fill_opacity=0.4, stroke=PEN, stroke_width=2.4, data_part="won")


def _crossed_out(token: Box) -> str:
    right, bottom = token.width - 3, token.height - 5
    strokes = polyline([(3, 2), (right, bottom)], PEN, 2.2) + polyline([(right, 2), (3, bottom)], PEN, 2.2)
    return tag("g", strokes, data_part="gone")


def _points_text(term: TermLayout, part: PartLayout, is_whole_area: bool) -> str | None:
    """What to print on a pennant at a part's cells. None where a scale or the rule text has to tell."""
    if part["points"] is not None:
        return signed(part["points"])
    if part["worth"] is not None:
        return signed(part["worth"])
    if part["factor"] is not None:
        return f"×{signed(part['factor'])}"
    if term["kind"] == "difference":
        return "a − b" if part["place"] == "between" else "first − last"
    if term["kind"] in ("sum", "negative_sum") and not is_whole_area and term["each"] != "cell":
        return "+ sum" if term["kind"] == "sum" else "− sum"
    return None
