"""A whole ruleset."""

# ruff: noqa: RUF012 (pydantic copies a mutable default for each model)
from typing import Annotated, Any, Literal

from pydantic import Field

from .. import limits
from .area import Area, Group
from .course import End, Rounds, Step, Turn
from .part import Expression, Name, Number, Part, Said, ShownFace, Titled
from .pieces import Action, Bonus, Counter, Die, NamedFace, Sum

FORMAT = 1
_DEFAULT_PLAYERS = 4


class Case(Part):
    """One line of a word's `cases`."""

    title: str | None = None
    """What players call it. By default, its name with spaces for underscores."""
    before: Name | None = None
    """In a variant: the case before which this one goes. By default a new case goes last."""
    after: Name | None = None
    """In a variant: the case after which this one goes."""
    condition: Expression = Field(alias="if")
    """When it counts."""
    then: Expression
    """The word's value in this case."""


class OwnWord(Titled, Said):
    """A word of your own, for a number, a condition or a list. It has exactly one of `means` and `cases`."""

    means: Expression | None = None
    """The expression that it stands for."""
    cases: dict[Name, Case] | None = Field(default=None, max_length=limits.CASES)
    """Named cases, of which the first that holds gives the value."""
    otherwise: Expression = 0
    """The value where none of the `cases` holds."""


class Extra(Titled, Said):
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
    """The areas, dice, bonuses, actions or steps without which the question does not arise. A variant that removes
    one of them loses the ruling."""


class ExampleStep(Part):
    """One step of an example. It has exactly one of `roll`, `play` and `refused`."""

    roll: dict[Name, ShownFace] | None = None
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
    """The area, action or step that it shows."""
    title: str
    """What it shows, in one sentence."""
    position: dict[str, Any] = {}
    """Where it starts, as a position. By default, a solo game with an empty sheet before the first roll.
    Dice that it leaves out show 1."""
    steps: list[ExampleStep] = []
    """The rolls and moves, in order."""
    score: dict[Name, Number] = {}
    """The points that the last player to move must then have, by area, scoring bonus, extra or `total`."""
    scores: dict[Annotated[int, Field(ge=0, le=limits.PLAYERS - 1)], dict[Name, Number]] = {}
    """The same for any players, each by their number from 0."""


class Rules(Part):
    """A whole game, or a variant that says what differs from another."""

    format: Literal[1] = 1
    """The version of the rule language."""
    name: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=limits.RULESET_NAME_LENGTH)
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
    """How many faces a die has, unless it says otherwise."""
    named_faces: dict[Name, NamedFace] = Field(default={}, max_length=limits.FACES)
    """The faces that are no numbers, by name."""
    dice: dict[Name, Die] = Field(min_length=1, max_length=limits.DICE)
    """The dice, by name."""
    sums: dict[Name, Sum] = Field(default={}, max_length=limits.SUMS)
    """The sums of dice that can be entered, by name."""
    players: int | None = Field(default=None, ge=1, le=limits.PLAYERS)
    """The most players that can play, where `rounds` has no `by_players`. By default, four."""
    words: dict[Name, Expression | OwnWord] = Field(default={}, max_length=limits.RULES)
    """Your own words for expressions, each with the expression that it stands for."""
    setup: dict[Name, Step] = Field(default={}, max_length=limits.STEPS)
    """The steps before the first round."""
    rounds: Rounds = Field(default_factory=Rounds)
    """The rounds and their bonuses."""
    turn: Turn
    """The course of a turn."""
    ends: dict[Name, Expression | End] = Field(default={}, max_length=limits.RULES)
    """Named conditions that end the game before its last round."""
    actions: dict[Name, Action] = Field(default={}, max_length=limits.ACTIONS)
    """The actions, by name."""
    bonuses: dict[Name, Bonus] = Field(default={}, max_length=limits.BONUSES)
    """The bonuses, by name."""
    counters: dict[Name, Counter] = Field(default={}, max_length=limits.RULES)
    """The counters, by name."""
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


def areas_entered(rules: Rules, source: Die | Sum | Bonus) -> tuple[str, ...]:
    """The areas that a die, a sum or a bonus names in `enters`."""
    if source.enters == "any":
        return tuple(rules.areas)
    return tuple(source.enters or ())


def title_of(name: str, part: Titled | Group | Case | Rules) -> str:
    """What players call a named thing."""
    return part.title or name.replace("_", " ")


def has_fixed_rounds(rules: Rules) -> bool:
    """Whether the game has a last round of its own, rather than going on until one of its `ends`."""
    return bool(rules.rounds.by_players or rules.rounds.count)


def rounds_of(rules: Rules) -> tuple[int, ...]:
    """The most rounds for 1 player, 2 players and so on, up to the most that can play."""
    rounds = rules.rounds
    if rounds.by_players:
        return tuple(rounds.by_players)
    count = rounds.count or limits.OPEN_ROUNDS
    most_players = rules.players or _DEFAULT_PLAYERS
    return (count,) * most_players


def counted_of(rules: Rules) -> tuple[str, ...]:
    """The scoring bonuses and the counters."""
    scoring = [name for name, bonus in rules.bonuses.items() if bonus.scores is not None]
    return (*scoring, *rules.counters)


def ends_of(rules: Rules) -> dict[str, End]:
    """The ends, each in its long form."""
    return {name: end if isinstance(end, End) else End.model_validate({"if": end}) for name, end in rules.ends.items()}
