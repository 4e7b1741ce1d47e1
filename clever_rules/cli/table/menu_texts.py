"""The texts in a decision's menus: what moves are called, where they go, and what they win and score."""

from collections.abc import Collection, Sequence

from rich.text import Text

from ...engine.game import Game
from ...engine.moves import Move
from ...errors import RulesetError
from ...render.text.lines import bold, dim, joined, line
from ...render.text.look import look_of
from ...table import Choice, Preview
from ...table.open_entries import Moves, after_moves, is_entry_open, takes_dice, ways_to_finish
from ...table.parts import PARTS, Part
from ...table.phrases import Phrases
from ...table.previews import brief_summary, combined_summary, preview_of_all
from ...table.questions import declining
from ...wording.english import capital, counted
from .console import styled

_MOST_PREVIEWED = 100  # more moves than this under one answer are not summed up


class MenuTexts:
    """Words the moves of one player's decision, whose legal moves are those of `choice`."""

    def __init__(self, game: Game, player: int, choice: Choice) -> None:
        self._game = game.copy(manual_dice=True)
        self._player = player
        self._choice = choice
        self._look = look_of(game.ruleset)
        self._view = game.view()
        self._is_entry_open = is_entry_open(game, player)
        self._phrases = Phrases(game.ruleset)
        self._previews: dict[Moves, Preview | None] = {}

    # What a move is called

    def label(self, move: Move, parts: Collection[Part]) -> Text:
        """Some parts of a move."""
        return styled(self._look, self._phrases.parts(move, parts, self._view, self._player))

    def whole_label(self, move: Move) -> Text:
        """A move in full. A pass says what it declines."""
        if move.kind == "pass" and not self._is_entry_open:
            meaning = declining(self._game.ruleset, self._view, self._player)
            if meaning:
                return Text(f"pass: {meaning}")
        return self.label(move, PARTS)

    def entry_label(self, moves: Moves) -> Text:
        """The moves of one entry: the dice that they take or enter, their cells, and how they mark these."""
        marking = [move for move in moves if move.area]
        if not marking:
            return self.whole_label(moves[0])
        first = marking[0]
        cells = styled(self._look, self._phrases.each_cell(first.area or "", [move.cell or "" for move in marking]))
        if self.is_pad_entry(first):
            return cells  # answers with the same cells are told apart by what they win
        place = joined([cells, self.label(first, ["number", "option", "using"])], " ")
        if self._is_entry_open:
            return place
        is_taking = takes_dice(self._game.ruleset, moves[0])
        return line(self.label(moves[0], ["target" if is_taking else "source"]), " in ", place)

    def option_label(self, choice: Choice, move: Move) -> Text:
        """A move's answer to a question that is only about its option. On a pad, that may be a yes or a no."""
        if not move.option:
            return self.label(move, ["option"])
        option = next(option for option in choice.options("option") if option.value == move.option)
        return styled(self._look, option.label)

    def source_label(self, move: Move) -> Text:
        """A die with its face, or a sum with its numbers."""
        option = next(option for option in self._choice.options("source") if option.value == move.source)
        return styled(self._look, option.label)

    def question(self, choice: Choice, question: str) -> Text:
        """A question, after the parts of the move that are decided, as in "[white 4] in blue. Where does it go?"."""
        move = choice.moves[0]
        decided = self._decided_parts(choice)
        place = self.label(move, decided - {"source"})
        if "cell" not in decided and self.are_in_one_row(choice.moves):
            row = self._look.cell_of(move)["row"]
            question = f"{capital(self._look.cell_names[move.area or ''].of_row(row).short)}. {question}"
        if move.area and self.is_pad_entry(move):
            tells_of_the_end = "ended_by" in self._view and choice.chosen.keys() == {"source"}
            return line(place, ". ", question) if place and not tells_of_the_end else Text(self._choice.question)
        if move.source not in self._look.sums:
            return line(self.label(move, decided), ". ", question)
        if self.have_titled_cells(choice.moves):
            return Text(question)  # each box makes something else of the dice
        if len(self._look.areas) == 1:
            return line(self.source_label(move), ". ", question)
        return line(joined([self.source_label(move), place], " in "), ". ", question)

    def _decided_parts(self, choice: Choice) -> set[Part]:
        """The parts that all moves of a choice share, as far as they are worth naming before a question."""
        open_parts = choice.open_parts
        if not open_parts:
            return {"source"}  # the one answer names the rest
        decided = set(PARTS).difference(open_parts)
        decided.add("source")
        bonus = self._look.bonuses.get(choice.moves[0].source or "")
        if "area" not in decided:
            decided.discard("cell")
        elif bonus and len(bonus["enters"]) == 1 and "cell" not in decided:
            decided.discard("area")  # it goes without saying
        return decided

    # Where entries go

    def is_pad_entry(self, move: Move) -> bool:
        """Whether an entry comes from no die, sum or bonus, as on a pad."""
        return not self._look.is_source(move.source)

    def have_titled_cells(self, entries: Sequence[Move]) -> bool:
        """Whether each entry marks a cell that has a title of its own, and not just a label."""
        return all(self._look.cell_of(move)["title"] for move in entries)

    def are_in_one_row(self, moves: Sequence[Move]) -> bool:
        """Whether some moves mark several cells, all in the same row of an area that has other rows."""
        if not all(move.area for move in moves) or len({move.cell for move in moves}) < 2:
            return False
        rows = {(move.area, self._look.cell_of(move)["row"]) for move in moves}
        return len(rows) == 1 and self._look.areas[moves[0].area or ""]["rows"] > 1

    def in_sheet_order(self, entries: Sequence[Move]) -> list[Move]:
        """Entries in the order in which their cells lie on the sheet."""
        ranks: dict[tuple[str | None, str | None], int] = {}
        for area, cells in self._look.cells.items():
            for cell in cells:
                ranks[area, cell] = len(ranks)
        return sorted(entries, key=lambda move: ranks[move.area, move.cell])

    def size_and_places(self, moves: Moves) -> tuple[int, list[tuple[int, int]]]:
        """For sorting entries: the smaller ones first, and then from the top left."""
        cells = [self._look.cell_of(move) for move in moves if move.area]
        return len(cells), sorted((cell["row"], cell["column"]) for cell in cells)

    def places(self, entries: Sequence[Move]) -> Text:
        """The areas of some entries, or their one area and its cells."""
        areas = [self._look.area(name) for name in self._look.areas if any(move.area == name for move in entries)]
        if len(areas) > 1:
            return joined(areas, "/")
        if len({move.cell for move in entries}) == 1:
            return self.label(entries[0], ["area", "cell"])
        return line(areas[0], " ", self.cells(entries))

    def cells(self, entries: Sequence[Move]) -> Text:
        """How many cells some entries can mark."""
        return Text(f"({counted(len({(move.area, move.cell) for move in entries}), 'place')})")

    # What moves bring

    def effects(self, moves: Sequence[Move], *, brief: bool = False) -> Text:
        """What one move wins and scores, or else the best that several can."""
        if len(moves) > _MOST_PREVIEWED:
            return Text()
        previews = self._previews_of_each(moves)
        if brief and len(previews) == 1:
            sentence = brief_summary(self._game, previews[0])
        else:
            sentence = combined_summary(self._phrases, previews)
        return styled(self._look, sentence, brief=brief or len(moves) > 1)

    def entry_effects(self, moves: Moves, *, brief: bool = False) -> Text:
        """What the moves of one entry win and score."""
        previewed = self._preview(*moves)
        return styled(self._look, previewed.summary, brief=brief) if previewed else Text()

    def prospects(self, taking: Move) -> Text:
        """In how many places the dice that a move takes can be entered, and the best that they bring."""
        try:
            finishes = ways_to_finish(after_moves(self._game, [taking], self._player), self._player)
        except RulesetError:
            return Text()
        if finishes is None:
            return Text("(many places)")
        previews = [previewed for moves in finishes if (previewed := self._preview(taking, *moves))]
        effects = styled(self._look, combined_summary(self._phrases, previews), brief=True)
        return joined([Text(f"({counted(len(finishes), 'place')})"), effects], ", ")

    def gains(self, moves: Sequence[Move]) -> Text:
        """The icons of what some moves can win, and the most points that they bring."""
        if len(moves) > _MOST_PREVIEWED:
            return Text()
        previews = self._previews_of_each(moves)
        events = [event for previewed in previews for event in previewed.events if event.player == self._player]
        won = dict.fromkeys(event.name or "" for event in events if event.kind == "won" and event.cause != "round")
        best = max((previewed.points for previewed in previews), default=0)
        return joined([self._look.icons(won), bold(f"{best:+}" if best else "")], " ")

    def dice_left(self, move: Move, *, brief: bool = False) -> Text:
        """How many dice a pick leaves for the next roll, if it fills a die field and not the last."""
        previewed = self._preview(move)
        if previewed is None:
            return Text()
        moved = [event for event in previewed.events if event.kind == "moved"]
        last_field = self._look.layout["die_fields"]
        if not any(event.number and event.number < last_field for event in moved):
            return Text()
        in_pool = sum(die["place"] == "pool" for die in self._view["dice"].values())
        left = in_pool - len(moved)
        if brief:
            return dim(f"({left} left)")
        return dim(f"leaves {counted(left, 'die')}" if left else "leaves no dice")

    def _previews_of_each(self, moves: Sequence[Move]) -> list[Preview]:
        return [previewed for previewed in map(self._preview, moves) if previewed]

    def _preview(self, *moves: Move) -> Preview | None:
        """Of one move, or of those of one entry. None where the ruleset has a fault, which shows once they are made."""
        if moves not in self._previews:
            try:
                self._previews[moves] = preview_of_all(self._game, moves, self._player)
            except RulesetError:
                self._previews[moves] = None
        return self._previews[moves]
