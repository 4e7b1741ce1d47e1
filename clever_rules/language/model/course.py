"""The course of a game: rounds, the turn and its steps, and the end."""

from typing import Annotated, Literal

from pydantic import Field

from .. import limits
from .part import Expression, Gifts, Name, Names, Part, Said, Titled

Who = Literal["active", "others", "everyone"]
Picks = Annotated[int, Field(ge=1, le=limits.DICE)] | str
Rolls = Annotated[int, Field(ge=1, le=limits.ROLLS)] | str


class Deal(Part):
    """How the dice of a roll are laid out."""

    platter: int = Field(default=3, ge=0, le=limits.DICE)
    """How many of the lowest dice go to the platter. The others go to the die fields, and any beyond the last field
    lie beside it."""
    order: Literal["rising", "fallen"] = "rising"
    """The order of the dice on the die fields: by `rising` faces, or as they have `fallen`, the nearest first."""


class Step(Titled, Said):
    """One step. It does one thing: `ask`, `roll`, `move`, `give`, `lose` or `draw`.

    Where it names dice, write `pool`, `platter`, `fields`, `aside`, `out`, `all`, a die's name, or a list of those.
    """

    before: Name | None = None
    """In a variant: the step before which this one goes. By default a new step goes last."""
    after: Name | None = None
    """In a variant: the step after which this one goes."""
    condition: Expression | None = Field(default=None, alias="if")
    """When it happens. A step that asks players or gives to them tests this for each."""
    roll: Names | None = None
    """The dice to roll. With `ask: active`, `any` lets the player choose them, and sets the others aside."""
    keep: bool = False
    """With `roll: any`: the dice that are not chosen keep their faces and still count, and the player may roll none."""
    deal: Deal | None = None
    """With `roll`: lays the dice out on the platter and the die fields."""
    move: Names | None = None
    """The dice to move `to` another place."""
    only: Expression | None = None
    """Narrows the dice of `roll`, `move` or `enter` to each `die` that meets this."""
    ask: Who | None = None
    """Who decides, all at the same time. With nothing to `enter`, `choose` or `roll`, they may use the actions whose
    `when` names this step."""
    in_order: bool = False
    """Asks one player after the other, in seat order from the active player on."""
    enter: Names | None = None
    """The dice and sums of which each player may enter one."""
    otherwise: Names | None = None
    """The dice that a player may enter when none of those fits without an action."""
    picks: Picks = 1
    """How many different ones each player may `enter` or must `choose`. An expression is worked out for each player
    when they are asked."""
    must: bool = False
    """Whether a player may pass only when nothing fits."""
    exclusive: bool = False
    """With `in_order`: what one player picked, from any place, the next cannot pick. It can still be an extra die."""
    solo: bool = False
    """With `ask: others`: whether a solo player takes this step, as a passive player."""
    solo_otherwise: Names | None = None
    """Replaces `otherwise` in a solo game; `nothing` for no dice."""
    to_platter: Expression | None = None
    """With `enter`: which `other` dice leave the pool for the platter when `die` is taken."""
    choose: list[Name] | None = Field(default=None, min_length=1, max_length=limits.GIFTS)
    """The bonuses, actions or counters of which each player takes one."""
    give: Gifts | None = None
    """The bonuses, actions or counters that the players win."""
    lose: Gifts | None = None
    """The actions, scoring bonuses or counters of which the players lose one, if they have it."""
    times: Expression | None = None
    """How often they `give` or `lose`. By default, once."""
    to: Literal["pool", "platter", "field", "aside", "out", "active", "others", "everyone"] | None = None
    """Where the dice of `move` go, or the die that was entered; `field` is the die field of this roll. With `give`
    or `lose`, the players: by default the active one in a turn, and otherwise everyone."""
    after_each_reroll: bool = False
    """With `move`, `give` or `lose`: it happens again whenever the active player rerolls, up to the next `roll`."""
    draw: int | None = Field(default=None, ge=1, le=limits.GIFTS)
    """How many different things are drawn by lot. Everyone wins them."""
    drawn_from: list[Name] | None = Field(default=None, alias="from", min_length=1, max_length=limits.GIFTS)
    """The scoring bonuses or counters to `draw` from. Those that the active player has already are left out."""


class TurnStep(Step):
    """One step of the turn, or a `repeat` of several."""

    separate_turn: bool = False
    """In a solo game, the passive turn starts here, once the player has finished the active one. What lasts a turn
    starts anew, and the player counts among the `others`."""
    repeat: Rolls | None = None
    """How often its `steps` are taken at most. An expression is worked out for the active player when it starts. The
    word `roll` counts the passes."""
    until: Expression | None = None
    """Ends the repeat early, when it holds after a pass."""
    steps: dict[Name, Step] = Field(default={}, max_length=limits.STEPS)
    """The steps to repeat."""


class Rounds(Part):
    """How long a game lasts, and what each round starts with."""

    by_players: list[Annotated[int, Field(ge=1, le=limits.ROUNDS)]] | None = Field(
        default=None, min_length=1, max_length=limits.PLAYERS
    )
    """The number of rounds for 1 player, 2 players and so on. Its length is the most players that can play."""
    count: int | None = Field(default=None, ge=1, le=limits.ROUNDS)
    """The number of rounds for any number of players. With neither, the game goes on until one of its `ends`."""
    turns: Literal["each", "one"] = "each"
    """Whether `each` player has a turn in a round, or a round is `one` turn, and the active role then passes on."""
    backwards: Expression | None = None
    """The rounds that go against the seat order, from the last seat on."""
    first_player: Expression | None = None
    """Who starts a round: the first player who meets this when the round begins, counted from the one who would start
    otherwise."""
    bonuses: list[Gifts | None] = Field(default=[], max_length=limits.ROUNDS)
    """The bonus or action that everyone wins at the start of round 1, 2 and so on; `null` for none."""
    start: dict[Name, Step] = Field(default={}, max_length=limits.STEPS)
    """The steps at the start of each round, after its bonus."""
    end: dict[Name, Step] = Field(default={}, max_length=limits.STEPS)
    """The steps after the last turn of each round."""


class Passive(Part):
    """What the other players do when the active player has finished."""

    picks: Picks = 1
    """How many dice each passive player enters. Two picks take two different dice."""
    source: Literal["platter", "fields", "anywhere"] = Field(default="platter", alias="from")
    """Where those dice come from."""
    otherwise: Literal["platter", "fields", "nothing"] = "nothing"
    """Where a die may come from when none of those can be entered without an action."""


class Solo(Deal):
    """The passive turn of a solo game, in which all dice are rolled once."""

    otherwise: Literal["platter", "fields", "nothing"] | None = None
    """Replaces the passive players' `otherwise` in a solo game."""
    separate_turn: bool = False
    """Whether it is a turn of its own: what lasts a turn starts anew, and the player counts among the `others`."""


class Turn(Part):
    """The course of one turn: its `steps`, or the short form of a turn with die fields and a platter."""

    steps: dict[Name, TurnStep] = Field(default={}, max_length=limits.STEPS)
    """The named steps, in order. In a variant of a short form, they change the steps that it stands for."""
    rolls: Rolls | None = None
    """How many rolls the active player has. There is one die field for each."""
    to_platter: Expression | None = None
    """Which `other` dice leave the pool for the platter when `die` is taken."""
    passive: Passive = Field(default_factory=Passive)
    """The passive players' part."""
    solo: Solo = Field(default_factory=Solo)
    """The passive turn of a solo game."""


class End(Titled, Said):
    """A condition that ends the game as soon as it holds for any player."""

    condition: Expression = Field(alias="if")
    """The condition."""
    after: Literal["step", "turn", "round"] = "step"
    """Whether it is tested after each `step`, each `turn` or each `round`."""
