"""The rule language as pydantic models. They generate the JSON Schema and the language reference."""

# ruff: noqa: RUF012 (pydantic copies a mutable default for each model)
from typing import Annotated, Any, Literal

from pydantic import Field

from . import limits
from .part import Part

FORMAT = 1

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
Color = Annotated[str, Field(pattern=r"^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6})$")]
Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Written = Annotated[int, Field(ge=-limits.WRITTEN, le=limits.WRITTEN)]
Face = Annotated[int, Field(ge=1, le=limits.FACES)]
Expression = str | Number
Cells = Annotated[str, Field(json_schema_extra={"$comment": "cells"})]
Table = list[Number | None] | list[list[Number | None]]
PrintedTable = list[Number | Literal["gap"] | None] | list[list[Number | Literal["gap"] | None]]
Gifts = Name | Annotated[list[Name], Field(min_length=1, max_length=limits.GIFTS)]
Counted = Literal["marks", "crosses"]

ATTRIBUTES = ("printed", "multiplier", "minimum", "maximum", "points")
"""The figures that an area can print on its cells."""


class Titled(Part):
    title: str | None = None
    """What players call it. By default, its name with spaces for underscores."""
    note: str | None = None
    """Your own remark. The rulebook prints it after the generated text."""


class Die(Titled):
    """A die. All dice start each turn in the pool."""

    color: Color
    """The color to paint it, as a quoted hex value such as "#f2c500"."""
    enters: list[Name] | Literal["any"]
    """The areas in which it can be entered, or `any` for a wild die."""


class Rounds(Part):
    """How long a game lasts, and what each round starts with."""

    by_players: list[Annotated[int, Field(ge=1, le=limits.ROUNDS)]] = Field(min_length=1, max_length=limits.PLAYERS)
    """The number of rounds for 1 player, 2 players and so on. Its length is the most players that can play."""
    bonuses: list[Gifts | None] = Field(default=[], max_length=limits.ROUNDS)
    """The bonus or action that everyone wins at the start of round 1, 2 and so on; `null` for none."""


class Passive(Part):
    """What the other players do when the active player has finished."""

    picks: int = Field(default=1, ge=1, le=limits.DICE)
    """How many dice each passive player enters. Two picks take two different dice."""
    source: Literal["platter", "fields", "anywhere"] = Field(default="platter", alias="from")
    """Where those dice come from."""
    otherwise: Literal["platter", "fields", "nothing"] = "nothing"
    """Where a die may come from when none of those can be entered without an action."""


class Solo(Part):
    """The passive turn of a solo game, in which all dice are rolled once."""

    platter: int = Field(default=3, ge=0, le=limits.DICE)
    """How many of the lowest dice go to the platter. The others go to the die fields in rising order, and any
    beyond the last field lie beside it."""
    otherwise: Literal["platter", "fields", "nothing"] | None = None
    """Replaces the passive players' `otherwise` in a solo game."""


class Turn(Part):
    """The course of one turn."""

    rolls: int = Field(ge=1, le=limits.ROLLS)
    """How many rolls the active player has. There is one die field for each."""
    to_platter: Expression
    """Which `other` dice leave the pool for the platter when `die` is taken."""
    passive: Passive = Field(default_factory=Passive)
    """The passive players' part."""
    solo: Solo = Field(default_factory=Solo)
    """The passive turn of a solo game."""


class Icon(Titled):
    symbol: str | None = Field(default=None, min_length=1, max_length=3)
    """Up to three characters for its icon on the sheet. By default the icon follows from what it does."""
    color: Color | None = None
    """The color of its icon. By default a bonus takes the color of its area."""


class Action(Icon):
    """An action row. Winning the action circles the next space, to be spent later. In a full row it is lost."""

    does: Literal["reroll", "change_number", "extra_die", "return_die"]
    """Its effect. `reroll`: the active player rolls the pool again. `change_number`: the die being entered counts as
    another number. `extra_die`: enter one more die at the end of your part of a turn. `return_die`: before a roll, the
    active player moves a die from the platter to the pool."""
    spaces: (
        Annotated[int, Field(ge=1, le=limits.SPACES)]
        | Annotated[list[Face | Literal["any"]], Field(min_length=1, max_length=limits.SPACES)]
    )
    """How many spaces the row has. For `change_number` it may be a list: the number that each space gives, or `any`."""
    last_space: Gifts | None = None
    """The bonus or action won by circling the last space."""
    condition: Expression | None = Field(default=None, alias="if")
    """Which dice it can be used on. By default, all. Not for `reroll`."""
    to: list[Expression] | None = Field(default=None, min_length=1, max_length=limits.FACES)
    """For `change_number`: what `number` can become. By default, any face. Results that are no face are left out."""
    stacks: bool = False
    """For `change_number`: whether several can be spent on one die, one for each step."""


class Bonus(Icon):
    """A bonus. It has exactly one of `enters`, `one_of` and `scores`."""

    enters: list[Name] | Literal["any"] | None = None
    """The areas in which it makes one entry at once, or `any`. It is lost if it fits nowhere."""
    one_of: list[Name] | None = None
    """Other bonuses with `enters`, of which the player takes one."""
    scores: Expression | None = None
    """The points that each one is worth at the end."""
    number: Written | Literal["any", "same"] = "any"
    """The number that it enters: a fixed one, `any` that the player likes, or the `same` as the entry that gave it."""
    optional: bool = False
    """Whether the player may skip it."""
    first: bool = False
    """Whether it must be entered before other pending bonuses."""


class Group(Part):
    """Named cells of an area. It has exactly one of `cells` and `letter`."""

    cells: Cells | None = None
    """Its cells."""
    letter: str | None = Field(default=None, pattern=r"^[A-Za-z]$")
    """The letter that stands for it in the area's `map`."""
    color: Color | None = None
    """The color to tint its cells."""
    title: str | None = None
    """What players call its cells, as in "a gray cell". By default, its name with spaces for underscores."""


class Conditional(Part):
    """A requirement that holds only for some entries."""

    condition: Expression = Field(alias="if")
    """The entries to which it applies."""
    then: Expression
    """What those entries must meet."""


Requirement = Expression | Conditional


class Way(Part):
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
    require: dict[Name, Requirement] = Field(default={}, max_length=limits.RULES)
    """Named requirements for this way, on top of the area's."""
    rewards: bool = True
    """Whether the entry wins the rewards that it completes. If not, they are lost."""


class Reward(Part):
    """What is won by marking a set of cells."""

    give: Gifts
    """The bonus or action, or a list of them."""
    at: int | None = Field(default=None, ge=1, le=limits.CELLS)
    """How many of the cells it takes. By default, all."""
    counts: Counted = "marks"
    """What counts: all `marks`, or only `crosses` and written numbers, leaving out circles."""
    condition: Expression | None = Field(default=None, alias="if")
    """What the entry that completes it must meet. Otherwise it is lost."""


class Effect(Part):
    """Something that follows an entry in the area. It has exactly one of `give` and `may_enter`."""

    condition: Expression | None = Field(default=None, alias="if")
    """The entries after which it happens. By default, all."""
    for_each_die: Expression | None = None
    """Makes it happen once for each `other` die that meets this."""
    give: Name | None = None
    """The bonus or action that the player wins."""
    may_enter: Name | None = None
    """With `for_each_die`: the area in which the player may also enter that die, at its own face."""


class Term(Part):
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
    counts: Counted = "marks"
    """What `by_count` counts: all `marks`, or only `crosses` and written numbers, leaving out circles."""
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
    rewards: dict[Cells, Gifts | Reward] = {}
    """For a set of cells, the bonus or action won when they are all marked."""
    rewards_if: Expression | None = None
    """What an entry must meet to win the rewards that it completes. Otherwise they are lost."""
    effects: dict[Name, Effect] = Field(default={}, max_length=limits.RULES)
    """Named things that follow an entry here."""
    score: dict[Name, Term] = {}
    """Named terms that add up to the area's score."""


class Extra(Titled):
    """Points that belong to no area."""

    condition: Expression | None = Field(default=None, alias="if")
    """What the sheet must meet to score them."""
    points: Expression
    """The points."""


class Ruling(Part):
    """A question that the game's sources leave open, and how this ruleset answers it."""

    question: str
    """The question."""
    answer: str
    """The answer that this ruleset takes."""
    about: Name | list[Name] | None = None
    """The areas, dice, bonuses or actions without which the question does not arise. A variant that removes one of
    them loses the ruling."""


class ExampleStep(Part):
    """One step of an example. It has exactly one of `roll`, `play` and `refused`."""

    roll: dict[Name, Face] | None = None
    """The faces of the dice that are due to be rolled. Dice that it leaves out show 1."""
    play: str | None = None
    """A move that must be legal."""
    refused: str | None = None
    """A move that must be refused."""
    player: int | None = Field(default=None, ge=0, lt=limits.PLAYERS)
    """Who moves, counted from 0. By default, the first player who owes a decision."""
    wins: list[Name] | None = None
    """With `play`: exactly the bonuses and actions that the move must win, in any order."""
    by: Name | None = None
    """With `refused`: the requirement, or else the error code, that must refuse it."""


class Example(Part):
    """A short scene that `check` plays as a test, and that the rulebook prints."""

    about: Name
    """The area or action that it shows."""
    title: str
    """What it shows, in one sentence."""
    position: dict[str, Any] = {}
    """Where it starts, as a position. By default, a solo game with an empty sheet before the first roll.
    Dice that it leaves out show 1."""
    steps: list[ExampleStep] = []
    """The rolls and moves, in order."""
    score: dict[Name, Number] = {}
    """The points that the last player to move must then have, by area, scoring bonus, extra or `total`."""


class Rules(Part):
    """A whole game, or a variant that says what differs from another."""

    format: Literal[1] = 1
    """The version of the rule language."""
    name: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=60)
    """A short name in lower case, such as `my-variant`. A variant without one is named after its file."""
    extends: str | None = None
    """The ruleset to start from: a bundled name, or a path relative to this file. `null` then removes a rule."""
    title: str | None = None
    """The game's name for players."""
    note: str | None = None
    """Your own introduction. The rulebook prints it at the top."""
    credits: str | None = None
    """Who made the game."""
    faces: int = Field(default=6, ge=2, le=limits.FACES)
    """How many faces each die has."""
    dice: dict[Name, Die] = Field(min_length=1, max_length=limits.DICE)
    """The dice, by name."""
    rounds: Rounds
    """The rounds and their bonuses."""
    turn: Turn
    """The course of a turn."""
    actions: dict[Name, Action] = Field(default={}, max_length=limits.ACTIONS)
    """The action rows, by name."""
    bonuses: dict[Name, Bonus] = Field(default={}, max_length=limits.BONUSES)
    """The bonuses, by name."""
    areas: dict[Name, Area] = Field(min_length=1, max_length=limits.AREAS)
    """The areas of the sheet, by name."""
    extras: dict[Name, Extra] = {}
    """Named points that belong to no area."""
    tie_breaks: dict[Name, Expression] = {}
    """What decides between equal totals, in order; the higher wins. After these, the win is shared."""
    ratings: dict[Number, str] = {}
    """For a solo game: the label for each total and above. The lowest also covers everything below it."""
    rulings: dict[Name, Ruling] = {}
    """Questions that the sources leave open. The rulebook lists them."""
    examples: dict[Name, Example] = {}
    """Scenes that test the rules and illustrate the rulebook."""


def gifts(given: Gifts | None) -> tuple[str, ...]:
    """The names in a field that takes one bonus or action, a list of them, or none."""
    return (given,) if isinstance(given, str) else tuple(given or ())


def ways_of(area: Area) -> dict[str, Way]:
    """An area's ways, with the default one if it lists none."""
    return area.ways or {"cross": Way()}


def rewards_of(area: Area) -> dict[str, Reward]:
    """An area's rewards, each in its long form."""
    return {cells: won if isinstance(won, Reward) else Reward(give=won) for cells, won in area.rewards.items()}


def spaces_of(action: Action) -> tuple[int | None, ...]:
    """The number printed on each space of an action row, or None."""
    if isinstance(action.spaces, int):
        return (None,) * action.spaces
    return tuple(space if isinstance(space, int) else None for space in action.spaces)


def areas_entered(rules: Rules, source: Die | Bonus) -> tuple[str, ...]:
    """The areas that a die or a bonus names in `enters`."""
    return tuple(rules.areas if source.enters == "any" else source.enters or ())


def title_of(name: str, part: Titled | Group | Rules) -> str:
    """What players call a named thing."""
    return part.title or name.replace("_", " ")
