"""The panel in which the points of the areas, the scoring bonuses and the extras add up to the total."""

from collections.abc import Callable

from ...engine.scoring import Score
from ...layout.awards import award_names, awards_of
from ...layout.data_types import AreaLayout, BonusLayout
from .blanks import PlayerState, Template
from .drawing import FAINT, INK, MIDDLE, SLATE, TOP, WHITE, Box, edge_of, moved, rectangle, row, stack
from .icons import draw_mark
from .lettering import CAPTION_SIZE, label, paragraph
from .panels import Panel, content_room, flowing_panel

_BOX_WIDTH = 48
_TOTAL_BOX_WIDTH = 62
_BOX_HEIGHT = 32
_SIGN_WIDTH = 9
_CAPTION_WIDTH = 76
_LONGEST_ROW = 520


def totals_panel(template: Template, room: float) -> Panel:
    layout = template.layout
    terms = [_area_box(template, area) for area in layout["areas"]]
    terms += [_awards_box(template, title, names) for title, names in awards_of(layout).items()]
    awards = award_names(layout)
    for bonus in layout["bonuses"]:
        if bonus["does"] == "score" and bonus["name"] not in awards:
            terms.append(_extra_box(template, bonus["name"], _bonus_caption(template, bonus), bonus["icon"]["color"]))
    for extra in layout["extras"]:
        terms.append(_extra_box(template, extra["name"], _caption(extra["title"]), SLATE))
    total = _points_box(template, "total", _caption("total"), INK, lambda score: score.total, _TOTAL_BOX_WIDTH)
    boxes = [terms[0], *(_after_sign("+", term) for term in terms[1:]), _after_sign("=", total)]
    return flowing_panel("totals", "Score", boxes, gap=2, longest_row=min(_LONGEST_ROW, content_room(room)))


def _area_box(template: Template, area: AreaLayout) -> Box:
    name = area["name"]
    return _points_box(template, name, _caption(area["title"]), area["color"], lambda score: score.areas[name])


def _awards_box(template: Template, title: str, names: list[str]) -> Box:
    return _points_box(template, title, _caption(title), SLATE, lambda score: sum(score.extras[name] for name in names))


def _extra_box(template: Template, name: str, caption: Box, color: str) -> Box:
    """A score counts the scoring bonuses among its extras."""
    return _points_box(template, name, caption, color, lambda score: score.extras[name])


def _points_box(
    template: Template, name: str, caption: Box, color: str, points: Callable[[Score], int], width: float = _BOX_WIDTH
) -> Box:
    """A box with a colored line to write on, above its caption."""
    svg = rectangle(width, _BOX_HEIGHT, WHITE, edge_of(color))
    svg += moved(rectangle(width - 8, 3, color, radius=1.5), 4, 26.5)
    svg += template.game_blank(lambda state: draw_mark(points(state.score), width).centered_at(width / 2, 14))
    return stack([Box(width, _BOX_HEIGHT, svg), caption], gap=2, align=MIDDLE).as_part("total", name)


def _after_sign(sign: str, box: Box) -> Box:
    svg = label(sign, 13, FAINT, bold=True).centered_at(_SIGN_WIDTH / 2, _BOX_HEIGHT / 2)
    return row([Box(_SIGN_WIDTH, _BOX_HEIGHT, svg), box], gap=2, align=TOP)


def _caption(title: str) -> Box:
    return paragraph(title, CAPTION_SIZE, _CAPTION_WIDTH)


def _bonus_caption(template: Template, bonus: BonusLayout) -> Box:
    """A bonus's title. In a game it says how many the player has, if that can be more than one."""
    if not template.is_for_game or bonus["most"] == 1:
        return _caption(bonus["title"])
    room = _caption(f"00 × {bonus['title']}")

    def fill(state: PlayerState) -> str:
        count = state.sheet["bonuses"][bonus["name"]]
        text = _caption(f"{count} × {bonus['title']}").shrunk_to(room.width, room.height)
        return text.at((room.width - text.width) / 2, 0)

    return Box(room.width, room.height, template.game_blank(fill))
