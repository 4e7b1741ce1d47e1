"""What players enter and win: dice, sums, actions, bonuses and counters."""

from typing import Annotated, Literal

from pydantic import Field

from .. import limits
from .part import Cells, Color, Expression, Face, Gifts, Name, Names, Part, Said, ShownFace, Titled, Written, as_names

Sides = Annotated[int, Field(ge=2, le=limits.FACES)]
Uses = Annotated[int, Field(ge=1, le=limits.SPACES)]


class NamedFace(Titled):
    """A face that is no number, such as a color, a symbol or a blank. Wherever a number is needed, it counts as 0."""

    color: Color | None = None
    """The color to paint it, as a quoted hex value such as "#f2c500"."""
    symbol: str | None = Field(default=None, min_length=1, max_length=3)
    """Up to three characters to draw on it."""
    wild: bool = False
    """Whether it stands for any other face of its die when that is entered, alone or in a sum."""
    costs: Gifts | None = None
    """With `wild`: the actions, scoring bonuses or counters to pay for each such die that is entered."""


class Die(Titled):
    """A die. All dice start each turn in the pool."""

    color: Color
    """The color to paint it, as a quoted hex value such as "#f2c500"."""
    enters: list[Name] | Literal["any"] | None = None
    """The areas in which it can be entered, or `any`. Without it, the die only takes part in `sums`."""
    faces: Sides | Annotated[list[ShownFace], Field(min_length=2, max_length=limits.FACES)] | None = None
    """How many faces it has, or what each shows: a number, or one of the `named_faces`. By default, as many as the
    ruleset's `faces`."""
    wild: Face | None = None
    """The face that is a star, and can be entered as any number. For all else it counts as its own number."""
    leaves: Expression | None = None
    """It leaves the game when a step ends with this true for any player."""


class Aimed(Part):
    """A sum or a bonus, which can have rules of its own on where it goes."""

    cells: Cells | None = None
    """The only cells that it can mark, in each area that it `enters`. By default, all."""
    next_cell: bool = False
    """Whether it can only mark the very next cell of a track, even where others may skip."""
    ignores: Names | None = None
    """The requirements that do not bind it, by name. `order` lets it go anywhere on a track, and `all` stands for that
    and every requirement."""


class Sum(Aimed, Titled, Said):
    """Several dice that are entered as one number. It has exactly one of `dice` and `one_of_each`."""

    dice: Names | None = None
    """Its dice: their names, or a place such as `pool`. Rules read their faces as `hand`."""
    one_of_each: list[Names] | None = Field(default=None, min_length=1, max_length=limits.DICE)
    """Sets of dice, each by names or by a place. The player first takes one die of each, in a move of its own."""
    plus_one_of: list[Name] | None = Field(default=None, min_length=1, max_length=limits.DICE)
    """Dice of which the player adds one."""
    number: Expression | None = None
    """The number that it enters. By default, `sum(hand)`."""
    enters: list[Name] | Literal["any"]
    """The areas in which it can be entered, or `any`."""


class Icon(Titled, Said):
    """Something that the sheet shows as an icon."""

    symbol: str | None = Field(default=None, min_length=1, max_length=3)
    """Up to three characters for its icon on the sheet. By default the icon follows from what it does."""
    color: Color | None = None
    """The color of its icon. By default a bonus takes the color of its area."""


class Action(Icon):
    """Something that a player may choose to do. It has one of `spaces`, `per_turn` and `per_round`, or just `costs`.

    One that has `spaces`, but neither `does` nor `give`, is only there to pay for other things.
    """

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
    most_per_turn: Uses | None = None
    """The most that a player may use in one turn, however many they hold or can pay for."""
    most_per_round: Uses | None = None
    """The most that a player may use in one round."""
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
    """The other actions, scoring bonuses or counters that each use takes. Name one twice for two of it."""
    give: Gifts | None = None
    """What the player wins by using it, such as a bonus that scores minus points."""


class Bonus(Aimed, Icon):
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
    """The number printed on each space of an action row, or None. An ability has a space for each use.

    An action that is only bought has one space, which is never used up.
    """
    if isinstance(action.spaces, list):
        return tuple(space if isinstance(space, int) else None for space in action.spaces)
    count = action.spaces or action.per_turn or action.per_round or 1
    return (None,) * count


def is_ability(action: Action) -> bool:
    """Whether an action needs no winning, and so has no row on the sheet."""
    return action.spaces is None


def is_only_bought(action: Action) -> bool:
    """Whether a player can use an action as often as they can pay its `costs`."""
    return is_ability(action) and not action.per_turn and not action.per_round


def is_only_a_price(action: Action) -> bool:
    """Whether an action is never used itself, so that its spaces only pay for other things."""
    return action.does is None and action.give is None


def is_aimed(source: Aimed) -> bool:
    """Whether a sum or a bonus has rules of its own on where it goes."""
    return bool(source.cells or source.next_cell or source.ignores)


def ignores(source: Aimed, rule: str) -> bool:
    """Whether a sum or a bonus is free of a named requirement, or of the `order` of tracks."""
    ignored = as_names(source.ignores)
    return rule in ignored or "all" in ignored


def dice_named_by(dice_sum: Sum) -> tuple[str, ...]:
    """All the dice and places that a sum names."""
    of_each = [name for names in dice_sum.one_of_each or () for name in as_names(names)]
    return (*as_names(dice_sum.dice), *(dice_sum.plus_one_of or ()), *of_each)
