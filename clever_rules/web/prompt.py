"""A player's decision, as the page shows it."""

import re
from typing import Any

from ..engine.moves import Move
from ..engine.view_types import SheetView
from ..errors import IllegalMove
from ..table import Option, as_data
from .messages import Look, Tap
from .picking import Chosen, Pick, Picking

Data = dict[str, Any]

_MOST_PREVIEWS = 80  # with more entries than this among the lit cells, only the chosen one has a preview


class Prompt:
    """What is chosen after a look's tap. A refused tap leaves the choice as it was, and gives a `refusal`."""

    def __init__(self, picking: Picking, look: Look) -> None:
        self._picking, self._preview, self._refusal = picking, picking.preview, ""
        is_current = look.decision == picking.decision
        self._chosen = look.chosen if is_current else {}
        try:
            self._pick: Pick = picking.pick(self._chosen)
        except IllegalMove:  # the rules have changed under it
            self._chosen, self._pick = {}, picking.pick({})
        if look.tap and is_current:
            self._take(look.tap)

    def _take(self, tap: Tap) -> None:
        try:
            pick = self._picking.pick(chosen := self._after(tap))
        except IllegalMove as error:
            self._refusal = sentence(re.sub(r"\w+_\w+", lambda name: self._picking.index.title(name[0]), str(error)))
            return
        if pick.move and (fault := self._picking.fault_of(pick.move)):
            self._refusal = fault
        else:
            self._chosen, self._pick = chosen, pick

    def _after(self, tap: Tap) -> Chosen:
        if tap.die is not None:
            return self._picking.tap_die(self._chosen, tap.die)
        if tap.area is not None and tap.cell is not None:
            return self._picking.tap_cell(self._chosen, tap.area, tap.cell)
        if tap.part is not None:
            return self._picking.tap_option(self._chosen, tap.part, tap.value)
        return {} if tap.move is None else self._picking.tap_move(tap.move)

    @property
    def draft(self) -> SheetView | None:
        return self._preview(self._pick.move).sheet if self._pick.move else None

    def data(self) -> Data:
        pick, dice = self._pick, self._picking.view["dice"]
        return {
            "decision": self._picking.decision,
            "chosen": self._chosen,
            "question": pick.question,
            "refusal": self._refusal,
            "dice": {die: state for die in dice if (state := self._die(die))},
            "sources": [self._option(option, pick.source, is_source=True) for option in self._picking.buttons()],
            "rows": [
                {"part": row.part, "options": [self._option(option, row.value) for option in row.options]}
                for row in pick.rows
            ],
            "cells": self._cells(),
            "move": pick.move and self._move(pick.move),
        }

    def _die(self, die: str) -> str | None:
        pick = self._pick
        if die in pick.held:
            return "named" if pick.names_dice else "held"
        is_lit = self._picking.takes(pick.source or "", die) if pick.names_dice else self._picking.source_of(die)
        return "lit" if is_lit else None

    def _option(self, option: Option, chosen: str | None, *, is_source: bool = False) -> Data:
        only = option.moves[0] if len(option.moves) == 1 else None
        summary = as_data(self._preview(only).summary) if only else None
        label = as_data(option.label)
        row = self._picking.sheet["actions"].get(option.value) if is_source else None
        return {
            "value": option.value,
            "label": label,
            "summary": summary,
            "left": row and row["won"] - len(row["spent"]),
            "is_chosen": option.value == chosen,
        }

    def _cells(self) -> list[Data]:
        """A cell that only an action can reach is `costly`. Such cells are left out until a source is chosen."""
        cells = [(area, cell, moves) for area, lit in self._pick.lit.cells.items() for cell, moves in lit.items()]
        move, shown = self._pick.move, []
        is_any_free = any(not each.using for each in self._pick.lit.moves if each.area)
        is_one_source = len({each.source for each in self._pick.lit.moves if each.area}) == 1
        for area, cell, moves in cells:
            free = [each for each in moves if not each.using]
            if not (free or is_one_source or move in moves) and is_any_free:
                continue
            known = [self._preview(each) for each in free] if len(cells) * len(free) <= _MOST_PREVIEWS else []
            points = {each.points for each in known}
            shown.append(
                {
                    "area": area,
                    "cell": cell,
                    "is_costly": not free,
                    "is_chosen": move in moves if move else (area, cell) == self._place,
                    "points": points.pop() if len(points) == 1 else None,
                    "summary": " or ".join(dict.fromkeys(filter(None, (str(each.summary) for each in known[:3])))),
                }
            )
        return shown

    @property
    def _place(self) -> tuple[str | None, str | None]:
        return self._chosen.get("area"), self._chosen.get("cell")

    def _move(self, move: Move) -> Data:
        seen, said = self._preview(move), self._picking.narrator.move(move, self._picking.view)
        return {
            "notation": str(move),
            "label": as_data(said),
            "summary": as_data(seen.summary),
            "is_final": seen.is_final,
            "is_unasked": not self._chosen,
        }


def sentence(error: Exception | str) -> str:
    text = str(error)
    is_word = text.partition(" ")[0].isalpha()  # and not the name of a file
    return (text[:1].upper() + text[1:] if is_word else text) + "." * text[-1:].isalnum()
