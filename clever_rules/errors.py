"""The errors that the library raises for bad input."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

ErrorCode = Literal[
    "game_over",
    "no_such_player",
    "not_waiting",
    "stale",
    "roll_due",
    "no_roll_due",
    "bad_roll",
    "bad_notation",
    "unknown_name",
    "pending_first",
    "not_pending",
    "not_optional",
    "die_unavailable",
    "action_unavailable",
    "not_now",
    "wrong_area",
    "wrong_number",
    "wrong_option",
    "no_such_cell",
    "cell_filled",
    "cell_closed",
    "out_of_order",
    "requirement",
    "cannot_undo",
    "masked",
    "area_closed",
    "must_enter",
    "nothing_fits",
    "no_room",
    "not_connected",
    "entry_open",
]


class CleverError(ValueError):
    """The base of every error that bad input causes."""


@dataclass(frozen=True)
class Problem:
    """One fault in a ruleset, with its place. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    message: str
    severity: Literal["error", "warning"] = "error"
    source_line: str = ""

    def __str__(self) -> str:
        label = "warning: " if self.severity == "warning" else ""
        return f"{self.file}:{self.line}:{self.column}: {label}{self.message}"


class RulesetError(CleverError):
    """A ruleset has faults. `problems` lists them."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.problems,)


class IllegalMove(CleverError):
    """A move, roll or undo that the rules refuse. The game is unchanged.

    `code` is for programs, `rule` names the ruleset's requirement if one was broken, and `move` is the notation.
    """

    _reason: object = None  # the facts from which a narrator tells it to a player

    def __init__(self, code: ErrorCode, message: str, rule: str | None = None, move: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.rule = rule
        self.move = move

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, str(self), self.rule, self.move), {"_reason": self._reason}


class SetupError(CleverError):
    """A game cannot start as asked: a wrong number of players, a bad seed, or a position that does not fit."""


class SaveError(CleverError):
    """A saved game is damaged, edited or from a newer release."""
