# cython: language_level=3
"""Weighs each way in which a few dice can fall, where a player chooses the dice to throw or may reroll for free.

The worth of every hand is worked out once a turn, as a plan, and serves for all its rerolls.
"""

from typing import Any

import numpy as np

from ..engine.door import (
    Action,
    Machine,
    Option,
    Program,
    State,
    Step,
    action_dice,
    ask,
    count_bits,
    freeze,
    land,
    load,
    play,
    refill,
    sit,
    total,
    unspent,
)
from ..engine.machine.codes import (
    ACTION,
    ALL,
    ANY,
    ASK,
    CHANGED,
    DICE_CHOICE,
    DUE,
    FACES,
    NOT_A_DIE,
    PICKING,
    REROLL,
    REROLLS,
    ROLL_BASE,
    TASK,
    WAITING,
)
from .hands import hands_of
from .search import WORST, Node, Search, back_up, begin, deepen, reach

_PLANS = 64  # that are kept


def judge(s: Search, state: State, seat: int, passes: int, room: int, only_best: bool) -> list[Node]:
    """A node for each legal move of a seat, with the final total to expect from it. See `deepen` for the limits."""
    options = state.options[seat]
    weighed: list[float] = []
    for option in options:
        weighed.append(_after_throw(s, state, seat, option))
    begin(s, seat)
    moves: list[Node] = []
    for index in range(len(options)):
        moves.append(reach(s, state, options[index]) if weighed[index] == WORST else Node(weighed[index]))
    deepen(s, moves, passes, room, only_best)
    return moves


def _after_throw(s: Search, state: State, seat: int, option: Option) -> float:
    program = state.program
    if not (
        option.kind == DICE_CHOICE or (option.kind == ACTION and _is_free(program, program.actions[option.action]))
    ):
        return WORST
    load(s.m, state)
    play(s.m, seat, option)
    return expect(s, seat)


def _is_free(program: Program, action: Action) -> bool:
    """Whether it is a reroll that comes back by itself, and for which all dice are the same."""
    if action.does == REROLL and action.condition is None and not action.gifts:
        for step in program.steps:
            if action.row in step.refills:
                return True
    return False


def _free_reroll(program: Program, step: Step) -> Action | None:
    for action in step.actions:
        if _is_free(program, action):
            return action
    return None


def expect(s: Search, seat: int) -> float:
    """The final total to expect in the search's machine, which has dice due. `WORST` if no plan covers them."""
    m, program, rolling = s.m, s.m.program, s.m.step
    due: int = m.slots[DUE]
    asking = rolling if rolling.op == ASK and not rolling.chooses_dice else program.steps[rolling.index + 1]
    action = _free_reroll(program, asking)
    if (
        due >> NOT_A_DIE
        or rolling.deals >= 0
        or asking.condition is not None
        or (action is None and not rolling.chooses_dice)
    ):
        return WORST
    roll: list[int] = []
    for die in range(program.dice):
        if due >> die & 1:
            roll.append(die * ROLL_BASE + program.sources[die].faces[0])
    land(m, roll)
    sit(m, seat)
    if m.step is not asking or not m.slots[WAITING] >> seat & 1 or m.slots[m.base + TASK] != PICKING:
        return WORST
    dice, rerolls, choose = due, 0, 0
    if action is not None:
        dice, rerolls, choose = due | action_dice(m, action), unspent(m, action.row), action.choose
        refill(m, action.row, 0)
    kept: list[int] = []
    for die in range(program.dice):
        if dice >> die & 1:
            kept.append(0 if due >> die & 1 else m.slots[FACES + die])
            m.slots[FACES + die] = 0
    m.slots[REROLLS] = 0
    plan = _plan(s, seat, dice, choose)
    if plan is None:
        return WORST
    hands, by_rerolls = plan
    if rerolls not in by_rerolls:
        by_rerolls[rerolls] = hands.with_rerolls(by_rerolls[0], rerolls)
    return float(hands.chances(tuple(kept)).dot(by_rerolls[rerolls]))


def _plan(s: Search, seat: int, dice: int, choose: int) -> Any:
    """The hands of some dice, and their worth by the rerolls left. The machine holds the pick without their faces."""
    m = s.m
    key = seat, dice, _footprint(m)
    if key not in s.plans:
        count = count_bits(dice)
        sizes = tuple(range(1, count + 1)) if choose == ANY else (count,) if choose == ALL else (choose,)
        sources = [m.program.sources[die] for die in range(m.program.dice) if dice >> die & 1]
        hands = hands_of(tuple([(source.kin, source.faces) for source in sources]), sizes if choose else ())
        if len(s.plans) >= _PLANS:
            s.plans.clear()
        s.plans[key] = hands and (hands, {0: _worth_of(s, freeze(m, None), seat, dice, hands.hands)})
    return s.plans[key]


def _footprint(m: Machine) -> bytes:
    """The position, with all that the machine notes by the way in one form."""
    for seat in range(m.players):
        sit(m, seat)
        total(m)
    m.slots[CHANGED] = 0
    return bytes(m.data)


def _worth_of(s: Search, blank: State, seat: int, dice: int, hands: list[tuple[int, ...]]) -> Any:
    """For each hand, the total to expect from the best move that is no reroll."""
    m = s.m
    begin(s, seat)
    choices: list[list[Node]] = []
    for hand in hands:
        load(m, blank)
        place = 0
        for die in range(m.program.dice):
            if dice >> die & 1:
                m.slots[FACES + die] = hand[place]
                place += 1
        sit(m, seat)
        ask(m)
        state, moves = freeze(m, None), []
        for option in state.options[seat]:
            moves.append(reach(s, state, option))
        choices.append(moves)
    back_up(s)
    worth: list[float] = []
    for choice in choices:
        best: float = WORST
        for move in choice:
            best = max(best, move.estimate)
        worth.append(best)
    return np.array(worth)
