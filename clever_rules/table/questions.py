"""What a player is asked, in the words of the step that asks."""

from collections.abc import Iterable, Sequence

from ..engine.moves import Move
from ..engine.view_types import OpenEntryView, PendingView, View
from ..language.faults import either
from ..language.model import as_names
from ..language.ruleset import Ruleset, definition_of
from ..language.steps import ROLES, Placed
from ..layout.index import index_of
from ..layout.sheet_names import names_of
from ..wording.english import capital, listing, spelled
from ..wording.narration.moves import PASSES
from .parts import Part

QUESTIONS: dict[Part, str] = {
    "target": "Which?",
    "number": "As which number?",
    "using": "With which actions?",
    "area": "In which area?",
    "cell": "In which cell?",
    "option": "Which way?",
}

# What to ask where all actions on offer do the same.
_ACTION_QUESTIONS: dict[str | None, str] = {
    "extra_die": "Spend an action on an extra die?",
    "return_die": "Return a die before the next roll?",
    "extra_roll": "Spend an action on an extra roll?",
}


def step_of(ruleset: Ruleset, name: str) -> Placed | None:
    """The step of a name. None for a phase that is no step, such as the start of a round."""
    return next((placed for placed in definition_of(ruleset).steps if placed.name == name), None)


def first_question(ruleset: Ruleset, view: View, player: int, legal_moves: Iterable[Move]) -> str:
    """The question with which a player's decision opens. Empty if they owe none."""
    sheet = view["sheets"][player]
    decision = sheet["decision"]
    if decision is None:
        return ""
    if "open_entry" in sheet:
        return _open_entry_question(ruleset, view, sheet["open_entry"])
    if decision == "bonus":
        return _bonus_question(ruleset, sheet["pending"])
    if decision in ROLES:
        return _action_question(ruleset, legal_moves)
    placed = step_of(ruleset, view["phase"])
    if "ended_by" in view:
        end = index_of(ruleset).title(view["ended_by"])
        return f"Your sheet ends the game ({end}). Add anything more, or finish."
    if placed is None:
        return "What goes on the sheet?"
    return _pick_question(ruleset, view, placed)


def _open_entry_question(ruleset: Ruleset, view: View, begun: OpenEntryView) -> str:
    marked = len(begun["cells"])
    if not marked:
        names = names_of(ruleset).dice
        dice = [names.showing(die, view["dice"][die]["face"]) for die in begun["dice"]]
        return f"Where do you enter {listing(dice)}?"
    if marked in begun["sizes"]:
        return "Which cell is next, or are you done?"
    missing = [size - marked for size in begun["sizes"] if size > marked]
    at_least = "at least " if len(missing) > 1 else ""
    return f"Which cell is next? You need {at_least}{spelled(min(missing), 'more cell')}."


def _bonus_question(ruleset: Ruleset, pending: Sequence[PendingView]) -> str:
    """Equal entries that wait are made one after the other, with no question of which is first."""
    index = index_of(ruleset)
    titles = [index.title(entry["source"]) + (" die" if entry["source"] in index.dice else "") for entry in pending]
    if len(set(titles)) > 1:
        return f"You have {listing(dict.fromkeys(titles))} to enter, in any order."
    more = f" You have {len(titles)}." if len(titles) > 1 else ""
    return f"Where does your {titles[0]} go?{more}"


def _action_question(ruleset: Ruleset, legal_moves: Iterable[Move]) -> str:
    """The question about the actions that the player can use right now."""
    offered: dict[str, None] = {}
    for move in legal_moves:
        if move.action:
            offered[move.action] = None
        elif move.using:
            offered[move.using[0]] = None  # an entry names its extra-die action first
    actions = definition_of(ruleset).rules.actions
    kinds = [actions[name].does for name in offered]
    if len(set(kinds)) == 1 and kinds[0] in _ACTION_QUESTIONS:
        return _ACTION_QUESTIONS[kinds[0]]
    titles = [index_of(ruleset).title(name) for name in offered]
    return f"Use an action: {either(titles)}?"


def _pick_question(ruleset: Ruleset, view: View, placed: Placed) -> str:
    step = placed.step
    if step.choose:
        question = "What do you choose?"
    elif step.roll:
        question = "Which dice do you roll again?" if step.keep else "Which dice do you roll?"
    elif _takes_dice_for_a_sum(ruleset, placed):
        question = "Which dice do you take?"
    elif _takes_a_die(ruleset, placed):
        question = "Which die do you take?"
    else:
        question = "What do you enter?"
    title = pick_title(ruleset, view)
    return f"{title}. {question}" if title else question


def pick_title(ruleset: Ruleset, view: View) -> str:
    """What to call the pick that is due, as in "Roll 2 of 3". Empty if it needs no name."""
    placed = step_of(ruleset, view["phase"])
    if placed is None:
        return ""
    title = placed.step.title or _counted_roll(placed, view) or _counted_reroll(ruleset, placed, view)
    if not title and placed.step.ask == "others" and _takes_a_die(ruleset, placed):
        title = "passive pick"
    return capital(title)


def is_solo_passive_turn(ruleset: Ruleset, view: View) -> bool:
    """Whether a lone player is passive, with dice that were rolled for that. A view tells only the exceptions."""
    placed = step_of(ruleset, view["phase"])
    is_passive_step = placed is not None and placed.step.ask == "others"
    return view.get("solo_turn", view["players"] == 1 and is_passive_step)


def rerolls_chosen_dice(ruleset: Ruleset, name: str) -> bool:
    """Whether a name is that of an action which rolls any dice again, so that the player holds the others."""
    action = definition_of(ruleset).rules.actions.get(name)
    return action is not None and action.does == "reroll" and action.choose == "any"


def declining(ruleset: Ruleset, view: View, player: int) -> str:
    """What it means to pass now, as in "take no die". Empty where there is no more to say."""
    offer = declined_offer(ruleset, view, player)
    return " ".join(PASSES[offer]) if offer else ""


def declined_offer(ruleset: Ruleset, view: View, player: int) -> str:
    """What a pass would decline now, as a key of `PASSES`. Empty for anything else."""
    placed = step_of(ruleset, view["phase"])
    if placed is None:
        return ""
    task = view["sheets"][player]["task"]
    if task == "extra_die":
        return task
    if task in ROLES:
        kinds = {action.does for action in definition_of(ruleset).actions_in(placed)} - {"change_number"}
        only_kind = kinds.pop() if len(kinds) == 1 else None
        return only_kind if only_kind in PASSES else "action"
    if placed.step.keep:
        return "reroll"
    return "die" if _takes_a_die(ruleset, placed) else ""


def roll_title(ruleset: Ruleset, view: View) -> str:
    """Which roll is due."""
    placed = step_of(ruleset, view["phase"])
    if placed and placed.step.draw:
        return "Draw"
    if placed and placed.repeat:
        return _counted_roll(placed, view)
    if placed and placed.step.ask == "others":
        return "Passive roll"
    return "Reroll" if view["rerolls"] else "Roll"


def lots(ruleset: Ruleset, name: str) -> list[str]:
    """What the faces of a draw stand for, from 1. Empty for a real die."""
    if name in index_of(ruleset).dice:
        return []
    placed = step_of(ruleset, name)
    return list(as_names(placed.step.drawn_from)) if placed else []


def is_dealt(ruleset: Ruleset, view: View) -> bool:
    """Whether the roll that is due is laid out by rank, so that the order of equal faces matters."""
    steps = definition_of(ruleset).steps
    for index, placed in enumerate(steps):
        this_and_next = steps[index : index + 2]  # a roll's phase may be the step that it is for
        if placed.step.deal and any(each.name == view["phase"] for each in this_and_next):
            return True
    return False


def _counted_roll(placed: Placed, view: View) -> str:
    """A title such as "Roll 2 of 3". Empty outside a repeat."""
    if placed.repeat is None:
        return ""
    return f"Roll {view['roll']} of {_number_of_rolls(placed.repeat, view)}"


def _counted_reroll(ruleset: Ruleset, placed: Placed, view: View) -> str:
    """The same title, where the further rolls are rerolls that the active player has in each turn."""
    if placed.step.ask != "active" or not placed.step.enter:
        return ""
    actions = definition_of(ruleset).actions_in(placed)
    rerolls = sum(action.per_turn or 0 for action in actions if action.does == "reroll")
    is_counted = rerolls > 0 and all(action.per_turn for action in actions if action.does == "reroll")
    return f"Roll {view['rerolls'] + 1} of {rerolls + 1}" if is_counted else ""


def has_roll_to_come(placed: Placed, view: View) -> bool:
    """Whether a step is part of a repeat that is not in its last pass."""
    return placed.repeat is not None and view["roll"] < _number_of_rolls(placed.repeat, view)


def _number_of_rolls(repeat: Placed, view: View) -> int:
    return view.get("rolls", repeat.passes) + view.get("extra_rolls", 0)


def _takes_a_die(ruleset: Ruleset, placed: Placed) -> bool:
    """Whether a step lets players enter single dice, and not only sums."""
    return any(name not in index_of(ruleset).sums for name in as_names(placed.step.enter))


def _takes_dice_for_a_sum(ruleset: Ruleset, placed: Placed) -> bool:
    """Whether each entry of a step begins with a choice of dice."""
    sums = index_of(ruleset).sums
    names = as_names(placed.step.enter)
    return bool(names) and all(name in sums and sums[name]["one_of_each"] for name in names)
