"""The steps of a game in one flat list, with the short form of the turn written out and all defaults filled in."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, Literal, NamedTuple, get_args

from . import limits
from .faults import Path
from .model import Action, Rules, Step, Turn, TurnStep, as_names, is_only_a_price
from .syntax import stated_most

Part = Literal["setup", "round_start", "turn", "round_end"]

Role = Literal["extra_die", "return_die", "action"]
"""What a step offers beside its pick: extra dice, returning dice, or other actions. Views show it as a `task`."""
ROLES: tuple[Role, ...] = get_args(Role)

ROUND_START, OVER = "round_start", "over"
"""The two phases that are no step of the ruleset's."""

PLACES = ("pool", "platter", "fields", "aside", "out", "all", "anywhere", "nothing")
"""The words that name dice by where they lie."""

# The defaults of an action's `when`, `from` and `choose`, by what it `does`. They are part of ruleset format 1.
# The default `when` is the only rule of the language that refers to steps by fixed names.
_DEFAULT_WHEN = {"extra_die": ("extra", "passive"), "return_die": ("return",), "extra_roll": ("return",)}
_DEFAULT_DICE = {"extra_die": "all", "change_number": "all", "return_die": "platter"}
_DEFAULT_CHOICE: dict[str | None, int | str] = {"reroll": "all", "swap": 2, "extra_roll": 0, None: 0}

_IN_SHORT_FORM = {  # where the short form holds an expression of the steps that it stands for
    "to_platter": ("turn", "to_platter"),
    "repeat": ("turn", "rolls"),
    "picks": ("turn", "passive", "picks"),
}


class Placed(NamedTuple):
    """A step with its place in the game."""

    name: str
    step: Step
    path: Path
    part: Part
    repeat: "Placed | None" = None  # the step that repeats this one, and comes before it in the list
    is_implied: bool = False  # whether the short form of the turn stands for it, so that no file holds it
    default_role: Role | None = None  # its role if no action can be used in it
    is_in_solo_turn: bool = False  # whether it is the step with `separate_turn`, or follows that in the turn

    def at(self, key: str) -> Path:
        """The path of one of its expressions."""
        if self.is_implied and key in _IN_SHORT_FORM:
            return _IN_SHORT_FORM[key]
        return (*self.path, key)

    @property
    def passes(self) -> int:
        """How often it repeats its steps at most; 0 if it is no repeat."""
        if isinstance(self.step, TurnStep) and self.step.repeat:
            return _most(self.step.repeat, limits.ROLLS)
        return 0

    @property
    def most_picks(self) -> int:
        """How many things a player takes in it at most."""
        return _most(self.step.picks, limits.DICE)

    @property
    def is_for_solo_player(self) -> bool:
        """Whether a solo player is among those whom it asks or gives to."""
        return self.who != "others" or self.step.solo or self.is_in_solo_turn

    @property
    def who(self) -> str:
        """The players that it asks, or gives to."""
        if self.step.give or self.step.lose:
            return self.step.to or ("active" if self.part == "turn" else "everyone")
        return self.step.ask or "active"

    @property
    def has_pick(self) -> bool:
        """Whether it asks for more than actions."""
        return bool(self.step.ask and (self.step.enter or self.step.choose or self.step.roll))

    @property
    def is_one_by_one(self) -> bool:
        """Whether it asks one player at a time, so that their moves may change the dice."""
        return self.step.ask == "active" or self.step.in_order


def _most(count: int | str, limit: int) -> int:
    """The highest value of a number or an expression. It is the `limit` where the text does not show a lower one."""
    if isinstance(count, int):
        return count
    return max(min(stated_most(count) or limit, limit), 1)


class Usage(NamedTuple):
    """In which steps an action can be used, on which dice, and how many of them the player chooses."""

    when: tuple[str, ...]
    dice: tuple[str, ...]
    choose: int | str


def long_form(turn: Mapping[str, Any]) -> dict[str, Any]:
    """The steps that the short form of a turn stands for. Both are plain data, as in a file."""
    passive = turn.get("passive", {})
    solo = turn.get("solo", {})

    passive_pick = {"ask": "others", "solo": True, "enter": passive.get("from", "platter")}
    passive_pick |= {key: passive[key] for key in ("otherwise", "picks") if key in passive}
    if solo.get("otherwise"):
        passive_pick["solo_otherwise"] = solo["otherwise"]

    deal = {"platter": 3} | {key: solo[key] for key in ("platter", "order") if key in solo}
    solo_roll: dict[str, Any] = {"if": "players == 1", "roll": "all", "deal": deal}
    if solo.get("separate_turn"):
        solo_roll["separate_turn"] = True
    repeated = {
        "roll": {"roll": "pool"},
        "active": {"ask": "active", "enter": "pool", "to": "field", "to_platter": turn.get("to_platter", "true")},
        "return": {"ask": "active"},
    }
    return {
        "rolls": {"repeat": turn.get("rolls", 1), "until": "count(pool) == 0", "steps": repeated},
        "rest": {"move": "pool", "to": "platter"},
        "extra": {"ask": "active"},
        "solo_roll": solo_roll,
        "passive": passive_pick,
    }


def turn_steps(turn: Turn) -> dict[str, TurnStep]:
    """A turn's steps, whichever form it has."""
    if turn.steps:
        return turn.steps
    short_form = turn.model_dump(by_alias=True, exclude_defaults=True)
    return Turn.model_validate({"steps": long_form(short_form)}).steps


def placed_steps(rules: Rules) -> Iterator[Placed]:
    """Every step, in the order of play."""
    parts: tuple[tuple[Part, Path, Mapping[str, Step]], ...] = (
        ("setup", ("setup",), rules.setup),
        ("round_start", ("rounds", "start"), rules.rounds.start),
        ("turn", ("turn", "steps"), turn_steps(rules.turn)),
        ("round_end", ("rounds", "end"), rules.rounds.end),
    )
    for part, path, steps in parts:
        is_implied = part == "turn" and not rules.turn.steps
        is_in_solo_turn = False
        for name, step in steps.items():
            if isinstance(step, TurnStep) and step.separate_turn:
                is_in_solo_turn = True
            placed = Placed(name, step, (*path, name), part, None, is_implied, is_in_solo_turn=is_in_solo_turn)
            outer = _with_default_role(placed)
            yield outer
            if not isinstance(step, TurnStep):
                continue
            for inner_name, inner in step.steps.items():
                inner_path = (*outer.path, "steps", inner_name)
                placed = Placed(inner_name, inner, inner_path, part, outer, is_implied, is_in_solo_turn=is_in_solo_turn)
                yield _with_default_role(placed)


def _with_default_role(placed: Placed) -> Placed:
    """The step with the role that the short form gives it, for a game that has no such action.

    The short form has a step for returning dice in its repeat, a step for extra dice after it, and extra dice after
    the passive pick. A variant or a save may hold the first two written out, so they are known by their place.
    """
    if not placed.step.ask:
        return placed
    if not placed.has_pick:
        return placed._replace(default_role="return_die" if placed.repeat else "extra_die")
    if placed.is_implied and placed.step.ask == "others":
        return placed._replace(default_role="extra_die")
    return placed


def role_of(placed: Placed, actions: Collection[Action]) -> Role | None:
    """What a step offers after its pick, or in place of one, given the actions that can be used in it."""
    kinds = {action.does for action in actions}
    if placed.has_pick:
        kinds &= {"extra_die"}  # all other actions are used before the pick or with it
    else:
        kinds -= {"change_number"}  # it is part of an entry, and no move of its own
    if not kinds:
        return placed.default_role
    if kinds == {"extra_die"}:
        return "extra_die"
    if kinds <= {"return_die", "extra_roll"}:
        return "return_die"
    return "action"


def is_in_default_when(step_name: str) -> bool:
    """Whether the default `when` of some kind of action names a step, even if the ruleset has no such action."""
    return any(step_name in names for names in _DEFAULT_WHEN.values())


def is_short_form_action_step(placed: Placed, steps: list[Placed]) -> bool:
    """Whether a step stands where the short form has one for actions alone: right after the pick that fills a die
    field, or right after the rest of the pool has gone to the platter."""
    index = steps.index(placed)
    if index == 0 or placed.part != "turn" or placed.step.ask != "active":
        return False
    previous = steps[index - 1].step
    if placed.repeat:
        return previous.to == "field"
    return previous.move == "pool" and previous.to == "platter"


def usage(action: Action, steps: list[Placed]) -> Usage:
    """How an action is used, by what it says or else by what it does."""
    when = as_names(action.when) or _default_when(action, steps)
    dice = as_names(action.dice or _DEFAULT_DICE.get(action.does or "", "pool"))
    choose = action.choose or _DEFAULT_CHOICE.get(action.does, 1)
    return Usage(when, dice, choose)


def _default_when(action: Action, steps: list[Placed]) -> tuple[str, ...]:
    if is_only_a_price(action):
        return ()
    asking = [placed for placed in steps if placed.step.ask]
    if action.does in _DEFAULT_WHEN:
        return tuple(placed.name for placed in asking if placed.name in _DEFAULT_WHEN[action.does])
    if action.does == "change_number":
        return tuple(placed.name for placed in asking)
    return tuple(placed.name for placed in asking if placed.step.ask == "active" and placed.step.enter)
