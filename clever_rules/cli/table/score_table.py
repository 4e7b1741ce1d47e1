"""The score table, and what the terminal calls the players."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from rich.text import Text

from ...engine.game import Game
from ...engine.scoring import Score
from ...render.text.lines import bold, dim, line, padded
from ...render.text.look import Look, look_of
from ...table.names import distinct_names
from ...table.pad_wording import open_total_note
from ...wording.english import counted

_COLUMN_GAP = 3


def seat_names(players: int, bots: Sequence[str] = ()) -> list[str]:
    """What the terminal calls each player. Bots have the last seats, and those of one name get their seat's number."""
    people = players - len(bots)
    names = ["You"] if people == 1 else [f"Player {seat + 1}" for seat in range(people)]
    return distinct_names([*names, *(Path(bot).stem for bot in bots)])


def score_lines(game: Game, names: Sequence[str], width: int) -> list[Text]:
    """A column for each player, and at the end the solo rating or the winners."""
    scores = [game.score(player) for player in range(game.players)]
    title = "Final score" if game.is_over else "Score so far"
    lines = score_table(look_of(game.ruleset), title, scores, names, width)
    if note := open_total_note(game.view()):
        lines.append(Text(note))
    if not game.is_over:
        return lines
    rating = scores[0].rating
    if game.players > 1:
        lines.append(bold(_winners_sentence(game, names, [score.total for score in scores])))
    elif rating:
        lines.append(line("Rating: ", bold(" ".join(rating.split()))))
    return lines


def score_table(
    look: Look,
    title: str,
    scores: Sequence[Score],
    names: Sequence[str],
    width: int,
    counts: Mapping[str, int] | None = None,
) -> list[Text]:
    """A row for each area and extra, and a column for each score. Columns that do not fit get a further table.

    `counts` says how many of each bonus a single player has.
    """
    rows = [(bold(title), [dim(name) for name in names])]
    for area in look.areas:
        rows.append((look.area(area), [Text(str(score.areas[area])) for score in scores]))
    for kind, awards in look.awards.items():
        rows.append((Text(kind), [Text(str(sum(score.extras[award] for award in awards))) for score in scores]))
    for extra in scores[0].extras:
        if look.is_award(extra):
            continue
        label = look.title(extra)
        if counts and extra in counts:
            label += f" ×{counts[extra]}"
        rows.append((Text(label), [Text(str(score.extras[extra])) for score in scores]))
    rows.append((bold("Total"), [bold(str(score.total)) for score in scores]))
    return _aligned(rows, len(scores), width)


def _aligned(rows: Sequence[tuple[Text, list[Text]]], column_count: int, width: int) -> list[Text]:
    label_width = max(label.cell_len for label, _cells in rows)
    column_width = _COLUMN_GAP + max(cell.cell_len for _label, cells in rows for cell in cells)
    columns_that_fit = max(1, (width - label_width) // column_width)
    lines = []
    for start in range(0, column_count, columns_that_fit):
        for label, cells in rows:
            shown = [padded(cell, column_width, "right") for cell in cells[start : start + columns_that_fit]]
            lines.append(line(padded(label, label_width), *shown))
    return lines


def _winners_sentence(game: Game, names: Sequence[str], totals: list[int]) -> str:
    winners = [names[player] for player in game.winners]
    title = "Winner" if len(winners) == 1 else "Shared win"
    best = max(totals)
    sentence = f"{title}: {' and '.join(winners)}, with {counted(best, 'point')}"
    if totals.count(best) > len(winners):
        sentence += ", on the tie-break"
    return sentence
