"""What could it be worth to mark some cells? Finished sheets are filled in by force, and scored again."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...engine.analysis import rewards_of_area
from ...engine.door import Area, Machine, codes, copy_position, count_marks, give, mark_at, put_mark, select_seat, total
from ...errors import RulesetError
from ..steering import MarkCells


class Stake(NamedTuple):
    """Means over the sheets that fell short of a goal. `share_short` is their share of all sheets."""

    points: float
    missing_marks: float
    share_short: float


def stake_of(goal: MarkCells, finished: Sequence[Machine]) -> Stake:
    """Each machine holds a finished game, with the seat selected whose sheet counts."""
    gains, missing = [], []
    trial = Machine(finished[0].program, finished[0].players)
    for machine in finished:
        lacking = goal.needed - count_marks(machine, goal.cells, goal.least_mark)
        if lacking <= 0:
            continue
        copy_position(trial, machine)
        select_seat(trial, machine.seat)
        with suppress(RulesetError):  # no game may be able to reach such a sheet
            before = total(trial)
            _fill(trial, goal, lacking)
            gains.append(total(trial) - before)
            missing.append(lacking)
    if not gains:
        return Stake(0.0, 0.0, 0.0)
    return Stake(sum(gains) / len(gains), sum(missing) / len(missing), len(gains) / len(finished))


def _fill(machine: Machine, goal: MarkCells, count: int) -> None:
    """Mark so many more cells of a goal, and hand out the rewards that this completes."""
    area = goal.area
    open_rewards = [
        reward for reward in rewards_of_area(area) if count_marks(machine, reward.cells, reward.least) < reward.needed
    ]
    mark = _usual_mark(machine, area)
    empty = [cell for cell in goal.cells if mark_at(machine, cell) < goal.least_mark]
    for cell in empty[:count]:
        put_mark(machine, area, (cell,), mark)
    for reward in open_rewards:
        if count_marks(machine, reward.cells, reward.least) >= reward.needed:
            for gift in reward.gifts:
                give(machine, machine.program.gifts[gift], 0, "reward", area.name, reward.key)


def _usual_mark(machine: Machine, area: Area) -> int:
    """A cross, or in an area of numbers the middle one of those that it holds."""
    if all(way.write is None for way in area.ways):
        return codes.CROSS
    marks = [mark_at(machine, spot.cell) for way in area.ways for spot in way.spots]
    numbers = sorted(mark for mark in marks if mark > codes.CROSS)
    return numbers[len(numbers) // 2] if numbers else codes.ZERO + 1
