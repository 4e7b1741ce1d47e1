"""The result of a finished game, as data for the page."""

from collections.abc import Sequence

from ..engine.game import Game
from ..layout.awards import award_names, awards_of
from ..layout.index import index_of
from ..table import Narrator, Pad, Story
from ..table.pad_wording import open_total_note
from ..wording.english import counted
from .messages import Data
from .replaying import digest_of_steps

_STEPS_OF_AN_OPENING = 8


def listed_names(names: Sequence[str]) -> str:
    """As in "Ann, Ben and Cy"."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def result_of(game: Game, game_id: str, names: Sequence[str]) -> Data:
    """The final scores: a row for each area and each extra, with the points of all players."""
    index = index_of(game.ruleset)
    view = game.view()
    scores = [game.score(player) for player in range(game.players)]
    rows: list[Data] = []
    for name, area in index.areas.items():
        points = [score.areas[name] for score in scores]
        rows.append({"kind": "area", "name": name, "title": area["title"], "points": points})
    for title, awards in awards_of(index.layout).items():
        points = [sum(score.extras[award] for award in awards) for score in scores]
        rows.append({"kind": None, "name": title, "title": title, "points": points})
    added_up = award_names(index.layout)
    for name in scores[0].extras:
        if name not in added_up:
            points = [score.extras[name] for score in scores]
            counts = [sheet["bonuses"].get(name) for sheet in view["sheets"]]
            rows.append({"kind": "gift", "name": name, "title": index.title(name), "points": points, "counts": counts})
    seats = [
        {"name": name, "total": scores[player].total, "is_winner": player in game.winners}
        for player, name in enumerate(names)
    ]
    return {
        "game": game_id,
        "opening": digest_of_steps(game.ruleset, game.history[:_STEPS_OF_AN_OPENING]),  # the same after a late undo
        "has_review": not isinstance(game, Pad),
        "seats": seats,
        "headline": _headline(game, names),
        "ending": _ending(game),
        "rating": scores[0].rating,  # only a solo game has one
        "rows": rows,
        "left_open": open_total_note(view) or None,
    }


def _ending(game: Game) -> str | None:
    """What ended the game, unless it just ran out of rounds."""
    last_steps = Story(game, skip=max(0, len(game.history) - 1)).told
    ends = [event for told in last_steps for event in told.events if event.kind == "over" and event.name]
    return str(Narrator(game.ruleset).event(ends[0])) if ends else None


def _headline(game: Game, names: Sequence[str]) -> str:
    if game.players == 1:
        return counted(game.score(0).total, "point")
    winners = [names[player] for player in game.winners]
    if len(winners) > 1:
        verb = "share the win"
    elif winners == ["You"]:
        verb = "win"
    else:
        verb = "wins"
    winning_total = game.score(game.winners[0]).total
    return f"{listed_names(winners)} {verb} with {counted(winning_total, 'point')}"
