"""How the rules point out some dice, and the places where dice lie."""

from collections.abc import Sequence

from ..language.analysis.places import die_fields, has_platter
from ..language.definition import Definition
from ..language.faults import Path
from ..language.model import Rules, as_names, dice_named_by, title_of
from .english import listing, spelled
from .nouns import die_name
from .simplifying import FALSE, TRUE, expression_at, for_player_count

DiceNames = str | Sequence[str] | None
"""How a ruleset names dice: by their own names or by their places."""

_PLACES = {"pool": "the pool", "platter": "the platter", "fields": "the die fields"}
_LYING = {
    "pool": "in the pool",
    "platter": "on the platter",
    "fields": "on the die fields",
    "aside": "that are set aside",
    "out": "that have left the game",
}
_GOING = {"field": "to the die field of this roll", "aside": "aside", "out": "out of the game"}


def has_places(definition: Definition) -> bool:
    """Whether dice move about so much that players need a word for the pool."""
    rules = definition.rules
    steps = definition.steps
    sets_dice_aside = any(placed.step.to in ("aside", "out") for placed in steps)
    a_step_moves_dice = any(placed.step.move for placed in steps) or (sets_dice_aside and _names_the_pool(definition))
    an_action_moves_dice = any(action.into for action in rules.actions.values())
    return a_step_moves_dice or an_action_moves_dice or has_platter(definition) or die_fields(definition) > 0


def _names_the_pool(definition: Definition) -> bool:
    rules = definition.rules
    names = [name for placed in definition.steps for name in as_names(placed.step.enter)]
    names += [name for placed in definition.steps for name in as_names(placed.step.roll)]
    names += [name for dice_sum in rules.sums.values() for name in dice_named_by(dice_sum)]
    names += [name for key, action in rules.actions.items() if action.does for name in definition.usage(key).dice]
    names += [name for node in definition.expressions.values() for name in node.words()]
    return "pool" in names


def die_field_rules(definition: Definition) -> tuple[Path, ...]:
    """The parts of a ruleset on which the number of die fields hangs."""
    repeats = [(*placed.path, "repeat") for placed in definition.steps if placed.passes]
    extra_rolls = [
        ("actions", name) for name, action in definition.rules.actions.items() if action.does == "extra_roll"
    ]
    return (*repeats, *extra_rolls)


def going_to(place: str) -> str:
    """As in "to the platter"."""
    return _GOING.get(place) or f"to {_PLACES[place]}"


def taken_from(definition: Definition, names: DiceNames) -> str:
    """As in "the platter", for what follows "one die from"."""
    wanted = _as_list(names)
    if means_all_dice(wanted):
        return "anywhere"
    if wanted and all(name in _PLACES for name in wanted) and has_places(definition):
        return listing((_PLACES[name] for name in wanted), "or")
    return f"among {some_dice(definition, wanted)}"


def some_dice(definition: Definition, names: DiceNames, word: str = "and") -> str:
    """As in "the dice on the platter and the white die". With the `word` "or", it means one of them."""
    rules = definition.rules
    wanted = _as_list(names)
    if means_all_dice(wanted):
        return _dice_in_the_game(definition)
    items = [_dice_lying(definition, name) for name in wanted if name in _LYING]
    if dice := [name for name in wanted if name in rules.dice]:
        items.append(_named_dice(rules, dice, word))
    return listing(items, word) or "no dice"


def one_die_of(definition: Definition, names: DiceNames) -> str:
    """As in "one color die" or "one die from the platter"."""
    wanted = _as_list(names)
    if all(name in definition.rules.dice for name in wanted):
        kind = shared_kind(definition.rules, wanted)
        return f"one {kind} die" if kind else some_dice(definition, wanted, "or")
    return f"one die from {taken_from(definition, wanted)}"


def means_all_dice(names: Sequence[str]) -> bool:
    return "all" in names or "anywhere" in names


def _as_list(names: DiceNames) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())


def _dice_lying(definition: Definition, place: str) -> str:
    if place != "pool" or has_places(definition):
        return f"the dice {_LYING[place]}"
    if any(placed.step.ask and placed.step.roll and not placed.step.keep for placed in definition.steps):
        return "the chosen dice"
    return _dice_in_the_game(definition)


def dice_left_out_alone(definition: Definition) -> list[str]:
    """The dice that are in every game of several players, and in no solo game."""
    leaving = {name: expression_at(definition, ("dice", name, "leaves")) or FALSE for name in definition.rules.dice}
    return [
        name
        for name, node in leaving.items()
        if (for_player_count(node, True), for_player_count(node, False)) == (TRUE, FALSE)
    ]


def _dice_in_the_game(definition: Definition) -> str:
    leaving = [name for name, die in definition.rules.dice.items() if die.leaves is not None]
    if not leaving:
        return _all_dice(definition.rules)
    return "all the dice" if leaving == dice_left_out_alone(definition) else "all the dice that are still in the game"


def _all_dice(rules: Rules) -> str:
    count = len(rules.dice)
    return {1: "the die", 2: "both dice"}.get(count, f"all {spelled(count, 'die')}")


def _named_dice(rules: Rules, dice: list[str], word: str) -> str:
    if len(dice) == 1:
        return die_name(rules, dice[0])
    means_one_of_them = word == "or"
    if set(dice) == set(rules.dice) and not means_one_of_them:
        return _all_dice(rules)
    if kind := shared_kind(rules, dice):
        all_of_them = f"the {spelled(len(dice))} {kind} dice"
        return f"one of {all_of_them}" if means_one_of_them else all_of_them
    titles = listing((title_of(name, rules.dice[name]) for name in dice), word)
    return f"the {titles} {'die' if means_one_of_them else 'dice'}"


def are_nameless(rules: Rules) -> bool:
    """Whether all the dice are alike to players, who then tell them apart only by their faces."""
    first, *others = rules.dice.values()
    return not (first.title or first.enters) and all(die == first for die in others)


def die_kind(rules: Rules, name: str) -> str:
    """As in "white", also for one of several white dice."""
    return shared_kind(rules, _dice_colored_like(rules, name)) or title_of(name, rules.dice[name])


def shared_kind(rules: Rules, dice: list[str]) -> str:
    """The word in which the titles of several dice end, if those are all the dice of their color. Otherwise empty."""
    if len(dice) < 2 or set(dice) != set(_dice_colored_like(rules, dice[0])):
        return ""
    last_words = {title_of(name, rules.dice[name]).split(" ")[-1] for name in dice}
    return last_words.pop() if len(last_words) == 1 else ""


def _dice_colored_like(rules: Rules, name: str) -> list[str]:
    return [other for other, die in rules.dice.items() if die.color == rules.dice[name].color]
