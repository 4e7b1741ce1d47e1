"""A player's decision as data for the page: the question, the lit dice and cells, the buttons, and the chosen move."""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.moves import Move
from ..engine.view_types import SheetView
from ..errors import IllegalMove
from ..table import Option, Preview, Sentence, as_data
from ..table.phrases import Phrases, points
from ..table.previews import brief_summary, combined_summary, gains_and_skips
from ..table.sentence import listed
from ..wording.english import joined
from .asking import fixed_number_note, player_whose_turn_it_is, question_of
from .buttons import is_made_by_its_button, source_buttons
from .details import Detail
from .guidance import tips_for
from .long_entries import Progress, chosen_next, label_of, notation_of, progress_of
from .messages import Chosen, Data, Look, Tap
from .offer import Offer
from .selection import Selection
from .stakes import can_be_taken_back, cost_of, has_a_cost, lost_dice
from .takings import price_of, takings_with, with_die
from .workings import amount_written, workings_of

_MOST_PREVIEWS = 80  # with more entries than this among the lit cells, only the chosen one has a preview
_MOST_SUMMARIES = 3  # in the label of one cell


class _LitCell(NamedTuple):
    area: str
    cell: str
    moves: list[Move]  # all that mark it
    free_moves: list[Move]  # those of them that spend no action which the player has not agreed to


class Prompt:
    """What is chosen after the tap of a `Look`. A refused tap leaves the choice as it was, and gives a `refusal`."""

    def __init__(self, offer: Offer, look: Look) -> None:
        self._first = offer
        self._refusal = ""
        self._tap: Tap | None = None  # once it is accepted
        is_for_this_decision = look.decision == offer.decision_id
        self._chosen: Chosen = look.chosen if is_for_this_decision else {}
        try:
            self._progress: Progress = progress_of(offer, self._chosen)
        except IllegalMove:  # the rules were edited since that was chosen
            self._chosen = {}
            self._progress = progress_of(offer, {})
        if look.tap and is_for_this_decision:
            self._apply(look.tap)

    @property
    def _offer(self) -> Offer:
        """The offer for the next move. It is the first one, unless moves of an entry are pencilled in."""
        return self._progress.offer

    @property
    def _selection(self) -> Selection:
        return self._progress.selection

    @property
    def draft(self) -> SheetView | None:
        """The player's sheet with what is pencilled in, if anything is."""
        if move := self._selection.move:
            return self._offer.preview(move).sheet
        return self._offer.sheet if self._offer.earlier else None

    def data(self) -> Data:
        """The `prompt` of a screen. Of its `rows`, the page shows only the last."""
        offer = self._offer
        selection = self._selection
        cells = self._cells_data()
        has_costly_cells = any(cell["is_costly"] and not cell["is_chosen"] for cell in cells)
        return {
            "decision": self._first.decision_id,
            "chosen": self._chosen,
            "question": question_of(offer, selection),
            "active": player_whose_turn_it_is(offer),
            "tips": [tip._asdict() for tip in tips_for(self._first, self._area_entered(), self._gifts_won())],
            "refusal": self._refusal,
            "dice": self._dice_states(),
            "lost_dice": self._lost_dice(),
            "actions": self._action_states(),
            "sources": source_buttons(self._first, selection),
            "rows": [self._detail_data(detail) for detail in selection.details],
            "cells": cells,
            "price": as_data(self._price_of_costly_cells()) if has_costly_cells else None,
            "move": self._move_data(selection.move) if selection.move else None,
        }

    def _area_entered(self) -> str | None:
        """The area of the entry that the player is making, once their taps have settled that."""
        if not self._chosen:
            return None
        if self._selection.place:
            return self._selection.place[0]
        areas = list(self._offer.choice.cells)
        return areas[0] if self._offer.open_entry and len(areas) == 1 else None

    def _gifts_won(self) -> list[str]:
        """The names of what the chosen move wins for the player."""
        move = self._selection.move
        events = self._offer.preview(move).events if move else ()
        return [event.name or "" for event in events if event.kind == "won" and event.player == self._offer.player]

    def _apply(self, tap: Tap) -> None:
        try:
            chosen = chosen_next(tap, self._progress)
            progress = progress_of(self._first, chosen)
        except IllegalMove as error:
            reminder = fixed_number_note(self._offer, self._chosen.get("action")) if tap.cell else ""
            self._refusal = joined(reminder, str(self._offer.narrator.refusal(error)))
            return
        move = progress.selection.move
        fault = progress.offer.fault_of(move) if move else None
        if fault:
            self._refusal = fault
            return
        self._chosen = chosen
        self._progress = progress
        self._tap = tap

    # Dice and actions

    def _dice_states(self) -> dict[str, str]:
        """For each die that can be tapped: "held" if the move enters it, "named" if it names it, "kept" if a reroll
        is to leave it, or else "lit"."""
        selection = self._selection
        source = selection.source or ""
        is_rerolling = self._offer.usual_reroll or self._offer.holds_dice(source)
        begun = self._offer.open_entry
        is_taking = source in self._offer.index.sums
        states = {}
        for die in self._offer.view["dice"]:
            if begun and die in (begun["source"], *begun["dice"]):
                states[die] = "held"
            elif die in selection.held:
                states[die] = "kept"
            elif die in selection.dice and not is_rerolling:
                states[die] = "named" if self._offer.names_dice(source) and not is_taking else "held"
            elif self._can_tap(die):
                states[die] = "lit"
        return states

    def _lost_dice(self) -> list[str]:
        """The dice that the move would lose. While a detail is open, those that are lost whatever the answer."""
        selection = self._selection
        if selection.move:
            return lost_dice(self._offer, selection.move)
        if not selection.details:
            return []
        moves = [move for option in selection.details[-1].options for move in option.moves]
        first, *others = (lost_dice(self._offer, move) for move in moves)
        return [die for die in first if all(die in lost for lost in others)]

    def _can_tap(self, die: str) -> bool:
        offer = self._first
        source = self._selection.source or ""
        if source in offer.index.sums and offer.names_dice(source) and self._selection.dice:
            return bool(takings_with(offer, source, with_die(offer, source, self._selection.dice, die)))
        if offer.names_dice(source):
            return offer.can_name(source, die)
        if takings_with(offer, None, [die]):
            return True
        return offer.can_be_entered(die) or die in offer.dice_of_sums or offer.only_source_naming(die) is not None

    def _action_states(self) -> dict[str, str]:
        """For each action that can be used now: "chosen" if the move spends it, or else "lit"."""
        offer = self._offer
        move = self._selection.move
        usable = offer.actions_for_entries.union(self._first.sources)
        chosen = {self._chosen.get("action"), self._selection.source, *(move.using if move else ())}
        if offer.is_pad and "spend" in offer.sources:
            usable.update(spending.source or "" for spending in offer.sources["spend"].moves)
        return {name: "chosen" if name in chosen else "lit" for name in offer.index.actions if name in usable}

    # Details

    def _detail_data(self, detail: Detail) -> Data:
        options = [self._answer_data(detail, option) for option in detail.options]
        if detail.part == "option":
            for answer, option in zip(options, detail.options, strict=True):
                answer["writes"] = amount_written(self._offer, option.moves[0])
        for answer, option, group in zip(options, detail.options, detail.groups, strict=False):
            gain = self._offer.preview(option.moves[0]).points
            answer |= {"group": as_data(group), "summary": as_data(points(gain))}
        return {"part": detail.part, "question": detail.question, "options": options}

    def _answer_data(self, detail: Detail, option: Option) -> Data:
        return {
            "value": option.value,
            "label": as_data(option.label),
            "summary": as_data(self._summary_of(option)),
            "cost": self._common_cost(option.moves),
            "is_chosen": option.value == detail.value,
        }

    def _summary_of(self, option: Option) -> Sentence | None:
        if len(option.moves) > (1 if self._offer.is_pad else _MOST_PREVIEWS):  # a pad's previews are slow
            return None
        previews = [self._offer.preview(move) for move in option.moves]
        if len(previews) == 1:
            return brief_summary(self._offer.game, previews[0])
        return combined_summary(Phrases(self._offer.game.ruleset), previews)

    def _common_cost(self, moves: Sequence[Move]) -> str:
        costs = {cost_of(self._offer, move) for move in moves}
        return costs.pop() if len(costs) == 1 else ""

    # Cells

    def _cells_data(self) -> list[Data]:
        """The cells to light. One that only an action can reach is costly."""
        cells = self._lit_cells()
        shows_costly_cells = self._shows_costly_cells()
        data = []
        for lit in cells:
            if lit.free_moves or shows_costly_cells or self._is_chosen(lit):
                has_previews = len(cells) * len(lit.free_moves) <= _MOST_PREVIEWS
                previews = [self._offer.preview(move) for move in lit.free_moves] if has_previews else []
                data.append(self._cell_data(lit, previews))
        lit_places = {(lit.area, lit.cell) for lit in cells}
        return data + [each for each in self._cells_of_long_entries() if (each["area"], each["cell"]) not in lit_places]

    def _cells_of_long_entries(self) -> list[Data]:
        """The cells that are pencilled in, or else those at which an entry can start once its dice are taken."""
        plain = {"is_costly": False, "is_chosen": True, "points": None, "writes_zero": False, "summary": ""}
        data = [plain | {"area": move.area, "cell": move.cell} for move in self._offer.earlier if move.area]
        for (area, cell), is_free in self._selection.first_cells.items():
            is_chosen = (area, cell) == self._selection.place
            data.append(plain | {"area": area, "cell": cell, "is_costly": not is_free, "is_chosen": is_chosen})
        return data

    def _lit_cells(self) -> list[_LitCell]:
        lit: dict[tuple[str, str], _LitCell] = {}
        for move in self._selection.lit:
            area = move.area or ""
            for cell in self._offer.index.region(area, move.cell or ""):
                lit_cell = lit.setdefault((area, cell), _LitCell(area, cell, [], []))
                lit_cell.moves.append(move)
                if self._selection.is_free(move):
                    lit_cell.free_moves.append(move)
        return list(lit.values())

    def _shows_costly_cells(self) -> bool:
        """Cells that need an action would crowd the sheet, so they are lit only for one source, or if none is free."""
        entries = self._selection.lit
        sources = {move.source for move in entries}
        return len(sources) == 1 or not any(self._selection.is_free(move) for move in entries)

    def _price_of_costly_cells(self) -> Sentence:
        """The actions of which such a cell needs one or more."""
        selection = self._selection
        actions = [action for move in selection.lit for action in move.using if action not in selection.actions]
        if selection.first_cells:
            dice_left = [die for die in self._offer.view["dice"] if die not in selection.dice and self._can_tap(die)]
            actions += [name for die in dice_left for name in price_of(self._offer, die)]
        phrases = Phrases(self._offer.game.ruleset)
        return listed([phrases.thing(action) for action in dict.fromkeys(actions)], " or ")

    def _cell_data(self, lit: _LitCell, previews: Sequence[Preview]) -> Data:
        gains = {preview.points - self._offer.points_so_far for preview in previews}
        summaries = [str(preview.summary) for preview in previews[:_MOST_SUMMARIES] if preview.summary]
        return {
            "area": lit.area,
            "cell": lit.cell,
            "is_costly": not lit.free_moves,
            "is_chosen": self._is_chosen(lit),
            "writes_zero": gains == {0} and all(self._offer.mark_of(move) == 0 for move in lit.free_moves),
            "points": gains.pop() if len(gains) == 1 else None,
            "summary": " or ".join(dict.fromkeys(summaries)),
        }

    def _is_chosen(self, lit: _LitCell) -> bool:
        if self._selection.place is None:
            return False
        area, cell = self._selection.place
        return lit.area == area and lit.cell in self._offer.index.region(area, cell)

    # The chosen move

    def _move_data(self, move: Move) -> Data:
        preview = self._offer.preview(move)
        gains, skips = gains_and_skips(self._first.game, preview) if preview.events else (preview.summary, "")
        can_grow = move.kind == "pass" and self._offer.open_entry is not None
        return {
            "notation": notation_of(self._progress.moves),
            "label": as_data(label_of(self._first, self._progress.moves)),
            "summary": as_data(gains),
            "cost": ", ".join(filter(None, [skips, cost_of(self._offer, move)])),
            "workings": workings_of(self._offer, move),
            "is_final": preview.is_final,
            "is_unasked": not self._chosen and not can_grow,  # it is proposed before the player has tapped anything
            "can_grow": can_grow,  # it is an entry to which more cells can be added
            "is_at_once": self._is_at_once(move),  # the page is to make it without a Confirm
        }

    def _is_at_once(self, move: Move) -> bool:
        """Dice, actions and hints are also tapped just to see what they would do, so they only pencil a move in."""
        tap = self._tap
        if tap is None or (tap.cell is None and tap.part is None):
            return False
        if self._offer.open_entry and not self._is_last_cell_tapped(move):
            return False
        if tap.part == "source" and is_made_by_its_button(self._offer, tap.value):
            return True
        has_shown_its_cost = tap.part is not None and bool(self._selection.details)  # on the button of an answer
        return can_be_taken_back(self._offer, move) and (has_shown_its_cost or not has_a_cost(self._offer, move))

    def _is_last_cell_tapped(self, move: Move) -> bool:
        """Cells that the page has filled in, and an entry that can still grow, are left for the player to look at."""
        return move.cell is not None and self._chosen.get("cell") == move.cell
