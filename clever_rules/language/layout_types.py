"""The shape of `Ruleset.layout()`. docs/layout.md says what each field means."""

from typing import Literal, TypedDict

Mark = int | Literal["cross", "circle"]
Counts = Literal["marks", "crosses"]
Place = Literal["cell", "between", "row", "column", "diagonal", "group"]


class Titled(TypedDict):
    name: str
    title: str


class DieLayout(Titled):
    color: str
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
    spaces: list[int | None]
    gives: list[str]


class BonusLayout(GiftLayout):
    does: Literal["enter", "choose", "score"]
    enters: list[str]
    number: int | Literal["any", "same"] | None
    one_of: list[str]


class CellLayout(TypedDict):
    label: str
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


class RewardLayout(TypedDict):
    cells: list[str]
    place: Place
    needs: int
    counts: Counts
    gives: list[str]
    conditional: bool


class ScaleLayout(TypedDict):
    at: int
    points: int


class PartLayout(TypedDict):
    cells: list[str]
    place: Place
    needs: int | None
    points: int | None


class TermLayout(TypedDict):
    name: str
    kind: Literal["fixed", "by_count", "by_number", "sum", "negative_sum", "difference", "formula"]
    each: Literal["row", "column", "pair", "cell"] | None
    counts: Counts
    scale: list[ScaleLayout]
    parts: list[PartLayout]


class AreaLayout(Titled):
    letters: str
    color: str
    rows: int
    columns: int
    numbered: list[Literal["rows", "columns"]]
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
    faces: int
    dice: list[DieLayout]
    die_fields: int
    rounds: list[RoundLayout]
    actions: list[ActionLayout]
    bonuses: list[BonusLayout]
    areas: list[AreaLayout]
    extras: list[Titled]
