"""The command `correct`, which changes or removes one move of a pad."""

from typing import NamedTuple

from rich.text import Text

from ...engine.game import Game
from ...engine.moves import Move
from ...errors import CleverError
from ...render.text.lines import bold, dim, line
from ...render.text.look import look_of
from ...table import Pad
from ...table.pad import correctable_steps, correction_question, step_title
from .answers import read_answer
from .console import styled
from .decision import Decision
from .menu import Menu

_HOW_TO = "Type correct and a number to remove that, or add what is right, as you would have typed it then."


class Proposal(NamedTuple):
    """A correction that waits for the player's yes, with the `lines` that say what it would do."""

    step: int
    replacement: Move | None
    lines: list[Text]


def pad_to_correct(game: Game) -> Pad:
    """The game as a pad. Raises `CleverError` if it is none, or has no move to correct."""
    if not isinstance(game, Pad):
        raise CleverError("only a score pad can be corrected; in a game, type undo")
    if not correctable_steps(game):
        raise CleverError("there is nothing to correct yet")
    return game


def steps_page(pad: Pad) -> list[Text]:
    """All that can be corrected, numbered from 1."""
    look = look_of(pad.ruleset)
    steps = enumerate(correctable_steps(pad), 1)
    return [*(line(bold(f"{number:3}) "), styled(look, step_title(pad, step))) for number, step in steps), dim(_HOW_TO)]


def proposal(pad: Pad, typed: str) -> Proposal:
    """Reads a number from the `steps_page`, and any move that is to replace that one. Raises `CleverError`."""
    number, _, rest = typed.partition(" ")
    by_number = {str(number): step for number, step in enumerate(correctable_steps(pad), 1)}
    if number not in by_number:
        raise CleverError(f"type correct and a number up to {len(by_number)}; correct alone lists them")
    step = by_number[number]
    replacement = _typed_move(pad.before(step), rest) if rest.strip() else None
    correction = pad.copy().correct(step, replacement)
    look = look_of(pad.ruleset)
    sentences = [correction_question(pad, step, replacement), *correction.sentences]
    lines = [styled(look, sentence) for sentence in sentences]
    return Proposal(step, replacement, [*lines, bold("Type yes to do that.")])


def _typed_move(earlier: Pad, typed: str) -> Move:
    decision = Decision(earlier, 0)
    answer = read_answer(typed, decision, decision.first_menu(), [])
    if isinstance(answer, Menu):
        raise CleverError(f"that is not a whole move; add the answer to: {answer.question.plain}")
    if len(answer) > 1:
        raise CleverError("a correction puts one mark in the place of another, so name one cell")
    return answer[0]
