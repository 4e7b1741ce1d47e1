"""How a player stands in the races of a sheet: the rewards that are better for the first to complete them."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple

from ...engine.door import State, active_seat, borrow_machine, release_machine, round_number, state_of
from ...engine.game import Game
from ...engine.view_types import SheetView, View
from ...layout.data_types import RewardLayout
from ...layout.index import Index, index_of

Standing = Literal["first", "later", "too late"]
"""What a player has won, or that they can no longer be first. A race that is still open has none."""

RaceKey = tuple[str, int]
"""An area, and the index of one of its rewards."""

_Turn = tuple[int, int]  # the round and the active seat


class _Moment(NamedTuple):
    """When a mark was made. The marks that a game starts with have no turn."""

    age: int  # in steps before the present
    turn: _Turn | None


def standings_of(game: Game, view: View, player: int) -> dict[RaceKey, Standing]:
    """A view holds only how many of each bonus were won, so the game's past tells which cells won which."""
    index = index_of(game.ruleset)
    rewards = {
        (name, number): reward
        for name, area in index.areas.items()
        for number, reward in enumerate(area["rewards"])
        if reward["race"]
    }
    if not rewards:
        return {}
    past = _Past(index, state_of(game))
    standings: dict[RaceKey, Standing] = {}
    for race, reward in rewards.items():
        area = race[0]
        finishes = {
            seat: past.finish(seat, area, reward)
            for seat, sheet in enumerate(view["sheets"])
            if _is_complete(sheet, area, reward)
        }
        own = finishes.get(player, past.present)
        is_beaten = any(other.age > own.age and other.turn != own.turn for other in finishes.values())
        if player in finishes:
            standings[race] = "later" if is_beaten else "first"
        elif is_beaten:
            standings[race] = "too late"
    return _without_denied_wins(standings, rewards, view["sheets"][player])


def _is_complete(sheet: SheetView, area: str, reward: RewardLayout) -> bool:
    return len(sheet["areas"][area].keys() & reward["cells"]) >= reward["needs"]


def _without_denied_wins(
    standings: Mapping[RaceKey, Standing], rewards: Mapping[RaceKey, RewardLayout], sheet: SheetView
) -> dict[RaceKey, Standing]:
    """Drops the wins that a sheet's counts rule out. A pad, or a game from a position, lacks the others' past."""
    won = {
        race: rewards[race]["gives" if standing == "first" else "otherwise"]
        for race, standing in standings.items()
        if standing != "too late"
    }
    counts = Counter(gift for gifts in won.values() for gift in gifts)
    denied = {gift for gift, count in counts.items() if sheet["bonuses"].get(gift, count) < count}
    return {race: standing for race, standing in standings.items() if denied.isdisjoint(won.get(race, ()))}


class _Past:
    """When each cell of a game was marked."""

    def __init__(self, index: Index, last: State) -> None:
        self._index = index
        self.present = _Moment(0, _turn_of(last))
        self._marked: dict[tuple[int, str, str], tuple[int, State]] = {}  # its age, and the state before
        state = last
        self._length = 0
        while before := state.before:
            self._length += 1
            move = state.played.move if state.played else None
            if move and move.area and move.cell:
                self._marked[state.seat, move.area, move.cell] = self._length, before
            state = before

    def finish(self, seat: int, area: str, reward: RewardLayout) -> _Moment:
        """When a seat marked the last of a reward's cells."""
        cells = self._index.cells[area]
        keys = [(seat, area, cells[label]["region"] or label) for label in reward["cells"]]
        marks = [self._marked[key] for key in keys if key in self._marked]
        if not marks:
            return _Moment(self._length + 1, None)
        marks.sort(key=lambda mark: -mark[0])
        age, before = marks[min(reward["needs"], len(marks)) - 1]
        return _Moment(age, _turn_of(before))


def _turn_of(state: State) -> _Turn:
    machine = borrow_machine(state)
    turn = round_number(machine), active_seat(machine)
    release_machine(machine)
    return turn
