"""The shape of `Ruleset.layout()`, and what each field means. The manual's reference is made from it."""

from typing import Any, Literal, TypedDict

Data = dict[str, Any]
"""A layout, or any part of one, while it is built."""

Mark = int | Literal["cross", "circle"]
Face = int | str
Counts = Literal["marks", "crosses"]
Place = Literal["cell", "between", "row", "column", "diagonal", "group"]


class Titled(TypedDict):
    """Anything that has a name in moves and a title for players."""

    name: str
    """Its name in the ruleset, and in moves and views."""
    title: str
    """Its name for players."""


class DieLayout(Titled):
    """One of a layout's `dice`."""

    color: str
    """The color to paint it."""
    enters: list[str]
    """The names of the areas in which it can be entered."""
    faces: list[Face]
    """What each of its faces shows: a number, or the name of a named face."""
    wild: int | None
    """The face that is a star, or None."""


class NamedFaceLayout(Titled):
    """One of a layout's `named_faces`."""

    color: str | None
    """The color to paint it, or None."""
    symbol: str
    """The ruleset's own `symbol`, or else letters, which the group of the same name also has. Empty for `blank`."""
    wild: bool
    """Whether it stands for any other face of its die."""
    costs: list[str]
    """The names of what that costs."""


class SumLayout(Titled):
    """One of a layout's `sums`: dice that are entered as one number."""

    dice: list[str]
    """The dice that it adds up, by name or by a place such as `pool` or `all`."""
    plus_one_of: list[str]
    """The dice of which the player adds one more."""
    one_of_each: list[list[str]]
    """Lists of dice or places. The player first takes one die of each, in a move of its own."""
    enters: list[str]
    """The names of the areas in which it can be entered."""


class RoundLayout(TypedDict):
    """One of a layout's `rounds`."""

    number: int
    """The round, from 1."""
    players: list[int]
    """The numbers of players with which this round is played."""
    gives: list[str]
    """The names of the bonuses and actions that everyone wins at its start."""


class IconLayout(TypedDict):
    """The picture by which a sheet shows an action or a bonus.

    No two icons of a ruleset have the same `symbol` and `letters`, so they can be told apart without their colors.
    """

    symbol: str
    """One to four characters: the ruleset's own `symbol`, or else `↻` (reroll), `#` (change a number), `+1` (extra
    die), `↩` (return a die), `→` (move), `±` (turn), `⇄` (swap), `⚑` (flag), `+↻` (extra roll), `!` (any other action),
    `★` (points), `?` (any number), `=` (the same number) or a fixed number."""
    letters: str
    """The `letters` of the area that a bonus enters, if there is just one. More is added where two icons would look
    alike. Often empty."""
    color: str
    """The ruleset's own `color`, or else that area's, or else a dark gray."""


class GiftLayout(Titled):
    """What actions and bonuses have in common."""

    icon: IconLayout
    """The picture by which a sheet shows it."""
    summary: list[str]
    """What it does, as English sentences."""


class ActionLayout(GiftLayout):
    """One of a layout's `actions`."""

    does: str
    """As in the ruleset, such as `reroll` or `extra_die`, or `give` for one that only wins something."""
    per: Literal["turn", "round"] | None
    """`turn` or `round` for an ability, whose spaces are refilled that often and are not printed. Otherwise None."""
    spaces: list[int | None]
    """The number printed on each space of the row, or None. An action that is only bought has no spaces."""
    costs: list[str]
    """The names of what each use takes."""
    gives: list[str]
    """The bonuses and actions won by circling the last space."""


class BonusLayout(GiftLayout):
    """One of a layout's `bonuses`."""

    does: Literal["enter", "choose", "score"]
    """`enter`: it makes an entry. `choose`: the player takes one of several bonuses. `score`: it is worth points at the
    end."""
    enters: list[str]
    """For `enter`: the areas from which the player chooses."""
    number: int | Literal["any", "same"] | None
    """For `enter`: a fixed number, `any`, or the `same` as the entry that gave it."""
    one_of: list[str]
    """For `choose`: the bonuses from which the player chooses."""
    points: int | None
    """For `score`: what each one is worth, if that is a fixed number."""
    most: int | None
    """For `score`: how many end the game, or 1 if it is only drawn by lot or chosen during the set-up. Otherwise
    None."""


class CounterLayout(Titled):
    """One of a layout's `counters`."""

    most: int | None
    """As for a bonus."""


class ExtraLayout(Titled):
    """One of a layout's `extras`: points that belong to no area or bonus."""

    summary: list[str]
    """How it scores, as English sentences."""


class CellLayout(TypedDict):
    """One of an area's `cells`."""

    label: str
    """Its name in moves and in `view()`: `r2c5`, `c5` in an area of one row, or its own name."""
    title: str | None
    """For a cell with a name: that name for players."""
    row: int
    column: int
    printed: int | None
    """This and the next four are the figures printed on it, or None."""
    multiplier: int | None
    minimum: int | None
    maximum: int | None
    points: int | None
    tint: str | None
    """The color of the last group that holds it and has one, or None."""
    region: str | None
    """The label of the first cell of its region, or None. A region is marked as a whole, and moves name it by that
    label."""
    start: Mark | None
    """What it holds from the start: a number, `cross`, `circle` or None."""


class GroupLayout(Titled):
    """One of an area's `groups` of cells."""

    letters: str
    """An abbreviation of the title that no other group of the area has."""
    color: str | None
    """The tint of its cells. With None, mark them in some other way."""
    shape: Literal["circle", "diamond", "pentagon", "hexagon", "star"] | None
    """The `circle`, `diamond`, `pentagon`, `hexagon` or `star` to draw in its cells, or None."""
    cells: list[str]
    """The labels of its cells."""


class TrackLayout(TypedDict):
    """The cells that a way fills in order, with the hints to print between them.

    The hints leave out a rule's exceptions, such as "or a 7". The area's `summary` has those.
    """

    cells: list[str]
    """The labels of its cells, in the order in which they are filled."""
    direction: Literal["right", "left", "down", "up", "winding"]
    """`right`, `left`, `down` or `up` for a straight track, or else `winding`."""
    skipping: bool
    """Whether an entry may skip cells."""
    order: Literal["<", "<=", "==", ">=", ">"] | None
    """A hint to print between cells: how a number compares with the one before it (`<`, `<=`, `==`, `>=` or `>`), or
    None."""
    step: int | None
    """A hint to print between cells: what is added to the number before, such as -1, or None."""


class WayLayout(TypedDict):
    """One of an area's `ways` to make an entry."""

    name: str
    """Its name after `for` in a move."""
    mark: Literal["cross", "circle", "number"]
    """What it leaves in a cell: `cross`, `circle` or `number`."""
    over: Literal["empty", "circle"]
    """What the cell holds beforehand: `empty` or `circle`."""
    track: TrackLayout | None
    """Its track, or None if cells are filled in any order."""
    connected: bool
    """Whether one entry marks several connected cells, each with a move of its own."""
    cells: list[str]
    """The labels of the only cells that it can fill, if it is limited to some."""
    number: int | None
    """The only number besides 0 that it writes, if it has one."""
    summary: list[str]
    """For a way of one named cell, what it writes, as English sentences. The area's `summary` leaves those out."""


class RewardLayout(TypedDict):
    """One of an area's `rewards`: some cells, and what marking them wins."""

    cells: list[str]
    """The labels of its cells, in reading order."""
    place: Place
    """Where its icons belong: in or under its one `cell`; `between` its two cells, which share an edge; at the end of
    the `row`, the foot of the `column` or an end of the `diagonal` in which its cells lie; or for a `group` of cells
    that form no line, anywhere near the area."""
    needs: int
    """How many of the cells it takes."""
    counts: Counts
    """What counts: all `marks`, or only `crosses` and written numbers."""
    gives: list[str]
    """The names of the bonuses and actions won."""
    otherwise: list[str]
    """What is won in its place if the entry does not."""
    conditional: bool
    """Whether the entry that completes it must also meet a condition."""
    race: bool
    """Whether that condition is to be the first player to complete it."""


class ScaleLayout(TypedDict):
    """One item of a score term's `scale`: the points at a count or a number."""

    at: int
    points: int


class PartLayout(TypedDict):
    """Some cells that a score term scores on their own."""

    cells: list[str]
    """The labels of its cells."""
    place: Place
    """Where its points belong, as for a reward."""
    needs: int | None
    """How many marks it takes to score at all, or None if it has another kind of condition."""
    points: int | None
    """For `fixed`: its points. Otherwise None."""
    worth: int | None
    """For a `formula` on one cell: its points, if they follow from its place and its print."""
    factor: int | None
    """For such a formula: what the cell's number is multiplied by, if that follows from them."""


class TermLayout(TypedDict):
    """One of the terms that add up to an area's `score`."""

    name: str
    """Its name in the ruleset."""
    kind: Literal["fixed", "by_count", "by_number", "sum", "negative_sum", "difference", "formula"]
    """How each part scores: its `fixed` points; on the `scale`, `by_count` of its marked cells or `by_number` written
    in its cell; the `sum` of its numbers, or minus that as `negative_sum`; the `difference` of its first number and its
    last; or by a `formula` that the area's `summary` tells."""
    each: Literal["row", "column", "pair", "cell"] | None
    """`row`, `column`, `pair` or `cell` if each of those is a part, or None for a single part."""
    counts: Counts
    """What `by_count` counts: all `marks`, or only `crosses` and written numbers."""
    scale: list[ScaleLayout]
    """For `by_count`, `by_number` and a `formula` that looks up a count: the `points` `at` each count or number, in
    rising order."""
    further_scale: list[ScaleLayout]
    """How a printed `scale` goes on where another term scores just as one more mark would, as a lock does: the points
    of both terms together. Otherwise it is empty."""
    parts: list[PartLayout]


class AreaLayout(Titled):
    """One of a layout's `areas`."""

    letters: str
    """An abbreviation of the title that no other area has."""
    color: str
    """The color to paint it."""
    rows: int
    columns: int
    row_titles: list[str]
    """What is printed before each row, if anything."""
    column_titles: list[str]
    """What is printed above each column, if anything."""
    numbered: list[Literal["rows", "columns"]]
    """Which of `rows` and `columns` its rules count, so that they need their numbers printed."""
    touching: bool
    """Whether its rules ask which cells share an edge, so that nothing should stand between them."""
    closes: bool
    """Whether it can be closed during the game."""
    cells: list[CellLayout]
    """Its cells in reading order. Gaps are left out."""
    groups: list[GroupLayout]
    """Those that have a color or a shape, or that a rule refers to."""
    ways: list[WayLayout]
    rewards: list[RewardLayout]
    score: list[TermLayout]
    """The terms that add up to its score."""
    summary: list[str]
    """Its rules as English sentences."""


class Layout(Titled):
    """The printed sheet and the dice, as `Ruleset.layout()` gives them."""

    format: int
    """The version of this data: 1."""
    credits: str | None
    """Who made the game."""
    players: int
    """The most players that can play."""
    faces: int
    """How many faces a usual die has."""
    named_faces: list[NamedFaceLayout]
    dice: list[DieLayout]
    sums: list[SumLayout]
    places: list[Literal["pool", "platter", "aside", "out"]]
    """Which of `pool`, `platter`, `aside` and `out` a die can reach."""
    die_fields: int
    """How many die fields there are, which may be none."""
    open_ended: bool
    """Whether the game has no last round, and goes on until something ends it."""
    rounds: list[RoundLayout]
    """The rounds of the longest game. An open-ended game lists those up to its last round bonus, and at least one."""
    actions: list[ActionLayout]
    bonuses: list[BonusLayout]
    counters: list[CounterLayout]
    areas: list[AreaLayout]
    extras: list[ExtraLayout]
