"""With which dice an entry can be made. A move names its sum, but not the die that the player adds to it."""

from ..engine.door import hand_of_sum, listed, state_of
from ..engine.game import Game
from ..engine.moves import Move
from ..layout.index import index_of

Hand = frozenset[str]


def hands_of(game: Game, player: int, entry: Move) -> list[Hand]:
    """Each set of dice that makes a legal entry. A bonus, and a mark on a pad, have none."""
    index = index_of(game.ruleset)
    source = entry.source or ""
    if source in index.dice:
        return [frozenset([source])]
    if source not in index.sums:
        return []
    legal_move = listed(state_of(game), player, entry)
    return _hands_that_make(game, player, source, legal_move.number) if legal_move else []


def _hands_that_make(game: Game, player: int, source: str, number: int) -> list[Hand]:
    """The game tells one hand. In place of the die that it adds, any other with the same face will do."""
    hand = frozenset(hand_of_sum(state_of(game), player, source, number))
    layout = index_of(game.ruleset).sums[source]
    added = hand.intersection(layout["plus_one_of"]).difference(layout["dice"])
    if len(added) != 1:
        return [hand]
    dice = game.view()["dice"]
    face = dice[min(added)]["face"]
    others = [die for die in layout["plus_one_of"] if die not in hand and dice[die]["face"] == face]
    return [hand, *(hand - added | {die} for die in others)]
