"""What players enter and win: dice, sums, actions, bonuses and counters."""

from typing import Annotated, Literal

from pydantic import Field

from .. import limits
from .part import Color, Expression, Face, Gifts, Name, Names, Said, Titled, Written

Sides = Annotated[int, Field(ge=2, le=limits.FACES)]
Uses = Annotated[int, Field(ge=1, le=limits.SPACES)]


class Die(Titled):
    """A die. All dice start each turn in the pool."""

    color: Color
    """The color to paint it, as a quoted hex value such as "#f2c500"."""
    enters: list[Name] | Literal["any"] | None = None
    """The areas in which it can be entered, or `any`. Without it, the die only takes part in `sums`."""
    faces: Sides | Annotated[list[Face], Field(min_length=2, max_length=limits.FACES)] | None = None
    """How many faces it has, or the number on each. By default, as many as the ruleset's `faces`."""
    wild: Face | None = None
    """The face that is a star, and can be entered as any number. For all else it counts as its own number."""
    leaves: Expression | None = None
    """It leaves the game when a step ends with this true for any player."""


class Sum(Titled, Said):
    """Several dice that are entered as one number. They stay where they lie."""

    dice: Names
    """Its dice: their names, or a place such as `pool`. Rules read their faces as `hand`."""
    plus_one_of: list[Name] | None = Field(default=None, min_length=1, max_length=limits.DICE)
    """Dice of which the player adds one."""
    number: Expression | None = None
    """The number that it enters. By default, `sum(hand)`."""
    enters: list[Name] | Literal["any"]
    """The areas in which it can be entered, or `any`."""


class Icon(Titled, Said):
    symbol: str | None = Field(default=None, min_length=1, max_length=3)
    """Up to three characters for its icon on the sheet. By default the icon follows from what it does."""
    color: Color | None = None
    """The color of its icon. By default a bonus takes the color of its area."""


class Action(Icon):
    """Something that a player may choose to do. It has exactly one of `spaces`, `per_turn` and `per_round`."""

    does: (
        Literal["reroll", "change_number", "extra_die", "return_die", "move", "turn", "swap", "flag", "extra_roll"]
        | None
    ) = None
    """Its effect. `change_number`: the die being entered counts as another number. `extra_die`: enter one more die
    at the end of a step. `extra_roll`: one more pass of a `repeat`. The chosen dice are rolled again (`reroll`), go
    from the platter to the pool before a roll (`return_die`), go `into` another place (`move`), get another face
    (`turn`), exchange faces (`swap`), or are `is_flagged` for other rules until their next roll (`flag`)."""
    spaces: Uses | Annotated[list[Face | Literal["any"]], Field(min_length=1, max_length=limits.SPACES)] | None = None
    """How many spaces its row has. Winning the action circles the next, to be spent later; in a full row it is lost.
    For `change_number` it may be a list: the number that each space gives, or `any`."""
    per_turn: Uses | None = None
    """Makes it an ability that costs nothing: how often a player may use it in each turn."""
    per_round: Uses | None = None
    """Makes it an ability that costs nothing: how often a player may use it in each round."""
    last_space: Gifts | None = None
    """The bonus or action won by circling the last space."""
    when: Names | None = None
    """The steps in which it can be used. By default `extra_die` goes with the steps `extra` and `passive`,
    `return_die` and `extra_roll` with `return`, `change_number` with all, and the rest with the active player's
    entries."""
    dice: Names | None = Field(default=None, alias="from")
    """The dice that it can be used on, by name or place. By default the pool, the platter for `return_die`, and all
    dice for `extra_die` and `change_number`."""
    choose: Annotated[int, Field(ge=1, le=limits.DICE)] | Literal["any", "all"] | None = None
    """How many of those dice the player chooses. By default `all` for `reroll`, two for `swap`, and otherwise one."""
    condition: Expression | None = Field(default=None, alias="if")
    """When it can be used, and on which `die`. By default, always and on all."""
    into: Literal["pool", "platter", "aside", "out"] | None = None
    """For `move`: where the dice go."""
    to: list[Expression] | None = Field(default=None, min_length=1, max_length=limits.FACES)
    """For `change_number` and `turn`: what `number` can become. By default, any face. Results that are no face are
    left out."""
    stacks: bool = False
    """For `change_number`: whether several can be spent on one die, one for each step."""
    costs: Gifts | None = None
    """The other actions, scoring bonuses or counters that each use takes too. Name one twice for two of it."""
    give: Gifts | None = None
    """What the player wins by using it, such as a bonus that scores minus points."""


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


class Counter(Titled):
    """Something that can be won and counted, but scores nothing and stays off the sheet."""

    lasts: Literal["game", "round", "turn"] = "game"
    """How long it is kept."""


def spaces_of(action: Action) -> tuple[int | None, ...]:
    """The number printed on each space of an action row, or None. An ability has a space for each use."""
    if isinstance(action.spaces, list):
        return tuple(space if isinstance(space, int) else None for space in action.spaces)
    return (None,) * (action.spaces or action.per_turn or action.per_round or 0)


def is_ability(action: Action) -> bool:
    """Whether an action costs nothing, and so has no row on the sheet."""
    return action.spaces is None
