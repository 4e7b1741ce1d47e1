"""The score table."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from ...engine.game import Game
from ...engine.scoring import Score
from ...render.text.lines import bold, dim, line, padded
from ...render.text.look import Look, look_of


def seat_names(players: int, bots: Sequence[str] = ()) -> list[str]:
    """What the terminal calls each player. Bots have the last seats."""
    people = players - len(bots)
    names = ["You"] if people == 1 else [f"Player {seat + 1}" for seat in range(people)]
    return names + [f"{bot} {seat + 1}" if bots.count(bot) > 1 else bot for seat, bot in enumerate(bots, people)]


def score_lines(game: Game, names: Sequence[str], width: int) -> list[Text]:
    """A column for each player, and at the end the solo rating or the winners."""
    scores = [game.score(player) for player in range(game.players)]
    lines = score_table(look_of(game.ruleset), "Final score" if game.is_over else "Score so far", scores, names, width)
    if game.is_over and game.players > 1:
        lines.append(bold(_verdict(game, names, [score.total for score in scores])))
    elif game.is_over and scores[0].rating:
        lines.append(line("Rating: ", bold(" ".join(scores[0].rating.split()))))
    return lines


def score_table(
    look: Look,
    title: str,
    scores: Sequence[Score],
    names: Sequence[str],
    width: int,
    counts: Mapping[str, int] | None = None,
) -> list[Text]:
    """`counts` says how many of each bonus a single player has."""
    tallies = {name: f" ×{count}" for name, count in (counts or {}).items()}
    rows = [(bold(title), [dim(name) for name in names])]
    rows += [(look.area(name), [Text(str(score.areas[name])) for score in scores]) for name in look.areas]
    rows += [
        (Text(look.title(name) + tallies.get(name, "")), [Text(str(score.extras[name])) for score in scores])
        for name in scores[0].extras
    ]
    rows.append((bold("Total"), [bold(str(score.total)) for score in scores]))
    first = max(head.cell_len for head, _ in rows)
    size = 3 + max(cell.cell_len for _, cells in rows for cell in cells)
    fitting = max(1, (width - first) // size)
    return [
        line(padded(head, first), *(padded(cell, size, "right") for cell in cells[start : start + fitting]))
        for start in range(0, len(scores), fitting)
        for head, cells in rows
    ]


def _verdict(game: Game, names: Sequence[str], totals: list[int]) -> str:
    winners = [names[player] for player in game.winners]
    title = "Winner" if len(winners) == 1 else "Shared win"
    is_broken = totals.count(max(totals)) > len(winners)
    return f"{title}: {' and '.join(winners)}, with {max(totals)} points{', on the tie-break' * is_broken}"
