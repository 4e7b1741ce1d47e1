"""What happened in a step, for apps to show and studies to count."""

from dataclasses import dataclass
from typing import Literal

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
    | `won` | `player`, `name`, `cause`, `by`, and `area` for a reward or an effect |
    | `lost` | the same as `won`, with a `reason` |
    | `spent` | `player`, `name` (the action) |
    | `moved` | `name` (the die), `place` ("pool", "platter", "field", "aside" or "out"), and `number` for a die field |
    | `rolled` | `roll` |
    | `round` | `number` |
    | `turn` | `player` |
    | `served` | the passive picks begin |
    | `closed` | `player`, `area` |
    | `turned` | `name` (the die), `number` (its new face) |
    | `flagged` | `name` (the die) |
    | `over` | `name` (the end that held, if any) |

    `cause` is "reward" (`by` its cells), "effect", "last_space" or "action" (`by` the action), "round", or "step",
    "choice" or "draw" (`by` the step). Where several are won at once, `number` says how many. `reason` is "forfeited"
    (the entry did not earn it), "row_full", "taken" (by a step or an action), or, for a pending entry and with no
    `cause`, "no_entry" or "skipped".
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
    roll: tuple[tuple[str, int], ...] | None = None

    def __str__(self) -> str:
        cause = _CAUSES[self.cause].format(self) if self.cause else ""
        match self.kind:
            case "marked":
                done = {"cross": "crossed", "circle": "circled"}.get(str(self.mark), f"wrote {self.mark} in")
                return f"{done} {self.area} {' '.join(self.cells or ())}"
            case "won":
                return f"won {f'{self.number} ' if self.number else ''}{self.name}{cause}"
            case "lost":
                return _LOSSES[str(self.reason)].format(name=self.name, cause=cause)
            case "spent":
                return f"spent {self.name}"
            case "closed":
                return f"{self.area} is closed"
            case "turned":
                return f"{self.name} is turned to {self.number}"
            case "flagged":
                return f"{self.name} is flagged"
            case "moved" if self.place in ("aside", "out"):
                return f"{self.name} {'is set aside' if self.place == 'aside' else 'leaves the game'}"
            case "moved":
                return f"{self.name} goes to {f'die field {self.number}' if self.number else f'the {self.place}'}"
            case "rolled":
                return f"rolled {_faces(self.roll or ())}"
            case "round":
                return f"round {self.number} begins"
        return {"turn": "a new turn begins", "served": "the passive picks begin", "over": "the game is over"}[self.kind]


_CAUSES = {
    "reward": " for {0.area} {0.by}",
    "effect": " from the entry in {0.area}",
    "last_space": " for filling the {0.by} row",
    "round": " as the round's bonus",
    "action": " for using {0.by}",
    "step": " in the step {0.by}",
    "choice": " by choice",
    "draw": " by lot",
}
_LOSSES = {
    "forfeited": "missed {name}{cause}",
    "row_full": "lost {name}{cause}: its row is full",
    "no_entry": "lost {name}: it fits nowhere",
    "skipped": "skipped {name}",
    "taken": "lost {name}{cause}",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One item of a game's history: a `player`'s `move`, or else a `roll` as pairs of die and face."""

    player: int | None = None
    move: Move | None = None
    roll: tuple[tuple[str, int], ...] | None = None

    def __str__(self) -> str:
        return f"player {self.player}: {self.move}" if self.roll is None else f"roll {_faces(self.roll)}"


def _faces(roll: tuple[tuple[str, int], ...]) -> str:
    return ", ".join(f"{die} {face}" for die, face in roll)
