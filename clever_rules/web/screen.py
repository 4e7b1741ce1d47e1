"""All that one visitor sees of a table, as data for the page. It never holds the seed."""

from ..engine.game import Game
from ..engine.view_types import View
from ..language.layout_index import index_of
from ..table import Pad, Told, as_data
from ..table.questions import lots
from .messages import Look
from .pieces import pieces, things
from .prompt import Data, Prompt
from .seating import Visitor
from .shelf import Edited
from .table import Table

_TRAYS = {"pool": "Pool", "field": "Fields", "platter": "Platter", "aside": "Set aside", "out": "Out"}


def screen(table: Table, visitor: Visitor, look: Look) -> Data:
    game, view = table.game, table.game.view()
    player = _mover(game, visitor, look.player)
    shown = next(seat for seat in (look.sheet, player, view["active"]) if seat is not None and seat < game.players)
    prompt = Prompt(table.picking(player), look) if player is not None and player in game.waiting_for else None
    draft = prompt.draft if prompt and shown == player else None
    panels = table.panels.of(game, view, shown, look.is_wide, draft)
    is_pad = isinstance(game, Pad)
    first = look.told if look.telling == table.telling else 0
    return {
        "version": table.news.version,
        "title": game.ruleset.title,
        "round": _round(view, is_pad),
        "rules": str(hash(game.ruleset)),
        "has_hints": not is_pad,
        "is_host": visitor.is_host,
        "player": player,
        "sheet": shown,
        "seats": _seats(table, visitor, view),
        "pieces": pieces({"things": things(game.ruleset), **panels}, look.pieces),
        "trays": [] if is_pad else _trays(view),
        "prompt": prompt and prompt.data(),
        "roll": _roll(game) if table.may_roll(visitor) else None,
        "status": _status(table),
        "can_undo": table.may_undo(visitor, player or 0),
        "story": {"telling": table.telling, "first": first, "told": list(map(_told, table.story.told[first:]))},
        "result": _result(table) if game.is_over else None,
        "notice": table.notice,
        "faults": faults(table.edited) if visitor.is_host else None,
    }


def faults(file: Edited | None) -> Data | None:
    if not file or not file.problems:
        return None
    return {"is_broken": file.is_broken, "is_playable": bool(file.ruleset), "problems": as_data(file.problems)}


def _round(view: View, is_pad: bool) -> str:
    if view["rounds"]:
        return f"Round {view['round']} of {view['rounds']}"
    return "Score pad" if is_pad else f"Round {view['round']}"


def _mover(game: Game, visitor: Visitor, wanted: int | None) -> int | None:
    """The visitor's seat that is asked now. The one that they want goes first, and stays while none is asked."""
    seats = sorted(visitor.seats, key=lambda seat: (seat not in game.waiting_for, seat != wanted))
    return seats[0] if seats else None


def _seats(table: Table, visitor: Visitor, view: View) -> list[Data]:
    game = table.game
    return [
        {
            "name": table.names[player],
            "kind": seat.kind,
            "total": game.score(player).total,
            "is_mine": player in visitor.seats,
            "is_active": player == view["active"] and not game.is_over,
            "is_asked": player in game.waiting_for,
            "is_winner": player in game.winners,
        }
        for player, seat in enumerate(table.seating.seats)
    ]


def _trays(view: View) -> list[Data]:
    """The places that hold dice."""
    trays: dict[str, list[Data]] = {place: [] for place in _TRAYS}
    for name, die in sorted(view["dice"].items(), key=lambda item: item[1]["field"] or 0):
        face = None if name in view["dice_to_roll"] else die["face"]
        trays[die["place"]].append({"name": name, "face": face, "is_flagged": die.get("flagged", False)})
    return [{"name": place, "title": _TRAYS[place], "dice": dice} for place, dice in trays.items() if dice]


def _roll(game: Game) -> list[Data]:
    """A draw is given like a die, whose faces stand for its `lots`."""
    return [
        {
            "name": die,
            "faces": sorted(set(faces)),
            "lots": list(map(index_of(game.ruleset).title, lots(game.ruleset, die))),
        }
        for die, faces in game.faces_to_roll.items()
    ]


def _status(table: Table) -> str:
    if table.game.dice_to_roll:
        return "Waiting for the roll."
    names = [table.names[player] for player in table.game.waiting_for]
    return f"Waiting for {_together(names)}." if names else ""


def _together(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _told(told: Told) -> Data:
    """`marks` are the cells that a step filled, for the page to point out."""
    marked = [event for event in told.events if event.kind == "marked"]
    return {
        "player": told.step.player,
        "sentences": as_data(told.sentences),
        "rolled": [die for die, _ in told.step.roll or ()],
        "marks": [{"area": event.area, "cell": cell} for event in marked for cell in event.cells or ()],
    }


def _result(table: Table) -> Data:
    game, index = table.game, index_of(table.game.ruleset)
    scores = [game.score(player) for player in range(game.players)]
    winners, total = [table.names[player] for player in game.winners], max(score.total for score in scores)
    if game.players == 1:
        headline = f"{total} points"
    else:
        verb = "share the win" if len(winners) > 1 else "win" if winners == ["You"] else "wins"
        headline = f"{_together(winners)} {verb} with {scores[game.winners[0]].total} points"
    rows = [
        {"kind": "area", "name": name, "title": area["title"], "points": [score.areas[name] for score in scores]}
        for name, area in index.areas.items()
    ]
    rows += (
        {"kind": "gift", "name": name, "title": index.title(name), "points": [score.extras[name] for score in scores]}
        for name in scores[0].extras
    )
    return {"headline": headline, "rating": scores[0].rating, "rows": rows}
