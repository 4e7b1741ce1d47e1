"""An area of the sheet."""

# ruff: noqa: RUF012 (pydantic copies a mutable default for each model)
from typing import Annotated, Literal

from pydantic import Field

from .. import limits
from .part import (
    Cells,
    Color,
    Counted,
    Expression,
    Gifts,
    Name,
    Number,
    Part,
    PrintedTable,
    Said,
    Table,
    Titled,
    Written,
)

ATTRIBUTES = ("printed", "multiplier", "minimum", "maximum", "points")
"""The figures that an area can print on its cells."""


Heading = Annotated[str, Field(min_length=1, max_length=3)]


class Group(Part):
    """Named cells of an area. It has exactly one of `cells` and `letter`."""

    cells: Cells | None = None
    """Its cells."""
    letter: str | None = Field(default=None, pattern=r"^[A-Za-z]$")
    """The letter that stands for it in the area's `map`."""
    color: Color | None = None
    """The color to tint its cells."""
    shape: Literal["circle", "diamond", "pentagon", "hexagon", "star"] | None = None
    """The shape to draw in its cells."""
    title: str | None = None
    """What players call its cells, as in "a gray cell". By default, its name with spaces for underscores."""


class Conditional(Said):
    """A requirement that holds only for some entries."""

    condition: Expression | None = Field(default=None, alias="if")
    """The entries to which it applies. By default, all."""
    then: Expression
    """What those entries must meet."""


Requirement = Expression | Conditional


class Way(Said):
    """One way to make an entry. Where two ways can fill the same cell, a move names its way with `for`."""

    along: Cells | None = None
    """A track: the cells in the order in which they are filled. Without it, cells are filled in any order."""
    skipping: bool = False
    """Whether an entry may go anywhere beyond the last one on the track. Skipped cells are lost."""
    cells: Cells | None = None
    """The only cells that this way can fill. By default, all."""
    write: Expression | None = None
    """The number to write in the cell. Without it, the cell gets a `mark`."""
    mark: Literal["cross", "circle"] = "cross"
    """The mark to make, if no number is written."""
    over: Literal["empty", "circle"] = "empty"
    """What the cell must hold beforehand. Only a cross can go over a circle."""
    connected_cells: Expression | None = None
    """Makes one entry mark exactly this many cells, which are joined by their edges. The player chooses them one by
    one, and each must meet the requirements on the sheet as it was before the entry."""
    require: dict[Name, Requirement] = Field(default={}, max_length=limits.RULES)
    """Named requirements for this way, on top of the area's."""
    rewards: bool = True
    """Whether the entry wins the rewards that it completes. If not, they are lost."""
    give: Gifts | None = None
    """What each entry in this way wins."""


class Reward(Said):
    """What is won by marking a set of cells."""

    give: Gifts
    """The bonus or action, or a list of them."""
    each: Literal["row", "column", "cell", "group"] | None = None
    """Makes it one reward for each row, column or cell among these cells, or for each group that is listed."""
    at: int | None = Field(default=None, ge=1, le=limits.CELLS)
    """How many of the cells it takes. By default, all."""
    counts: Counted = "marks"
    """What counts: all `marks`, or only `crosses` and written numbers, leaving out circles."""
    condition: Expression | None = Field(default=None, alias="if")
    """What the entry that completes it must meet. Otherwise it is lost. Here `is_first` says whether no other player
    completed it in an earlier turn."""
    otherwise: Gifts | None = None
    """What is won in its place when the entry does not meet the `if`."""


class Effect(Said):
    """Something that follows an entry in the area. It has exactly one of `give` and `may_enter`."""

    condition: Expression | None = Field(default=None, alias="if")
    """The entries after which it happens. By default, all."""
    for_each_die: Expression | None = None
    """Makes it happen once for each `other` die that meets this."""
    give: Name | None = None
    """The bonus or action that the player wins."""
    may_enter: Name | None = None
    """With `for_each_die`: the area in which the player may also enter that die, at its own face."""


class Term(Said):
    """One part of an area's score. It has exactly one of `points`, `by_count` and `by_number`."""

    of: Cells | None = None
    """The cells that it looks at, in order. By default, all."""
    each: Literal["row", "column", "pair", "cell"] | None = None
    """Scores each row, column, pair of cells or marked cell on its own, and adds them up."""
    condition: Expression | None = Field(default=None, alias="if")
    """What those cells must meet to score at all."""
    points: Expression | list[Number] | None = None
    """The points, or a list with the points of each row, column, pair or cell."""
    by_count: list[Number] | None = None
    """The points for 0 marks, 1 mark and so on."""
    counts: Expression = "marks"
    """What `by_count` counts: all `marks`, only `crosses` and written numbers, or any expression, such as
    `max(runs)`. Beyond the table's ends, its first or last points are scored."""
    by_number: dict[Written, Number] | None = None
    """With `each: cell`: the points for each written number. Other numbers score nothing."""


class Area(Titled):
    """A colored area of the sheet: cells, ways to enter a number, requirements, rewards and score terms."""

    borrowed_from: str | None = Field(default=None, alias="from")
    """Borrows the area from another ruleset, by bundled name or by path. The other fields then change it."""
    from_area: Name | None = None
    """The borrowed area's name in that ruleset, if it differs."""
    color: Color
    """The color to paint it, as a quoted hex value such as "#f2c500"."""
    rows: int | None = Field(default=None, ge=1, le=limits.ROWS)
    """How many rows it has. By default, as many as its tables or its map, or else one."""
    columns: int | None = Field(default=None, ge=1, le=limits.COLUMNS)
    """How many columns it has. By default, as many as its tables or its map."""
    printed: PrintedTable | None = None
    """The number printed in each cell: one list for all rows, or a list for each row. `null` leaves a cell blank, and
    `gap` means that there is no cell."""
    multiplier: Table | None = None
    """A multiplier printed on each cell, for rules to read as `cell.multiplier`. Blank counts as 1."""
    minimum: Table | None = None
    """A lower bound printed on each cell, for rules to read as `cell.minimum`. Blank counts as 0."""
    maximum: Table | None = None
    """An upper bound printed on each cell, for rules to read as `cell.maximum`. Blank counts as no bound."""
    points: Table | None = None
    """Points printed at each cell, for rules to read as `cell.points`. Blank counts as 0."""
    names: list[Name | None] | list[list[Name | None]] | None = None
    """A name for each cell, which then stands for it everywhere; `null` for none."""
    row_titles: list[Heading] | None = None
    """What is printed before each row, such as a number. Players then name cells by it."""
    column_titles: list[Heading] | None = None
    """What is printed above each column, such as a letter. Players then name cells by it."""
    map: list[str] | None = None
    """A picture of the groups: a line for each row, with a group's `letter` or a dot for each cell."""
    groups: dict[Name, Cells | Group] = Field(default={}, max_length=limits.GROUPS)
    """Named sets of cells, for rules and rewards to refer to."""
    regions: list[Name] = []
    """Groups that fall into regions. A region is a patch of one group joined by edges, and is marked as a whole."""
    start: dict[Cells, Written | Literal["cross", "circle"]] = {}
    """Cells that are filled from the start, each with its number or mark."""
    number: Expression = "die.number"
    """The number that a die enters here. A bonus may choose any number that this can give."""
    partners: dict[Name, Name] = {}
    """For each die that enters here, the die that rules read as its `partner`."""
    bonus_partner: Name | None = None
    """Makes a bonus choose a face and count as a die with this partner, once that die was rolled in the round."""
    ways: dict[Name, Way] = Field(default={}, max_length=limits.RULES)
    """The ways to make an entry. By default there is one: cross any empty cell."""
    require: dict[Name, Requirement] = Field(default={}, max_length=limits.RULES)
    """Named requirements that every entry must meet. One that reads `previous` holds where there is no such number."""
    closes: Expression | None = None
    """The area takes no more entries from a player for whom a step has ended with this true."""
    rewards: dict[Cells, Gifts | Reward] = {}
    """For a set of cells, the bonus or action won when they are all marked."""
    rewards_if: Expression | None = None
    """What an entry must meet to win the rewards that it completes. Otherwise they are lost."""
    effects: dict[Name, Effect] = Field(default={}, max_length=limits.RULES)
    """Named things that follow an entry here."""
    score: dict[Name, Term] = {}
    """Named terms that add up to the area's score."""


def ways_of(area: Area) -> dict[str, Way]:
    """An area's ways, with the default one if it lists none."""
    return area.ways or {"cross": Way()}


def rewards_of(area: Area) -> dict[str, Reward]:
    """An area's rewards, each in its long form."""
    return {cells: won if isinstance(won, Reward) else Reward(give=won) for cells, won in area.rewards.items()}
