"""The tile with a thin strip for the rounds, for each action, and for each thing that is counted."""

from collections.abc import Callable
from math import inf

from ....layout.awards import award_names, awards_of
from ....layout.data_types import BonusLayout
from ....wording.english import capital
from ..action_rows import action_row
from ..blanks import PlayerState, Template
from ..drawing import FAINT, PEN, SLATE, WHITE, Box, flow, mix, rectangle, row
from ..lettering import label, shortened, signed
from ..round_track import round_cell, rounds_to_show
from ..tallies import tallies_of, tally_marks
from .area_tiles import CORNER_RADIUS, PADDING, more_sign
from .packing import Size, Tile

_HEIGHT = 19  # of a strip
_GAP = 12
_ROW_GAP = 3
_SIDE_PADDING = 6
_LONGEST_STRIP = 300  # a longer one is broken
_TEXT_SIZE = 12
_WIDEST_TITLE = 110
_MAGNIFICATIONS = (1.5, 1.4, 1.3, 1.2, 1.1, 1.0)
_PAPER = mix(WHITE, SLATE, 0.12)


def strips_tile(template: Template, *, with_points: bool) -> Tile | None:
    """`with_points` adds what belongs to no area: the scoring bonuses and the extras."""
    strips = [*_rounds(template), *_actions(template), *_tallies(template)]
    if with_points:
        strips += _points(template)
    if not strips:
        return None
    least_width = max(strip.width for strip in strips)

    def flowed(width: float) -> Box:
        return flow(strips, width, _GAP, _ROW_GAP)

    def draw(width: float, height: float) -> Box:
        """The strips are magnified as far as the room allows."""
        room = Size(width - 2 * _SIDE_PADDING, height - 2 * PADDING)
        for scale in _MAGNIFICATIONS:
            content = flowed(room.width / scale)
            if content.width * scale <= room.width and content.height * scale <= room.height:
                break
        content = content.scaled(scale)
        svg = rectangle(width, height, _PAPER, radius=CORNER_RADIUS) + content.centered_at(width / 2, height / 2)
        return Box(width, height, svg).as_part("panel", "strips")

    one_row = row(strips, _GAP).width
    widths = [*range(int(least_width) + 1, int(one_row), 10), one_row]
    pictures = [flowed(width) for width in widths]
    sizes = [Size(each.width + 2 * _SIDE_PADDING + 0.1, each.height + 2 * PADDING + 0.1) for each in pictures]
    return Tile(sizes, growth=1.5 * _HEIGHT, draw=draw)


def _thin(picture: Box) -> Box:
    return picture.shrunk_to(inf, _HEIGHT)


def _rounds(template: Template) -> list[Box]:
    boxes = []
    for each in rounds_to_show(template):
        gifts = [_thin(template.icons[gift]) for gift in each["gives"]]
        together = row([_thin(round_cell(template, each["number"])), *gifts])
        frame = rectangle(together.width, together.height, WHITE, SLATE, radius=3) if gifts else ""
        boxes.append(Box(together.width, together.height, frame + together.svg))
    return [flow(boxes, _LONGEST_STRIP, gap=4, row_gap=2)] if boxes else []


def _actions(template: Template) -> list[Box]:
    """An ability has nothing to keep from one turn to the next, so it gets no strip."""
    actions = [action for action in template.layout["actions"] if action["per"] is None and action["spaces"]]
    return [action_row(template, action, inf, gap=1).scaled(0.74) for action in actions]


def _tallies(template: Template) -> list[Box]:
    strips = []
    for tally in tallies_of(template.layout):
        marks = _thin(tally_marks(template, tally, inf))
        strips.append(row([_title(tally.title), marks], gap=4).as_part("tally", tally.name))
    return strips


def _points(template: Template) -> list[Box]:
    """Each scoring bonus that has no tally, each extra, and the total."""
    layout = template.layout
    tallied = {tally.name for tally in tallies_of(layout)} | award_names(layout)
    bonuses = [bonus for bonus in layout["bonuses"] if bonus["does"] == "score" and bonus["name"] not in tallied]
    total = _figure(template, "000", lambda state: signed(state.score.total))
    return [
        *(_bonus_points(template, bonus) for bonus in bonuses),
        *(_points_of(template, title, title, names) for title, names in awards_of(layout).items()),
        *(_points_of(template, extra["name"], extra["title"], [extra["name"]]) for extra in layout["extras"]),
        row([_title("total"), total, more_sign(FAINT)], gap=3).as_part("total", "total"),
    ]


def _bonus_points(template: Template, bonus: BonusLayout) -> Box:
    name = bonus["name"]
    figure = _figure(
        template, "×0 = 00", lambda state: f"×{state.sheet['bonuses'][name]} = {signed(state.score.extras[name])}"
    )
    return row([_thin(template.icons[name]), figure], gap=2).as_part("total", name)


def _points_of(template: Template, name: str, title: str, extras: list[str]) -> Box:
    figure = _figure(template, "00", lambda state: signed(sum(state.score.extras[extra] for extra in extras)))
    return row([_title(title), figure], gap=4).as_part("total", name)


def _title(title: str) -> Box:
    words = shortened(capital(title), _TEXT_SIZE, _WIDEST_TITLE, bold=True)
    return label(words, _TEXT_SIZE, bold=True, max_width=_WIDEST_TITLE)


def _figure(template: Template, sample: str, text: Callable[[PlayerState], str]) -> Box:
    """A blank that is as wide as a sample of its text."""
    size = _TEXT_SIZE + 1
    width = label(sample, size, bold=True).width

    def fill(state: PlayerState) -> str:
        figure = label(text(state), size, PEN, bold=True, max_width=width)
        return figure.as_part("figure").centered_at(width / 2, _HEIGHT / 2)

    return Box(width, _HEIGHT, template.game_blank(fill))
