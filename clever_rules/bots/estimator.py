"""A network at work on one ruleset: it estimates moves and positions."""

from ..engine.door import State, load_state
from ..language.ruleset import Ruleset
from .botfile import BotFile
from .features.inputs import inputs_of
from .network import Network
from .reroll_search import estimate_due_roll, estimate_moves
from .search import HINTING, NO_DEEPENING, NO_ESTIMATE, PLAYING, Effort, Search, deepen, node_for_position, start_search
from .steering import Pull

_POSITIONS_FOR_A_PLAN = 500  # a plan of rerolls takes about as long as searching these


class Estimator:
    """Several threads may use it at once, since each call borrows a search of its own."""

    def __init__(self, file: BotFile, ruleset: Ruleset) -> None:
        self._inputs = inputs_of(ruleset, file.unit, frozenset(file.inputs))
        self._network = Network.from_file(file, self._inputs.names)
        self._spare_searches: dict[int, list[Search]] = {}  # by the number of players

    def index_of_best_move(self, state: State, player: int) -> int:
        """Which of a player's legal moves to play."""
        if len(state.legal_moves[player]) == 1:
            return 0
        estimates = self._estimate_moves(state, player, PLAYING)
        return estimates.index(max(estimates))

    def move_estimates(self, state: State, player: int) -> list[float]:
        """The final total to expect from each of a player's legal moves."""
        return self._estimate_moves(state, player, HINTING)

    def position_estimate(self, state: State, player: int) -> float:
        """The final total to expect in any position."""
        if state.legal_moves[player]:
            return max(self.move_estimates(state, player))
        search = self._borrow_search(state.players)
        estimate = _estimate_while_not_asked(search, state, player)
        self._spare_searches[state.players].append(search)
        return estimate

    def _estimate_moves(self, state: State, player: int, effort: Effort) -> list[float]:
        search = self._borrow_search(state.players)
        estimates = [node.estimate for node in estimate_moves(search, state, player, effort)]
        self._spare_searches[state.players].append(search)
        return estimates

    def steered(self, pulls: tuple[Pull, ...], players: int, *, is_hasty: bool) -> "SteeredEstimator":
        search = Search(self._inputs, self._network, players)
        search.pulls = pulls
        return SteeredEstimator(search, NO_DEEPENING if is_hasty else PLAYING)

    def _borrow_search(self, players: int) -> Search:
        """A search that nobody is using. One that an error interrupts is not given back."""
        try:
            return self._spare_searches.setdefault(players, []).pop()
        except IndexError:
            return Search(self._inputs, self._network, players)


class SteeredEstimator:
    """Estimates moves with the pulls of a strategy added. It serves one thread, for one game."""

    def __init__(self, search: Search, effort: Effort) -> None:
        self._search = search
        self._effort = effort

    @property
    def positions_searched(self) -> int:
        search = self._search
        return search.reached_earlier + search.reached + _POSITIONS_FOR_A_PLAN * len(search.reroll_plans)

    def move_estimates(self, state: State, player: int) -> list[float]:
        return [node.estimate for node in estimate_moves(self._search, state, player, self._effort)]


def _estimate_while_not_asked(search: Search, state: State, player: int) -> float:
    """The final total to expect while dice are due, others are to move, or the game is over."""
    if state.due:
        load_state(search.machine, state)
        estimate = estimate_due_roll(search, player)
        if estimate != NO_ESTIMATE:
            return estimate
    start_search(search, player)
    node = node_for_position(search, state)
    deepen(search, [node], HINTING)
    return node.estimate
