"""The steps of a game in one flat list, with the short form of the turn written out and all defaults filled in."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from .faults import Path
from .model import Action, Rules, Step, Turn, TurnStep, gifts

Part = Literal["setup", "round_start", "turn", "round_end"]

ROUND_START, OVER = "round_start", "over"
"""The two phases that are no step of the ruleset's."""

PLACES = ("pool", "platter", "fields", "aside", "out", "all", "anywhere", "nothing")
"""The words that name dice by where they lie."""

_USUAL_STEPS = {"extra_die": ("extra", "passive"), "return_die": ("return",), "extra_roll": ("return",)}
_USUAL_DICE = {"extra_die": "all", "change_number": "all", "return_die": "platter"}
_USUAL_CHOICE: dict[str | None, int | str] = {"reroll": "all", "swap": 2, "extra_roll": 0, None: 0}


class Placed(NamedTuple):
    """A step with its place in the game. `repeat` is the step that repeats it, and comes before it in the list."""

    name: str
    step: Step
    path: Path
    part: Part
    repeat: "Placed | None" = None
    is_implied: bool = False  # by the short form

    def at(self, key: str) -> Path:
        """The path of one of its expressions."""
        return ("turn", key) if self.is_implied and key == "to_platter" else (*self.path, key)

    @property
    def passes(self) -> int:
        """How often it repeats its steps; 0 if it is no repeat."""
        return self.step.repeat or 0 if isinstance(self.step, TurnStep) else 0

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


class Usage(NamedTuple):
    """In which steps an action can be used, on which dice, and how many of them the player chooses."""

    when: tuple[str, ...]
    dice: tuple[str, ...]
    choose: int | str


def long_form(turn: Mapping[str, Any]) -> dict[str, Any]:
    """The steps that the short form of a turn stands for. Both are plain data, as in a file."""
    passive, solo = turn.get("passive", {}), turn.get("solo", {})
    picks = {"ask": "others", "solo": True, "enter": passive.get("from", "platter")}
    picks |= {key: passive[key] for key in ("otherwise", "picks") if key in passive}
    picks |= {"solo_otherwise": solo["otherwise"]} if solo.get("otherwise") else {}
    deal = {"platter": 3} | {key: solo[key] for key in ("platter", "order") if key in solo}
    repeated = {
        "roll": {"roll": "pool"},
        "active": {"ask": "active", "enter": "pool", "to": "field", "to_platter": turn.get("to_platter", "true")},
        "return": {"ask": "active"},
    }
    return {
        "rolls": {"repeat": turn.get("rolls", 1), "until": "count(pool) == 0", "steps": repeated},
        "rest": {"move": "pool", "to": "platter"},
        "extra": {"ask": "active"},
        "solo_roll": {"if": "players == 1", "roll": "all", "deal": deal},
        "passive": picks,
    }


def turn_steps(turn: Turn) -> dict[str, TurnStep]:
    """A turn's steps, whichever form it has."""
    if turn.steps:
        return turn.steps
    return Turn.model_validate({"steps": long_form(turn.model_dump(by_alias=True, exclude_defaults=True))}).steps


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
        for name, step in steps.items():
            yield (outer := Placed(name, step, (*path, name), part, None, is_implied))
            for key, inner in step.steps.items() if isinstance(step, TurnStep) else ():
                yield Placed(key, inner, (*outer.path, "steps", key), part, outer, is_implied)


def usage(action: Action, steps: list[Placed]) -> Usage:
    """How an action is used, by what it says or else by what it does."""
    does, asking = action.does or "", [placed for placed in steps if placed.step.ask]
    if does in _USUAL_STEPS:
        usual = [placed for placed in asking if placed.name in _USUAL_STEPS[does]]
    elif does == "change_number":
        usual = asking
    else:
        usual = [placed for placed in asking if placed.step.ask == "active" and placed.step.enter]
    return Usage(
        gifts(action.when) or tuple(placed.name for placed in usual),
        gifts(action.dice or _USUAL_DICE.get(does, "pool")),
        action.choose or _USUAL_CHOICE.get(action.does, 1),
    )


def usual_window(name: str) -> str | None:
    """The kind of action that belongs to a step of this name, whether the ruleset has one or not."""
    return next((does for does, names in _USUAL_STEPS.items() if name in names), None)


def die_fields(rules: Rules, steps: list[Placed]) -> int:
    """How many die fields there are: one for each pass of the repeat that fills them."""
    extra = any(action.does == "extra_roll" for action in rules.actions.values())
    filled = [placed.repeat.passes + extra if placed.repeat else 1 for placed in steps if placed.step.to == "field"]
    dealt = [max(len(rules.dice) - placed.step.deal.platter, 1) for placed in steps if placed.step.deal]
    return max(filled or dealt or [0])


def has_platter(rules: Rules, steps: list[Placed]) -> bool:
    """Whether any die can come to lie on a platter."""
    moved = any(p.step.to == "platter" or p.step.to_platter is not None or p.step.deal for p in steps)
    return moved or any(action.into == "platter" for action in rules.actions.values())
