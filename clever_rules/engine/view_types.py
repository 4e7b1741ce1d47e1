"""The shape of `Game.view()`. docs/positions.md says what each field means."""

from typing import Literal, NotRequired, TypedDict

from ..language.layout_types import Mark

DiePlace = Literal["pool", "platter", "field", "aside", "out"]


class DieView(TypedDict):
    face: int | None
    place: DiePlace
    field: int | None
    flagged: NotRequired[bool]


class ActionView(TypedDict):
    won: int
    spent: list[int]


class PendingView(TypedDict):
    source: str
    number: int | None
    area: str | None


class SheetView(TypedDict):
    """One player's part of a view."""

    decision: str | None
    areas: dict[str, dict[str, Mark]]
    actions: dict[str, ActionView]
    bonuses: dict[str, int]
    pending: list[PendingView]
    task: str | None
    used_dice: list[str]
    closed: NotRequired[list[str]]
    counts: NotRequired[dict[str, int]]
    seen: NotRequired[list[int]]


class View(TypedDict):
    """A position, as `Game.view()` gives it."""

    ruleset: str
    players: int
    round: int
    rounds: int | None
    active: int
    phase: str
    roll: int
    rerolls: int
    dice_to_roll: list[str]
    waiting_for: list[int]
    dice: dict[str, DieView]
    sheets: list[SheetView]
    taken: NotRequired[list[str]]
    extra_rolls: NotRequired[int]
