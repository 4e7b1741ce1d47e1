"""Makes refusals that carry their facts, so that a table can tell them in a player's words."""

from ..errors import ErrorCode, IllegalMove
from ..wording.narration.lines import plain_text
from ..wording.narration.refusals import Blank, Clause, Reason
from ..wording.narration.voice import Voice


def refusal(
    code: ErrorCode, sentence: str, /, *, for_programs: str = "", rule: str | None = None, **facts: Blank
) -> IllegalMove:
    """A refusal whose `sentence` has a blank for each of some facts, as in "{area} is closed".

    Its message is that sentence with the names of the notation, unless another is given `for_programs`.
    """
    reason = Reason(sentence, facts)
    error = IllegalMove(code, for_programs or in_notation(Clause(reason)), rule)
    error._reason = reason
    return error


def in_notation(fact: Blank) -> str:
    """A fact with the names that moves use."""
    return str(fact) if isinstance(fact, str | int) else plain_text(fact.told(Voice()))


def reason_of(error: IllegalMove) -> Reason:
    """A refusal that was made without facts names nothing, and so is its own sentence."""
    if isinstance(error._reason, Reason):
        return error._reason
    if error.code == "stale":  # the game's own message counts players from 0
        return Reason("the table has changed since you chose that", {})
    return Reason("{message}", {"message": str(error)})


def for_move(error: IllegalMove, move: object) -> IllegalMove:
    """The same refusal, with the notation of the move that it refuses."""
    named = IllegalMove(error.code, str(error), error.rule, str(move))
    named._reason = error._reason
    return named


def not_possible(move: object) -> IllegalMove:
    """The refusal of a move against which no better reason is known."""
    return refusal("not_now", "that is not possible now", for_programs=f"'{move}' is not possible now")
