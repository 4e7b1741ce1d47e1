# cython: language_level=3
"""Looks ahead through the decisions that a player makes before the next roll."""

from dataclasses import dataclass
from typing import Any

from ..engine.analysis import can_lose_points, can_lose_points_by_passing, others_matter
from ..engine.door import (
    LegalMove,
    Machine,
    State,
    active_seat,
    ask_seat,
    continue_game,
    freeze,
    is_waiting,
    load_state,
    play_move,
    select_seat,
    set_task,
    task_of,
    total,
    waiting_seats,
)
from ..engine.machine.codes import ACTION, ASK, DONE, OVER, PICKING
from ..language.analysis.answer import Answer
from .features.feature_reader import FeatureReader, read_position
from .inference import Inference, add_row, clear_rows, evaluate_rows
from .steering import Pull, position_bias
from .whole_entries import EntryWalk, Finish, has_open_entry, ways_to_finish

NO_ESTIMATE = -1e300
"""It is lower than any estimate."""

# A pick that follows a move is tried at once, as a part of that move, within these limits.
_MOST_PICKS_IN_A_ROW = 6
_MOST_POSITIONS_FOR_PICKS = 4000  # that the search has reached
_MOST_POSITIONS_FOR_ACTIONS = 2000  # beyond these, such a pick is tried without further actions

_KEYS_PER_POINT = 65_537


@dataclass(slots=True, eq=False)
class Node:
    """A move, or a leaf: a position that the network estimates. With `children`, it is worth the best of them."""

    estimate: float
    children: list["Node"] | None = None
    best_child: "Node | None" = None
    # Of a leaf
    row: int = 0  # of its inputs, in the search's `inference`
    key: int = 0  # the reader's hash of the position
    total: int = 0
    bias: float = 0.0  # what the search's pulls add to its estimate
    is_over: bool = False
    keeps_points: bool = False  # whether its total cannot fall
    # Of a leaf in which the player decides again: the state and the move that lead here
    before: State | None = None
    move: LegalMove | None = None


@dataclass(slots=True, eq=False)
class Effort:
    """How far a search goes. With `only_best`, it also stops once the best move is clear."""

    passes: int
    width: int  # the leaves that one pass expands
    most_positions: int  # once it has reached this many beyond the first moves, it expands no more
    margin: float  # in the network's units: how far behind the best a leaf can be and still be expanded
    only_best: bool


NO_DEEPENING = Effort(passes=0, width=0, most_positions=0, margin=0.0, only_best=True)
PLAYING = Effort(passes=12, width=1, most_positions=90, margin=0.2, only_best=True)
HINTING = Effort(passes=60, width=3, most_positions=600, margin=0.25, only_best=False)  # a person waits for just one


class Search:
    """Working memory for one network and number of players. Only one thread may use it at once."""

    machine: Machine
    reader: FeatureReader
    inference: Inference
    unit: float
    never_loses_points: bool
    loses_only_by_bonuses: bool
    others_matter: bool
    pulls: tuple[Pull, ...]  # of a strategy that it follows; usually there are none
    reroll_plans: dict[Any, Any]  # the cache of `reroll_search`
    reached_earlier: int  # the positions that all earlier searches reached

    # The current search
    seat: int
    reached: int  # positions
    leaves: dict[int, Node]  # those that are not expanded, by their key
    unestimated: list[Node]  # leaves
    expandable: list[Node]  # the leaves in which the player decides again
    parents: list[Node]  # the nodes that have children, each before those
    walk: EntryWalk | None  # once it has met an entry of several moves
    leaves_by_finish: dict[Finish, list[Node]]

    def __init__(self, inputs: Any, network: Any, players: int) -> None:
        self.machine = Machine(inputs.program, players)
        self.reader = inputs.reader()
        self.inference = Inference(network, inputs.scales)
        self.unit = network.unit
        self.never_loses_points = can_lose_points(inputs.program) is Answer.NO
        is_safe_to_pass = can_lose_points_by_passing(inputs.program) is Answer.NO
        self.loses_only_by_bonuses = is_safe_to_pass and not self.never_loses_points
        self.others_matter = others_matter(inputs.program)
        self.pulls = ()
        self.reroll_plans = {}
        self.leaves_by_finish = {}
        self.reached_earlier = 0
        self.reached = 0
        start_search(self, 0)


def start_search(search: Search, seat: int) -> None:
    """Forget all nodes, and search for a seat from now on."""
    search.reached_earlier += search.reached
    search.seat = seat
    search.reached = 0
    search.leaves = {}
    search.unestimated = []
    search.expandable = []
    search.parents = []
    search.walk = None
    clear_rows(search.inference)


def _new_node(estimate: float, children: list[Node] | None) -> Node:
    """It is quicker than calling the class."""
    node: Node = Node.__new__(Node)
    node.estimate = estimate
    node.children = children
    node.best_child = None
    node.row = 0
    node.key = 0
    node.total = 0
    node.bias = 0.0
    node.is_over = False
    node.keeps_points = False
    node.before = None
    node.move = None
    return node


def scored_state(search: Search) -> State:
    """The machine's position. It holds the areas' scores, so that each move has only its own area scored again."""
    select_seat(search.machine, search.seat)
    total(search.machine)
    return freeze(search.machine, None)


# Growing the tree


def node_for_move(search: Search, state: State, move: LegalMove) -> Node:
    """The node for one of the seat's legal moves. It has its estimate after `update_estimates`."""
    children: list[Node] = []
    _add_leaves_after(search, state, move, children, 0)
    node = _new_node(NO_ESTIMATE, children)
    search.parents.append(node)
    return node


def node_for_position(search: Search, state: State) -> Node:
    """The node for a position in which the seat is not asked. It has its estimate after `update_estimates`."""
    load_state(search.machine, state)
    _skip_ahead(search)
    children: list[Node] = []
    if is_waiting(search.machine, search.seat):
        _try_all_moves(search, children, 0)
    else:
        children.append(leaf_for_machine(search))
    node = _new_node(NO_ESTIMATE, children)
    search.parents.append(node)
    return node


def _try_all_moves(search: Search, leaves: list[Node], picks_before: int) -> None:
    """Add the leaves after each move that the seat has in the machine's position."""
    state = scored_state(search)
    for move in state.legal_moves[search.seat]:
        if move.kind != ACTION or picks_before == 0 or search.reached < _MOST_POSITIONS_FOR_ACTIONS:
            _add_leaves_after(search, state, move, leaves, picks_before)


def _add_leaves_after(search: Search, state: State, move: LegalMove, leaves: list[Node], picks_before: int) -> None:
    """Add the position after a move, or if that leaves an entry open, those after each way to finish it."""
    _play(search, state, move)
    if has_open_entry(search.machine, search.seat):
        _add_whole_entries(search, state, move, leaves, picks_before)
    else:
        _add_leaves_here(search, state, move, leaves, picks_before)


def _add_whole_entries(search: Search, state: State, move: LegalMove, leaves: list[Node], picks_before: int) -> None:
    walk: EntryWalk | None = search.walk
    if walk is None:
        walk = EntryWalk(search.seat)
        search.walk = walk
        search.leaves_by_finish = {}
    for finish in ways_to_finish(walk, search.machine, state, move):
        found: list[Node] | None = search.leaves_by_finish.get(finish)
        if found is None:
            found = []
            load_state(search.machine, finish.after)
            _skip_ahead(search)
            _add_leaves_or_next_entry(search, finish, found, picks_before)
            search.leaves_by_finish[finish] = found
        leaves.extend(found)


def _add_leaves_or_next_entry(search: Search, finish: Finish, leaves: list[Node], picks_before: int) -> None:
    """A move without alternative, such as that of a bonus, may have begun another entry."""
    if has_open_entry(search.machine, search.seat):
        _try_all_moves(search, leaves, picks_before + 1)
    else:
        _add_leaves_here(search, finish.before, finish.move, leaves, picks_before)


def _add_leaves_here(search: Search, state: State, move: LegalMove, leaves: list[Node], picks_before: int) -> None:
    """Add the machine's position, to which a move has led. A further pick among the dice is tried too: few are open."""
    machine = search.machine
    search.reached += 1
    decides_again = is_waiting(machine, search.seat) and not machine.step.chooses_dice
    is_within_limits = picks_before < _MOST_PICKS_IN_A_ROW and search.reached < _MOST_POSITIONS_FOR_PICKS
    if decides_again and is_within_limits and _is_to_pick_dice(machine, search.seat):
        _try_all_moves(search, leaves, picks_before + 1)
        return
    leaf = leaf_for_machine(search)
    if decides_again and leaf.before is None:
        leaf.before = state
        leaf.move = move
        search.expandable.append(leaf)
    leaves.append(leaf)


def _is_to_pick_dice(machine: Machine, seat: int) -> bool:
    """Whether a seat's decision is a pick of dice, and not a bonus, an action or a choice of gifts."""
    if machine.pending or machine.step.op != ASK or machine.step.gifts:
        return False
    select_seat(machine, seat)
    return task_of(machine) == PICKING


def _play(search: Search, state: State, move: LegalMove) -> None:
    load_state(search.machine, state)
    play_move(search.machine, search.seat, move)
    _skip_ahead(search)


def _skip_ahead(search: Search) -> None:
    """Go on to the seat's next real choice, the next roll or the end, as if the other players did nothing.

    It does not skip an active player who is to choose dice, or whose idleness could end the game.
    """
    machine = search.machine
    seat = search.seat
    while waiting_seats(machine) != 0:
        if is_waiting(machine, seat):
            moves = machine.legal_moves[seat]
            if len(moves) > 1:
                return
            play_move(machine, seat, moves[0])
        elif machine.step.chooses_dice or (search.others_matter and active_seat(machine) != seat):
            return
        else:
            _skip_waiting_seats(machine)


def _skip_waiting_seats(machine: Machine) -> None:
    machine.pending = ()
    for seat in range(machine.players):
        if is_waiting(machine, seat):
            select_seat(machine, seat)
            set_task(machine, DONE)
            ask_seat(machine)
    continue_game(machine)


def leaf_for_machine(search: Search) -> Node:
    """The one leaf for all positions that have the same inputs and total as the machine's."""
    machine = search.machine
    reader = search.reader
    read_position(reader, machine, search.seat)
    key = reader.key
    bias = 0.0
    if search.pulls:
        bias = position_bias(search.pulls, machine)
        key ^= int(bias * _KEYS_PER_POINT)  # the network's inputs may not show what a strategy aims at
    known: Node | None = search.leaves.get(key)
    if known is not None:
        return known
    leaf = _new_node(reader.total + bias, None)
    leaf.row = add_row(search.inference, reader)
    leaf.key = key
    leaf.bias = bias
    leaf.total = reader.total
    leaf.is_over = machine.step.op == OVER
    leaf.keeps_points = search.never_loses_points or (search.loses_only_by_bonuses and not machine.pending)
    search.leaves[key] = leaf
    if not leaf.is_over:
        search.unestimated.append(leaf)
    return leaf


# Estimating


def update_estimates(search: Search) -> None:
    """Run the network on the new leaves, and give each parent the estimate of its best child."""
    evaluate_rows(search.inference)
    for leaf in search.unestimated:
        points_to_come: float = search.inference.results[leaf.row] * search.unit
        if leaf.keeps_points and points_to_come < 0:
            points_to_come = 0.0
        leaf.estimate = leaf.total + leaf.bias + points_to_come
    search.unestimated = []
    for index in range(len(search.parents) - 1, -1, -1):  # children first
        _adopt_best_child(search.parents[index])


def _adopt_best_child(parent: Node) -> None:
    parent.best_child = None
    if parent.children is None:
        return
    for child in parent.children:
        if parent.best_child is None or child.estimate > parent.estimate:
            parent.estimate = child.estimate
            parent.best_child = child


def deepen(search: Search, moves: list[Node], effort: Effort) -> None:
    """Expand the most promising leaves in which the player decides again, such as bonus chains and extra dice."""
    update_estimates(search)
    most_reached = search.reached + effort.most_positions
    for _ in range(effort.passes):
        best = _highest_estimate_below(moves, -NO_ESTIMATE)
        threshold = best - effort.margin * search.unit
        is_settled = effort.only_best and _highest_estimate_below(moves, best) < threshold
        if is_settled or search.reached >= most_reached:
            return
        chosen = _take_most_promising(search, threshold, effort.width)
        if not chosen:
            return
        for leaf in chosen:  # all of them first, so that none becomes a child of another
            del search.leaves[leaf.key]
        for leaf in chosen:
            _expand(search, leaf)
        update_estimates(search)


def _highest_estimate_below(nodes: list[Node], limit: float) -> float:
    highest: float = NO_ESTIMATE
    for node in nodes:
        if highest < node.estimate < limit:
            highest = node.estimate
    return highest


def _take_most_promising(search: Search, threshold: float, count: int) -> list[Node]:
    """Take up to `count` of the expandable leaves whose estimates are above a threshold, the best first."""
    chosen: list[Node] = []
    while len(chosen) < count:
        best_index = -1
        best_estimate = threshold
        for index in range(len(search.expandable)):
            if search.expandable[index].estimate > best_estimate:
                best_index = index
                best_estimate = search.expandable[index].estimate
        if best_index < 0:
            break
        chosen.append(search.expandable.pop(best_index))
    return chosen


def _expand(search: Search, leaf: Node) -> None:
    """Give a leaf children, for the moves that the player has there."""
    if leaf.before is None or leaf.move is None:
        return
    children: list[Node] = []
    _play(search, leaf.before, leaf.move)
    _try_all_moves(search, children, 0)
    leaf.children = children
    search.parents.append(leaf)
