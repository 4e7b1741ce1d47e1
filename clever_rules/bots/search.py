"""Looks ahead through the decisions that a player makes before the next roll."""

from typing import NamedTuple

from ..engine.state import State
from ..engine.tables import Tables
from .inputs import Inputs
from .network import Network, Reader, one_thread
from .outcomes import outcomes

_PASSES = 8
_WIDTH = 6  # the positions opened in one pass
_MARGIN = 0.25  # in the network's units: how far behind the best a position can be and still be opened


class _Leaf(NamedTuple):
    estimate: float
    move: int  # the index of the first move on the way here
    state: State


class Search:
    """Opens the most promising positions in which the player decides again, such as bonus chains and extra dice."""

    def __init__(self, inputs: Inputs, network: Network) -> None:
        self._inputs, self._reader, self._network = inputs, Reader(inputs), network

    def estimates(self, tables: Tables, state: State, player: int, *, only_best: bool) -> list[float]:
        """The final total to expect from each legal move. With `only_best`, it stops once the best move is clear."""
        margin = _MARGIN * self._network.unit
        reached = list(enumerate(outcomes(tables, state, player)))
        best = [-float("inf")] * len(reached)
        leaves: list[_Leaf] = []
        with one_thread():
            for passes_left in reversed(range(_PASSES)):
                leaves += self._leaves(reached, player)
                leaves.sort(key=lambda leaf: -leaf.estimate)
                close = [leaf for leaf in leaves if leaf.estimate >= leaves[0].estimate - margin]
                opened = [leaf for leaf in close if player in leaf.state.waiting][:_WIDTH]
                if not (opened and passes_left) or (only_best and len({leaf.move for leaf in close}) == 1):
                    break
                leaves = [leaf for leaf in leaves if leaf not in opened]
                reached = [(leaf.move, after) for leaf in opened for after in outcomes(tables, leaf.state, player)]
        for leaf in leaves:
            best[leaf.move] = max(best[leaf.move], leaf.estimate)
        return best

    def _leaves(self, reached: list[tuple[int, State]], player: int) -> list[_Leaf]:
        distinct = {(move, self._inputs.row(state, player)): state for move, state in reached}
        rows = self._reader.stack([row for _, row in distinct])
        goes_on = [state.phase != "over" for state in distinct.values()]
        estimates = self._reader.estimates(self._network, rows, goes_on).tolist()
        return [
            _Leaf(estimate, move, state)
            for estimate, ((move, _), state) in zip(estimates, distinct.items(), strict=True)
        ]
