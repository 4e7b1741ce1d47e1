"""The score table."""

from collections.abc import Sequence

from ...engine.game import Game
from ...render.text.look import look_of
from ...render.text.spans import Line, Span, bold, columns_of, dim, padded, width_of


def seat_names(players: int, bots: Sequence[str] = ()) -> list[str]:
    """What the terminal calls each player. Bots have the last seats."""
    people = players - len(bots)
    names = ["You"] if people == 1 else [f"Player {seat + 1}" for seat in range(people)]
    return names + [f"{bot} {seat + 1}" if bots.count(bot) > 1 else bot for seat, bot in enumerate(bots, people)]


def score_lines(game: Game, names: Sequence[str], width: int) -> list[Line]:
    """A column for each player, and at the end the solo rating or the winners."""
    look, scores = look_of(game.ruleset), [game.score(player) for player in range(game.players)]
    rows = [([look.area(name)], [Span(str(score.areas[name])) for score in scores]) for name in look.areas]
    for name in scores[0].extras:
        rows.append(([Span(look.extra_title(name))], [Span(str(score.extras[name])) for score in scores]))
    rows.append(([bold("Total")], [bold(str(score.total)) for score in scores]))
    rows.insert(0, ([bold("Final score" if game.is_over else "Score so far")], [dim(name) for name in names]))
    first = max(width_of(title) for title, _ in rows)
    size = 3 + max(columns_of(cell.text) for _, cells in rows for cell in cells)
    fitting = max(1, (width - first) // size)
    lines = [
        padded(title, first)
        + [span for cell in cells[start : start + fitting] for span in padded([cell], size, "right")]
        for start in range(0, game.players, fitting)
        for title, cells in rows
    ]
    if game.is_over and game.players > 1:
        lines.append([bold(_verdict(game, names, [score.total for score in scores]))])
    elif game.is_over and scores[0].rating:
        lines.append([Span("Rating: "), bold(" ".join(scores[0].rating.split()))])
    return lines


def _verdict(game: Game, names: Sequence[str], totals: list[int]) -> str:
    winners = [names[player] for player in game.winners]
    title = "Winner" if len(winners) == 1 else "Shared win"
    is_broken = totals.count(max(totals)) > len(winners)
    return f"{title}: {' and '.join(winners)}, with {max(totals)} points{', on the tie-break' * is_broken}"
