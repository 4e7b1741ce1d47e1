"""The shape of `Game.view()`. docs/positions.md says what each field means."""

from typing import Literal, TypedDict

from ..language.layout_types import Mark

DiePlace = Literal["pool", "platter", "field"]


class DieView(TypedDict):
    face: int | None
    place: DiePlace
    field: int | None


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


class View(TypedDict):
    """A position, as `Game.view()` gives it."""

    ruleset: str
    players: int
    round: int
    rounds: int
    active: int
    phase: str
    roll: int
    rerolls: int
    dice_to_roll: list[str]
    waiting_for: list[int]
    dice: dict[str, DieView]
    sheets: list[SheetView]
