"""A game as text: the round, a player's sheet and the dice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ...engine.game import Game
from ...engine.moves import Move
from ...engine.scoring import Score
from .areas import AreaPanel
from .look import Data, Look, look_of
from .spans import WIDTH, Line, Span, bold, dim, fixed_panel, flowed, joined, packed, padded, text_of, width_of


def game_text(game: Game, player: int = 0) -> str:
    """The round, one player's sheet and the dice as plain text, at most 100 columns wide."""
    look, view, score = look_of(game.ruleset), game.view(), game.score(player)
    standing = [[Span(f"player {player}: {score.total} points")]]
    lines = [*head_lines(look, view, standing), *sheet_lines(look, view["sheets"][player], score)]
    lines += dice_lines(look, view)
    if pending := view["sheets"][player]["pending"]:
        lines += flowed([[bold("To enter")], *(look.source(entry["source"], view) for entry in pending)], WIDTH, "  ")
    return "\n".join(text_of(line).rstrip() for line in lines)


def head_lines(look: Look, view: Data, standing: Iterable[Line], width: int = WIDTH) -> list[Line]:
    """The game, the round, the players' `standing`, and the bonuses of the rounds to come."""
    when = "the end" if view["phase"] == "over" else f"round {view['round']} of {view['rounds']}"
    coming = [
        [dim(f"round {later['number']} "), *look.icons(later["gives"])]
        for later in look.layout["rounds"][view["round"] : view["rounds"]]
        if later["gives"]
    ]
    parts = [[bold(f"{look.layout['title']}, {when}")], *standing]
    if coming:
        parts.append([dim("next: "), *coming[0]])
    return flowed(parts, width, "   ")


def sheet_lines(
    look: Look, sheet: Data, score: Score, offered: Iterable[Move] = (), width: int = WIDTH, *, tinted: bool = False
) -> list[Line]:
    """One of a view's sheets, with a pointer at the cell of each `offered` move."""
    cells: dict[str | None, set[str]] = defaultdict(set)
    for move in offered:
        cells[move.area].add(str(move.cell))
    panels = [
        AreaPanel(look, area, sheet["areas"][name], cells[name], tinted).panel(score.areas[name], width)
        for name, area in look.areas.items()
    ]
    rows = list(_action_rows(look, sheet)), list(_extra_rows(look, sheet, score))
    return packed([*panels, *map(fixed_panel, filter(None, rows))], width)


def _action_rows(look: Look, sheet: Data) -> Iterator[Line]:
    titles = {name: look.gift(name) for name in look.actions}
    for name, action in look.actions.items():
        row = sheet["actions"][name]
        line = padded(titles[name], max(map(width_of, titles.values())) + 1)
        for space, number in enumerate(action["spaces"], 1):
            if space in row["spent"]:
                line.append(dim(" x ".ljust(len(str(number or 0)) + 2)))
            elif space <= row["won"]:
                line.append(Span(f"({number or '●'})", action["icon"]["color"], "bold"))
            else:
                line.append(dim(f" {number or '·'} "))
        yield [*line, *look.icons(action["gives"])]


def _extra_rows(look: Look, sheet: Data, score: Score) -> Iterator[Line]:
    for name, points in score.extras.items():
        if name in sheet["bonuses"]:
            yield [*look.gift(name), Span(f" ×{sheet['bonuses'][name]}"), dim(f"  {points:>3} pts")]
        else:
            yield [Span(look.extra_title(name)), dim(f"  {points:>3} pts")]


def dice_lines(look: Look, view: Data, width: int = WIDTH) -> list[Line]:
    """The dice where they lie. Those that are about to be rolled show no face."""
    places: dict[str | int, list[Line]] = defaultdict(list)
    for name, die in view["dice"].items():
        is_due = name in view["dice_to_roll"]
        places["pool" if is_due else die["field"] or die["place"]].append(
            [look.die(name, None if is_due else die["face"])]
        )
    count = max([look.layout["die_fields"], *(place for place in places if isinstance(place, int))])
    fields = [[dim(f"{field}:"), *(joined(places[field], " ") or [dim("[ ]")])] for field in range(1, count + 1)]
    groups = (("Pool", places["pool"]), ("Fields", fields), ("Platter", places["platter"]))
    return flowed(([bold(f"{title} "), *joined(dice, " ")] for title, dice in groups if dice), width, "   ", 2)
