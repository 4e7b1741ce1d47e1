"""Looks ahead through the decisions that a player makes before the next roll."""

from dataclasses import dataclass
from functools import reduce
from operator import and_

from ..engine.state import State
from ..engine.tables import Tables
from .inputs import Inputs
from .network import Network, Reader, one_thread
from .outcomes import outcomes

_PASSES = 6
_POSITIONS = 60  # once it has reached this many beyond the first moves, it opens no more
_HINT_EFFORT = 10  # a person waits for one hint, but a study for many moves
_WIDTH = 3  # the positions opened in one pass
_MARGIN = 0.25  # in the network's units: how far behind the best a position can be and still be opened


@dataclass(slots=True)
class _Leaf:
    state: State
    moves: int = 0  # a bit for each legal move that can lead here; bonuses in another order often do
    estimate: float = 0


class Search:
    """Opens the most promising positions in which the player decides again, such as bonus chains and extra dice."""

    def __init__(self, inputs: Inputs, network: Network) -> None:
        self._inputs, self._reader, self._network = inputs, Reader(inputs), network

    def estimates(self, tables: Tables, state: State, player: int, *, only_best: bool) -> list[float]:
        """The final total to expect from each legal move. With `only_best`, it stops once the best move is clear."""
        first = outcomes(tables, state, player)
        reached = [(1 << move, after) for move, after in enumerate(first)]
        leaves: dict[bytes, _Leaf] = {}
        effort = 1 if only_best else _HINT_EFFORT
        room = effort * _POSITIONS
        with one_thread():
            for passes_left in reversed(range(effort * _PASSES)):
                self._add(leaves, reached, player)
                ranked = sorted(leaves.items(), key=lambda item: -item[1].estimate)
                least = ranked[0][1].estimate - _MARGIN * self._network.unit
                close = {row: leaf for row, leaf in ranked if leaf.estimate >= least}
                rows = [row for row, leaf in close.items() if player in leaf.state.waiting][:_WIDTH]
                is_clear = only_best and reduce(and_, [leaf.moves for leaf in close.values()])
                if is_clear or not (rows and passes_left and room > 0):
                    break
                opened = [leaves.pop(row) for row in rows]
                reached = [(leaf.moves, after) for leaf in opened for after in outcomes(tables, leaf.state, player)]
                room -= len(reached)
        return [next(leaf.estimate for _, leaf in ranked if leaf.moves >> move & 1) for move in range(len(first))]

    def value(self, state: State, player: int) -> float:
        rows = self._reader.stack([self._inputs.row(state, player)])
        return float(self._reader.estimates(self._network, rows, [True])[0])

    def _add(self, leaves: dict[bytes, _Leaf], reached: list[tuple[int, State]], player: int) -> None:
        new: dict[bytes, _Leaf] = {}
        for moves, state in reached:
            row = self._inputs.row(state, player)
            if row not in leaves:
                leaves[row] = new[row] = _Leaf(state)
            leaves[row].moves |= moves
        goes_on = [leaf.state.phase != "over" for leaf in new.values()]
        estimates = self._reader.estimates(self._network, self._reader.stack(list(new)), goes_on)
        for leaf, estimate in zip(new.values(), estimates.tolist(), strict=True):
            leaf.estimate = estimate
