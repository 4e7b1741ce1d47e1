"""The menus of a player's decision, which say what each answer wins and scores."""

from collections.abc import Collection, Iterator, Sequence

from rich.text import Text

from ...engine.game import Game
from ...engine.moves import Move
from ...errors import RulesetError
from ...language.sentences.english import counted
from ...render.text.lines import dim, joined, line
from ...render.text.look import look_of
from ...table import Choice, Preview, preview
from ...table.parts import PARTS, Part, parts_of
from ...table.phrases import Phrases
from ...table.previews import prospect
from ...table.questions import declining
from ...table.sentence import said
from .menu import Item, Menu, numbered
from .screen import styled

_AT_ONCE = 8  # this many moves are listed in full
_PREVIEWED = 100  # more moves than this under one answer are not summed up
_PLACE: tuple[Part, ...] = ("number", "using", "area", "cell", "option")


class Decision:
    """Makes the menus for what a player now has to choose."""

    def __init__(self, game: Game, player: int) -> None:
        self.game, self.player = game.copy(manual_dice=True), player
        self.look, self.view, self.phrases = look_of(game.ruleset), game.view(), Phrases(game.ruleset)
        self.choice = Choice(game, player)
        self._previews: dict[Move, Preview | None] = {}

    def first_menu(self) -> Menu:
        """A die, bonus or action to start with. Where one sum or bonus is all, there is no need to ask which."""
        sources = [self.choice.narrow(source=option.value) for option in self.choice.options("source")]
        entries = [source for source in sources if source.moves[0].area]
        others = [item for source in sources if source not in entries for item in self._other_items(source, entries)]
        has_dice = any(source.moves[0].source in self.look.dice for source in entries)
        if len(entries) == 1 and not has_dice:
            menu = self.next_menu(entries[0])
            keys = enumerate(others, max((int(key) for key in menu.items if key.isdecimal()), default=0) + 1)
            return menu._replace(items=menu.items | {str(key): item for key, item in keys})
        moves = [move for source in entries for move in source.moves]
        are_sums = len(moves) <= _AT_ONCE and all(move.source in self.look.sums for move in moves)
        items = map(self._sum_item, moves) if are_sums else map(self._source_item, entries)
        return numbered(Text(self.choice.question), [*items, *others], self.choice)

    def next_menu(self, choice: Choice) -> Menu:
        """The choice among the moves of one die, bonus or action. A die comes as it lies, before any change to it."""
        if not choice.moves[0].area:
            if len({len(move.dice) for move in choice.moves}) > 1 or len(choice.moves) > 2 * _AT_ONCE:
                return Menu(self._lead(choice, "Which dice? Type their faces or names."), {}, choice)
            return numbered(self._lead(choice, choice.question), self._whole_items(choice), choice)
        plain = self._plain(choice)
        if not plain or plain.moves == choice.moves:
            return self._place_menu(choice)
        changed = [move for move in choice.moves if move not in plain.moves]
        actions = [name for name in self.look.actions if any(name in move.using for move in changed)]
        actions = [name for name in actions if name not in plain.moves[0].using]
        label = line("change its number", " with " * bool(actions), joined(map(self.look.gift, actions), " or "))
        change = Item(("change", *actions), label, Text(), choice, asks_number=True)
        if len(changed) == 1:
            change = Item(change.words, self._said(changed[0], _PLACE), Text(), self._only(changed[0]))
        menu = self._place_menu(plain)
        return numbered(menu.question, [*menu.items.values(), change], plain)

    def number_menu(self, choice: Choice) -> Menu:
        """Each number is its own key."""
        numbers = sorted((option.value for option in choice.options("number") if option.value), key=int)
        items = {number: self._item(choice, choice.narrow(number=number), len(numbers)) for number in numbers}
        return Menu(self._lead(choice, "As which number?"), items, choice)

    def whole_item(self, move: Move) -> Item:
        """One move, named in full."""
        label, words = self._said(move, PARTS), tuple(str(move).split())
        if move.kind == "pass" and (meaning := declining(self.game.ruleset, self.view, self.player)):
            label = Text(f"pass: {meaning}")
        effects = Text() if move.action and move.action not in self.look.actions else self._effects([move])
        return Item((words[0], move.area, str(move.cell)) if move.area else words, label, effects, self._only(move))

    def _place_menu(self, choice: Choice) -> Menu:
        part, moves = choice.part, self._in_order(choice.moves)
        if part == "number":
            return self.number_menu(choice)
        is_list = len(moves) <= 2 * _AT_ONCE and all(self._is_named(move) for move in moves)
        if part and (self._is_free(choice) or (len(moves) > _AT_ONCE and not is_list)):
            values = dict.fromkeys(parts_of(move)[part] for move in moves)
            items = (self._item(choice, choice.narrow(**{part: value}), len(values)) for value in values)
            return self._keyed(self._lead(choice, choice.question), list(items), choice)
        question = choice.question if choice.open_parts == ("option",) else "Where does it go?"
        items = (self._item(choice, choice.narrow(**parts_of(move)), len(moves)) for move in moves)
        return numbered(self._lead(choice, question), items, choice)

    def _keyed(self, question: Text, items: Sequence[Item], choice: Choice) -> Menu:
        """On a pad a number always means one on the sheet, so cells have their labels as keys."""
        if choice.part != "cell" or not self._is_free(choice):
            return numbered(question, items, choice)
        keyed = {item.choice.chosen["cell"]: item._replace(label=item.detail, detail=Text()) for item in items}
        return Menu(question, keyed, choice)

    def _is_free(self, choice: Choice) -> bool:
        """Whether the entries come from no die, sum or bonus, as on a pad."""
        return choice.moves[0].source not in (*self.look.dice, *self.look.sums, *self.look.bonuses)

    def _lead(self, choice: Choice, question: str) -> Text:
        """A question, after what is settled."""
        move, open_parts = choice.moves[0], choice.open_parts
        settled = {part for part in PARTS if part == "source" or (open_parts and part not in open_parts)}
        bonus = self.look.bonuses.get(move.source or "")
        if "area" not in settled:
            settled.discard("cell")
        elif bonus and len(bonus["enters"]) == 1 and "cell" not in settled:
            settled.discard("area")  # it goes without saying
        lead = self._said(move, settled)
        if move.area and self._is_free(choice):
            place = self._said(move, settled - {"source"})
            return line(place, ". ", question) if place else Text(self.choice.question)
        if move.source in self.look.sums:
            if all(self._is_named(move) for move in choice.moves):
                return Text(question)  # each box makes something else of the dice
            place = self._said(move, settled - {"source"}) if len(self.look.areas) > 1 else Text()
            lead = joined([self._source(move), place], " in ")
        return line(lead, ". ", question)

    def _source(self, move: Move) -> Text:
        """A die with its face, or a sum with its numbers."""
        return next(styled(self.look, o.label) for o in self.choice.options("source") if o.value == move.source)

    def _is_named(self, move: Move) -> bool:
        return bool(self.look.cells[move.area or ""][move.cell or ""]["title"])

    def _source_item(self, choice: Choice) -> Item:
        move, plain = choice.moves[0], self._plain(choice)
        if choice.move:
            phrases = [self._said(move, _PLACE), self._effects([move])]
        elif plain or not move.using:
            moves = (plain or choice).moves
            phrases = [self._places(moves), self._effects(moves)]
        else:
            phrases = [dim("only as another number")]
        detail = joined([*phrases, *self._left(move)], ", ")
        return Item((str(move.source),), self._source(move), detail, choice)

    def _sum_item(self, move: Move) -> Item:
        """Its place says which sum it takes, unless another could go there too."""
        item = self.whole_item(move)
        is_alone = sum((other.area, other.cell) == (move.area, move.cell) for other in self.choice.moves) == 1
        return item._replace(label=self._said(move, _PLACE)) if is_alone else item

    def _other_items(self, choice: Choice, entries: Sequence[Choice]) -> list[Item]:
        """The moves that make no entry. Many of a kind are one answer, as is a choice of dice beside entries."""
        takes_dice = any(die in self.look.dice for move in choice.moves for die in move.dice)
        if len(choice.moves) <= (1 if entries and takes_dice else _AT_ONCE):
            return self._whole_items(choice)
        label = line(self._said(choice.moves[0], ["source"]), " …")
        return [Item((choice.chosen["source"],), label, Text(), choice)]

    def _whole_items(self, choice: Choice) -> list[Item]:
        return [self.whole_item(move) for move in sorted(choice.moves, key=lambda move: len(move.dice))]

    def _item(self, before: Choice, choice: Choice, answers: int) -> Item:
        """One of some `answers`. It shows the parts that it settles."""
        move, is_brief = choice.moves[0], answers > _AT_ONCE
        shown: list[Part] = [part for part in before.open_parts or _PLACE if part not in choice.open_parts]
        if "area" in shown and "cell" not in choice.open_parts:
            shown.append("cell")
        places = Text()
        if {"area", "cell"} & {*before.open_parts} and not ("cell" in shown and "area" not in choice.open_parts):
            places = Text(self._cells(choice.moves)) if "area" in shown else self._places(choice.moves)
        words = [value for part, value in parts_of(move).items() if part in shown and part != "number" and value]
        region = self.look.region(move.area or "", move.cell or "") if "cell" in shown else []
        detail = joined([places, self._effects(choice.moves, brief=is_brief)], ", ")
        return Item(tuple(dict.fromkeys([*words, *region])), self._said(move, shown), detail, choice)

    def _only(self, move: Move) -> Choice:
        return self.choice.narrow(**parts_of(move))

    def _plain(self, choice: Choice) -> Choice | None:
        """The entries of a die that leave its number alone. For any other source, all of them."""
        if choice.moves[0].source not in self.look.dice or "number" in choice.chosen:
            return choice
        return choice.narrow(number="") if any(move.number is None for move in choice.moves) else None

    def _in_order(self, moves: Sequence[Move]) -> list[Move]:
        """Entries as their cells lie on the sheet."""
        ranks = {
            place: rank for rank, place in enumerate((a, c) for a, cells in self.look.cells.items() for c in cells)
        }
        return sorted(moves, key=lambda move: ranks[move.area or "", move.cell or ""])

    def _said(self, move: Move, parts: Collection[Part]) -> Text:
        return styled(self.look, self.phrases.parts(move, parts, self.view))

    def _places(self, moves: Sequence[Move]) -> Text:
        areas = [name for name in self.look.areas if any(move.area == name for move in moves)]
        return (
            joined(map(self.look.area, areas), "/")
            if areas[1:]
            else line(self.look.area(areas[0]), " ", self._cells(moves))
        )

    def _cells(self, moves: Sequence[Move]) -> str:
        cells = list(
            dict.fromkeys(self.look.cell_title(move.area or "", move.cell or "") for move in self._in_order(moves))
        )
        return " or ".join(cells) if len(cells) < 3 else f"({len(cells)} places)"

    def _preview(self, move: Move) -> Preview | None:
        """None where the ruleset has a fault, which shows once the move is made."""
        if move not in self._previews:
            try:
                self._previews[move] = preview(self.game, move, self.player)
            except RulesetError:
                self._previews[move] = None
        return self._previews[move]

    def _effects(self, moves: Sequence[Move], *, brief: bool = False) -> Text:
        """What one move wins and scores, or else the best that several can."""
        previews = [seen for move in moves if len(moves) <= _PREVIEWED and (seen := self._preview(move))]
        sentence = prospect(self.phrases, previews)
        if brief and sentence and len(previews) == 1 and sentence.words[0].text == f"writes {previews[0].points}":
            sentence = said(*sentence.words[2:]) or sentence  # its points say as much
        return styled(self.look, sentence, brief=brief or len(moves) > 1)

    def _left(self, move: Move) -> Iterator[Text]:
        """How many dice a pick leaves for the next roll, if it fills a die field and not the last."""
        moved = [event for event in seen.events if event.kind == "moved"] if (seen := self._preview(move)) else []
        if any(event.number and event.number < self.look.layout["die_fields"] for event in moved):
            left = sum(die["place"] == "pool" for die in self.view["dice"].values()) - len(moved)
            yield dim(f"leaves {counted(left, 'die') if left else 'no dice'}")
