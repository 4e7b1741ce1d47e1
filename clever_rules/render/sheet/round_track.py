"""The panel with a box for each round."""

from functools import partial

from ...layout.data_types import RoundLayout
from .blanks import PlayerState, Template
from .cells import CELL_SIZE
from .drawing import FAINT, MIDDLE, PALE_PEN, SLATE, WHITE, Box, rectangle, stack
from .icons import draw_mark
from .lettering import CAPTION_SIZE, label
from .panels import Panel, content_room, flowing_panel

_LONGEST_ROW = 400


def rounds_panel(template: Template, room: float) -> Panel | None:
    """The rounds that are played, each with what it gives. Past ones are crossed, and the present one is circled."""
    rounds = rounds_to_show(template)
    if not rounds:
        return None
    boxes = [_round_box(template, each) for each in rounds]
    return flowing_panel("rounds", "Rounds", boxes, gap=5, longest_row=min(_LONGEST_ROW, content_room(room)))


def rounds_to_show(template: Template) -> list[RoundLayout]:
    if not _is_worth_printing(template):
        return []
    rounds = template.layout["rounds"]
    return [each for each in rounds if not template.is_for_game or template.players in each["players"]]


def has_round_bonuses(template: Template) -> bool:
    return any(each["gives"] for each in template.layout["rounds"])


def _is_worth_printing(template: Template) -> bool:
    """Rounds show what they give, how far a game has come, or how the number of players changes its length."""
    if has_round_bonuses(template):
        return True
    if template.layout["open_ended"]:
        return False
    rounds = template.layout["rounds"]
    return template.is_for_game or rounds[-1]["players"] != rounds[0]["players"]


def round_cell(template: Template, number: int) -> Box:
    """A round's number in a box. On a packed sheet, which shows it small, the number fills more of that."""
    svg = rectangle(CELL_SIZE, CELL_SIZE, WHITE, SLATE)
    svg += template.game_blank(partial(_round_mark, number))
    text = label(str(number), 21, bold=True) if template.is_packed else label(str(number), 17)
    svg += text.centered_at(CELL_SIZE / 2, CELL_SIZE / 2)
    return Box(CELL_SIZE, CELL_SIZE, svg).as_part("round", str(number))


def _round_box(template: Template, round_layout: RoundLayout) -> Box:
    boxes = [round_cell(template, round_layout["number"])]
    boxes += [template.icons[gift] for gift in round_layout["gives"]]
    is_always_played = round_layout["players"] == template.layout["rounds"][0]["players"]
    if not is_always_played and not template.is_for_game:
        boxes.append(_players_caption(round_layout["players"]))
    return stack(boxes, gap=4, align=MIDDLE)


def _round_mark(number: int, state: PlayerState) -> str:
    view = state.view
    if number > view["round"]:
        return ""
    is_past = number < view["round"] or view["phase"] == "over"
    return draw_mark("cross" if is_past else "circle", CELL_SIZE, PALE_PEN).centered_at(CELL_SIZE / 2, CELL_SIZE / 2)


def _players_caption(player_counts: list[int]) -> Box:
    lines = [_as_ranges(player_counts), "player" if player_counts == [1] else "players"]
    return stack([label(line, CAPTION_SIZE, FAINT) for line in lines], align=MIDDLE)


def _as_ranges(numbers: list[int]) -> str:
    """Rising numbers, with each run written as a range."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
