"""A player's legal moves as a choice that narrows step by step."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from ...engine.game import Game
from ...engine.moves import Move
from ...errors import RulesetError
from ...language.sentences.english import counted
from ...render.text.areas import skipped_cells
from ...render.text.look import look_of
from ...render.text.spans import Line, Span, bold, dim, joined, padded, width_of, wrapped
from .story import Outcome, outcome_of, points, prizes

CELL = re.compile(r"(r[0-9]{1,4})?c[0-9]{1,4}")

_AT_ONCE = 8  # this many moves are listed in full
_FOR_DICE = ("number", "using", "area", "cell", "option")
_FOR_BONUSES = ("area", "cell", "option", "number")
_QUESTIONS = {
    "number": "As which number?",
    "using": "With which actions?",
    "area": "In which area?",
    "cell": "In which cell?",
    "option": "Which way?",
}
_PASSES = {"extra_die": "no extra die", "return_die": "roll on"}


class Item(NamedTuple):
    """One answer. It is chosen by its number or one of its `words`, and leaves `moves`."""

    words: tuple[str, ...]
    label: Line
    detail: Line
    moves: Sequence[Move]


class Menu(NamedTuple):
    """A question, with its answers by their numbers."""

    question: Line
    items: dict[str, Item]
    source: str | None = None
    """The die or bonus that it is about, once that is chosen."""

    def find(self, word: str) -> list[Item]:
        """The answers that a word could mean: by number, by name, or by the start of a name that is no cell's."""
        if word in self.items:
            return [self.items[word]]
        named = [item for item in self.items.values() if word in item.words]
        if named or CELL.fullmatch(word):
            return named
        return [item for item in self.items.values() if any(name.startswith(word) for name in item.words)]

    @property
    def moves(self) -> list[Move]:
        return [move for item in self.items.values() for move in item.moves]

    def lines(self, width: int, room: int | None = None) -> list[Line]:
        """The answers in one column, or in as many more as it takes to stay within `room` rows, if they fit."""
        items, keys = list(self.items.items()), max(map(len, self.items))
        best = [line for row in _column(items, keys) for line in wrapped(row, width, keys + 5)]
        for count in range(2, len(items) + 1):
            if room is None or len(best) <= room:
                break
            height = ceil(len(items) / count)
            columns = [_column(items[start : start + height], keys) for start in range(0, len(items), height)]
            widths = [max(map(width_of, column)) for column in columns]
            if sum(widths) + len(widths) - 1 <= width:
                cells = [[padded(row, size) for row in rows] for rows, size in zip(columns, widths, strict=True)]
                best = [joined((column[row] for column in cells if row < len(column)), " ") for row in range(height)]
        return best


def _column(items: Sequence[tuple[str, Item]], keys: int) -> list[Line]:
    labels = max((width_of(item.label) for _, item in items if item.detail), default=0)
    return [
        [bold(f" {key:>{keys}}) "), *(padded(item.label, labels + 2) if item.detail else item.label), *item.detail]
        for key, item in items
    ]


def numbered(question: Line, items: Iterable[Item]) -> Menu:
    return Menu(question, {str(number): item for number, item in enumerate(items, 1)})


def _grouped(moves: Iterable[Move], key: Callable[[Move], object]) -> list[list[Move]]:
    groups: dict[object, list[Move]] = {}
    for move in moves:
        groups.setdefault(key(move), []).append(move)
    return list(groups.values())


def _by(moves: Iterable[Move], part: str) -> list[list[Move]]:
    return _grouped(moves, lambda move: getattr(move, part))


class Decision:
    """The menus of the decision that a player now faces."""

    def __init__(self, game: Game, player: int) -> None:
        self.game, self.player = game.copy(manual_dice=True), player
        self.look, self.view = look_of(game.ruleset), game.view()
        self.sheet = self.view["sheets"][player]
        self._outcomes: dict[Move, Outcome | None] = {}

    def first_menu(self) -> Menu:
        groups = _grouped(self.game.legal_moves(self.player), lambda m: m.source if m.kind == "entry" else m)
        ranks = {name: rank for rank, name in enumerate(self.look.areas)}
        for group in groups:
            group.sort(key=lambda move: (ranks.get(move.area, 0), [*map(int, re.findall("[0-9]+", move.cell or ""))]))
        entries = [group for group in groups if group[0].kind == "entry"]
        if self.sheet["decision"] == "bonus" and len(entries) == 1:  # so there is no need to ask which
            menu = self.next_menu(entries[0])
            skips = (self._first_item(group) for group in groups if group not in entries)
            keys = enumerate(skips, max(map(int, menu.items)) + 1)
            return menu._replace(items=menu.items | {str(key): item for key, item in keys})
        return numbered([Span(self._question())], map(self._first_item, groups))

    def next_menu(self, moves: Sequence[Move]) -> Menu:
        """The choice among entries of one die or bonus."""
        return self._narrowed(moves)._replace(source=moves[0].source)

    def _narrowed(self, moves: Sequence[Move]) -> Menu:
        order = _FOR_DICE if moves[0].source in self.look.dice else _FOR_BONUSES
        parts = [part for part in order if len(_by(moves, part)) > 1]
        shared = [part for part in order if parts and part not in parts]
        if len(self.look.bonuses.get(moves[0].source, {}).get("enters", ())) == 1 and "cell" not in shared:
            shared = [part for part in shared if part != "area"]  # it goes without saying
        lead = [*self._notation(moves[0], shared, whole=True), Span(". ")]
        plain = self._unchanged(moves)
        if 0 < len(plain) < len(moves):
            changed = [move for move in moves if move not in plain]
            actions = [action for action in self.look.actions if any(action in move.using for move in changed)]
            actions = [action for action in actions if action not in plain[0].using]
            label = [Span("change its number with "), *joined(map(self.look.gift, actions), " or ")]
            menu = self._narrowed(plain)
            if len(changed) == 1:
                label = self._notation(changed[0], _FOR_DICE)
            return numbered(menu.question, [*menu.items.values(), Item(("change", *actions), label, [], changed)])
        if parts and (len(moves) > _AT_ONCE or (parts[0] == "number" and len(_by(moves, "number")) > 1)):
            groups = _by(moves, parts[0])
            items = [self._part_item(group, parts, brief=len(groups) > _AT_ONCE) for group in groups]
            question = [*lead, Span(_QUESTIONS[parts[0]])]
            if parts[0] == "number":  # a number is its own key
                items.sort(key=lambda item: item.moves[0].number or 0)
                return Menu(question, {str(item.moves[0].number or 0): item for item in items})
            return numbered(question, items)
        question = [*lead, Span(_QUESTIONS["option"] if parts == ["option"] else "Where does it go?")]
        return numbered(question, (self._entry_item(move, parts) for move in moves))

    def whole_item(self, move: Move) -> Item:
        """One move, named in full."""
        if move.kind != "entry":
            return self._first_item([move])
        return Item((), self._notation(move, _FOR_DICE, whole=True), joined(self._effects([move]), ", "), [move])

    def _question(self) -> str:
        view, decision = self.view, self.sheet["decision"]
        if decision == "bonus":
            return f"{len(self.sheet['pending'])} entries are waiting. Which one first?"
        if decision == "pick" and view["phase"] == "active":
            return f"Roll {view['roll']} of {self.look.layout['die_fields']}. Which die do you take?"
        asked = {"extra_die": "Spend an action on an extra die?", "return_die": "Return a die before the next roll?"}
        return asked.get(decision, "Passive pick. Which die do you take?")

    def _unchanged(self, moves: Sequence[Move]) -> list[Move]:
        return [move for move in moves if move.number is None or move.source not in self.look.dice]

    def _first_item(self, moves: Sequence[Move]) -> Item:
        move, look = moves[0], self.look
        source = look.source(move.source, self.view) if move.source else []
        if move.kind == "pass":
            return Item(("pass",), [Span(f"pass: {_PASSES.get(self.sheet['task'], 'take no die')}")], [], moves)
        if move.kind == "skip":
            return Item(("skip",), [Span("skip "), *source], [], moves)
        if move.action:
            label = [*look.gift(move.action), Span(" " * bool(source)), *source]
            return Item((move.source or move.action,), label, [], moves)
        if len(moves) == 1:
            phrases = [self._notation(move, _FOR_DICE), *self._effects(moves)]
        elif plain := self._unchanged(moves):
            phrases = [self._places(plain), *self._effects(plain)]
        else:
            phrases = [[dim("only as another number")]]
        return Item((str(move.source),), source, joined([*phrases, *self._left(move)], ", "), moves)

    def _part_item(self, moves: Sequence[Move], parts: Sequence[str], *, brief: bool) -> Item:
        if len(moves) == 1:
            return self._entry_item(moves[0], parts, brief=brief)
        shared = [part for part in parts if len(_by(moves, part)) == 1]
        places = [] if "cell" in shared or not {"area", "cell"} & set(parts) else [self._places(moves)]
        if places and "area" in shared:
            places = [[Span(self._cells(moves))]]
        detail = joined([*places, *self._effects(moves, brief=brief)], ", ")
        return Item(self._words(moves[0], shared), self._notation(moves[0], shared), detail, moves)

    def _entry_item(self, move: Move, parts: Sequence[str], *, brief: bool = False) -> Item:
        shown = [*parts, "cell"] if "area" in parts else parts or _FOR_DICE
        outcome, phrases = self._outcome(move), self._effects([move], brief=brief)
        for event in outcome.events if outcome else ():
            if event.kind == "marked" and isinstance(event.mark, int):
                phrases.insert(0, [Span(f"writes {event.mark}")])
            elif event.kind == "marked" and len(event.cells or ()) > 1:
                phrases.insert(0, [Span(f"{len(event.cells or ())} cells")])
            elif event.kind == "marked" and event.mark == "circle":
                phrases.insert(0, [Span("circles")])
        return Item(self._words(move, shown), self._notation(move, shown), joined(phrases, ", "), [move])

    def _words(self, move: Move, parts: Sequence[str]) -> tuple[str, ...]:
        """What chooses an entry by name. Any cell of a region stands for it."""
        words = [word for part in parts if isinstance(word := getattr(move, part), str)]
        cells = self.look.areas[str(move.area)]["cells"] if "cell" in parts else ()
        return tuple(dict.fromkeys([*words, *(cell["label"] for cell in cells if cell["region"] == move.cell)]))

    def _notation(self, move: Move, parts: Sequence[str], *, whole: bool = False) -> Line:
        """Some parts of an entry, in the notation's order. `whole` starts with the die or bonus."""
        words = [self.look.source(str(move.source), self.view)] if whole else []
        if "number" in parts and move.number is not None:
            words.append([Span(f"as {move.number}")])
        if "area" in parts:
            words.append([Span("in " * bool(words)), self.look.area(str(move.area))])
        if "cell" in parts and ("area" in parts or not whole):
            words.append([Span(str(move.cell))])
        if "option" in parts and move.option:
            words.append([Span(f"for {move.option.replace('_', ' ')}")])
        if "using" in parts and move.using:
            words.append([Span("using "), *self.look.icons(list(move.using))])
        return joined(words, " ")

    def _places(self, moves: Sequence[Move]) -> Line:
        areas = _by(moves, "area")
        if len(areas) > 1:
            return joined(([self.look.area(str(group[0].area))] for group in areas), "/")
        return [self.look.area(str(moves[0].area)), Span(f" {self._cells(moves)}")]

    def _cells(self, moves: Sequence[Move]) -> str:
        cells = [str(group[0].cell) for group in _by(moves, "cell")]
        return " or ".join(cells) if len(cells) < 3 else f"({len(cells)} places)"

    def _outcome(self, move: Move) -> Outcome | None:
        """None where the ruleset has a fault, which shows once the move is made."""
        if move not in self._outcomes:
            try:
                self._outcomes[move] = outcome_of(self.game.copy(), move, self.player)
            except RulesetError:
                self._outcomes[move] = None
        return self._outcomes[move]

    def _effects(self, moves: Sequence[Move], *, brief: bool = False) -> list[Line]:
        """What one move wins and scores, or else the best that several can."""
        outcomes = [outcome for move in moves if (outcome := self._outcome(move))]
        own = [[event for event in outcome.events if event.player == self.player] for outcome in outcomes]
        gains = {outcome.gain for outcome in outcomes}
        if len({tuple((e.kind, e.name) for e in events if e.kind in ("won", "lost")) for events in own}) == 1:
            phrases = prizes(self.look, own[0], brief=brief)
        else:
            won = dict.fromkeys(str(event.name) for events in own for event in events if event.kind == "won")
            gifts = [name for name in won if name in self.look.gifts]
            phrases = [[Span("can win "), *self.look.icons(gifts)]] if gifts else []
        if len(moves) == 1 and moves[0].area:
            area, marks = self.look.areas[moves[0].area], self.sheet["areas"][moves[0].area]
            if lost := len(skipped_cells(area, [*marks, str(moves[0].cell)]) - skipped_cells(area, marks)):
                phrases.append([Span(f"skips {counted(lost, 'cell')}")])
        if max(gains, default=0):
            phrases.append([Span("up to " * (len(gains) > 1)), *points(max(gains))])
        return phrases

    def _left(self, move: Move) -> Iterator[Line]:
        """How many dice an active pick leaves for the next roll."""
        is_pick = self.sheet["decision"] == "pick" and self.view["phase"] == "active"
        if is_pick and self.view["roll"] < self.look.layout["die_fields"] and (outcome := self._outcome(move)):
            pool = sum(die["place"] == "pool" for die in self.view["dice"].values())
            left = pool - sum(event.kind == "moved" for event in outcome.events)
            yield [dim(f"leaves {counted(left, 'die') if left else 'no dice'}")]
