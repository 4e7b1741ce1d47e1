"""The shape of `Ruleset.layout()`. docs/layout.md says what each field means."""

from typing import Any, Literal, TypedDict

Data = dict[str, Any]
"""A layout or a view, or any part of one, while it is built or drawn."""

Mark = int | Literal["cross", "circle"]
Counts = Literal["marks", "crosses"]
Place = Literal["cell", "between", "row", "column", "diagonal", "group"]


class Titled(TypedDict):
    name: str
    title: str


class DieLayout(Titled):
    color: str
    enters: list[str]
    faces: list[int]
    wild: int | None


class SumLayout(Titled):
    dice: list[str]
    plus_one_of: list[str]
    enters: list[str]


class RoundLayout(TypedDict):
    number: int
    players: list[int]
    gives: list[str]


class IconLayout(TypedDict):
    symbol: str
    letters: str
    color: str


class GiftLayout(Titled):
    icon: IconLayout
    summary: list[str]


class ActionLayout(GiftLayout):
    does: str
    per: Literal["turn", "round"] | None
    spaces: list[int | None]
    gives: list[str]


class BonusLayout(GiftLayout):
    does: Literal["enter", "choose", "score"]
    enters: list[str]
    number: int | Literal["any", "same"] | None
    one_of: list[str]
    points: int | None
    most: int | None


class CounterLayout(Titled):
    most: int | None


class ExtraLayout(Titled):
    summary: list[str]


class CellLayout(TypedDict):
    """One of an area's `cells`."""

    label: str
    title: str | None
    row: int
    column: int
    printed: int | None
    multiplier: int | None
    minimum: int | None
    maximum: int | None
    points: int | None
    tint: str | None
    region: str | None
    start: Mark | None


class GroupLayout(Titled):
    letters: str
    color: str | None
    shape: Literal["circle", "diamond", "pentagon", "hexagon"] | None
    cells: list[str]


class TrackLayout(TypedDict):
    cells: list[str]
    direction: Literal["right", "left", "down", "up", "winding"]
    skipping: bool
    order: Literal["<", "<=", "==", ">=", ">"] | None
    step: int | None


class WayLayout(TypedDict):
    name: str
    mark: Literal["cross", "circle", "number"]
    over: Literal["empty", "circle"]
    track: TrackLayout | None
    cells: list[str]
    number: int | None
    summary: list[str]


class RewardLayout(TypedDict):
    cells: list[str]
    place: Place
    needs: int
    counts: Counts
    gives: list[str]
    otherwise: list[str]
    conditional: bool


class ScaleLayout(TypedDict):
    at: int
    points: int


class PartLayout(TypedDict):
    cells: list[str]
    place: Place
    needs: int | None
    points: int | None
    worth: int | None
    factor: int | None


class TermLayout(TypedDict):
    name: str
    kind: Literal["fixed", "by_count", "by_number", "sum", "negative_sum", "difference", "formula"]
    each: Literal["row", "column", "pair", "cell"] | None
    counts: Counts
    scale: list[ScaleLayout]
    parts: list[PartLayout]


class AreaLayout(Titled):
    """One of a layout's `areas`. Like the layout, it also has a `name` and a `title`."""

    letters: str
    color: str
    rows: int
    columns: int
    numbered: list[Literal["rows", "columns"]]
    touching: bool
    closes: bool
    cells: list[CellLayout]
    groups: list[GroupLayout]
    ways: list[WayLayout]
    rewards: list[RewardLayout]
    score: list[TermLayout]
    summary: list[str]


class Layout(Titled):
    """The printed sheet and the dice, as `Ruleset.layout()` gives them."""

    format: int
    credits: str | None
    players: int
    faces: int
    dice: list[DieLayout]
    sums: list[SumLayout]
    places: list[Literal["pool", "platter", "aside", "out"]]
    die_fields: int
    open_ended: bool
    rounds: list[RoundLayout]
    actions: list[ActionLayout]
    bonuses: list[BonusLayout]
    counters: list[CounterLayout]
    areas: list[AreaLayout]
    extras: list[ExtraLayout]
