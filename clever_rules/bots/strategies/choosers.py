"""Lets any bot follow a strategy."""

from ...engine.door import (
    LegalMove,
    Machine,
    State,
    borrow_machine,
    load_state,
    play_move,
    release_machine,
    round_of,
    select_seat,
)
from ..base import Bot
from ..rollouts import GreedyChooser, RandomChooser, totals_after_moves
from ..steering import Pull, move_bias, position_bias
from ..trained import TrainedBot
from ..whole_entries import EntryWalk, has_open_entry, ways_to_finish

_FOR_ITS_OWN_MOVE = 0.25  # points; a bot keeps to its move unless a strategy or a total speaks against that


def steered(bot: Bot, own: RandomChooser, pulls: tuple[Pull, ...], players: int, *, is_hasty: bool) -> RandomChooser:
    """What chooses a bot's moves in one game with some aims in mind. `own` chooses them without.

    A trained bot that `is_hasty` looks less far ahead, and plays a few times as fast.
    """
    if isinstance(bot, TrainedBot):
        return _SteeredSearch(bot, pulls, players, is_hasty)
    return _SteeredChoice(own, pulls) if pulls else own


def positions_searched(chooser: RandomChooser) -> int:
    """The work that a steered bot's search has done, which is the same on every machine. Other bots count as 0."""
    return chooser.estimator.positions_searched if isinstance(chooser, _SteeredSearch) else 0


class _SteeredSearch(RandomChooser):
    """A trained bot, whose search sees the aims in every position that it reaches."""

    def __init__(self, bot: TrainedBot, pulls: tuple[Pull, ...], players: int, is_hasty: bool) -> None:
        super().__init__(None)
        self._pulls = pulls
        self.estimator = bot._estimator.steered(pulls, players, is_hasty=is_hasty)

    def choose(self, state: State, seat: int) -> LegalMove:
        moves = state.legal_moves[seat]
        if len(moves) == 1:
            return moves[0]
        round_number = round_of(state)
        estimates = self.estimator.move_estimates(state, seat)
        merits = [
            estimate + move_bias(self._pulls, move, round_number)
            for move, estimate in zip(moves, estimates, strict=True)
        ]
        return moves[merits.index(max(merits))]


class _SteeredChoice(RandomChooser):
    """Any other bot. It looks one move ahead, and only a greedy one also counts its points there."""

    def __init__(self, own: RandomChooser, pulls: tuple[Pull, ...]) -> None:
        super().__init__(None)
        self._own = own
        self._pulls = pulls

    def choose(self, state: State, seat: int) -> LegalMove:
        moves = state.legal_moves[seat]
        if len(moves) == 1:
            return moves[0]
        own_move = self._own.choose(state, seat)
        merits = [self._bias(state, seat, move) for move in moves]
        if isinstance(self._own, GreedyChooser):
            merits = [bias + total for bias, total in zip(merits, totals_after_moves(state, seat), strict=True)]
        merits[moves.index(own_move)] += _FOR_ITS_OWN_MOVE
        return moves[merits.index(max(merits))]

    def _bias(self, state: State, seat: int, move: LegalMove) -> float:
        """An entry that the move leaves open counts as the way to finish it that serves the aims best."""
        machine = borrow_machine(state)
        play_move(machine, seat, move)
        if has_open_entry(machine, seat):
            finishes = ways_to_finish(EntryWalk(seat), machine, state, move)
            bias = max(self._bias_in(machine, finish.after, seat) for finish in finishes)
        else:
            select_seat(machine, seat)
            bias = position_bias(self._pulls, machine)
        release_machine(machine)
        return bias + move_bias(self._pulls, move, round_of(state))

    def _bias_in(self, machine: Machine, state: State, seat: int) -> float:
        load_state(machine, state)
        select_seat(machine, seat)
        return position_bias(self._pulls, machine)
