"""Correcting a pad, as data for the page: which move is meant, what can take its place, and what that would undo.

All of this runs in a worker.
"""

from typing import NamedTuple

from pydantic import Field

from ..engine.moves import Move
from ..table import Choice, Option, Pad, as_data, preview
from ..table.pad import correctable_steps, correction_question, step_title
from ..table.pad_wording import detail_question
from ..table.parts import Part
from ..table.sentence import said
from .messages import Count, Data, Message, Seen, Text
from .request_error import RequestError
from .snapshots import Snapshot, game_of, snapshot_of

_DETAILS: tuple[Part, ...] = ("number", "option")  # of an entry, once its cell is chosen


class Wrong(Message):
    """The move to correct: by its `step` in the history, a `cell` of an `area`, or a spent `space` of an `action`."""

    step: Count | None = None
    area: Text = ""
    cell: Text = ""
    action: Text = ""
    space: Count = 0


class Correcting(Seen):
    """A correction as far as it is made. The wrong move `is_removed`, or some parts of another are `chosen`."""

    wrong: Wrong
    is_removed: bool = False
    chosen: dict[Part, Text] = Field(default_factory=dict)


class _Asking(NamedTuple):
    """The `choice` of a move to put in, and the `part` of it that the player is asked for, if any."""

    choice: Choice
    part: Part | None


def steps_data(game: Snapshot) -> list[Data]:
    """The moves of a pad that can be corrected, the latest first."""
    pad = _pad_of(game)
    return [{"step": step, "sentence": as_data(step_title(pad, step))} for step in reversed(correctable_steps(pad))]


def correction_data(game: Snapshot, correcting: Correcting) -> Data:
    """Either a `proposal`, or else the `cells` to which the entry can go and the `options` of the next detail."""
    pad = _pad_of(game)
    step = _step_of(pad, correcting.wrong)
    wrong, earlier = _move_at(pad, step), pad.before(step)
    data: Data = {"title": as_data(step_title(pad, step)), "cells": [], "question": None, "proposal": None}
    if _is_removal(correcting, wrong):
        return data | {"proposal": _proposal(pad, step, None)}

    choice, part = _asking(earlier, wrong, correcting.chosen)
    if part is None and correcting.chosen and not _is_the_same_move(earlier, choice.moves[0], wrong):
        return data | {"proposal": _proposal(pad, step, choice.moves[0])}
    if part is None:
        choice, part = _asking(earlier, wrong, {})
    cells = _cells(earlier, wrong, choice)
    advice = [detail_question(earlier, choice.moves, part)] if part else []
    if not all(cell["is_chosen"] for cell in cells) and not correcting.chosen:
        advice.append("Or tap the right cell." if part else "If it belongs elsewhere, tap the right cell.")
    question = _question(earlier, choice, part) if part else None
    return data | {"cells": cells, "advice": " ".join(advice), "question": question}


def after_correction(before: Snapshot, correcting: Correcting) -> Snapshot:
    """Raises `IllegalMove` and `RequestError`."""
    pad = _pad_of(before)
    step = _step_of(pad, correcting.wrong)
    wrong = _move_at(pad, step)
    replacement = None
    if not _is_removal(correcting, wrong):
        replacement = _asking(pad.before(step), wrong, correcting.chosen).choice.move
        if replacement is None or not correcting.chosen:
            raise RequestError("bad_request", "say what is to take that move's place")
    pad.correct(step, replacement)
    return snapshot_of(pad, before.file_rules)


def _is_removal(correcting: Correcting, wrong: Move) -> bool:
    """Only an entry can be changed. Any other move, such as the spending of an action, can just be removed."""
    return correcting.is_removed or not wrong.area


def _pad_of(game: Snapshot) -> Pad:
    pad = game_of(game)
    if not isinstance(pad, Pad):
        raise RequestError("bad_request", "only a score pad can be corrected; in a game, use Undo")
    return pad


def _move_at(pad: Pad, step: int) -> Move:
    move = pad.history[step].move
    assert move is not None
    return move


def _step_of(pad: Pad, wrong: Wrong) -> int:
    step = wrong.step
    if wrong.area:
        step = pad.step_at(wrong.area, wrong.cell)
    elif wrong.action:
        step = _step_that_spent(pad, wrong.action, wrong.space)
    if step is None or step >= len(pad.history):
        raise RequestError("bad_request", "you did not put that there, so there is nothing to correct")
    return step


def _step_that_spent(pad: Pad, action: str, space: int) -> int | None:
    def is_spent(then: Pad) -> bool:
        row = then.view()["sheets"][0]["actions"].get(action)
        return row is not None and space in row["spent"]

    if not is_spent(pad):
        return None
    spending = [step for step, each in enumerate(pad.history) if each.move and each.move.kind == "action"]
    return next((step for step in reversed(spending) if not is_spent(pad.before(step))), None)


def _asking(earlier: Pad, wrong: Move, chosen: dict[Part, str]) -> _Asking:
    """Until another cell is tapped, the entry stays in its own. One of a bonus stays one of that bonus."""
    place = {"area": wrong.area or "", "cell": wrong.cell or ""}
    choice = _entries_like(earlier, wrong).narrow(**(place | chosen))
    return _Asking(choice, next((part for part in _DETAILS if part in choice.open_parts), None))


def _is_the_same_move(earlier: Pad, move: Move, wrong: Move) -> bool:
    """Whether a move is the wrong one again, perhaps by another name."""
    again = earlier.copy()
    again.play(move)
    return again.history[-1].move is wrong


def _entries_like(earlier: Pad, wrong: Move) -> Choice:
    is_bonus = bool(earlier.view()["sheets"][0]["pending"])
    return Choice(earlier).narrow(source=wrong.source or "") if is_bonus else Choice(earlier)


def _cells(earlier: Pad, wrong: Move, choice: Choice) -> list[Data]:
    """The cells to light, in the form that those of a prompt have."""
    return [
        {
            "area": area,
            "cell": cell,
            "is_chosen": cell in choice.cells.get(area, {}),
            "is_costly": False,
            "points": None,
            "summary": "",
        }
        for area, cells in _entries_like(earlier, wrong).cells.items()
        for cell in cells
    ]


def _question(earlier: Pad, choice: Choice, part: Part) -> Data:
    def button(option: Option) -> Data:
        summary = preview(earlier, option.moves[0]).summary if part == "option" else None
        label = said(option.value) if part == "number" and option.value else option.label
        return {"value": option.value, "label": as_data(label), "summary": as_data(summary)}

    return {"part": part, "options": list(map(button, choice.options(part)))}


def _proposal(pad: Pad, step: int, replacement: Move | None) -> Data:
    """What a correction does, with the cells whose marks it `takes` away or changes."""
    after = pad.copy()
    correction = after.correct(step, replacement)
    was, now = (each.view()["sheets"][0]["areas"] for each in (pad, after))
    takes = [
        {"area": area, "cell": cell}
        for area, marks in was.items()
        for cell, mark in marks.items()
        if now.get(area, {}).get(cell) != mark
    ]
    return {
        "heading": as_data(correction_question(pad, step, replacement)),
        "sentences": as_data(correction.sentences),
        "takes": takes,
        "is_only_choice": not _move_at(pad, step).area,
    }
