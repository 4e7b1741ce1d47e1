"""What happened in a step, for apps to show and studies to count."""

from dataclasses import dataclass
from typing import Literal

from ..wording.narration.events import tell_event
from ..wording.narration.lines import plain_text
from ..wording.narration.voice import Voice
from .moves import Move

EventKind = Literal[
    "marked",
    "won",
    "lost",
    "spent",
    "moved",
    "rolled",
    "round",
    "turn",
    "served",
    "over",
    "closed",
    "turned",
    "flagged",
]


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """One thing that happened. `str(event)` tells it in English. Fields that its `kind` does not use are None.

    | kind | fields |
    |---|---|
    | `marked` | `player`, `name` (the die or bonus), `area`, `cells`, `mark` (a number, "cross" or "circle") |
    | `won` | `player`, `name`, `cause`, `by`, and `area` for a reward, an effect or a way |
    | `lost` | the same as `won`, with a `reason` |
    | `spent` | `player`, `name` (the action) |
    | `moved` | `name` (the die), `place` ("pool", "platter", "field", "aside" or "out"), and `number` for a die field |
    | `rolled` | `roll`, as pairs of die and face |
    | `round` | `number` |
    | `turn` | `player`, the active one |
    | `served` | the passive picks begin |
    | `closed` | `player`, `area` |
    | `turned` | `name` (the die), `number` (its new face), or for a named face `mark` |
    | `flagged` | `name` (the die) |
    | `over` | `name` (the end that held, if any) |

    `cause` is "reward" (`by` its cells), "effect", "way", "last_space" or "action" (`by` the action), "round", or
    "step", "choice" or "draw" (`by` the step), or "wild" for the price of a wild face. Where several are won at once,
    `number` says how many. `reason` is "forfeited" (the entry did not earn it), "row_full", "taken" (by a step or an
    action), or, for a pending entry and with no `cause`, "no_entry" or "skipped".
    """

    kind: EventKind
    player: int | None = None
    name: str | None = None
    area: str | None = None
    cells: tuple[str, ...] | None = None
    mark: int | str | None = None
    cause: str | None = None
    by: str | None = None
    reason: str | None = None
    place: str | None = None
    number: int | None = None
    roll: tuple[tuple[str, int | str], ...] | None = None

    def __str__(self) -> str:
        return plain_text(tell_event(Voice(), self))


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One item of a game's history: a `player`'s `move`, or else a `roll` as pairs of die and face."""

    player: int | None = None
    move: Move | None = None
    roll: tuple[tuple[str, int | str], ...] | None = None

    def __str__(self) -> str:
        if self.roll is None:
            return f"player {self.player}: {self.move}"
        return f"roll {plain_text(Voice().roll(self.roll))}"
