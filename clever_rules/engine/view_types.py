"""The shape of `Game.view()`. docs/positions.md says what each field means."""

from typing import Literal, NotRequired, TypedDict

from ..layout.data_types import Mark

DiePlace = Literal["pool", "platter", "field", "aside", "out"]


class DieView(TypedDict):
    """What a die shows, and where it lies."""

    face: int | str | None
    place: DiePlace
    field: int | None
    flagged: NotRequired[bool]
    kept: NotRequired[bool]


class ActionView(TypedDict):
    """How many spaces of an action's row are won, and the numbers of those that are spent."""

    won: int
    spent: list[int]


class PendingView(TypedDict):
    """An entry that is won and not yet made."""

    source: str
    number: int | None
    area: str | None


class OpenEntryView(TypedDict):
    """An entry that is begun and not yet whole: its dice are taken, or some of its cells are chosen."""

    source: str
    dice: list[str]
    area: str | None
    cells: list[str]
    sizes: list[int]
    moves: list[str]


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
    seen_cells: NotRequired[dict[str, dict[str, Mark | None]]]
    latest: NotRequired[dict[str, str | None]]
    picks: NotRequired[int]
    open_entry: NotRequired[OpenEntryView]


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
    rolls: NotRequired[int]
    order: NotRequired[list[int]]
    solo_turn: NotRequired[bool]
    ended_by: NotRequired[str]
    unseen: NotRequired[list[str]]
