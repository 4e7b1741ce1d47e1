"""All that one visitor sees of a table, as data for the page. It never holds the seed. This runs in a worker."""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.game import Game
from ..engine.view_types import View
from ..errors import CleverError
from ..layout.data_types import Face
from ..layout.index import index_of
from ..table import Pad
from ..table.pad_wording import open_total_note
from ..table.questions import lots
from . import capacity
from .changes import may_roll
from .fragments import PanelCache, fragments_to_send, legend_json
from .hiding import visible_game
from .messages import Data, Look, encoded
from .offer import Offer
from .pad_screen import actions_on_pad, pad_data
from .prompt import Prompt
from .real_dice import roll_prompt, undone_roll
from .recent import Recent
from .results import listed_names, result_of
from .seating import Seating, Visitor
from .short_names import short_names
from .snapshots import Snapshot, game_of
from .story_data import StoryData
from .trays import actions_in_hand, trays_of
from .undoing import undone

_panel_caches: Recent[PanelCache] = Recent(capacity.TABLES)  # by the table's name


class Scene(NamedTuple):
    """What the server knows of a table at one moment, for one visitor."""

    table_name: str
    version: str
    game: Snapshot
    seating: Seating
    visitor: Visitor
    notice: str
    faults: Data | None
    question: Data | None


class _Sight:
    """What one visitor can see and do while the game stays as it is. It is kept from one tap to the next."""

    def __init__(self, scene: Scene) -> None:
        self.whole_game = game_of(scene.game)
        self.game = visible_game(self.whole_game, scene.visitor.seats)
        self.view = self.game.view()
        self.story = StoryData(self.game, scene.seating.names)
        self._scene = scene
        self._offers: dict[int, Offer] = {}
        self._undos: dict[int, Data | None] = {}

    def is_of(self, snapshot: Snapshot) -> bool:
        own = self._scene.game
        return own.id == snapshot.id and own.file_rules == snapshot.file_rules

    def offer(self, player: int) -> Offer:
        if player not in self._offers:
            self._offers[player] = Offer(self.game, player, has_links=bool(self._scene.seating.links))
        return self._offers[player]

    def undo(self, shown_seat: int) -> Data | None:
        if shown_seat not in self._undos:
            self._undos[shown_seat] = _undo(self._scene, self.whole_game, shown_seat)
        return self._undos[shown_seat]


_sights: Recent[_Sight] = Recent(2 * capacity.TABLES)


def _sight_of(scene: Scene) -> _Sight:
    """Only each visitor's latest is kept, so that a quick table does not push out those of slow ones."""
    key = (scene.table_name, scene.visitor)
    sight = _sights.get(key)
    if sight is None or not sight.is_of(scene.game):
        sight = _Sight(scene)
    return _sights.put(key, sight)


def encoded_screen(scene: Scene, look: Look) -> bytes:
    return encoded(_screen(scene, look))


def _screen(scene: Scene, look: Look) -> Data:
    """The answer to a `Look`. Its `player` is the seat that the visitor moves for, and `sheet` the seat on show.

    Of the `whole_game` it tells only who is still asked, and what Undo would do.
    """
    visitor = scene.visitor
    names = scene.seating.names
    sight = _sight_of(scene)
    game = sight.game
    view = sight.view
    is_pad = isinstance(game, Pad)
    player = _seat_to_move_for(game, visitor, look.player)
    shown_seat = _seat_to_show(game, view, player, look.sheet)

    prompt = None
    if player is not None and player in game.waiting_for:
        prompt = Prompt(sight.offer(player), look)
    draft = prompt.draft if prompt and shown_seat == player else None
    panel_cache = _panel_caches.put(scene.table_name, _panel_caches.get(scene.table_name) or PanelCache())
    panels = panel_cache.panels(game, view, shown_seat, look, draft)
    undo = sight.undo(shown_seat)

    return {
        "version": scene.version,
        "title": game.ruleset.title,
        "ruleset": game.ruleset.name,  # by which a browser keeps its best scores, and the tips that it has shown
        "round": _round_title(view, is_pad),
        "rules": scene.game.rules.whole,  # by which the page notices an edit
        "has_hints": not is_pad,
        "is_host": visitor.is_host,
        "player": player,
        "sheet": shown_seat,
        "seats": _seats(scene, game, view),
        "pieces": fragments_to_send({"things": legend_json(game.ruleset), **panels}, look.pieces),
        "trays": [] if is_pad else trays_of(game.ruleset, view),
        "hand": _hand(game, view, shown_seat),
        "prompt": prompt.data() if prompt else None,
        "roll": _dice_to_roll(game) if may_roll(game, visitor) else None,
        "roll_prompt": roll_prompt(game, view, names) if may_roll(game, visitor) else None,
        "pad": pad_data(game, view) if isinstance(game, Pad) else None,
        "status": _status(sight.whole_game, names),
        "can_undo": undo is not None and undo["is_allowed"],
        "undo": undo,
        "story": sight.story.since(look.telling),
        "result": result_of(game, scene.game.id, names) if game.is_over else None,
        "notice": scene.notice or open_total_note(view),
        "faults": scene.faults,
        "question": scene.question,
    }


def _seat_to_move_for(game: Game, visitor: Visitor, wanted: int | None) -> int | None:
    """One of the visitor's seats: one that is asked if there is any, and among these the wanted one or the first."""
    asked = [seat for seat in visitor.seats if seat in game.waiting_for]
    candidates = asked or visitor.seats
    if wanted in candidates:
        return wanted
    return candidates[0] if candidates else None


def _seat_to_show(game: Game, view: View, player: int | None, wanted: int | None) -> int:
    for seat in (wanted, player):
        if seat is not None and seat < game.players:
            return seat
    return view["active"]


def _hand(game: Game, view: View, seat: int) -> list[Data]:
    if isinstance(game, Pad):
        return actions_on_pad(game, view)
    return actions_in_hand(game.ruleset, view, seat)


def _round_title(view: View, is_pad: bool) -> str:
    if view["rounds"]:
        return f"Round {view['round']} of {view['rounds']}"
    return "Score pad" if is_pad else f"Round {view['round']}"


def _seats(scene: Scene, game: Game, view: View) -> list[Data]:
    names = scene.seating.names
    shortened = short_names(names)
    return [
        {
            "name": names[player],
            "short_name": shortened[player],
            "kind": seat.kind,
            "total": game.score(player).total,
            "is_mine": player in scene.visitor.seats,
            "is_active": player == view["active"] and not game.is_over,
            "is_asked": player in scene.game.waiting_for,
            "is_winner": player in game.winners,
        }
        for player, seat in enumerate(scene.seating.seats)
    ]


def _dice_to_roll(game: Game) -> list[Data]:
    """The real dice whose faces are to be tapped. A draw is given like a die, whose faces stand for its `lots`."""
    index = index_of(game.ruleset)
    return [
        {"name": die, "faces": _in_order(faces), "lots": [index.title(lot) for lot in lots(game.ruleset, die)]}
        for die, faces in game.faces_to_roll.items()
    ]


def _in_order(faces: Sequence[Face]) -> list[Face]:
    """Each face once: the numbers from the lowest, and then the named ones."""
    numbers = sorted({face for face in faces if isinstance(face, int)})
    return [*numbers, *dict.fromkeys(face for face in faces if isinstance(face, str))]


def _status(game: Game, names: list[str]) -> str:
    if game.dice_to_roll:
        return "Waiting for the roll."
    asked = [names[player] for player in game.waiting_for]
    return f"Waiting for {listed_names(asked)}." if asked else ""


def _undo(scene: Scene, game: Game, shown_seat: int) -> Data | None:
    """What the Undo button does, if anything. For a guest with real dice, it can also tell why it does nothing."""
    visitor = scene.visitor
    try:
        earlier, mover = undone(game, scene.seating, visitor, shown_seat)
    except CleverError:
        if game.manual_dice and game.history and not visitor.is_host:
            return {"is_allowed": False, "player": visitor.seats[0], "whose": None}
        return None
    is_plain_whose = mover is None or visitor.seats == (mover,) or not scene.seating.links
    whose = None if mover is None or is_plain_whose else scene.seating.names[mover]
    return {"is_allowed": True, "player": mover or 0, "whose": whose, **undone_roll(game, earlier)}
