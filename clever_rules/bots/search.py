# cython: language_level=3
"""Looks ahead through the decisions that a player makes before the next roll."""

from dataclasses import dataclass
from typing import Any

from ..engine.door import Machine, Option, State, ask, freeze, go_on, load, play, sit, total
from ..engine.machine.codes import ACTION, ACTIVE, ASK, DONE, OVER, PICKING, TASK, WAITING
from .gauges import Reader, read
from .layers import Layers, add, clear, run
from .traits import BY_BONUSES, NEVER, losses, others_matter

WORST = -1e300
_PICKS = 2000  # positions; beyond these, a pick that is looked through is made without further actions
_DEPTH = 6  # the most picks in a row that are looked through


@dataclass(slots=True, eq=False)
class Node:
    """A position that the network estimates, or else a move. Once it has `children`, it is worth the best of them."""

    estimate: float
    children: list["Node"] | None = None
    best: "Node | None" = None  # the end of its best line
    row: int = 0  # in the layers
    total: int = 0
    is_over: bool = False
    has_floor: bool = False  # whether its points cannot be lost
    key: int = 0
    before: State | None = None  # with `option`, the way here, if the player decides again
    option: Option | None = None


@dataclass(slots=True, eq=False)
class Effort:
    """How far a search goes. With `only_best`, it also stops once the best move is clear."""

    passes: int
    width: int  # the positions opened in one pass
    room: int  # once it has reached this many beyond the first moves, it opens no more
    margin: float  # in the network's units: how far behind the best a position can be and still be opened
    only_best: bool


class Search:
    """Working memory for one network and number of players. Only one thread may use it at once."""

    m: Machine
    reader: Reader
    layers: Layers
    unit: float
    losses: int
    others_matter: bool
    seat: int
    known: dict[int, Node]  # the positions that are not opened, by their key
    fresh: list[Node]  # those that have no estimate yet
    deciding: list[Node]  # those that can be opened
    opened: list[Node]
    reached: int
    work: int  # the positions reached in all earlier searches
    plans: dict[Any, Any]  # see `rolls`

    def __init__(self, inputs: Any, network: Any, players: int) -> None:
        self.m, self.reader, self.layers = (
            Machine(inputs.program, players),
            inputs.reader(),
            Layers(network, inputs.scales),
        )
        self.unit, self.losses, self.others_matter = network.unit, losses(inputs.program), others_matter(inputs.program)
        self.plans, self.reached, self.work = {}, 0, 0
        begin(self, 0)


def begin(s: Search, seat: int) -> None:
    """Start a search for a seat."""
    s.work += s.reached
    s.seat, s.known, s.fresh, s.deciding, s.opened, s.reached = seat, {}, [], [], [], 0
    clear(s.layers)


def _node(estimate: float, children: list[Node] | None) -> Node:
    """Quicker than calling the class."""
    node: Node = Node.__new__(Node)
    node.estimate, node.children, node.best, node.before, node.option = estimate, children, None, None, None
    node.row = node.total = node.key = 0
    node.is_over = node.has_floor = False
    return node


def scored(s: Search) -> State:
    """The machine's position. It holds the areas' scores, so that each move has only its own area scored again."""
    sit(s.m, s.seat)
    total(s.m)
    return freeze(s.m, None)


def reach(s: Search, state: State, option: Option) -> Node:
    """The node for a move. It has its estimate after `back_up`."""
    children: list[Node] = []
    node = _node(WORST, children)
    _follow(s, state, option, children, 0)
    s.opened.append(node)
    return node


def stand(s: Search, state: State) -> Node:
    """The node for a position in which the seat is not asked."""
    load(s.m, state)
    _skip_ahead(s)
    children: list[Node] = []
    node = _node(WORST, children)
    if s.m.slots[WAITING] >> s.seat & 1:
        _open(s, scored(s), children, 0)
    else:
        children.append(leaf_of(s))
    s.opened.append(node)
    return node


def _open(s: Search, state: State, children: list[Node], depth: int) -> None:
    for option in state.options[s.seat]:
        if option.kind != ACTION or depth == 0 or s.reached < _PICKS:
            _follow(s, state, option, children, depth)


def _follow(s: Search, state: State, option: Option, children: list[Node], depth: int) -> None:
    """Add the position after a move. A further pick among dice that lie there is made too, since few are open."""
    m = s.m
    _make(s, state, option)
    s.reached += 1
    decides: bool = m.slots[WAITING] >> s.seat & 1 == 1 and not m.step.chooses_dice
    if decides and not m.pending and depth < _DEPTH and s.reached < 2 * _PICKS:
        sit(m, s.seat)
        if m.step.op == ASK and m.slots[m.base + TASK] == PICKING and not m.step.gifts:
            _open(s, scored(s), children, depth + 1)
            return
    leaf = leaf_of(s)
    if decides and leaf.before is None:
        leaf.before, leaf.option = state, option
        s.deciding.append(leaf)
    children.append(leaf)


def _make(s: Search, state: State, option: Option) -> None:
    load(s.m, state)
    play(s.m, s.seat, option)
    _skip_ahead(s)


def _skip_ahead(s: Search) -> None:
    """Go on to the seat's next real choice, the next roll or the end, as if the other players did nothing.

    It does not skip an active player who is to choose dice, or whose idleness could end the game.
    """
    m, seat = s.m, s.seat
    while m.slots[WAITING]:
        if m.slots[WAITING] >> seat & 1:
            options = m.options[seat]
            if len(options) > 1:
                return
            play(m, seat, options[0])
        elif m.step.chooses_dice or (s.others_matter and m.slots[ACTIVE] != seat):
            return
        else:
            m.pending = ()
            for other in range(m.players):
                if m.slots[WAITING] >> other & 1:
                    sit(m, other)
                    m.slots[m.base + TASK] = DONE
                    ask(m)
            go_on(m)


def leaf_of(s: Search) -> Node:
    """The one node for all positions that look like the machine's."""
    m, reader = s.m, s.reader
    read(reader, m, s.seat)
    leaf: Node | None = s.known.get(reader.key)
    if leaf is None:
        leaf = _node(reader.total, None)
        leaf.total, leaf.key, leaf.row = reader.total, reader.key, add(s.layers, reader)
        leaf.has_floor = s.losses == NEVER or (s.losses == BY_BONUSES and not m.pending)
        s.known[reader.key] = leaf
        leaf.is_over = m.step.op == OVER
        if not leaf.is_over:
            s.fresh.append(leaf)
    return leaf


def back_up(s: Search) -> None:
    """Estimate the new positions, and give each opened node the worth of its best child."""
    run(s.layers)
    for leaf in s.fresh:
        to_come: float = s.layers.results[leaf.row] * s.unit
        leaf.estimate = leaf.total + (0.0 if leaf.has_floor and to_come < 0 else to_come)
    s.fresh = []
    for index in range(len(s.opened) - 1, -1, -1):  # a child is never opened before its parent
        node = s.opened[index]
        node.best = None
        children: list[Node] = node.children or []
        for child in children:
            if node.best is None or child.estimate > node.estimate:
                node.estimate, node.best = child.estimate, child if child.best is None else child.best


def deepen(s: Search, moves: list[Node], effort: Effort) -> None:
    """Open the most promising positions in which the player decides again, such as bonus chains and extra dice."""
    back_up(s)
    room = effort.room + s.reached
    for _ in range(effort.passes):
        best: float = WORST
        second = best
        for move in moves:
            if move.estimate > best:
                best, second = move.estimate, best
            elif best > move.estimate > second:
                second = move.estimate
        least = best - effort.margin * s.unit
        if s.reached >= room or (effort.only_best and second < least):
            return
        chosen = _most_promising(s, least, effort.width)
        if not chosen:
            return
        for leaf in chosen:
            del s.known[leaf.key]
        for leaf in chosen:
            if leaf.before is not None and leaf.option is not None:
                children: list[Node] = []
                _make(s, leaf.before, leaf.option)
                _open(s, scored(s), children, 0)
                leaf.children = children
                s.opened.append(leaf)
        back_up(s)


def _most_promising(s: Search, least: float, width: int) -> list[Node]:
    chosen: list[Node] = []
    while len(chosen) < width:
        place, highest = -1, least
        for index in range(len(s.deciding)):
            if s.deciding[index].estimate > highest:
                place, highest = index, s.deciding[index].estimate
        if place < 0:
            break
        chosen.append(s.deciding.pop(place))
    return chosen
