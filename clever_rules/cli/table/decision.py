"""The menus of a player's decision: which question comes next, and which answers it lists."""

from collections.abc import Sequence

from rich.text import Text

from ...engine.game import Game
from ...engine.moves import Move
from ...render.text.lines import dim, joined, line
from ...render.text.look import look_of
from ...table import Choice
from ...table.choice import among
from ...table.open_entries import Moves, takes_dice, ways_to_finish
from ...table.parts import Part, parts_of
from .menu import Item, Menu, numbered_menu
from .menu_texts import MenuTexts

CHANGE = "change"
"""The word for the answer that leads to the numbers into which an action can turn a die."""

_LETTER_KEYS = "abcdefgijklnoprstvwxyz"  # the others are commands
_SHORT_LIST = 8  # this many moves are listed in full
_LONG_LIST = 16  # and this many where there is no good way to group them
_PARTS_AFTER_SOURCE: tuple[Part, ...] = ("number", "using", "area", "cell", "option")  # of an entry


class Decision:
    """Makes the menus for what a player now has to choose."""

    def __init__(self, game: Game, player: int) -> None:
        self.game = game
        self.player = player
        self.look = look_of(game.ruleset)
        self.view = game.view()
        self.choice = Choice(game, player)
        self._texts = MenuTexts(game, player, self.choice)

    # Menus

    def first_menu(self) -> Menu:
        """A die, bonus or action to start with. Where one sum or bonus is all, there is no need to ask which."""
        if "open_entry" in self.view["sheets"][self.player]:
            return self._open_entry_menu()
        by_source = [self.choice.narrow(source=option.value) for option in self.choice.options("source")]
        entering = [choice for choice in by_source if _makes_entries(choice)]
        other_items = []
        for choice in by_source:
            if not _makes_entries(choice):
                other_items += self._non_entry_items(choice, is_beside_entries=bool(entering))

        if len(entering) == 1 and entering[0].moves[0].source not in self.look.dice:
            return _with_more_items(self.next_menu(entering[0]), other_items)
        entries = [move for choice in entering for move in choice.moves]
        if len(entries) <= _SHORT_LIST and all(move.source in self.look.sums for move in entries):
            entry_items = [self._sum_item(move) for move in entries]
        else:
            entry_items = [self._source_item(choice) for choice in entering]
        return numbered_menu(Text(self.choice.question), [*entry_items, *other_items], self.choice)

    def _open_entry_menu(self) -> Menu:
        """The ways to finish an entry, or where those are many, its next cells."""
        begun = self.view["sheets"][self.player]["open_entry"]
        entries = ways_to_finish(self.game, self.player)
        if entries and len(entries) <= _LONG_LIST:
            entries.sort(key=self._texts.size_and_places)
            return self.entries_menu("How does the entry go on?" if begun["cells"] else self.choice.question, entries)
        passes = [self.whole_item(move) for move in self.choice.moves if move.kind == "pass"]
        cells = self.choice.narrow(source=begun["source"])
        menu = self._place_menu(cells)
        bare_items = {key: item._replace(detail=Text(), brief=None) for key, item in menu.items.items()}
        return _with_more_items(menu._replace(question=Text(self.choice.question), items=bare_items), passes)

    def entries_menu(self, question: str, entries: Sequence[Moves]) -> Menu:
        """An answer for each of some entries of several moves."""
        return numbered_menu(Text(question), map(self.entry_item, entries), self.choice)

    def menu_for(self, choice: Choice) -> Menu:
        """The next question about any choice. Typed words may leave one whose moves have several sources."""
        sources = [option.value for option in choice.options("source")]
        if len(sources) == 1:
            return self.next_menu(among(choice.narrow(source=sources[0]), choice.moves))
        if len(choice.moves) <= _SHORT_LIST:
            return numbered_menu(Text("Which do you mean?"), self._whole_items(choice), choice)
        items = []
        for option in choice.options("source"):
            of_source = among(choice.narrow(source=option.value), option.moves)
            if _makes_entries(of_source):
                items.append(self._source_item(of_source))
            else:
                items += self._non_entry_items(of_source, is_beside_entries=True)
        return numbered_menu(Text("Which do you mean?"), items, choice)

    def next_menu(self, choice: Choice) -> Menu:
        """The choice among the moves of one die, bonus or action. A die comes as it lies, before any change to it."""
        if not _makes_entries(choice):
            return self._target_menu(choice)
        unchanged = self._with_unchanged_number(choice)
        if unchanged is None or unchanged.moves == choice.moves:
            return self._place_menu(choice)
        menu = self._place_menu(unchanged)
        return numbered_menu(menu.question, [*menu.items.values(), self._change_item(choice, unchanged)], unchanged)

    def number_menu(self, choice: Choice) -> Menu:
        """The numbers that can be entered. Each is its own key."""
        numbers = sorted((option.value for option in choice.options("number") if option.value), key=int)
        items = self._narrowing_items(choice, [choice.narrow(number=number) for number in numbers])
        question = self._texts.question(choice, choice.question if choice.part == "number" else "As which number?")
        return Menu(question, dict(zip(numbers, items, strict=True)), choice)

    def _target_menu(self, choice: Choice) -> Menu:
        """What an action or a skip works on. Where there are many sets of dice, the player types them."""
        if takes_dice(self.game.ruleset, choice.moves[0]) and len(choice.moves) <= _LONG_LIST:
            return numbered_menu(Text("Which dice do you take?"), self._whole_items(choice), choice)
        dice_counts = {len(move.dice) for move in choice.moves}
        if len(dice_counts) > 1 or len(choice.moves) > _LONG_LIST:
            return Menu(self._texts.question(choice, "Which dice? Type their faces or names."), {}, choice)
        return numbered_menu(self._texts.question(choice, choice.question), self._whole_items(choice), choice)

    def _place_menu(self, choice: Choice) -> Menu:
        """Where an entry goes: each move is an answer, or where they are many, each value of their next part."""
        part = choice.part
        if part == "number":
            return self.number_menu(choice)
        moves = self._texts.in_sheet_order(choice.moves)
        most_listed = _LONG_LIST if self._texts.have_titled_cells(moves) else _SHORT_LIST
        if part == "cell" and len(moves) > most_listed and (rows := self._row_items(choice, moves)):
            return numbered_menu(self._texts.question(choice, "In which row?"), rows, choice)
        if part and (len(moves) > most_listed or self._texts.is_pad_entry(choice.moves[0])):
            return self._part_menu(choice, part, moves)
        question = choice.question if choice.open_parts == ("option",) else "Where does it go?"
        items = self._narrowing_items(choice, [choice.narrow(**parts_of(move)) for move in moves])
        return numbered_menu(self._texts.question(choice, question), items, choice)

    def _part_menu(self, choice: Choice, part: Part, moves_in_order: Sequence[Move]) -> Menu:
        """An answer for each value of one part."""
        values = dict.fromkeys(parts_of(move)[part] for move in moves_in_order)
        items = self._narrowing_items(choice, [choice.narrow(**{part: value}) for value in values])
        question = self._texts.question(choice, choice.question)
        keys = self._keys_of_cells(items) if part == "cell" else []
        if keys:
            return Menu(question, dict(zip(keys, items, strict=True)), choice)
        return numbered_menu(question, items, choice)

    def _keys_of_cells(self, items: Sequence[Item]) -> list[str]:
        """Their printed numbers, if those tell them apart. On a pad a number always means one on the sheet."""
        moves = [item.choice.moves[0] for item in items]
        cells = [self.look.cell_of(move) for move in moves]
        if self._texts.have_titled_cells(moves):
            return []
        printed = [str(cell["printed"]) for cell in cells if cell["printed"] is not None]
        if len(set(printed)) == len(items):
            return printed
        if self._texts.is_pad_entry(moves[0]) and len(items) <= len(_LETTER_KEYS):
            return list(_LETTER_KEYS[: len(items)])
        return []

    def _row_items(self, choice: Choice, moves_in_order: Sequence[Move]) -> list[Item]:
        """An answer for each row of an area in which a cell is on offer. Empty if that would not shorten the menu."""
        by_row: dict[int, list[Move]] = {}
        for move in moves_in_order:
            by_row.setdefault(self.look.cell_of(move)["row"], []).append(move)
        cell_count = len({move.cell for move in moves_in_order})
        if len(by_row) in (1, cell_count) or cell_count <= _SHORT_LIST:
            return []
        names = self.look.cell_names[moves_in_order[0].area or ""]
        items = []
        for row, moves in by_row.items():
            effects = self._texts.effects(moves, brief=True)
            items.append(Item(Text(names.of_row(row).short), effects, among(choice, moves), self._texts.gains(moves)))
        return items

    # Answers

    def whole_item(self, move: Move) -> Item:
        """One move, named in full."""
        choice = self.choice.narrow(**parts_of(move))
        if takes_dice(self.game.ruleset, move):
            return Item(self._texts.whole_label(move), self._texts.prospects(move), choice)
        # A name that is none of the ruleset's actions is a move of the pad, such as going on to the next round.
        has_effects = not move.action or move.action in self.look.actions
        moves = [move] if has_effects else []
        return Item(self._texts.whole_label(move), self._texts.effects(moves), choice, self._texts.gains(moves))

    def entry_item(self, moves: Moves) -> Item:
        """The moves of one entry, as one answer."""
        choice = self.choice.narrow(**parts_of(moves[0]))
        effects, brief = self._texts.entry_effects(moves), self._texts.entry_effects(moves, brief=True)
        return Item(self._texts.entry_label(moves), effects, choice, brief, entry=moves)

    def _whole_items(self, choice: Choice) -> list[Item]:
        return [self.whole_item(move) for move in sorted(choice.moves, key=lambda move: len(move.dice))]

    def _source_item(self, choice: Choice) -> Item:
        """A die, sum or bonus, with where it can go and the best that it brings there."""
        texts = self._texts
        move = choice.moves[0]
        unchanged = self._with_unchanged_number(choice)
        if unchanged:
            moves = unchanged.moves
        elif move.using:
            moves = ()  # it fits only once an action has changed it
        else:
            moves = choice.moves
        if choice.move:
            details = [texts.label(move, _PARTS_AFTER_SOURCE), texts.effects([move])]
        elif moves:
            details = [texts.places(moves), texts.effects(moves)]
        else:
            details = [dim("only as another number")]
        detail = joined([*details, texts.dice_left(move)], ", ")
        brief = joined([texts.gains(moves), texts.dice_left(move, brief=True)], " ")
        return Item(texts.source_label(move), detail, choice, brief)

    def _sum_item(self, entry: Move) -> Item:
        """One entry of a sum. Its place says which sum it takes, unless another could go there too."""
        item = self.whole_item(entry)
        in_same_cell = [move for move in self.choice.moves if move.area == entry.area and move.cell == entry.cell]
        if len(in_same_cell) > 1:
            return item
        return item._replace(label=self._texts.label(entry, _PARTS_AFTER_SOURCE))

    def _non_entry_items(self, choice: Choice, is_beside_entries: bool) -> list[Item]:
        """The moves of one action, or the skips. Many are one answer, as is a choice of dice beside entries."""
        names_dice = any(name in self.look.dice for move in choice.moves for name in move.dice)
        most_listed = 1 if names_dice and is_beside_entries else _SHORT_LIST
        if takes_dice(self.game.ruleset, choice.moves[0]):
            most_listed = _LONG_LIST
        if len(choice.moves) <= most_listed:
            return self._whole_items(choice)
        label = line(self._texts.label(choice.moves[0], ["source"]), " …")
        return [Item(label, Text(), choice)]

    def _change_item(self, choice: Choice, unchanged: Choice) -> Item:
        """The answer that leads to the entries in which an action changes the die's number."""
        changed = [move for move in choice.moves if move not in unchanged.moves]
        changing_actions = {name for move in changed for name in move.using}.difference(unchanged.moves[0].using)
        actions = [name for name in self.look.actions if name in changing_actions]
        if len(changed) == 1:
            (move,) = changed
            label = self._texts.label(move, _PARTS_AFTER_SOURCE)
            return Item(label, Text(), self.choice.narrow(**parts_of(move)), word=CHANGE)
        label = line("change its number")
        if actions:
            label = line(label, " with ", joined(map(self.look.gift, actions), " or "))
        return Item(label, Text(), choice, word=CHANGE, asks_number=True)

    def _narrowing_items(self, before: Choice, answers: Sequence[Choice]) -> list[Item]:
        """An item for each way to narrow a choice. In a long menu their details are brief."""
        is_brief = len(answers) > _SHORT_LIST
        return [self._narrowing_item(before, after, is_brief) for after in answers]

    def _narrowing_item(self, before: Choice, after: Choice, is_brief: bool) -> Item:
        """Its label has the parts that it decides, and its detail the places that are still open and what it brings."""
        move = after.moves[0]
        open_before, open_after = before.open_parts, after.open_parts
        decided = [part for part in open_before or _PARTS_AFTER_SOURCE if part not in open_after]
        if "area" in decided and "cell" not in open_after:
            decided.append("cell")

        was_place_open = "area" in open_before or "cell" in open_before
        does_label_give_place = "cell" in decided and "area" not in open_after
        if does_label_give_place or not was_place_open:
            places = Text()
        elif "area" in decided:
            places = self._texts.cells(after.moves)
        else:
            places = self._texts.places(after.moves)
        detail = joined([places, self._texts.effects(after.moves, brief=is_brief)], ", ")
        label = self._texts.option_label(before, move) if decided == ["option"] else self._texts.label(move, decided)
        if "cell" in decided and self._texts.are_in_one_row(before.moves):
            others = self._texts.label(move, [part for part in decided if part != "cell"])
            label = joined([Text(self.look.cell_names[move.area or ""].within_row(move.cell or "")), others], " ")
        return Item(label, detail, after, self._texts.gains(after.moves))

    def _with_unchanged_number(self, choice: Choice) -> Choice | None:
        """The entries of a die that leave its number alone, if there are any. For any other source, all of them."""
        if choice.moves[0].source not in self.look.dice or "number" in choice.chosen:
            return choice
        if any(move.number is None for move in choice.moves):
            return choice.narrow(number="")
        return None


def _makes_entries(choice: Choice) -> bool:
    """Whether the moves of one source mark the sheet. Either all of them do, or none."""
    return bool(choice.moves[0].area)


def _with_more_items(menu: Menu, items: Sequence[Item]) -> Menu:
    """The menu with further answers, which are numbered on from its highest number."""
    highest = max((int(key) for key in menu.items if key.isdecimal()), default=0)
    added = {str(number): item for number, item in enumerate(items, highest + 1)}
    return menu._replace(items=menu.items | added)
