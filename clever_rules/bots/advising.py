"""A network at work on one ruleset: it estimates moves and positions."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..engine.door import State, load
from ..language.ruleset import Ruleset
from .botfile import BotFile
from .inputs import inputs_of
from .network import Network
from .rolls import expect, judge
from .search import WORST, Effort, Search, begin, deepen, stand

_PLAYING = Effort(passes=12, width=1, room=90, margin=0.2, only_best=True)
_HINTING = Effort(passes=60, width=3, room=600, margin=0.25, only_best=False)  # a person waits for just one


class Adviser:
    """Several threads may use it at once."""

    def __init__(self, file: BotFile, ruleset: Ruleset) -> None:
        self._inputs = inputs_of(ruleset, file.unit, frozenset(file.inputs))
        self._network = Network.from_file(file, self._inputs.names)
        self._spare: dict[int, list[Search]] = {}

    def pick(self, state: State, player: int) -> int:
        """The place of the best among a player's legal moves."""
        if len(state.options[player]) == 1:
            return 0
        search = self._borrow(state.players)
        estimates = [move.estimate for move in judge(search, state, player, _PLAYING)]
        self._spare[state.players].append(search)
        return estimates.index(max(estimates))

    def estimates(self, state: State, player: int) -> list[float]:
        """The final total to expect from each of a player's legal moves."""
        with self._search(state.players) as search:
            return [move.estimate for move in judge(search, state, player, _HINTING)]

    def value(self, state: State, player: int) -> float:
        """The final total to expect in any position."""
        if state.options[player]:
            return max(self.estimates(state, player))
        with self._search(state.players) as search:
            load(search.m, state)
            if state.due and (weighed := expect(search, player)) != WORST:
                return weighed
            begin(search, player)
            node = stand(search, state)
            deepen(search, [node], _HINTING)
            return node.estimate

    def _borrow(self, players: int) -> Search:
        try:
            return self._spare.setdefault(players, []).pop()
        except IndexError:
            return Search(self._inputs, self._network, players)

    @contextmanager
    def _search(self, players: int) -> Iterator[Search]:
        yield (search := self._borrow(players))
        self._spare[players].append(search)
