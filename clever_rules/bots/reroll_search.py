# cython: language_level=3
"""Weighs each way in which a few dice can fall, where a player may keep some and reroll the others for free.

The worth of every hand is worked out once a turn, as a plan, and serves for all its rerolls.
"""

from typing import Any

import numpy as np

from ..engine.bits import count_bits, has_bit
from ..engine.door import (
    Action,
    LegalMove,
    Machine,
    Program,
    State,
    Step,
    action_dice,
    apply_move,
    apply_roll,
    ask_seat,
    due_dice,
    face_of,
    forget_sheet_changes,
    freeze,
    is_waiting,
    load_state,
    mark_at,
    play_move,
    refill,
    seat_slot,
    select_seat,
    set_face,
    set_reroll_count,
    task_of,
    total,
    unspent,
)
from ..engine.machine.codes import ACTION, ALL, ANY, ASK, DRAW, IS_KEPT, NOT, OVER, PICKING, REROLL, ROLL_BASE
from .reroll_odds import THROWN, Die, RerollPlan, odds_of
from .search import (
    NO_ESTIMATE,
    Effort,
    Node,
    Search,
    deepen,
    node_for_move,
    scored_state,
    start_search,
    update_estimates,
)
from .whole_entries import has_open_entry

_MOST_PLANS = 64  # in the cache
_HASH_FACTOR = 1_000_003


def estimate_moves(search: Search, state: State, seat: int, effort: Effort) -> list[Node]:
    """A node for each legal move of a seat, with the final total to expect from it."""
    moves = state.legal_moves[seat]
    reroll_estimates: list[float] = []
    for move in moves:  # these come first, since making a plan starts a search of its own
        reroll_estimates.append(_estimate_free_reroll(search, state, seat, move))

    start_search(search, seat)
    load_state(search.machine, state)
    state = scored_state(search)
    nodes: list[Node] = []
    for index in range(len(moves)):
        if reroll_estimates[index] == NO_ESTIMATE:
            nodes.append(node_for_move(search, state, moves[index]))
        else:
            nodes.append(Node(reroll_estimates[index]))
    deepen(search, nodes, effort)
    return nodes


def _estimate_free_reroll(search: Search, state: State, seat: int, move: LegalMove) -> float:
    """`NO_ESTIMATE` for any other move."""
    if move.kind != ACTION or not _is_free_reroll(state.program, state.program.actions[move.action]):
        return NO_ESTIMATE
    load_state(search.machine, state)
    play_move(search.machine, seat, move)
    return estimate_due_roll(search, seat)


def _is_free_reroll(program: Program, action: Action) -> bool:
    """Whether it is a reroll of chosen dice that some step refills, and the way to a hand does not matter."""
    if action.does != REROLL or action.choose == ALL or action.gifts or action.costs or action.use_counts:
        return False
    if (action.condition is not None or program.notes_kept) and not _keeps_dice_for_good(action):
        return False
    for step in program.steps:
        for row in step.refills:
            if row.slot == action.row.slot:
                return True
    return False


def _keeps_dice_for_good(reroll: Action) -> bool:
    """Then each choice of dice gets a plan of its own, for those dice alone. It is exact for the last two rerolls."""
    condition = reroll.condition
    if condition is None or condition.op != NOT:
        return False
    return condition.parts[0].op == IS_KEPT


def _free_reroll_in(program: Program, step: Step) -> Action | None:
    if step.after_reroll:
        return None
    for action in step.actions:
        if _is_free_reroll(program, action):
            return action
    return None


def estimate_due_roll(search: Search, seat: int) -> float:
    """The final total to expect in the search's machine, which has dice due. `NO_ESTIMATE` if no plan covers them."""
    machine = search.machine
    due = due_dice(machine)
    reroll = _go_on_to_pick(machine, seat)
    if reroll is None:
        return NO_ESTIMATE
    dice = due | action_dice(machine, reroll)
    rerolls_left = unspent(machine, reroll.row)
    kept = []
    for die in range(machine.program.dice):
        if has_bit(dice, die):
            kept.append(THROWN if has_bit(due, die) else face_of(machine, die))

    _forget_rolls(machine, dice, reroll)
    plan = _cached_plan(search, seat, dice, reroll)
    if plan is None:
        return NO_ESTIMATE
    estimate: float = plan.worth_of_keeping(tuple(kept), rerolls_left)
    return estimate


def _go_on_to_pick(machine: Machine, seat: int) -> Action | None:
    """Let the due dice fall anyhow. Returns the free reroll, if that leads straight to a pick in which a seat has one.

    Then that seat is selected.
    """
    rolling = machine.step
    is_rerolling = rolling.op == ASK and not rolling.chooses_dice
    picking = rolling if is_rerolling else machine.program.steps[rolling.index + 1]
    reroll = _free_reroll_in(machine.program, picking)
    if reroll is None or rolling.op == DRAW or rolling.deals >= 0 or picking.condition is not None:
        return None

    roll: list[int] = []
    for die in range(machine.program.dice):
        if has_bit(due_dice(machine), die):
            roll.append(die * ROLL_BASE + machine.program.sources[die].faces[0])
    apply_roll(machine, roll)
    select_seat(machine, seat)
    if machine.step.index == picking.index and is_waiting(machine, seat) and task_of(machine) == PICKING:
        return reroll
    return None


def _forget_rolls(machine: Machine, dice: int, reroll: Action) -> None:
    """Take away the faces and the rerolls, so that the position is the same for all rolls of a turn."""
    refill(machine, reroll.row, 0)
    set_reroll_count(machine, 0)
    for die in range(machine.program.dice):
        if has_bit(dice, die):
            set_face(machine, die, 0)


def _cached_plan(search: Search, seat: int, dice: int, reroll: Action) -> Any:
    """The `RerollPlan` of some dice, or None if they have too many hands. The machine holds the pick, without faces."""
    key = (seat, dice, _position_key(search.machine))
    if key not in search.reroll_plans:
        if len(search.reroll_plans) >= _MOST_PLANS:
            search.reroll_plans.clear()
        search.reroll_plans[key] = _new_plan(search, seat, dice, reroll)
    return search.reroll_plans[key]


def _position_key(machine: Machine) -> bytes:
    """The position as bytes. What the machine only caches is first brought into one form."""
    for seat in range(machine.players):
        select_seat(machine, seat)
        total(machine)
    forget_sheet_changes(machine)
    return bytes(machine.data)


def _new_plan(search: Search, seat: int, dice: int, reroll: Action) -> Any:
    program = search.machine.program
    planned_dice = []
    for die in range(program.dice):
        if has_bit(dice, die):
            planned_dice.append(Die(program.sources[die].first_alike, program.sources[die].faces))
    reroll_sizes = range(1, count_bits(dice) + 1) if reroll.choose == ANY else [reroll.choose]
    odds = odds_of(tuple(planned_dice), tuple(reroll_sizes))
    if odds is None:
        return None
    return RerollPlan(odds, _worth_of_stopping(search, seat, dice, odds.hands))


def _worth_of_stopping(search: Search, seat: int, dice: int, hands: list[tuple[int, ...]]) -> Any:
    """For each hand, the total to expect from the best move that is no reroll."""
    without_faces = freeze(search.machine, None)
    start_search(search, seat)
    nodes_by_hand: list[list[Node]] = []
    node_by_sheet: dict[int, Node] = {}
    for hand in hands:
        state = _pick_with_hand(search, without_faces, dice, hand)
        nodes: list[Node] = []
        for move in state.legal_moves[seat]:
            nodes.append(_shared_node_for_move(search, state, move, node_by_sheet))
        nodes_by_hand.append(nodes)
    update_estimates(search)

    worth: list[float] = []
    for nodes_of_hand in nodes_by_hand:
        best: float = NO_ESTIMATE
        for node in nodes_of_hand:
            best = max(best, node.estimate)
        worth.append(best)
    return np.array(worth)


def _pick_with_hand(search: Search, without_faces: State, dice: int, hand: tuple[int, ...]) -> State:
    """The state in which some dice show a hand, and the seat is to pick."""
    machine = search.machine
    load_state(machine, without_faces)
    index = 0
    for die in range(machine.program.dice):
        if has_bit(dice, die):
            set_face(machine, die, hand[index])
            index += 1
    select_seat(machine, search.seat)
    ask_seat(machine)
    return freeze(machine, None)


def _shared_node_for_move(search: Search, state: State, move: LegalMove, node_by_sheet: dict[int, Node]) -> Node:
    """Many hands make the same entry. Where dice are rolled next, the sheet alone says what that is worth."""
    machine = search.machine
    load_state(machine, state)
    apply_move(machine, search.seat, move)
    if has_open_entry(machine, search.seat):  # the sheet does not show yet what the hand allows
        return node_for_move(search, state, move)
    key = _sheet_hash(machine)
    known: Node | None = node_by_sheet.get(key)
    if known is not None:
        return known
    reached_before = search.reached
    node = node_for_move(search, state, move)
    has_one_leaf = search.reached == reached_before + 1
    if has_one_leaf and (machine.step.op == OVER or not search.reader.shows_dice):
        node_by_sheet[key] = node
    return node


def _sheet_hash(machine: Machine) -> int:
    """A hash of the selected seat's slots and marks, and of the number of pending entries."""
    low_40_bits: int = 0xFF_FFFF_FFFF  # so that no product overflows
    found = len(machine.pending)
    for slot in range(machine.program.own_slots):
        found = (found * _HASH_FACTOR + seat_slot(machine, slot)) & low_40_bits
    for cell in range(len(machine.program.blank)):
        found = (found * _HASH_FACTOR + mark_at(machine, cell)) & low_40_bits
    return found
