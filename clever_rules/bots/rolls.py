# cython: language_level=3
"""Weighs each way in which a few dice can fall, where a player may keep some and reroll the others for free.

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
    make,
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
    DRAW,
    DUE,
    FACES,
    OVER,
    PICKING,
    REROLL,
    REROLLS,
    ROLL_BASE,
    TASK,
    WAITING,
)
from .hands import hands_of
from .search import WORST, Effort, Node, Search, back_up, begin, deepen, reach, scored

_PLANS = 64  # that are kept
_PRIME = 1_000_003


def judge(s: Search, state: State, seat: int, effort: Effort) -> list[Node]:
    """A node for each legal move of a seat, with the final total to expect from it."""
    options = state.options[seat]
    weighed: list[float] = []
    for option in options:
        weighed.append(_after_throw(s, state, seat, option))
    begin(s, seat)
    load(s.m, state)
    state = scored(s)
    moves: list[Node] = []
    for index in range(len(options)):
        moves.append(reach(s, state, options[index]) if weighed[index] == WORST else Node(weighed[index]))
    deepen(s, moves, effort)
    return moves


def _after_throw(s: Search, state: State, seat: int, option: Option) -> float:
    if option.kind != ACTION or not _is_free(state.program, state.program.actions[option.action]):
        return WORST
    load(s.m, state)
    play(s.m, seat, option)
    return expect(s, seat)


def _is_free(program: Program, action: Action) -> bool:
    """Whether it is a reroll of chosen dice that comes back by itself, and has no rule of its own."""
    if action.does == REROLL and action.choose != ALL and action.condition is None and not action.gifts:
        for step in program.steps:
            for row in step.refills:
                if row.slot == action.row.slot:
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
    if action is None or rolling.op == DRAW or rolling.deals >= 0 or asking.condition is not None:
        return WORST
    roll: list[int] = []
    for die in range(program.dice):
        if due >> die & 1:
            roll.append(die * ROLL_BASE + program.sources[die].faces[0])
    land(m, roll)
    sit(m, seat)
    if m.step.index != asking.index or not m.slots[WAITING] >> seat & 1 or m.slots[m.base + TASK] != PICKING:
        return WORST
    dice, rerolls = due | action_dice(m, action), unspent(m, action.row)
    refill(m, action.row, 0)
    kept: list[int] = []
    for die in range(program.dice):
        if dice >> die & 1:
            kept.append(0 if due >> die & 1 else m.slots[FACES + die])
            m.slots[FACES + die] = 0
    m.slots[REROLLS] = 0
    plan = _plan(s, seat, dice, action.choose)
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
        sizes = tuple(range(1, count + 1)) if choose == ANY else (choose,)
        sources = [m.program.sources[die] for die in range(m.program.dice) if dice >> die & 1]
        hands = hands_of(tuple([(source.kin, source.faces) for source in sources]), sizes)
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
    by_sheet: dict[int, Node] = {}
    for hand in hands:
        load(m, blank)
        place = 0
        for die in range(m.program.dice):
            if dice >> die & 1:
                m.slots[FACES + die] = hand[place]
                place += 1
        sit(m, seat)
        ask(m)
        state = freeze(m, None)
        moves: list[Node] = []
        for option in state.options[seat]:
            moves.append(_reach_once(s, state, option, by_sheet))
        choices.append(moves)
    back_up(s)
    worth: list[float] = []
    for choice in choices:
        best: float = WORST
        for move in choice:
            best = max(best, move.estimate)
        worth.append(best)
    return np.array(worth)


def _reach_once(s: Search, state: State, option: Option, by_sheet: dict[int, Node]) -> Node:
    """Many hands make the same entry. Where dice are rolled next, the sheet alone says what that is worth."""
    m = s.m
    load(m, state)
    make(m, s.seat, option)
    key = len(m.pending)
    mask: int = 0xFF_FFFF_FFFF
    for slot in range(m.base, m.base + m.program.own_slots):
        key = (key * _PRIME + m.slots[slot]) & mask
    for cell in range(m.sheet, m.sheet + len(m.program.blank)):
        key = (key * _PRIME + m.marks[cell]) & mask
    node: Node | None = by_sheet.get(key)
    if node is None:
        reached = s.reached
        node = reach(s, state, option)
        if s.reached == reached + 1 and (m.step.op == OVER or not s.reader.shows_dice):
            by_sheet[key] = node
    return node
